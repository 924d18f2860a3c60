//! What can be told about an image from a grid of its pixels.

use super::Kind;
use glam::Vec4;
use image::RgbaImage;

/// The grid has at most this many pixels a side. It is prime, so as not to fall in step with a pattern.
const GRID: u32 = 199;
/// An image is coloured if its mean chroma is above this part of its mean brightness.
const COLOURED: f32 = 0.06;
/// Its clouds are in alpha if this share of it has an alpha under [`OPAQUE`].
const TRANSPARENT_SHARE: f32 = 0.02;
const OPAQUE: u8 = 250;
/// A grey image is a mask if this share of it is darker than [`BLACK`]. A grey photograph of the sky has no black.
const BLACK_SHARE: f32 = 0.01;
const BLACK: f32 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub kind: Kind,
    /// Whether it has colour that is worth keeping.
    pub coloured: bool,
    /// The mean premultiplied colour, from 0 to 1.
    pub mean: Vec4,
}

fn brightest([red, green, blue, _]: [u8; 4]) -> f32 {
    red.max(green).max(blue).into()
}

fn darkest([red, green, blue, _]: [u8; 4]) -> f32 {
    red.min(green).min(blue).into()
}

impl Traits {
    pub fn of(image: &RgbaImage) -> Self {
        let spread = |side: u32| (0..side).step_by(side.div_ceil(GRID) as usize);
        let row = |y| spread(image.width()).map(move |x| image[(x, y)].0);
        let samples: Vec<[u8; 4]> = spread(image.height()).flat_map(row).collect();
        let mean = |value: &dyn Fn([u8; 4]) -> f32| {
            samples.iter().map(|&pixel| value(pixel)).sum::<f32>() / samples.len() as f32
        };
        let coloured = mean(&|pixel| brightest(pixel) - darkest(pixel)) > COLOURED * mean(&brightest);
        let kind = if mean(&|pixel| f32::from(pixel[3] < OPAQUE)) > TRANSPARENT_SHARE {
            Kind::Alpha
        } else if !coloured && mean(&|pixel| f32::from(brightest(pixel) < BLACK)) > BLACK_SHARE {
            Kind::Mask
        } else {
            Kind::Photo
        };
        let channels = [0, 1, 2, 3].map(|channel| mean(&|pixel| f32::from(pixel[channel]) / 255.0));
        Self { kind, coloured, mean: channels.into() }
    }
}
