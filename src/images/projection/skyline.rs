//! Finding where a photograph's sky ends. The numbers are chosen by eye.

use super::look::{ROUGH, grey, is_solid, roughness, sky_level};
use super::raster::Raster;
use crate::statistics::{mean, quantile, share};
use glam::{Vec3, Vec4};
use std::ops::Range;

/// The parts of a photograph's height that are first taken for sky, and for ground.
const SURELY_SKY: f32 = 0.12;
const SURELY_GROUND: f32 = 0.2;
const ROUNDS: usize = 3;
/// How many cells stand for the sky, and for the ground.
const PALETTE: usize = 96;
/// What a skyline gains for each unit of contrast across it, and loses for each row that it climbs, each up to a limit.
const EDGE_GAIN: f32 = 25.0;
const MOST_EDGE: f32 = 0.3;
const CLIMB_COST: f32 = 1.0;
const CLIFF_COST: f32 = 12.0;
/// The cells by which the sky keeps clear of anything else.
pub(super) const CLEARANCE: usize = 2;

/// The sky of a photograph.
pub(super) struct Skyline {
    /// 1 where it is, and 0 elsewhere.
    pub open: Raster<f32>,
    /// How far down the picture the horizon is.
    pub horizon: f32,
}

/// A colour and its roughness, in units of what tells two apart.
fn feature(colour: Vec3, roughness: f32) -> Vec4 {
    /// For the grey, the blueness, the greenness and the root of the roughness.
    const UNITS: Vec4 = Vec4::new(0.07, 0.07, 0.03, 0.25);
    let green = colour.y - (colour.x + colour.z) / 2.0;
    Vec4::new(grey(colour), colour.z - colour.x, green, (roughness / ROUGH).sqrt()) / UNITS
}

fn palette(features: impl Iterator<Item = Vec4>) -> Vec<Vec4> {
    let all: Vec<Vec4> = features.collect();
    // An odd stride does not keep to a few columns.
    all.iter().step_by((all.len() / PALETTE) | 1).copied().collect()
}

fn likeness(palette: &[Vec4], feature: Vec4) -> f32 {
    const STRANGE: f32 = 2e-3;
    mean(palette.iter().map(|known| (1.0 + known.distance_squared(feature) / 4.0).powi(-4))) + STRANGE
}

/// The contrast between the cells just above row `y` and those from there down.
fn edge(colours: &Raster<Vec3>, x: usize, y: usize) -> f32 {
    colours.get(x, y.saturating_sub(2)).distance(colours.get(x, y + 1))
}

/// For each column, how many rows are sky, where `scores` says how much like it each cell is.
fn best_rows(scores: &Raster<f32>, colours: &Raster<Vec3>) -> Vec<usize> {
    let rows = 0..=scores.height;
    let mut totals = vec![0.0; scores.height + 1];
    let mut choices: Vec<Vec<usize>> = Vec::new();
    for x in 0..scores.width {
        let reached =
            |from: usize, to: usize| totals[from] - (CLIMB_COST * from.abs_diff(to) as f32).min(CLIFF_COST);
        let best_from =
            |to| rows.clone().max_by(|&a, &b| reached(a, to).total_cmp(&reached(b, to))).unwrap_or(to);
        let from: Vec<usize> = rows.clone().map(best_from).collect();
        let mut above = 0.0;
        let total = |to: usize| {
            let total = reached(from[to], to) + above + EDGE_GAIN * edge(colours, x, to).min(MOST_EDGE);
            above += scores.get(x, to);
            total
        };
        totals = rows.clone().map(total).collect();
        choices.push(from);
    }
    let last = rows.max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let mut backward: Vec<usize> =
        choices.iter().rev().scan(last, |row, from| Some(std::mem::replace(row, from[*row]))).collect();
    backward.reverse();
    backward
}

/// `open` without what is thin and dark and stands on the ground.
fn without_masts(mut open: Raster<f32>, colours: &Raster<Vec3>) -> Raster<f32> {
    /// Such a thing is darker by this than the cells this far to either side.
    const DARKER: f32 = 0.012;
    const REACH: usize = 2;
    let greys = colours.map(grey);
    for y in (0..open.height).rev() {
        for x in 0..open.width {
            let beside = greys.get(x.saturating_sub(REACH), y).min(greys.get(x + REACH, y));
            if greys.get(x, y) < beside - DARKER && open.around(x, y + REACH, REACH).any(|cell| cell == 0.0) {
                open.values[y * open.width + x] = 0.0;
            }
        }
    }
    open
}

impl Skyline {
    /// For a picture that is all sky, as if the horizon were just below it.
    pub fn beneath(colours: &Raster<Vec3>) -> Self {
        const JUST_BELOW: f32 = 1.1;
        Self { open: colours.map(|_| 1.0), horizon: JUST_BELOW }
    }

    /// The sky above some ground, if there is both.
    pub fn find(colours: &Raster<Vec3>) -> Option<Self> {
        Self::over_bare_half(colours).or_else(|| Self::over_ground(colours))
    }

    /// A sky box's side may have nothing at all under a pale horizon in its middle.
    fn over_bare_half(colours: &Raster<Vec3>) -> Option<Self> {
        /// The contrast between cells this far apart is its detail.
        const STEP: usize = 3;
        /// The horizon's glow lies within this part of the height from the middle.
        const GLOW: f32 = 0.05;
        /// The lower half has less than this part of the upper's detail, which counts as this much at least.
        const BARE: f32 = 0.12;
        const LEAST_DETAIL: f32 = 0.03;
        /// The horizon is paler than the ground by this.
        const PALER: f32 = 0.05;
        let detail = |band: &[Vec3]| {
            let runs = band.chunks(colours.width).flat_map(|row| row.windows(STEP + 1));
            mean(runs.map(|run| run[0].distance(run[STEP])))
        };
        let level = |from, to| mean(colours.band(from, to).iter().copied().map(grey));
        let sky_detail = detail(colours.band(0.0, 0.5 - GLOW)).max(LEAST_DETAIL);
        let is_bare = detail(colours.band(0.5 + GLOW, 1.0)) < BARE * sky_detail;
        let has_horizon = level(0.5 - GLOW, 0.5) > level(1.0 - SURELY_GROUND, 1.0) + PALER;
        let is_side = colours.width == colours.height && is_bare && has_horizon;
        is_side.then(|| Self {
            open: Raster::new(colours.size(), |place| f32::from(place.y < 0.5)),
            horizon: 0.5,
        })
    }

    fn over_ground(colours: &Raster<Vec3>) -> Option<Self> {
        /// The horizon is where the sky has ended in this share of the columns.
        const ENDED: f32 = 0.95;
        let level = sky_level(colours.band(0.0, 0.5));
        let photo = Photo {
            colours,
            rough: roughness(colours),
            solid: colours.map(|colour| is_solid(colour, level)),
        };
        let rows = photo.parting();
        if !photo.is_skyline(&rows) {
            return None;
        }
        let lowest = quantile(rows.iter().copied(), ENDED, |&row| row as f32)?;
        let open =
            Raster::from_cells(colours.size(), |x, y| f32::from(y < rows[x] && !photo.solid.get(x, y)));
        Some(Self {
            open: without_masts(open, colours).eroded(CLEARANCE).largest_part(),
            horizon: lowest as f32 / colours.height as f32,
        })
    }
}

/// A picture that may have ground in it.
struct Photo<'a> {
    colours: &'a Raster<Vec3>,
    rough: Raster<f32>,
    solid: Raster<bool>,
}

impl Photo<'_> {
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let [width, height] = self.colours.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// For each column, how many rows are sky. The colours and the roughness of the top and of the bottom are learnt,
    /// the line that best parts them is drawn, and they are learnt again from either side of it.
    fn parting(&self) -> Vec<usize> {
        /// No cell's colour, nor its roughness, counts for more than this.
        const SURE: f32 = 2.0;
        let Self { colours, rough, solid } = self;
        let features = Raster::from_cells(colours.size(), |x, y| feature(colours.get(x, y), rough.get(x, y)));
        let level_at = |part: f32| vec![(part * colours.height as f32) as usize; colours.width];
        let mut sky_ends = level_at(SURELY_SKY);
        let mut ground_begins = level_at(1.0 - SURELY_GROUND);
        for _ in 0..ROUNDS {
            let above = self.cells().filter(|&(x, y)| y < sky_ends[x] && !solid.get(x, y));
            let below = self.cells().filter(|&(x, y)| y >= ground_begins[x]);
            let sky = palette(above.map(|(x, y)| features.get(x, y)));
            let ground = palette(below.map(|(x, y)| features.get(x, y)));
            let scores = Raster::from_cells(colours.size(), |x, y| {
                if solid.get(x, y) {
                    return -SURE;
                }
                let odds = (likeness(&sky, features.get(x, y)) / likeness(&ground, features.get(x, y))).ln();
                odds.clamp(-SURE, SURE) - (rough.get(x, y) / ROUGH).powi(2).min(SURE)
            });
            sky_ends = best_rows(&scores, colours);
            ground_begins.clone_from(&sky_ends);
        }
        sky_ends
    }

    /// Whether a [parting](Self::parting) runs sharply across the picture, with a sky above it and ground below.
    fn is_skyline(&self, rows: &[usize]) -> bool {
        /// The least shares of the columns that have sky, and ground.
        const WITH_SKY: f32 = 0.3;
        const WITH_GROUND: f32 = 0.9;
        /// The sky's share of the picture.
        const SKY_SHARES: Range<f32> = 0.04..0.96;
        const LEAST_CONTRAST: f32 = 0.09;
        let columns_with_sky = (0..self.colours.width).filter(|&x| rows[x] > 0);
        let is_sharp = mean(columns_with_sky.map(|x| edge(self.colours, x, rows[x]))) > LEAST_CONTRAST;
        is_sharp
            && share(rows.iter().map(|&row| row > 0)) > WITH_SKY
            && share(rows.iter().map(|&row| row < self.colours.height)) > WITH_GROUND
            && SKY_SHARES.contains(&share(self.cells().map(|(x, y)| y < rows[x])))
            && self.has_sky_over_ground(rows)
    }

    fn has_sky_over_ground(&self, rows: &[usize]) -> bool {
        /// A sky has less than this share of solid cells, and less than this roughness for its grey.
        const MOST_SOLID: f32 = 0.1;
        const CALM: f32 = 0.09;
        /// A grey picture's channels differ by less than this.
        const GREY: f32 = 0.04;
        /// A mask can have a dark half too, but the other is not this many times smoother, and this light.
        const SMOOTHER: f32 = 3.0;
        const LEAST_GREY: f32 = 0.3;
        /// More than this share of the ground is solid, rough, or below this part of the sky's grey.
        const LEAST_STANDING: f32 = 0.5;
        const DARKER: f32 = 0.55;
        let Self { colours, rough, solid } = self;
        let above = || self.cells().filter(|&(x, y)| y < rows[x]);
        let below = || self.cells().filter(|&(x, y)| y >= rows[x]);
        let sky_grey = mean(above().map(|(x, y)| grey(colours.get(x, y))));
        let sky_rough = mean(above().map(|(x, y)| rough.get(x, y)));
        let ground_rough = mean(below().map(|(x, y)| rough.get(x, y)));
        let is_ground = |(x, y)| {
            solid.get(x, y) || rough.get(x, y) > ROUGH / 2.0 || grey(colours.get(x, y)) < DARKER * sky_grey
        };
        let is_grey = colours.values.iter().all(|colour| colour.max_element() - colour.min_element() < GREY);
        let is_no_mask = !is_grey || (SMOOTHER * sky_rough < ground_rough && sky_grey > LEAST_GREY);
        is_no_mask
            && share(above().map(|(x, y)| solid.get(x, y))) < MOST_SOLID
            && sky_rough < CALM * sky_grey
            && share(below().map(is_ground)) > LEAST_STANDING
    }
}
