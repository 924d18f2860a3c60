//! The moon and the stars. They go into the cube map, or with the sun straight onto the screen, where they are sharp.

use super::clear_sky::{LEAST_TEXELS, OPENNESS, disc_display, disc_light, disc_radius, glare};
use super::lit::Lit;
use crate::gl::{
    Attribute, Blend, Draw, Geometry, GlError, Gpu, Pass, SamplerCube, Shader, Texture, shader, uniforms,
};
use crate::light::{Daylight, Heavens, luminance, stars};
use crate::sky::cube::{Extent, Slot};
use glam::{Mat3, Mat4, Vec3};
use std::f32::consts::PI;

/// The moon's angular radius in radians, and that at which it is drawn, which is larger than life as the sun is.
const MOON_RADIUS: f32 = 0.0045;
const MOON_DRAWN: f32 = 0.015;
/// The moon's display values stop here, which keeps its face.
const BRIGHTEST_MOON: f32 = 0.8;
/// A star's radius on screen, in pixels.
const STAR_PIXELS: f32 = 1.5;
/// An eye sees stars better than a camera does. In display values a star is as bright as if all its light came
/// from a disc of this radius, in radians, or from the one drawn if that is smaller.
const SEEN_STAR_RADIUS: f32 = 0.0022;
/// No star shows in a sky that is brighter than this overhead, in cd/m².
const STARLESS_NITS: f32 = 30.0;
const MICROLUX: f32 = 1e-6;
/// A triangle around the unit circle, with room for its edge to fade.
const CORNERS: [[f32; 2]; 3] = [[0.0, 2.6], [-2.252, -1.3], [2.252, -1.3]];

uniforms! {
    /// Those of `lib/distant.glsl`.
    struct View<'a> {
        camera: Mat4,
        radius: f32,
        horizon: f32,
        sky: SamplerCube<'a>,
        per_openness: f32,
    }
}

uniforms! {
    struct Stars<'a> {
        view: View<'a>,
        turn: Mat3,
        gain: f32,
        depth: f32,
        background: f32,
    }
}

uniforms! {
    struct Moon<'a> {
        view: View<'a>,
        moon: Vec3,
        sun: Vec3,
        colour: Vec3,
        pixels: f32,
    }
}

uniforms! {
    struct Sun<'a> {
        view: View<'a>,
        sun: Vec3,
        colour: Vec3,
    }
}

/// On the screen and in the cube map, each for display values and for light.
type Variants<U> = [[Shader<U>; 2]; 2];

macro_rules! variants {
    ($main:literal) => {
        [variants!(@ $main), variants!(@ $main "BEFORE_CLOUDS")]
    };
    (@ $main:literal $($define:literal)*) => {
        [shader!("maths" "distant" => $main $($define)*), shader!("maths" "distant" => $main $($define)* "LINEAR")]
    };
}
const STARS: Variants<Stars> = variants!("stars");
const MOON: Variants<Moon> = variants!("moon");
const SUN: [Shader<Sun>; 2] = variants!(@ "sun");

/// One picture that they are drawn into.
#[derive(Clone, Copy)]
pub(super) struct Canvas<'a> {
    pub pass: Pass<'a>,
    /// From a world direction to clip space.
    pub camera: Mat4,
    /// The angle across a pixel, in radians.
    pub pixel: f32,
    /// The cube map, for its clouds.
    pub sky: &'a Texture,
    /// Whether it holds light, and not display values.
    pub linear: bool,
    /// Whether it is that cube map.
    pub is_cube: bool,
}

impl Canvas<'_> {
    fn variant<'s, U>(&self, variants: &'s Variants<U>) -> &'s Shader<U> {
        &variants[usize::from(self.is_cube)][usize::from(self.linear)]
    }
}

pub(super) struct Distant {
    /// A triangle for each star. The sun and the moon borrow the first.
    triangles: Geometry,
}

fn moon_shows(daylight: &Daylight) -> bool {
    daylight.moon.lux != Vec3::ZERO
}

fn stars_show(daylight: &Daylight) -> bool {
    luminance(daylight.radiance[0]) < STARLESS_NITS
}

impl Distant {
    pub fn any_shows(daylight: &Daylight) -> bool {
        moon_shows(daylight) || stars_show(daylight)
    }

    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        let triangle = |star: stars::Star| {
            let [x, y, z] = star.direction.to_array();
            CORNERS.map(|[across, up]| [x, y, z, across, up, star.lux / MICROLUX])
        };
        let vertices: Vec<[f32; 6]> = stars::catalogue().flat_map(triangle).collect();
        let indices: Vec<u32> = (0..vertices.len() as u32).collect();
        let triangles =
            Geometry::new(gpu, &[Attribute::Floats(3), Attribute::Floats(3)], &vertices, &indices)?;
        Ok(Self { triangles })
    }

    pub fn draw_into(&self, lit: &Lit, slot: &Slot, extent: Extent, cube: &Texture) -> Result<(), GlError> {
        let canvas = Canvas {
            pass: slot.pass_over(extent),
            camera: slot.camera(),
            pixel: slot.texel(),
            sky: cube,
            linear: lit.usage.linear,
            is_cube: true,
        };
        self.draw(lit, &lit.daylight.conditions.heavens, canvas)
    }

    /// `heavens` may be later than the light's.
    pub fn draw(&self, lit: &Lit, heavens: &Heavens, canvas: Canvas) -> Result<(), GlError> {
        self.draw_stars(&lit.daylight, heavens, canvas)?;
        if lit.usage.discs {
            self.draw_moon(lit, heavens, canvas)?;
        }
        if lit.usage.discs && !canvas.is_cube {
            self.draw_sun(lit, heavens, canvas)?;
        }
        Ok(())
    }

    fn draw_sun(&self, lit: &Lit, heavens: &Heavens, canvas: Canvas) -> Result<(), GlError> {
        let daylight = &lit.daylight;
        let radius = disc_radius(daylight, canvas.linear, canvas.pixel);
        let colour = if canvas.linear {
            // The shader's profile has a mean of a half.
            disc_light(daylight, PI * radius * radius / 2.0) * lit.dimming
        } else {
            disc_display(daylight, radius)
        };
        let per_openness = 1.0 / (OPENNESS + glare(daylight, lit.usage));
        let uniforms =
            Sun { view: View { per_openness, ..view(daylight, canvas, radius) }, sun: heavens.sun, colour };
        let draw = Draw::new(&SUN[usize::from(canvas.linear)], &self.triangles, &uniforms);
        canvas.pass.draw(draw.part(0..CORNERS.len()).blend(Blend::Over))
    }

    fn draw_stars(&self, daylight: &Daylight, heavens: &Heavens, canvas: Canvas) -> Result<(), GlError> {
        if !stars_show(daylight) {
            return Ok(());
        }
        let radius = STAR_PIXELS * canvas.pixel;
        let as_if = if canvas.is_cube { radius } else { SEEN_STAR_RADIUS };
        let nits_per_unit = daylight.shown().nits_per_unit;
        let uniforms = Stars {
            view: view(daylight, canvas, radius),
            turn: heavens.stars,
            // The shader's profile has a mean of a third.
            // Haze thins a deck where it is drawn, but no star comes through one.
            gain: (1.0 - daylight.conditions.gloom) * 3.0 * MICROLUX / (PI * as_if * as_if * nits_per_unit),
            depth: daylight.depths()[0],
            background: luminance(daylight.radiance[0]) / nits_per_unit,
        };
        canvas.pass.draw(Draw::new(canvas.variant(&STARS), &self.triangles, &uniforms).blend(Blend::Over))
    }

    fn draw_moon(&self, lit: &Lit, heavens: &Heavens, canvas: Canvas) -> Result<(), GlError> {
        /// A thinner crescent is narrower than a pixel, and is drawn no brighter.
        const THINNEST: f32 = 0.02;
        let daylight = &lit.daylight;
        if !moon_shows(daylight) {
            return Ok(());
        }
        let radius = MOON_DRAWN.max(LEAST_TEXELS * canvas.pixel);
        let radiance_over =
            |radius: f32| daylight.moon.lux / (PI * radius * radius * heavens.lit_fraction().max(THINNEST));
        let tone = daylight.shown();
        let colour = if canvas.linear {
            let dimming = if daylight.is_moonlit() { lit.dimming } else { 1.0 };
            radiance_over(radius) * dimming / tone.nits_per_unit
        } else {
            // It adds to the sky in front of it, and keeps its true brightness although it is enlarged.
            let sky = daylight.toward(heavens.moon);
            let added = tone.display(sky + radiance_over(MOON_RADIUS)) - tone.display(sky);
            added.min(Vec3::splat(BRIGHTEST_MOON)) * (MOON_DRAWN / radius).powi(2)
        };
        let uniforms = Moon {
            view: view(daylight, canvas, radius),
            moon: heavens.moon,
            sun: heavens.sun,
            colour,
            pixels: radius / canvas.pixel,
        };
        let draw = Draw::new(canvas.variant(&MOON), &self.triangles, &uniforms);
        canvas.pass.draw(draw.part(0..CORNERS.len()).blend(Blend::Over))
    }
}

fn view<'a>(daylight: &Daylight, canvas: Canvas<'a>, radius: f32) -> View<'a> {
    View {
        camera: canvas.camera,
        radius,
        horizon: daylight.horizon,
        sky: SamplerCube(canvas.sky),
        per_openness: 1.0 / OPENNESS,
    }
}
