//! Where the sun is.

use super::Range;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The latitude, in degrees north, at which [`Sun::at_hour`] follows the sun of an equinox.
const LATITUDE: f64 = 30.0;

/// The sun's place in the sky.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sun {
    /// Degrees clockwise from north.
    pub azimuth: f64,
    /// Degrees above the horizon.
    pub elevation: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { azimuth: 243.0, elevation: 38.0 }
    }
}

/// The unit vector at a compass bearing and an elevation, both in degrees.
pub fn compass_direction(bearing: f64, elevation: f64) -> DVec3 {
    let ((east, north), (up, level)) = (bearing.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    DVec3::new(east * level, north * level, up)
}

/// Turns the equator's sky into that of [`LATITUDE`].
fn tilt() -> DQuat {
    DQuat::from_rotation_x(LATITUDE.to_radians())
}

impl Sun {
    /// The range of [`azimuth`](Self::azimuth).
    pub const AZIMUTH: Range = Range::new("sun azimuth", -360.0, 360.0, "°");
    /// The range of [`elevation`](Self::elevation).
    pub const ELEVATION: Range = Range::new("sun elevation", -90.0, 90.0, "°");
    /// The range of the hour given to [`at_hour`](Self::at_hour).
    pub const HOUR: Range = Range::new("time of day", 0.0, 24.0, " h");

    /// The sun at an hour of a day on which it rises due east at 6 and sets due west at 18.
    pub fn at_hour(hour: f64) -> Self {
        let (west, up) = ((hour - 12.0) * 15.0).to_radians().sin_cos();
        let direction = tilt() * DVec3::new(-west, 0.0, up);
        let azimuth = direction.x.atan2(direction.y).to_degrees().rem_euclid(360.0);
        Self { azimuth, elevation: direction.z.asin().to_degrees() }
    }

    /// The hour at which the sun passes closest to here.
    pub fn hour(self) -> f64 {
        let direction = tilt().inverse() * self.direction();
        12.0 + (-direction.x).atan2(direction.z).to_degrees() / 15.0
    }

    /// The unit vector toward the sun.
    pub fn direction(self) -> DVec3 {
        compass_direction(self.azimuth, self.elevation)
    }
}
