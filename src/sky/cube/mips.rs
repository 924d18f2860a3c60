//! Building the cube map's mip levels, each of which keeps the light of the one above.

use super::ggx::Spotless;
use super::{Cube, Extent, Slot, Spot};
use crate::gl::{Draw, Geometry, GlError, Gpu, Pass, Rect, Sampler2d, SamplerCube, Shader, shader, uniforms};
use crate::mapping::Face;
use glam::{Mat3, Vec3};

/// The six faces of a level this small are halved in one draw, since a draw costs more than their texels do.
const LARGEST_HALVED_AT_ONCE: u32 = 32;

uniforms! {
    struct Footprint {
        lookup: Mat3,
        across: Vec3,
        down: Vec3,
        width: f32,
        half_width: f32,
        spotless: Spotless,
    }
}

uniforms! {
    struct FromFlat<'a> {
        source: Sampler2d<'a>,
        footprint: Footprint,
    }
}

uniforms! {
    struct FromCube<'a> {
        source: SamplerCube<'a>,
        footprint: Footprint,
    }
}

/// A shader for an even source and one for an odd, for display values and then for light.
macro_rules! variants {
    ($($define:literal)*) => {
        [
            [shader!("maths" "spotless" => "halve" $($define)*), shader!("maths" "spotless" => "halve" $($define)* "ODD")],
            [shader!("maths" "spotless" => "halve" $($define)* "LINEAR"), shader!("maths" "spotless" => "halve" $($define)* "ODD" "LINEAR")],
        ]
    };
}
const FROM_FLAT: [[Shader<FromFlat>; 2]; 2] = variants!();
const FROM_CUBE: [[Shader<FromCube>; 2]; 2] = variants!("CUBE");

pub(in crate::sky) struct Halver {
    whole_viewport: Geometry,
}

impl Halver {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Ok(Self { whole_viewport: Geometry::whole_viewport(gpu)? })
    }

    /// Brings every level of `cube` up to date, after `extent` of its [drawn slots](Cube::drawn_slots) has changed.
    /// `spot` is a light in it that is far brighter than the rest.
    pub fn finish(&self, cube: &Cube, extent: Extent, spot: Option<Spot>) -> Result<(), GlError> {
        let Some(lobes) = &cube.lobes else { return self.average(cube, extent, 1, Spotless::default()) };
        // The lobes are summed from averaged levels, and then take their place.
        self.average(cube, Extent::Whole, 1, Spotless::of(spot, cube))?;
        lobes.filter(cube, &self.whole_viewport, spot)?;
        cube.slots.iter().filter(|slot| slot.aside).try_for_each(|slot| slot.copy_into(cube, slot.area))
    }

    /// Makes the levels of a box-filtered `cube` from `first` on.
    pub fn finish_from(&self, cube: &Cube, extent: Extent, first: u32) -> Result<(), GlError> {
        self.average(cube, extent, first, Spotless::default())
    }

    /// Makes each level from `first` on the mean of the one above.
    fn average(&self, cube: &Cube, extent: Extent, first: u32, spotless: Spotless) -> Result<(), GlError> {
        let changed = |slot: &Slot| {
            // Halving an odd width carries some of the sky below the horizon.
            let halved_evenly = cube.shape.size.trailing_zeros() >= slot.level;
            slot.covered(if halved_evenly || slot.face == Face::Ny { extent } else { Extent::Whole })
        };
        let smaller = || cube.slots.iter().filter(|slot| slot.level >= first && !changed(slot).is_empty());
        if !cube.shape.draws_each_level() {
            for slot in smaller() {
                self.halve(cube, slot, slot.pass().clip(changed(slot)), spotless)?;
            }
        }
        for slot in smaller().filter(|slot| slot.aside) {
            slot.copy_into(cube, changed(slot))?;
        }
        Ok(())
    }

    /// Fills `pass`, which is into `slot`, from the same face of the level above.
    fn halve(&self, cube: &Cube, slot: &Slot, pass: Pass, spotless: Spotless) -> Result<(), GlError> {
        let larger = cube.slot(slot.face, slot.level - 1);
        let is_odd = larger.size() % 2 == 1;
        let width = slot.size() as f32;
        let footprint = |lookup: Mat3| Footprint {
            lookup,
            across: lookup.x_axis * larger.texel(),
            down: lookup.y_axis * larger.texel(),
            width,
            half_width: width / 2.0,
            spotless,
        };
        if !larger.aside {
            let uniforms = FromCube {
                source: SamplerCube(&cube.texture),
                footprint: footprint(slot.face.basis().as_mat3()),
            };
            let shader = &FROM_CUBE[cube.shape.precision as usize][usize::from(is_odd)];
            return cube.texture.unfiltered(|| pass.draw(Draw::new(shader, &self.whole_viewport, &uniforms)));
        }

        let source = larger.framebuffer.texture();
        let mut uniforms =
            FromFlat { source: Sampler2d(source), footprint: footprint(source.lookup(larger.area)) };
        let shader = &FROM_FLAT[cube.shape.precision as usize][usize::from(is_odd)];
        if is_odd || slot.size() > LARGEST_HALVED_AT_ONCE {
            pass.draw(Draw::new(shader, &self.whole_viewport, &uniforms))
        } else if slot.face == Face::ALL[0] {
            uniforms.footprint.lookup = source.lookup(Rect::of(source.size()));
            slot.framebuffer.pass().draw(Draw::new(shader, &self.whole_viewport, &uniforms))
        } else {
            Ok(())
        }
    }
}
