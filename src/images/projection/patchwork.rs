//! Making a whole tile, that repeats, of the part of one that is known.

use super::raster::Raster;
use crate::statistics::mean;
use glam::{Vec2, Vec4};
use rayon::prelude::*;

/// Copies are tried at this many shifts each way, and judged in this many cells.
const SHIFTS: usize = 16;
const CELLS: usize = 48;
const MOST_COPIES: usize = 40;
/// A copy is at least this far from any other that faces the same way, or it would look like an echo.
const LEAST_SHIFT: f32 = 0.12;
/// A place is covered when this little of it is left.
const COVERED: f32 = 0.01;

/// One copy of the known part.
#[derive(Clone, Copy)]
struct Patch {
    shift: Vec2,
    is_mirrored: bool,
}

impl Patch {
    /// The known place that it puts at `place`.
    fn source(self, place: Vec2) -> Vec2 {
        (if self.is_mirrored { place.with_x(-place.x) } else { place } + self.shift).fract_gl()
    }

    fn echoes(self, other: Self) -> bool {
        self.is_mirrored == other.is_mirrored
            && ((self.shift - other.shift + 0.5).fract_gl() - 0.5).length() < LEAST_SHIFT
    }
}

pub(super) struct Patchwork<'a> {
    /// From 0 to 1. It is 0 along the tile's edges.
    known: &'a Raster<f32>,
    /// Each shows where those before it do not. The first is the known part where it lies.
    patches: Vec<Patch>,
}

impl<'a> Patchwork<'a> {
    /// Each patch is the one that covers most of what is left.
    pub fn new(known: &'a Raster<f32>) -> Self {
        let shifts = Raster::new([SHIFTS; 2], |shift| shift).values;
        let candidates: Vec<Patch> = shifts
            .into_iter()
            .flat_map(|shift| [false, true].map(|is_mirrored| Patch { shift, is_mirrored }))
            .collect();
        let mut left = Raster::new([CELLS; 2], |place| (place, 1.0)).values;
        let mut patches = Vec::new();
        let mut next = Some(Patch { shift: Vec2::ZERO, is_mirrored: false });
        while let Some(patch) = next.filter(|_| !left.is_empty() && patches.len() < MOST_COPIES) {
            patches.push(patch);
            left.iter_mut().for_each(|(place, share)| *share *= 1.0 - known.at(patch.source(*place)));
            left.retain(|&(_, share)| share > COVERED);
            let gain = |patch: &Patch| {
                mean(left.iter().map(|&(place, share)| share * known.at(patch.source(place))))
            };
            let fresh = candidates.par_iter().filter(|new| !patches.iter().any(|old| old.echoes(**new)));
            next = fresh
                .map(|patch| (*patch, gain(patch)))
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(patch, _)| patch);
        }
        Self { known, patches }
    }

    /// The colour at `place`, from the `colour` of known places. Where there is none it tends to `usual`.
    pub fn at(&self, place: Vec2, usual: Vec4, colour: impl Fn(Vec2) -> Vec4) -> Vec4 {
        let mut sum = Vec4::ZERO;
        let mut left = 1.0;
        for source in self.patches.iter().map(|patch| patch.source(place)) {
            let share = left * self.known.at(source);
            if share > 0.0 {
                sum += colour(source) * share;
                left -= share;
            }
            if left < COVERED / 4.0 {
                break;
            }
        }
        (sum + usual * (left * COVERED)) / (1.0 - left + left * COVERED)
    }
}
