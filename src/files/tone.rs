//! Tone mapping, from linear floating-point light to 8-bit sRGB.

use image::{DynamicImage, RgbaImage};
use rayon::prelude::*;

/// Light is left as it is up to here, and above it is squeezed so that it never reaches 1.
const KNEE: f32 = 0.55;
/// The exposure puts this share of the pixels below this value.
const EXPOSURE: (f32, f32) = (0.9, 0.7);

/// The sRGB transfer function.
pub(crate) fn to_srgb(linear: f32) -> f32 {
    if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// `image` must hold f32 samples. One that never passes 1 is only encoded.
pub(super) fn map(image: &DynamicImage, premultiplied: bool) -> RgbaImage {
    let (samples, channels): (&[f32], _) =
        (bytemuck::cast_slice(image.as_bytes()), usize::from(image.color().channel_count()));
    let pixels = || samples.par_chunks_exact(channels);
    let brightest =
        |pixel: &[f32]| pixel[..3].iter().fold(0.0, |most: f32, &value| most.max(value)).min(1e30);
    let high_range = pixels().any(|pixel| brightest(pixel) > 1.001);
    let mut levels: Vec<f32> =
        pixels().step_by(samples.len() / 400_000 * 2 + 1).map(brightest).filter(|&v| v > 0.0).collect();
    levels.sort_unstable_by(f32::total_cmp);
    let exposure =
        levels.get((levels.len() as f32 * EXPOSURE.0) as usize).map_or(1.0, |level| EXPOSURE.1 / level);

    let encode = |light: f32| {
        let exposed = light.min(1e30) * exposure;
        let squeezed =
            if exposed > KNEE { 1.0 - (1.0 - KNEE).powi(2) / (exposed + 1.0 - 2.0 * KNEE) } else { exposed };
        to_srgb(if high_range { squeezed } else { light })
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
