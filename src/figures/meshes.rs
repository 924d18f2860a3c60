//! The adaptive mesh beside the paper's, as the viewer sees them.

use super::canvas::{Align, Canvas, FAINT, INK, LEADING, RED, TITLE, trace};
use super::curves::degrees;
use super::keypoints::Weight;
use super::material::Material;
use crate::mapping::Mapping;
use crate::sky::Colour;
use glam::{DVec3, Vec2};
use std::f32::consts::FRAC_PI_2;

const SIZE: Vec2 = Vec2::new(1700.0, 1030.0);
const CENTRES: [Vec2; 2] = [Vec2::new(430.0, 480.0), Vec2::new(1270.0, 480.0)];
/// The radius of the horizon, and of the ground that is drawn around it. The paper's mesh ends within that.
const HORIZON: f32 = 320.0;
const GROUND: f32 = 400.0;
const SKY: Colour = Colour([0xea, 0xf3, 0xfd]);
/// The gaps from the ground's rim to the title and to the figures.
const GAP: f32 = 38.0;
/// A straight edge is a curve here. It is drawn in this many steps at density 1.
const STEPS: u32 = 64;

pub(super) fn draw(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    let weight = Weight::at(material.density);
    for (mapping, centre) in [Mapping::Paper, Mapping::Adaptive].into_iter().zip(CENTRES) {
        let at = |p: DVec3| {
            let from_zenith = p.angle_between(DVec3::Z) as f32;
            let bearing = Vec2::new(p.x as f32, -p.y as f32).normalize_or_zero();
            centre + bearing * HORIZON * from_zenith / FRAC_PI_2
        };
        canvas.dot(centre, GROUND, FAINT);
        canvas.dot(centre, HORIZON, SKY);

        let mesh = material.mesh(mapping);
        let curve = |edge: [u32; 2]| {
            let [from, to] = edge.map(|index| mesh.keypoints[index as usize].position.normalize());
            trace(STEPS.div_ceil(material.density), |part| at(from.lerp(to, part)))
        };
        canvas.lines(mesh.edges().into_iter().map(curve).collect(), weight.line, INK);
        weight.dots(&mut canvas, mesh.keypoints.iter().map(|keypoint| at(keypoint.position)), RED);

        let error = mesh.error(material.shell);
        let rim = Vec2::Y * (GROUND + GAP);
        canvas.text(mapping.name(), centre - rim, TITLE, Align::Centre, INK);
        canvas.label(
            &format!("{} keypoints, {} triangles", mesh.keypoints.len(), mesh.triangles.len()),
            centre + rim,
        );
        let errors = format!("error {} at worst, {} RMS", degrees(error.max_deg), degrees(error.rms_deg));
        canvas.label(&errors, centre + rim + Vec2::Y * LEADING);
    }
    let key = "The zenith is in the middle and north is up. Blue is the sky, and grey is below the horizon.";
    canvas.note(key, Vec2::new(SIZE.x / 2.0, SIZE.y - LEADING));
    canvas
}
