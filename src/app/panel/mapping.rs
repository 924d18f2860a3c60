//! The top of the panel: the mapping, its density and its error.

use super::Readings;
use super::widgets::{Slider, button, checkbox, tip};
use crate::figures::{ErrorCurves, Measured, degrees};
use crate::mapping::{Mapping, PAPER_DENSITY, PAPER_RATIO};
use crate::scene::Settings;
use crate::sky::{Auto, SkySettings};
use glam::Vec2;
use imgui::{ImColor32, Ui};

const PLOT_HEIGHT: f32 = 104.0;

pub fn build(ui: &Ui, settings: &mut Settings, readings: &Readings) {
    if button(ui, "Paper's set-up", "The paper's 25 keypoints and its ratio, with the image alone.") {
        settings.sky.use_paper();
        settings.sky.ratio = PAPER_RATIO;
    }
    ui.same_line();
    if button(ui, "Defaults", "Reset every setting. Your place and the image that you opened stay.") {
        let mut defaults =
            Settings { viewer: settings.viewer, camera: settings.camera, ..Settings::default() };
        if let first @ crate::sky::ImageSource::File(_) = &settings.sky.layers[0].image {
            defaults.sky.show_only(first.clone());
        }
        *settings = defaults;
    }

    let sky = &mut settings.sky;
    let helps = [
        "The paper's grid on the cube.",
        "As many keypoints, placed to minimise the error.",
        "No keypoints: solved for each pixel.",
    ];
    ui.separator();
    for (mapping, help) in Mapping::ALL.into_iter().zip(helps) {
        ui.radio_button(mapping.name(), &mut sky.mapping, mapping);
        tip(ui, help);
        ui.same_line();
    }
    ui.new_line();

    let measured = readings.accuracy.current();
    ui.disabled(sky.mapping == Mapping::Exact, || {
        let in_use =
            sky.density.fixed().or(measured.map(|measured| measured.density)).unwrap_or(PAPER_DENSITY);
        let (mut density, mut automatic) = (f64::from(in_use), sky.density == Auto::Auto);
        let slider = Slider::new("##density", SkySettings::DENSITY, "density %.0f").logarithmic();
        if slider.show(
            ui,
            &mut density,
            PAPER_DENSITY.into(),
            "Cells along a face in the paper's mesh. Ours has at most as many keypoints.",
        ) {
            sky.density = Auto::Fixed(density.round() as u32);
        }
        ui.same_line();
        if checkbox(
            ui,
            "auto",
            &mut automatic,
            "The paper's own density, or for adaptive the least that is right to half a texel.",
        ) {
            sky.density = if automatic { Auto::Auto } else { Auto::Fixed(in_use) };
        }
    });
    let [counts, errors] = match measured {
        _ if sky.mapping == Mapping::Exact => {
            ["No keypoints: solved for each pixel".into(), "No error".into()]
        }
        Some(Measured { keypoints, triangles, error, .. }) => [
            format!("{keypoints} keypoints, {triangles} triangles"),
            format!("Error: {} max, {} RMS", degrees(error.max_deg), degrees(error.rms_deg)),
        ],
        None => ["Measuring…".into(), String::new()],
    };
    ui.text(counts);
    ui.text(errors);
    tip(ui, "The angle between where a cloud is drawn and where it really is, for the first layer.");
    plot(ui, readings.accuracy.curves(), measured.filter(|measured| measured.keypoints > 0));
}

/// Max error against keypoints, on logarithmic axes.
fn plot(ui: &Ui, curves: Option<&ErrorCurves>, current: Option<&Measured>) {
    let (corner, size) =
        (Vec2::from(ui.cursor_screen_pos()), Vec2::new(ui.content_region_avail()[0], PLOT_HEIGHT));
    ui.dummy(size.to_array());
    tip(ui, "Max error against keypoints. The ring is the present mesh.");
    let Some(curves) = curves else { return };
    let (origin, extent) = (corner + Vec2::new(48.0, 4.0), size - Vec2::new(56.0, 22.0));
    let at = |keypoints: f64, error: f64| (origin + curves.place(keypoints, error) * extent).to_array();
    let (list, grid, label) = (ui.get_window_draw_list(), [1.0, 1.0, 1.0, 0.12], [0.62, 0.67, 0.75, 1.0]);

    for (keypoints, text) in ErrorCurves::keypoint_ticks() {
        let x = at(keypoints, 1.0)[0];
        list.add_line([x, origin.y], [x, origin.y + extent.y], grid).build();
        list.add_text([x - ui.calc_text_size(text)[0] / 1.6, origin.y + extent.y + 2.0], label, text);
    }
    for (error, text) in curves.error_ticks().step_by(2) {
        let y = at(10.0, error)[1];
        list.add_line([origin.x, y], [origin.x + extent.x, y], grid).build();
        list.add_text([origin.x - ui.calc_text_size(&text)[0] - 4.0, y - 7.0], label, text);
    }
    for (row, (mapping, points)) in curves.each().enumerate() {
        let [red, green, blue] = ErrorCurves::COLOURS[row].0;
        let colour = ImColor32::from_rgb(red, green, blue);
        let line = points.iter().map(|point| at(point.keypoints as f64, point.error.max_deg)).collect();
        list.add_polyline(line, colour).thickness(1.8).build();
        list.add_text([origin.x + extent.x - 56.0, origin.y + 14.0 * row as f32], colour, mapping.name());
    }
    if let Some(current) = current {
        list.add_circle(at(current.keypoints as f64, current.error.max_deg), 4.5, [1.0; 4])
            .thickness(2.0)
            .build();
    }
}
