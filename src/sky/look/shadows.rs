//! The shadows of the clouds, as passes that darken what is already drawn. Their strengths are chosen by eye.

use super::lit::Lit;
use super::weather::{Weather, shifted_texel};
use crate::gl::{Blend, Draw, Geometry, GlError, Gpu, Pass, Sampler2d, Shader, shader, uniforms};
use crate::images::Form;
use crate::light::{luminance, smoothstep};
use crate::mapping::{Planet, Ray, Side, encode_srgb};
use crate::sky::cube::Slot;
use crate::sky::plan::{Plan, Sheet, weather};
use crate::sky::textures::LayerTexture;
use glam::{DVec2, Mat3, Vec2, Vec3};
use std::f32::consts::{LOG2_E, PI};

/// The share of a surface's light that follows what falls on it. The rest of the sea's is the sky that it mirrors.
const SEA_RESPONSE: f32 = 0.75;
const CLOUD_RESPONSE: f32 = 0.7;
/// A layer's opacity times the thickness of its thickest cloud: up to the first of these it is too faint to be worth
/// a pass, as the built-in cirrus is, and from the second it casts its whole shadow.
const FAINT: [f32; 2] = [0.16, 0.26];
/// Shadows are half lost where the line of sight meets the surface at this sine.
const SEA_FADE: f32 = 0.06;
const CLOUD_FADE: f32 = 0.03;
/// The copies of a layer each darken where they overlap, so toward a closed deck each loses this share.
const OVERLAP: f32 = 0.55;
/// The share of the sun's glitter that a shadow puts out. The waves under it go too, so some is left.
const GLITTER_OUT: f32 = 0.8;
/// A shadow that is weaker than this changes no 8-bit value.
const WEAKEST: f32 = 1.0 / 512.0;

uniforms! {
    /// Those of `lib/receiver.glsl`, `lib/image.glsl` and `shadow.glsl`.
    struct Shadow<'a> {
        rays: Mat3,
        dip2: f32,
        reach: f32,
        image: Sampler2d<'a>,
        scale: Vec2,
        origin: Vec2,
        weather: Weather,
        even: f32,
        strength: f32,
        darkening: f32,
        fade: f32,
        air: f32,
        sun: Vec3,
        glitter: f32,
        unlit: Vec3,
    }
}

const RELIEF: Shader<Shadow> = shader!("maths" "receiver" "image" "weather" => "shadow" "RELIEF");
const PHOTO: Shader<Shadow> = shader!("maths" "receiver" "image" "weather" => "shadow" "PHOTO");
const EVEN: Shader<Shadow> = shader!("maths" "receiver" "image" "weather" => "shadow" "EVEN");

fn shader_for(sheet: &Sheet) -> &'static Shader<Shadow<'static>> {
    if sheet.image.form == Form::Colour { &PHOTO } else { &RELIEF }
}

/// A shell below the viewer that shadows fall on. Lengths are in metres.
#[derive(Clone, Copy)]
pub(crate) struct Receiver {
    /// The layer that it is, which does not shade itself.
    layer: Option<usize>,
    planet: Planet,
    height: f64,
    /// From the eye straight down to it.
    depth: f64,
    /// The share of its light that follows what falls on it.
    response: f32,
    fade: f32,
    /// The optical depth on the way straight down to it, of air that is already drawn.
    air: f32,
    /// How much of the sun's glitter is drawn on it.
    glitter: f32,
    /// Whether it is drawn in light, and not in display values.
    linear: bool,
}

impl Receiver {
    /// The sea of a scene, `depth` below the eye, before the air is drawn over it.
    pub fn sea(depth: f64, glitter: f32) -> Self {
        Self {
            layer: None,
            planet: Planet::EARTH,
            height: 0.0,
            depth,
            response: SEA_RESPONSE,
            fade: SEA_FADE,
            air: 0.0,
            glitter,
            linear: false,
        }
    }
}

/// The clouds of one plan, in the light of the sun or the moon.
#[derive(Clone, Copy)]
pub(crate) struct Shadows<'a> {
    pub(in crate::sky) plan: &'a Plan,
    pub(in crate::sky) lit: &'a Lit,
    pub(in crate::sky) textures: &'a [LayerTexture],
    /// It covers a whole viewport.
    pub(in crate::sky) quad: &'a Geometry,
}

/// One sheet, as the light comes through it to one height.
pub(crate) struct Caster<'a> {
    shadows: Shadows<'a>,
    sheet: &'a Sheet,
    /// Where the light that ends under the viewer has crossed the sheet, in metres from the image's centre.
    place: DVec2,
    /// The share of a cloud that the picture shows toward the light.
    seen: f32,
}

impl<'a> Shadows<'a> {
    /// Links the shaders that travel or a climb will need.
    pub(in crate::sky) fn prepare(self, gpu: &Gpu) -> Result<(), GlError> {
        if self.lit.usage.on_stage {
            gpu.prepare(&EVEN)?;
        }
        self.plan.sheets.iter().try_for_each(|sheet| gpu.prepare(shader_for(sheet)))
    }

    /// The layers that lie between the light and `height`, each by its copies on one side of the viewer.
    fn over(self, height: f64) -> impl Iterator<Item = Caster<'a>> {
        let key = self.lit.daylight.key().direction;
        let ray = Ray { altitude: height, rise: key.z.into() };
        let sheets = &self.plan.sheets;
        sheets.iter().zip(&self.lit.shadings).filter_map(move |(sheet, shading)| {
            let first = sheets.iter().find(|first| first.layer == sheet.layer)?;
            let casts = key.z > 0.0 && sheet.side == first.side && sheet.casting_height() > height;
            let distance = sheet.planet.distance_to(ray, sheet.casting_height()).filter(|_| casts)?;
            let place = sheet.place + key.truncate().as_dvec2() * distance;
            Some(Caster {
                shadows: self,
                sheet,
                place,
                seen: sheet.layer_opacity as f32 * shading.unhazed(key),
            })
        })
    }

    /// The sheets whose shadows show on `receiver`.
    pub fn casters(self, receiver: Receiver) -> impl Iterator<Item = Caster<'a>> {
        let shows = receiver.depth > 0.0 && self.darkening(&receiver) > WEAKEST;
        let casts =
            move |caster: &Caster| Some(caster.sheet.layer) != receiver.layer && caster.strength() > WEAKEST;
        self.over(receiver.height).filter(move |caster| shows && casts(caster))
    }

    /// The share of the sun or the moon that the sheets let through to the viewer.
    pub fn let_through(self) -> f32 {
        let left = |caster: Caster| 1.0 - caster.seen * caster.opacity_at(DVec2::ZERO);
        self.over(self.plan.altitude()).map(left).product()
    }

    /// What a full shadow takes from the values of `receiver`. A low sun, haze and a closed deck each leave less of
    /// the light to the beam.
    fn darkening(self, receiver: &Receiver) -> f32 {
        let daylight = &self.lit.daylight;
        let light = daylight.cloud_light(receiver.height as f32);
        let direct = luminance(light.beam.lux) * daylight.key().direction.z.max(0.0);
        let lost = receiver.response * direct / (direct + PI * luminance(light.ambient));
        if receiver.linear { lost } else { 1.0 - encode_srgb(1.0 - lost) }
    }

    /// Darkens the sea in the cube map, which has only its background so far.
    pub(in crate::sky) fn draw_on_sea(self, slot: &Slot) -> Result<(), GlError> {
        let strength = self.plan.shadows_on_sea();
        if strength == 0.0 {
            return Ok(());
        }
        let receiver = Receiver {
            response: SEA_RESPONSE * strength,
            air: self.lit.daylight.depths()[1],
            ..Receiver::sea(self.plan.altitude(), 0.0)
        };
        self.draw_into(slot, receiver)
    }

    /// Darkens a layer below the viewer, if the sheet at `index` is the last of it to be drawn.
    pub(in crate::sky) fn draw_on_layer(self, slot: &Slot, index: usize) -> Result<(), GlError> {
        let sheets = &self.plan.sheets;
        let sheet = &sheets[index];
        let is_copy = |other: &Sheet| other.layer == sheet.layer && other.side == sheet.side;
        if sheet.side != Side::Above || sheets.get(index + 1).is_some_and(is_copy) {
            return Ok(());
        }
        // The pass cannot tell the layer's clouds from its gaps, so it is as strong as the layer is closed.
        let copies = sheets.iter().filter(|other| is_copy(other));
        let closed = copies.map(|copy| copy.cover * copy.opacity).fold(0.0, f64::max);
        let receiver = Receiver {
            layer: Some(sheet.layer),
            planet: sheet.planet,
            height: sheet.height,
            response: CLOUD_RESPONSE * closed as f32,
            fade: CLOUD_FADE,
            ..Receiver::sea(sheet.distance(), 0.0)
        };
        self.draw_into(slot, receiver)
    }

    fn draw_into(self, slot: &Slot, receiver: Receiver) -> Result<(), GlError> {
        let receiver = Receiver { linear: self.lit.usage.linear, ..receiver };
        let rays = slot.face.basis().as_mat3() * Mat3::from_diagonal(Vec3::new(slot.reach, slot.reach, 1.0));
        let pass = slot.pass_below_horizon();
        self.casters(receiver).try_for_each(|caster| caster.draw(pass, rays, &receiver, None))
    }
}

impl Caster<'_> {
    fn texture(&self) -> &LayerTexture {
        &self.shadows.textures[self.sheet.layer]
    }

    /// The share of a full shadow that an opaque part of the image casts.
    fn strength(&self) -> f32 {
        self.seen
            * smoothstep(FAINT[0], FAINT[1], self.sheet.layer_opacity as f32 * self.sheet.image.thickest)
    }

    /// The opacity of the cloud that shades the place `offset` metres east and north of the viewer.
    pub fn opacity_at(&self, offset: DVec2) -> f32 {
        let place = (self.place + offset) / self.sheet.tile;
        let texel = shifted_texel(self.sheet, &self.texture().texels, place);
        let weather = Weather::of(self.sheet);
        let waves = weather::waves(place);
        match self.sheet.image.form {
            Form::Colour => weather.photo_opacity(texel, waves, 1.0),
            _ => weather.relief_opacity(texel, waves),
        }
    }

    /// Darkens `receiver` all over `pass`, whose clip space `rays` takes to world directions. `even` is the cloud's
    /// opacity, if that is known to be the same throughout.
    pub fn draw(
        &self,
        pass: Pass,
        rays: Mat3,
        receiver: &Receiver,
        even: Option<f32>,
    ) -> Result<(), GlError> {
        let sheet = self.sheet;
        let shader = match even {
            Some(opacity) if opacity < WEAKEST => return Ok(()),
            Some(_) => &EVEN,
            None => shader_for(sheet),
        };
        let daylight = &self.shadows.lit.daylight;
        let sun = daylight.key().direction;
        let depth_in_radii = receiver.depth / (receiver.planet.radius + receiver.height + receiver.depth);
        let uniforms = Shadow {
            rays,
            dip2: (depth_in_radii * (2.0 - depth_in_radii)) as f32,
            reach: (2.0 - depth_in_radii) as f32,
            image: Sampler2d(&self.texture().texture),
            scale: (sheet.texture_per_tile() * receiver.depth / sheet.tile).as_vec2(),
            origin: sheet.origin_at(self.place),
            weather: Weather::around(sheet, self.place, receiver.depth),
            even: even.unwrap_or_default(),
            strength: self.strength(),
            darkening: self.shadows.darkening(receiver)
                * (1.0 - OVERLAP * sheet.excess_cover().max(0.0) as f32),
            fade: receiver.fade,
            air: receiver.air * LOG2_E,
            sun,
            glitter: GLITTER_OUT * receiver.glitter,
            unlit: daylight.shown().display(daylight.toward(sun.with_z(-sun.z))),
        };
        pass.draw(Draw::new(shader, self.shadows.quad, &uniforms).blend(Blend::Over))
    }
}
