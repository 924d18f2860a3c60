//! Seeded noise that repeats with period 1 in both axes.

use crate::images::random;
use glam::{IVec2, Vec2};

/// Each octave has this many times the cells of the last. Just over two keeps their grids from lining up.
const LACUNARITY: f32 = 2.09;
/// How many independent streams one seed has, and how many octaves one stream.
const STREAMS: u64 = 16;
const MOST_OCTAVES: u64 = 31;
/// This brings gradient noise to about −1..1.
const SMOOTH_SCALE: f32 = 4.0;
/// A puff is a paraboloid of this height and steepness, down to a floor at this squared distance.
const PUFF_HEIGHT: f32 = 0.8;
const PUFF_STEEPNESS: f32 = 3.6;
const PUFF_REACH_SQUARED: f32 = 0.6;

/// One random pair for each cell of a grid that wraps around.
struct Lattice {
    cells: IVec2,
    values: Vec<Vec2>,
}

impl Lattice {
    fn new(seed: u64, cells: IVec2) -> Self {
        // A border of one cell holds the opposite side's values, so that look-ups need no modulo.
        let value = |x, y| random(seed, IVec2::new(x, y).rem_euclid(cells));
        Self {
            cells,
            values: (-1..=cells.y).flat_map(|y| (-1..=cells.x).map(move |x| value(x, y))).collect(),
        }
    }

    /// The cell that holds `p`, and where in it `p` lies.
    fn locate(&self, p: Vec2) -> (IVec2, Vec2) {
        let p = (p - p.floor()) * self.cells.as_vec2();
        let cell = p.as_ivec2().min(self.cells - 1);
        (cell, p - cell.as_vec2())
    }

    fn value(&self, cell: IVec2) -> Vec2 {
        self.values[((cell.y + 1) * (self.cells.x + 2) + cell.x + 1) as usize]
    }

    /// Gradient noise, roughly in −1..1.
    fn smooth(&self, p: Vec2) -> f32 {
        let (cell, f) = self.locate(p);
        let ramp = |x, y| (self.value(cell + IVec2::new(x, y)) - 0.5).dot(f - IVec2::new(x, y).as_vec2());
        // Perlin's quintic fade.
        let s = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
        let row = |y| ramp(0, y) + (ramp(1, y) - ramp(0, y)) * s.x;
        SMOOTH_SCALE * (row(0) + (row(1) - row(0)) * s.y)
    }

    /// Domes about scattered points, meeting in creases; roughly in −1..1.
    fn puffs(&self, p: Vec2) -> f32 {
        let (cell, f) = self.locate(p);
        let near = (-1..=1).flat_map(|y| (-1..=1).map(move |x| IVec2::new(x, y)));
        let distances = near.map(|step| (step.as_vec2() + self.value(cell + step)).distance_squared(f));
        PUFF_HEIGHT - PUFF_STEEPNESS * distances.fold(PUFF_REACH_SQUARED, f32::min)
    }
}

/// Lattices of growing frequency and falling weight.
pub(super) struct Octaves(Vec<(Lattice, f32)>);

impl Octaves {
    /// `count` octaves from `cells` across and down, each `gain` times as strong as the last.
    pub fn new(seed: u64, stream: u64, cells: [i32; 2], count: u32, gain: f32) -> Self {
        let first_seed = seed.wrapping_mul(STREAMS).wrapping_add(stream).wrapping_mul(MOST_OCTAVES);
        let octave = |k: u32| {
            let cells = (IVec2::from(cells).as_vec2() * LACUNARITY.powi(k as i32)).round().as_ivec2();
            (Lattice::new(first_seed.wrapping_add(k.into()), cells), gain.powi(k as i32))
        };
        Self((0..count).map(octave).collect())
    }

    pub fn smooth(&self, p: Vec2) -> f32 {
        self.0.iter().map(|(lattice, weight)| weight * lattice.smooth(p)).sum()
    }

    pub fn puffs(&self, p: Vec2) -> f32 {
        self.0.iter().map(|(lattice, weight)| weight * lattice.puffs(p)).sum()
    }
}
