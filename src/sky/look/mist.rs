//! The white-out inside a flat layer's cloud: one colour, blended over the whole cube.

use super::placing::FaceUniforms;
use super::shading::Shading;
use super::weather::shifted_texel;
use crate::gl::{Blend, Draw, GlError, Shader, shader, uniforms};
use crate::light::{Daylight, Tone};
use crate::sky::cube::Slot;
use crate::sky::dome::Halves;
use crate::sky::plan::{Sheet, weather};
use crate::sky::textures::LayerTexture;
use glam::{DVec2, Vec3, Vec4};
use std::f64::consts::PI;

/// Cloud is averaged this far around the viewer, in metres, so that flying into its side takes some time.
const REACH: f64 = 130.0;
const SAMPLES: usize = 64;
/// The extinction in solid cloud, per metre, which is a visibility of 50 m.
const EXTINCTION: f32 = 0.06;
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
    pub fn all(
        sheets: &[Sheet],
        textures: &[LayerTexture],
        daylight: &Daylight,
        tone: &Tone,
    ) -> impl Iterator<Item = Self> {
        let layers = textures.iter().enumerate();
        layers.filter_map(move |(layer, texture)| Self::of(layer, sheets, texture, daylight, tone))
    }

    fn of(
        layer: usize,
        sheets: &[Sheet],
        texture: &LayerTexture,
        daylight: &Daylight,
        tone: &Tone,
    ) -> Option<Self> {
        let is_around = |sheet: &&Sheet| sheet.layer == layer && sheet.is_floor() && !sheet.has_volume;
        let floors = sheets.iter().filter(is_around).filter(|sheet| sheet.immersion > 0.0);
        let first = floors.clone().next()?;
        let mut clear = [1.0; SAMPLES];
        for sheet in floors {
            let shading = Shading::new(&Sheet { opacity: 1.0, ..*sheet }, daylight, tone);
            for (clear, step) in clear.iter_mut().zip(disc()) {
                let place = (sheet.place + step) / sheet.tile;
                let texel = shifted_texel(sheet, &texture.texels, place);
                *clear *= 1.0 - shading.cloud(sheet.image.form, texel, weather::waves(place), Vec3::NEG_Z).w;
            }
        }
        let cloudiness = 1.0 - clear.iter().sum::<f32>() / SAMPLES as f32;
        let shading = Shading::new(first, daylight, tone);
        let light = LIGHT_AT_BASE + LIGHT_ADDED_AT_TOP * first.progress as f32;
        let colour = shading.between(light).extend(1.0) * (cloudiness * first.immersion as f32);
        Some(Self { colour, radiance: shading.light_of(colour, tone) })
    }

    /// The share of the view that it hides.
    pub fn strength(self) -> f32 {
        self.colour.w
    }

    /// Per metre, for things close by.
    pub fn extinction(self) -> f32 {
        EXTINCTION * self.strength()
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
            slot.pass().draw(draw.part(half.part(slot.face)).blend(Blend::Over))?;
        }
        Ok(())
    }
}

/// Steps from the viewer that each stand for the same area: a Fibonacci spiral.
fn disc() -> impl Iterator<Item = DVec2> {
    let golden_angle = PI * (3.0 - 5_f64.sqrt());
    (0..SAMPLES).map(move |index| {
        let radius = REACH * ((index as f64 + 0.5) / SAMPLES as f64).sqrt();
        DVec2::from_angle(golden_angle * index as f64) * radius
    })
}
