//! Mip levels of an sRGB picture, which keep its light.

use image::{Rgba, Rgba32FImage, RgbaImage};
use rayon::prelude::*;
use std::sync::LazyLock;

/// Every mip level below `image`, largest first. Alpha is averaged as it is.
pub(crate) fn mips_below(image: &RgbaImage) -> Vec<RgbaImage> {
    let decoded = &*DECODED;
    let first = halve(image.dimensions(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(usize::from);
        glam::Vec4::new(decoded[red], decoded[green], decoded[blue], alpha as f32)
    });
    // Each level comes from the unrounded one above, so that rounding does not add up.
    let next = |above: &Rgba32FImage| halve(above.dimensions(), |x, y| above[(x, y)].0.into());
    std::iter::successors(first, next).map(|level| encoded(&level)).collect()
}

/// The level below one of `size`, in which each texel is the mean of the area that it covers.
fn halve(size: (u32, u32), light: impl Fn(u32, u32) -> glam::Vec4 + Sync) -> Option<Rgba32FImage> {
    let (width, height) = size;
    if size == (1, 1) {
        return None;
    }
    let mut level = Rgba32FImage::new((width / 2).max(1), (height / 2).max(1));
    let row_length = 4 * level.width() as usize;
    level.par_chunks_exact_mut(row_length).enumerate().for_each(|(y, row)| {
        for (x, texel) in (0..).zip(row.chunks_exact_mut(4)) {
            let mut mean = glam::Vec4::ZERO;
            for (source_y, share_y) in shares(y as u32, height) {
                for (source_x, share_x) in shares(x, width) {
                    mean += light(source_x, source_y) * (share_x * share_y);
                }
            }
            mean.write_to_slice(texel);
        }
    });
    Some(level)
}

/// The texels of a line of `length` that texel `index` of the halved line covers, and the share of each.
fn shares(index: u32, length: u32) -> impl Iterator<Item = (u32, f32)> {
    let half = length / 2;
    let shares = match length {
        1 => [1.0, 0.0, 0.0],
        _ if length.is_multiple_of(2) => [0.5, 0.5, 0.0],
        _ => [half - index, half, index + 1].map(|parts| parts as f32 / length as f32),
    };
    (2 * index..).zip(shares).filter(|&(_, share)| share > 0.0)
}

/// The light of an sRGB value from 0 to 255.
fn decode(value: f32) -> f32 {
    let value = value / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The light of each byte.
static DECODED: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|byte| decode(byte as f32)));
/// The light at which each byte gives way to the next.
static STEPS: LazyLock<[f32; 255]> = LazyLock::new(|| std::array::from_fn(|byte| decode(byte as f32 + 0.5)));

fn encoded(level: &Rgba32FImage) -> RgbaImage {
    let steps = &*STEPS;
    let byte = |light: f32| steps.partition_point(|&step| step < light) as u8;
    RgbaImage::from_fn(level.width(), level.height(), |x, y| {
        let [red, green, blue, alpha] = level[(x, y)].0;
        Rgba([byte(red), byte(green), byte(blue), alpha.round() as u8])
    })
}
