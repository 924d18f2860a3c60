//! Tone mapping, from linear floating-point light to 8-bit sRGB.

use crate::images::to_byte;
use crate::mapping::encode_srgb;
use image::{DynamicImage, RgbaImage};
use rayon::prelude::*;

/// Light is left as it is up to here, and above it is squeezed so that it never reaches 1.
const KNEE: f32 = 0.55;
/// The exposure puts this share of the pixels below [`EXPOSED_LEVEL`].
const EXPOSED_SHARE: f32 = 0.9;
const EXPOSED_LEVEL: f32 = 0.7;
/// A dark picture is brightened by three stops at most, so that a night stays one.
const MOST_GAIN: f32 = 8.0;
/// Light of this much or more counts as infinite, and is not metered.
const MOST_LIGHT: f32 = 1e30;
/// An image has a high range if it passes this, which is 1 with room for rounding.
const WHITE: f32 = 1.001;
/// The exposure is metered at an odd stride, which grows by two for each this many samples.
const SAMPLES_PER_STRIDE: usize = 400_000;

/// An image of linear light, with straight alpha if it has any.
pub(super) struct Light<'a> {
    samples: &'a [f32],
    channels: usize,
    pub width: usize,
    pub height: usize,
    /// The highest finite level.
    pub peak: f32,
}

/// A pixel's brightest channel. `max` turns NaN into 0.
fn level(pixel: &[f32]) -> f32 {
    pixel[..3].iter().fold(0.0, |most: f32, &value| most.max(value))
}

impl<'a> Light<'a> {
    /// `image` must hold f32 samples.
    pub(super) fn of(image: &'a DynamicImage) -> Self {
        let samples: &[f32] = bytemuck::cast_slice(image.as_bytes());
        let channels = usize::from(image.color().channel_count());
        let levels = samples.par_chunks_exact(channels).map(level);
        let peak = levels.filter(|&level| level < MOST_LIGHT).reduce(|| 0.0, f32::max);
        Self { samples, channels, width: image.width() as usize, height: image.height() as usize, peak }
    }

    /// The level of a pixel. An infinite one is as bright as the peak.
    pub(super) fn level_at(&self, x: usize, y: usize) -> f32 {
        level(&self.samples[(y * self.width + x) * self.channels..]).min(self.peak)
    }

    /// What to multiply the light by. `None` for an image that never passes white, and so is exposed already.
    pub(super) fn exposure(&self) -> Option<f32> {
        if self.peak <= WHITE {
            return None;
        }
        let stride = self.samples.len() / SAMPLES_PER_STRIDE * 2 + 1;
        let metered = self.samples.chunks_exact(self.channels).step_by(stride).map(level);
        let mut levels: Vec<f32> = metered.filter(|&level| level > 0.0 && level < MOST_LIGHT).collect();
        levels.sort_unstable_by(f32::total_cmp);
        let wanted = match levels.get((levels.len() as f32 * EXPOSED_SHARE) as usize) {
            Some(level) => EXPOSED_LEVEL / level,
            None => 1.0,
        };
        // An image that barely passes white is barely brighter than one that does not.
        Some(wanted.min(self.peak).min(MOST_GAIN))
    }

    /// Without an exposure the light is only encoded.
    pub(super) fn map(&self, exposure: Option<f32>) -> RgbaImage {
        let encode = |light: f32| match exposure {
            Some(exposure) => encode_srgb(squeeze(light.min(MOST_LIGHT) * exposure)),
            None => encode_srgb(light),
        };
        let mut mapped = RgbaImage::new(self.width as u32, self.height as u32);
        let pixels = self.samples.par_chunks_exact(self.channels);
        mapped.par_chunks_exact_mut(4).zip(pixels).for_each(|(out, pixel)| {
            let alpha = pixel.get(3).copied().unwrap_or(1.0);
            let [red, green, blue] = [0, 1, 2].map(|c| encode(pixel[c].max(0.0)));
            out.copy_from_slice(&[red, green, blue, alpha].map(to_byte));
        });
        mapped
    }
}

fn squeeze(exposed: f32) -> f32 {
    if exposed > KNEE { 1.0 - (1.0 - KNEE).powi(2) / (exposed + 1.0 - 2.0 * KNEE) } else { exposed }
}
