//! The Compare tab: what is painted, the split screen, and the paper's figure 6.

use super::widgets::{Slider, checkbox, choice};
use crate::scene::{Settings, Source, Split};
use imgui::Ui;

pub fn build(ui: &Ui, settings: &mut Settings, figure_open: &mut bool) {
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
        choice(
            ui,
            "Left",
            &mut split.left,
            "Static is a classic sky box, drawn where you are when you choose it.",
        );
        choice(ui, "Right", &mut split.right, "The sky to compare with.");
        Slider::new("Line", Split::AT, "%.2f").show(
            ui,
            &mut split.at,
            Split::default().at,
            "Where the two meet.",
        );
        let has_static = [split.left, split.right].contains(&Source::Static);
        compare.frozen = compare.frozen.filter(|_| has_static);
    }
    checkbox(
        ui,
        "Figure 6",
        figure_open,
        "The paper's figure of results, live, with room for a scan of the original.",
    );
}
