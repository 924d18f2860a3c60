//! Thick layers as real bodies, through which each texel's ray is marched.

use super::body::Shape;
use super::clouds::Clouds;
use super::illumination::Illumination;
use super::placing::{Placed, Placing, Variants, variants};
use crate::gl::{Blend, GlError, Gpu, Sampler2d, Texture, uniforms};
use crate::images::billows;
use crate::sky::dome::Halves;
use crate::sky::plan::{Plan, Sheet};
use crate::sky::textures::LayerTexture;
use glam::{Vec2, Vec3};
use std::rc::Rc;

/// The key by which skies on one GPU share the noise. No image has it.
const BILLOWS_KEY: u64 = u64::MAX;

uniforms! {
    struct Marching<'a> {
        placing: Placing<'a>,
        billows: Sampler2d<'a>,
        shape: Shape,
        illumination: Illumination,
        pixel: f32,
        centre: f32,
        above_base: f32,
        shells: Vec3,
    }
}

const VOLUME: Variants<Marching> = variants!("body" => "volume");

/// What one layer's volume is drawn from.
struct Raised {
    id: u64,
    texture: Rc<Texture>,
}

/// The textures of the layers that have volume.
#[derive(Default)]
pub(in crate::sky) struct Bodies {
    billows: Option<Rc<Texture>>,
    /// By layer.
    layers: Vec<Option<Raised>>,
}

impl Bodies {
    /// Makes those that `sheets` need and that are not here, and frees the rest.
    pub fn fit(&mut self, gpu: &Gpu, sheets: &[Sheet], textures: &[LayerTexture]) -> Result<(), GlError> {
        self.layers.resize_with(textures.len(), || None);
        for (index, (raised, layer)) in self.layers.iter_mut().zip(textures).enumerate() {
            if !sheets.iter().any(|sheet| sheet.layer == index && sheet.has_volume) {
                *raised = None;
                continue;
            }
            let body = layer.texels.body();
            if raised.as_ref().is_none_or(|raised| raised.id != body.id) {
                let texture = gpu.shared_texture(body.id, || Texture::tiled(gpu, &body.image, &[]))?;
                *raised = Some(Raised { id: body.id, texture });
            }
        }
        if self.layers.iter().all(Option::is_none) {
            self.billows = None;
        } else if self.billows.is_none() {
            self.billows =
                Some(gpu.shared_texture(BILLOWS_KEY, || Texture::tiled(gpu, &billows::TEXTURE, &[]))?);
        }
        Ok(())
    }

    /// The textures of `lib/image.glsl` and `lib/body.glsl` for `layer`, if it has volume.
    pub(super) fn textures(&self, layer: usize) -> Option<[&Texture; 2]> {
        Some([&self.layers[layer].as_ref()?.texture, self.billows.as_ref()?])
    }

    /// Draws the whole layer of the sheet of `plan` that is `placed`, if that is its last sheet.
    pub fn draw(&self, placed: &Placed, halves: &Halves, plan: &Plan, clouds: Clouds) -> Result<(), GlError> {
        let sheet = placed.sheet;
        let textures = self.textures(sheet.layer).filter(|_| sheet.is_last_in(&plan.sheets));
        let Some([image, billows]) = textures else {
            return Ok(());
        };
        let shape = clouds.solid(sheet).shape;
        let illumination = Illumination::of(sheet.first_in(&plan.sheets), clouds.daylight);
        let draw = |placed: &Placed| {
            let mut placing = placed.placing();
            placing.scale = Vec2::ONE;
            placing.origin = Vec2::ZERO;
            let altitude = sheet.altitude.max(0.0);
            let heights = [sheet.base, sheet.base + sheet.thickness, 0.0];
            let uniforms = Marching {
                placing,
                billows: Sampler2d(billows),
                shape,
                illumination,
                pixel: placed.slot.texel(),
                centre: (sheet.planet.radius + altitude) as f32,
                above_base: (altitude - sheet.base) as f32,
                shells: heights.map(|height| sheet.planet.gap(altitude, height) as f32).into(),
            };
            placed.draw(&VOLUME, &uniforms, Blend::Over)
        };
        let exact = Sheet { mesh: None, ..*sheet };
        let raised = Placed { texture: image, ..*placed };
        if plan.reaches_below_horizon() {
            draw(&Placed { sheet: &exact, dome: &halves.below, ..raised })?;
        }
        draw(&if sheet.mesh.is_some() { raised } else { Placed { dome: &halves.above, ..raised } })
    }
}
