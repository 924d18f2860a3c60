//! A mesh around the viewer on the GPU, with its triangles sorted by face, and from left to right on each.

use super::cube::{REACH, Slot};
use super::plan::MeshChoice;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use crate::mapping::{Face, Keypoint, Mesh, clipped};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3};
use std::ops::Range;

/// The zenith lies in the plane of each side's camera, and SwiftShader misdraws a triangle that has such a corner. So
/// triangles are cut at this depth, in cloud heights, which is nearer than any point that shows.
const LEAST_DEPTH: f64 = 0.1;
/// A face's triangles are sorted into this many columns, so that drawing a part of it need not pay for them all.
const COLUMNS: usize = 24;

type Triangle = [u32; 3];
/// For each column, indices that take in every triangle that touches it.
type Columns = [Range<usize>; COLUMNS];

pub(crate) struct Dome {
    pub geometry: Geometry,
    faces: [Columns; 6],
    /// Whether it is cut finely enough to be lit at its vertices.
    pub is_refined: bool,
}

impl Dome {
    /// `is_adaptive` says that a vertex's place in the image is its own x and y, so that triangles may be cut.
    pub fn new(gpu: &Gpu, mesh: &Mesh, is_adaptive: bool) -> Result<Self, GlError> {
        let mut vertices: Vec<Vec3> =
            mesh.keypoints.iter().map(|keypoint| keypoint.position.as_vec3()).collect();
        let mut indices = Vec::new();
        let faces = Face::ALL.map(|face| {
            let mut triangles = Vec::new();
            for triangle in mesh.triangles_on(face, REACH * MeshChoice::MOST_STRETCH) {
                if is_adaptive {
                    let corners = in_front(face, triangle, &mut vertices);
                    let fan = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]);
                    triangles.extend(fan);
                } else {
                    triangles.push(triangle);
                }
            }
            append_by_column(face, &triangles, &vertices, &mut indices)
        });
        Ok(Self {
            geometry: Geometry::new(gpu, &[Attribute::Floats(3)], &vertices, &indices)?,
            faces,
            is_refined: false,
        })
    }

    /// An adaptive mesh that can be lit at its vertices.
    pub fn refined(gpu: &Gpu, mesh: &Mesh) -> Result<Self, GlError> {
        Ok(Self { is_refined: true, ..Self::new(gpu, &mesh.refined(), true)? })
    }

    /// The indices that may show in `slot`.
    pub fn part(&self, slot: &Slot) -> Range<usize> {
        let columns = &self.faces[slot.face as usize];
        let [left, right] = slot.span().map(column_at);
        columns[left].start..columns[right].end.max(columns[left].start)
    }
}

/// `x` is in half-widths of a face, from its middle.
fn column_at(x: f32) -> usize {
    let share = (x / REACH as f32 + 1.0) / 2.0;
    ((share * COLUMNS as f32) as usize).min(COLUMNS - 1)
}

/// The first and the last column that `corners` may touch on a face, in whose axes they are, however they are stretched.
fn touched(corners: [Vec3; 3]) -> [usize; 2] {
    if corners.iter().any(|corner| corner.z <= 0.0) {
        return [0, COLUMNS - 1];
    }
    let across = Vec3::from(corners.map(|corner| corner.x / corner.z));
    let slack = across.abs() * (MeshChoice::MOST_STRETCH as f32 - 1.0);
    [(across - slack).min_element(), (across + slack).max_element()].map(column_at)
}

/// Appends the `triangles` of `face` to `indices`, in the order of their first columns.
fn append_by_column(
    face: Face,
    triangles: &[Triangle],
    vertices: &[Vec3],
    indices: &mut Vec<u32>,
) -> Columns {
    let to_face = face.basis().as_mat3().transpose();
    let mut starting_in: [Vec<(Triangle, usize)>; COLUMNS] = Default::default();
    for &triangle in triangles {
        let [first, last] = touched(triangle.map(|index| to_face * vertices[index as usize]));
        starting_in[first].push((triangle, last));
    }
    let mut columns = Columns::default();
    let mut reached = 0;
    for (first, triangles) in starting_in.into_iter().enumerate() {
        for (triangle, last) in triangles {
            while reached <= last {
                columns[reached].start = indices.len();
                reached += 1;
            }
            indices.extend(triangle);
        }
        columns[first].end = indices.len();
    }
    columns[reached..].iter_mut().for_each(|column| column.start = indices.len());
    columns
}

/// The corners of the part of `triangle` that is at least [`LEAST_DEPTH`] in front of `face`'s camera. New ones are
/// added to `vertices`.
fn in_front(face: Face, triangle: Triangle, vertices: &mut Vec<Vec3>) -> ArrayVec<u32, 4> {
    /// A position, and its index if it has one yet.
    type Corner = (Vec3, Option<u32>);
    let forward = face.basis().z_axis;
    let corners = triangle.map(|index| (vertices[index as usize], Some(index)));
    let spare = |(position, _): Corner| position.as_dvec3().dot(forward) - LEAST_DEPTH;
    let between = |[(from, _), (to, _)]: [Corner; 2], [first, second]: [f64; 2]| {
        (from * first as f32 + to * second as f32, None)
    };
    let index_of = |(position, index): Corner| {
        index.unwrap_or_else(|| {
            vertices.push(position);
            vertices.len() as u32 - 1
        })
    };
    clipped(&corners, spare, between).map(index_of).collect()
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
