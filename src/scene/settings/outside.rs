//! The view of the planet, the shell and the cube from outside.

use crate::setting::{Bearing, Control, Declared, Field, Flag, Needs, Range, Section, Setting};

/// The view from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outside {
    /// Whether it takes the place of the viewer's own view.
    pub shown: bool,
    /// The way that it faces, in degrees clockwise from north.
    pub yaw: f64,
    /// Degrees by which its eye is above the viewer's horizon.
    pub pitch: f64,
    /// At 1 the shell fits the picture out to the horizon.
    pub zoom: f64,
    /// Whether the planet has its real size.
    pub true_scale: bool,
}

impl Default for Outside {
    fn default() -> Self {
        Self { shown: false, yaw: 20.0, pitch: 26.0, zoom: 1.0, true_scale: false }
    }
}

impl Outside {
    /// The range of [`zoom`](Self::zoom).
    pub const ZOOM: Range = Range::new(0.01, 1000.0, "");
}

impl Declared for Outside {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "shown",
            name: "outside view",
            help: "Show the planet, the shell, the cube and the keypoints' rays from outside (the O key)",
            flag: Flag::new("outside", Bearing::Scene),
            control: Control::within(Section::Outside),
            field: |outside| Field::Switch(&mut outside.shown),
        },
        Setting {
            key: "yaw",
            name: "the outside view's yaw",
            help: "Clockwise from north",
            flag: None,
            control: Control::NONE,
            field: |outside| Field::Number(&mut outside.yaw, Range::new(-360.0, 360.0, "°")),
        },
        Setting {
            key: "pitch",
            name: "the outside view's pitch",
            help: "How far its eye is above the horizon",
            flag: None,
            control: Control::NONE,
            field: |outside| Field::Number(&mut outside.pitch, super::Camera::PITCH),
        },
        Setting {
            key: "zoom",
            name: "zoom",
            help: "How much the outside view is magnified",
            flag: Flag::new("zoom", Bearing::Scene),
            control: Control::NONE,
            field: |outside| Field::Number(&mut outside.zoom, Self::ZOOM),
        },
        Setting {
            key: "true_scale",
            name: "true scale",
            help: "Do not exaggerate heights in the outside view",
            flag: Flag::new("true-scale", Bearing::Scene),
            control: Control::within(Section::Outside).needs(Needs::Value { key: "shown", text: "true" }),
            field: |outside| Field::Switch(&mut outside.true_scale),
        },
    ];
}
