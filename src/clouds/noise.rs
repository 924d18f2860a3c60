//! Seeded noise that repeats with period 1 in both axes.

use glam::{IVec2, Vec2};

/// Two numbers in 0..1 that depend only on `seed` and `cell`.
pub(crate) fn random(seed: u64, cell: IVec2) -> Vec2 {
    let mut bits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ ((cell.x as u64) << 32 | cell.y as u32 as u64);
    for _ in 0..2 {
        bits = (bits ^ bits >> 29).wrapping_add(0x632B_E59B_D9B4_E019).wrapping_mul(0xD134_2543_DE82_EF95);
    }
    Vec2::new((bits >> 48) as f32, (bits >> 32 & 0xFFFF) as f32) / 65536.0
}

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
        let s = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
        let row = |y| ramp(0, y) + (ramp(1, y) - ramp(0, y)) * s.x;
        4.0 * (row(0) + (row(1) - row(0)) * s.y)
    }

    /// Domes about scattered points, meeting in creases; roughly in −1..1.
    fn puffs(&self, p: Vec2) -> f32 {
        let (cell, f) = self.locate(p);
        let near = (-1..=1).flat_map(|y| (-1..=1).map(move |x| IVec2::new(x, y)));
        let distances = near.map(|step| (step.as_vec2() + self.value(cell + step)).distance_squared(f));
        0.8 - 3.6 * distances.fold(0.6, f32::min)
    }
}

/// Lattices of growing frequency and falling weight.
pub(super) struct Octaves(Vec<(Lattice, f32)>);

impl Octaves {
    /// `count` octaves from `cells` across and down, each `gain` times as strong as the last.
    pub fn new(seed: u64, cells: [i32; 2], count: u32, gain: f32) -> Self {
        // A step of just over two keeps the octaves' grids from lining up.
        let octave = |k: u32| {
            let cells = (IVec2::from(cells).as_vec2() * 2.09_f32.powi(k as i32)).round().as_ivec2();
            (Lattice::new(seed.wrapping_mul(31).wrapping_add(k.into()), cells), gain.powi(k as i32))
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
