//! Clouds in the sun's light, before a clear sky.

use super::placing::{FaceUniforms, Placed, Placing, for_each_mapping};
use crate::gl::{Blend, Draw, GlError, Shader, shader, uniforms};
use crate::images::Form;
use crate::sky::Light;
use crate::sky::cube::Slot;
use crate::sky::dome::{Dome, Halves};
use crate::sky::plan::{Sheet, weather};
use glam::{DVec2, Vec2, Vec3, Vec4};

/// The angular radii of the sun's disc and of its glare, in radians. The disc is drawn larger than life.
const SUN_RADII: Vec2 = Vec2::new(0.016, 0.1);
/// The sine of the elevation at which haze hides half of a layer: with no haze, and what full haze adds for
/// each metre of it. Haze lies in the lowest air, so higher clouds are seen through no more than its depth.
const CLEAR_FADE: f64 = 0.004;
const FADE_PER_METRE: f64 = 0.16e-3;
const HAZE_DEPTH: f64 = 3000.0;
/// The most that the weather waves thin a layer, as a part of its thickest cloud, and each wave's share.
const THINNING: f64 = 0.9;
const THINNING_SHARES: Vec4 = Vec4::new(0.36, -0.3, 0.2, 0.14);
/// The cut at a cover of 0, which leaves nothing, and what a unit of thinning adds to it.
const FULL_CUT: f64 = 1.25;
const CUT_OF_THINNING: f64 = 0.08;

uniforms! {
    struct ClearSky {
        face: FaceUniforms,
        sun: Vec3,
        sunlight: Vec3,
        zenith: Vec3,
        low_sky: Vec3,
        low_sky_sunward: Vec3,
        horizon: Vec3,
        horizon_sunward: Vec3,
        fill: Vec3,
        sun_narrowness: Vec2,
        sun_strength: Vec2,
    }
}

uniforms! {
    /// Those of `lib/weather.glsl`.
    struct Weather {
        phase: Vec4,
        phase_east: Vec4,
        phase_north: Vec4,
        shift_u: Vec4,
        shift_v: Vec4,
        thinning: Vec4,
        cut: f32,
    }
}

uniforms! {
    /// Those of `lib/lit_layer.glsl`, and of the files before it.
    struct LitLayer<'a> {
        placing: Placing<'a>,
        weather: Weather,
        sun: Vec3,
        lit: Vec3,
        lit_sunward: Vec3,
        shade: Vec3,
        haze: f32,
        opacity: f32,
        veil: f32,
    }
}

uniforms! {
    struct Relief<'a> {
        layer: LitLayer<'a>,
        sunlight: Vec3,
        per_thickest: f32,
        level_light: f32,
        slope_light: Vec2,
        shadowing: f32,
        silhouette: f32,
    }
}

uniforms! {
    struct Photo<'a> {
        layer: LitLayer<'a>,
        dusk: f32,
    }
}

const CLEAR_SKY: Shader<ClearSky> = shader!("maths" "face" => "clear_sky");
const GROUND: Shader<ClearSky> = shader!("maths" "face" => "clear_sky" "GROUND");
const RELIEF: [Shader<Relief>; 3] = for_each_mapping!("weather" "lit_layer" => "relief");
const PHOTO: [Shader<Photo>; 3] = for_each_mapping!("weather" "lit_layer" => "photo");

pub(super) fn draw_ground(light: &Light, slot: &Slot, halves: &Halves) -> Result<(), GlError> {
    draw_half(&GROUND, &halves.below, light, slot, false)
}

pub(super) fn draw_clear_sky(
    light: &Light,
    slot: &Slot,
    halves: &Halves,
    with_glare: bool,
) -> Result<(), GlError> {
    draw_half(&CLEAR_SKY, &halves.above, light, slot, with_glare)
}

fn draw_half(
    shader: &Shader<ClearSky>,
    half: &Dome,
    light: &Light,
    slot: &Slot,
    with_glare: bool,
) -> Result<(), GlError> {
    // Where a texel is wider than the disc or the glare, they spread and dim, or they would fall between texels.
    let radii = SUN_RADII.max(Vec2::splat(1.2 * slot.texel()));
    let risen = (light.sun.z / SUN_RADII.x + 1.0).clamp(0.0, 1.0) * light.sunlight.max_element();
    let uniforms = ClearSky {
        face: FaceUniforms::of(slot),
        sun: light.sun,
        sunlight: light.sunlight,
        zenith: light.zenith,
        low_sky: light.low_sky[0],
        low_sky_sunward: light.low_sky[1],
        horizon: light.horizon[0],
        horizon_sunward: light.horizon[1],
        fill: light.fill,
        sun_narrowness: radii.powf(-2.0),
        sun_strength: Vec2::new(3.0, if with_glare { 1.0 } else { 0.0 })
            * (SUN_RADII / radii).powf(2.0)
            * risen,
    };
    slot.pass().draw(Draw::new(shader, &half.geometry, &uniforms).part(half.part(slot.face)))
}

pub(super) fn draw_sheet(light: &Light, placed: &Placed) -> Result<(), GlError> {
    let sheet = placed.sheet;
    // Toward a cover of 1 a veil closes the gaps.
    let veil = sheet.excess_cover().max(0.0).powi(4) as f32;
    let layer = LitLayer {
        placing: placed.placing(),
        weather: weather_of(sheet),
        sun: light.sun,
        lit: light.lit[0],
        lit_sunward: light.lit[1],
        shade: light.shade,
        haze: (CLEAR_FADE + FADE_PER_METRE * f64::from(light.haze) * sheet.distance().min(HAZE_DEPTH)) as f32,
        opacity: sheet.opacity as f32,
        veil,
    };
    // A low sun rakes across the clouds, and leaves more of them in shadow.
    let low = (1.0 - light.sun.z / 0.4).clamp(0.0, 1.0);
    if sheet.image.form == Form::Colour {
        return placed.draw(&PHOTO, &Photo { layer, dusk: 0.85 * low }, Blend::Over);
    }
    let uniforms = Relief {
        layer,
        sunlight: light.sunlight,
        per_thickest: 1.0 / sheet.image.thickest,
        // A closed deck is lit from above, and the clouds under it are in its shadow.
        level_light: 1.02 + 0.5 * veil * sheet.image.cloudiness() as f32 - 0.4 * light.gloom,
        slope_light: light.sun.truncate() * (1.5 + 1.2 * low),
        shadowing: 0.85 + 0.6 * low,
        // Under a closed deck there are no silhouettes: the sky is brightest toward the sun.
        silhouette: 0.6 - light.gloom,
    };
    placed.draw(&RELIEF, &uniforms, Blend::Over)
}

fn weather_of(sheet: &Sheet) -> Weather {
    let tiles_per_height = sheet.distance() / sheet.tile;
    let excess = sheet.excess_cover();
    let thinning =
        if sheet.image.form == Form::Colour { 0.0 } else { THINNING * (1.0 - excess.max(0.0)).powi(2) };
    Weather {
        phase: weather::phases(sheet.place / sheet.tile),
        phase_east: weather::cycles(DVec2::X * tiles_per_height),
        phase_north: weather::cycles(DVec2::Y * tiles_per_height),
        shift_u: weather::shifts(DVec2::X * sheet.texture_per_tile()),
        shift_v: weather::shifts(DVec2::Y * sheet.texture_per_tile()),
        thinning: THINNING_SHARES * thinning as f32,
        // Below the image's own cover, thin cloud is cut away.
        cut: (FULL_CUT * (-excess).max(0.0) + CUT_OF_THINNING * thinning) as f32,
    }
}
