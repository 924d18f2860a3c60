//! Finding and hiding the seams of an image that does not tile.

use image::{Rgba, RgbaImage, imageops};
use rayon::prelude::*;

/// The part of the image, on each side, that is blended.
const MARGIN: f32 = 0.2;
/// The step across the edge is compared with those at this many lines spread over the image, since the edge of
/// a JPEG block or of a square is an ordinary step too.
const LINES_COMPARED: u32 = 32;
/// It is a seam if it is this many times the largest of those, and this many levels more.
const SEAM_FACTOR: f64 = 1.25;
const SEAM_LEVELS: f64 = 0.5;
/// Blending weights are whole numbers up to this.
const FULL_WEIGHT: u32 = 256;

/// Whether the left and right edges, and the top and bottom edges, would show a seam.
pub(super) fn find(image: &RgbaImage) -> [bool; 2] {
    let (width, height) = image.dimensions();
    [has_seam(width, height, |x, y| image[(x, y)]), has_seam(height, width, |y, x| image[(x, y)])]
}

/// Compares the step from the last line to the first with the steps between lines inside the image.
fn has_seam(lines: u32, length: u32, pixel: impl Fn(u32, u32) -> Rgba<u8>) -> bool {
    let step_after = |line: u32| {
        let pairs = (0..length).map(|i| (pixel(line, i).0, pixel((line + 1) % lines, i).0));
        let sum: u64 = pairs.flat_map(|(a, b)| (0..4).map(move |c| u64::from(a[c].abs_diff(b[c])))).sum();
        sum as f64 / f64::from(length)
    };
    let spread = (1..LINES_COMPARED).map(|index| (lines * index / LINES_COMPARED).saturating_sub(1));
    let largest_inside = spread.chain([0, lines.saturating_sub(2)]).map(step_after).fold(0.0, f64::max);
    step_after(lines - 1) > SEAM_FACTOR * largest_inside + SEAM_LEVELS
}

/// Fades the edges along `axis` into a copy shifted by half, whose own edges do join. The middle of the image
/// and its size stay as they are.
pub(super) fn blend(image: &RgbaImage, axis: usize) -> RgbaImage {
    let (width, height) = image.dimensions();
    let side = [width, height][axis];
    let weight = |at: u32| {
        let from_middle = ((at as f32 + 0.5) / side as f32 - 0.5).abs();
        let into_margin = (from_middle - 0.5 + MARGIN).max(0.0) / MARGIN;
        (FULL_WEIGHT as f32 * into_margin * into_margin * (3.0 - 2.0 * into_margin)).round() as u32
    };
    let weights: Vec<u32> = (0..side).map(weight).collect();
    let mut blended = image.clone();
    blended.par_chunks_exact_mut(4 * width as usize).zip(0..height).for_each(|(row, y)| {
        for (pixel, x) in row.chunks_exact_mut(4).zip(0..) {
            let mut at = [x, y];
            let weight = weights[at[axis] as usize];
            if weight == 0 {
                continue;
            }
            at[axis] = (at[axis] + side / 2) % side;
            for (own, other) in pixel.iter_mut().zip(image[(at[0], at[1])].0) {
                let sum = u32::from(*own) * (FULL_WEIGHT - weight) + u32::from(other) * weight;
                *own = ((sum + FULL_WEIGHT / 2) / FULL_WEIGHT) as u8;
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
