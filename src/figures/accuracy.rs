//! The figure that the paper lacks: how large its error is, beside ours.

use super::canvas::{Align, Canvas, FAINT, GREY, INK, WHITE, rectangle};
use super::{ErrorCurves, Material, Measured, degrees};
use crate::mapping::{Face, Mapping, PAPER_DENSITY};
use glam::Vec2;

pub(super) fn accuracy(material: &Material) -> Canvas {
    const SIDE: f32 = 270.0;
    let mut canvas = Canvas::new(1900, 820);
    plot(&mut canvas, &material.curves, Vec2::new(130.0, 70.0), Vec2::new(800.0, 650.0));
    for (column, (mapping, faces)) in Mapping::ALL.into_iter().zip(&material.checkered).enumerate() {
        let (left, mesh) =
            (1010.0 + 290.0 * column as f32, Measured::new(mapping, material.shell, PAPER_DENSITY));
        canvas.text(mapping.name(), Vec2::new(left + SIDE / 2.0, 40.0), 28.0, Align::Centre, INK);
        for (top, face, name) in [(70.0, Face::Py, "top face"), (390.0, Face::Pz, "side face")] {
            canvas.framed(faces[face as usize].clone(), Vec2::new(left, top), SIDE);
            canvas.text(name, Vec2::new(left + SIDE / 2.0, top + SIDE + 22.0), 20.0, Align::Centre, GREY);
        }
        let lines = match mapping {
            Mapping::Exact => ["every pixel".into(), "no error".into()],
            _ => {
                [format!("{} keypoints", mesh.keypoints), format!("{} at worst", degrees(mesh.error.max_deg))]
            }
        };
        (0..2).for_each(|row| {
            canvas.label(&lines[row], Vec2::new(left + SIDE / 2.0, 735.0 + 34.0 * row as f32))
        });
    }
    canvas
}

fn plot(canvas: &mut Canvas, curves: &ErrorCurves, corner: Vec2, size: Vec2) {
    let at = |keypoints: f64, error: f64| corner + curves.place(keypoints, error) * size;
    let end = corner + size;
    for (keypoints, label) in ErrorCurves::keypoint_ticks() {
        let x = at(keypoints, 1.0).x;
        canvas.line(&[corner.with_x(x), end.with_x(x)], 1.5, FAINT);
        canvas.text(label, Vec2::new(x, end.y + 24.0), 22.0, Align::Centre, INK);
    }
    for (error, label) in curves.error_ticks() {
        let y = at(10.0, error).y;
        canvas.line(&[corner.with_y(y), end.with_y(y)], 1.5, FAINT);
        canvas.text(&label, Vec2::new(corner.x - 12.0, y), 22.0, Align::Right, INK);
    }
    canvas.polygon(&rectangle(Vec2::new(end.x - 275.0, corner.y), Vec2::new(275.0, 150.0)), WHITE);
    canvas.line(&rectangle(corner, size), 2.0, INK);
    canvas.text(
        "Error above the horizon",
        Vec2::new(corner.x + size.x / 2.0, 40.0),
        28.0,
        Align::Centre,
        INK,
    );
    canvas.label("keypoints", Vec2::new(corner.x + size.x / 2.0, end.y + 62.0));

    for (row, ((mapping, points), colour)) in curves.each().zip(ErrorCurves::COLOURS).enumerate() {
        let line = |error: fn(&Measured) -> f64| {
            points.iter().map(|point| at(point.keypoints as f64, error(point))).collect::<Vec<_>>()
        };
        let worst = line(|point| point.error.max_deg);
        canvas.line(&worst, 3.5, colour);
        canvas.dashed(&line(|point| point.error.rms_deg), 2.0, colour);
        worst.iter().for_each(|&point| canvas.dot(point, 6.0, colour));

        let key =
            [0.0, 32.0].map(|down| Vec2::new(end.x - 260.0, corner.y + 30.0 + 64.0 * row as f32 + down));
        canvas.line(&[key[0], key[0] + Vec2::X * 56.0], 3.5, colour);
        canvas.dashed(&[key[1], key[1] + Vec2::X * 56.0], 2.0, colour);
        for (place, measure) in key.into_iter().zip(["max", "RMS"]) {
            canvas.text(
                &format!("{}, {measure}", mapping.name()),
                place + Vec2::X * 70.0,
                22.0,
                Align::Left,
                INK,
            );
        }
    }
}
