//! A keypoint mesh on the GPU, with its triangles sorted by face.

use super::cube::REACH;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use crate::mapping::{Face, Keypoint, Mesh};
use glam::{DVec2, DVec3};
use std::ops::Range;

pub(super) struct Dome {
    pub geometry: Geometry,
    parts: [Range<usize>; 6],
}

impl Dome {
    pub fn new(gpu: &Gpu, mesh: &Mesh) -> Result<Self, GlError> {
        let vertex =
            |&Keypoint { position: p, ground: g }: &Keypoint| [p.x, p.y, p.z, g.x, g.y].map(|v| v as f32);
        let vertices: Vec<[f32; 5]> = mesh.keypoints.iter().map(vertex).collect();
        let mut indices = Vec::new();
        let parts = Face::ALL.map(|face| {
            let start = indices.len();
            indices.extend(mesh.triangles_on(face, REACH).flatten());
            start..indices.len()
        });
        let geometry =
            Geometry::new(gpu, &[Attribute::Floats(3), Attribute::Floats(2)], &vertices, &indices)?;
        Ok(Self { geometry, parts })
    }

    /// Half a cube, which covers every direction above the horizon if `z` is 1, or below it if `z` is −1.
    pub fn half(gpu: &Gpu, z: f64) -> Result<Self, GlError> {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let ring = |z| corners.map(|(x, y)| Keypoint { position: DVec3::new(x, y, z), ground: DVec2::ZERO });
        let walls = (0..4).map(|i| (i, (i + 1) % 4)).flat_map(|(i, j)| [[i, j, j + 4], [i, j + 4, i + 4]]);
        let triangles = walls.chain([[4, 5, 6], [4, 6, 7]]).collect();
        Self::new(gpu, &Mesh { keypoints: [ring(0.0), ring(z)].concat(), triangles })
    }

    /// The indices that show on `face`.
    pub fn part(&self, face: Face) -> Range<usize> {
        self.parts[face as usize].clone()
    }
}
