//! The views that compare mappings.

use crate::mapping::Mapping;
use crate::setting::{Bearing, Choice, Chosen, Control, Declared, Field, Flag, Range, Section, Setting};
use crate::sky::{Paint, Viewer};

/// The views that compare mappings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Compare {
    /// What the mapping carries onto the cube.
    pub paint: Paint,
    /// Whether the first layer's mesh and keypoints are drawn over the sky.
    pub mesh: bool,
    /// Two skies side by side.
    pub split: Option<Split>,
    /// The viewer for whom a static sky box was drawn. Without a split, having one makes the whole sky static.
    pub frozen: Option<Viewer>,
}

impl Declared for Compare {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "paint",
            name: "paint",
            help: "What the mapping carries onto the cube: the clouds, squares half a cloud height wide that \
                   show stretching, or the first layer's error as a heat map",
            flag: Flag::new("paint", Bearing::LitSky),
            control: Control::within(Section::Compare),
            field: |compare| Field::Choice(&mut compare.paint),
        },
        Setting {
            key: "mesh",
            name: "mesh and keypoints on the sky",
            help: "Draw the first layer's mesh and keypoints over the sky",
            flag: Flag::new("show-mesh", Bearing::Scene),
            control: Control::within(Section::Compare),
            field: |compare| Field::Switch(&mut compare.mesh),
        },
        Setting {
            key: "split",
            name: "split screen",
            help: "Two skies side by side, reflections included. Drag the line between them",
            flag: None,
            control: Control::NONE,
            field: |compare| Field::Optional(&mut compare.split),
        },
        Setting::group("frozen", |compare| Field::Optional(&mut compare.frozen)),
    ];
}

/// Two skies side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The sky on the left.
    pub left: Source,
    /// The sky on the right.
    pub right: Source,
    /// Where they meet, as a part of the width.
    pub at: f64,
}

impl Default for Split {
    fn default() -> Self {
        Self { left: Source::Paper, right: Source::Adaptive, at: 0.5 }
    }
}

impl Declared for Split {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "left",
            name: "left",
            help: "Static is a classic sky box, drawn where you are when you choose it",
            flag: None,
            control: Control::within(Section::Split),
            field: |split| Field::Choice(&mut split.left),
        },
        Setting {
            key: "right",
            name: "right",
            help: "The sky to compare with",
            flag: None,
            control: Control::within(Section::Split),
            field: |split| Field::Choice(&mut split.right),
        },
        Setting {
            key: "at",
            name: "the split's place",
            help: "Where the two meet, as a part of the width",
            flag: None,
            control: Control::within(Section::Split).label("Line"),
            field: |split| Field::Number(&mut split.at, Self::AT),
        },
    ];
}

impl Split {
    /// The range of [`at`](Self::at).
    pub const AT: Range = Range::FRACTION;

    /// Whether either side is a classic sky box.
    pub fn has_static(self) -> bool {
        [self.left, self.right].contains(&Source::Static)
    }
}

/// One side of a [`Split`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A classic sky box, which does not follow the viewer
    Static,
    /// The paper's mapping
    Paper,
    /// Our mapping
    Adaptive,
    /// The mapping solved for each pixel
    Exact,
}

impl Choice for Source {
    const NAMED: &[(Self, &str)] = &[
        (Self::Static, "static"),
        (Self::Paper, "paper"),
        (Self::Adaptive, "adaptive"),
        (Self::Exact, "exact"),
    ];
}

impl Source {
    /// The mapping, unless this is the static sky, which keeps the sky's own.
    pub fn mapping(self) -> Option<Mapping> {
        match self {
            Self::Static => None,
            Self::Paper => Some(Mapping::Paper),
            Self::Adaptive => Some(Mapping::Adaptive),
            Self::Exact => Some(Mapping::Exact),
        }
    }

    /// The name shown to users.
    pub fn name(self) -> &'static str {
        Chosen::name(&self)
    }
}
