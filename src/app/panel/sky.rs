//! The Sky tab: presets, the sun or the date, the air and the fill colour.

use super::Action;
use super::controls::section;
use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{button, checkbox, colour, label_of, spelt, tip, tooltip_of};
use crate::scene::{Settings, Stage};
use crate::setting::{Choice, Declared, Scale, Section};
use crate::sky::{Auto, Date, Day, Preset, SkySettings, Sun};
use imgui::Ui;

const MINUTES_PER_HOUR: u32 = 60;
const PRESETS_IN_A_ROW: usize = 4;
/// The visibility that fog starts with, in metres.
const USUAL_FOG: f64 = 500.0;

/// `day` is what the time of day was last dragged along.
pub fn build(
    ui: &Ui,
    typing: &mut Typing,
    settings: &mut Settings,
    day: &mut Option<Day>,
    stage: &Stage,
) -> Option<Action> {
    let action = presets(ui, &mut settings.sky);
    ui.disabled(settings.sky.layers.is_empty(), || section(ui, typing, Section::Style, settings));
    if settings.sky.date == Auto::Auto {
        ui.disabled(settings.sky.plain, || time_of_day(ui, typing, &mut settings.sky.sun, day));
        section(ui, typing, Section::Sun, settings);
    } else {
        ui.disabled(settings.sky.plain, || date(ui, typing, settings));
    }
    section(ui, typing, Section::Air, settings);
    fill(ui, typing, &mut settings.sky, stage);
    ui.disabled(settings.sky.plain, || {
        real_sky(ui, settings);
        ui.same_line();
        fog(ui, typing, &mut settings.sky);
    });
    action
}

/// Makes the clock show `date` at the viewer's present time.
fn set_clock(settings: &mut Settings, date: Date) {
    settings.sky.date = Auto::Fixed(Date(date.0 - settings.viewer.time * settings.sky.clock_rate));
}

fn real_sky(ui: &Ui, settings: &mut Settings) {
    let mut is_real = settings.sky.date != Auto::Auto;
    if checkbox(
        ui,
        "Real date and place",
        &mut is_real,
        "Put the sun, the moon and the stars where they really are.",
    ) {
        settings.sky.date = Auto::Auto;
        if is_real {
            set_clock(settings, Date::now());
        }
    }
}

/// The clock, which shows the date that it has run on to.
fn date(ui: &Ui, typing: &mut Typing, settings: &mut Settings) {
    let Some(present) = settings.sky.date_at(settings.viewer.time) else { return };
    let shown = Auto::Fixed(Date(present.0.floor()));
    let mut typed = shown;
    let about = SkySettings::about("date");
    spelt(ui, typing, &label_of(about), &mut typed, &tooltip_of(about));
    let rate = settings.sky.clock_rate;
    section(ui, typing, Section::Clock, settings);
    if button(ui, "Now", "Set the date from this computer's clock.") {
        typed = Auto::Fixed(Date::now());
    }
    match typed {
        Auto::Auto => settings.sky.date = Auto::Auto,
        Auto::Fixed(date) if typed != shown => set_clock(settings, date),
        Auto::Fixed(_) if rate != settings.sky.clock_rate => set_clock(settings, present),
        Auto::Fixed(_) => {}
    }
}

fn fog(ui: &Ui, typing: &mut Typing, sky: &mut SkySettings) {
    let mut is_foggy = sky.visibility != Auto::Auto;
    if checkbox(ui, "Fog", &mut is_foggy, "A fog on the sea, which you can climb out of.") {
        sky.visibility = if is_foggy { Auto::Fixed(USUAL_FOG) } else { Auto::Auto };
    }
    if let Auto::Fixed(metres) = &mut sky.visibility {
        let slider = Slider::of(SkySettings::about("visibility"), SkySettings::range("visibility"));
        slider.show(ui, typing, metres, USUAL_FOG);
    }
}

fn presets(ui: &Ui, sky: &mut SkySettings) -> Option<Action> {
    let mut action = None;
    for (index, &(preset, name)) in Preset::NAMED.iter().enumerate() {
        if index % PRESETS_IN_A_ROW > 0 {
            ui.same_line();
        }
        if ui.button(name.replace('-', " ")) {
            let before = sky.clone();
            preset.apply(sky);
            sky.take_own_images(&before);
            action = (*sky != before).then_some(Action::Blend);
        }
        tip(
            ui,
            "A preset: the layers, the sun and the air change over to it. The images that you opened stay.",
        );
    }
    action
}

fn fill(ui: &Ui, typing: &mut Typing, sky: &mut SkySettings, stage: &Stage) {
    let about = SkySettings::about("fill");
    let mut fill = sky.fill.fixed().or_else(|| stage.fill()).unwrap_or(sky.plain_fill());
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
