//! Tone mapping, from linear floating-point light to 8-bit sRGB.

use crate::mapping::encode_srgb;
use image::{DynamicImage, RgbaImage};
use rayon::prelude::*;

/// Light is left as it is up to here, and above it is squeezed so that it never reaches 1.
const KNEE: f32 = 0.55;
/// The exposure puts this share of the pixels below [`EXPOSED_LEVEL`].
const EXPOSED_SHARE: f32 = 0.9;
const EXPOSED_LEVEL: f32 = 0.7;
/// Infinite light counts as this much.
const MOST_LIGHT: f32 = 1e30;
/// An image has a high range if it passes this, which is 1 with room for rounding.
const WHITE: f32 = 1.001;
/// The exposure is metered at an odd stride, which grows by two for each this many samples.
const SAMPLES_PER_STRIDE: usize = 400_000;

/// `image` must hold f32 samples. One that never passes 1 is only encoded.
pub(super) fn map(image: &DynamicImage, premultiplied: bool) -> RgbaImage {
    let samples: &[f32] = bytemuck::cast_slice(image.as_bytes());
    let channels = usize::from(image.color().channel_count());
    let pixels = || samples.par_chunks_exact(channels);
    let brightest =
        |pixel: &[f32]| pixel[..3].iter().fold(0.0, |most: f32, &value| most.max(value)).min(MOST_LIGHT);
    let high_range = pixels().any(|pixel| brightest(pixel) > WHITE);
    let mut levels: Vec<f32> = pixels()
        .step_by(samples.len() / SAMPLES_PER_STRIDE * 2 + 1)
        .map(brightest)
        .filter(|&v| v > 0.0)
        .collect();
    levels.sort_unstable_by(f32::total_cmp);
    let exposure = match levels.get((levels.len() as f32 * EXPOSED_SHARE) as usize) {
        Some(level) => EXPOSED_LEVEL / level,
        None => 1.0,
    };

    let encode = |light: f32| {
        let exposed = light.min(MOST_LIGHT) * exposure;
        let squeezed =
            if exposed > KNEE { 1.0 - (1.0 - KNEE).powi(2) / (exposed + 1.0 - 2.0 * KNEE) } else { exposed };
        encode_srgb(if high_range { squeezed } else { light })
    };
    let mut mapped = RgbaImage::new(image.width(), image.height());
    mapped.par_chunks_exact_mut(4).zip(pixels()).for_each(|(out, pixel)| {
        let alpha = pixel.get(3).copied().unwrap_or(1.0);
        // `max` also turns NaN into 0.
        let [red, green, blue] =
            [0, 1, 2].map(|c| encode((pixel[c] / if premultiplied { alpha } else { 1.0 }).max(0.0)));
        out.copy_from_slice(&[red, green, blue, alpha].map(|value| (value * 255.0 + 0.5) as u8));
    });
    mapped
}
