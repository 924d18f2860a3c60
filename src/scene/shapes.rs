//! The objects' meshes. Each fits the unit sphere.

use super::Shape;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use glam::{Mat3, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// A position and a normal.
type Vertex = [Vec3; 2];
/// The radius of the torus's tube.
const TUBE: f32 = 0.31;
/// The share of the way from a corner to a face's middle that is shaded as a bevel.
const BEVEL: f32 = 0.07;

/// A shape's surface as seen from outside, and its far wall as seen from inside.
pub(super) struct Walls {
    pub near: Geometry,
    pub far: Geometry,
}

impl Shape {
    pub(super) const ALL: [Self; 3] = [Self::Sphere, Self::Torus, Self::Icosahedron];

    /// How the shape is turned from facing the viewer, so that its form shows.
    pub(super) fn pose(self) -> Mat3 {
        match self {
            Self::Sphere => Mat3::from_rotation_x(PI / 2.0),
            Self::Torus => Mat3::from_rotation_z(0.5) * Mat3::from_rotation_x(1.05),
            Self::Icosahedron => Mat3::from_rotation_z(0.35) * Mat3::from_rotation_x(0.25),
        }
    }

    /// The least radius of curvature, or `None` if the faces are flat.
    pub(super) fn curvature_radius(self) -> Option<f32> {
        match self {
            Self::Sphere => Some(1.0),
            Self::Torus => Some(TUBE),
            Self::Icosahedron => None,
        }
    }

    pub(super) fn walls(self, gpu: &Gpu) -> Result<Walls, GlError> {
        let (vertices, mut indices) = match self {
            // The sphere's pole faces the viewer, so its outline is a ring with many sides.
            Self::Sphere => revolve([56, 10], 0.0, 1.0, PI),
            Self::Torus => revolve([40, 14], 1.0 - TUBE, TUBE, TAU),
            Self::Icosahedron => icosahedron(),
        };
        let attributes = &[Attribute::Floats(3), Attribute::Floats(3)];
        let near = Geometry::new(gpu, attributes, &vertices, &indices)?;
        indices.reverse();
        let far = Geometry::new(gpu, attributes, &vertices, &indices)?;
        Ok(Walls { near, far })
    }
}

/// Sweeps around z an `arc` of a circle of `radius` whose centre is `out` from the axis.
fn revolve([around, along]: [u32; 2], out: f32, radius: f32, arc: f32) -> (Vec<Vertex>, Vec<u32>) {
    let vertex = |i: u32, j: u32| {
        let outward = Vec2::from_angle(TAU * (i % around) as f32 / around as f32);
        let section = Vec2::from_angle(arc * (j as f32 / along as f32 - 0.5));
        let normal = (outward * section.x).extend(section.y);
        [outward.extend(0.0) * out + normal * radius, normal]
    };
    let vertices = (0..=along).flat_map(|j| (0..=around).map(move |i| vertex(i, j))).collect();
    let cells = (0..along).flat_map(|j| (0..around).map(move |i| j * (around + 1) + i));
    (vertices, cells.flat_map(|k| [k, k + 1, k + around + 2, k, k + around + 2, k + around + 1]).collect())
}

fn icosahedron() -> (Vec<Vertex>, Vec<u32>) {
    let golden = (1.0 + 5.0_f32.sqrt()) / 2.0;
    let signs = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)];
    let corners = signs
        .map(|(a, b)| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]].map(|c| Vec3::from(c).normalize()))
        .concat();
    let triples = (0..12).flat_map(|i| (0..i).flat_map(move |j| (0..j).map(move |k| [i, j, k])));
    // A face is three corners that are all neighbours.
    let faces = triples
        .map(|t| t.map(|i: usize| corners[i]))
        .filter(|[a, b, c]| a.dot(*b).min(b.dot(*c)).min(c.dot(*a)) > 0.0);
    let outward = faces.map(|[a, b, c]| if a.dot(b.cross(c)) > 0.0 { [a, b, c] } else { [a, c, b] });
    let vertices: Vec<_> = outward.flat_map(bevelled).collect();
    let indices = (0..vertices.len() as u32).collect();
    (vertices, indices)
}

/// The triangles of a flat face with a rim that is shaded as if it were cut off, so that its edges catch the light.
fn bevelled(face: [Vec3; 3]) -> Vec<Vertex> {
    let middle = face.iter().sum::<Vec3>() / 3.0;
    let inner = face.map(|corner| corner.lerp(middle, BEVEL));
    let rim = [(0, 1), (1, 2), (2, 0)].map(|(a, b)| {
        let normal = (face[a] + face[b]).normalize();
        [face[a], face[b], inner[b], face[a], inner[b], inner[a]].map(|position| [position, normal])
    });
    let flat = inner.map(|position| [position, middle.normalize()]);
    [&flat, rim.as_flattened()].concat()
}
