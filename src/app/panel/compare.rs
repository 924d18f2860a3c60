//! The Compare tab: what is painted, the split screen, and the paper's figure 6.

use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{checkbox, choice};
use crate::scene::{Settings, Split};
use imgui::Ui;

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, figure_open: &mut bool) {
    let compare = &mut settings.compare;
    choice(
        ui,
        "Paint",
        &mut compare.paint,
        "The clouds, a checkerboard that shows stretching, or the error as a heat map.",
    );
    checkbox(ui, "Mesh and keypoints on the sky", &mut compare.mesh, "Those of the first layer.");

    let mut split_on = compare.split.is_some();
    if checkbox(
        ui,
        "Split screen",
        &mut split_on,
        "Two skies side by side, reflections included. Drag the line between them.",
    ) {
        (compare.split, compare.frozen) = (split_on.then(Split::default), None);
    }
    if let Some(split) = &mut compare.split {
        let left_changed = choice(
            ui,
            "Left",
            &mut split.left,
            "Static is a classic sky box, drawn where you are when you choose it.",
        );
        let right_changed = choice(ui, "Right", &mut split.right, "The sky to compare with.");
        Slider::new("Line", Split::AT, 2).show(
            ui,
            typing,
            &mut split.at,
            Split::default().at,
            "Where the two meet.",
        );
        if (left_changed || right_changed) && !split.has_static() {
            compare.frozen = None;
        }
    }
    checkbox(
        ui,
        "Figure 6",
        figure_open,
        "The paper's figure of results, live, with room for a scan of the original.",
    );
}
