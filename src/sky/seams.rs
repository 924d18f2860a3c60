//! Finding and hiding the seams of an image that does not tile.

use image::{Rgba, RgbaImage, imageops};
use rayon::prelude::*;

/// The part of the image, on each side, that is blended.
const MARGIN: f32 = 0.2;

/// Whether the left and right edges, and the top and bottom edges, would show a seam.
pub(super) fn find(image: &RgbaImage) -> [bool; 2] {
    let (width, height) = image.dimensions();
    [has_seam(width, height, |x, y| image[(x, y)]), has_seam(height, width, |y, x| image[(x, y)])]
}

/// Compares the step from the last line to the first with the steps between lines inside the image.
fn has_seam(lines: u32, length: u32, pixel: impl Fn(u32, u32) -> Rgba<u8>) -> bool {
    let step = |line: u32| {
        let pairs = (0..length).map(|i| (pixel(line, i).0, pixel((line + 1) % lines, i).0));
        let sum: u64 = pairs.flat_map(|(a, b)| (0..4).map(move |c| u64::from(a[c].abs_diff(b[c])))).sum();
        sum as f64 / f64::from(length)
    };
    // Lines spread over the image, since the edge of a JPEG block or of a square is an ordinary step too.
    let inside = (1..32).map(|k| (lines * k / 32).saturating_sub(1)).chain([0, lines.saturating_sub(2)]);
    step(lines - 1) > 1.25 * inside.map(step).fold(0.0, f64::max) + 0.5
}

/// Fades the edges along `axis` into a copy shifted by half, whose own edges do join. The middle of the image
/// and its size stay as they are.
pub(super) fn blend(image: &RgbaImage, axis: usize) -> RgbaImage {
    let (width, height) = image.dimensions();
    let side = [width, height][axis];
    let weight = |at: u32| {
        let inward = (((at as f32 + 0.5) / side as f32 - 0.5).abs() - 0.5 + MARGIN).max(0.0) / MARGIN;
        (256.0 * inward * inward * (3.0 - 2.0 * inward)).round() as u32
    };
    let weights: Vec<u32> = (0..side).map(weight).collect();
    let mut blended = image.clone();
    blended.par_chunks_exact_mut(4 * width as usize).zip(0..height).for_each(|(row, y)| {
        for (pixel, x) in row.chunks_exact_mut(4).zip(0..) {
            let mut at = [x, y];
            let weight = weights[at[axis] as usize];
            if weight > 0 {
                at[axis] = (at[axis] + side / 2) % side;
                for (own, other) in pixel.iter_mut().zip(image[(at[0], at[1])].0) {
                    *own = ((u32::from(*own) * (256 - weight) + u32::from(other) * weight + 128) >> 8) as u8;
                }
            }
        }
    });
    blended
}

/// The image with its three mirror images, which together tile.
pub(super) fn unfold(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    let mut unfolded = RgbaImage::new(2 * width, 2 * height);
    let flipped = imageops::flip_horizontal(image);
    for (x, half) in [(0, image), (width.into(), &flipped)] {
        imageops::replace(&mut unfolded, half, x, 0);
        imageops::replace(&mut unfolded, &imageops::flip_vertical(half), x, height.into());
    }
    unfolded
}
