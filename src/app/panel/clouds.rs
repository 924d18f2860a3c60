//! The Clouds tab: the planet, and each layer's image, place and wind.

use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{button, choice, path_field, pick_one, typed_path};
use super::{Action, Readings};
use crate::mapping::PAPER_RATIO;
use crate::scene::Settings;
use crate::sky::{ImageSource, Kind, Layer, SkySettings, parse_ratio};
use imgui::Ui;

#[derive(Default)]
pub struct Tab {
    selected: usize,
    /// The path field's text, and the image that it was filled from.
    path: (String, Option<ImageSource>),
}

impl Tab {
    pub fn build(
        &mut self,
        ui: &Ui,
        typing: &mut Typing,
        settings: &mut Settings,
        readings: &Readings,
    ) -> Option<Action> {
        let sky = &mut settings.sky;
        let help = "The shell's radius over the planet's, for the first layer. The Earth is near 1.0003, and the paper has 61/60.";
        // The slider is logarithmic in R/r − 1, where all the change is.
        let ratio = Slider::new("R/r", SkySettings::RATIO, 4).logarithmic_from(1.0).parser(parse_ratio);
        ratio.show(ui, typing, &mut sky.ratio, PAPER_RATIO, help);

        pick_one(ui, "Layer", &mut self.selected, sky.drawn_layers().len());
        ui.same_line();
        ui.disabled(sky.plain || sky.layers.len() as f64 >= SkySettings::LAYERS.max, || {
            if button(ui, " + ", "Add a layer above the others.") {
                let height = Layer::HEIGHT
                    .clamp(1.4 * sky.layers.iter().map(|layer| layer.height).fold(0.0, f64::max));
                sky.layers.push(Layer { height, tile: 4.3 * height, opacity: 0.7, ..Layer::default() });
                self.selected = sky.layers.len() - 1;
            }
        });
        ui.same_line();
        ui.disabled(sky.drawn_layers().len() == 1, || {
            if button(ui, " − ", "Remove this layer.") {
                sky.layers.remove(self.selected);
                self.selected = self.selected.saturating_sub(1);
            }
        });

        let (plain, layer) = (sky.plain, &mut sky.layers[self.selected]);
        if self.path.1.as_ref() != Some(&layer.image) {
            self.path = (layer.image.to_string(), Some(layer.image.clone()));
        }
        let help = "This layer's image: a file, or builtin:cumulus, builtin:cirrus or builtin:stratus. Dropping a file on the window replaces all layers by it.";
        let opened = path_field(ui, "Image", &mut self.path.0, help)
            .then(|| Action::OpenImage(self.selected, typed_path(&self.path.0)));
        choice(
            ui,
            "Kind",
            &mut layer.kind,
            "A photo of the whole sky, clouds in the alpha channel, or a white-on-black mask.",
        );
        choice(
            ui,
            "Wrap",
            &mut layer.wrap,
            "How the image is extended. Auto blends only edges that would show a seam.",
        );
        if let Some(picture) = readings.images.peek(&layer.image) {
            let ([width, height], kind) =
                (picture.original_size(), format!("{:?}", picture.kind(Kind::Auto)).to_lowercase());
            ui.text_disabled(format!(
                "{width}×{height}, looks like: {kind}, {}",
                if picture.tiles() { "tiles" } else { "has seams" }
            ));
        }

        let before = layer.clone();
        let default = if before.image == Layer::cirrus().image { Layer::cirrus() } else { Layer::default() };
        Slider::new("Cloud height", Layer::HEIGHT, 0).logarithmic().show(
            ui,
            typing,
            &mut layer.height,
            default.height,
            "Above the sea. Lower clouds pass faster.",
        );
        let tile = Slider::new("Tile size", Layer::TILE, 0).logarithmic().span(1000.0, 200_000.0);
        tile.show(ui, typing, &mut layer.tile, default.tile, "The image's width on the sky.");
        for (axis, label) in ["Wind east", "Wind north"].into_iter().enumerate() {
            let wind = Slider::new(label, Layer::WIND, 1).span(-100.0, 100.0);
            wind.show(
                ui,
                typing,
                &mut layer.wind[axis],
                default.wind[axis],
                "The way that the clouds drift.",
            );
        }
        if (layer.wind, layer.tile) != (before.wind, before.tile) {
            layer.keep_in_place(&before, &settings.viewer);
        }
        ui.disabled(plain, || {
            Slider::new("Cover", Layer::COVER, 2).show(
                ui,
                typing,
                &mut layer.cover,
                default.cover,
                "0 is clear, 0.5 the image's own clouds and 1 a closed deck.",
            );
            Slider::new("Opacity", Layer::OPACITY, 2).show(
                ui,
                typing,
                &mut layer.opacity,
                default.opacity,
                "How much the layer hides.",
            );
        });
        opened
    }
}
