//! Finding what stands on a panorama's horizon. The numbers are chosen by eye.

use super::look::{ROUGH, grey, is_solid, roughness, sky_level};
use super::raster::Raster;
use super::skyline::CLEARANCE;
use crate::statistics::{quantile, share};
use glam::Vec3;

/// The sky's level is taken from this upper part of the rows.
const HIGH_SKY: f32 = 0.8;
/// A cell that is rougher than this may be part of such a thing.
const HARD: f32 = 1.5 * ROUGH;
/// All under a solid cell is taken for the same thing, if this share of it is solid or rough too.
const STANDING: f32 = 0.3;
/// A rough cell is part of it up to this many cells above a solid one, and at any height if it is this much darker than its
/// row, which a cloud's edge is not.
const DARKER: f32 = 0.85;
const ABOVE_SOLID: usize = 8;
/// In this many rows above the horizon it need not be dark.
const LOW: usize = 30;

/// 1 where a panorama is open sky, and 0 where anything stands before that. `colours` run from the zenith to the horizon.
pub(super) fn unobstructed(colours: &Raster<Vec3>) -> Raster<f32> {
    let level = sky_level(colours.band(0.0, HIGH_SKY));
    let rough = roughness(colours);
    let solid = colours.map(|colour| is_solid(colour, level));
    let is_hard = |x, y| solid.get(x, y) || rough.get(x, y) > HARD;
    let usual: Vec<f32> = colours
        .values
        .chunks(colours.width)
        .map(|row| quantile(row.iter().copied().map(grey), 0.5, |&grey| grey).unwrap_or(0.0))
        .collect();
    let stands = |x, y: usize| {
        let is_dark = colours.around(x, y, 1).any(|colour| grey(colour) < DARKER * usual[y]);
        let reach = if is_dark || y > colours.height - LOW { colours.height } else { ABOVE_SOLID };
        is_hard(x, y)
            && share((y..colours.height).map(|y| is_hard(x, y))) > STANDING
            && (y..y + reach).any(|y| solid.get(x, y))
    };
    let tops: Vec<usize> = (0..colours.width)
        .map(|x| (0..colours.height).find(|&y| stands(x, y)).unwrap_or(colours.height))
        .collect();
    Raster::from_cells(colours.size(), |x, y| f32::from(y < tops[x] && !solid.get(x, y))).eroded(CLEARANCE)
}
