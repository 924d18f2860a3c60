//! The Clouds tab: the planet, and each layer's image, place and wind.

use super::controls::{section, section_of};
use super::path_field::path_field;
use super::thumbnail::Thumbnail;
use super::typed::Typing;
use super::widgets::{button, label_of, pick_one, tooltip_of};
use super::{Action, Readings};
use crate::app::browse::Purpose;
use crate::app::gui::{fitted, shape_of, texture_id};
use crate::gl::{GlError, Gpu, Texture};
use crate::scene::Settings;
use crate::setting::{Chosen, Declared, Section};
use crate::sky::{ImageSource, Images, Kind, Layer, Picture, SkySettings};
use glam::Vec2;
use imgui::Ui;

/// A new layer is this many times as high as the highest.
const NEW_LAYER_RISE: f64 = 1.4;
/// A new layer's tile size, in its own heights.
const NEW_LAYER_TILE: f64 = 4.3;
const NEW_LAYER_OPACITY: f64 = 0.7;
/// The room for the picture of what is used of an image, in logical pixels.
const PREVIEW: Vec2 = Vec2::new(224.0, 112.0);

#[derive(Default)]
pub struct Tab {
    selected: usize,
    /// The path field's text.
    path: String,
    /// The image that the path field was filled from.
    path_source: Option<ImageSource>,
    /// The part of a panorama or a photograph that is used.
    used: Thumbnail,
}

impl Tab {
    /// Textures must be made before `build`.
    pub fn prepare(&mut self, gpu: &Gpu, sky: &SkySettings, images: &Images) -> Result<(), GlError> {
        let Some(read) = sky.layers.get(self.selected).and_then(|layer| images.ready(layer, sky)) else {
            return Ok(());
        };
        let Some(preview) = &read.picture.assumed.preview else { return Ok(()) };
        self.used.show(gpu, &read.picture, || preview.clone())
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.used.texture()
    }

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
        let read = readings.images.ready(settings.sky.layers.get(self.selected)?, &settings.sky);
        let layer = &mut settings.sky.layers[self.selected];
        let before = layer.clone();
        let mut defaults =
            if layer.image == Layer::cirrus().image { Layer::cirrus() } else { Layer::default() };
        let opened = self.image_field(ui, &layer.image);
        section_of(ui, typing, Section::LayerImage, layer, &mut defaults, plain);
        if layer.image.path().is_some() {
            section_of(ui, typing, Section::LayerFile, layer, &mut defaults, plain);
        }
        if let Some(read) = read {
            self.describe(ui, &read.picture);
        }
        section_of(ui, typing, Section::Layer, layer, &mut defaults, plain);
        if layer.wind != before.wind || layer.tile != before.tile {
            layer.keep_in_place(&before, &settings.viewer);
        }
        section(ui, typing, Section::Layers, settings);
        opened
    }

    /// Says what an image was taken for, and shows what is used of it.
    fn describe(&self, ui: &Ui, picture: &Picture) {
        let [width, height] = picture.original_size();
        let kind = Chosen::name(&picture.kind(Kind::Auto));
        let edges = if picture.tiles() { "tiles" } else { "has seams" };
        ui.text_disabled(format!("{width}×{height}, looks like: {kind}, {edges}"));
        for remark in picture.remarks() {
            ui.bullet();
            ui.text_wrapped(remark);
        }
        if let Some(texture) = self.texture().filter(|_| picture.assumed.preview.is_some()) {
            let size = fitted(shape_of(texture), PREVIEW);
            imgui::Image::new(texture_id(texture), size.to_array()).build(ui);
            if ui.is_item_hovered() {
                ui.tooltip_text("The dimmed part is left out.");
            }
        }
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
