//! What a sky looks like, and what it does not. Colours are sRGB from 0 to 1, and the numbers are chosen by eye.

use super::raster::Raster;
use crate::images::resize::{fit, resize};
use crate::images::{Picture, sample};
use crate::statistics::{mean, quantile, share};
use glam::{Vec3, Vec4Swizzles};

/// The longest side of a picture as it is judged.
const THUMBNAIL_SIDE: u32 = 224;
/// A sky's own brightness is that which this share of the picture is below.
const BRIGHT_SHARE: f32 = 0.85;
/// Against that, anything is solid below the first of these, and anything warm below the second.
const DARK: f32 = 0.3;
const DIM: f32 = 0.62;
/// A warm colour has this much more red than blue.
const WARM: f32 = 0.03;
/// No cloud has this much fine contrast, against its brightness.
pub(super) const ROUGH: f32 = 0.085;

pub(super) fn thumbnail(picture: &Picture) -> Raster<Vec3> {
    let size = fit(picture.pixels.dimensions().into(), THUMBNAIL_SIDE);
    let small = resize(picture.pixels.clone(), size);
    Raster::new(size.map(|side| side as usize), |place| sample(&small, place.as_dvec2()).xyz())
}

pub(super) fn grey(colour: Vec3) -> f32 {
    const WEIGHTS: Vec3 = Vec3::new(0.3, 0.5, 0.2);
    colour.dot(WEIGHTS)
}

/// The brightness of the sky among `colours`.
pub(super) fn sky_level(colours: &[Vec3]) -> f32 {
    quantile(colours.iter().map(|colour| colour.max_element()), BRIGHT_SHARE, |&level| level).unwrap_or(1.0)
}

/// Whether no sky has this colour: it is green, or a garish red or purple.
fn is_unearthly(colour: Vec3) -> bool {
    /// Green is no further below red than this, and above blue by this factor and this much more.
    const YELLOWEST: f32 = 0.01;
    const OVER_BLUE: f32 = 1.25;
    const OVER_BLUE_MARGIN: f32 = 0.02;
    /// A garish colour has less green than this part of its red, and more red than this.
    const GARISH_GREEN: f32 = 0.4;
    const GARISH_RED: f32 = 0.25;
    let Vec3 { x: red, y: green, z: blue } = colour;
    let is_green = green > red - YELLOWEST && green > OVER_BLUE * blue + OVER_BLUE_MARGIN;
    let is_garish = green < GARISH_GREEN * red && red > GARISH_RED;
    is_green || is_garish
}

/// Whether it is that of the ground or of something on it, under a sky of this `level`.
pub(super) fn is_solid(colour: Vec3, level: f32) -> bool {
    let value = colour.max_element() / level;
    is_unearthly(colour) || value < DARK || (value < DIM && colour.x > colour.z + WARM)
}

/// How much each cell's surroundings differ from their own neighbours, against their brightness.
pub(super) fn roughness(colours: &Raster<Vec3>) -> Raster<f32> {
    /// Added to the brightness, so that noise in the dark does not count.
    const FLOOR: f32 = 0.15;
    let greys = colours.map(grey);
    let of_cell = |x, y| {
        let around = mean(greys.around(x, y, 1));
        2.0 * (greys.get(x, y) - around).abs() / (around + FLOOR)
    };
    Raster::from_cells(colours.size(), of_cell).blurred(1)
}

/// Whether much of a picture is solid, or is too rough for its brightness.
pub(super) fn lacks_sky(colours: &Raster<Vec3>) -> bool {
    const MUCH: f32 = 0.35;
    const ROUGHEST: f32 = 0.15;
    let level = sky_level(&colours.values);
    let is_strange =
        |(&colour, &rough): (&Vec3, &f32)| is_solid(colour, level) || rough > ROUGHEST * grey(colour);
    share(colours.values.iter().zip(&roughness(colours).values).map(is_strange)) > MUCH
}

/// Whether a picture's top differs from its bottom, as that of a texture that tiles does not.
pub(super) fn has_a_way_up(colours: &Raster<Vec3>) -> bool {
    const LEAST_STEP: f32 = 0.05;
    let between = |one: usize, other: usize| {
        mean((0..colours.width).map(|x| colours.get(x, one).distance(colours.get(x, other))))
    };
    between(0, colours.height - 1) > LEAST_STEP + 2.0 * between(0, 1)
}
