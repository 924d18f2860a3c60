//! What the sea and the objects take from the sky's light.

use crate::sky::Sky;
use glam::Vec3;
use std::f32::consts::PI;

const FOAM_ALBEDO: f32 = 0.9;

/// Colours are display values.
#[derive(Clone, Copy)]
pub(super) struct Lighting {
    /// The unit vector toward the sun or, at night, the moon.
    pub key: Vec3,
    pub key_colour: Vec3,
    /// The colour of the sea's body, through the air straight below.
    pub fill: Vec3,
    /// The colour of foam on it.
    pub foam: Vec3,
    pub haze: f32,
    /// The optical depth of the air and the fog between the eye and the sea, straight down.
    pub depth_below: f32,
    /// Whether any layer lies between the eye and the sea.
    pub clouds_below: bool,
    /// The extinction of fog and cloud at the eye, per metre.
    pub fog: f32,
    /// The rise of the horizon.
    pub horizon: f32,
}

impl Lighting {
    pub fn of(sky: &Sky) -> Self {
        let Some(lit) = sky.lit() else { return Self::unlit(sky) };
        let daylight = &lit.daylight;
        Self {
            key: daylight.key().direction,
            key_colour: daylight.key_colour(),
            fill: daylight.shown().display(daylight.toward(Vec3::NEG_Z)),
            foam: daylight.shown().display(daylight.level() * FOAM_ALBEDO / PI),
            haze: daylight.conditions.haze,
            depth_below: daylight.depths()[1],
            clouds_below: sky.has_floor(),
            fog: daylight.fog.extinction
                + sky.shadows().map_or(0.0, |of| of.casters.clouds.immersion().extinction),
            horizon: daylight.horizon,
        }
    }

    /// A sky that is painted with its mapping keeps its haze on the sea. A plain one has none.
    fn unlit(sky: &Sky) -> Self {
        let settings = sky.settings();
        Self {
            key: Vec3::Z,
            key_colour: Vec3::ZERO,
            fill: settings.plain_fill().to_vec3(),
            foam: Vec3::splat(FOAM_ALBEDO),
            haze: if settings.plain { 0.0 } else { settings.haze as f32 },
            depth_below: 0.0,
            clouds_below: sky.has_floor(),
            fog: 0.0,
            horizon: 0.0,
        }
    }
}
