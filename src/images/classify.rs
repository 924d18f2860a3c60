//! What can be told about an image from a grid of its pixels.

use super::Kind;
use crate::statistics::mean;
use glam::Vec4;
use image::RgbaImage;

/// The grid has at most this many pixels a side. It is prime, so as not to fall in step with a pattern.
const GRID: u32 = 199;
/// An image is coloured if its mean chroma is above this part of its mean brightness.
const COLOURED: f32 = 0.06;
/// Its clouds are in alpha if this share of it has an alpha under [`OPAQUE`].
const TRANSPARENT_SHARE: f32 = 0.02;
const OPAQUE: u8 = 250;
/// A grey image that tiles is a mask if this share of it is darker than [`DARK`]. A photograph may be as dark, so one that
/// does not tile needs that share to be [`BLACK`].
const DARK_SHARE: f32 = 0.01;
const DARK: f32 = 64.0;
const BLACK_SHARE: f32 = 0.01;
const BLACK: f32 = 20.0;
/// Noise is fine if a step along the grid changes it by this part of its deviation. Coarser noise is within this many
/// levels of middle grey on average, has no more skew than this, and steps much the same way across as down.
const FINE_STEP: f32 = 0.6;
const MIDDLE_GREY: f32 = 127.5;
const OFF_GREY: f32 = 14.0;
const SKEW: f32 = 0.4;
const GRAIN: f32 = 1.25;
/// An image whose channels all keep within this many levels has nothing in it.
const EMPTY_RANGE: u8 = 2;

#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub kind: Kind,
    /// Whether it has colour that is worth keeping.
    pub coloured: bool,
    /// The mean premultiplied colour, from 0 to 1.
    pub mean: Vec4,
    /// For a mask that has no black: the levels that stand for no cloud, and for the thickest.
    pub noise_floor: Option<[f32; 2]>,
    /// Whether it is the same all over, and is not solid cloud.
    pub is_empty: bool,
}

fn brightest([red, green, blue, _]: [u8; 4]) -> f32 {
    red.max(green).max(blue).into()
}

fn darkest([red, green, blue, _]: [u8; 4]) -> f32 {
    red.min(green).min(blue).into()
}

/// The levels of [`Traits::noise_floor`], if a grid of grey levels that is `width` wide looks like noise.
fn noise_levels(greys: &[f32], width: usize) -> Option<[f32; 2]> {
    /// The thickest cloud is this many deviations above the mean.
    const THICKEST: f32 = 1.6;
    let middle = mean(greys.iter().copied());
    let moment = |power| mean(greys.iter().map(|grey| (grey - middle).powi(power)));
    let deviation = moment(2).sqrt();
    let [across, down] =
        [1, width].map(|step| mean(greys.iter().zip(greys.iter().skip(step)).map(|(a, b)| (a - b).abs())));
    let has_grain = across.max(down) > GRAIN * across.min(down);
    let is_balanced = (middle - MIDDLE_GREY).abs() < OFF_GREY && moment(3).abs() < SKEW * deviation.powi(3);
    let is_noise = !has_grain && (across > FINE_STEP * deviation || is_balanced);
    (is_noise && deviation > EMPTY_RANGE.into()).then_some([middle, middle + THICKEST * deviation])
}

impl Traits {
    pub fn of(image: &RgbaImage, seams: [bool; 2]) -> Self {
        let spread = |side: u32| (0..side).step_by(side.div_ceil(GRID) as usize);
        let row = |y| spread(image.width()).map(move |x| image[(x, y)].0);
        let samples: Vec<[u8; 4]> = spread(image.height()).flat_map(row).collect();
        let mean_of = |value: &dyn Fn([u8; 4]) -> f32| mean(samples.iter().map(|&pixel| value(pixel)));
        let coloured = mean_of(&|pixel| brightest(pixel) - darkest(pixel)) > COLOURED * mean_of(&brightest);
        let share_under = |level| mean_of(&|pixel| f32::from(brightest(pixel) < level));
        let has_black =
            share_under(BLACK) > BLACK_SHARE || (seams == [false; 2] && share_under(DARK) > DARK_SHARE);
        let has_alpha = mean_of(&|pixel| f32::from(pixel[3] < OPAQUE)) > TRANSPARENT_SHARE;
        let greys: Vec<f32> = samples.iter().map(|&pixel| brightest(pixel)).collect();
        let may_be_noise = !has_alpha && !coloured && !has_black;
        let noise_floor = noise_levels(&greys, spread(image.width()).count()).filter(|_| may_be_noise);
        let kind = if has_alpha {
            Kind::Alpha
        } else if !coloured && (has_black || noise_floor.is_some()) {
            Kind::Mask
        } else {
            Kind::Photo
        };
        let first = image[(0, 0)].0;
        let is_even = image
            .pixels()
            .all(|pixel| pixel.0.iter().zip(first).all(|(own, first)| own.abs_diff(first) <= EMPTY_RANGE));
        let is_empty = is_even && (kind == Kind::Photo || brightest(first) <= EMPTY_RANGE.into());
        let channels = [0, 1, 2, 3].map(|channel| mean_of(&|pixel| f32::from(pixel[channel]) / 255.0));
        Self { kind, coloured, mean: channels.into(), noise_floor, is_empty }
    }
}
