//! A mesh around the viewer on the GPU, with its triangles sorted by face.

use super::cube::REACH;
use super::plan::MeshChoice;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use crate::mapping::{Face, Keypoint, Mesh};
use glam::{DVec2, DVec3, Vec3};
use std::ops::Range;

pub(crate) struct Dome {
    pub geometry: Geometry,
    parts: [Range<usize>; 6],
}

impl Dome {
    pub fn new(gpu: &Gpu, mesh: &Mesh) -> Result<Self, GlError> {
        let vertices: Vec<Vec3> = mesh.keypoints.iter().map(|keypoint| keypoint.position.as_vec3()).collect();
        let mut indices = Vec::new();
        let parts = Face::ALL.map(|face| {
            let start = indices.len();
            indices.extend(mesh.triangles_on(face, REACH * MeshChoice::MOST_STRETCH).flatten());
            start..indices.len()
        });
        Ok(Self { geometry: Geometry::new(gpu, &[Attribute::Floats(3)], &vertices, &indices)?, parts })
    }

    /// The indices that show on `face`.
    pub fn part(&self, face: Face) -> Range<usize> {
        self.parts[face as usize].clone()
    }
}

/// The two halves of a cube, which cover every direction above the horizon and every one below it.
pub(crate) struct Halves {
    pub above: Dome,
    pub below: Dome,
}

impl Halves {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Ok(Self { above: Dome::new(gpu, &half_cube(1.0))?, below: Dome::new(gpu, &half_cube(-1.0))? })
    }
}

/// Four walls from the horizon to a lid at `z`.
fn half_cube(z: f64) -> Mesh {
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let ring = |z| corners.map(|(x, y)| Keypoint { position: DVec3::new(x, y, z), ground: DVec2::ZERO });
    let wall = |left: u32| {
        let right = (left + 1) % 4;
        [[left, right, right + 4], [left, right + 4, left + 4]]
    };
    let triangles = (0..4).flat_map(wall).chain([[4, 5, 6], [4, 6, 7]]).collect();
    Mesh { keypoints: [ring(0.0), ring(z)].concat(), triangles }
}
