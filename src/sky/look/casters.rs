//! What casts a shadow: one sheet of a flat layer, or the whole of a layer that has volume.

use super::body::{Line, Shape, Solid};
use super::clouds::Clouds;
use super::haze::{BodyHaze, FlatHaze, stopping};
use super::volume::Bodies;
use super::weather::Weather;
use crate::gl::{Blend, Draw, Geometry, GlError, Gpu, Pass, Sampler2d, Shader, Uniforms, uniforms};
use crate::images::Form;
use crate::mapping::{Ray, Side};
use crate::sky::plan::Sheet;
use glam::{DVec2, Mat3, Vec2};

/// A shadow that is weaker than this changes no 8-bit value.
pub(in crate::sky) const WEAKEST: f32 = 1.0 / 512.0;

uniforms! {
    /// Those of `lib/receiver.glsl`.
    pub(in crate::sky) struct Ground {
        pub rays: Mat3,
        pub dip2: f32,
        pub reach: f32,
    }
}

uniforms! {
    /// Those of `lib/image.glsl`, `lib/weather.glsl` and `lib/flat_caster.glsl`.
    pub(in crate::sky) struct OfFlat<'a> {
        image: Sampler2d<'a>,
        scale: Vec2,
        origin: Vec2,
        weather: Weather,
        softness: f32,
    }
}

uniforms! {
    /// Those of `lib/image.glsl`, `lib/body.glsl` and `lib/body_caster.glsl`.
    pub(in crate::sky) struct OfBody<'a> {
        image: Sampler2d<'a>,
        scale: Vec2,
        origin: Vec2,
        billows: Sampler2d<'a>,
        shape: Shape,
        line: Line,
        blur: Vec2,
    }
}

/// The variants of a shader that has the uniforms `U` and calls `opacity()`.
pub(in crate::sky) struct Casting<'a, U> {
    pub relief: Shader<(U, OfFlat<'a>)>,
    pub photo: Shader<(U, OfFlat<'a>)>,
    pub body: Shader<(U, OfBody<'a>)>,
}

macro_rules! casting {
    ($main:literal) => {
        $crate::sky::look::casters::Casting {
            relief: $crate::gl::shader!("maths" "rays" "receiver" "image" "weather" "flat_caster" => $main "RELIEF"),
            photo: $crate::gl::shader!("maths" "rays" "receiver" "image" "weather" "flat_caster" => $main "PHOTO"),
            body: $crate::gl::shader!("maths" "rays" "receiver" "image" "body" "body_caster" => $main "BODY"),
        }
    };
}
pub(in crate::sky) use casting;

impl<'a, U: Uniforms> Casting<'a, U> {
    fn flat(&self, sheet: &Sheet) -> &Shader<(U, OfFlat<'a>)> {
        if sheet.image.form == Form::Colour { &self.photo } else { &self.relief }
    }

    /// Links the one that `sheet` needs.
    pub fn prepare(&self, gpu: &Gpu, sheet: &Sheet) -> Result<(), GlError> {
        if sheet.has_volume { gpu.prepare(&self.body) } else { gpu.prepare(self.flat(sheet)) }
    }
}

/// How a shader's `ground()` stands to the viewer. Lengths are in metres.
#[derive(Clone, Copy)]
pub(in crate::sky) struct Footing {
    /// East and north of the viewer, where it is 0.
    pub centre: DVec2,
    pub unit: f64,
    /// The width below which nothing need show there, and what each metre farther out adds to it.
    pub blur: Vec2,
    /// The mip levels by which a flat layer is blurred.
    pub softness: f32,
}

#[derive(Clone, Copy)]
enum Way {
    /// The light that ends under the viewer has crossed the sheet here, in metres from the image's centre.
    Flat(DVec2),
    Body(Line),
}

/// The clouds of one plan, with what their shadows are drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Casters<'a> {
    pub clouds: Clouds<'a>,
    pub(in crate::sky) bodies: &'a Bodies,
    /// It covers a whole viewport.
    pub(in crate::sky) quad: &'a Geometry,
}

/// One of them, as the light comes through it to one height.
pub(crate) struct Caster<'a> {
    all: Casters<'a>,
    pub(in crate::sky) sheet: &'a Sheet,
    way: Way,
    /// The share of the light that its opaque cloud stops.
    pub(in crate::sky) strength: f32,
}

impl<'a> Casters<'a> {
    /// Those between `height` and the sun, or at night the moon.
    pub(in crate::sky) fn over(self, height: f64) -> impl Iterator<Item = Caster<'a>> {
        let Clouds { sheets, daylight, .. } = self.clouds;
        let key = daylight.key().direction;
        let flat = move |sheet: &'a Sheet| {
            let ray = Ray { altitude: height, rise: key.z.into() };
            let distance = sheet.planet.distance_to(ray, sheet.base).filter(|_| sheet.base > height)?;
            let way = Way::Flat(sheet.place + key.truncate().as_dvec2() * distance);
            let from_there = Sheet { altitude: height, height: sheet.base, side: Side::Below, ..*sheet };
            let strength =
                sheet.layer_opacity as f32 * stopping(FlatHaze::of(&from_there, daylight).seen(key));
            Some(Caster { all: self, sheet, way, strength })
        };
        let body = move |sheet: &'a Sheet| {
            let line = Line::through(sheet, height, key)?;
            let strength = stopping(BodyHaze::of(sheet, height, daylight).seen(key, line.span.x));
            Some(Caster { all: self, sheet, way: Way::Body(line), strength })
        };
        self.clouds.layers().filter(move |_| key.z > 0.0).flat_map(move |first| {
            let copies = first.copies_in(sheets).take(if first.has_volume { 1 } else { usize::MAX });
            copies.filter_map(move |sheet| if sheet.has_volume { body(sheet) } else { flat(sheet) })
        })
    }
}

impl<'a> Caster<'a> {
    fn solid(&self) -> Solid<'a> {
        self.all.clouds.solid(self.sheet)
    }

    /// The opacity of the cloud that shades each of the places `offsets` metres east and north of the viewer.
    pub fn opacities(&self, offsets: impl Iterator<Item = DVec2>) -> impl Iterator<Item = f32> {
        let weather = Weather::of(self.sheet);
        let texels = &self.all.clouds.textures[self.sheet.layer].texels;
        let mut solid = None;
        offsets.map(move |offset| match &self.way {
            Way::Flat(place) => weather.opacity_at(self.sheet, texels, place + offset),
            Way::Body(line) => {
                solid.get_or_insert_with(|| self.solid()).opacity_along(line, offset.as_vec2())
            }
        })
    }

    /// Blends one of `shaders` over `pass`.
    pub(in crate::sky) fn draw<U: Uniforms>(
        &self,
        pass: Pass,
        shaders: &Casting<'a, U>,
        own: U,
        footing: Footing,
    ) -> Result<(), GlError> {
        let sheet = self.sheet;
        let quad = self.all.quad;
        let flat = |place: DVec2| OfFlat {
            image: Sampler2d(&self.all.clouds.textures[sheet.layer].texture),
            scale: (sheet.texture_per_tile() * footing.unit / sheet.tile).as_vec2(),
            origin: sheet.origin_at(place),
            weather: Weather::around(sheet, place, footing.unit),
            softness: footing.softness,
        };
        let (shader, place) = match self.way {
            Way::Flat(place) => (shaders.flat(sheet), place + footing.centre),
            Way::Body(line) => {
                let Some([image, billows]) = self.all.bodies.textures(sheet.layer) else { return Ok(()) };
                let body = OfBody {
                    image: Sampler2d(image),
                    scale: Vec2::splat(footing.unit as f32),
                    origin: footing.centre.as_vec2(),
                    billows: Sampler2d(billows),
                    shape: self.solid().shape,
                    line,
                    blur: footing.blur,
                };
                return pass.draw(Draw::new(&shaders.body, quad, &(own, body)).blend(Blend::OverColour));
            }
        };
        pass.draw(Draw::new(shader, quad, &(own, flat(place))).blend(Blend::OverColour))
    }
}
