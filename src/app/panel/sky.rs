//! The Sky tab: presets, the sun, haze and the fill colour.

use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{checkbox, colour, tip};
use crate::scene::Settings;
use crate::sky::{Auto, Colour, Day, Light, Preset, SkySettings, Sun};
use imgui::Ui;

/// `day` is what the time of day was last dragged along.
pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, day: &mut Option<Day>) {
    let sky = &mut settings.sky;
    let default = SkySettings::default();
    for preset in Preset::ALL {
        if ui.button(preset.name()) {
            let before = sky.clone();
            preset.apply(sky);
            sky.take_own_images(&before);
        }
        tip(ui, "A preset: it replaces the layers, the sun and the haze. The images that you opened stay.");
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
        time_of_day(ui, typing, &mut sky.sun, day);
        let azimuth = Slider::new("Sun azimuth", Sun::AZIMUTH, 1).span(0.0, 360.0);
        azimuth.show(ui, typing, &mut sky.sun.azimuth, default.sun.azimuth, "Clockwise from north.");
        let elevation = Slider::new("Sun elevation", Sun::ELEVATION, 1).span(-18.0, 90.0);
        elevation.show(ui, typing, &mut sky.sun.elevation, default.sun.elevation, "Above the horizon.");
        Slider::new("Haze", SkySettings::HAZE, 2).show(
            ui,
            typing,
            &mut sky.haze,
            default.haze,
            "How soon clouds fade with distance.",
        );
    });

    let (mut fill, mut automatic) = (Colour::from_vec3(Light::of(sky).fill), sky.fill == Auto::Auto);
    if colour(
        ui,
        typing,
        "Fill colour",
        &mut fill,
        "The cube map below the horizon, and the body of the sea.",
    ) {
        (sky.fill, automatic) = (Auto::Fixed(fill), false);
    }
    if checkbox(ui, "The fill follows the light", &mut automatic, "Use the sea's colour at this time of day.")
    {
        sky.fill = if automatic { Auto::Auto } else { Auto::Fixed(fill) };
    }
}

fn time_of_day(ui: &Ui, typing: &mut Typing, sun: &mut Sun, day: &mut Option<Day>) {
    day.take_if(|day| day.sun() != *sun);
    let day = day.get_or_insert_with(|| Day::through(*sun));
    let mut hour = day.hour();
    let slider = Slider::new("Time of day", Sun::HOUR, 2).caption(clock).parser(Sun::parse_hour);
    let help = "The sun rises at 6 and sets at 18. Dragging moves it on from where it is. A typed time, such as \
                17:30, puts it where --time-of-day does.";
    if !slider.show(ui, typing, &mut hour, Sun::default().hour(), help) {
        return;
    }
    let dragged = ui.is_item_active();
    *day = if dragged { day.at(hour) } else { Day::through(Sun::at_hour(hour)) };
    *sun = day.sun();
}

fn clock(hour: f64) -> String {
    let minutes = (hour * 60.0).round() as u32;
    format!("{}:{:02}", minutes / 60, minutes % 60)
}
