//! The top of the panel: the mapping, its density and its error.

use super::slider::Slider;
use super::typed::{Typing, whole_number};
use super::widgets::{checkbox, tip, tooltip_of};
use super::{Readings, SIDES};
use crate::app::gui::{DIM_TEXT, WHITE};
use crate::figures::{ErrorCurves, Measured, degrees};
use crate::mapping::{Mapping, PAPER_DENSITY};
use crate::scene::{Settings, Split};
use crate::setting::{Choice, Declared};
use crate::sky::{Auto, SkySettings};
use glam::Vec2;
use imgui::{ImColor32, Ui};

// Lengths on screen are in logical pixels.
const PLOT_HEIGHT: f32 = 104.0;
/// The room around the axes: left and above, and then on both sides together.
const PLOT_INSET: Vec2 = Vec2::new(48.0, 4.0);
const PLOT_MARGINS: Vec2 = Vec2::new(56.0, 22.0);
const GRID_COLOUR: [f32; 4] = [1.0, 1.0, 1.0, 0.12];
const LINE_HEIGHT: f32 = 14.0;
/// The gaps between the axes and their labels, beside and below.
const LABEL_GAP: Vec2 = Vec2::new(4.0, 2.0);
/// A label below the axis starts its width over this before its tick, so that the last one fits.
const LABEL_LEAD: f32 = 1.6;
const KEY_WIDTH: f32 = 56.0;
const CURVE_THICKNESS: f32 = 1.8;
const RING_RADIUS: f32 = 4.5;
const RING_THICKNESS: f32 = 2.0;

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, readings: &Readings) {
    let choosable = settings.compare.split.is_none_or(Split::has_static);
    let meshless = settings.sides().all(|(mapping, _)| mapping == Mapping::Exact);
    let density_in_use = settings.density().fixed();
    let sky = &mut settings.sky;

    ui.separator();
    if choosable {
        for &(mapping, name) in Mapping::NAMED {
            ui.radio_button(name, &mut sky.mapping, mapping);
            tip(ui, &tooltip_of(SkySettings::about("mapping")));
            ui.same_line();
        }
        ui.new_line();
    } else {
        ui.align_text_to_frame_padding();
        ui.text_disabled("The Compare tab sets each side's mapping.");
    }

    let meshes: Vec<_> = readings.accuracy.sides().flatten().filter(|mesh| mesh.keypoints > 0).collect();
    ui.disabled(meshless, || {
        let in_use = density_in_use.or(meshes.first().map(|mesh| mesh.density)).unwrap_or(PAPER_DENSITY);
        let about = SkySettings::about("density");
        let mut density = f64::from(in_use);
        let slider = Slider::of(about, SkySettings::range("density")).parser(whole_number);
        if slider.show(ui, typing, &mut density, PAPER_DENSITY.into()) {
            sky.density = Auto::Fixed(density.round() as u32);
        }
        ui.same_line();
        let mut automatic = sky.density == Auto::Auto;
        let help = format!("{} Beside the paper's mapping, both sides get the paper's.", tooltip_of(about));
        if checkbox(ui, "auto", &mut automatic, &help) {
            sky.density = if automatic { Auto::Auto } else { Auto::Fixed(in_use) };
        }
    });
    for line in figures(settings, readings) {
        ui.text(line);
        tip(
            ui,
            "The error is the angle between where a cloud is drawn and where it really is, for the first layer.",
        );
    }
    plot(ui, readings.accuracy.curves(), &meshes);
}

/// Two lines on the size and error of the mesh, or one on that of each side.
fn figures(settings: &Settings, readings: &Readings) -> Vec<String> {
    let errors =
        |mesh: &Measured| format!("{} max, {} RMS", degrees(mesh.error.max_deg), degrees(mesh.error.rms_deg));
    let mut sides = settings.sides().map(|(mapping, _)| mapping).zip(readings.accuracy.sides());
    if settings.compare.split.is_some() {
        let line = |(side, name)| match side {
            (Mapping::Exact, _) => format!("{name}: no keypoints and no error"),
            (_, Some(mesh @ &Measured { keypoints, .. })) => {
                format!("{name}: {keypoints} keypoints, {}", errors(mesh))
            }
            (_, None) => format!("{name}: measuring…"),
        };
        return sides.zip(SIDES).map(line).collect();
    }
    match sides.next() {
        Some((Mapping::Exact, _)) => vec!["No keypoints: solved for each pixel".into(), "No error".into()],
        Some((_, Some(mesh))) => vec![
            format!("{} keypoints, {} triangles", mesh.keypoints, mesh.triangles),
            format!("Error: {}", errors(mesh)),
        ],
        _ => vec!["Measuring…".into(), String::new()],
    }
}

/// Max error against keypoints, on logarithmic axes.
fn plot(ui: &Ui, curves: Option<&ErrorCurves>, meshes: &[&Measured]) {
    let corner = Vec2::from(ui.cursor_screen_pos());
    let size = Vec2::new(ui.content_region_avail()[0], PLOT_HEIGHT);
    ui.dummy(size.to_array());
    tip(ui, "Max error against keypoints. Each mesh on screen has a ring.");
    let Some(curves) = curves else { return };
    let origin = corner + PLOT_INSET;
    let extent = size - PLOT_MARGINS;
    let at = |keypoints: f64, error: f64| (origin + curves.place(keypoints, error) * extent).to_array();
    let list = ui.get_window_draw_list();

    for (keypoints, text) in ErrorCurves::keypoint_ticks() {
        let x = at(keypoints, 1.0)[0];
        list.add_line([x, origin.y], [x, origin.y + extent.y], GRID_COLOUR).build();
        list.add_text(
            [x - ui.calc_text_size(text)[0] / LABEL_LEAD, origin.y + extent.y + LABEL_GAP.y],
            DIM_TEXT,
            text,
        );
    }
    for (error, text) in curves.error_ticks().step_by(2) {
        let y = at(10.0, error)[1];
        list.add_line([origin.x, y], [origin.x + extent.x, y], GRID_COLOUR).build();
        list.add_text(
            [origin.x - ui.calc_text_size(&text)[0] - LABEL_GAP.x, y - LINE_HEIGHT / 2.0],
            DIM_TEXT,
            text,
        );
    }
    for (row, (mapping, points)) in curves.each().enumerate() {
        let [red, green, blue] = ErrorCurves::COLOURS[row].0;
        let colour = ImColor32::from_rgb(red, green, blue);
        let line = points.iter().map(|point| at(point.keypoints as f64, point.error.max_deg)).collect();
        list.add_polyline(line, colour).thickness(CURVE_THICKNESS).build();
        list.add_text(
            [origin.x + extent.x - KEY_WIDTH, origin.y + LINE_HEIGHT * row as f32],
            colour,
            mapping.name(),
        );
    }
    for current in meshes {
        list.add_circle(at(current.keypoints as f64, current.error.max_deg), RING_RADIUS, WHITE)
            .thickness(RING_THICKNESS)
            .build();
    }
}
