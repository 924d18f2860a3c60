//! The window that follows one direction through the paper's equations 2 to 5.

use super::MARGIN;
use super::widgets::title;
use crate::app::gui::{DIM_TEXT, WHITE, fitted, shape_of, texture_id};
use crate::gl::Texture;
use crate::mapping::{Face, Mapping, Trace, on_cube};
use crate::scene::Specimen;
use glam::{DVec2, DVec3, Vec2};
use imgui::{Condition, DrawListMut, Ui};

/// The colour of all that marks the followed direction.
pub const FOLLOWED: [f32; 4] = [1.0, 0.25, 0.8, 1.0];
const SHADOW: [f32; 4] = [0.0, 0.0, 0.0, 0.7];

// Lengths on screen are in font sizes.
const WIDTH: f32 = 24.0;
const IMAGE_SIDE: f32 = 7.0;
const RING_RADIUS: f32 = 0.55;
const RING_WIDTH: f32 = 0.16;
/// A point of the cube that is this near to a keypoint's is that keypoint.
const SAME_POINT: f64 = 1e-9;

/// A ring that shows on any background, for a font of size `em`.
pub fn ring(list: &DrawListMut, at: Vec2, em: f32, colour: [f32; 4]) {
    list.add_circle(at.to_array(), RING_RADIUS * em, SHADOW).thickness(2.0 * RING_WIDTH * em).build();
    list.add_circle(at.to_array(), RING_RADIUS * em, colour).thickness(RING_WIDTH * em).build();
}

/// Returns whether the window is still open. It stands above the y `foot`, and `image` is m.
pub fn window(
    ui: &Ui,
    specimen: &Specimen,
    trace: &Trace,
    image: Option<&Texture>,
    side: Option<String>,
    foot: f32,
) -> bool {
    let em = ui.current_font_size();
    let corner = Vec2::new(ui.io().display_size[0], foot) - MARGIN;
    let largest = (corner - MARGIN).max(Vec2::splat(em));
    let width = largest.x.min(WIDTH * em);
    let mut open = true;
    ui.window(title("Follow a ray", side))
        .position(corner.to_array(), Condition::Always)
        .position_pivot([1.0, 1.0])
        .size_constraints([width, 0.0], [width, largest.y])
        .always_auto_resize(true)
        .bg_alpha(1.0)
        .opened(&mut open)
        .build(|| {
            let _wrap = ui.push_text_wrap_pos();
            equations(ui, specimen, trace);
            ui.separator();
            if let Some(image) = image {
                picture(ui, specimen, trace, image);
                ui.same_line();
            }
            ui.group(|| outcome(ui, specimen, trace));
        });
    open
}

fn triple(point: DVec3) -> String {
    format!("({:.3}, {:.3}, {:.3})", point.x, point.y, point.z)
}

fn pair(point: DVec2) -> String {
    format!("({:.3}, {:.3})", point.x, point.y)
}

fn equations(ui: &Ui, specimen: &Specimen, trace: &Trace) {
    let Trace { p, t, hit, .. } = *trace;
    let r = specimen.shell.depth();
    let is_keypoint =
        specimen.mesh.keypoints.iter().any(|keypoint| on_cube(keypoint.position).distance(p) < SAME_POINT);
    let kind = if is_keypoint { "Keypoint" } else { "Point" };
    ui.text_colored(FOLLOWED, format!("{kind} p = {}, {} face", triple(p), Face::locate(p).0.heading()));
    ui.text_colored(
        DIM_TEXT,
        format!("In cloud heights of {:.0} m, r = {r:.2}, R = r + 1", specimen.sheet.distance()),
    );
    ui.text(format!("(2)  x² + y² + (z + {r:.2})² = {:.2}²", r + 1.0));
    ui.text("(3)  x/px = y/py = z/pz = t, which in (2) gives");
    ui.indent();
    ui.text(solved(trace, r));
    ui.unindent();
    let coordinate = |name: &str, along: f64, at: f64| format!("{name} = {t:.4} × {along:.3} = {at:.4}");
    ui.text(format!("(4)  {}", coordinate("xd = t·px", p.x, hit.x)));
    ui.text(format!("(5)  {}", coordinate("yd = t·py", p.y, hit.y)));
    ui.text(format!("The hit is d = {}", triple(hit)));
}

/// The formula for t, and the same in numbers.
fn solved(&Trace { p, t, .. }: &Trace, r: f64) -> String {
    let squared = p.length_squared();
    let root = t * squared + r * p.z;
    let numbers = format!("({:.3} + {root:.3}) / {squared:.3} = {t:.4}", -r * p.z);
    format!("t = (−r·pz + sqrt(r²·pz² + |p|²·(R² − r²))) / |p|²\n  = {numbers}")
}

/// The image m, with the place that the ray really meets and the one that is drawn.
fn picture(ui: &Ui, specimen: &Specimen, trace: &Trace, image: &Texture) {
    let em = ui.current_font_size();
    let size = fitted(shape_of(image), Vec2::splat(IMAGE_SIDE * em));
    let corner = Vec2::from(ui.cursor_screen_pos());
    imgui::Image::new(texture_id(image), size.to_array()).build(ui);
    let list = ui.get_window_draw_list();
    let place = |ground| corner + specimen.image_place(ground).as_vec2() * size;
    ring(&list, place(trace.hit.truncate()), em, FOLLOWED);
    if let Some(mapped) = trace.mapped {
        ring(&list, place(mapped.ground), em / 2.0, WHITE);
    }
}

fn outcome(ui: &Ui, specimen: &Specimen, trace: &Trace) {
    ui.text_colored(FOLLOWED, format!("Hit in m: {}", pair(specimen.image_place(trace.hit.truncate()))));
    if let Some(mapped) = trace.mapped {
        ui.text(format!("Drawn: {}", pair(specimen.image_place(mapped.ground))));
        ui.text(format!("Error: {:.3}°", mapped.error_deg));
    }
    let is_paper = specimen.sheet.mapping() == Mapping::Paper;
    let note = match (trace.p.z < 0.0, trace.mapped.is_some()) {
        (false, true) if specimen.lit => "Both places include the shift of anti-tiling.",
        (false, true) => return,
        (false, false) => "The mesh does not cover this direction, so the layer is not drawn here.",
        (true, true) => "Below the horizon. The paper's mesh draws m here too, as if there were no planet.",
        (true, false) if is_paper && !specimen.lit => {
            "Below the mesh's lowest row: the cube has the fill colour."
        }
        (true, false) => "Below the horizon: the layer is not drawn, and the cube has the ground's colour.",
    };
    ui.text_colored(DIM_TEXT, note);
}
