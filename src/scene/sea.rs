//! The sea.

use super::Settings;
use super::camera::EYE_HEIGHT;
use super::lighting::Lighting;
use super::sprite::Sprite;
use super::waves::Swell;
use crate::gl::{
    Attribute, Blend, Draw, Geometry, GlError, Gpu, Pass, Rect, Sampler2d, SamplerCube, Shader, Uniforms,
    shader, uniforms,
};
use crate::light::smoothstep;
use crate::sky::Viewer;
use glam::{FloatExt, Mat3, Mat4, Vec2, Vec3, Vec4};

/// How far a slope of 1 moves an object's reflection, in radians across and up.
pub(super) const WOBBLE: Vec2 = Vec2::new(0.05, 0.16);
/// At full wave strength: the steepness of the drawn waves, how far distant ones lean, and the variance of the
/// slopes that are too small to draw.
const STEEPNESS: f64 = 0.95;
const LEAN: f64 = 0.14;
const VARIANCE: f32 = 0.07;
/// From this wave strength on, the sea reflects the mip level that is this many texels wide.
const BLURRING_WAVES: f64 = 0.3;
const BLURRED_SIZE: f64 = 16.0;
/// A plain sky is there to be studied, so its reflection is this sharp, and is not drawn out.
const PLAIN_SIZE: f64 = 64.0;
/// How far a lean of 1 draws the reflection out toward the viewer, as a sine.
const STREAK_OF_LEAN: f32 = 0.8;
/// The share by which the lean grows once no wave is drawn.
const UNSEEN_LEAN: f32 = 0.5;
/// From this height, in metres, half of the waves are too small to draw, and so the glitter is broad and dim.
const HALF_UNSEEN: f64 = 150.0;
/// The variance of a calm sea, which is the sun's own width, and the share of the waves' that is never drawn.
const CALM_VARIANCE: f32 = 0.0003;
const NEVER_DRAWN: f32 = 0.3;
/// At the horizon the variance is this many times the waves' own.
const FAR_VARIANCE: f32 = 1.5;
/// The glitter's strength under a high sun, and what Fresnel's equations add under one on the horizon.
const GLITTER_STRENGTH: f32 = 0.018;
const LOW_GLITTER_STRENGTH: f32 = 0.35;
/// The share of the glitter that is single sparkles, from close by.
const SPARKLE: f32 = 0.9;
/// Whitecaps come in between these wave strengths. At the first and at full strength, crests break from these
/// heights, where the mean is 1.
const FOAMING_WAVES: [f32; 2] = [0.4, 0.55];
const BREAKING_HEIGHT: [f32; 2] = [1.85, 1.38];
/// Between these heights in metres, whitecaps become too small to see.
const FOAM_HEIGHTS: [f32; 2] = [1000.0, 5000.0];
/// Between these, the objects and the sea cease to show in each other.
const PARTING_HEIGHTS: [f32; 2] = [100.0, 400.0];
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
    /// Those of `lib/surface.glsl`, and of the file before it.
    struct Plane<'a> {
        water: Water<'a>,
        waves: Sampler2d<'a>,
        rays: Mat3,
        fine: Mat3,
        middle: Mat3,
        coarse: Mat3,
        fine_mix: Mat4,
        middle_mix: Mat4,
        coarse_mix: Mat4,
        top: f32,
        level: f32,
        bias: f32,
        streak: f32,
        unbias: Vec3,
        haze: f32,
        mirror: Sampler2d<'a>,
        mirror_scale: Vec2,
        mirror_origin: Vec2,
        mirror_share: f32,
        wobble: Vec2,
    }
}

uniforms! {
    struct Reflection<'a> {
        plane: Plane<'a>,
        lean: f32,
    }
}

uniforms! {
    struct Glitter<'a> {
        plane: Plane<'a>,
        sun: Vec3,
        near_variance: f32,
        far_variance: f32,
        sparkle: f32,
        strength: f32,
    }
}

uniforms! {
    struct Foam<'a> {
        plane: Plane<'a>,
        foam: Vec3,
        breaking: f32,
        opacity: f32,
    }
}

/// One shader for open water, and one for where the objects show.
struct Waters<U> {
    open: Shader<U>,
    mirroring: Shader<U>,
}

macro_rules! waters {
    ($main:literal) => {
        Waters {
            open: shader!("maths" "water" "surface" => $main),
            mirroring: shader!("maths" "water" "surface" => $main "MIRROR"),
        }
    };
}
const SEA: Waters<Reflection> = waters!("sea");
const GLITTER: Waters<Glitter> = waters!("glitter");
const FOAM: Shader<Foam> = shader!("maths" "water" "surface" => "foam");

/// The sea as it is in one frame.
pub(super) struct Surface {
    /// Metres from the eye down to the water.
    pub depth: f64,
    pub swells: [Swell; 3],
    /// How far toward the viewer the visible faces of distant waves lean.
    pub lean: f32,
    viewer: Viewer,
    light: Lighting,
    waves: f32,
    haze: f32,
    /// The mip level that it reflects, and the one that a flat mirror would.
    level: f32,
    flat_level: f32,
    streak_of_lean: f32,
    focal_length: f32,
    /// From clip space to world directions.
    rays: Mat3,
    /// The top of its top row, in clip space.
    top: f32,
}

impl Surface {
    /// The mesh that any sea is drawn with. Its rows crowd toward the horizon, where the haze changes quickly.
    pub fn grid(gpu: &Gpu) -> Result<Geometry, GlError> {
        const POINTS: [u32; 2] = [13, 17];
        const CROWDING: f32 = 2.5;
        let part = |step: u32, axis: usize| step as f32 / (POINTS[axis] - 1) as f32;
        let row = |row| {
            (0..POINTS[0])
                .map(move |column| Vec2::new(2.0 * part(column, 0) - 1.0, part(row, 1).powf(CROWDING)))
        };
        let vertices: Vec<Vec2> = (0..POINTS[1]).flat_map(row).collect();
        Geometry::new(gpu, &[Attribute::Floats(2)], &vertices, &Geometry::grid_indices(POINTS))
    }

    pub fn new(settings: &Settings, light: &Lighting, face_size: u32, size: [u32; 2]) -> Self {
        let focal_length = settings.camera.focal_length(size);
        // The sea sinks with a viewer who goes below its level.
        let depth = settings.viewer.altitude.max(0.0) + EYE_HEIGHT;
        let waves = settings.sea.waves;
        let flat_level = (face_size as f32 / 2.0 / focal_length).log2();
        Self {
            depth,
            swells: Swell::three(&settings.viewer, depth, STEEPNESS * waves),
            lean: (LEAN * waves.sqrt()) as f32,
            viewer: settings.viewer,
            light: *light,
            waves: waves as f32,
            haze: (CLEAR_FADE + f64::from(light.haze) * (HAZY_FADE + depth / FADE_HEIGHT)) as f32,
            level: (face_size as f32 / Self::blur_size(settings)).log2().max(flat_level),
            flat_level,
            streak_of_lean: if settings.sky.plain { 0.0 } else { STREAK_OF_LEAN },
            focal_length,
            rays: settings.camera.rays(size),
            top: 2.0 * settings.camera.rows_below(0.0, size) as f32 / size[1] as f32 - 1.0,
        }
    }

    /// The width of the mip level that the sea reflects.
    pub fn blur_size(settings: &Settings) -> f32 {
        let blurriest = if settings.sky.plain { PLAIN_SIZE } else { BLURRED_SIZE };
        (blurriest * (BLURRING_WAVES / settings.sea.waves).max(1.0)) as f32
    }

    /// How much the objects and the sea show in each other. Height and fog part them.
    pub fn nearness(&self) -> f32 {
        /// Most of the sea that an object shows is this many times as far as the sea straight below.
        const SLANT: f32 = 4.0;
        let low = 1.0 - smoothstep(PARTING_HEIGHTS[0], PARTING_HEIGHTS[1], self.depth as f32);
        low * (-SLANT * self.light.depth_below).exp()
    }

    /// The share of the waves that are too small to draw even close by.
    fn unseen(&self) -> f32 {
        (self.depth / (self.depth + HALF_UNSEEN)) as f32
    }

    /// Whether any facet is steep enough to mirror the sun into the view.
    fn may_glitter(&self) -> bool {
        /// The steepest drawn slope at full strength, that of a calm sea's glitter, and how many standard
        /// deviations of the unseen slopes still show.
        const STEEPEST_DRAWN: f32 = 0.8;
        const STEEPEST_CALM: f32 = 0.06;
        const DEVIATIONS: f32 = 2.5;
        let unseen_slope = DEVIATIONS * (VARIANCE * self.waves * (NEVER_DRAWN + self.unseen())).sqrt();
        let steepest =
            (STEEPEST_DRAWN * self.waves * (1.0 - self.unseen()) + STEEPEST_CALM + unseen_slope).atan();
        let ahead = self.rays.z_axis;
        let to_corner = ahead.angle_between(self.rays * Vec3::ONE);
        ahead.angle_between(self.light.key * Vec3::new(1.0, 1.0, -1.0)) < to_corner + 2.0 * steepest
    }

    fn plane<'a>(&self, swells: &[Swell; 3], materials: Materials<'a>) -> Plane<'a> {
        let Materials { water, waves, .. } = materials;
        let [fine, middle, coarse] = swells;
        Plane {
            water,
            waves,
            rays: self.rays,
            fine: fine.projection(self.depth),
            middle: middle.projection(self.depth),
            coarse: coarse.projection(self.depth),
            fine_mix: fine.mix(),
            middle_mix: middle.mix(),
            coarse_mix: coarse.mix(),
            top: self.top,
            level: self.level,
            bias: self.level - self.flat_level,
            streak: self.streak_of_lean * self.seen_lean(),
            unbias: Vec3::Z
                - swells.iter().map(|swell| (swell.mix() * Vec4::splat(0.5)).truncate()).sum::<Vec3>(),
            haze: self.haze,
            // Open water does not use these.
            mirror: waves,
            mirror_scale: Vec2::ZERO,
            mirror_origin: Vec2::ZERO,
            mirror_share: 0.0,
            wobble: Vec2::ZERO,
        }
    }

    /// The lean, with what the waves that are not drawn add to it.
    fn seen_lean(&self) -> f32 {
        self.lean * (1.0 + UNSEEN_LEAN * self.unseen())
    }

    fn glitter<'a>(&self, plane: Plane<'a>) -> Glitter<'a> {
        let variance = VARIANCE * self.waves;
        Glitter {
            plane,
            sun: self.light.key,
            near_variance: CALM_VARIANCE + variance * (NEVER_DRAWN + self.unseen()),
            far_variance: FAR_VARIANCE * variance * (1.0 - self.unseen()),
            strength: GLITTER_STRENGTH + LOW_GLITTER_STRENGTH * (1.0 - self.light.key.z).powi(5),
            sparkle: SPARKLE * (1.0 - self.unseen()) * (self.waves / BLURRING_WAVES as f32).min(1.0),
        }
    }

    /// The whitecaps, if any show.
    fn foam<'a>(&self, materials: Materials<'a>) -> Option<Foam<'a>> {
        let [first, whole] = FOAMING_WAVES;
        let too_small = smoothstep(FOAM_HEIGHTS[0], FOAM_HEIGHTS[1], self.depth as f32);
        let opacity = smoothstep(first, whole, self.waves) * (1.0 - too_small);
        (opacity > 0.0).then(|| Foam {
            plane: self.plane(&Swell::breaking(&self.viewer), materials),
            foam: self.light.foam,
            breaking: self.waves.remap(first, 1.0, BREAKING_HEIGHT[0], BREAKING_HEIGHT[1]),
            opacity,
        })
    }

    /// The plane of the drawn waves, with any objects in it.
    fn mirroring_plane<'a>(&self, materials: Materials<'a>) -> Plane<'a> {
        let mut plane = self.plane(&self.swells, materials);
        if let Some(sprite) = materials.mirror {
            let lookup = sprite.lookup();
            plane.mirror = Sampler2d(sprite.texture());
            plane.mirror_scale = lookup.scale;
            plane.mirror_origin = lookup.origin;
            plane.mirror_share = self.nearness();
            plane.wobble = WOBBLE * self.focal_length * lookup.per_pixel;
        }
        plane
    }

    /// Draws the water's body, and what it reflects.
    pub fn draw_water(&self, canvas: Canvas, materials: Materials) -> Result<(), GlError> {
        let uniforms = Reflection { plane: self.mirroring_plane(materials), lean: self.seen_lean() };
        let SamplerCube(sky) = materials.water.sky;
        sky.up_to_level(self.level, || canvas.draw(materials, &SEA, &uniforms, Blend::Replace))
    }

    /// Adds the glitter and the foam.
    pub fn draw_highlights(&self, canvas: Canvas, materials: Materials) -> Result<(), GlError> {
        if materials.water.sunlight != Vec3::ZERO && self.may_glitter() {
            canvas.draw(materials, &GLITTER, &self.glitter(self.mirroring_plane(materials)), Blend::Over)?;
        }
        let Some(foam) = self.foam(materials) else { return Ok(()) };
        let pass = canvas.pass.clip(canvas.narrowed(canvas.area));
        pass.draw(Draw::new(&FOAM, materials.grid, &foam).blend(Blend::Over))
    }
}

/// What the sea is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Materials<'a> {
    pub water: Water<'a>,
    pub waves: Sampler2d<'a>,
    /// From [`Surface::grid`].
    pub grid: &'a Geometry,
    /// The objects' reflection.
    pub mirror: Option<&'a Sprite>,
}

/// Where it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Canvas<'a> {
    pub pass: Pass<'a>,
    /// In the picture's pixels.
    pub area: Rect,
    /// The width of the pass over that of the picture.
    pub narrowing: f32,
}

impl Canvas<'_> {
    /// From the picture's pixels to those of the pass.
    fn narrowed(&self, area: Rect) -> Rect {
        let column = |x: i32| (x as f32 * self.narrowing).round() as i32;
        let [right, top] = area.end();
        Rect::between([column(area.x), area.y], [column(right), top])
    }

    /// Only the part that the objects show in pays for looking them up.
    fn draw<U: Uniforms>(
        &self,
        materials: Materials,
        waters: &Waters<U>,
        uniforms: &U,
        blend: Blend,
    ) -> Result<(), GlError> {
        let draw = |part, shader| {
            let pass = self.pass.clip(self.narrowed(part));
            pass.draw(Draw::new(shader, materials.grid, uniforms).blend(blend))
        };
        let mirroring = materials.mirror.map(|sprite| sprite.area().intersect(self.area));
        let Some(inner) = mirroring.filter(|inner| !inner.is_empty()) else {
            return draw(self.area, &waters.open);
        };
        self.area.around(inner).into_iter().try_for_each(|part| draw(part, &waters.open))?;
        draw(inner, &waters.mirroring)
    }
}
