//! The Sky tab: presets, the sun, haze and the fill colour.

use super::controls::section;
use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{checkbox, colour, label_of, tip, tooltip_of};
use crate::scene::Settings;
use crate::setting::{Choice, Declared, Scale, Section};
use crate::sky::{Auto, Colour, Day, Light, Preset, SkySettings, Sun};
use imgui::Ui;

const MINUTES_PER_HOUR: u32 = 60;

/// `day` is what the time of day was last dragged along.
pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, day: &mut Option<Day>) {
    presets(ui, &mut settings.sky);
    section(ui, typing, Section::Style, settings);
    ui.disabled(settings.sky.plain, || time_of_day(ui, typing, &mut settings.sky.sun, day));
    section(ui, typing, Section::Sun, settings);
    section(ui, typing, Section::Air, settings);
    fill(ui, typing, &mut settings.sky);
}

fn presets(ui: &Ui, sky: &mut SkySettings) {
    for &(preset, name) in Preset::NAMED {
        if ui.button(name.replace('-', " ")) {
            let before = sky.clone();
            preset.apply(sky);
            sky.take_own_images(&before);
        }
        tip(ui, "A preset: it replaces the layers, the sun and the haze. The images that you opened stay.");
        ui.same_line();
    }
    ui.new_line();
}

fn fill(ui: &Ui, typing: &mut Typing, sky: &mut SkySettings) {
    let about = SkySettings::about("fill");
    let mut fill = Colour::from_vec3(Light::of(sky).fill);
    if colour(ui, typing, &label_of(about), &mut fill, &tooltip_of(about)) {
        sky.fill = Auto::Fixed(fill);
    }
    let mut automatic = sky.fill == Auto::Auto;
    if checkbox(ui, "The fill follows the light", &mut automatic, "Use the sea's colour at this time of day.")
    {
        sky.fill = if automatic { Auto::Auto } else { Auto::Fixed(fill) };
    }
}

fn time_of_day(ui: &Ui, typing: &mut Typing, sun: &mut Sun, day: &mut Option<Day>) {
    day.take_if(|day| day.sun() != *sun);
    let day = day.get_or_insert_with(|| Day::through(*sun));
    let mut hour = day.hour();
    let help = "The sun rises at 6 and sets at 18. Dragging moves it on from where it is. A typed time, such as \
                17:30, puts it where --time-of-day does.";
    let slider = Slider::new(Sun::HOUR_NAME, "Time of day", help, Sun::HOUR, Scale::linear(2));
    if !slider.caption(clock).parser(Sun::parse_hour).show(ui, typing, &mut hour, Sun::default().hour()) {
        return;
    }
    let dragged = ui.is_item_active();
    *day = if dragged { day.at(hour) } else { Day::through(Sun::at_hour(hour)) };
    *sun = day.sun();
}

fn clock(hour: f64) -> String {
    let minutes = (hour * f64::from(MINUTES_PER_HOUR)).round() as u32;
    format!("{}:{:02}", minutes / MINUTES_PER_HOUR, minutes % MINUTES_PER_HOUR)
}
