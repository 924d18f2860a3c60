//! The controls that follow from the settings' tables.

use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{checkbox, choice, colour, label_of, spelt, tooltip_of};
use crate::scene::Settings;
use crate::setting::{Entry, Field, Group, Needs, Section};
use imgui::Ui;

/// The parts of a pair.
const AXES: [&str; 2] = ["east", "north"];

/// Draws each setting that belongs in `section`, apart from those in a list or an optional group.
pub fn section(ui: &Ui, typing: &mut Typing, section: Section, settings: &mut Settings) {
    let plain = settings.sky.plain;
    section_of(ui, typing, section, settings, &mut Settings::default(), plain);
}

/// As [`section`], for one struct. A slider is reset to its value in `defaults`, which is of the same type.
pub fn section_of(
    ui: &Ui,
    typing: &mut Typing,
    section: Section,
    group: &mut dyn Group,
    defaults: &mut dyn Group,
    plain: bool,
) {
    for index in 0..group.count() {
        let control = group.entry(index).about.control;
        let available = match control.needs {
            Needs::Nothing => true,
            Needs::Light => !plain,
            Needs::Value { key, text } => group.get(key).field.text() == text,
        };
        let entry = group.entry(index);
        match (entry.field, defaults.entry(index).field) {
            (Field::Group(inner), Field::Group(defaults)) => {
                section_of(ui, typing, section, inner, defaults, plain)
            }
            (field, default) if control.section == section => {
                if section == Section::Switches {
                    ui.same_line();
                }
                let _disabled = ui.begin_disabled(!available);
                show(ui, typing, Entry { field, ..entry }, default);
            }
            _ => {}
        }
    }
}

/// Draws one setting's control.
fn show(ui: &Ui, typing: &mut Typing, entry: Entry, default: Field) {
    let Entry { about, field } = entry;
    let label = label_of(about);
    let help = tooltip_of(about);
    match (field, default) {
        (Field::Number(value, range), Field::Number(default, _)) => {
            Slider::of(about, range).show(ui, typing, value, *default);
        }
        (Field::Pair(pair, range), Field::Pair(default, _)) => {
            for (index, axis) in AXES.into_iter().enumerate() {
                let slider = Slider::of(about, range).label(format!("{label} {axis}"));
                slider.show(ui, typing, &mut pair[index], default[index]);
            }
        }
        (Field::Switch(value), _) => {
            checkbox(ui, &label, value, &help);
        }
        (Field::Spelt(value), _) => spelt(ui, typing, &label, value, &help),
        (Field::Choice(value), _) => choice(ui, &label, value, &help),
        (Field::Colour(value), _) => {
            colour(ui, typing, &label, value, &help);
        }
        // Any other kind can be changed only by a control of its own.
        (field, _) => ui.label_text(label, field.text()),
    }
}
