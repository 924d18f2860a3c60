//! Thick layers as real bodies, through which each texel's ray is marched.

use super::lit::Lit;
use super::placing::{Placed, Placing, Variants, variants};
use crate::gl::{Blend, GlError, Gpu, Sampler2d, Texture, uniforms};
use crate::images::{billows, body};
use crate::light::Daylight;
use crate::sky::Layer;
use crate::sky::dome::Halves;
use crate::sky::plan::{MOST_COPIES, Plan, Sheet, weather};
use crate::sky::textures::LayerTexture;
use glam::{DVec2, Mat3, Mat4, Vec2, Vec3, Vec4};
use std::f32::consts::PI;
use std::rc::Rc;

/// The largest cloud's size is at least this part of the layer's thickness.
const LEAST_SIZE: f64 = 0.45;
/// A voxel of the noise is this part of the largest cloud's size.
const VOXEL_OF_SIZE: f64 = 0.045;
/// An opaque cloud of that size has this optical depth across it.
const DEPTH_OF_SIZE: f32 = 22.0;
/// Clouds under a closed deck are darker than it by this share.
const DECK_SHADOW: f32 = 0.35;
/// The key by which skies on one GPU share the noise. No image has it.
const BILLOWS_KEY: u64 = u64::MAX;

uniforms! {
    /// Those of `lib/body.glsl`.
    struct Shape<'a> {
        billows: Sampler2d<'a>,
        billows_origin: Vec2,
        per_voxel: f32,
        size: f32,
        thickness: f32,
        radius: f32,
        farthest: f32,
        per_metre: Vec2,
        texel: f32,
        copies: f32,
        origins: Mat3,
        phases: Mat4,
        thinnings: Mat4,
        phase_east: Vec4,
        phase_north: Vec4,
        shift_u: Vec4,
        shift_v: Vec4,
        veil: f32,
        grown_from: Vec3,
    }
}

uniforms! {
    struct Illumination {
        sun: Vec3,
        beam_at_base: Vec3,
        beam_at_top: Vec3,
        ambient: Vec3,
        haze: f32,
        fog: f32,
        grade: Mat3,
        saturation: f32,
    }
}

uniforms! {
    struct Marching<'a> {
        placing: Placing<'a>,
        shape: Shape<'a>,
        illumination: Illumination,
        extinction: f32,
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
    radius: f32,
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
                *raised = Some(Raised { id: body.id, texture, radius: body.radius });
            }
        }
        if self.layers.iter().all(Option::is_none) {
            self.billows = None;
        } else if self.billows.is_none() {
            self.billows =
                Some(gpu.shared_texture(BILLOWS_KEY, || Texture::tiled(gpu, &billows::texture(), &[]))?);
        }
        Ok(())
    }

    /// Draws the whole layer of the sheet `index` of `plan`, which is `placed`, if that is its last sheet.
    pub fn draw(
        &self,
        placed: &Placed,
        halves: &Halves,
        plan: &Plan,
        index: usize,
        lit: &Lit,
    ) -> Result<(), GlError> {
        let sheet = placed.sheet;
        let sheets = &plan.sheets;
        let has_more = sheets[index + 1..].iter().any(|later| later.layer == sheet.layer);
        let (false, Some(raised), Some(billows)) = (has_more, &self.layers[sheet.layer], &self.billows)
        else {
            return Ok(());
        };
        let first = sheets.iter().find(|first| first.layer == sheet.layer).unwrap_or(sheet);
        let shape = shape(sheets, index, lit, raised, billows);
        let illumination = illumination(first, &lit.daylight);
        let draw = |placed: &Placed| {
            let mut placing = placed.placing();
            placing.scale = Vec2::ONE;
            placing.origin = Vec2::ZERO;
            let altitude = sheet.altitude.max(0.0);
            let heights = [sheet.base, sheet.base + sheet.thickness, 0.0];
            let uniforms = Marching {
                placing,
                shape,
                illumination,
                extinction: DEPTH_OF_SIZE * sheet.layer_opacity.powi(2) as f32 / shape.size,
                pixel: placed.slot.texel(),
                centre: (sheet.planet.radius + altitude) as f32,
                above_base: (altitude - sheet.base) as f32,
                shells: heights.map(|height| sheet.planet.gap(altitude, height) as f32).into(),
            };
            placed.draw(&VOLUME, &uniforms, Blend::Over)
        };
        let exact = Sheet { mesh: None, ..*sheet };
        let raised = Placed { texture: &raised.texture, ..*placed };
        if plan.reaches_below_horizon() {
            draw(&Placed { sheet: &exact, dome: &halves.below, ..raised })?;
        }
        draw(&if sheet.mesh.is_some() { raised } else { Placed { dome: &halves.above, ..raised } })
    }
}

fn shape<'a>(sheets: &[Sheet], index: usize, lit: &Lit, raised: &Raised, billows: &'a Texture) -> Shape<'a> {
    let sheet = &sheets[index];
    let shading = &lit.shadings[index];
    let radius = f64::from(raised.radius) * sheet.tile;
    // Billows suit a cloud's width, unless it is much flatter or much taller than that.
    let size = radius.clamp(LEAST_SIZE * sheet.thickness, sheet.thickness);
    let voxel = VOXEL_OF_SIZE * size;
    let per_metre = sheet.texture_per_tile() / sheet.tile;
    let mut shape = Shape {
        billows: Sampler2d(billows),
        billows_origin: (sheet.place / voxel).rem_euclid(DVec2::splat(billows::SIDE.into())).as_vec2(),
        per_voxel: (1.0 / voxel) as f32,
        size: size as f32,
        thickness: sheet.thickness as f32,
        radius: radius as f32,
        farthest: body::FARTHEST * sheet.tile as f32,
        per_metre: per_metre.as_vec2(),
        texel: (1.0 / per_metre.x) as f32 / raised.texture.size()[0] as f32,
        copies: 0.0,
        origins: Mat3::ZERO,
        phases: Mat4::ZERO,
        thinnings: Mat4::ZERO,
        phase_east: weather::cycles(DVec2::X / sheet.tile),
        phase_north: weather::cycles(DVec2::Y / sheet.tile),
        shift_u: shading.weather.shift_u,
        shift_v: shading.weather.shift_v,
        veil: 0.0,
        grown_from: Vec3::ZERO,
    };
    let copies = sheets
        .iter()
        .zip(&lit.shadings)
        .filter(|(copy, _)| copy.layer == sheet.layer && copy.side == sheet.side);
    for (column, (copy, shading)) in copies.take(MOST_COPIES).enumerate() {
        *shape.origins.col_mut(column) = copy.origin_at(copy.place).extend(shading.weather.cut);
        *shape.phases.col_mut(column) = shading.weather.phase;
        *shape.thinnings.col_mut(column) = shading.weather.thinning;
        shape.grown_from[column] = shading.weather.grown_from;
        shape.veil = shape.veil.max(shading.weather.veil);
        shape.copies += 1.0;
    }
    shape
}

/// A deck is not in its own gloom.
fn illumination(sheet: &Sheet, daylight: &Daylight) -> Illumination {
    let gloom = if sheet.cover > Layer::BRIGHT_COVER { 0.0 } else { daylight.conditions.gloom };
    let [base, top] = [sheet.base, sheet.base + sheet.thickness].map(|height| height as f32);
    let [at_base, at_top] = [base, top].map(|height| daylight.cloud_light_under(height, gloom));
    let tone = daylight.shown();
    Illumination {
        sun: at_top.beam.direction,
        beam_at_base: at_base.beam.lux / (PI * tone.nits_per_unit),
        beam_at_top: at_top.beam.lux / (PI * tone.nits_per_unit),
        ambient: at_top.ambient * (1.0 - DECK_SHADOW * gloom) / tone.nits_per_unit,
        haze: daylight.extinction_between(daylight.conditions.altitude, base),
        fog: daylight.fog.above,
        grade: tone.grade,
        saturation: tone.saturation,
    }
}
