//! The window that shows the cube map unfolded, with its size and what it costs.

use super::density_change::DensityChange;
use super::widgets::{checkbox, label_of, tip, title, tooltip_of};
use super::{MARGIN, Panel, Readings, SIDES};
use crate::mapping::Face;
use crate::scene::Settings;
use crate::setting::Declared;
use crate::sky::{Auto, SkySettings};
use imgui::{Condition, Ui};

// Lengths on screen are in logical pixels.
const CROSS_SIZE: [f32; 2] = [4.0 * Panel::FACE_WIDTH, 3.0 * Panel::FACE_WIDTH];
/// Where a face's name is, from the face's top left.
const NAME_PLACE: [f32; 2] = [3.0, Panel::FACE_WIDTH - 15.0];
const NAME_COLOUR: [f32; 4] = [1.0, 1.0, 1.0, 0.75];
const CONTROL_INSET: f32 = 6.0;
/// From one control down to the next.
const CONTROL_PITCH: f32 = 28.0;
const LEAST_OFFERED_SIZE: u32 = 32;
const METRES_PER_KILOMETRE: f64 = 1000.0;

/// What the unfolded cube shows.
pub struct Preview {
    pub mesh: bool,
    /// Which side of a split screen, from the left. Export and figure 6 follow it.
    pub side: usize,
    pub(super) density: DensityChange,
}

impl Preview {
    /// The place of the sky among those on screen.
    pub fn side(&self, settings: &Settings) -> usize {
        if settings.compare.split.is_some() { self.side } else { 0 }
    }

    /// The name of the sky, if there are two.
    pub fn side_name(&self, settings: &Settings) -> Option<String> {
        let split = settings.compare.split?;
        let source = [split.left, split.right][self.side];
        Some(format!("{} side, {}", SIDES[self.side].to_lowercase(), source.name()))
    }
}

pub fn build(ui: &Ui, settings: &mut Settings, readings: &Readings, preview: &mut Preview) {
    let left = ui.io().display_size[0] - CROSS_SIZE[0] - 3.0 * MARGIN;
    let window = ui.window(title("Cube map", preview.side_name(settings)));
    window
        .position([left, MARGIN], Condition::Always)
        .always_auto_resize(true)
        .build(|| contents(ui, settings, readings, preview));
}

/// What the window holds. Where there is no room for it, the View tab holds this.
pub fn contents(ui: &Ui, settings: &mut Settings, readings: &Readings, preview: &mut Preview) {
    let corner = ui.cursor_screen_pos();
    cross(ui, corner, readings);
    let below = ui.cursor_screen_pos();
    corner_controls(ui, corner, settings, readings, preview);
    ui.set_cursor_screen_pos(below);
    read_out(ui, settings, readings);
    for line in preview.density.lines() {
        ui.text(line);
        tip(ui, "What the last change of density gained, and what it cost on this GPU.");
    }
}

/// The six faces, with their names.
fn cross(ui: &Ui, corner: [f32; 2], readings: &Readings) {
    if let Some(texture) = readings.unfolded {
        imgui::Image::new(texture, CROSS_SIZE).build(ui);
    }
    for face in Face::ALL {
        let [x, y] = face.cross_cell().map(|cells| cells as f32 * Panel::FACE_WIDTH);
        let at = [corner[0] + x + NAME_PLACE[0], corner[1] + y + NAME_PLACE[1]];
        ui.get_window_draw_list().add_text(at, NAME_COLOUR, face.name());
    }
}

/// The controls sit in the corners that the cross leaves empty.
fn corner_controls(
    ui: &Ui,
    corner: [f32; 2],
    settings: &mut Settings,
    readings: &Readings,
    preview: &mut Preview,
) {
    let right = corner[0] + 2.0 * Panel::FACE_WIDTH + MARGIN;
    let top = corner[1] + CONTROL_INSET;
    ui.set_cursor_screen_pos([right, top]);
    let mut dynamic = settings.compare.frozen.is_none();
    ui.disabled(settings.compare.split.is_some(), || {
        let help = "Off freezes the cube map, as a classic sky box is frozen.";
        if checkbox(ui, "Dynamic", &mut dynamic, help) {
            settings.compare.frozen = if dynamic { None } else { Some(settings.viewer) };
        }
    });
    ui.set_cursor_screen_pos([right, top + CONTROL_PITCH]);
    let help = "The first layer's triangles, with its keypoints in red. A mesh too fine to make out here is \
                left off; the Compare tab draws it on the sky.";
    checkbox(ui, "Mesh", &mut preview.mesh, help);
    ui.set_cursor_screen_pos([right, top + 2.0 * Panel::FACE_WIDTH + CONTROL_INSET]);
    ui.text(label_of(SkySettings::about("size")));
    ui.set_cursor_screen_pos([right, ui.cursor_screen_pos()[1]]);
    face_size(ui, &mut settings.sky.size, readings);
    if settings.compare.split.is_some() {
        for (side, name) in SIDES.into_iter().enumerate() {
            ui.set_cursor_screen_pos([corner[0], top + CONTROL_PITCH * side as f32]);
            ui.radio_button(name, &mut preview.side, side);
            tip(ui, "The side of the split screen that is shown here and in figure 6, and is exported.");
        }
    }
}

/// The viewer's place, and the timings.
fn read_out(ui: &Ui, settings: &Settings, readings: &Readings) {
    let timings = readings.timings;
    let kilometres = settings.viewer.position / METRES_PER_KILOMETRE;
    ui.text(format!("East {:.2} km, north {:.2} km", kilometres.x, kilometres.y));
    ui.text(format!("Altitude {:.0} m, speed {:.0} m/s", settings.viewer.altitude, settings.travel.speed));
    ui.text(format!("Frame {:.1} ms, {:.0} a second", timings.frame_ms, timings.frames_per_second));
    let cost = match timings.update_ms {
        Some(ms) => format!(", {ms:.2} ms each"),
        None => String::new(),
    };
    ui.text(format!("{:.0} updates a second{cost}", timings.updates_per_second));
    tip(ui, "Only what is looked at is drawn finely, and each part only when its clouds have moved.");
    ui.text_disabled("Drag: look   WASD, QE: travel   F1: hide");
}

fn face_size(ui: &Ui, size: &mut Auto<u32>, readings: &Readings) {
    let name = |size: Auto<u32>| match size {
        Auto::Auto => format!("auto ({})", readings.face_size),
        Auto::Fixed(pixels) => format!("{pixels} px"),
    };
    ui.set_next_item_width(2.0 * Panel::FACE_WIDTH - MARGIN);
    if let Some(_list) = ui.begin_combo("##size", name(*size)) {
        let limit = readings.caps.max_face.min(SkySettings::range("size").max as u32);
        let powers = LEAST_OFFERED_SIZE.ilog2()..=limit.ilog2();
        let sizes = powers.map(|power| Auto::Fixed(1 << power));
        for option in [Auto::Auto].into_iter().chain(sizes) {
            if ui.selectable_config(name(option)).selected(option == *size).build() {
                *size = option;
            }
        }
    }
    tip(ui, &tooltip_of(SkySettings::about("size")));
}
