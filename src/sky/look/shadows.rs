//! The shadows of the clouds, as passes that darken what is already drawn. Their strengths are chosen by eye.

use super::casters::{Caster, Casters, Casting, Footing, Ground, WEAKEST, casting};
use super::lit::Lit;
use crate::gl::{Blend, Draw, Geometry, GlError, Gpu, Pass, Shader, shader, uniforms};
use crate::light::{luminance, smoothstep};
use crate::mapping::{Planet, Side, encode_srgb};
use crate::sky::cube::Slot;
use crate::sky::plan::Plan;
use glam::{DVec2, Mat3, Vec2, Vec3};
use std::f32::consts::{LOG2_E, PI};

/// The share of a surface's light that follows what falls on it. The rest of the sea's is the sky that it mirrors.
const SEA_RESPONSE: f32 = 0.75;
const CLOUD_RESPONSE: f32 = 0.7;
/// A layer whose opacity times its greatest thickness is less than the first is not worth a pass. From the second on,
/// one casts its whole shadow.
const FAINT: f32 = 0.16;
const SOLID: f32 = 0.26;
/// Shadows are half lost where the line of sight meets the surface at this sine.
const SEA_FADE: f32 = 0.06;
const CLOUD_FADE: f32 = 0.03;
/// The copies of a layer each darken where they overlap, so toward a closed deck each loses this share.
const OVERLAP: f32 = 0.55;
/// The share of the sun's glitter that a shadow puts out. The waves under it go too, so some is left.
const GLITTER_OUT: f32 = 0.8;
/// The shadow of a body shows nothing that is narrower than this part of its distance.
const BLUR_ANGLE: f32 = 0.003;
/// That of a flat layer is this many mip levels softer than its cloud.
const SOFTNESS: f32 = 1.5;

uniforms! {
    /// Those of `shadow.glsl`.
    struct Shadow {
        ground: Ground,
        camera: Mat3,
        strength: f32,
        darkening: f32,
        fade: f32,
        air: f32,
        sun: Vec3,
        glitter: f32,
        unlit: Vec3,
    }
}

const SHADOW: Casting<Shadow> = casting!("shadow");
const AT_KEYPOINTS: Shader<Shadow> = shader!(=> "shadow" "AT_KEYPOINTS");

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
    pub casters: Casters<'a>,
}

/// The share of a full shadow that an opaque part of `caster` is drawn with.
fn strength_of(caster: &Caster) -> f32 {
    let sheet = caster.sheet;
    caster.strength * smoothstep(FAINT, SOLID, sheet.layer_opacity as f32 * sheet.image.thickest)
}

impl<'a> Shadows<'a> {
    /// Links the shaders that travel or a climb will need.
    pub(in crate::sky) fn prepare(self, gpu: &Gpu) -> Result<(), GlError> {
        if self.lit.usage.overlaid {
            gpu.prepare(&AT_KEYPOINTS)?;
        }
        self.plan.sheets.iter().try_for_each(|sheet| SHADOW.prepare(gpu, sheet))
    }

    /// Those whose shadows show on `receiver`.
    pub fn casters(self, receiver: Receiver) -> impl Iterator<Item = Caster<'a>> {
        let shows = receiver.depth > 0.0 && self.darkening(&receiver) > WEAKEST;
        let casts = move |caster: &Caster| {
            Some(caster.sheet.layer) != receiver.layer && strength_of(caster) > WEAKEST
        };
        self.casters.over(receiver.height).filter(move |caster| shows && casts(caster))
    }

    /// The share of the sun or the moon that the clouds let through to the viewer.
    pub fn let_through(self) -> f32 {
        self.casters.clouds.let_through(self.lit.daylight.key().direction)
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
        if sheet.side != Side::Above || sheet.copies_in(&sheets[index + 1..]).next().is_some() {
            return Ok(());
        }
        // The pass cannot tell the layer's clouds from its gaps, so it is as strong as the layer is closed.
        let closed = sheet.copies_in(sheets).map(|copy| copy.cover * copy.opacity).fold(0.0, f64::max);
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
        let rays = slot.rays();
        let pass = slot.pass_below_horizon();
        self.casters(receiver).try_for_each(|caster| self.draw(&caster, pass, rays, &receiver))
    }

    /// Darkens `receiver` all over `pass`, whose clip space `rays` takes to world directions.
    pub fn draw(
        self,
        caster: &Caster<'a>,
        pass: Pass,
        rays: Mat3,
        receiver: &Receiver,
    ) -> Result<(), GlError> {
        let blur = Vec2::new(receiver.depth as f32, 1.0) * BLUR_ANGLE;
        let footing = Footing { centre: DVec2::ZERO, unit: receiver.depth, blur, softness: SOFTNESS };
        caster.draw(pass, &SHADOW, self.shadow(caster, rays, receiver), footing)
    }

    /// The same for a `mesh` whose vertices are a place on `receiver`, in units of its depth, and the caster's opacity.
    pub fn draw_at_vertices(
        self,
        caster: &Caster,
        pass: Pass,
        rays: Mat3,
        receiver: &Receiver,
        mesh: &Geometry,
    ) -> Result<(), GlError> {
        let uniforms = self.shadow(caster, rays, receiver);
        pass.draw(Draw::new(&AT_KEYPOINTS, mesh, &uniforms).blend(Blend::OverColour))
    }

    fn shadow(self, caster: &Caster, rays: Mat3, receiver: &Receiver) -> Shadow {
        let daylight = &self.lit.daylight;
        let sun = daylight.key().direction;
        let depth_in_radii = receiver.depth / (receiver.planet.radius + receiver.height + receiver.depth);
        let overlap = if caster.sheet.has_volume { 0.0 } else { caster.sheet.excess_cover().max(0.0) };
        Shadow {
            ground: Ground {
                rays,
                dip2: (depth_in_radii * (2.0 - depth_in_radii)) as f32,
                reach: (2.0 - depth_in_radii) as f32,
            },
            camera: rays.inverse(),
            strength: strength_of(caster),
            darkening: self.darkening(receiver) * (1.0 - OVERLAP * overlap as f32),
            fade: receiver.fade,
            air: receiver.air * LOG2_E,
            sun,
            glitter: GLITTER_OUT * receiver.glitter,
            unlit: daylight.shown().display(daylight.toward(sun.with_z(-sun.z))),
        }
    }
}
