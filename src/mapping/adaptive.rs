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

/// The first guess at ε, in floors.
const FIRST_GUESS: f64 = 3.0;
/// A later spacing is searched down to this part of the best ε so far.
const LATER_FLOOR: f64 = 0.85;
/// Keeps rounding from adding a step to a search that has reached [`PRECISION`].
const ROUNDING_ROOM: f64 = 1.0001;
/// The search for a density starts at this many tenths of the keypoints that seem to be needed.
const STARTING_TENTHS: usize = 9;
/// How many counts are tried for a ring that has fewer keypoints than the last.
const COUNTS_TRIED: usize = 3;
const FEWEST_IN_RING: f64 = 3.0;
/// The widest gap between rings, as a part of the outer one's distance.
const WIDEST_GAP: f64 = 0.9;
/// The first gap that is tried, in distances over counts. It makes a cell about square.
const FIRST_GAP: f64 = 5.0;
/// The factors by which a gap's square steps until the limit is bracketed.
const NARROWER: f64 = 0.6;
const WIDER: f64 = 1.6;
/// A gap whose square is less than this part of the widest one's is no gap.
const NO_GAP: f64 = 1e-9;
/// False position takes at most this many steps. It aims at this excess, and stops once it is above twice that.
const REFINEMENTS: usize = 4;
const AIMED_EXCESS: f64 = -0.002;

pub(super) fn mesh(shell: Shell, density: u32) -> Mesh {
    rings::dome(&fit(shell, keypoint_budget(density)).rings)
}

/// The least density whose error is within `tolerance` radians, or the highest there is.
pub(super) fn least_density(shell: Shell, tolerance: f64) -> u32 {
    let band = Band::new(shell, tolerance);
    let mut needed = keypoint_budget(MAX_DENSITY);
    for spacing in spacings() {
        if let Some(rings) = band.lay(spacing, needed) {
            needed = total(&rings);
        }
    }
    // The count is not quite monotonic in the tolerance, so the search starts a little below it.
    (1..MAX_DENSITY)
        .filter(|&density| keypoint_budget(density) * 10 >= needed * STARTING_TENTHS)
        .find(|&density| fit(shell, keypoint_budget(density)).tolerance <= tolerance)
        .unwrap_or(MAX_DENSITY)
}

/// Rings, and the tolerance that they hold.
struct Fit {
    tolerance: f64,
    rings: Vec<Ring>,
}

/// The least tolerance that `budget` keypoints can hold, with the rings that hold it.
fn fit(shell: Shell, budget: usize) -> Fit {
    // A pyramid stands in on a shell so steep that no tolerance fits the budget.
    let rim = Ring { corner: DVec2::new(shell.horizon(), 0.0), count: budget - 1 };
    let mut best = Fit { tolerance: WORST_TOLERANCE, rings: vec![rim, Ring { corner: DVec2::Y, count: 1 }] };
    let floor = LEAST_PRODUCT / (budget as f64 * shell.horizon());
    for (index, spacing) in spacings().enumerate() {
        // A later spacing is searched only if it beats the best so far, and then only close to it.
        let mut too_low = if index == 0 { floor } else { best.tolerance * LATER_FLOOR };
        let mut guess = if index == 0 { FIRST_GUESS * floor } else { best.tolerance / PRECISION };
        while best.tolerance > too_low * PRECISION * ROUNDING_ROOM {
            match Band::new(shell, guess).lay(spacing, budget) {
                Some(rings) => best = Fit { tolerance: guess, rings },
                None => too_low = guess,
            }
            guess = (too_low * best.tolerance).sqrt();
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

/// A gap between two rings that has been tried.
#[derive(Clone, Copy)]
struct Probe {
    gap_squared: f64,
    /// How far its triangles sag below the band's floor, as a part of ε.
    excess: f64,
}

impl Probe {
    fn sags_out(self) -> bool {
        self.excess > 0.0
    }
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
        let mut rings = Vec::new();
        let mut left = budget;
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
            ring = if worth_repeating {
                repeat
            } else {
                let fewer = wanted.round() as usize..ring.count;
                fewer.take(COUNTS_TRIED).find_map(|count| self.next(ring, count)).unwrap_or(repeat)
            };
        }
    }

    /// How many keypoints a ring at `distance` needs for its edges to sag through `share` of the band.
    fn count(&self, distance: f64, share: f64) -> f64 {
        // An edge's middle lies distance·π²/2n² inside the ring, where the shell is higher by that times
        // its slope. A height error is seen as an angle of distance/|p|² times itself.
        let height = self.shell.height(distance * distance);
        let shell_slope = distance / (height + self.shell.depth());
        let seen = distance / (distance * distance + height * height);
        (PI * (distance * shell_slope * seen / (4.0 * share * self.slope)).sqrt()).max(FEWEST_IN_RING)
    }

    /// The ring of `count` keypoints farthest inside `outer` that keeps the triangles between them in the band.
    fn next(&self, outer: Ring, count: usize) -> Option<Ring> {
        let outer_mid = outer.mid_edge();
        let inset = DVec2::new((PI / count as f64).cos(), 1.0);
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
        let widest = (WIDEST_GAP * outer.corner.x).powi(2);
        let probe = |gap_squared: f64| Probe { gap_squared, excess: excess(gap_squared) };
        let mut last = probe(widest.min((FIRST_GAP * outer.corner.x / outer.count as f64).powi(2)));
        let too_wide = last.sags_out();
        let factor = if too_wide { NARROWER } else { WIDER };
        let (mut near, mut far) = loop {
            let next = probe(widest.min(last.gap_squared * factor));
            if too_wide {
                if !next.sags_out() {
                    break (next, last);
                }
                if next.excess >= last.excess || next.gap_squared < NO_GAP * widest {
                    return None;
                }
            } else if next.sags_out() {
                break (last, next);
            } else if next.gap_squared == widest {
                return Some(Ring { corner: corner(widest), count });
            }
            last = next;
        };
        // Sag is nearly linear in the gap's square, so false position converges at once. Aiming just short
        // of the limit makes it land on the safe side.
        for _ in 0..REFINEMENTS {
            if near.excess > 2.0 * AIMED_EXCESS {
                break;
            }
            let bracket = far.gap_squared - near.gap_squared;
            let next =
                probe(near.gap_squared + bracket * (near.excess - AIMED_EXCESS) / (near.excess - far.excess));
            if next.sags_out() {
                far = next;
            } else {
                near = next;
            }
        }
        Some(Ring { corner: corner(near.gap_squared), count })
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
