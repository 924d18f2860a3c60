//! Where the sun is.

use crate::light::Heavens;
use crate::setting::{Control, Declared, Field, Needs, Range, Scale, Section, Setting};
use glam::{DQuat, DVec3};

/// The latitude, in degrees north, at which [`Sun::at_hour`] follows the sun of an equinox.
pub(super) const LATITUDE: f64 = 30.0;

/// The sun's place in the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Declared for Sun {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "azimuth",
            name: "sun azimuth",
            help: "Clockwise from north",
            flag: None,
            control: Control::within(Section::Sun)
                .needs(Needs::Light)
                .scale(Scale::linear(1).over(0.0, 360.0)),
            field: |sun| Field::Number(&mut sun.azimuth, Range::new(-360.0, 360.0, "°")),
        },
        Setting {
            key: "elevation",
            name: "sun elevation",
            help: "Above the horizon",
            flag: None,
            control: Control::within(Section::Sun)
                .needs(Needs::Light)
                .scale(Scale::linear(1).over(-60.0, 90.0)),
            field: |sun| Field::Number(&mut sun.elevation, Range::new(-90.0, 90.0, "°")),
        },
    ];
}

/// The unit vector at a compass bearing and an elevation, both in degrees.
pub fn compass_direction(bearing: f64, elevation: f64) -> DVec3 {
    let (east, north) = bearing.to_radians().sin_cos();
    let (up, level) = elevation.to_radians().sin_cos();
    DVec3::new(east * level, north * level, up)
}

/// How far the sky turns in an hour.
const DEGREES_PER_HOUR: f64 = 15.0;
const NOON: f64 = 12.0;
const MINUTES_PER_HOUR: f64 = 60.0;

/// The sun of an equinox at `latitude` degrees north.
fn on_equinox(hour: f64, latitude: f64) -> Sun {
    let (west, up) = ((hour - NOON) * DEGREES_PER_HOUR).to_radians().sin_cos();
    Sun::toward(DQuat::from_rotation_x(latitude.to_radians()) * DVec3::new(-west, 0.0, up))
}

/// A sun, on a day's path that passes through it. The path is that of [`Sun::at_hour`], turned about the
/// vertical, and moved toward the equator if the sun is too high or too low for it.
#[derive(Clone, Copy, Debug)]
pub struct Day {
    sun: Sun,
    hour: f64,
    latitude: f64,
    /// Degrees added to each azimuth.
    turn: f64,
}

impl Day {
    /// The day that has `sun` at [`Sun::hour`].
    pub fn through(sun: Sun) -> Self {
        let hour = sun.hour();
        let latitude = LATITUDE.min(90.0 - sun.elevation.abs());
        Self { sun, hour, latitude, turn: sun.azimuth - on_equinox(hour, latitude).azimuth }
    }

    /// The same day at another hour.
    pub fn at(self, hour: f64) -> Self {
        let unturned = on_equinox(hour, self.latitude);
        let sun = Sun { azimuth: (unturned.azimuth + self.turn).rem_euclid(360.0), ..unturned };
        Self { sun, hour, ..self }
    }

    /// Where the sun is.
    pub fn sun(self) -> Sun {
        self.sun
    }

    /// The moon and the stars that go with it.
    pub(crate) fn heavens(self) -> Heavens {
        Heavens::around(self.sun.direction(), (self.hour - NOON) * DEGREES_PER_HOUR, self.latitude, self.turn)
    }

    /// The time, from 0 to 24.
    pub fn hour(self) -> f64 {
        self.hour
    }
}

impl Sun {
    /// The range of the hour given to [`at_hour`](Self::at_hour).
    pub(crate) const HOUR: Range = Range::new(0.0, 24.0, " h");

    /// What users call that hour.
    pub(crate) const HOUR_NAME: &str = "time of day";

    /// The sun at an hour of a day on which it rises due east at 6 and sets due west at 18.
    pub fn at_hour(hour: f64) -> Self {
        on_equinox(hour, LATITUDE)
    }

    /// The hour at which [`at_hour`](Self::at_hour) comes nearest to this elevation: before noon for a sun in
    /// the east, and otherwise after it.
    pub fn hour(self) -> f64 {
        // On an equinox, sin(elevation) = cos(latitude) cos(hour angle).
        let cosine = self.elevation.to_radians().sin() / LATITUDE.to_radians().cos();
        let from_noon = cosine.clamp(-1.0, 1.0).acos().to_degrees() / DEGREES_PER_HOUR;
        let in_the_east = self.azimuth.rem_euclid(360.0) < 180.0;
        if in_the_east { NOON - from_noon } else { NOON + from_noon }
    }

    /// Reads a time written as `17:30` or `17.5`. It does not check that it is from 0 to 24.
    pub(crate) fn parse_hour(text: &str) -> Result<f64, String> {
        let on_the_clock = |hours: &str, minutes: &str| {
            let hours: u32 = hours.trim().parse().ok()?;
            let minutes: f64 = minutes.trim().parse().ok()?;
            (0.0..MINUTES_PER_HOUR).contains(&minutes).then(|| f64::from(hours) + minutes / MINUTES_PER_HOUR)
        };
        let hour = match text.split_once(':') {
            Some((hours, minutes)) => on_the_clock(hours, minutes),
            None => text.trim().parse().ok(),
        };
        hour.ok_or_else(|| format!("{text:?} is not a time such as 17:30 or 17.5"))
    }

    /// The sun toward a unit vector.
    pub(super) fn toward(direction: DVec3) -> Self {
        let azimuth = direction.x.atan2(direction.y).to_degrees().rem_euclid(360.0);
        Self { azimuth, elevation: direction.z.clamp(-1.0, 1.0).asin().to_degrees() }
    }

    /// The unit vector toward the sun.
    pub fn direction(self) -> DVec3 {
        compass_direction(self.azimuth, self.elevation)
    }
}
