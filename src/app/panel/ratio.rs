//! The planet's size: a slider that shows the R/r in use, and a button that says where it comes from.

use super::slider::Slider;
use super::typed::Typing;
use super::widgets::tip;
use crate::scene::Settings;
use crate::setting::{Declared, Ratio, parse_ratio};
use crate::sky::SkySettings;
use imgui::{MouseButton, Ui};

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings) {
    let in_use = SkySettings { ratio: settings.ratio(), ..settings.sky.clone() }.lowest_ratio();
    let ratio = &mut settings.sky.ratio;
    let mut value = in_use;
    let slider = Slider::of(SkySettings::about("ratio"), SkySettings::RATIO).parser(parse_ratio);
    if slider.show(ui, typing, &mut value, in_use) {
        let is_reset = ui.is_mouse_clicked(MouseButton::Right);
        *ratio = if is_reset { Ratio::Auto } else { Ratio::Fixed(value) };
    }
    let (label, next) = match ratio {
        Ratio::Auto => ("auto###planet", Ratio::Earth),
        Ratio::Earth => ("earth###planet", Ratio::Auto),
        Ratio::Fixed(_) => ("fixed###planet", Ratio::Auto),
    };
    ui.same_line();
    if ui.button(label) {
        *ratio = next;
    }
    tip(ui, "Where R/r comes from. Click for auto, and again for the Earth.");
}
