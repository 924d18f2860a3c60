//! Figure 5: the paper's mesh.

use super::canvas::{Align, Area, Canvas, FAINT, GREY, INK, MEDIUM, NOTE, RED, THIN};
use super::material::Material;
use crate::mapping::{Face, LOWEST_ROW, Mapping, Mesh};
use crate::sky::Colour;
use glam::{DVec2, DVec3, Vec2};
use std::collections::BTreeSet;

const SIZE: Vec2 = Vec2::new(1700.0, 660.0);
const CUBE_CENTRE: Vec2 = Vec2::new(300.0, 300.0);
const TOP_CENTRE: Vec2 = Vec2::new(850.0, 300.0);
const SIDE_CENTRE: Vec2 = Vec2::new(1340.0, 300.0);
const CAPTION_Y: f32 = 612.0;
/// Half of the cube's side.
const HALF: f32 = 190.0;
/// Where a unit to the north is drawn, in the cube's oblique projection.
const DEPTH: DVec2 = DVec2::new(0.39, -0.27);
const PALE_RED: Colour = Colour([0xf2, 0xa8, 0xa8]);
/// The rows' labels stand this far from the face, and no closer than this to each other.
const ROW_GAP: f32 = 20.0;
const ROW_SPACING: f32 = 26.0;

/// How a mesh is drawn. Lines and dots shrink as they crowd.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    pub line: f32,
    pub dot: f32,
}

impl Weight {
    pub fn at(density: u32) -> Self {
        /// The largest dot's radius. Dots and lines shrink from these densities on.
        const LARGEST_DOT: f32 = 8.5;
        const DOTS_CROWD: f32 = 3.0;
        const LINES_CROWD: f32 = 8.0;
        let density = density as f32;
        Self {
            line: THIN * (LINES_CROWD / density).min(1.0),
            dot: LARGEST_DOT * (DOTS_CROWD / density).min(1.0),
        }
    }

    /// Marks keypoints, unless they are too small to see.
    pub fn dots(self, canvas: &mut Canvas, places: impl Iterator<Item = Vec2>, colour: Colour) {
        const SMALLEST_DOT: f32 = 0.75;
        if self.dot < SMALLEST_DOT {
            return;
        }
        for place in places {
            canvas.dot(place, self.dot, colour);
        }
    }
}

/// A height on the cube, as a fraction if it is a third.
pub(super) fn spell_height(z: f64) -> String {
    let sign = if z < 0.0 { "−" } else { "" };
    let size =
        if z.abs() == -LOWEST_ROW { "1/3".into() } else { ((z.abs() * 1e3).round() / 1e3).to_string() };
    format!("z = {sign}{size}")
}

pub(super) fn draw(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    let mesh = material.mesh(Mapping::Paper);
    let weight = Weight::at(material.density);
    cube(&mut canvas, &mesh, weight);
    canvas.label(
        &format!("{} keypoints (hidden ones pale)", mesh.keypoints.len()),
        CUBE_CENTRE.with_y(CAPTION_Y),
    );

    let from_above = |p: DVec3| TOP_CENTRE + DVec2::new(p.x, -p.y).as_vec2() * HALF;
    let from_south = |p: DVec3| SIDE_CENTRE + DVec2::new(p.x, -p.z).as_vec2() * HALF;
    let unmeshed = Area::between(
        from_south(DVec3::new(-1.0, -1.0, LOWEST_ROW)),
        from_south(DVec3::new(1.0, -1.0, -1.0)),
    );
    canvas.polygon(&unmeshed.outline(), FAINT);
    canvas.label("fill colour", unmeshed.at(Vec2::splat(0.5)));
    draw_faces(&mut canvas, &mesh, &[Face::Py], weight, from_above);
    draw_faces(&mut canvas, &mesh, &[Face::Nz], weight, from_south);
    for (face, centre, name) in [(Face::Py, TOP_CENTRE, "Top face"), (Face::Nz, SIDE_CENTRE, "Side face")] {
        let triangles = mesh.triangles_on(face, 1.0).count();
        canvas.label(&format!("{name}: {triangles} triangles"), centre.with_y(CAPTION_Y));
    }

    let beside = |z: f64| from_south(DVec3::new(1.0, -1.0, z)) + Vec2::X * ROW_GAP;
    let mut rows = vec![(1.0, beside(1.0)), (LOWEST_ROW, beside(LOWEST_ROW))];
    // An odd density has no row in the middle.
    if material.density.is_multiple_of(2) {
        let z = material.sky.grid.middle_row;
        let clear = Vec2::Y * ROW_SPACING;
        rows.push((z, beside(z).clamp(beside(1.0) + clear, beside(LOWEST_ROW) - clear)));
    }
    for (z, place) in rows {
        canvas.text(&spell_height(z), place, NOTE, Align::Left, GREY);
    }
    canvas
}

/// The cube in oblique projection, with its south, east and top faces showing.
fn cube(canvas: &mut Canvas, mesh: &Mesh, weight: Weight) {
    let at = |p: DVec3| CUBE_CENTRE + (DVec2::new(p.x, -p.z) + DEPTH * p.y).as_vec2() * HALF;
    let hidden_corner = DVec3::new(-1.0, 1.0, -1.0);
    for end in [hidden_corner.with_x(1.0), hidden_corner.with_y(-1.0), hidden_corner.with_z(1.0)] {
        canvas.dashed(&[at(hidden_corner), at(end)], THIN, GREY);
    }
    let positions = mesh.keypoints.iter().map(|keypoint| keypoint.position);
    let hidden = positions.filter(|p| p.x < 1.0 && p.y > -1.0 && p.z < 1.0);
    weight.dots(canvas, hidden.map(at), PALE_RED);
    draw_faces(canvas, mesh, &[Face::Nz, Face::Px, Face::Py], weight, at);
}

fn draw_faces(canvas: &mut Canvas, mesh: &Mesh, faces: &[Face], weight: Weight, at: impl Fn(DVec3) -> Vec2) {
    let whole_face = Area::between(Vec2::NEG_ONE, Vec2::ONE).outline();
    for face in faces {
        canvas.line(&whole_face.map(|place| at(face.direction(place.as_dvec2()))), MEDIUM, INK);
    }
    let triangles = faces.iter().flat_map(|&face| mesh.triangles_on(face, 1.0)).collect();
    let edges = Mesh { keypoints: Vec::new(), triangles }.edges();
    let place = |index: u32| at(mesh.keypoints[index as usize].position);
    canvas.lines(edges.iter().map(|edge| edge.map(place).into()).collect(), weight.line, INK);
    let corners: BTreeSet<u32> = edges.into_iter().flatten().collect();
    weight.dots(canvas, corners.into_iter().map(place), RED);
}
