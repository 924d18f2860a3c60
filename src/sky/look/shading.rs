//! The values that a lit sheet is shaded with, and the same shading on the CPU, for asking about the light.
//! The numbers that shape a flat cloud are chosen by eye.

use super::haze::FlatHaze;
use super::weather::{Weather, unit, whiteness};
use crate::gl::uniforms;
use crate::images::{Air, Form};
use crate::light::{CloudLight, Daylight, Tone, sunward};
use crate::sky::plan::Sheet;
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::PI;

/// The radiance of a cloud, against that of a white surface facing the beam: on its lit side, on that side when
/// it is seen against the light, and on its base under a light that is overhead.
const LIT: f32 = 1.3;
const LIT_SUNWARD: f32 = 1.5;
const THROUGH: f32 = 0.11;
/// The same against the diffuse light, on its lit side and on its base.
const AMBIENT_LIT: f32 = 1.45;
const AMBIENT_SHADE: f32 = 0.42;
/// The share of that which a base loses under a closed deck.
const DECK_SHADE: f32 = 0.5;
/// The sun is low from this rise down. It then rakes across the clouds, and leaves more of them in shadow.
const LOW_RISE: f32 = 0.4;
/// The light that a slope gains by facing the sun, and that a unit of thickness takes: under a high sun, and what
/// a low one adds.
const SLOPE_LIGHT: [f32; 2] = [1.5, 1.2];
const SHADOWING: [f32; 2] = [0.85, 0.6];
const SILHOUETTE: f32 = 0.6;
/// The share of the sunlight that comes through a bright edge near the sun.
const SILVER_LINING: f32 = 0.3;
/// The light on a thin, level cloud; what a closed deck gains from being lit from above; and what the clouds under
/// one lose.
const LEVEL_LIGHT: f32 = 1.02;
const DECK_LIGHT: f32 = 0.52;
const DECK_SHADOW: f32 = 0.4;
/// How far a low sun's colour overrides a photograph's own.
const DUSK: f32 = 0.85;
/// By day a photograph's blue clears only near the sun, and by night everywhere.
const CLEARS_NEAR_SUN: f32 = -6.9;

uniforms! {
    /// Those of `lib/lit_layer.glsl`, `relief.glsl` and `photo.glsl`, but for the encoding.
    pub(crate) struct Shading {
        weather: Weather,
        sun: Vec3,
        lit: Vec3,
        lit_sunward: Vec3,
        shade: Vec3,
        haze: FlatHaze,
        opacity: f32,
        gain: Vec3,
        sunward_gain: Vec3,
        lining: Vec3,
        level_light: f32,
        slope_light: Vec2,
        shadowing: f32,
        silhouette: f32,
        dusk: f32,
        clearing: f32,
        usual_sky: Vec3,
        paling: Vec3,
        glow: f32,
    }
}

impl Shading {
    /// The colours are display values by `tone`.
    pub fn new(sheet: &Sheet, daylight: &Daylight, tone: &Tone) -> Self {
        let conditions = &daylight.conditions;
        let light = daylight.cloud_light(sheet.height as f32);
        let sun = light.beam.direction;
        let white = light.beam.lux / PI;
        let low = unit(1.0 - sun.z / LOW_RISE);
        let weather = Weather::of(sheet);
        let ambient_shade = AMBIENT_SHADE * (1.0 - DECK_SHADE * conditions.gloom);
        let mut shading = Self {
            weather,
            sun,
            lit: tone.display(LIT * white + AMBIENT_LIT * light.ambient),
            lit_sunward: tone.display(LIT_SUNWARD * white + AMBIENT_LIT * light.ambient),
            shade: tone.display(THROUGH * white * unit(sun.z / LOW_RISE) + ambient_shade * light.ambient),
            haze: FlatHaze::of(sheet, daylight),
            opacity: sheet.opacity as f32,
            gain: Vec3::ZERO,
            sunward_gain: Vec3::ZERO,
            lining: SILVER_LINING * tone.display(white),
            level_light: LEVEL_LIGHT + DECK_LIGHT * weather.veil * sheet.image.cloudiness() as f32
                - DECK_SHADOW * conditions.gloom,
            slope_light: sun.truncate() * (SLOPE_LIGHT[0] + SLOPE_LIGHT[1] * low),
            shadowing: SHADOWING[0] + SHADOWING[1] * low,
            // Under a closed deck there are no silhouettes: the sky is brightest toward the sun.
            silhouette: SILHOUETTE - conditions.gloom,
            dusk: DUSK * unit(1.0 - conditions.heavens.sun.z / LOW_RISE),
            paling: sheet.image.air.paling,
            glow: sheet.image.air.glow,
            usual_sky: tone.display(daylight.usual_sky()),
            clearing: CLEARS_NEAR_SUN + (1.0 - CLEARS_NEAR_SUN) * conditions.night().powi(2),
        };
        if sheet.is_floor() {
            shading.see_from_above(&light, tone, low);
        }
        if sheet.image.form == Form::Colour {
            shading.lit = daylight.photograph_tint(sheet.height as f32, tone);
            let low = unit(1.0 - conditions.rise_for_photograph() / LOW_RISE);
            shading.lit_sunward = shading.lit.max(shading.lit_sunward * low);
            shading.dusk = DUSK * low;
        }
        shading.gain = shading.lit - shading.shade;
        shading.sunward_gain = shading.lit_sunward - shading.lit;
        shading
    }

    /// Makes it a floor's. The thickest cloud is then the highest and brightest, and the hollows are in shade.
    fn see_from_above(&mut self, light: &CloudLight, tone: &Tone, low: f32) {
        /// The radiance of a hollow against that of a white surface that faces the beam, lies level in it, and
        /// sees the diffuse light.
        const HOLLOW: [f32; 3] = [0.02, 0.14, 0.85];
        /// The light on a thin, level cloud under a high sun, and what a low one takes.
        const TOP_LIGHT: [f32; 2] = [0.48, 0.28];
        /// The light that a unit of thickness adds, and the factor on that of slopes, with what a closed deck's
        /// gentler ones add.
        const HEAP_LIGHT: f32 = 0.35;
        const SLOPE_GAIN: [f32; 2] = [1.4, 1.6];
        let white = light.beam.lux / PI;
        let direct = HOLLOW[0] + HOLLOW[1] * self.sun.z.max(0.0);
        self.shade = tone.display(direct * white + HOLLOW[2] * light.ambient);
        self.level_light = TOP_LIGHT[0] - TOP_LIGHT[1] * low;
        self.shadowing = -HEAP_LIGHT;
        self.silhouette = 0.0;
        self.slope_light *= SLOPE_GAIN[0] + SLOPE_GAIN[1] * self.weather.veil;
    }

    /// The display colour that is `light` of the way from a cloud's shade to its lit side.
    pub fn between(&self, light: f32) -> Vec3 {
        self.shade.lerp(self.lit, light)
    }

    /// The premultiplied display colour that the shaders give `texel` toward `direction`, where the weather's waves
    /// are at `waves`.
    pub fn cloud(&self, form: Form, texel: Vec4, waves: Vec4, direction: Vec3) -> Vec4 {
        let toward_sun = sunward(direction, self.sun);
        let lit = self.lit.lerp(self.lit_sunward, toward_sun);
        let cloud = if form == Form::Colour {
            self.photo(texel, waves, lit, toward_sun, direction)
        } else {
            self.relief(texel, waves, lit, toward_sun, direction)
        };
        cloud * (self.opacity * self.haze.seen(direction))
    }

    /// The radiance that a `cloud` adds to what it lets through, as `encoded` in `lib/lit_layer.glsl` has it.
    pub fn light_of(&self, cloud: Vec4, tone: &Tone) -> Vec3 {
        let left = 1.0 - cloud.w;
        let blended = tone.radiance(cloud.truncate() + left * self.usual_sky);
        (blended - left * tone.radiance(self.usual_sky)).max(Vec3::ZERO)
    }

    /// As `relief.glsl`, which names the numbers.
    fn relief(&self, texel: Vec4, waves: Vec4, lit: Vec3, toward_sun: f32, direction: Vec3) -> Vec4 {
        let facing = (Vec2::new(texel.x, texel.y) - 0.5).dot(self.slope_light - 1.1 * direction.truncate());
        let light =
            unit(self.level_light + facing - texel.z * (self.shadowing + self.silhouette * toward_sun));
        let colour = self.shade.lerp(lit, light) + self.lining * (toward_sun * toward_sun * light);
        colour.extend(1.0) * self.weather.relief_opacity(texel, waves)
    }

    /// As `photo.glsl`, which names the numbers.
    fn photo(&self, texel: Vec4, waves: Vec4, lit: Vec3, toward_sun: f32, direction: Vec3) -> Vec4 {
        let white = whiteness(texel);
        let kept = self.weather.photo_kept(texel, waves, unit(8.0 * toward_sun + self.clearing));
        let paling =
            Air { paling: self.paling, glow: self.glow, ..Air::default() }.whitening(direction, toward_sun);
        let texel = texel + ((texel.w - texel.truncate()) * paling).extend(0.0);
        let cloud = texel.lerp(Vec3::splat(texel.y).extend(texel.w), self.dusk) * kept * lit.extend(1.0);
        cloud.lerp(self.lit.lerp(self.shade, 0.6 * white).extend(1.0), self.weather.veil)
    }
}
