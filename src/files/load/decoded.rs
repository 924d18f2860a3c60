//! What a reader hands over, and its way to a picture.

use super::{depth, glint, profile, tone};
use crate::files::Cause;
use crate::images::{Origin, Picture};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage};
use moxcms::ColorProfile;
use rayon::prelude::*;

/// Floats that may be a photo's are taken for light once they pass this. Sharpening overshoots 1 by less.
const OVERSHOOT: f32 = 2.0;

/// A file's samples as they are stored, and what it says of them.
pub(super) struct Decoded {
    pub image: DynamicImage,
    pub orientation: Orientation,
    /// sRGB if there is none.
    pub profile: Option<ColorProfile>,
    pub is_premultiplied: bool,
    /// Whether the format defines floats as linear light. Otherwise they may be an ordinary picture's values.
    pub floats_are_light: bool,
    pub is_cube: bool,
}

impl Decoded {
    pub(super) fn new(image: DynamicImage) -> Self {
        Self {
            image,
            orientation: Orientation::NoTransforms,
            profile: None,
            is_premultiplied: false,
            floats_are_light: true,
            is_cube: false,
        }
    }

    pub(super) fn into_picture(self) -> Result<Picture, Cause> {
        let mut image = self.image;
        let mut origin = Origin { is_cube: self.is_cube, ..Origin::default() };
        image.apply_orientation(self.orientation);
        let is_float = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
        if !is_float || !self.floats_are_light {
            origin.remark = depth::stretch(&mut image);
        }
        if self.is_premultiplied {
            straighten(&mut image);
        }
        if is_float {
            let light = tone::Light::of(&image);
            if self.floats_are_light || light.peak > OVERSHOOT {
                let exposure = light.exposure();
                origin.is_high_range = exposure.is_some();
                origin.glint = exposure.and_then(|exposure| glint::find(&light, exposure));
                let pixels = light.map(exposure);
                drop(image);
                return Ok(Picture::from_file(pixels, origin));
            }
        }
        Ok(Picture::from_file(profile::to_srgb(image, self.profile.as_ref())?, origin))
    }
}

/// Undoes premultiplied alpha. A transparent pixel keeps its colour.
fn straighten(image: &mut DynamicImage) {
    let byte = |value: f32| value.round() as u8;
    let word = |value: f32| value.round() as u16;
    match image {
        DynamicImage::ImageLumaA8(pixels) => divide_by_alpha(pixels, 2, u8::MAX, byte),
        DynamicImage::ImageRgba8(pixels) => divide_by_alpha(pixels, 4, u8::MAX, byte),
        DynamicImage::ImageLumaA16(pixels) => divide_by_alpha(pixels, 2, u16::MAX, word),
        DynamicImage::ImageRgba16(pixels) => divide_by_alpha(pixels, 4, u16::MAX, word),
        DynamicImage::ImageRgba32F(pixels) => divide_by_alpha(pixels, 4, 1.0, |value| value),
        _ => {}
    }
}

fn divide_by_alpha<T: Copy + Send + Into<f32>>(
    samples: &mut [T],
    channels: usize,
    opaque: T,
    store: fn(f32) -> T,
) {
    let opaque: f32 = opaque.into();
    samples.par_chunks_exact_mut(channels).for_each(|pixel| {
        let alpha = pixel[channels - 1].into() / opaque;
        if alpha > 0.0 && alpha < 1.0 {
            for sample in &mut pixel[..channels - 1] {
                *sample = store((*sample).into() / alpha);
            }
        }
    });
}
