//! The panel's first rows: what changes many settings at once.

use super::widgets::button;
use super::{Action, Readings};
use crate::scene::Settings;
use crate::setting::Ratio;
use imgui::Ui;

/// Offers the settings that the last run kept, until the user takes or declines them.
pub fn offer(ui: &Ui, offer: &mut Option<Settings>) -> Option<Action> {
    offer.as_ref()?;
    let restore = button(ui, "Restore the last run's settings", "Go on from where you left off.");
    ui.same_line();
    if button(ui, "Not now", "Hide this. They are kept until you change a setting.") {
        *offer = None;
    }
    ui.separator();
    if restore { Some(Action::Restore) } else { None }
}

/// Takes the paper's mapping, density and ratio, and the image alone.
pub fn use_papers_set_up(settings: &mut Settings) {
    settings.sky.use_paper();
    settings.sky.ratio = Ratio::Auto;
}

pub fn build(ui: &Ui, settings: &mut Settings, readings: &Readings) -> Option<Action> {
    if button(ui, "Paper's set-up", "The paper's 25 keypoints and its ratio, with the image alone.") {
        use_papers_set_up(settings);
    }
    ui.same_line();
    if button(ui, "Defaults", "Reset every setting. Your place and the images that you opened stay.") {
        let mut defaults =
            Settings { viewer: settings.viewer, camera: settings.camera, ..Settings::default() };
        defaults.sky.take_own_images(&settings.sky);
        *settings = defaults;
    }

    let mut pressed = None;
    for (label, help, possible, action) in [
        ("Undo", "Take back the last change (Ctrl+Z).", readings.can_undo, Action::Undo),
        ("Redo", "Make it again (Ctrl+Shift+Z or Ctrl+Y).", readings.can_redo, Action::Redo),
    ] {
        ui.same_line();
        let _disabled = ui.begin_disabled(!possible);
        if button(ui, label, help) {
            pressed = Some(action);
        }
    }
    pressed
}
