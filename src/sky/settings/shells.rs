//! The planet that the settings stand for, each layer's shell over it, and the mesh for that shell.

use super::{Layer, SkySettings, Viewer};
use crate::mapping::{Mapping, PAPER_RATIO, Planet, Shell, weather};
use crate::setting::{Invalid, Range, Ratio};
use crate::sky::MeshChoice;
use crate::sky::plan::Passage;
use glam::DVec2;

impl SkySettings {
    /// The planet that all layers lie over.
    pub(crate) fn planet(&self) -> Planet {
        match self.ratio.or(self.automatic_ratio(self.mapping == Mapping::Paper)) {
            Ratio::Fixed(ratio) => Planet::under(self.lowest_height(), ratio),
            Ratio::Auto | Ratio::Earth => Planet::EARTH,
        }
    }

    /// What an automatic ratio stands for.
    pub(crate) fn automatic_ratio(&self, shows_papers_mapping: bool) -> Ratio {
        if self.plain || shows_papers_mapping { Ratio::Fixed(PAPER_RATIO) } else { Ratio::Earth }
    }

    /// The lowest layer's R/r as a number.
    pub(crate) fn lowest_ratio(&self) -> f64 {
        match self.ratio {
            Ratio::Fixed(ratio) => ratio,
            _ => self.planet().shell(self.lowest_height(), 0.0).ratio(),
        }
    }

    /// The shell of `layer` as seen from `altitude`, which is below it.
    pub(crate) fn shell(&self, layer: &Layer, altitude: f64) -> Shell {
        self.planet().shell(layer.height, altitude)
    }

    /// The height of the lowest layer that is drawn.
    pub(in crate::sky) fn lowest_height(&self) -> f64 {
        self.drawn_layers().iter().map(|layer| layer.height).fold(Layer::HEIGHT.max, f64::min)
    }

    /// The lowest layer's R/r over the planet on which a layer at `height` has `ratio`.
    pub(crate) fn ratio_of_lowest(&self, ratio: f64, height: f64) -> f64 {
        1.0 + (ratio - 1.0) * (self.lowest_height() / height)
    }

    /// The point of the image of `layer` that is drawn overhead, in metres from the image's centre.
    pub fn overhead(&self, layer: &Layer, viewer: &Viewer) -> DVec2 {
        let place = layer.place(viewer);
        if self.plain { place } else { place + weather::shift(place / layer.tile) * layer.tile }
    }

    /// The mesh that `layer` is drawn with from `altitude`.
    pub(crate) fn mesh_choice(&self, layer: &Layer, altitude: f64) -> MeshChoice {
        let shell = self.shell(layer, altitude);
        MeshChoice {
            shell,
            mapping: self.mapping,
            density: self.density,
            grid: self.grid,
            face_size: self.face_size(),
        }
    }

    /// How a viewer passes through `layer`.
    pub(crate) fn passage(&self, layer: &Layer) -> Passage {
        Passage::new(layer, self.plain)
    }

    /// The highest altitude from which keypoints place the first layer.
    pub(crate) fn highest_meshed(&self) -> f64 {
        self.passage(&self.first_layer()).highest_meshed()
    }

    /// Refuses a viewer from whom the first layer's image has no mesh to study.
    pub(crate) fn check_meshed(&self, viewer: &Viewer) -> Result<(), Invalid> {
        let highest = Passage::new(&self.first_layer(), true).highest_meshed();
        let unit = " m for a mesh, which needs the first layer overhead";
        Range::new(Viewer::ALTITUDE.min, highest, unit).check("altitude", viewer.altitude)
    }
}
