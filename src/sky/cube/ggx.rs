//! Mip levels for rough surfaces: each is the sky under a GGX lobe, seen head on.

use super::lobe::{Estimate, GROUP, Lobe};
use super::{Cube, Shape, Slot, in_cube};
use crate::gl::{
    Blend, Draw, Feature, Framebuffer, Geometry, GlError, Gpu, Pass, Precision, Rect, Sampler2d, SamplerCube,
    Shader, shader, uniforms,
};
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

/// The columns and rows of `mean.glsl`.
const TILES: [u32; 2] = [4, 2];
/// A spot is summed in this many cells each way, as in `spot.glsl`.
const CELLS: u32 = 6;
/// Near a spot, light above this is the spot's. It is in the cube map's unit at the automatic exposure.
const BEHIND_SPOT: f32 = 2.0;
/// Near is within this many texels of its disc, and within this angle in radians.
const MARGIN: f32 = 1.25;
const WIDEST: f32 = 1.2;

uniforms! {
    /// Those of `lib/spotless.glsl`.
    #[derive(Default)]
    pub(super) struct Spotless {
        spot: Vec4,
        behind_spot: f32,
    }
}

uniforms! {
    struct Sampling<'a> {
        rays: Mat3,
        source: SamplerCube<'a>,
        pairs: Mat4,
        aside: Vec3,
        share: f32,
        spotless: Spotless,
    }
}

uniforms! {
    struct Patch<'a> {
        rays: Mat3,
        source: SamplerCube<'a>,
        cells: Sampler2d<'a>,
        patch: Mat3,
        spotless: Spotless,
        alpha2: f32,
        gain: f32,
    }
}

uniforms! {
    struct Mean<'a> {
        tiles: Sampler2d<'a>,
        lookup: Mat3,
        step: Vec2,
        first_weights: Vec4,
        last_weights: Vec4,
        share: f32,
    }
}

const MEAN: Shader<Mean> = shader!("maths" "lookup" => "mean");
/// For display values, and for light.
const ESTIMATE: [Shader<Sampling>; 2] =
    [shader!("maths" "rays" "spotless" => "ggx"), shader!("maths" "rays" "spotless" => "ggx" "LINEAR")];
const GATHER: Shader<Patch> = shader!("maths" "rays" "spotless" => "spot" "GATHER");
const SPREAD: Shader<Patch> = shader!("maths" "rays" "spotless" => "spot");

/// A disc that is far brighter than the sky.
#[derive(Clone, Copy)]
pub(in crate::sky) struct Spot {
    pub direction: Vec3,
    /// In radians.
    pub radius: f32,
    /// The user's exposure, as a factor.
    pub gain: f32,
}

impl Spot {
    /// The angle within which light is its own.
    fn reach(self, cube: &Cube) -> f32 {
        (self.radius + MARGIN * 2.0 / cube.shape.size as f32).min(WIDEST)
    }
}

impl Spotless {
    pub fn of(spot: Option<Spot>, cube: &Cube) -> Self {
        spot.map_or_else(Self::default, |spot| Self {
            spot: spot.direction.xzy().extend((2.0 * (spot.reach(cube) / 2.0).sin()).powi(2)),
            behind_spot: BEHIND_SPOT * spot.gain,
        })
    }
}

/// All that filters one cube map.
pub(super) struct Lobes {
    /// From level 1.
    levels: Vec<Lobe>,
    /// For a cube map that holds light, a spot's cells. For one that does not, tiles for estimates, since blending those
    /// as display values would lose light.
    scratch: Framebuffer,
}

/// How the next of some parts is blended into their mean, and with what share. `so_far` is the weight of those before.
fn joining(so_far: &mut f32, weight: f32) -> (Blend, f32) {
    let blend = if *so_far == 0.0 { Blend::Replace } else { Blend::Over };
    *so_far += weight;
    (blend, weight / *so_far)
}

impl Lobes {
    pub fn new(gpu: &Gpu, shape: Shape) -> Result<Self, GlError> {
        // The first level has one row of tiles, and the next two.
        let for_tiles = [TILES[0], 1].map(|count| count * (shape.size / 2).max(TILES[1]));
        let size = if shape.precision == Precision::Half { [CELLS; 2] } else { for_tiles };
        let scratch = Framebuffer::offscreen_of(gpu, size, shape.precision)?;
        scratch.texture().stop_filtering();
        Ok(Self {
            levels: (1..shape.levels)
                .map(|level| Lobe::new(shape, level, gpu.caps().has(Feature::TextureLod)))
                .collect(),
            scratch,
        })
    }

    /// Draws each smaller slot of `cube`, whose texture has averaged levels. `quad` covers a viewport.
    pub fn filter(&self, cube: &Cube, quad: &Geometry, spot: Option<Spot>) -> Result<(), GlError> {
        let patch = spot.map(|spot| gather(cube, quad, spot, &self.scratch)).transpose()?;
        for slot in cube.slots.iter().filter(|slot| slot.level > 0) {
            let lobe = &self.levels[slot.level as usize - 1];
            let rays = in_cube(slot.rays());
            let draw = |pass: Pass, estimate: &Estimate, (blend, share)| {
                let uniforms = Sampling {
                    rays,
                    source: SamplerCube(&cube.texture),
                    pairs: estimate.pairs,
                    aside: rays.y_axis,
                    share,
                    spotless: Spotless::of(spot, cube),
                };
                pass.draw(Draw::new(&ESTIMATE[slot.precision as usize], quad, &uniforms).blend(blend))
            };
            let mut so_far = 0.0;
            for group in lobe.estimates.chunks(GROUP) {
                for (index, estimate) in (0..).zip(group) {
                    if slot.precision == Precision::Half {
                        draw(slot.pass(), estimate, joining(&mut so_far, estimate.weight))?;
                    } else {
                        draw(self.tile(slot, index), estimate, (Blend::Replace, 1.0))?;
                    }
                }
                if slot.precision == Precision::Byte {
                    self.join_tiles(slot, quad, group, &mut so_far)?;
                }
            }
            if let Some(patch) = patch {
                // Texels and cells blur the spot, which a narrower lobe makes up for.
                let blur = (patch.gain + (2.0 / cube.shape.size as f32).powi(2)) / 6.0;
                let narrowing = (1.0 - blur / (4.0 * lobe.alpha2)).max(0.5);
                let gain = patch.gain / (lobe.sum * narrowing);
                let uniforms = Patch { rays, alpha2: lobe.alpha2 * narrowing, gain, ..patch };
                slot.pass().draw(Draw::new(&SPREAD, quad, &uniforms).blend(Blend::Over))?;
            }
        }
        Ok(())
    }

    fn tile(&self, slot: &Slot, index: u32) -> Pass<'_> {
        let [x, y] = [index % TILES[0], index / TILES[0]].map(|place| (place * slot.size()) as i32);
        self.scratch.pass().viewport(Rect { x, y, ..slot.area })
    }

    /// Blends the mean of `group`, which is in the tiles, into `slot`.
    fn join_tiles(
        &self,
        slot: &Slot,
        quad: &Geometry,
        group: &[Estimate],
        so_far: &mut f32,
    ) -> Result<(), GlError> {
        let weight = group.iter().map(|estimate| estimate.weight).sum();
        let row = |first| {
            Vec4::from_array(std::array::from_fn(|index| {
                group.get(first + index).map_or(0.0, |estimate: &Estimate| estimate.weight / weight)
            }))
        };
        let (blend, share) = joining(so_far, weight);
        let uniforms = Mean {
            tiles: Sampler2d(self.scratch.texture()),
            lookup: self.scratch.texture().lookup(Rect::of([slot.size(); 2])),
            step: slot.size() as f32 / UVec2::from(self.scratch.size()).as_vec2(),
            first_weights: row(0),
            last_weights: row(TILES[0] as usize),
            share,
        };
        slot.pass().draw(Draw::new(&MEAN, quad, &uniforms).blend(blend))
    }
}

/// Sums the light of `spot` into `cells`. The gain of what it returns is a cell's solid angle.
fn gather<'a>(
    cube: &'a Cube,
    quad: &Geometry,
    spot: Spot,
    cells: &'a Framebuffer,
) -> Result<Patch<'a>, GlError> {
    let half_width = spot.reach(cube).tan();
    let (across, down) = spot.direction.any_orthonormal_pair();
    let patch = in_cube(Mat3::from_cols(across * half_width, down * half_width, spot.direction));
    let uniforms = Patch {
        rays: patch,
        source: SamplerCube(&cube.texture),
        cells: Sampler2d(cells.texture()),
        patch,
        spotless: Spotless::of(Some(spot), cube),
        alpha2: 0.0,
        gain: (2.0 * half_width / CELLS as f32).powi(2),
    };
    cube.texture.unfiltered(|| cells.pass().draw(Draw::new(&GATHER, quad, &uniforms)))?;
    Ok(uniforms)
}
