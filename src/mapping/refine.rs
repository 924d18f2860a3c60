//! Cutting a mesh finely enough for light to be worked out at its vertices. The surface stays as it is.

use super::{Keypoint, Mesh};
use std::collections::HashMap;

/// An edge spans at most this chord of the unit sphere, for the sake of the glow around the sun.
const LONGEST: f64 = 0.16;
/// The rises of its ends differ by at most this factor, for the sake of the haze, which ends at this rise.
const STEEPEST: f64 = 1.5;
const LOWEST_RISE: f64 = 0.004;

/// How many times too long the edge between two keypoints is.
fn excess(ends: [Keypoint; 2]) -> f64 {
    let [from, to] = ends.map(|end| end.position.normalize());
    let [first, last] = [from, to].map(|end| end.z.max(0.0) + LOWEST_RISE);
    (from.distance(to) / LONGEST).max((first.max(last) / first.min(last) - 1.0) / (STEEPEST - 1.0))
}

/// The point of an edge that halves its angle.
fn middle([from, to]: [Keypoint; 2]) -> Keypoint {
    let part = from.position.length() / (from.position.length() + to.position.length());
    Keypoint { position: from.position.lerp(to.position, part), ground: from.ground.lerp(to.ground, part) }
}

impl Mesh {
    /// Whether an edge is cut depends on it alone, so neighbours cut it alike and leave no crack.
    pub fn refined(mut self) -> Self {
        let mut waiting = std::mem::take(&mut self.triangles);
        let mut middles = HashMap::new();
        while let Some([a, b, c]) = waiting.pop() {
            let ends = |[from, to, _]: [u32; 3]| [from.min(to), from.max(to)];
            let turns = [[a, b, c], [b, c, a], [c, a, b]]
                .map(|turn| (turn, ends(turn).map(|end| self.keypoints[end as usize])));
            let too_long = turns
                .into_iter()
                .map(|(turn, edge)| (turn, edge, excess(edge)))
                .filter(|&(.., excess)| excess > 1.0);
            let Some((turn @ [from, to, apex], edge, _)) =
                too_long.max_by(|one, other| one.2.total_cmp(&other.2))
            else {
                self.triangles.push([a, b, c]);
                continue;
            };
            let middle = *middles.entry(ends(turn)).or_insert_with(|| {
                self.keypoints.push(middle(edge));
                self.keypoints.len() as u32 - 1
            });
            waiting.extend([[from, middle, apex], [middle, to, apex]]);
        }
        self
    }
}
