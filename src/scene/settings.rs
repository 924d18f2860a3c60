//! The one settings type behind the flags, the panel and the scene file.

use super::{Camera, Object, Sea};
use crate::mapping::{Mapping, PAPER_DENSITY};
use crate::sky::{Auto, Invalid, Paint, Range, SkySettings, Viewer};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Everything that decides the picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
    /// The objects, from left to right.
    pub objects: Vec<Object>,
}

/// How the viewer moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Travel {
    /// Metres a second while a key is held.
    pub speed: f64,
    /// Metres a second east and north with no key held: the cruise.
    pub velocity: DVec2,
    /// Whether time stands still, and with it the wind and the waves.
    pub paused: bool,
}

/// The views that compare mappings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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

/// Two skies side by side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Split {
    /// The sky on the left.
    pub left: Source,
    /// The sky on the right.
    pub right: Source,
    /// Where they meet, as a part of the width.
    pub at: f64,
}

/// One side of a [`Split`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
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

impl Source {
    /// The mapping, unless this is the static sky, which keeps the sky's own.
    pub fn mapping(self) -> Option<Mapping> {
        (self as usize).checked_sub(1).map(|index| Mapping::ALL[index])
    }

    /// The name shown to users.
    pub fn name(self) -> &'static str {
        self.mapping().map_or("static", Mapping::name)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let (sky, viewer, travel, camera, sea, compare) = Default::default();
        Self { sky, viewer, travel, camera, sea, compare, objects: Object::defaults() }
    }
}

impl Default for Travel {
    fn default() -> Self {
        Self { speed: 250.0, velocity: DVec2::ZERO, paused: false }
    }
}

impl Default for Split {
    fn default() -> Self {
        Self { left: Source::Paper, right: Source::Adaptive, at: 0.5 }
    }
}

impl Travel {
    /// The range of [`speed`](Self::speed): from a walk to six times that of sound.
    pub const SPEED: Range = Range::new("speed", 1.0, 2000.0, " m/s");
    /// The range of each part of [`velocity`](Self::velocity).
    pub const VELOCITY: Range = Range::new("velocity", -100_000.0, 100_000.0, " m/s");
}

impl Split {
    /// The range of [`at`](Self::at).
    pub const AT: Range = Range::new("the split's place", 0.0, 1.0, "");

    /// Whether either side is a classic sky box.
    pub fn has_static(self) -> bool {
        [self.left, self.right].contains(&Source::Static)
    }
}

impl Settings {
    /// How many [`objects`](Self::objects) there may be.
    pub const OBJECTS: Range = Range::new("the number of objects", 0.0, 6.0, "");

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Invalid> {
        let within = |parent: &'static str| move |fault: Invalid| fault.within(parent);
        self.sky.validate().map_err(within("sky"))?;
        self.viewer.validate(&self.sky).map_err(within("viewer"))?;
        Travel::SPEED.check("travel.speed", self.travel.speed)?;
        Travel::VELOCITY.check_pair("travel.velocity", self.travel.velocity)?;
        self.camera.validate().map_err(within("camera"))?;
        Sea::WAVES.check("sea.waves", self.sea.waves)?;
        self.compare.split.map_or(Ok(()), |split| Split::AT.check("compare.split.at", split.at))?;
        self.compare
            .frozen
            .map_or(Ok(()), |frozen| frozen.validate(&self.sky))
            .map_err(within("compare.frozen"))?;
        Self::OBJECTS.check("objects", self.objects.len() as f64)?;
        let mut objects = self.objects.iter().enumerate();
        objects.try_for_each(|(index, object)| {
            object.validate().map_err(|fault| fault.within(index).within("objects"))
        })
    }

    /// Brings the viewer down under the lowest layer, as is needed after a climb or after lowering one.
    /// Returns the limit if the viewer was above it.
    pub fn stay_below_clouds(&mut self) -> Option<f64> {
        let limit = Some(self.sky.altitudes().max).filter(|&limit| self.viewer.altitude > limit);
        for viewer in [Some(&mut self.viewer), self.compare.frozen.as_mut()].into_iter().flatten() {
            viewer.altitude = self.sky.altitudes().clamp(viewer.altitude);
        }
        limit
    }

    /// The mapping and the viewer of each sky on screen, from left to right.
    pub fn sides(&self) -> impl Iterator<Item = (Mapping, Viewer)> {
        let still = (self.sky.mapping, self.compare.frozen.unwrap_or(self.viewer));
        let side = |source: Source| source.mapping().map_or(still, |mapping| (mapping, self.viewer));
        let sides = self
            .compare
            .split
            .map_or([Some(still), None], |split| [split.left, split.right].map(|s| Some(side(s))));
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

    /// The viewer whose sky is exported: the frozen one if the whole sky is static.
    pub fn sky_viewer(&self) -> Viewer {
        self.compare.frozen.filter(|_| self.compare.split.is_none()).unwrap_or(self.viewer)
    }

    /// Whether the picture changes when the user does nothing.
    pub fn is_animated(&self) -> bool {
        let windy = self.sky.drawn_layers().iter().any(|layer| layer.wind != DVec2::ZERO);
        let drifting = windy && (self.compare.frozen.is_none() || self.compare.split.is_some());
        let rippling = self.sea.shown && self.sea.waves > 0.0;
        !self.travel.paused && (drifting || rippling || self.travel.velocity != DVec2::ZERO)
    }
}
