//! Our keypoint placement. `docs/adaptive.md` derives it.
//!
//! Given a tolerance ε, every keypoint is drawn ε too high, and rings are laid from the horizon inward, each
//! as far from the last as it can be before a triangle sags to ε too low. A search then finds the least ε
//! that the keypoint budget pays for. Points here are (ground distance, height) in a vertical section.

use super::rings::{self, Ring};
use super::{MAX_DENSITY, Mesh, Shell, keypoint_budget};
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

/// The shares of the 2ε band that a new ring's edges may sag through. An equilateral triangle's edges take
/// 3/4 and a square cell's 1/2, but whole counts make the best share vary, so each is tried.
const EDGE_SHARES: [f64; 6] = [0.8, 0.9, 0.7, 0.6, 0.5, 0.4];
/// Rings repeat their count, so that they interlock, until their share falls to this part of a new ring's.
const REPEAT_LIMITS: [f64; 4] = [0.7, 0.55, 0.85, 0.35];
/// Points tested along a line of the section.
const SAMPLES: usize = 12;
/// The part of ε that sampled sag may reach, which allows for a deeper point between the samples.
const SAMPLED_PART: f64 = 0.985;
/// The search for ε ends when it is known to within this factor.
const PRECISION: f64 = 1.002;
/// The search starts between these: a floor on ε × keypoints × horizon distance, and a ceiling in radians.
const LEAST_PRODUCT: f64 = 0.6;
const WORST_TOLERANCE: f64 = 0.4;

pub(super) fn mesh(shell: Shell, density: u32) -> Mesh {
    rings::dome(&fit(shell, keypoint_budget(density)).1)
}

/// The least density whose error is within `tolerance` radians, or the highest there is.
pub(super) fn least_density(shell: Shell, tolerance: f64) -> u32 {
    let most = keypoint_budget(MAX_DENSITY);
    let band = Band::new(shell, tolerance);
    let needed = spacings().fold(most, |best, spacing| band.lay(spacing, best).map_or(best, |r| total(&r)));
    // The count is not quite monotonic in the tolerance, so the search starts a little below it.
    (1..MAX_DENSITY)
        .filter(|&density| keypoint_budget(density) * 10 >= needed * 9)
        .find(|&density| fit(shell, keypoint_budget(density)).0 <= tolerance)
        .unwrap_or(MAX_DENSITY)
}

/// The least tolerance that `budget` keypoints can hold, with the rings that hold it.
fn fit(shell: Shell, budget: usize) -> (f64, Vec<Ring>) {
    // A pyramid stands in on a shell so steep that no tolerance fits the budget.
    let rim = Ring { corner: DVec2::new(shell.horizon(), 0.0), count: budget - 1 };
    let mut best = (WORST_TOLERANCE, vec![rim, Ring { corner: DVec2::Y, count: 1 }]);
    let floor = LEAST_PRODUCT / (budget as f64 * shell.horizon());
    for (index, spacing) in spacings().enumerate() {
        // A later spacing is searched only if it beats the best so far, and then only close to it.
        let mut too_low = if index == 0 { floor } else { best.0 * 0.85 };
        let mut guess = if index == 0 { 3.0 * floor } else { best.0 / PRECISION };
        while best.0 > too_low * PRECISION * 1.0001 {
            match Band::new(shell, guess).lay(spacing, budget) {
                Some(rings) => best = (guess, rings),
                None => too_low = guess,
            }
            guess = (too_low * best.0).sqrt();
        }
    }
    best
}

/// How rings choose their counts.
#[derive(Clone, Copy)]
struct Spacing {
    edge_share: f64,
    repeat_limit: f64,
}

fn spacings() -> impl Iterator<Item = Spacing> {
    let with_limits = |edge_share| REPEAT_LIMITS.map(|repeat_limit| Spacing { edge_share, repeat_limit });
    EDGE_SHARES.into_iter().flat_map(with_limits)
}

fn total(rings: &[Ring]) -> usize {
    rings.iter().map(|ring| ring.count).sum()
}

/// The space within ±ε of the shell, as the viewer sees it.
struct Band {
    shell: Shell,
    /// tan ε.
    slope: f64,
    /// The greatest height of a keypoint.
    ceiling: f64,
}

impl Band {
    fn new(shell: Shell, tolerance: f64) -> Self {
        // Near the zenith the band's top curves upward, and a triangle with its corners on it would rise
        // out of the band. Keypoints stop at the height where that begins, ∛(2εR) from the zenith.
        let band = Self { shell, slope: tolerance.tan(), ceiling: f64::INFINITY };
        let inflection = (2.0 * band.slope * (shell.depth() + 1.0)).cbrt().min(1.0);
        Self { ceiling: band.top(inflection).y, ..band }
    }

    /// Rings that stay in the band, or `None` if they need more than `budget` keypoints.
    fn lay(&self, spacing: Spacing, budget: usize) -> Option<Vec<Ring>> {
        let rim = self.shell.ground(DVec3::new(1.0, 0.0, -self.slope)).x;
        let count_at = |distance| self.count(distance, spacing.edge_share);
        let mut ring = Ring { corner: DVec2::new(rim, 0.0), count: count_at(rim).round() as usize };
        let (mut rings, mut left) = (Vec::new(), budget);
        let zenith = Ring { corner: DVec2::new(0.0, self.ceiling), count: 1 };
        loop {
            left = left.checked_sub(ring.count)?;
            rings.push(ring);
            if self.sag(ring.mid_edge(), zenith.corner) <= 1.0 {
                if self.sag(ring.mid_edge(), DVec2::new(0.0, ring.corner.y)) > 1.0 {
                    left.checked_sub(1)?;
                    rings.push(zenith);
                }
                return Some(rings);
            }
            let repeat = self.next(ring, ring.count)?;
            let wanted = count_at(repeat.corner.x);
            let worth_repeating = (wanted / ring.count as f64).powi(2) >= spacing.repeat_limit;
            let fewer = if worth_repeating { 0..0 } else { wanted.round() as usize..ring.count };
            ring = fewer.take(3).find_map(|count| self.next(ring, count)).unwrap_or(repeat);
        }
    }

    /// How many keypoints a ring at `distance` needs for its edges to sag through `share` of the band.
    fn count(&self, distance: f64, share: f64) -> f64 {
        // An edge's middle lies distance·π²/2n² inside the ring, where the shell is higher by that times
        // its slope. A height error is seen as an angle of distance/|p|² times itself.
        let height = self.shell.height(distance * distance);
        let shell_slope = distance / (height + self.shell.depth());
        let seen = distance / (distance * distance + height * height);
        (PI * (distance * shell_slope * seen / (4.0 * share * self.slope)).sqrt()).max(3.0)
    }

    /// The ring of `count` keypoints farthest inside `outer` that keeps the triangles between them in the band.
    fn next(&self, outer: Ring, count: usize) -> Option<Ring> {
        let (outer_mid, inset) = (outer.mid_edge(), DVec2::new((PI / count as f64).cos(), 1.0));
        let corner = |gap_squared: f64| self.top(outer.corner.x - gap_squared.sqrt());
        let excess = |gap_squared| {
            let inner = corner(gap_squared);
            // Interlocking triangles are lowest along their axes. Any other join lies outside the cone
            // through the middles of both rings' edges.
            let sag = if count == outer.count {
                self.sag(outer_mid, inner).max(self.sag(outer.corner, inner * inset))
            } else {
                self.sag(outer_mid, inner * inset)
            };
            sag - 1.0
        };
        // Step from a square cell's gap until the limit is bracketed.
        let widest = (0.9 * outer.corner.x).powi(2);
        let probe = |gap_squared: f64| (gap_squared, excess(gap_squared));
        let mut last = probe(widest.min((5.0 * outer.corner.x / outer.count as f64).powi(2)));
        let factor = if last.1 > 0.0 { 0.6 } else { 1.6 };
        let (mut near, mut far) = loop {
            let next = probe(widest.min(last.0 * factor));
            match (last.1 > 0.0, next.1 > 0.0) {
                (false, true) => break (last, next),
                (true, false) => break (next, last),
                (false, false) if next.0 == widest => return Some(Ring { corner: corner(widest), count }),
                (true, true) if next.1 >= last.1 || next.0 < 1e-9 * widest => return None,
                _ => last = next,
            }
        };
        // Sag is nearly linear in the gap's square, so false position converges at once. Aiming just short
        // of the limit makes it land on the safe side.
        for _ in 0..4 {
            if near.1 > -0.004 {
                break;
            }
            let next = probe(near.0 + (far.0 - near.0) * (near.1 + 0.002) / (near.1 - far.1));
            *(if next.1 > 0.0 { &mut far } else { &mut near }) = next;
        }
        Some(Ring { corner: corner(near.0), count })
    }

    /// The point at `distance` that is seen ε above the shell there, up to the ceiling.
    fn top(&self, distance: f64) -> DVec2 {
        let turned =
            DVec2::new(1.0, self.slope).rotate(DVec2::new(distance, self.shell.height(distance * distance)));
        DVec2::new(distance, self.ceiling.min(distance * turned.y / turned.x))
    }

    /// How far the line from `a` to `b` is seen below the shell at worst, where 1 is the band's floor.
    fn sag(&self, a: DVec2, b: DVec2) -> f64 {
        // Samples crowd toward the inner end, since a line that reaches the zenith errs most close to it.
        let inner_part = (b.x / a.x).min(1.0).sqrt();
        let drop = |k: usize| {
            let u = k as f64 / (SAMPLES - 1) as f64;
            let seen = b.lerp(a, u * (u + inner_part * (1.0 - u)));
            let real = DVec2::new(seen.x, self.shell.height(seen.x * seen.x));
            seen.perp_dot(real) / seen.dot(real)
        };
        let drops: [f64; SAMPLES] = std::array::from_fn(drop);
        drops.into_iter().fold(f64::MIN, f64::max) / (self.slope * SAMPLED_PART)
    }
}
