//! Values that do not fill the range of their samples, such as a camera's 12 bits in a 16-bit file.

use image::DynamicImage;
use rayon::prelude::*;

/// A value that stands for white, and what to tell the user of it.
type White = (u16, &'static str);

const MASK: White = (1, "its values are only 0 and 1, and 1 is taken for cloud");
const EIGHT_BITS: White = (255, "its values are taken for 8-bit ones");
/// From the least.
const WHITES: [White; 5] = [
    MASK,
    EIGHT_BITS,
    (1023, "its values are taken for 10-bit ones"),
    (4095, "its values are taken for 12-bit ones"),
    (16383, "its values are taken for 14-bit ones"),
];
/// An 8-bit value that was properly widened to 16 bits is a multiple of this.
const WIDENED: u16 = 257;
/// Grey floats that all stay below this are measurements, such as a satellite's reflectances.
const FAINT: f32 = 0.25;
const STRETCHED: &str = "its values are faint, and the brightest is taken for white";

/// Stretches such values to the whole range, and says what it assumed. Floats must not be known to be light.
pub(super) fn stretch(image: &mut DynamicImage) -> Option<&'static str> {
    match image {
        DynamicImage::ImageLuma8(pixels) => stretch_integers(pixels, 1, u8::MAX),
        DynamicImage::ImageLumaA8(pixels) => stretch_integers(pixels, 2, u8::MAX),
        DynamicImage::ImageRgb8(pixels) => stretch_integers(pixels, 3, u8::MAX),
        DynamicImage::ImageRgba8(pixels) => stretch_integers(pixels, 4, u8::MAX),
        DynamicImage::ImageLuma16(pixels) => stretch_integers(pixels, 1, u16::MAX),
        DynamicImage::ImageLumaA16(pixels) => stretch_integers(pixels, 2, u16::MAX),
        DynamicImage::ImageRgb16(pixels) => stretch_integers(pixels, 3, u16::MAX),
        DynamicImage::ImageRgba16(pixels) => stretch_integers(pixels, 4, u16::MAX),
        DynamicImage::ImageRgb32F(pixels) => stretch_floats(pixels),
        _ => None,
    }
}

fn stretch_integers<T>(samples: &mut [T], channels: usize, full: T) -> Option<&'static str>
where
    T: Copy + Send + Sync + Into<u16> + TryFrom<u32>,
{
    let top: u16 = full.into();
    let colours = if channels.is_multiple_of(2) { channels - 1 } else { channels };
    let pixels = || samples.chunks_exact(channels);
    let colour = || pixels().flat_map(|pixel| &pixel[..colours]).map(|&sample| sample.into());
    let alpha = || pixels().flat_map(|pixel| &pixel[colours..]).map(|&sample| sample.into());

    let ((white, remark), stretched) = match white_of(colour, top) {
        Some(white) if alpha().all(|value| value <= white.0) => (white, 0..channels),
        Some(white) if alpha().all(|value| value == top) => (white, 0..colours),
        // Any other faint alpha is a faint cloud.
        _ if white_of(alpha, top) == Some(MASK) => (MASK, colours..channels),
        _ => return None,
    };
    samples.par_chunks_exact_mut(channels).for_each(|pixel| {
        for sample in &mut pixel[stretched.clone()] {
            let value: u16 = (*sample).into();
            *sample = T::try_from(u32::from(value) * u32::from(top) / u32::from(white)).unwrap_or(full);
        }
    });
    Some(remark)
}

/// The least white below `top` that no value passes. `None` also if the values are only dark: all one, or widened.
fn white_of<I: Iterator<Item = u16>>(values: impl Fn() -> I, top: u16) -> Option<White> {
    let mut whites = WHITES.into_iter().filter(|&(white, _)| white < top);
    let white = whites.find(|&(white, _)| values().all(|value| value <= white))?;
    let first = values().next()?;
    let is_dark = values().all(|value| value == first) || values().all(|value| value.is_multiple_of(WIDENED));
    (!is_dark).then_some(white)
}

fn stretch_floats(rgb: &mut [f32]) -> Option<&'static str> {
    let values = || rgb.iter().copied().filter(|value| value.is_finite());
    let peak = values().fold(0.0, f32::max);
    let byte = f32::from(EIGHT_BITS.0);
    let is_grey =
        || rgb.chunks_exact(3).all(|pixel| pixel.iter().all(|value| value.to_bits() == pixel[0].to_bits()));
    let (white, remark) = if peak > 1.0 && peak <= byte && values().all(|value| value.fract() == 0.0) {
        (byte, EIGHT_BITS.1)
    } else if peak > 0.0 && peak < FAINT && is_grey() {
        (peak, STRETCHED)
    } else {
        return None;
    };
    rgb.par_iter_mut().for_each(|value| *value /= white);
    Some(remark)
}
