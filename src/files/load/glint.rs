//! Finding the sun in a high-range picture.

use super::tone::Light;
use glam::{IVec2, Vec2};
use rayon::prelude::*;

/// The light is averaged into this many cells along the longest side, at most. In a panorama that is 0.35°,
/// which is less than the sun's width.
const CELLS: usize = 1024;
/// How far from its middle a small spot ends, as a share of the longest side: 5° of a panorama.
const REACH: f32 = 5.0 / 360.0;
const LEAST_REACH_CELLS: i32 = 3;
/// The sky around a spot is the level that this share of a ring stays below. Half of a low sun's ring is ground.
const RING_SHARE: f32 = 0.8;
/// A glint is this many times as bright as the sky around it,
const CONTRAST: f32 = 6.0;
/// and as white, once the picture is exposed.
const LEAST_EXPOSED: f32 = 2.0;
/// Light below this share of the way from the sky to the spot's top is glow, which would pull the middle aside.
const GLOW: f32 = 0.1;

/// The mean level of each square of `side` pixels.
struct Cells {
    levels: Vec<f32>,
    size: IVec2,
    side: usize,
    /// Whether the picture has a panorama's shape, so that its left and right edges meet.
    wraps: bool,
}

impl Cells {
    fn of(light: &Light) -> Self {
        let side = light.width.max(light.height).div_ceil(CELLS);
        let columns = light.width.div_ceil(side);
        let rows = light.height.div_ceil(side);
        let mean = |cell: usize| {
            let span = |index: usize, end: usize| index * side..end.min((index + 1) * side);
            let across = span(cell % columns, light.width);
            let down = span(cell / columns, light.height);
            let count = across.len() * down.len();
            let sum: f32 = down.flat_map(|y| across.clone().map(move |x| light.level_at(x, y))).sum();
            sum / count as f32
        };
        let levels = (0..columns * rows).into_par_iter().map(mean).collect();
        Self {
            levels,
            size: IVec2::new(columns as i32, rows as i32),
            side,
            wraps: light.width == 2 * light.height,
        }
    }

    fn level(&self, cell: IVec2) -> Option<f32> {
        let x = if self.wraps { cell.x.rem_euclid(self.size.x) } else { cell.x };
        let is_inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&cell.y);
        is_inside.then(|| self.levels[(cell.y * self.size.x + x) as usize])
    }

    /// The offset and level of each cell in a square about `middle`.
    fn around(&self, middle: IVec2, reach: i32) -> impl Iterator<Item = (IVec2, f32)> {
        let offsets = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
        offsets.filter_map(move |offset| Some((offset, self.level(middle + offset)?)))
    }

    /// The cell that has the most light together with its neighbours, so that a sun beats a stray pixel.
    fn brightest(&self) -> Option<IVec2> {
        let cells = (0..self.size.element_product()).into_par_iter();
        let cells = cells.map(|index| IVec2::new(index % self.size.x, index / self.size.x));
        let sums = cells.map(|cell| (cell, self.around(cell, 1).map(|(_, level)| level).sum::<f32>()));
        sums.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }
}

/// The light-weighted middle of the brightest small spot, from 0 to 1 across and down, if it is far brighter
/// than the sky around it.
pub(super) fn find(light: &Light, exposure: f32) -> Option<Vec2> {
    let cells = Cells::of(light);
    let spot = cells.brightest()?;
    let reach = ((cells.size.max_element() as f32 * REACH) as i32).max(LEAST_REACH_CELLS);
    let top = cells.around(spot, 1).map(|(_, level)| level).fold(0.0, f32::max);

    let ring = cells.around(spot, reach).filter(|(offset, _)| offset.abs().max_element() == reach);
    let mut ring: Vec<f32> = ring.map(|(_, level)| level).collect();
    ring.sort_unstable_by(f32::total_cmp);
    let sky = *ring.get((ring.len() as f32 * RING_SHARE) as usize)?;
    if top < CONTRAST * sky || top * exposure < LEAST_EXPOSED {
        return None;
    }

    let glow = sky + GLOW * (top - sky);
    let mut moment = Vec2::ZERO;
    let mut total = 0.0;
    for (offset, level) in cells.around(spot, reach) {
        let weight = (level - glow).max(0.0);
        moment += offset.as_vec2() * weight;
        total += weight;
    }
    let pixel = (spot.as_vec2() + 0.5 + moment / total) * cells.side as f32;
    let mut middle = pixel / Vec2::new(light.width as f32, light.height as f32);
    if cells.wraps {
        middle.x = middle.x.rem_euclid(1.0);
    }
    Some(middle.min(Vec2::ONE))
}
