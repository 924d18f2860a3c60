//! The one settings type behind the flags, the panel and the scene file.

pub(super) mod camera;
mod compare;
mod object;
mod outside;
mod sea;
mod travel;

pub use camera::Camera;
pub use compare::{Compare, Source, Split};
pub use object::{Material, Object, Shape};
pub use outside::Outside;
pub use sea::Sea;
pub use travel::Travel;

use crate::mapping::{Mapping, PAPER_DENSITY};
use crate::setting::{Control, Declared, Field, Invalid, Range, Scale, Setting};
use crate::sky::{Auto, Ratio, SkySettings, Viewer};
use glam::DVec2;

/// Everything that decides the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The sky.
    pub sky: SkySettings,
    /// Where and when it is seen.
    pub viewer: Viewer,
    /// How the viewer moves.
    pub travel: Travel,
    /// Where the viewer looks.
    pub camera: Camera,
    /// The sea.
    pub sea: Sea,
    /// The views that compare mappings.
    pub compare: Compare,
    /// The view from outside.
    pub outside: Outside,
    /// The objects, from left to right.
    pub objects: Vec<Object>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sky: SkySettings::default(),
            viewer: Viewer::default(),
            travel: Travel::default(),
            camera: Camera::default(),
            sea: Sea::default(),
            compare: Compare::default(),
            outside: Outside::default(),
            objects: Object::defaults(),
        }
    }
}

impl Declared for Settings {
    const SETTINGS: &[Setting<Self>] = &[
        Setting::group("sky", |all| Field::Group(&mut all.sky)),
        Setting::group("viewer", |all| Field::Group(&mut all.viewer)),
        Setting::group("travel", |all| Field::Group(&mut all.travel)),
        Setting::group("camera", |all| Field::Group(&mut all.camera)),
        Setting::group("sea", |all| Field::Group(&mut all.sea)),
        Setting::group("compare", |all| Field::Group(&mut all.compare)),
        Setting::group("outside", |all| Field::Group(&mut all.outside)),
        Setting {
            key: "objects",
            name: "the number of objects",
            help: "How many objects keep you company",
            flag: None,
            control: Control::NONE.label("Objects").scale(Scale::linear(0)),
            field: |all| Field::List(&mut all.objects, Range::new(0.0, 6.0, "")),
        },
    ];
}

impl Settings {
    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.check()
    }

    /// The mapping and the viewer of each sky on screen, from left to right.
    pub fn sides(&self) -> impl Iterator<Item = (Mapping, Viewer)> {
        let still = (self.sky.mapping, self.compare.frozen.unwrap_or(self.viewer));
        let side = |source: Source| match source.mapping() {
            Some(mapping) => (mapping, self.viewer),
            None => still,
        };
        let sides = match self.compare.split {
            Some(split) => [Some(side(split.left)), Some(side(split.right))],
            None => [Some(still), None],
        };
        sides.into_iter().flatten()
    }

    /// The density of every sky on screen. Beside the paper's mapping, `auto` is the paper's density for both
    /// sides, so that they are compared like for like.
    pub fn density(&self) -> Auto<u32> {
        let beside_paper =
            self.compare.split.is_some() && self.sides().any(|(mapping, _)| mapping == Mapping::Paper);
        match self.sky.density {
            Auto::Auto if beside_paper => Auto::Fixed(PAPER_DENSITY),
            density => density,
        }
    }

    /// The ratio of every sky on screen. Beside the paper's mapping, `auto` is the paper's for both sides.
    pub fn ratio(&self) -> Ratio {
        let shows_papers_mapping = self.sides().any(|(mapping, _)| mapping == Mapping::Paper);
        self.sky.ratio.or(self.sky.automatic_ratio(shows_papers_mapping))
    }

    /// Makes a static side of the split screen stay where it is first seen from.
    pub fn pin_static_side(&mut self) {
        if self.compare.split.is_some_and(Split::has_static) {
            self.compare.frozen.get_or_insert(self.viewer);
        }
    }

    /// The viewer whose sky is exported: the frozen one if the whole sky is static.
    pub fn sky_viewer(&self) -> Viewer {
        self.compare.frozen.filter(|_| self.compare.split.is_none()).unwrap_or(self.viewer)
    }

    /// Whether the picture changes when the user does nothing.
    pub fn is_animated(&self) -> bool {
        let windy = self.sky.drawn_layers().iter().any(|layer| layer.wind != DVec2::ZERO);
        let drifting = windy && (self.compare.frozen.is_none() || self.compare.split.is_some());
        let rippling = self.sea.shown && self.sea.waves > 0.0;
        let turning = !self.sky.plain && self.sky.date != Auto::Auto && self.sky.clock_rate != 0.0;
        !self.travel.paused && (turning || drifting || rippling || self.travel.velocity != DVec2::ZERO)
    }
}
