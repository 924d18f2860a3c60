//! Fibonacci spirals: points that each stand for the same area.

use glam::{DVec2, DVec3};
use std::f64::consts::PI;

/// Each point's heading, and the share of the area that comes before it.
fn spiral(count: usize) -> impl Iterator<Item = (DVec2, f64)> {
    let turn = DVec2::from_angle(PI * (3.0 - 5_f64.sqrt()));
    let headings = std::iter::successors(Some(DVec2::X), move |heading| Some(heading.rotate(turn)));
    headings.zip((0..count).map(move |index| (index as f64 + 0.5) / count as f64))
}

/// Over the unit disc.
pub fn spiral_on_disc(count: usize) -> impl Iterator<Item = DVec2> {
    spiral(count).map(|(heading, share)| heading * share.sqrt())
}

/// Over the unit sphere, from the top down.
pub fn spiral_on_sphere(count: usize) -> impl Iterator<Item = DVec3> {
    spiral(count).map(|(heading, share)| {
        let rise = 1.0 - 2.0 * share;
        (heading * (1.0 - rise * rise).sqrt()).extend(rise)
    })
}
