//! The panel's two plots against keypoints: the error, and the time of an update.

use super::widgets::{button, tip};
use super::{Action, Readings};
use crate::app::gui::{DIM_TEXT, WHITE};
use crate::app::update_times::UpdateTimes;
use crate::figures::{ErrorCurves, KEYPOINT_TICKS, LogAxis, Measured, Times, colour_of, keypoint_place};
use crate::mapping::Mapping;
use glam::Vec2;
use imgui::{ImColor32, Ui};

// Lengths on screen are in logical pixels.
const HEIGHT: f32 = 104.0;
/// The room around the axes: left and above, and then on both sides together.
const INSET: Vec2 = Vec2::new(54.0, 4.0);
const MARGINS: Vec2 = Vec2::new(62.0, 22.0);
const GRID_COLOUR: [f32; 4] = [1.0, 1.0, 1.0, 0.12];
const LINE_HEIGHT: f32 = 14.0;
/// The gaps between the axes and their labels, beside and below.
const LABEL_GAP: Vec2 = Vec2::new(4.0, 2.0);
/// A label below the axis starts this part of its width before its tick, so that the last one fits.
const LABEL_LEAD: f32 = 0.8;
/// An upright axis has room for this many labels.
const MOST_LABELS: usize = 4;
const CURVE_THICKNESS: f32 = 1.8;
const RING_RADIUS: f32 = 4.5;
const RING_THICKNESS: f32 = 2.0;
/// Where the button stands in the empty plot of time.
const BUTTON_PLACE: Vec2 = Vec2::new(24.0, 34.0);

const TIME_HELP: &str = "The time of a plain cube update against keypoints, on this GPU and at this face size. It is \
                         measured in a spare cube map, one sample a frame.";

pub fn build(ui: &Ui, readings: &Readings, meshes: &[&Measured]) -> Option<Action> {
    let size = Vec2::new(ui.content_region_avail()[0] / 2.0, HEIGHT);
    let left = Vec2::from(ui.cursor_screen_pos());
    let right = left + Vec2::X * size.x;
    let curves = readings.accuracy.curves();

    // The time's controls come first, so that the error's room is what ends the line.
    ui.set_cursor_screen_pos((right + BUTTON_PLACE).to_array());
    let mut asked = false;
    match (readings.update_times, curves) {
        (UpdateTimes::Unknown, _) => asked = button(ui, "Time the update", TIME_HELP),
        (UpdateTimes::Running(_, sweep), _) => {
            ui.text_disabled(format!("Timing… {:.0}%", 100.0 * sweep.progress()))
        }
        (UpdateTimes::Wanted | UpdateTimes::Preparing(..), _) => ui.text_disabled("Timing…"),
        (UpdateTimes::Known(_, times), Some(curves)) => {
            ui.set_cursor_screen_pos(right.to_array());
            asked = ui.invisible_button("times", size.to_array());
            tip(ui, &format!("{TIME_HELP} Click to measure again."));
            time(&Plot::new(ui, right, size, times.axis()), curves, times);
        }
        (UpdateTimes::Known(..), None) => {}
    }
    ui.set_cursor_screen_pos(left.to_array());
    ui.dummy(size.to_array());
    tip(ui, "Max error against keypoints. Each mesh on screen has a ring.");
    if let Some(curves) = curves {
        error(&Plot::new(ui, left, size, curves.axis), curves, meshes);
    }
    asked.then_some(Action::TimeUpdates)
}

fn error(plot: &Plot, curves: &ErrorCurves, meshes: &[&Measured]) {
    let at = |mesh: &Measured| plot.at(mesh.keypoints, mesh.error.max_deg);
    for (mapping, points) in curves.each() {
        plot.curve(mapping, points.iter().map(at).collect());
        // The curves fall from left to right, which leaves these two corners free.
        plot.name(mapping, if mapping == Mapping::Paper { Vec2::X } else { Vec2::Y });
    }
    let list = plot.ui.get_window_draw_list();
    for mesh in meshes {
        list.add_circle(at(mesh), RING_RADIUS, WHITE).thickness(RING_THICKNESS).build();
    }
}

fn time(plot: &Plot, curves: &ErrorCurves, times: &Times) {
    for (mapping, points) in curves.each() {
        let line = points.iter().zip(times.of(mapping)).map(|(mesh, ms)| plot.at(mesh.keypoints, ms));
        plot.curve(mapping, line.collect());
    }
    for ms in times.of(Mapping::Exact) {
        plot.curve(Mapping::Exact, vec![plot.at(0, ms), plot.at(usize::MAX, ms)]);
    }
    plot.name(Mapping::Exact, Vec2::ZERO);
}

/// A pair of logarithmic axes on screen.
struct Plot<'a> {
    ui: &'a Ui,
    origin: Vec2,
    extent: Vec2,
    axis: LogAxis,
}

impl<'a> Plot<'a> {
    /// Draws the grid and its labels.
    fn new(ui: &'a Ui, corner: Vec2, size: Vec2, axis: LogAxis) -> Self {
        let origin = corner + INSET;
        let extent = size - MARGINS;
        let end = origin + extent;
        let list = ui.get_window_draw_list();
        for (keypoints, text) in KEYPOINT_TICKS.into_iter().step_by(2) {
            let x = origin.x + keypoint_place(keypoints) * extent.x;
            list.add_line([x, origin.y], [x, end.y], GRID_COLOUR).build();
            list.add_text([x - ui.calc_text_size(text)[0] * LABEL_LEAD, end.y + LABEL_GAP.y], DIM_TEXT, text);
        }
        let stride = axis.ticks().len().div_ceil(MOST_LABELS);
        for (value, text) in axis.ticks().step_by(stride) {
            let y = origin.y + axis.place(value) * extent.y;
            let x = origin.x - ui.calc_text_size(&text)[0] - LABEL_GAP.x;
            list.add_line([origin.x, y], [end.x, y], GRID_COLOUR).build();
            list.add_text([x, y - LINE_HEIGHT / 2.0], DIM_TEXT, text);
        }
        Self { ui, origin, extent, axis }
    }

    fn at(&self, keypoints: usize, value: f64) -> [f32; 2] {
        let place = Vec2::new(keypoint_place(keypoints as f64), self.axis.place(value));
        (self.origin + place * self.extent).to_array()
    }

    fn curve(&self, mapping: Mapping, points: Vec<[f32; 2]>) {
        self.ui
            .get_window_draw_list()
            .add_polyline(points, colour(mapping))
            .thickness(CURVE_THICKNESS)
            .build();
    }

    /// Writes a mapping's name in a corner, from (0, 0) at the top left to (1, 1).
    fn name(&self, mapping: Mapping, corner: Vec2) {
        let room = self.extent - Vec2::from(self.ui.calc_text_size(mapping.name()));
        let place = self.origin + corner * room;
        self.ui.get_window_draw_list().add_text(place.to_array(), colour(mapping), mapping.name());
    }
}

fn colour(mapping: Mapping) -> ImColor32 {
    let [red, green, blue] = colour_of(mapping).0;
    ImColor32::from_rgb(red, green, blue)
}
