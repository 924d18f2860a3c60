//! The sea's settings.

use crate::setting::{Bearing, Control, Declared, Field, Flag, Range, Section, Setting};

/// The sea's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sea {
    /// Whether it is drawn.
    pub shown: bool,
    /// From 0 to 1.
    pub waves: f64,
}

impl Default for Sea {
    fn default() -> Self {
        Self { shown: true, waves: 0.35 }
    }
}

impl Declared for Sea {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "shown",
            name: "sea",
            help: "Without the sea, the lower half of the cube map shows",
            flag: None,
            control: Control::within(Section::Switches),
            field: |sea| Field::Switch(&mut sea.shown),
        },
        Setting {
            key: "waves",
            name: "wave strength",
            help: "The sea, from a mirror to rough",
            flag: Flag::new("waves", Bearing::Scene),
            control: Control::within(Section::Sea).label("Waves"),
            field: |sea| Field::Number(&mut sea.waves, Range::FRACTION),
        },
    ];
}
