//! Rings of keypoints about the zenith, and the triangles that join them.

use super::{Keypoint, Mesh};
use glam::DVec2;
use std::f64::consts::{PI, TAU};

/// `count` keypoints evenly spaced on a level circle. A ring of one is the zenith itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    /// A keypoint's ground distance and height.
    pub corner: DVec2,
    pub count: usize,
}

impl Ring {
    /// The ground distance and height of the middle of one of the ring's edges.
    pub fn mid_edge(self) -> DVec2 {
        DVec2::new(self.corner.x * (PI / self.count as f64).cos(), self.corner.y)
    }
}

/// The dome through `rings`, outermost first. Each ring is turned half a step from the one before, and the
/// last is closed by a flat lid.
pub(super) fn dome(rings: &[Ring]) -> Mesh {
    let mut mesh = Mesh::default();
    let mut outer: Option<Placed> = None;
    for ring in rings {
        let turn = match outer {
            Some(outer) => outer.edge_angle(0),
            None => 0.0,
        };
        let placed = Placed { first: mesh.keypoints.len(), count: ring.count, turn };
        mesh.keypoints.extend((0..ring.count).map(|step| {
            let ground = DVec2::from_angle(placed.angle(step)) * ring.corner.x;
            Keypoint { position: ground.extend(ring.corner.y), ground }
        }));
        if let Some(outer) = outer {
            join(outer, placed, &mut mesh.triangles);
        }
        outer = Some(placed);
    }
    if let Some(lid) = outer {
        mesh.triangles.extend((2..lid.count).map(|k| [0, k - 1, k].map(|step| lid.index(step))));
    }
    mesh
}

/// A ring whose keypoints are in the mesh.
#[derive(Clone, Copy)]
struct Placed {
    first: usize,
    count: usize,
    turn: f64,
}

impl Placed {
    fn index(self, step: usize) -> u32 {
        (self.first + step % self.count) as u32
    }

    fn angle(self, step: usize) -> f64 {
        self.turn + TAU * step as f64 / self.count as f64
    }

    fn edge_angle(self, step: usize) -> f64 {
        self.angle(step) + PI / self.count as f64
    }
}

/// Takes the two rings' edges in order of azimuth, which gives their convex hull.
fn join(outer: Placed, inner: Placed, triangles: &mut Vec<[u32; 3]>) {
    let inner_edges = if inner.count > 1 { inner.count } else { 0 };
    let mut i = 0;
    let mut j = 0;
    while i < outer.count || j < inner_edges {
        if j == inner_edges || (i < outer.count && outer.edge_angle(i) < inner.edge_angle(j)) {
            triangles.push([outer.index(i), outer.index(i + 1), inner.index(j)]);
            i += 1;
        } else {
            triangles.push([outer.index(i), inner.index(j + 1), inner.index(j)]);
            j += 1;
        }
    }
}
