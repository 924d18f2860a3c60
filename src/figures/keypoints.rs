//! Figure 5: the paper's mesh.

use super::Material;
use super::canvas::{Align, Canvas, FAINT, GREY, INK, RED, rectangle};
use crate::mapping::{Face, LOWEST_ROW, Mapping, Mesh, PAPER_DENSITY};
use crate::sky::Colour;
use glam::{DVec2, DVec3, Vec2};

const PALE_RED: Colour = Colour([0xf2, 0xa8, 0xa8]);
const HALF: f32 = 190.0;

pub(super) fn keypoints(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(1660, 660);
    let mesh = Mapping::Paper.mesh(material.shell, PAPER_DENSITY);
    cube(&mut canvas, &mesh, Vec2::new(300.0, 300.0));
    for (face, x, name) in [(Face::Py, 850.0, "Top face"), (Face::Pz, 1340.0, "Side face")] {
        let at = |point: DVec3| {
            Vec2::new(x, 300.0) + (face.basis().transpose() * point).truncate().as_vec2() * HALF
        };
        if face != Face::Py {
            let unmeshed = [(-1.0, -LOWEST_ROW), (1.0, -LOWEST_ROW), (1.0, 1.0), (-1.0, 1.0)];
            canvas.polygon(&unmeshed.map(|place| at(face.direction(place.into()))), FAINT);
            canvas.text("fill colour", at(face.direction(DVec2::Y * 0.68)), 24.0, Align::Centre, INK);
            for (z, text) in [(1.0, "z = 1"), (-LOWEST_ROW, "z = 1/3"), (LOWEST_ROW, "z = −1/3")] {
                canvas.text(text, at(face.direction(DVec2::new(1.1, -z))), 20.0, Align::Left, GREY);
            }
        }
        canvas.line(&rectangle(Vec2::new(x, 300.0) - HALF, Vec2::splat(2.0 * HALF)), 2.5, INK);
        draw_faces(&mut canvas, &mesh, &[face], at);
        canvas.label(
            &format!("{name}: {} triangles", mesh.triangles_on(face, 1.0).count()),
            Vec2::new(x, 612.0),
        );
    }
    canvas.label(&format!("{} keypoints (hidden ones pale)", mesh.keypoints.len()), Vec2::new(300.0, 612.0));
    canvas
}

/// The cube in oblique projection, with its south, east and top faces showing.
fn cube(canvas: &mut Canvas, mesh: &Mesh, centre: Vec2) {
    let at = |p: DVec3| centre + DVec2::new(p.x + 0.39 * p.y, -p.z - 0.27 * p.y).as_vec2() * HALF;
    let outline = |face: Face| {
        rectangle(Vec2::NEG_ONE, Vec2::splat(2.0)).map(|place| at(face.direction(place.as_dvec2())))
    };
    let showing = [Face::Nz, Face::Px, Face::Py];
    for end in [DVec3::ONE.with_z(-1.0), DVec3::NEG_ONE, DVec3::ONE.with_x(-1.0)] {
        canvas.dashed(&[at(DVec3::new(-1.0, 1.0, -1.0)), at(end)], 1.5, GREY);
    }
    mesh.keypoints.iter().for_each(|keypoint| canvas.dot(at(keypoint.position), 7.0, PALE_RED));
    showing.into_iter().for_each(|face| canvas.line(&outline(face), 2.5, INK));
    draw_faces(canvas, mesh, &showing, at);
}

fn draw_faces(canvas: &mut Canvas, mesh: &Mesh, faces: &[Face], at: impl Fn(DVec3) -> Vec2) {
    let triangles = faces.iter().flat_map(|&face| mesh.triangles_on(face, 1.0));
    let drawn: Vec<_> =
        triangles.map(|triangle| mesh.corners(triangle).map(|keypoint| at(keypoint.position))).collect();
    drawn.iter().for_each(|&[a, b, c]| canvas.line(&[a, b, c, a], 1.5, INK));
    drawn.iter().flatten().for_each(|&corner| canvas.dot(corner, 8.5, RED));
}
