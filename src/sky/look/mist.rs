//! The white-out inside a flat layer's cloud: one colour, blended over the whole cube.

use super::clouds::Clouds;
use super::placing::FaceUniforms;
use super::shading::Shading;
use crate::gl::{Blend, Draw, GlError, Shader, shader, uniforms};
use crate::light::Tone;
use crate::sky::cube::Slot;
use crate::sky::dome::Halves;
use glam::{Vec3, Vec4};

/// How far the colour is from a cloud's shade to its lit side: at the base, and what the top adds.
const LIGHT_AT_BASE: f32 = 0.35;
const LIGHT_ADDED_AT_TOP: f32 = 0.55;

uniforms! {
    struct Wash {
        face: FaceUniforms,
        colour: Vec4,
    }
}

const MIST: Shader<Wash> = shader!("maths" "face" => "mist");

/// The cloud of one layer that is around the viewer.
#[derive(Clone, Copy)]
pub(crate) struct Mist {
    /// Premultiplied display values.
    colour: Vec4,
    /// The radiance that it adds to what it lets through.
    pub radiance: Vec3,
}

impl Mist {
    /// One for each layer that the viewer is inside. The colours are by `tone`.
    pub fn all(clouds: Clouds, tone: &Tone) -> impl Iterator<Item = Self> {
        (0..clouds.textures.len()).filter_map(move |layer| {
            let first = clouds.around(layer).next()?;
            let shading = Shading::new(first, clouds.daylight, tone);
            let light = LIGHT_AT_BASE + LIGHT_ADDED_AT_TOP * first.progress as f32;
            let colour = shading.between(light).extend(1.0) * clouds.mist_in(layer);
            Some(Self { colour, radiance: shading.light_of(colour, tone) })
        })
    }

    /// The share of the view that it hides.
    pub fn strength(self) -> f32 {
        self.colour.w
    }

    /// `nits_per_unit` is that of a cube map that holds light.
    pub(super) fn draw(
        self,
        slot: &Slot,
        halves: &Halves,
        nits_per_unit: Option<f32>,
    ) -> Result<(), GlError> {
        let colour = nits_per_unit.map_or(self.colour, |unit| (self.radiance / unit).extend(self.strength()));
        let uniforms = Wash { face: FaceUniforms::of(slot), colour };
        for half in [&halves.above, &halves.below] {
            let draw = Draw::new(&MIST, &half.geometry, &uniforms);
            slot.pass().draw(draw.part(half.part(slot)).blend(Blend::Over))?;
        }
        Ok(())
    }
}
