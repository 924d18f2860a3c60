//! The View tab: the text's size, full screen and recording.

use super::widgets::{button, checkbox};
use super::{Action, Readings};
use crate::app::text_size::TextSize;
use imgui::{StyleColor, Ui};

const RECORDING_COLOUR: [f32; 4] = [0.75, 0.1, 0.1, 1.0];

pub fn build(ui: &Ui, size: TextSize, full_screen: &mut bool, readings: &Readings) -> Option<Action> {
    let mut action = None;
    for (label, help, wanted) in [
        (" − ", "Smaller text (Ctrl+minus).", size.smaller()),
        (" + ", "Larger text (Ctrl+plus), as far as the window has room.", size.larger()),
        ("Reset", "The usual size (Ctrl+0).", TextSize::default()),
    ] {
        let _disabled = ui.begin_disabled(wanted == size);
        if button(ui, label, help) {
            action = Some(Action::SizeText(wanted));
        }
        ui.same_line();
    }
    ui.text(format!("Text size {}%", size.percent()));
    checkbox(ui, "Full screen", full_screen, "Fill the screen (F11). Escape leaves it.");

    let _colours = [StyleColor::Button, StyleColor::ButtonHovered]
        .map(|part| readings.recorded.map(|_| ui.push_style_color(part, RECORDING_COLOUR)));
    let label = match readings.recorded {
        Some(time) => format!("Stop recording ({} s)###record", time.as_secs()),
        None => "Record a clip###record".into(),
    };
    let help = "Record the window as a new GIF in the current folder (F9). F1 hides the panel from it.";
    if button(ui, &label, help) {
        action = Some(Action::Record);
    }
    action
}
