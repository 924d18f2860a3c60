//! The top of the panel: the mapping, its density and its error.

use super::slider::Slider;
use super::typed::{Typing, whole_number};
use super::widgets::{checkbox, tip, tooltip_of};
use super::{Action, Readings, SIDES, plots};
use crate::figures::{Measured, degrees};
use crate::mapping::{Mapping, PAPER_DENSITY};
use crate::scene::{Settings, Split};
use crate::setting::{Choice, Declared};
use crate::sky::{Auto, SkySettings, Viewer};
use imgui::Ui;

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, readings: &Readings) -> Option<Action> {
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
    plots::build(ui, readings, &meshes)
}

/// Two lines on the size and error of the mesh, or one on that of each side.
fn figures(settings: &Settings, readings: &Readings) -> Vec<String> {
    let errors =
        |mesh: &Measured| format!("{} max, {} RMS", degrees(mesh.error.max_deg), degrees(mesh.error.rms_deg));
    let highest = settings.compare.paint.applied_to(&settings.sky).highest_meshed();
    // A side has no mapping of its own where the exact one has taken over.
    let own = |(mapping, viewer): (Mapping, Viewer)| {
        (mapping == Mapping::Exact || viewer.altitude <= highest).then_some(mapping)
    };
    let mut sides = settings.sides().map(own).zip(readings.accuracy.sides());
    if settings.compare.split.is_some() {
        let line = |(side, name)| match side {
            (None, _) => format!("{name}: exact, near or above the layer"),
            (Some(Mapping::Exact), _) => format!("{name}: no keypoints and no error"),
            (_, Some(mesh @ &Measured { keypoints, .. })) => {
                format!("{name}: {keypoints} keypoints, {}", errors(mesh))
            }
            (_, None) => format!("{name}: measuring…"),
        };
        return sides.zip(SIDES).map(line).collect();
    }
    match sides.next() {
        Some((None, _)) => {
            vec!["Near or above the first layer,".into(), "the exact mapping takes over".into()]
        }
        Some((Some(Mapping::Exact), _)) => {
            vec!["No keypoints: solved for each pixel".into(), "No error".into()]
        }
        Some((_, Some(mesh))) => vec![
            format!("{} keypoints, {} triangles", mesh.keypoints, mesh.triangles),
            format!("Error: {}", errors(mesh)),
        ],
        _ => vec!["Measuring…".into(), String::new()],
    }
}
