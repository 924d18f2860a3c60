//! Tabs whose contents scroll under a tab bar that stays in view.

use super::widgets::LABEL_WIDTH;
use imgui::Ui;
use std::collections::HashMap;

/// With less room than this under the tab bar, in logical pixels, the whole panel scrolls instead.
const LEAST_ROOM: f32 = 150.0;

/// How tall each tab's contents were when last drawn. imgui cannot fit a scrolling part to them by itself.
#[derive(Default)]
pub struct Tabs(HashMap<&'static str, f32>);

impl Tabs {
    /// Draws a tab, in a window that may grow to `tallest`.
    pub fn tab(&mut self, ui: &Ui, name: &'static str, tallest: f32, contents: impl FnOnce()) {
        let Some(_tab) = ui.tab_item(name) else { return };
        let room = tallest - ui.cursor_pos()[1] - ui.clone_style().window_padding[1];
        if room < LEAST_ROOM {
            return contents();
        }
        let height = self.0.entry(name).or_insert(room);
        ui.child_window(name).size([0.0, height.min(room).floor()]).build(|| {
            let _width = ui.push_item_width(-LABEL_WIDTH);
            ui.group(contents);
            *height = ui.item_rect_size()[1].ceil();
        });
    }
}
