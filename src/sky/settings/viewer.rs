//! Where and when the sky is seen.

use crate::setting::{Bearing, Control, Declared, Field, Flag, Invalid, Range, Scale, Setting};
use glam::DVec2;

/// Where and when the sky is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewer {
    /// Metres east and north.
    pub position: DVec2,
    /// Metres above the sea, from −500 to 100,000.
    pub altitude: f64,
    /// Seconds for which the wind has blown and the clock has run.
    pub time: f64,
}

impl Declared for Viewer {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "position",
            name: "position",
            help: "East and north, and the altitude if there is a third number",
            flag: Flag::new("position", Bearing::Mesh),
            control: Control::NONE,
            field: |viewer| Field::Place(&mut viewer.position, Self::POSITION, &mut viewer.altitude),
        },
        Setting {
            key: "altitude",
            name: "altitude",
            help: "Above the sea. E climbs and Q descends",
            flag: None,
            control: Control::NONE
                .scale(Scale { origin: Some(2.0 * Self::ALTITUDE.min), ..Scale::linear(0) }),
            field: |viewer| Field::Number(&mut viewer.altitude, Self::ALTITUDE),
        },
        Setting {
            key: "time",
            name: "time",
            help: "How long the wind has blown, and the clock has run",
            flag: Flag::new("time", Bearing::PlainSky),
            control: Control::NONE,
            field: |viewer| Field::Number(&mut viewer.time, Self::TIME),
        },
    ];
}

impl Viewer {
    /// The range of each part of [`position`](Self::position).
    pub(crate) const POSITION: Range = Range::new(-1e12, 1e12, " m");
    /// The range of [`altitude`](Self::altitude).
    pub(crate) const ALTITUDE: Range = Range::new(-500.0, 100_000.0, " m");
    /// The range of [`time`](Self::time).
    pub(crate) const TIME: Range = Range::new(-1e10, 1e10, " s");

    /// Refuses a viewer who is out of range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.check()
    }

    /// The viewer after `seconds` at `velocity`, in metres a second.
    pub fn after(self, seconds: f64, velocity: DVec2) -> Self {
        Self { position: self.position + velocity * seconds, time: self.time + seconds, ..self }
    }
}
