//! The Clouds tab: the planet, and each layer's image, place and wind.

use super::controls::{section, section_of};
use super::path_field::path_field;
use super::typed::Typing;
use super::widgets::{button, label_of, pick_one, tooltip_of};
use super::{Action, Readings};
use crate::app::browse::Purpose;
use crate::scene::Settings;
use crate::setting::{Chosen, Declared, Section};
use crate::sky::{ImageSource, Kind, Layer, SkySettings};
use imgui::Ui;

/// A new layer is this many times as high as the highest.
const NEW_LAYER_RISE: f64 = 1.4;
/// A new layer's tile size, in its own heights.
const NEW_LAYER_TILE: f64 = 4.3;
const NEW_LAYER_OPACITY: f64 = 0.7;

#[derive(Default)]
pub struct Tab {
    selected: usize,
    /// The path field's text.
    path: String,
    /// The image that the path field was filled from.
    path_source: Option<ImageSource>,
}

impl Tab {
    pub fn build(
        &mut self,
        ui: &Ui,
        typing: &mut Typing,
        settings: &mut Settings,
        readings: &Readings,
    ) -> Option<Action> {
        super::ratio::build(ui, typing, settings);
        self.layer_list(ui, &mut settings.sky);

        let plain = settings.sky.plain;
        let layer = settings.sky.layers.get_mut(self.selected)?;
        let before = layer.clone();
        let mut defaults =
            if layer.image == Layer::cirrus().image { Layer::cirrus() } else { Layer::default() };
        let opened = self.image_field(ui, &layer.image);
        section_of(ui, typing, Section::LayerImage, layer, &mut defaults, plain);
        if let Some(picture) = readings.images.peek(&layer.image) {
            let [width, height] = picture.original_size();
            let kind = Chosen::name(&picture.kind(Kind::Auto));
            let edges = if picture.tiles() { "tiles" } else { "has seams" };
            ui.text_disabled(format!("{width}×{height}, looks like: {kind}, {edges}"));
        }
        section_of(ui, typing, Section::Layer, layer, &mut defaults, plain);
        if layer.wind != before.wind || layer.tile != before.tile {
            layer.keep_in_place(&before, &settings.viewer);
        }
        section(ui, typing, Section::Layers, settings);
        opened
    }

    /// Chooses, adds and removes layers.
    fn layer_list(&mut self, ui: &Ui, sky: &mut SkySettings) {
        pick_one(ui, "Layer", &mut self.selected, sky.drawn_layers().len());
        ui.same_line();
        ui.disabled(sky.plain || sky.layers.len() as f64 >= SkySettings::LAYERS.max, || {
            if button(ui, " + ", "Add a layer above the others.") {
                let highest = sky.layers.iter().map(|layer| layer.height).fold(0.0, f64::max);
                let height = if sky.layers.is_empty() {
                    Layer::default().height
                } else {
                    Layer::HEIGHT.clamp(NEW_LAYER_RISE * highest)
                };
                sky.layers.push(Layer {
                    height,
                    tile: NEW_LAYER_TILE * height,
                    opacity: NEW_LAYER_OPACITY,
                    ..Layer::default()
                });
                self.selected = sky.layers.len() - 1;
            }
        });
        ui.same_line();
        ui.disabled(sky.plain || sky.layers.is_empty(), || {
            if button(ui, " − ", "Remove this layer.") {
                sky.layers.remove(self.selected);
                self.selected = self.selected.saturating_sub(1);
            }
        });
    }

    fn image_field(&mut self, ui: &Ui, image: &ImageSource) -> Option<Action> {
        if self.path_source.as_ref() != Some(image) {
            self.path = image.to_string();
            self.path_source = Some(image.clone());
        }
        let about = Layer::about("image");
        let help = format!("{} Dropping a file on the window replaces all layers by it.", tooltip_of(about));
        path_field(ui, &label_of(about), &mut self.path, &help, Purpose::Layer(self.selected))
    }
}
