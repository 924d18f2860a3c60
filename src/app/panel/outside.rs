//! The outside view's labels and caption.

use super::MARGIN;
use crate::app::gui::WHITE;
use crate::mapping::Mapping;
use crate::scene::{CUTAWAY, Diagram, Specimen};
use crate::sky::compass_direction;
use glam::{DVec3, Vec2};
use imgui::{DrawListMut, Ui};

// Lengths on screen are in font sizes.
const PADDING: Vec2 = Vec2::new(0.45, 0.2);
const ROUNDING: f32 = 0.3;
const ANCHOR_RADIUS: f32 = 0.2;
const BACKGROUND: [f32; 4] = [0.03, 0.05, 0.09, 1.0];
/// From what each label names to its middle.
const VIEWER_OFFSET: Vec2 = Vec2::new(-3.0, 9.0);
const CUBE_OFFSET: Vec2 = Vec2::new(4.0, 4.5);
const SHELL_OFFSET: Vec2 = Vec2::new(2.5, -4.5);
const PLANET_OFFSET: Vec2 = Vec2::new(-4.0, 2.0);
/// The shell and the planet are named this far out toward the horizon.
const SHELL_ANCHOR: f64 = 0.55;
const PLANET_ANCHOR: f64 = 0.85;
/// And this many degrees right of straight ahead, clear of the panel's windows and the caption.
const SHELL_BEARING: f64 = 32.0;
const PLANET_BEARING: f64 = 215.0;

/// Names the parts of the diagram.
pub fn label(ui: &Ui, diagram: &Diagram) {
    let em = ui.current_font_size();
    let list = ui.get_background_draw_list();
    let level = |bearing: f64| compass_direction(diagram.yaw + bearing, 0.0);
    let horizon = diagram.shell.horizon();
    let on_shell = diagram.shell.lift(level(SHELL_BEARING).truncate() * SHELL_ANCHOR * horizon);
    let below_rim = level(PLANET_BEARING) * PLANET_ANCHOR * horizon - diagram.centre();
    let on_planet = diagram.centre() + below_rim.normalize() * diagram.planet_radius;
    let cube_foot = Diagram::on_cube(level(180.0 - CUTAWAY).signum().with_z(-1.0));
    let labels = [
        ("viewer", DVec3::ZERO, VIEWER_OFFSET),
        ("cube C", cube_foot, CUBE_OFFSET),
        ("shell S, carrying m", on_shell, SHELL_OFFSET),
        ("planet", on_planet, PLANET_OFFSET),
    ];
    let screen = Vec2::from(ui.io().display_size);
    for (name, point, offset) in labels {
        let anchor = diagram.project(point);
        if anchor.clamp(Vec2::ZERO, screen) == anchor {
            let middle = kept_on_screen(ui, name, anchor + offset * em);
            list.add_line(anchor.to_array(), middle.to_array(), WHITE).build();
            list.add_circle(anchor.to_array(), ANCHOR_RADIUS * em, WHITE).filled(true).build();
            plate(ui, &list, name, middle);
        }
    }
}

/// Says what the diagram shows, at the right of the picture and above `foot`. Returns the y of the caption's top.
pub fn caption(ui: &Ui, diagram: &Diagram, specimen: &Specimen, side: Option<String>, foot: f32) -> f32 {
    let side = side.map(|side| format!("The split's {side}\n")).unwrap_or_default();
    let text = format!("{side}{}\n{}", keypoints(diagram, specimen), scale(diagram));
    let half = half_plate(ui, &text);
    let middle = kept_on_screen(ui, &text, Vec2::new(ui.io().display_size[0], foot - MARGIN) - half);
    plate(ui, &ui.get_background_draw_list(), &text, middle);
    middle.y - half.y
}

/// Explains an empty outside view.
pub fn say_no_shell(ui: &Ui) {
    let text = "The outside view needs a cloud layer, and a viewer who is below it.";
    plate(ui, &ui.get_background_draw_list(), text, Vec2::from(ui.io().display_size) / 2.0);
}

fn keypoints(diagram: &Diagram, specimen: &Specimen) -> String {
    let count = specimen.mesh.keypoints.len();
    let text = match specimen.sheet.mapping() {
        Mapping::Paper => format!("paper: {count} keypoints on the cube"),
        Mapping::Adaptive => format!("adaptive: {count} keypoints, flat triangles at the shell"),
        Mapping::Exact => "exact: no keypoints; each pixel solves its own ray".into(),
    };
    if diagram.ray_stride > 1 { format!("{text}\nOne ray in {} is drawn", diagram.ray_stride) } else { text }
}

fn scale(diagram: &Diagram) -> String {
    if diagram.exaggeration == 1.0 {
        return "True scale".into();
    }
    let factor = (10.0 * diagram.exaggeration).round() / 10.0;
    format!("Heights ×{factor} against the planet.\nDirections are true, so m crowds at the rim.")
}

/// Half the size of the plate that holds `text`.
fn half_plate(ui: &Ui, text: &str) -> Vec2 {
    Vec2::from(ui.calc_text_size(text)) / 2.0 + PADDING * ui.current_font_size()
}

/// The place nearest to `middle` at which the plate for `text` is on screen.
fn kept_on_screen(ui: &Ui, text: &str, middle: Vec2) -> Vec2 {
    let inset = half_plate(ui, text) + MARGIN;
    middle.min(Vec2::from(ui.io().display_size) - inset).max(inset)
}

fn plate(ui: &Ui, list: &DrawListMut, text: &str, middle: Vec2) {
    let em = ui.current_font_size();
    let half = half_plate(ui, text);
    let plate = list.add_rect((middle - half).to_array(), (middle + half).to_array(), BACKGROUND);
    plate.filled(true).rounding(ROUNDING * em).build();
    list.add_text((middle - half + PADDING * em).round().to_array(), WHITE, text);
}
