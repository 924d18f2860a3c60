//! How the viewer moves.

use crate::setting::{Bearing, Control, Declared, Field, Flag, Range, Scale, Section, Setting};
use glam::DVec2;

/// How the viewer moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Travel {
    /// Metres a second while a key is held.
    pub speed: f64,
    /// Metres a second east and north with no key held: the cruise.
    pub velocity: DVec2,
    /// Whether time stands still, and with it the wind and the waves.
    pub paused: bool,
}

impl Default for Travel {
    fn default() -> Self {
        Self { speed: 250.0, velocity: DVec2::ZERO, paused: false }
    }
}

impl Declared for Travel {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "speed",
            name: "speed",
            help: "Of W, A, S and D, and of the cruise. The wheel sets it too",
            flag: None,
            control: Control::NONE.scale(Scale::logarithmic(1)),
            field: |travel| Field::Number(&mut travel.speed, Self::SPEED),
        },
        Setting {
            key: "velocity",
            name: "velocity",
            help: "Cruise east and north, in the window and between frames",
            flag: Flag::new("velocity", Bearing::LitSky),
            control: Control::NONE,
            field: |travel| Field::Pair(&mut travel.velocity, Range::new(-100_000.0, 100_000.0, " m/s")),
        },
        Setting {
            key: "paused",
            name: "pause",
            help: "Stop the wind, the waves and the cruise (P)",
            flag: None,
            control: Control::within(Section::Switches),
            field: |travel| Field::Switch(&mut travel.paused),
        },
    ];
}

impl Travel {
    /// The range of [`speed`](Self::speed): from a walk to six times that of sound.
    pub const SPEED: Range = Range::new(1.0, 2000.0, " m/s");
}
