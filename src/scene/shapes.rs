//! The objects' meshes. Each fits the unit sphere.

use super::Shape;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use glam::{Mat3, Vec2, Vec3};
use std::f32::consts::TAU;
use std::sync::LazyLock;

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
            Self::Sphere => Mat3::IDENTITY,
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

    /// The corners of each of its flat faces.
    pub(super) fn facets(self) -> &'static [[Vec3; 3]] {
        if self == Self::Icosahedron { &FACETS } else { &[] }
    }

    /// A reflection in the sea is small and blurred, and has fewer triangles.
    pub(super) fn walls(self, gpu: &Gpu, is_mirrored: bool) -> Result<Walls, GlError> {
        let (vertices, mut indices) = match (self, is_mirrored) {
            (Self::Sphere, false) => disc(64),
            (Self::Sphere, true) => disc(16),
            (Self::Torus, false) => torus([40, 14]),
            (Self::Torus, true) => torus([18, 7]),
            (Self::Icosahedron, _) => icosahedron(),
        };
        let attributes = &[Attribute::Floats(3), Attribute::Floats(3)];
        let near = Geometry::new(gpu, attributes, &vertices, &indices)?;
        indices.reverse();
        let far = Geometry::new(gpu, attributes, &vertices, &indices)?;
        Ok(Walls { near, far })
    }
}

/// The unit disc about z, whose `sides` are a power of two. Each triangle is as large as can be, since a rasteriser
/// shades whole blocks of pixels along every edge.
fn disc(sides: u32) -> (Vec<Vertex>, Vec<u32>) {
    let vertices = (0..sides).map(|side| [Vec2::from_angle(TAU * side as f32 / sides as f32).extend(0.0); 2]);
    let of_step = |step: u32| {
        (0..sides)
            .step_by(2 * step as usize)
            .flat_map(move |first| [first, first + step, (first + 2 * step) % sides])
    };
    (vertices.collect(), (0..sides.ilog2() - 1).flat_map(|power| of_step(1 << power)).collect())
}

/// A ring about z, with this many sides around it and around its tube.
fn torus([around, along]: [u32; 2]) -> (Vec<Vertex>, Vec<u32>) {
    let vertex = |i: u32, j: u32| {
        let outward = Vec2::from_angle(TAU * (i % around) as f32 / around as f32);
        let section = Vec2::from_angle(TAU * (j as f32 / along as f32 - 0.5));
        let normal = (outward * section.x).extend(section.y);
        [outward.extend(0.0) * (1.0 - TUBE) + normal * TUBE, normal]
    };
    let vertices = (0..=along).flat_map(|j| (0..=around).map(move |i| vertex(i, j))).collect();
    (vertices, Geometry::grid_indices([around + 1, along + 1]))
}

/// The icosahedron's faces.
static FACETS: LazyLock<Vec<[Vec3; 3]>> = LazyLock::new(facets);

fn facets() -> Vec<[Vec3; 3]> {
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
    faces.map(|[a, b, c]| if a.dot(b.cross(c)) > 0.0 { [a, b, c] } else { [a, c, b] }).collect()
}

fn icosahedron() -> (Vec<Vertex>, Vec<u32>) {
    let vertices: Vec<_> = FACETS.iter().copied().flat_map(bevelled).collect();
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
