//! Anti-tiling: four long waves, fixed to the clouds, that shift the image and thin it.
//!
//! Their lengths have no common multiple with the tile or with each other, so no two copies of the image look
//! alike. They cost a few instructions and no texture look-up. Lengths here are in tiles.

use glam::{DVec2, Vec4};
use std::sync::LazyLock;

/// Each wave's length and its heading in degrees.
const WAVES: [(f64, f64); 4] = [(1.37, 23.0), (1.93, 118.0), (3.11, 71.0), (4.69, 161.0)];
/// A wave shifts the image along its crests by this part of its length, from trough to crest. That shears
/// clouds by a quarter at most and keeps their area.
const SHIFT: f64 = 0.085;

/// The same, with each heading as a unit vector.
static HEADED: LazyLock<[(f64, DVec2); 4]> =
    LazyLock::new(|| WAVES.map(|(length, heading)| (length, DVec2::from_angle(heading.to_radians()))));

fn each(value: impl Fn(DVec2, f64) -> f64) -> Vec4 {
    HEADED.map(|(length, along)| value(along, length) as f32).into()
}

/// Each wave's phase at `place`, in cycles from 0 to 1. At the origin all are halfway down, so the image's
/// centre stays overhead there.
pub fn phases(place: DVec2) -> Vec4 {
    each(|along, length| (0.25 + along.dot(place) / length).rem_euclid(1.0))
}

/// The cycles that each wave goes through over `step`.
pub fn cycles(step: DVec2) -> Vec4 {
    each(|along, length| along.dot(step) / length)
}

/// How far each wave shifts the image, measured by the dot product with `axis`.
pub fn shifts(axis: DVec2) -> Vec4 {
    each(|along, length| along.perp().dot(axis) * length * SHIFT)
}

/// Each wave's height at `place`, from −0.5 to 0.5, as the shader works it out.
pub fn waves(place: DVec2) -> Vec4 {
    waves_at(phases(place))
}

/// The same at these phases.
pub fn waves_at(phases: Vec4) -> Vec4 {
    let rise = (phases.fract_gl() - 0.5).abs();
    rise * rise * (12.0 - 16.0 * rise) - 0.5
}

/// How far the waves shift the image at `place`.
pub fn shift(place: DVec2) -> DVec2 {
    let waves = waves(place);
    DVec2::new(waves.dot(shifts(DVec2::X)).into(), waves.dot(shifts(DVec2::Y)).into())
}

/// The place to which they bring the point `shifted` of the image. The shear is small, so this soon settles.
pub fn unshifted(shifted: DVec2) -> DVec2 {
    const ROUNDS: usize = 8;
    (0..ROUNDS).fold(shifted, |place, _| shifted - shift(place))
}
