//! What the sea and the objects take from the sky's light.

use crate::sky::{Sky, SkySettings};
use glam::Vec3;

/// Colours are display values.
#[derive(Clone, Copy)]
pub(super) struct Lighting {
    /// The unit vector toward the sun or, at night, the moon.
    pub key: Vec3,
    pub key_colour: Vec3,
    /// The colour of the sea's body, through the air straight below.
    pub fill: Vec3,
    pub haze: f32,
    /// The optical depth of the air and the fog between the eye and the sea, straight down.
    pub depth_below: f32,
    /// The fog's extinction at the eye, per metre.
    pub fog: f32,
    /// The rise of the horizon.
    pub horizon: f32,
}

impl Lighting {
    pub fn of(sky: &Sky) -> Self {
        let Some(daylight) = sky.lit().map(|lit| &lit.daylight) else { return Self::unlit(sky.settings()) };
        Self {
            key: daylight.key().direction,
            key_colour: daylight.key_colour(),
            fill: daylight.shown().display(daylight.toward(Vec3::NEG_Z)),
            haze: daylight.conditions.haze,
            depth_below: daylight.depths()[1],
            fog: daylight.fog.extinction,
            horizon: daylight.horizon,
        }
    }

    /// A sky that is painted with its mapping keeps its haze on the sea. A plain one has none.
    fn unlit(settings: &SkySettings) -> Self {
        Self {
            key: Vec3::Z,
            key_colour: Vec3::ZERO,
            fill: settings.plain_fill().to_vec3(),
            haze: if settings.plain { 0.0 } else { settings.haze as f32 },
            depth_below: 0.0,
            fog: 0.0,
            horizon: 0.0,
        }
    }
}
