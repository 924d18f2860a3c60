//! Scaling and flattening images with premultiplied alpha.

use super::bytes::times;
use crate::setting::Colour;
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;
use rayon::prelude::*;
use std::sync::Arc;

/// `size`, scaled in proportion until neither side is above `limit`.
pub(crate) fn fit(size: [u32; 2], limit: u32) -> [u32; 2] {
    let scale = (f64::from(limit) / f64::from(size[0].max(size[1]))).min(1.0);
    size.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

pub(super) fn resize(image: Arc<RgbaImage>, size: [u32; 2]) -> Arc<RgbaImage> {
    if <[u32; 2]>::from(image.dimensions()) == size {
        return image;
    }
    Arc::new(filtered(&image, size, FilterType::CatmullRom))
}

/// Every mip level below `image`, largest first. Its values are averaged as they are, as a driver would.
pub(super) fn mips_below(image: &RgbaImage) -> Vec<RgbaImage> {
    let halve = |level: &RgbaImage| {
        let size: [u32; 2] = level.dimensions().into();
        let is_even = size.iter().all(|side| side % 2 == 0);
        let filter = if is_even { FilterType::Box } else { FilterType::Bilinear };
        (size != [1; 2]).then(|| filtered(level, size.map(|side| (side / 2).max(1)), filter))
    };
    std::iter::successors(halve(image), halve).collect()
}

fn filtered(image: &RgbaImage, [width, height]: [u32; 2], filter: FilterType) -> RgbaImage {
    const SOUND: &str = "both images are RGBA8 and have pixels";
    let source = ImageRef::new(image.width(), image.height(), image, PixelType::U8x4).expect(SOUND);
    let mut resized = Image::new(width, height, PixelType::U8x4);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    Resizer::new().resize(&source, &mut resized, &options).expect(SOUND);
    RgbaImage::from_raw(width, height, resized.into_vec()).expect(SOUND)
}

/// `image` over `background`.
pub(super) fn flatten(mut image: Arc<RgbaImage>, background: Colour) -> Arc<RgbaImage> {
    if image.par_chunks_exact(4).all(|pixel| pixel[3] == u8::MAX) {
        return image;
    }
    Arc::make_mut(&mut image).par_chunks_exact_mut(4).for_each(|pixel| {
        let clear = u8::MAX - pixel[3];
        for (channel, behind) in pixel.iter_mut().zip(background.0) {
            *channel = channel.saturating_add(times(behind, clear));
        }
        pixel[3] = u8::MAX;
    });
    image
}
