//! Finding where the sky ends. The numbers are chosen by eye.

use super::look::{ROUGH, grey, is_solid, roughness, sky_level};
use super::raster::{Raster, mean, quantile};
use glam::{Vec3, Vec4};

/// The parts of a photograph's height that are first taken for sky, and for ground.
const SURELY_SKY: f32 = 0.12;
const SURELY_GROUND: f32 = 0.2;
const ROUNDS: usize = 3;
/// How many cells stand for the sky, and for the ground.
const PALETTE: usize = 96;
/// What a skyline gains for each unit of contrast across it, and loses for each row that it climbs, up to a limit.
const EDGE_GAIN: f32 = 25.0;
const CLIMB_COST: f32 = 1.0;
const CLIFF_COST: f32 = 12.0;
/// The cells by which the sky keeps clear of anything else.
const CLEARANCE: usize = 2;

/// The sky of a photograph.
pub(super) struct Skyline {
    /// 1 where it is, and 0 elsewhere.
    pub open: Raster<f32>,
    /// How far down the picture the horizon is.
    pub horizon: f32,
}

/// A colour and its roughness, in units of what tells two apart.
fn feature(colour: Vec3, roughness: f32) -> Vec4 {
    let green = colour.y - (colour.x + colour.z) / 2.0;
    Vec4::new(
        grey(colour) / 0.07,
        (colour.z - colour.x) / 0.07,
        green / 0.03,
        (roughness / ROUGH).sqrt() / 0.25,
    )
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
            let total = reached(from[to], to) + above + EDGE_GAIN * edge(colours, x, to).min(0.3);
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
        let detail = |band: &[Vec3]| {
            mean(band.chunks(colours.width).flat_map(|row| row.windows(4).map(|run| run[0].distance(run[3]))))
        };
        let level = |from, to| mean(colours.band(from, to).iter().copied().map(grey));
        let is_bare = detail(colours.band(0.55, 1.0)) < 0.12 * detail(colours.band(0.0, 0.45)).max(0.03);
        let is_side = colours.width == colours.height && is_bare && level(0.45, 0.5) > level(0.8, 1.0) + 0.05;
        is_side.then(|| Self {
            open: Raster::new(colours.size(), |place| f32::from(place.y < 0.5)),
            horizon: 0.5,
        })
    }

    /// The colours and the roughness of the top and of the bottom are learnt, the line that best parts them is drawn,
    /// and they are learnt again from either side of it.
    fn over_ground(colours: &Raster<Vec3>) -> Option<Self> {
        let level = sky_level(colours.band(0.0, 0.5));
        let rough = roughness(colours);
        let solid = colours.map(|colour| is_solid(colour, level));
        let features = Raster::from_cells(colours.size(), |x, y| feature(colours.get(x, y), rough.get(x, y)));
        let cells = || (0..colours.height).flat_map(|y| (0..colours.width).map(move |x| (x, y)));
        let mut ends = [SURELY_SKY, 1.0 - SURELY_GROUND]
            .map(|part| vec![(part * colours.height as f32) as usize; colours.width]);
        for _ in 0..ROUNDS {
            let sky = palette(
                cells().filter(|&(x, y)| y < ends[0][x] && !solid.get(x, y)).map(|(x, y)| features.get(x, y)),
            );
            let ground = palette(cells().filter(|&(x, y)| y >= ends[1][x]).map(|(x, y)| features.get(x, y)));
            let scores = Raster::from_cells(colours.size(), |x, y| {
                let odds = (likeness(&sky, features.get(x, y)) / likeness(&ground, features.get(x, y))).ln();
                if solid.get(x, y) {
                    -2.0
                } else {
                    odds.clamp(-2.0, 2.0) - (rough.get(x, y) / ROUGH).powi(2).min(2.0)
                }
            });
            let rows = best_rows(&scores, colours);
            ends = [rows.clone(), rows];
        }
        let [rows, _] = ends;

        let is_sky = |&(x, y): &(usize, usize)| y < rows[x];
        let sky_grey = mean(cells().filter(is_sky).map(|(x, y)| grey(colours.get(x, y))));
        let is_ground = |(x, y)| {
            solid.get(x, y) || rough.get(x, y) > ROUGH / 2.0 || grey(colours.get(x, y)) < 0.55 * sky_grey
        };
        let is_clean = mean(cells().filter(is_sky).map(|(x, y)| f32::from(solid.get(x, y)))) < 0.1;
        let [above, below] = [true, false]
            .map(|sky| mean(cells().filter(|cell| is_sky(cell) == sky).map(|(x, y)| rough.get(x, y))));
        // A mask can have a dark half too, but the other is not much smoother.
        let is_grey = colours.values.iter().all(|colour| colour.max_element() - colour.min_element() < 0.04);
        let is_calm = above < 0.09 * sky_grey && (!is_grey || (3.0 * above < below && sky_grey > 0.3));
        let is_wide = mean(rows.iter().map(|&row| f32::from(row > 0))) > 0.3;
        let has_both = (0.04..0.96).contains(&mean(cells().map(|cell| f32::from(is_sky(&cell)))));
        let stands = mean(cells().filter(|cell| !is_sky(cell)).map(|cell| f32::from(is_ground(cell)))) > 0.5;
        let under_sky = (0..colours.width).filter(|&x| rows[x] > 0);
        let is_sharp = mean(under_sky.map(|x| edge(colours, x, rows[x]))) > 0.09;
        let spans = mean(rows.iter().map(|&row| f32::from(row < colours.height))) > 0.9;
        let lowest = quantile(rows.iter().copied(), 0.95, |&row| row as f32)?;
        (is_clean && is_calm && is_wide && has_both && stands && is_sharp && spans).then(|| {
            let open =
                Raster::from_cells(colours.size(), |x, y| f32::from(is_sky(&(x, y)) && !solid.get(x, y)));
            Self {
                open: without_masts(open, colours).eroded(CLEARANCE).largest_part(),
                horizon: lowest as f32 / colours.height as f32,
            }
        })
    }
}

/// 1 where a panorama is open sky, and 0 where anything stands before that. `colours` run from the zenith to the horizon.
pub(super) fn unobstructed(colours: &Raster<Vec3>) -> Raster<f32> {
    /// All under a solid cell is taken for the same thing, if this share of it is solid or rough too.
    const STANDING: f32 = 0.3;
    /// A rough cell is part of it up to this many cells above a solid one, and at any height if it is this much darker than its
    /// row, which a cloud's edge is not.
    const DARKER: f32 = 0.85;
    const ABOVE_SOLID: usize = 8;
    /// In this many rows above the horizon it need not be dark.
    const LOW: usize = 30;
    let level = sky_level(colours.band(0.0, 0.8));
    let rough = roughness(colours);
    let solid = colours.map(|colour| is_solid(colour, level));
    let is_hard = |x, y| solid.get(x, y) || rough.get(x, y) > 1.5 * ROUGH;
    let usual: Vec<f32> = colours
        .values
        .chunks(colours.width)
        .map(|row| quantile(row.iter().copied().map(grey), 0.5, |&grey| grey).unwrap_or(0.0))
        .collect();
    let stands = |x, y: usize| {
        let is_dark = colours.around(x, y, 1).any(|colour| grey(colour) < DARKER * usual[y]);
        let reach = if is_dark || y > colours.height - LOW { colours.height } else { ABOVE_SOLID };
        is_hard(x, y)
            && mean((y..colours.height).map(|y| f32::from(is_hard(x, y)))) > STANDING
            && (y..y + reach).any(|y| solid.get(x, y))
    };
    let tops: Vec<usize> = (0..colours.width)
        .map(|x| (0..colours.height).find(|&y| stands(x, y)).unwrap_or(colours.height))
        .collect();
    Raster::from_cells(colours.size(), |x, y| f32::from(y < tops[x] && !solid.get(x, y))).eroded(CLEARANCE)
}
