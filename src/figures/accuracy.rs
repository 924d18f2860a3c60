//! The figures that the paper lacks: how large its error is beside ours, and what less error costs.

use super::canvas::{Align, Area, Canvas, INK, LEADING, TITLE};
use super::curves::{ErrorCurves, Measured, degrees};
use super::material::Material;
use super::plot::{Plot, Series};
use crate::mapping::{Face, Mapping};
use glam::Vec2;

const SIZE: Vec2 = Vec2::new(1900.0, 820.0);
const PLOT_SIZE: Vec2 = Vec2::new(780.0, 650.0);
const LEFT_PLOT: Area = Area { corner: Vec2::new(140.0, 70.0), size: PLOT_SIZE };
const RIGHT_PLOT: Area = Area { corner: Vec2::new(1070.0, 70.0), size: PLOT_SIZE };
/// The first checkered face, its side, and the steps to the next column and row.
const FIRST_FACE: Vec2 = Vec2::new(1010.0, 70.0);
const SIDE: f32 = 270.0;
const FACE_STEP: Vec2 = Vec2::new(290.0, 320.0);
/// The gaps from a face to its title, its name and its figures.
const TITLE_GAP: f32 = 32.0;
const NAME_GAP: f32 = 22.0;
const FIGURES_GAP: f32 = 75.0;

pub(super) fn accuracy(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    error_plot(&mut canvas, &material.curves);
    for (column, (mapping, faces)) in Mapping::ALL.into_iter().zip(&material.checkered).enumerate() {
        let [top, side] =
            [0.0, 1.0].map(|row| Area::square(FIRST_FACE + FACE_STEP * Vec2::new(column as f32, row), SIDE));
        canvas.text(mapping.name(), top.above(TITLE_GAP), TITLE, Align::Centre, INK);
        for (area, face, name) in [(top, Face::Py, "top face"), (side, Face::Pz, "side face")] {
            canvas.framed(&faces[face as usize], area);
            canvas.note(name, area.below(NAME_GAP));
        }
        let mesh = material.measure(mapping);
        let [count, error] = match mapping {
            Mapping::Exact => ["every pixel".into(), "no error".into()],
            _ => {
                [format!("{} keypoints", mesh.keypoints), format!("{} at worst", degrees(mesh.error.max_deg))]
            }
        };
        canvas.label(&count, side.below(FIGURES_GAP));
        canvas.label(&error, side.below(FIGURES_GAP + LEADING));
    }
    canvas
}

pub(super) fn trade_off(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE + Vec2::Y * LEADING);
    error_plot(&mut canvas, &material.curves);

    let times = &material.times;
    let mut all = Vec::new();
    for (mapping, meshes) in material.curves.each() {
        let points = meshes.iter().map(|mesh| mesh.keypoints).zip(times.of(mapping)).collect();
        all.push(Series { name: mapping.name().into(), mapping, dashed: false, points });
    }
    let across = times.of(Mapping::Exact).flat_map(|ms| [(0, ms), (usize::MAX, ms)]).collect();
    all.push(Series {
        name: "exact, per pixel".into(),
        mapping: Mapping::Exact,
        dashed: true,
        points: across,
    });
    Plot { area: RIGHT_PLOT, title: "Time of a cube update", axis: times.axis(), key_corner: Vec2::ZERO }
        .draw(&mut canvas, &all);

    let conditions = format!("Timed on {}, with faces of {1}×{1}", material.renderer, times.face_size);
    canvas.note(&conditions, Vec2::new(SIZE.x / 2.0, SIZE.y));
    canvas
}

fn error_plot(canvas: &mut Canvas, curves: &ErrorCurves) {
    let mut all = Vec::new();
    for (mapping, meshes) in curves.each() {
        let series = |measure: &str, dashed, error: fn(&Measured) -> f64| Series {
            name: format!("{}, {measure}", mapping.name()),
            mapping,
            dashed,
            points: meshes.iter().map(|mesh| (mesh.keypoints, error(mesh))).collect(),
        };
        all.push(series("max", false, |mesh| mesh.error.max_deg));
        all.push(series("RMS", true, |mesh| mesh.error.rms_deg));
    }
    Plot { area: LEFT_PLOT, title: "Error above the horizon", axis: curves.axis, key_corner: Vec2::Y }
        .draw(canvas, &all);
}
