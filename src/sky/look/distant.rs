//! The moon and the stars. They go into the cube map, or on a stage straight onto the screen, where they are sharp.

use super::Use;
use super::clear_sky::{LEAST_TEXELS, OPENNESS};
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

/// Where they are drawn. It indexes their shaders.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Screen,
    DisplayCube,
    LinearCube,
}

macro_rules! for_each_target {
    ($main:literal) => {
        [
            shader!("maths" "distant" => $main),
            shader!("maths" "distant" => $main "BEFORE_CLOUDS"),
            shader!("maths" "distant" => $main "BEFORE_CLOUDS" "LINEAR"),
        ]
    };
}
const STARS: [Shader<Stars>; 3] = for_each_target!("stars");
const MOON: [Shader<Moon>; 3] = for_each_target!("moon");

/// One picture that they are drawn into.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'a> {
    pub pass: Pass<'a>,
    /// From a world direction to clip space.
    pub camera: Mat4,
    /// The angle across a pixel, in radians.
    pub pixel: f32,
    /// The cube map, for its clouds.
    pub sky: &'a Texture,
}

pub(crate) struct Distant {
    /// A triangle for each star. The moon borrows the first.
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

    pub(super) fn draw_into(
        &self,
        daylight: &Daylight,
        usage: Use,
        slot: &Slot,
        extent: Extent,
        cube: &Texture,
    ) -> Result<(), GlError> {
        let canvas =
            Canvas { pass: slot.pass_over(extent), camera: slot.camera(), pixel: slot.texel(), sky: cube };
        let target = if usage.linear { Target::LinearCube } else { Target::DisplayCube };
        self.draw_stars(daylight, &daylight.conditions.heavens, canvas, target)?;
        if usage.discs {
            self.draw_moon(daylight, &daylight.conditions.heavens, canvas, target)?;
        }
        Ok(())
    }

    /// Draws them over a picture of the cube map. `heavens` may be later than the light's.
    pub fn draw_over(&self, daylight: &Daylight, heavens: &Heavens, canvas: Canvas) -> Result<(), GlError> {
        self.draw_stars(daylight, heavens, canvas, Target::Screen)?;
        self.draw_moon(daylight, heavens, canvas, Target::Screen)
    }

    fn draw_stars(
        &self,
        daylight: &Daylight,
        heavens: &Heavens,
        canvas: Canvas,
        target: Target,
    ) -> Result<(), GlError> {
        if !stars_show(daylight) {
            return Ok(());
        }
        let radius = STAR_PIXELS * canvas.pixel;
        let as_if = if target == Target::Screen { SEEN_STAR_RADIUS } else { radius };
        let nits_per_unit = daylight.shown().nits_per_unit;
        let uniforms = Stars {
            view: view(daylight, canvas, radius),
            turn: heavens.stars,
            // The shader's profile has a mean of a third.
            gain: 3.0 * MICROLUX / (PI * as_if * as_if * nits_per_unit),
            depth: daylight.depths()[0],
            background: luminance(daylight.radiance[0]) / nits_per_unit,
        };
        canvas.pass.draw(Draw::new(&STARS[target as usize], &self.triangles, &uniforms).blend(Blend::Over))
    }

    fn draw_moon(
        &self,
        daylight: &Daylight,
        heavens: &Heavens,
        canvas: Canvas,
        target: Target,
    ) -> Result<(), GlError> {
        /// A thinner crescent is narrower than a pixel, and is drawn no brighter.
        const THINNEST: f32 = 0.02;
        if !moon_shows(daylight) {
            return Ok(());
        }
        let radius = MOON_DRAWN.max(LEAST_TEXELS * canvas.pixel);
        let radiance_over =
            |radius: f32| daylight.moon.lux / (PI * radius * radius * heavens.lit_fraction().max(THINNEST));
        let tone = daylight.shown();
        let colour = if target == Target::LinearCube {
            radiance_over(radius) / tone.nits_per_unit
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
        let draw = Draw::new(&MOON[target as usize], &self.triangles, &uniforms);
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
