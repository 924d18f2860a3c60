//! The light at a point, worked out on the CPU.

use crate::light::{Daylight, Heavens, Source, luminance};
use crate::sky::look::clouds::Clouds;
use crate::sky::plan::{Look, Plan};
use crate::sky::schedule::Work;
use crate::sky::survey::{Ambient, PLAIN_NITS, SLICES, Survey};
use crate::sky::{Invalid, Sky, Viewer};
use glam::{DVec3, Vec3};
use std::borrow::Cow;
use std::cell::RefCell;

/// The ambient light is stale once a cloud has moved by this many half-widths of a face, or the sun by this many radians.
const STALE_CLOUDS: f64 = 0.01;
const STALE_SUN: f32 = 5e-4;
/// From one frame to the next the viewer goes no farther than this many metres and seconds, and the sun than this many
/// radians. After a longer step it is all summed at once.
const FRAME_METRES: f64 = 40.0;
const FRAME_SECONDS: f64 = 0.25;
const FRAME_SUN: f32 = 2e-3;

/// The sun or the moon, as one point has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The unit vector toward it, in the host's [axes](crate::Options::axes). It is geometric, without refraction.
    pub direction: Vec3,
    /// Its illuminance on a surface that faces it, through the air and any fog but before the clouds.
    pub lux: f32,
    /// The colour of that light in linear Rec. 709, with a luminance of 1.
    pub colour: Vec3,
    /// The share of it that the clouds let through, from 0 to 1.
    pub visibility: f32,
    /// East, north and up.
    in_world: Vec3,
}

/// The light at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The sun.
    pub sun: Body,
    /// The moon.
    pub moon: Body,
    /// The share of the moon's disc that is lit.
    pub moon_lit_fraction: f32,
    /// The illuminance on a level surface from the sky and its clouds, without the two discs.
    pub sky_lux: f32,
    /// The luminance, in cd/m², of 1 in a half-float cube map. It follows the exposure.
    pub nits_per_unit: f32,
    /// The radiance from all around but the two discs, in linear Rec. 709 and the cube map's unit. These are the
    /// coefficients of the orthonormal real spherical harmonics in the order 1, y, z, x, xy, yz, 3z² − 1, xz,
    /// x² − y², each with a positive sign, in the host's [axes](crate::Options::axes).
    pub ambient_sh9: [Vec3; 9],
}

impl Body {
    /// Degrees clockwise from north, from 0 to 360.
    pub fn azimuth(&self) -> f32 {
        self.in_world.x.atan2(self.in_world.y).to_degrees().rem_euclid(360.0)
    }

    /// Degrees above the level.
    pub fn elevation(&self) -> f32 {
        self.in_world.z.atan2(self.in_world.truncate().length()).to_degrees()
    }
}

/// Where the ambient light at one point stays from call to call.
pub(super) type Kept = RefCell<Option<Surveyed>>;

/// The ambient light at one point. In flight one slice of it is renewed at each call.
pub(super) struct Surveyed {
    /// As they were at the last call.
    viewer: Viewer,
    heavens: Heavens,
    share: Option<f64>,
    /// As it was when it was last found stale.
    plan: Plan,
    slices: [Ambient; SLICES],
    /// The oldest slice, and how many from there on are stale.
    next: usize,
    stale: usize,
    /// For a point that has not the viewer's light.
    daylight: Option<Daylight>,
}

impl Surveyed {
    /// Whether these are a frame's step on from its own.
    fn leads_to(&self, viewer: &Viewer, heavens: &Heavens, share: Option<f64>) -> bool {
        const FRAME_SHARE: f64 = 0.02;
        let place = |viewer: &Viewer| viewer.position.extend(viewer.altitude);
        place(&self.viewer).distance(place(viewer)) < FRAME_METRES
            && (viewer.time - self.viewer.time).abs() < FRAME_SECONDS
            && heavens.movement_since(&self.heavens) < FRAME_SUN
            && (share.unwrap_or(0.0) - self.share.unwrap_or(0.0)).abs() < FRAME_SHARE
    }

    /// `daylight` is the viewer's.
    fn renew(&mut self, slices: usize, sky: &Sky, daylight: Option<&Daylight>) {
        let serves = |light: &&Daylight| Look::Lit(light.conditions).passes_for(&self.plan.look, STALE_SUN);
        let mut daylight = daylight;
        if let Some(viewers) = daylight.filter(|light| !serves(light))
            && let Look::Lit(conditions) = self.plan.look
        {
            let kept = self.daylight.take().filter(|light| serves(&light));
            let own = kept.unwrap_or_else(|| viewers.clone().renewed(conditions));
            daylight = Some(self.daylight.insert(own));
        }
        let survey = Survey::new(&self.plan, &sky.painter.textures, daylight, sky.size());
        for _ in 0..slices {
            self.slices[self.next] = survey.ambient(sky.painter.options.axes, self.next);
            self.next = (self.next + 1) % SLICES;
            self.stale -= 1;
        }
    }
}

impl Sky {
    /// The light at the last viewer given, for a host that lights its scene to match. It may be called on every
    /// frame: in flight a seventh of the ambient light is summed again at each call.
    pub fn light(&self) -> Light {
        self.light_for(&self.viewer, &self.services.light_at_viewer)
    }

    /// The same at another point, such as on the ground below: metres east, north and above the sea. The unit is still
    /// the cube map's. The ambient light is kept for one such point.
    pub fn light_at(&self, point: DVec3) -> Result<Light, Invalid> {
        Ok(self.light_for(&self.viewer_at(point)?, &self.services.light_elsewhere))
    }

    /// The light at the viewer, if the sky is lit. It is the cube map's, unless that is stale.
    pub(super) fn daylight(&self) -> Option<Cow<'_, Daylight>> {
        let plan = self.plan(&self.viewer);
        let Look::Lit(conditions) = plan.look else { return None };
        Some(match self.lit() {
            Some(lit) if self.schedule.due(&plan, self.size()) != Some(Work::Everything) => {
                Cow::Borrowed(&lit.daylight)
            }
            Some(lit) => Cow::Owned(lit.daylight.clone().renewed(conditions)),
            None => Cow::Owned(Daylight::new(conditions)),
        })
    }

    /// `kept` holds its ambient light.
    fn light_for(&self, viewer: &Viewer, kept: &Kept) -> Light {
        let plan = self.plan(viewer);
        let axes = self.painter.options.axes;
        let heavens = self.heavens();
        let daylight = self.daylight();
        let daylight = daylight.as_deref();
        let unlit = [heavens.sun, heavens.moon].map(|direction| Source { direction, lux: Vec3::ZERO });
        let sources =
            daylight.map_or(unlit, |daylight| daylight.sources_at(&heavens, viewer.altitude as f32));
        let [sun, moon] = sources.map(|Source { direction, lux: light }| {
            let lux = luminance(light);
            let clouds = daylight.map(|daylight| Clouds {
                sheets: &plan.sheets,
                textures: &self.painter.textures,
                daylight,
            });
            Body {
                direction: axes.of_world() * direction,
                lux,
                colour: if lux > 0.0 { light / lux } else { Vec3::ONE },
                visibility: clouds.map_or(0.0, |clouds| self.visibility(clouds, viewer, direction)),
                in_world: direction,
            }
        });
        let nits_per_unit = daylight.map_or(PLAIN_NITS, |daylight| daylight.shown().nits_per_unit);
        let ambient = self.ambient(viewer, plan, daylight, kept);
        Light {
            sun,
            moon,
            moon_lit_fraction: heavens.lit_fraction(),
            sky_lux: ambient.lux,
            nits_per_unit,
            ambient_sh9: ambient.sh9.map(|coefficient| coefficient / nits_per_unit),
        }
    }

    /// `daylight` is that of the cube map's viewer, and `plan` is for `viewer`.
    fn ambient(&self, viewer: &Viewer, plan: Plan, daylight: Option<&Daylight>, kept: &Kept) -> Ambient {
        let heavens = self.heavens();
        let share = self.blend_share();
        let mut kept = kept.borrow_mut();
        let is_next_frame = kept.as_ref().is_some_and(|kept| kept.leads_to(viewer, &heavens, share));
        let surveyed = kept.get_or_insert_with(|| Surveyed {
            viewer: *viewer,
            heavens,
            share,
            plan: plan.clone(),
            slices: Default::default(),
            next: 0,
            stale: SLICES,
            daylight: None,
        });
        surveyed.viewer = *viewer;
        surveyed.heavens = heavens;
        surveyed.share = share;
        if !surveyed.plan.look.passes_for(&plan.look, STALE_SUN)
            || !plan.has_moved_less_than(STALE_CLOUDS, &surveyed.plan)
        {
            surveyed.plan = plan;
            surveyed.stale = SLICES;
        }
        if surveyed.stale > 0 {
            let slices = if is_next_frame { 1 } else { surveyed.stale };
            surveyed.renew(slices, self, daylight);
        }
        surveyed.slices.into_iter().sum()
    }
}
