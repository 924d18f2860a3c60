//! One direction, followed through the paper's equations 2 to 5 and through a mesh.

use super::{Mesh, Shell};
use glam::{DMat3, DVec2, DVec3};

/// A direction this far outside a triangle, as a part of it, is on its edge but for rounding.
const EDGE_SLACK: f64 = 1e-9;

/// What happens along one direction. Lengths are in cloud heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// Where the direction meets the cube, whose faces are at ±1.
    pub p: DVec3,
    /// The ray meets the shell at t·p.
    pub t: f64,
    pub hit: DVec3,
    /// What the mapping gives for the direction, if it covers it.
    pub mapped: Option<Mapped>,
}

/// A mapping's answer for one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapped {
    /// The place in the image, relative to the viewer. With no error it is the hit's (x, y).
    pub ground: DVec2,
    /// The angle from the direction to where the cloud at `ground` really lies.
    pub error_deg: f64,
}

/// Where `direction` meets the cube whose faces are at ±1.
pub fn on_cube(direction: DVec3) -> DVec3 {
    direction / direction.abs().max_element()
}

impl Trace {
    /// Follows `direction`, which is not zero. An empty `mesh` is the exact mapping, which ends at the horizon.
    pub fn new(shell: Shell, mesh: &Mesh, direction: DVec3) -> Self {
        let p = on_cube(direction);
        let hit = shell.hit(p);
        let ground = if mesh.triangles.is_empty() {
            (p.z >= 0.0).then_some(hit.truncate())
        } else {
            interpolate(mesh, p)
        };
        let mapped = ground.map(|ground| {
            let real = shell.lift(ground);
            Mapped { ground, error_deg: p.cross(real).length().atan2(p.dot(real)).to_degrees() }
        });
        Self { p, t: hit.length() / p.length(), hit, mapped }
    }
}

/// The ground that the triangle along `p` gives it, as the GPU interpolates.
fn interpolate(mesh: &Mesh, p: DVec3) -> Option<DVec2> {
    mesh.triangles.iter().find_map(|&triangle| {
        let [a, b, c] = mesh.corners(triangle);
        let weights = DMat3::from_cols(a.position, b.position, c.position).try_inverse()? * p;
        let sum = weights.element_sum();
        let is_inside = sum > 0.0 && weights.min_element() >= -EDGE_SLACK * sum;
        is_inside.then(|| (a.ground * weights.x + b.ground * weights.y + c.ground * weights.z) / sum)
    })
}
