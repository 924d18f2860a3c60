//! Cutting a mesh finely enough for light to be worked out at its vertices. The surface stays as it is.

use super::{Keypoint, Mesh, clipped};
use glam::{DVec2, DVec3};
use std::collections::HashMap;
use std::f64::consts::{FRAC_PI_2, TAU};

/// It is cut into this many sectors, and into bands no wider, for the sake of the glow around the sun.
const SECTORS: usize = 40;
const WIDEST: f64 = TAU / SECTORS as f64;
/// For the sake of the haze, the first band ends at this elevation, and each next at this many times the last.
const LOWEST: f64 = 0.004;
const GROWTH: f64 = 1.5;

type Polygon = Vec<Keypoint>;

/// The parts of a convex `polygon` behind a plane through the viewer, and before it. Either may be empty.
fn split(polygon: &[Keypoint], normal: DVec3) -> [Polygon; 2] {
    let between = |[from, to]: [Keypoint; 2], [first, second]: [f64; 2]| Keypoint {
        position: from.position * first + to.position * second,
        ground: from.ground * first + to.ground * second,
    };
    [-normal, normal].map(|normal| clipped(polygon, |corner| corner.position.dot(normal), between).collect())
}

/// Cuts `polygon` by each of `planes` in turn, keeping what is behind it. Piece i lies behind plane i, or before all.
fn sliced(mut polygon: Polygon, planes: impl Iterator<Item = DVec3>) -> Vec<Polygon> {
    let mut pieces = Vec::new();
    for normal in planes {
        let [behind, before] = split(&polygon, normal);
        pieces.push(behind);
        polygon = before;
    }
    pieces.push(polygon);
    pieces
}

/// The pieces of a triangle, of which each lies in one band of one sector.
fn pieces(triangle: [Keypoint; 3]) -> Vec<Polygon> {
    let heading = |sectors: f64| DVec2::from_angle(WIDEST * sectors);
    let next = |&elevation: &f64| Some(elevation + ((GROWTH - 1.0) * elevation).min(WIDEST));
    let elevations = || {
        std::iter::successors(Some(LOWEST), next)
            .take_while(|&elevation| elevation < FRAC_PI_2 - WIDEST / 2.0)
    };
    let mut pieces = Vec::new();
    // A plane through the zenith parts two sectors only within one half of the sky.
    for (half, first) in split(&triangle, DVec3::NEG_Y).into_iter().zip([0, SECTORS / 2]) {
        let walls = (first + 1..first + SECTORS / 2).map(|wall| heading(wall as f64).perp().extend(0.0));
        for (sector, wedge) in (first..).zip(sliced(half, walls)).filter(|(_, wedge)| !wedge.is_empty()) {
            let outward = heading(sector as f64 + 0.5);
            pieces.extend(sliced(
                wedge,
                elevations().map(|elevation| (-outward * elevation.tan()).extend(1.0)),
            ));
        }
    }
    pieces
}

impl Mesh {
    /// Neighbours are cut at the same points, which leaves no crack.
    pub fn refined(&self) -> Self {
        let mut refined = Self::default();
        let mut known = HashMap::new();
        for piece in self.triangles.iter().flat_map(|&triangle| pieces(self.corners(triangle))) {
            let index_of = |keypoint: Keypoint| {
                *known.entry(keypoint.position.as_vec3().to_array().map(f32::to_bits)).or_insert_with(|| {
                    refined.keypoints.push(keypoint);
                    refined.keypoints.len() as u32 - 1
                })
            };
            let corners: Vec<u32> = piece.into_iter().map(index_of).collect();
            let fan = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]);
            refined.triangles.extend(fan.filter(|[a, b, c]| a != b && b != c && c != a));
        }
        refined
    }
}
