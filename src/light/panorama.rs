//! A value for each of some thousands of directions, between which the sky is smooth enough to interpolate.
//!
//! They are the keypoints of the light. Rows crowd toward the horizon, and columns toward the brightest light.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

pub(crate) const COLUMNS: usize = 64;
/// The rows above the level, those between it and a horizon that dips, and those below the horizon.
const ROWS_ABOVE: usize = 36;
const ROWS_IN_DIP: usize = 14;
pub(super) const ROWS_BELOW: usize = 14;
pub(crate) const MOST_ROWS: usize = ROWS_ABOVE + 1 + ROWS_IN_DIP + ROWS_BELOW + 1;
/// A dip gets one row for each step of this rise, up to [`ROWS_IN_DIP`].
const DIP_STEP: f32 = 0.004;
/// The first step of each spacing, as a part of an even step.
const FIRST_ROW_STEP: f32 = 0.08;
const FIRST_COLUMN_STEP: f32 = 0.35;
/// The rows on the horizon are solved this far to either side of it, so that rounding cannot swap them.
const CLEARANCE: f32 = 2e-5;

/// From 0 to 1 as `index` goes to `count`, in steps that grow evenly from `first` times their mean.
fn crowded(index: usize, count: usize, first: f32) -> f32 {
    let part = index as f32 / count as f32;
    part * (first + (1.0 - first) * part)
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// The sine of its elevation.
    pub rise: f32,
    /// Whether it looks past the sea. The horizon has a row of each kind.
    pub is_sky: bool,
}

impl Row {
    /// The rise at which to solve it.
    pub(super) fn clear_rise(self) -> f32 {
        (self.rise + if self.is_sky { CLEARANCE } else { -CLEARANCE }).clamp(-1.0, 1.0)
    }
}

#[derive(Clone)]
pub(crate) struct Grid {
    /// From the zenith down.
    pub rows: ArrayVec<Row, MOST_ROWS>,
    /// Each column's level direction, clockwise. Column i and column [`COLUMNS`] − i mirror each other.
    pub headings: [Vec2; COLUMNS],
}

impl Grid {
    /// How many of the rows are at or above the level.
    pub const LEVEL_ROWS: usize = ROWS_ABOVE + 1;

    /// For a horizon at the rise `horizon`, with the first column toward `light`.
    pub(super) fn new(horizon: f32, light: Vec3) -> Self {
        let sky = |elevation: f32| Row { rise: elevation.sin(), is_sky: true };
        let dip = horizon.asin();
        let in_dip = ((-horizon / DIP_STEP).ceil() as usize).min(ROWS_IN_DIP);
        let mut rows = ArrayVec::new();
        rows.extend(
            (0..=ROWS_ABOVE).rev().map(|row| sky(FRAC_PI_2 * crowded(row, ROWS_ABOVE, FIRST_ROW_STEP))),
        );
        rows.extend((0..in_dip).rev().map(|row| sky(dip * (1.0 - crowded(row, in_dip, FIRST_ROW_STEP)))));
        let below = |row| dip - (FRAC_PI_2 + dip) * crowded(row, ROWS_BELOW, 0.0);
        rows.extend((0..=ROWS_BELOW).map(|row| Row { is_sky: false, ..sky(below(row)) }));

        let first = light.truncate().normalize_or(Vec2::Y);
        let headings = std::array::from_fn(|column| {
            let turn = PI * crowded(column.min(COLUMNS - column), COLUMNS / 2, FIRST_COLUMN_STEP);
            first.rotate(Vec2::from_angle(if column <= COLUMNS / 2 { -turn } else { turn }))
        });
        Self { rows, headings }
    }

    pub fn direction(&self, row: usize, column: usize) -> Vec3 {
        let rise = self.rows[row].rise;
        (self.headings[column] * (1.0 - rise * rise).max(0.0).sqrt()).extend(rise)
    }

    /// The solid angle that a point stands for.
    pub fn solid_angle(&self, row: usize, column: usize) -> f32 {
        let neighbours =
            [row.saturating_sub(1), (row + 1).min(self.rows.len() - 1)].map(|row| self.rows[row].rise);
        let [before, after] =
            [column + COLUMNS - 1, column + 1].map(|column| self.headings[column % COLUMNS]);
        (neighbours[0] - neighbours[1]) * after.angle_to(before) / 4.0
    }

    /// The row above `rise`, and how far it is from there to the next.
    pub fn row_at(&self, rise: f32) -> (usize, f32) {
        let row = self.rows.partition_point(|row| row.rise >= rise).clamp(1, self.rows.len() - 1) - 1;
        let [upper, lower] = [row, row + 1].map(|row| self.rows[row].rise);
        (row, ((upper - rise) / (upper - lower).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
    }

    /// The column whose heading is nearest to that of `direction`.
    pub fn column_at(&self, direction: Vec3) -> usize {
        let first = self.headings[0];
        let heading = direction.truncate();
        let turn = first.perp_dot(heading).atan2(first.dot(heading));
        // The inverse of `crowded`.
        let growth = 1.0 - FIRST_COLUMN_STEP;
        let root = (FIRST_COLUMN_STEP * FIRST_COLUMN_STEP + 4.0 * growth * turn.abs() / PI).sqrt();
        let steps = ((root - FIRST_COLUMN_STEP) / (2.0 * growth) * (COLUMNS / 2) as f32).round() as usize;
        if turn > 0.0 { (COLUMNS - steps) % COLUMNS } else { steps }
    }
}
