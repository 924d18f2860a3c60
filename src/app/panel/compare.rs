//! The Compare tab: what is painted, the split screen, and the paper's figure 6.

use super::controls::{section, section_of};
use super::typed::Typing;
use super::widgets::{checkbox, label_of, tooltip_of};
use crate::scene::{Compare, Settings, Split};
use crate::setting::{Declared, Section};
use imgui::Ui;

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, figure_open: &mut bool) {
    section(ui, typing, Section::Compare, settings);

    let compare = &mut settings.compare;
    let about = Compare::about("split");
    let mut split_on = compare.split.is_some();
    if checkbox(ui, &label_of(about), &mut split_on, &tooltip_of(about)) {
        compare.split = if split_on { Some(Split::default()) } else { None };
        compare.frozen = None;
    }
    if let Some(split) = &mut compare.split {
        let before = *split;
        section_of(ui, typing, Section::Split, split, &mut Split::default(), settings.sky.plain);
        let sides_changed = split.left != before.left || split.right != before.right;
        if sides_changed && !split.has_static() {
            compare.frozen = None;
        }
    }
    checkbox(
        ui,
        "Figure 6",
        figure_open,
        "The paper's figure of results, live, with room for a scan of the original. It takes the paper's set-up.",
    );
    section(ui, typing, Section::Outside, settings);
    ui.separator();
    ui.text_disabled("What the paper leaves open in its mesh");
    section(ui, typing, Section::Grid, settings);
}
