//! How much of the sun's light reaches any point of the air.

use super::medium::Medium;
use super::path::{Between, Path, TOP, horizon};
use super::spectrum::Spectrum;
use glam::Vec3;
use rayon::prelude::*;
use std::sync::OnceLock;

const ALTITUDES: usize = 40;
const RISES: usize = 64;
const POINTS: usize = 16;
/// The sun sets over this range of its rise, which is its own width.
const SETTING_RISE: f32 = 0.0093;

/// What lies toward the sun, for each altitude and each rise above the horizon there. Both are spaced as
/// squares, to follow the quick change near the ground and near the horizon. It does not depend on the haze.
fn amounts() -> &'static [Vec3] {
    static TABLE: OnceLock<Vec<Vec3>> = OnceLock::new();
    let entry = |index: usize| {
        let altitude = TOP * ((index / RISES) as f32 / (ALTITUDES - 1) as f32).powi(2);
        let above = ((index % RISES) as f32 / (RISES - 1) as f32).powi(2);
        amounts_toward(altitude, horizon(altitude) + above * (1.0 - horizon(altitude)))
    };
    // It is made outside the lock, on which a worker of the pool must not wait.
    TABLE.get().unwrap_or_else(|| {
        let table = (0..ALTITUDES * RISES).into_par_iter().map(entry).collect();
        TABLE.get_or_init(|| table)
    })
}

fn amounts_toward(altitude: f32, rise: f32) -> Vec3 {
    // Rounding must not let a path along the horizon meet the ground.
    const CLEARANCE: f32 = 1e-6;
    Path::new(altitude, rise.max(horizon(altitude) + CLEARANCE), POINTS).amounts()
}

/// The part of the sun's disc that shows when its centre's rise is `above` the horizon's.
fn risen(above: f32) -> f32 {
    (above / SETTING_RISE + 0.5).clamp(0.0, 1.0)
}

/// The part of the sun's own beam that reaches `altitude`.
pub(super) fn beam(medium: &Medium, altitude: f32, rise: f32) -> Spectrum {
    (-medium.beam_depth(amounts_toward(altitude, rise))).exp() * risen(rise - horizon(altitude))
}

/// The transmittance toward the sun, with the light that is scattered straight on.
pub(super) struct Sunlight(Vec<Spectrum>);

/// An altitude's place in a [`Sunlight`].
#[derive(Clone, Copy)]
pub(super) struct Level {
    row: Between,
    horizon: f32,
    /// One over the range of rises above the horizon.
    scale: f32,
}

impl Level {
    pub fn new(altitude: f32) -> Self {
        let horizon = horizon(altitude);
        Self { row: Between::new((altitude / TOP).sqrt(), ALTITUDES), horizon, scale: 1.0 / (1.0 - horizon) }
    }
}

impl Sunlight {
    pub fn new(medium: &Medium) -> Self {
        Self(amounts().iter().map(|&amounts| (-medium.depth(amounts)).exp()).collect())
    }

    pub fn at(&self, level: Level, rise: f32) -> Spectrum {
        let above = rise - level.horizon;
        let showing = risen(above);
        if showing == 0.0 {
            return Spectrum::ZERO;
        }
        let column = Between::new((above.max(0.0) * level.scale).sqrt(), RISES);
        let in_row = |row: usize| {
            let first = row * RISES + column.first;
            self.0[first].lerp(self.0[first + 1], column.part)
        };
        in_row(level.row.first).lerp(in_row(level.row.first + 1), level.row.part) * showing
    }
}
