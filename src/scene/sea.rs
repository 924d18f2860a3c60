//! The sea.

use super::Settings;
use super::camera::EYE_HEIGHT;
use super::lighting::Lighting;
use super::quad::Quad;
use super::sprite::Sprite;
use super::waves::Swell;
use crate::gl::{Draw, GlError, Pass, Rect, Sampler2d, SamplerCube, Shader, shader, uniforms};
use glam::{Mat3, Vec2, Vec3, Vec4};

/// How far a slope of 1 moves an object's reflection, in radians across and up.
pub(super) const WOBBLE: Vec2 = Vec2::new(0.05, 0.16);
/// At full wave strength: the steepness of the drawn waves, how far distant ones lean, and the variance of the
/// slopes that are too small to draw.
const STEEPNESS: f64 = 0.95;
const LEAN: f64 = 0.14;
const VARIANCE: f32 = 0.07;
/// Mip levels by which a lean of 1 blurs the reflection.
const BLUR_OF_LEAN: f32 = 14.0;
/// From this height, in metres, half of the waves are too small to draw, and so the glitter is broad and dim.
const HALF_UNSEEN: f64 = 150.0;
/// The variance of a calm sea, which is the sun's own width, and the share of the waves' that is never drawn.
const CALM_VARIANCE: f32 = 0.0003;
const NEVER_DRAWN: f32 = 0.04;
/// At the horizon the variance is this many times the waves' own.
const FAR_VARIANCE: f32 = 3.0;
/// The glitter's strength from close by, and what it loses from high up.
const GLITTER: f32 = 1.5;
const GLITTER_LOST: f32 = 0.8;
/// The sine of the depression at which the sea is half lost: with no haze, what full haze adds, and the height
/// in metres that adds 1 more.
const CLEAR_FADE: f64 = 0.002;
const HAZY_FADE: f64 = 0.04;
const FADE_HEIGHT: f64 = 6000.0;

uniforms! {
    /// Those of `lib/water.glsl`.
    pub(super) struct Water<'a> {
        pub sky: SamplerCube<'a>,
        pub sunlight: Vec3,
        pub fill: Vec3,
    }
}

uniforms! {
    struct SeaUniforms<'a> {
        water: Water<'a>,
        waves: Sampler2d<'a>,
        rays: Mat3,
        fine: Mat3,
        middle: Mat3,
        coarse: Mat3,
        fine_east: Vec4,
        fine_north: Vec4,
        middle_east: Vec4,
        middle_north: Vec4,
        coarse_east: Vec4,
        coarse_north: Vec4,
        unbias: Vec2,
        haze: f32,
        lean: f32,
        blur: f32,
        sun: Vec3,
        near_variance: f32,
        far_variance: f32,
        glitter_strength: f32,
        mirror: Sampler2d<'a>,
        mirror_scale: Vec2,
        mirror_origin: Vec2,
        wobble: Vec2,
    }
}

const OPEN: Shader<SeaUniforms> = shader!("maths" "water" => "sea");
const OPEN_GLITTERING: Shader<SeaUniforms> = shader!("maths" "water" => "sea" "GLITTER");
const MIRRORING: Shader<SeaUniforms> = shader!("maths" "water" => "sea" "MIRROR");
const MIRRORING_GLITTERING: Shader<SeaUniforms> = shader!("maths" "water" => "sea" "MIRROR" "GLITTER");

/// The sea as it is in one frame.
pub(super) struct Surface {
    /// Metres from the eye down to the water.
    pub depth: f64,
    pub swells: [Swell; 3],
    /// How far toward the viewer the visible faces of distant waves lean.
    pub lean: f32,
    waves: f32,
    haze: f32,
    sun: Vec3,
    /// From clip space to world directions.
    rays: Mat3,
}

impl Surface {
    pub fn new(settings: &Settings, light: &Lighting, rays: Mat3) -> Self {
        let depth = settings.viewer.altitude.max(0.0) + EYE_HEIGHT;
        let waves = settings.sea.waves;
        Self {
            depth,
            swells: Swell::three(&settings.viewer, depth, STEEPNESS * waves),
            lean: (LEAN * waves.sqrt()) as f32,
            waves: waves as f32,
            haze: (CLEAR_FADE + f64::from(light.haze) * (HAZY_FADE + depth / FADE_HEIGHT)) as f32,
            sun: light.key,
            rays,
        }
    }

    /// The share of the waves that are too small to draw even close by.
    fn unseen(&self) -> f32 {
        (self.depth / (self.depth + HALF_UNSEEN)) as f32
    }

    /// Whether any facet is steep enough to mirror the sun into the view.
    fn may_glitter(&self) -> bool {
        /// The steepest drawn slope at full strength, that of a calm sea's glitter, and how many standard
        /// deviations of the unseen slopes still show.
        const STEEPEST_DRAWN: f32 = 1.1;
        const STEEPEST_CALM: f32 = 0.06;
        const DEVIATIONS: f32 = 2.5;
        let unseen_slope = DEVIATIONS * (VARIANCE * self.waves * self.unseen()).sqrt();
        let steepest = (STEEPEST_DRAWN * self.waves + STEEPEST_CALM + unseen_slope).atan();
        let ahead = self.rays.z_axis;
        let to_corner = ahead.angle_between(self.rays * Vec3::ONE);
        ahead.angle_between(self.sun * Vec3::new(1.0, 1.0, -1.0)) < to_corner + 2.0 * steepest
    }

    fn uniforms<'a>(&self, water: Water<'a>, waves: Sampler2d<'a>) -> SeaUniforms<'a> {
        let [fine, middle, coarse] = &self.swells;
        let bias = |swell: &Swell| 0.5 * Vec2::new(swell.east.element_sum(), swell.north.element_sum());
        let variance = VARIANCE * self.waves;
        SeaUniforms {
            water,
            waves,
            rays: self.rays,
            fine: fine.projection(self.depth),
            middle: middle.projection(self.depth),
            coarse: coarse.projection(self.depth),
            fine_east: fine.east,
            fine_north: fine.north,
            middle_east: middle.east,
            middle_north: middle.north,
            coarse_east: coarse.east,
            coarse_north: coarse.north,
            unbias: -self.swells.iter().map(bias).sum::<Vec2>(),
            haze: self.haze,
            lean: self.lean,
            blur: BLUR_OF_LEAN * self.lean,
            sun: self.sun,
            near_variance: CALM_VARIANCE + variance * (NEVER_DRAWN + self.unseen()),
            far_variance: FAR_VARIANCE * variance,
            glitter_strength: GLITTER - GLITTER_LOST * self.unseen(),
            // Open water does not use these.
            mirror: waves,
            mirror_scale: Vec2::ZERO,
            mirror_origin: Vec2::ZERO,
            wobble: Vec2::ZERO,
        }
    }

    /// Draws into `area` of `pass`. `mirror` has the objects' reflection, and the picture's focal length.
    pub fn draw(
        &self,
        pass: Pass,
        area: Rect,
        quad: &Quad,
        (water, waves): (Water, Sampler2d),
        mirror: Option<(&Sprite, f32)>,
    ) -> Result<(), GlError> {
        let glitters = water.sunlight != Vec3::ZERO && self.may_glitter();
        let [open, mirroring] =
            if glitters { [&OPEN_GLITTERING, &MIRRORING_GLITTERING] } else { [&OPEN, &MIRRORING] };
        let mut uniforms = self.uniforms(water, waves);
        let Some((sprite, focal_length)) = mirror else {
            return pass.clip(area).draw(Draw::new(open, &quad.0, &uniforms));
        };

        // Only the water that the objects show in pays for looking them up.
        let inner = sprite.area().intersect(area);
        for part in area.around(inner) {
            pass.clip(part).draw(Draw::new(open, &quad.0, &uniforms))?;
        }
        let lookup = sprite.lookup();
        uniforms.mirror = Sampler2d(sprite.texture());
        uniforms.mirror_scale = lookup.scale;
        uniforms.mirror_origin = lookup.origin;
        uniforms.wobble = WOBBLE * focal_length * lookup.per_pixel;
        pass.clip(inner).draw(Draw::new(mirroring, &quad.0, &uniforms))
    }
}
