//! Gives flat clouds a shape, so that one texture look-up is enough to light them from any side.
//!
//! A cloud is taken to be thick where it is far from clear sky, and where the image shows it dark.

use super::plane::Plane;
use super::to_byte;
use image::RgbaImage;
use rayon::prelude::*;

/// The widest blur is over about this many cells across the image, which is the scale of one cloud.
const COARSEST_CELLS: u32 = 32;
/// Images made to be stacked are often too faint to stand alone. They are strengthened toward this opacity, by
/// this factor at most.
const FAINTEST: f32 = 0.7;
const MOST_GAIN: f32 = 3.0;
/// The bulk that is blurred into a heap, for each unit of opacity and of shadow.
const BULK_OF_OPACITY: f32 = 0.5;
const BULK_OF_SHADOW: f32 = 2.0;
/// The thickness for each unit of the heap's height, and of a pixel's own shadow.
const THICKNESS_OF_HEAP: f32 = 0.55;
const THICKNESS_OF_SHADOW: f32 = 0.9;
/// The stored slope of a heap that falls by 1 over two of the coarsest cells. It keeps slopes within a byte.
const SLOPE_SCALE: f32 = 0.16;
/// Clouds grow along the heap, whose smooth skirts would give them haloes. So outside the clouds it is frayed by
/// small copies of itself: each one's factor of shrinking, and its weight.
const FRAYS: [(usize, f32); 3] = [(3, 0.5), (7, 0.35), (13, 0.15)];
/// The fray is at most this many times its mean. It fades out toward this height, which is that at a cloud's edge.
const MOST_FRAY: f32 = 2.5;
const EDGE_HEIGHT: f32 = 0.25;
/// The height that it frays where the heap has none, so that wide gaps fill too.
const GAP_HEIGHT: f32 = 0.012;

#[derive(Clone, Copy)]
struct Cloud {
    opacity: f32,
    /// How much of the opacity is shadow.
    shadow: f32,
}

impl Cloud {
    #[inline]
    fn read(pixel: &[u8], mask: bool, gain: f32) -> Self {
        let brightness =
            (f32::from(pixel[0]) + 2.0 * f32::from(pixel[1]) + f32::from(pixel[2])) / (4.0 * 255.0);
        let opacity = if mask { brightness } else { f32::from(pixel[3]) / 255.0 };
        Self { opacity: opacity * gain, shadow: (opacity - brightness).max(0.0) * gain }
    }
}

/// The height of `heap`, whose mean is `mean`, at a pixel that has no cloud.
fn frayed(heap: &Plane, mean: f32, x: usize, y: usize) -> f32 {
    let copies = FRAYS.map(|(factor, weight)| weight * heap.row(y * factor)[x * factor % heap.width]);
    let fray = (copies.iter().sum::<f32>() / mean).min(MOST_FRAY);
    let height = heap.row(y)[x];
    let share = (1.0 - height / EDGE_HEIGHT).max(0.0);
    height + share * ((height + GAP_HEIGHT) * fray - height)
}

/// Red and green are the outward slope about 0.5, blue is thickness and alpha is opacity. `image` is
/// premultiplied and tiles, and one copy of the picture in it is `span` wide.
pub(super) fn build(image: &RgbaImage, mask: bool, span: u32) -> RgbaImage {
    let pixels = || image.par_chunks_exact(4);
    let densest = pixels().map(|pixel| Cloud::read(pixel, mask, 1.0).opacity).reduce(|| 0.0, f32::max);
    let gain = (FAINTEST / densest).clamp(1.0, MOST_GAIN);
    let width = image.width() as usize;
    let height = image.height() as usize;
    let clouds = pixels().map(|pixel| Cloud::read(pixel, mask, gain));
    let bulk = clouds.map(|cloud| BULK_OF_OPACITY * cloud.opacity + BULK_OF_SHADOW * cloud.shadow);
    let heap = Plane { width, height, values: bulk.collect() }.heap((span / COARSEST_CELLS).max(1).ilog2());

    let total: f32 = (0..height).map(|y| heap.row(y).iter().sum::<f32>()).sum();
    let mean = (total / heap.values.len() as f32).max(f32::MIN_POSITIVE);
    let slope_scale = span as f32 / COARSEST_CELLS as f32 * SLOPE_SCALE;
    let mut relief = RgbaImage::new(image.width(), image.height());
    let rows = relief.par_chunks_exact_mut(4 * width).zip(image.par_chunks_exact(4 * width));
    rows.enumerate().for_each(|(y, (out, source))| {
        let [above, row, below] = [y + height - 1, y, y + 1].map(|y| heap.row(y));
        for (x, (out, pixel)) in out.chunks_exact_mut(4).zip(source.chunks_exact(4)).enumerate() {
            let left = if x == 0 { width - 1 } else { x - 1 };
            let right = if x + 1 == width { 0 } else { x + 1 };
            let falls = [row[left] - row[right], above[x] - below[x]];
            let [east, north] = falls.map(|fall| 0.5 + fall * slope_scale);
            let cloud = Cloud::read(pixel, mask, gain);
            let heaped = if cloud.opacity > 0.0 { row[x] } else { frayed(&heap, mean, x, y) };
            let thickness = THICKNESS_OF_HEAP * heaped + THICKNESS_OF_SHADOW * cloud.shadow;
            out.copy_from_slice(&[east, north, thickness, cloud.opacity].map(to_byte));
        }
    });
    relief
}

/// The greatest thickness in `relief`, which is never quite 0.
pub(super) fn thickest(relief: &RgbaImage) -> f32 {
    let byte = relief.par_chunks_exact(4).map(|texel| texel[2]).max();
    f32::from(byte.unwrap_or(0).max(1)) / 255.0
}
