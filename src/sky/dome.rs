//! A mesh around the viewer on the GPU, with its triangles sorted by face.

use super::cube::REACH;
use super::plan::MeshChoice;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use crate::mapping::{Face, Keypoint, Mesh};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3};
use std::ops::Range;

/// The zenith lies in the plane of each side's camera, and SwiftShader misdraws a triangle that has such a corner. So
/// triangles are cut at this depth, in cloud heights, which is nearer than any point that shows.
const LEAST_DEPTH: f32 = 0.1;

pub(crate) struct Dome {
    pub geometry: Geometry,
    parts: [Range<usize>; 6],
    /// Whether it is cut finely enough to be lit at its vertices.
    pub is_refined: bool,
}

impl Dome {
    /// `is_adaptive` says that a vertex's place in the image is its own x and y, so that triangles may be cut.
    pub fn new(gpu: &Gpu, mesh: &Mesh, is_adaptive: bool) -> Result<Self, GlError> {
        let mut vertices: Vec<Vec3> =
            mesh.keypoints.iter().map(|keypoint| keypoint.position.as_vec3()).collect();
        let mut indices = Vec::new();
        let parts = Face::ALL.map(|face| {
            let start = indices.len();
            for triangle in mesh.triangles_on(face, REACH * MeshChoice::MOST_STRETCH) {
                if is_adaptive {
                    let corners = in_front(face, triangle, &mut vertices);
                    let fan = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]);
                    indices.extend(fan.flatten());
                } else {
                    indices.extend(triangle);
                }
            }
            start..indices.len()
        });
        Ok(Self {
            geometry: Geometry::new(gpu, &[Attribute::Floats(3)], &vertices, &indices)?,
            parts,
            is_refined: false,
        })
    }

    /// An adaptive mesh that can be lit at its vertices.
    pub fn refined(gpu: &Gpu, mesh: &Mesh) -> Result<Self, GlError> {
        Ok(Self { is_refined: true, ..Self::new(gpu, &mesh.refined(), true)? })
    }

    /// The indices that show on `face`.
    pub fn part(&self, face: Face) -> Range<usize> {
        self.parts[face as usize].clone()
    }
}

/// The corners of the part of `triangle` that is at least [`LEAST_DEPTH`] in front of `face`'s camera. New ones are
/// added to `vertices`.
fn in_front(face: Face, triangle: [u32; 3], vertices: &mut Vec<Vec3>) -> ArrayVec<u32, 4> {
    let forward = face.basis().z_axis.as_vec3();
    let mut corners = ArrayVec::new();
    for side in 0..3 {
        let ends = [triangle[side], triangle[(side + 1) % 3]].map(|index| vertices[index as usize]);
        let spare = ends.map(|end| end.dot(forward) - LEAST_DEPTH);
        if spare[0] >= 0.0 {
            corners.push(triangle[side]);
        }
        if (spare[0] >= 0.0) != (spare[1] >= 0.0) {
            // This gives the same point from either end, so that neighbours leave no crack.
            corners.push(vertices.len() as u32);
            vertices.push((ends[0] * spare[1] - ends[1] * spare[0]) / (spare[1] - spare[0]));
        }
    }
    corners
}

/// The two halves of a cube, which cover every direction above the horizon and every one below it.
pub(crate) struct Halves {
    pub above: Dome,
    pub below: Dome,
}

impl Halves {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Ok(Self {
            above: Dome::new(gpu, &half_cube(1.0), false)?,
            below: Dome::new(gpu, &half_cube(-1.0), false)?,
        })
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
