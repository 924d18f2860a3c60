//! The Sky tab: presets, the sun, haze and the fill colour.

use super::widgets::{Slider, checkbox, colour, tip};
use crate::scene::Settings;
use crate::sky::{Auto, Colour, Light, Preset, SkySettings, Sun};
use imgui::Ui;

pub fn build(ui: &Ui, settings: &mut Settings) {
    let (sky, default) = (&mut settings.sky, SkySettings::default());
    for preset in Preset::ALL {
        if ui.button(preset.name()) {
            preset.apply(sky);
        }
        tip(ui, "A preset: it replaces the layers, the sun and the haze.");
        ui.same_line();
    }
    ui.new_line();
    checkbox(
        ui,
        "Plain, as in the paper",
        &mut sky.plain,
        "The first image alone: no sun, haze, dither or anti-tiling.",
    );
    ui.disabled(sky.plain, || {
        let mut hour = sky.sun.hour();
        if Slider::new("Time of day", Sun::HOUR, "%.2f h").show(
            ui,
            &mut hour,
            default.sun.hour(),
            "The sun rises at 6 and sets at 18.",
        ) {
            sky.sun = Sun::at_hour(hour);
        }
        let azimuth = Slider::new("Sun azimuth", Sun::AZIMUTH, "%.1f°").span(0.0, 360.0);
        azimuth.show(ui, &mut sky.sun.azimuth, default.sun.azimuth, "Clockwise from north.");
        let elevation = Slider::new("Sun elevation", Sun::ELEVATION, "%.1f°").span(-18.0, 90.0);
        elevation.show(ui, &mut sky.sun.elevation, default.sun.elevation, "Above the horizon.");
        Slider::new("Haze", SkySettings::HAZE, "%.2f").show(
            ui,
            &mut sky.haze,
            default.haze,
            "How soon clouds fade with distance.",
        );
    });

    let (mut fill, mut automatic) = (Colour::from_vec3(Light::of(sky).fill), sky.fill == Auto::Auto);
    if colour(ui, "Fill colour", &mut fill, "The cube map below the horizon, and the body of the sea.") {
        (sky.fill, automatic) = (Auto::Fixed(fill), false);
    }
    if checkbox(ui, "The fill follows the light", &mut automatic, "Use the sea's colour at this time of day.")
    {
        sky.fill = if automatic { Auto::Auto } else { Auto::Fixed(fill) };
    }
}
