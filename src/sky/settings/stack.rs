//! A sky's layers, taken together.

use super::{Layer, SkySettings};
use crate::images::ImageSource;
use std::path::Path;

impl SkySettings {
    /// Replaces all layers by one with `image`, at the height, size and wind of the first.
    pub fn show_only(&mut self, image: ImageSource) {
        let Layer { height, tile, wind, offset, .. } = self.first_layer();
        self.layers = vec![Layer { image, height, tile, wind, offset, ..Layer::default() }];
    }

    /// Shows the image files of `other`, if it has any, in place of these layers. The first goes where
    /// [`show_only`](Self::show_only) puts it, and the rest stay as they were.
    pub(crate) fn take_own_images(&mut self, other: &Self) {
        let mut own = other.layers.iter().filter(|layer| layer.image.path().is_some());
        let Some(first) = own.next() else { return };
        self.show_only(first.image.clone());
        let &Layer { projection, crop, channel, kind, wrap, .. } = first;
        self.layers[0] = Layer { projection, crop, channel, kind, wrap, ..self.first_layer() };
        self.layers.extend(own.cloned());
    }

    /// The layer that the views of the mapping show: the first, or the default one if there is none.
    pub(crate) fn first_layer(&self) -> Layer {
        self.layers.first().cloned().unwrap_or_default()
    }

    /// Whether any layer has the image known as `path`.
    pub(crate) fn names(&self, path: &Path) -> bool {
        self.layers.iter().any(|layer| layer.image.path() == Some(path))
    }

    /// The layers that are drawn: all of them, or the first if the sky is plain.
    pub(crate) fn drawn_layers(&self) -> &[Layer] {
        if self.plain { &self.layers[..self.layers.len().min(1)] } else { &self.layers }
    }

    /// How overcast it is, from 0 to 1, at `altitude`. The sun is shut out as the last gaps close.
    pub(in crate::sky) fn gloom(&self, altitude: f64) -> f64 {
        let closing = |layer: &Layer| (layer.cover - Layer::BRIGHT_COVER) / (1.0 - Layer::BRIGHT_COVER);
        let closed = |layer: &Layer| closing(layer).max(0.0).powi(2) * layer.opacity;
        let overhead = |layer: &Layer| closed(layer) * self.passage(layer).overhead(altitude);
        if self.plain { 0.0 } else { self.layers.iter().map(overhead).fold(0.0, f64::max) }
    }

    /// Whether any layer could be drawn with volume.
    pub(crate) fn has_thick_layer(&self) -> bool {
        !self.plain && self.layers.iter().any(|layer| layer.thickness > 0.0)
    }
}
