//! How old each part of the cube map is, and so which parts to draw for a [`Focus`].

use super::cube::Levels;
use super::gaze::{Focus, MOST_TILES, Mask, bits};
use super::schedule::Work;
use crate::gl::Rect;
use crate::mapping::Face;

/// A tile is at least this many texels wide, unless its face would then have fewer than four.
const LEAST_TILE: u32 = 16;
/// A tile is late once a cloud in it has moved this far: in the largest level's texels where it is looked at; in those of
/// a smaller level, which is never magnified, or of
/// [`Focus::rest`] where it is shaded for that, and where it is enlarged.
const SEEN_TEXELS: f64 = 1.0 / 8.0;
const REST_TEXELS: f64 = 1.0 / 2.0;
const ENLARGED_TEXELS: f64 = 2.0;
/// Any change but travel makes a tile this many times too late.
const SUDDEN: f64 = 16.0;
/// Under a budget, tiles are drawn in this many classes of lateness, each this many times the next.
const CLASSES: i32 = 12;
const CLASS_STEP: f64 = 3.0;
/// Jobs have room for this many from the start, so that a turn allocates nothing.
const USUAL_JOBS: usize = 512;

/// How far the sky has come.
#[derive(Clone, Copy, Default)]
struct Clock {
    /// The sum of the clouds' greatest movements, in half-widths of a face.
    travel: f64,
    /// How often the clouds have changed in any other way, and how often the background has.
    changes: u64,
    lights: u64,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    drawn: Clock,
    is_enlarged: bool,
    /// The [`Clock::lights`] of the background that is kept of it.
    kept: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Shade(Work),
    /// Copy it from the coarse level.
    Enlarge,
}

/// One rectangle to draw.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub level: u32,
    pub face: Face,
    /// In that level's texels.
    pub area: Rect,
    pub task: Task,
}

/// One level of one face.
struct Grid {
    level: u32,
    face: Face,
    size: u32,
    /// How many tiles wide it is.
    count: usize,
    tiles: Vec<Tile>,
}

/// What decides whether a tile is late.
#[derive(Clone, Copy)]
struct Demand<'a> {
    focus: &'a Focus,
    levels: Levels,
    now: Clock,
    /// Whether there are clouds or shadows below the horizon.
    has_floor: bool,
}

impl Grid {
    fn new(level: u32, face: Face, size: u32) -> Self {
        let count = 1 << (size / LEAST_TILE).clamp(2, MOST_TILES as u32).ilog2();
        Self { level, face, size, count, tiles: vec![Tile::default(); count * count] }
    }

    /// How fast the clouds of `row` move, against the fastest. Toward the horizon they are ever farther away.
    fn pace(&self, row: usize, has_floor: bool) -> f64 {
        /// A curved shell is nearer than a flat one.
        const AT_HORIZON: f64 = 0.1;
        let rise = 1.0 - (2 * row + 1) as f64 / self.count as f64;
        match self.face {
            Face::Py => 1.0,
            Face::Ny => f64::from(has_floor),
            _ if rise < 0.0 && !has_floor => 0.0,
            _ => (rise.abs() + 1.0 / self.count as f64 + AT_HORIZON).min(1.0),
        }
    }

    /// The tiles that are more than `times` too late, of those that are enlarged or of the others.
    fn late(&self, demand: Demand, times: f64, enlarged: bool) -> Mask {
        let Demand { focus, levels, now, has_floor } = demand;
        let is_fine = levels.coarse.is_none_or(|coarse| self.level < coarse);
        let enlarges = is_fine && levels.coarse.is_some();
        let rest =
            f64::from(levels.coarse.map_or(focus.rest.clamp(1, levels.size), |coarse| levels.size >> coarse));
        let seen_limit =
            2.0 * if self.level == 0 { SEEN_TEXELS } else { REST_TEXELS } / f64::from(self.size).max(rest);
        let unseen_limit = 2.0 * if enlarges { ENLARGED_TEXELS } else { REST_TEXELS } / rest;
        let mut mask = Mask::default();
        for (row, tiles) in self.tiles.chunks(self.count).enumerate() {
            let seen = if is_fine { focus.seen_in(self.face, row, self.count) } else { 0 };
            let pace = self.pace(row, has_floor);
            for (column, tile) in tiles.iter().enumerate() {
                let is_seen = seen >> column & 1 == 1;
                if enlarged != (enlarges && !is_seen) {
                    continue;
                }
                let changes = if pace > 0.0 { now.changes - tile.drawn.changes } else { 0 };
                let jumps =
                    changes + now.lights - tile.drawn.lights + u64::from(tile.is_enlarged && !enlarged);
                let moved = (now.travel - tile.drawn.travel) * pace;
                let lateness =
                    moved / if is_seen { seen_limit } else { unseen_limit } + SUDDEN * jumps as f64;
                mask[row] |= u32::from(lateness > times) << column;
            }
        }
        mask
    }

    fn edge(&self, tile: usize) -> i32 {
        (tile * self.size as usize / self.count) as i32
    }

    /// Takes a rectangle of tiles out of `mask`, and notes them as drawn `now`. It has more than `texels` only if its
    /// first row has.
    fn take(&mut self, mask: &mut Mask, texels: u32, now: Clock, enlarged: bool) -> Option<Job> {
        let top = mask.iter().position(|&row| row != 0)?;
        let left = mask[top].trailing_zeros() as usize;
        let right = left + (mask[top] >> left).trailing_ones() as usize;
        let run = bits(left, right);
        let down_to = |bottom| {
            Rect::between(
                [left, top].map(|tile| self.edge(tile)),
                [right, bottom].map(|tile| self.edge(tile)),
            )
        };
        let joins = |row: &usize| mask[*row] & run == run && down_to(row + 1).pixels() <= texels;
        let bottom = top + 1 + (top + 1..self.count).take_while(joins).count();
        let area = down_to(bottom);

        let mut work = Work::Clouds;
        for (row, tiles) in mask.iter_mut().zip(self.tiles.chunks_mut(self.count)).take(bottom).skip(top) {
            *row &= !run;
            for tile in &mut tiles[left..right] {
                if tile.kept != Some(now.lights) {
                    work = Work::Everything;
                }
                *tile = Tile {
                    drawn: now,
                    is_enlarged: enlarged,
                    kept: if enlarged { tile.kept } else { Some(now.lights) },
                };
            }
        }
        let task = if enlarged { Task::Enlarge } else { Task::Shade(work) };
        Some(Job { level: self.level, face: self.face, area, task })
    }
}

/// The tiles of every level, the smallest level first.
pub(super) struct Tiles {
    grids: Vec<Grid>,
    now: Clock,
    jobs: Vec<Job>,
}

impl Tiles {
    /// For a cube map that is wholly fresh.
    pub fn new(levels: Levels) -> Self {
        let of_level = |level| Face::ALL.map(|face| Grid::new(level, face, levels.size >> level));
        let grids = (0..levels.count).rev().flat_map(of_level).collect();
        Self { grids, now: Clock::default(), jobs: Vec::with_capacity(USUAL_JOBS) }
    }

    /// Notes a change that would take `work` to draw. `travel` is the clouds' greatest movement, if that is all.
    pub fn advance(&mut self, work: Work, travel: Option<f64>) {
        self.now.lights += u64::from(work == Work::Everything);
        self.now.changes += u64::from(travel.is_none());
        self.now.travel += travel.unwrap_or(0.0);
    }

    /// What to draw, in order. It is taken to be done.
    pub fn jobs(&mut self, focus: &Focus, levels: Levels, has_floor: bool) -> &[Job] {
        let demand = Demand { focus, levels, now: self.now, has_floor };
        self.jobs.clear();
        let mut left = focus.budget.unwrap_or(u32::MAX);
        let classes = if focus.budget.is_some() { CLASSES } else { 1 };
        for class in (0..classes).rev() {
            for grid in self.grids.iter_mut().filter(|grid| grid.level < levels.shaded) {
                let mut mask = grid.late(demand, CLASS_STEP.powi(class), false);
                while let Some(&row) = mask.iter().find(|&&row| row != 0) {
                    let widest_tile = grid.size.div_ceil(grid.count as u32);
                    if row.count_ones() * widest_tile * widest_tile > left && !self.jobs.is_empty() {
                        // The coarse level may not be fresh, so nothing is enlarged from it.
                        return &self.jobs;
                    }
                    self.jobs.extend(grid.take(&mut mask, left, self.now, false));
                    left = left.saturating_sub(self.jobs.last().map_or(0, |job| job.area.pixels()));
                }
            }
        }
        for grid in self.grids.iter_mut().filter(|grid| Some(grid.level) < levels.coarse) {
            let mut mask = grid.late(demand, 1.0, true);
            self.jobs.extend(std::iter::from_fn(|| grid.take(&mut mask, u32::MAX, self.now, true)));
        }
        &self.jobs
    }
}
