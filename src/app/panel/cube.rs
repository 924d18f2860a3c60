//! The window that shows the cube map unfolded, with its size and what it costs.

use super::widgets::{checkbox, tip, title, tooltip_of};
use super::{MARGIN, Panel, Readings, SIDES, WIDTH};
use crate::mapping::Face;
use crate::scene::Settings;
use crate::setting::Declared;
use crate::sky::{Auto, SkySettings};
use imgui::{Condition, Ui};

/// What the unfolded cube shows.
pub struct Preview {
    pub mesh: bool,
    /// Which side of a split screen, from the left. Export and figure 6 follow it.
    pub side: usize,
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
    let size = [4.0 * Panel::FACE_WIDTH, 3.0 * Panel::FACE_WIDTH];
    let left = (ui.io().display_size[0] - size[0] - 3.0 * MARGIN).max(WIDTH + 2.0 * MARGIN);
    ui.window(title("Cube map", preview.side_name(settings))).position([left, MARGIN], Condition::Always).always_auto_resize(true).build(|| {
        let corner = ui.cursor_screen_pos();
        if let Some(texture) = readings.unfolded {
            imgui::Image::new(texture, size).build(ui);
        }
        for face in Face::ALL {
            let [x, y] = face.cross_cell().map(|cells| cells as f32 * Panel::FACE_WIDTH);
            let at = [corner[0] + x + 3.0, corner[1] + y + Panel::FACE_WIDTH - 15.0];
            ui.get_window_draw_list().add_text(at, [1.0, 1.0, 1.0, 0.75], face.name());
        }

        // The controls sit in the corners that the cross leaves empty.
        let (below, right) = (ui.cursor_screen_pos(), corner[0] + 2.0 * Panel::FACE_WIDTH + MARGIN);
        ui.set_cursor_screen_pos([right, corner[1] + 6.0]);
        let mut dynamic = settings.compare.frozen.is_none();
        ui.disabled(settings.compare.split.is_some(), || {
            if checkbox(
                ui,
                "Dynamic",
                &mut dynamic,
                "Off freezes the cube map, as a classic sky box is frozen.",
            ) {
                settings.compare.frozen = (!dynamic).then_some(settings.viewer);
            }
        });
        ui.set_cursor_screen_pos([right, corner[1] + 34.0]);
        checkbox(ui, "Mesh", &mut preview.mesh, "The first layer's triangles, with its keypoints in red. A mesh too fine to make out here is left off; the Compare tab draws it on the sky.");
        ui.set_cursor_screen_pos([right, corner[1] + 2.0 * Panel::FACE_WIDTH + 12.0]);
        ui.text("Face size");
        ui.set_cursor_screen_pos([right, ui.cursor_screen_pos()[1]]);
        face_size(ui, &mut settings.sky.size, readings);
        if settings.compare.split.is_some() {
            for (side, name) in SIDES.into_iter().enumerate() {
                ui.set_cursor_screen_pos([corner[0], corner[1] + 6.0 + 28.0 * side as f32]);
                ui.radio_button(name, &mut preview.side, side);
                tip(ui, "The side of the split screen that is shown here and in figure 6, and is exported.");
            }
        }
        ui.set_cursor_screen_pos(below);

        let (viewer, timings) = (settings.viewer, readings.timings);
        ui.text(format!("East {:.2} km, north {:.2} km", viewer.position.x / 1e3, viewer.position.y / 1e3));
        ui.text(format!("Altitude {:.0} m, speed {:.0} m/s", viewer.altitude, settings.travel.speed));
        ui.text(format!("Frame {:.1} ms, {:.0} a second", timings.frame_ms, timings.frames_per_second));
        let cost = timings.update_ms.map_or(String::new(), |ms| format!(", {ms:.2} ms each"));
        ui.text(format!("{:.0} updates a second{cost}", timings.updates_per_second));
        tip(ui, "The cube map is redrawn only when a cloud has moved by a sixteenth of a texel.");
        ui.text_disabled("Drag: look   WASD, QE: travel   F1: hide");
    });
}

fn face_size(ui: &Ui, size: &mut Auto<u32>, readings: &Readings) {
    let name = |size: Auto<u32>| {
        size.fixed().map_or(format!("auto ({})", readings.face_size), |pixels| format!("{pixels} px"))
    };
    ui.set_next_item_width(2.0 * Panel::FACE_WIDTH - MARGIN);
    if let Some(_list) = ui.begin_combo("##size", name(*size)) {
        let limit = readings.caps.max_face.min(SkySettings::range("size").max as u32);
        for option in [Auto::Auto].into_iter().chain((5..=limit.ilog2()).map(|power| Auto::Fixed(1 << power)))
        {
            if ui.selectable_config(name(option)).selected(option == *size).build() {
                *size = option;
            }
        }
    }
    tip(ui, &tooltip_of(SkySettings::about("size")));
}
