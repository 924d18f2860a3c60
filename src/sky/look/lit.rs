//! Clouds in the light of the sun and the moon, before a clear sky.

use super::Use;
use super::clear_sky::ClearSky;
use super::clouds::Clouds;
use super::distant::Distant;
use super::mist::Mist;
use super::placing::{Placed, Placing, Variants, variants};
use super::shading::Shading;
use crate::gl::{Blend, GlError, Gpu, Shader, Texture, shader, uniforms};
use crate::images::Form;
use crate::light::{Conditions, Daylight};
use crate::sky::SkySettings;
use crate::sky::cube::{Extent, Slot};
use crate::sky::dome::Halves;
use crate::sky::plan::Sheet;
use crate::sky::textures::LayerTexture;
use arrayvec::ArrayVec;
use glam::Mat3;

uniforms! {
    struct LitLayer<'a> {
        placing: Placing<'a>,
        shading: Shading,
        ungrade: Mat3,
        saturation: f32,
    }
}

const RELIEF: Variants<LitLayer> = variants!("weather" "lit_layer" => "relief");
const RELIEF_AT_KEYPOINTS: Shader<LitLayer> = shader!("maths" "face" "mapping" "image" "texel" "weather" "lit_layer" => "relief" "ADAPTIVE" "AT_KEYPOINTS");
const PHOTO: Variants<LitLayer> = variants!("weather" "lit_layer" => "photo");

/// The light last solved, and what shows it on the GPU.
pub(crate) struct Lit {
    pub daylight: Daylight,
    clear_sky: ClearSky,
    /// While any of it may show.
    pub(super) distant: Option<Distant>,
    /// For each sheet of the plan.
    shadings: Vec<Shading>,
    /// For each layer that the viewer is inside.
    pub mists: ArrayVec<Mist, { SkySettings::LAYERS.max as usize }>,
    /// See [`Clouds::dimming`], for the sun or at night the moon.
    pub(super) dimming: f32,
    pub(super) usage: Use,
}

impl Lit {
    /// Makes `slot` ready to draw `sheets` in the light under `conditions`.
    pub fn fit(
        slot: &mut Option<Self>,
        gpu: &Gpu,
        conditions: &Conditions,
        sheets: &[Sheet],
        textures: &[LayerTexture],
        usage: Use,
    ) -> Result<(), GlError> {
        let lit = match slot.take() {
            Some(lit) if lit.daylight.conditions == *conditions && lit.usage == usage => lit,
            Some(mut lit) => {
                lit.daylight = lit.daylight.renewed(*conditions);
                lit.usage = usage;
                lit.clear_sky.replace(&lit.daylight, usage)?;
                lit
            }
            None => {
                let daylight = Daylight::new(*conditions);
                let mut clear_sky = ClearSky::new(gpu)?;
                clear_sky.replace(&daylight, usage)?;
                Self {
                    daylight,
                    clear_sky,
                    distant: None,
                    shadings: Vec::new(),
                    mists: ArrayVec::new(),
                    dimming: 1.0,
                    usage,
                }
            }
        };
        let lit = slot.insert(lit);
        if !usage.overlaid && !Distant::any_shows(&lit.daylight) {
            lit.distant = None;
        } else if lit.distant.is_none() {
            lit.distant = Some(Distant::new(gpu)?);
        }
        // For a linear cube map the user's exposure is left to the end, so that it clips nothing.
        let tone = if usage.linear { lit.daylight.tone } else { lit.daylight.shown() };
        lit.shadings.clear();
        lit.shadings.extend(sheets.iter().map(|sheet| Shading::new(sheet, &lit.daylight, &tone)));
        let clouds = Clouds { sheets, textures, daylight: &lit.daylight };
        lit.mists = Mist::all(clouds, &tone).collect();
        lit.dimming = clouds.dimming(lit.daylight.key().direction);
        Ok(())
    }

    pub(super) fn draw_background(&self, slot: &Slot, extent: Extent, cube: &Texture) -> Result<(), GlError> {
        self.clear_sky.draw(&self.daylight, self.usage, self.dimming, slot, extent)?;
        match &self.distant {
            Some(distant) if !self.usage.overlaid => distant.draw_into(self, slot, extent, cube),
            _ => Ok(()),
        }
    }

    /// Draws the cloud around the viewer, which goes over all the sheets.
    pub fn draw_mists(&self, slot: &Slot, halves: &Halves) -> Result<(), GlError> {
        let nits_per_unit = self.usage.linear.then(|| self.daylight.shown().nits_per_unit);
        self.mists.iter().try_for_each(|mist| mist.draw(slot, halves, nits_per_unit))
    }

    pub(super) fn draw_sheet(&self, placed: &Placed, index: usize) -> Result<(), GlError> {
        let ungrade = self.daylight.tone.ungrade() * self.daylight.conditions.exposure.exp2();
        let uniforms = LitLayer {
            placing: placed.placing(),
            shading: self.shadings[index],
            ungrade,
            saturation: self.daylight.tone.saturation,
        };
        if placed.dome.is_refined && !self.usage.linear {
            return placed.draw_with(&RELIEF_AT_KEYPOINTS, &uniforms, Blend::Over);
        }
        let variants = if placed.sheet.image.form == Form::Colour { &PHOTO } else { &RELIEF };
        placed.draw(variants, &uniforms, Blend::Over)
    }
}
