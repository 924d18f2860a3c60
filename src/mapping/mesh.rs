//! The keypoint mesh that both the paper's mapping and ours produce.

use super::Face;
use glam::{DVec2, DVec3};

/// A point at which the mapping is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keypoint {
    /// Where the point is drawn, relative to the viewer.
    pub position: DVec3,
    /// Its place in the cloud image, relative to the viewer.
    pub ground: DVec2,
}

/// Triangles around the viewer, across which `ground` is interpolated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The keypoints. Each stands once, however many faces it touches.
    pub keypoints: Vec<Keypoint>,
    /// Indices into `keypoints`.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The keypoints of one triangle.
    pub fn corners(&self, triangle: [u32; 3]) -> [Keypoint; 3] {
        triangle.map(|index| self.keypoints[index as usize])
    }

    /// Every edge once, with its lower index first.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        let sides = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
        let mut edges: Vec<_> =
            self.triangles.iter().flat_map(sides).map(|(a, b)| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// The triangles that may show on `face` when its view is `reach` times as wide as the face.
    pub fn triangles_on(&self, face: Face, reach: f64) -> impl Iterator<Item = [u32; 3]> {
        let to_face = face.basis().transpose();
        // One bit for each side of the view that a keypoint lies on or beyond.
        let beyond = |keypoint: &Keypoint| {
            let p = to_face * keypoint.position;
            let mut bits = 0;
            for (side, outward) in [p.x, -p.x, p.y, -p.y].into_iter().enumerate() {
                if outward >= p.z * reach {
                    bits |= 1 << side;
                }
            }
            bits
        };
        let bits: Vec<u8> = self.keypoints.iter().map(beyond).collect();
        let shows = move |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| bits[index as usize]);
            a & b & c == 0
        };
        self.triangles.iter().copied().filter(shows)
    }
}
