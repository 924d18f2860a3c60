//! Gives flat clouds a shape, so that one texture look-up is enough to light them from any side.
//!
//! A cloud is taken to be thick where it is far from clear sky, and where the image shows it dark.

use image::RgbaImage;
use rayon::prelude::*;

/// The widest blur is over about this many cells across the image, which is the scale of one cloud.
const COARSEST_CELLS: u32 = 32;
/// How much each finer blur counts, against the next coarser one.
const FINER_WEIGHT: f32 = 0.62;
/// Images made to be stacked are often too faint to stand alone, and are strengthened toward this opacity.
const FAINTEST: f32 = 0.7;

/// Red and green are the outward slope about 0.5, blue is thickness and alpha is opacity. Also returns the
/// greatest thickness. `image` is premultiplied and tiles, and one copy of the picture in it is `span` wide.
pub(super) fn build(image: &RgbaImage, mask: bool, span: u32) -> (RgbaImage, f32) {
    // A pixel's opacity, and how much of that is shadow.
    let as_drawn = |pixel: &[u8]| {
        let brightness = (f32::from(pixel[0]) + 2.0 * f32::from(pixel[1]) + f32::from(pixel[2])) / 1020.0;
        let alpha = f32::from(pixel[3]) / 255.0;
        if mask { (brightness, 0.0) } else { (alpha, (alpha - brightness).max(0.0)) }
    };
    let densest = image.par_chunks_exact(4).map(|pixel| as_drawn(pixel).0).reduce(|| 0.0, f32::max);
    let gain = (FAINTEST / densest).clamp(1.0, 3.0);
    let read = |pixel: &[u8]| {
        let (opacity, shadow) = as_drawn(pixel);
        (opacity * gain, shadow * gain)
    };
    let (width, height) = (image.width() as usize, image.height() as usize);
    let bulk = |pixel: &[u8]| {
        let (opacity, shadow) = read(pixel);
        0.5 * opacity + 2.0 * shadow
    };
    let plane = Plane { width, height, values: image.par_chunks_exact(4).map(bulk).collect() };
    let heap = plane.heap((span / COARSEST_CELLS).max(1).ilog2());

    let slope_scale = span as f32 / COARSEST_CELLS as f32 * 0.16;
    let mut relief = RgbaImage::new(image.width(), image.height());
    let rows = relief.par_chunks_exact_mut(4 * width).zip(image.par_chunks_exact(4 * width)).enumerate();
    let thickest = rows.map(|(y, (out, source))| {
        let [above, row, below] = [y + height - 1, y, y + 1].map(|y| heap.row(y % height));
        let mut thickest = 0;
        for (x, (out, pixel)) in out.chunks_exact_mut(4).zip(source.chunks_exact(4)).enumerate() {
            let (left, right) = (if x == 0 { width } else { x } - 1, if x + 1 == width { 0 } else { x + 1 });
            let slope = [row[left] - row[right], above[x] - below[x]].map(|fall| 0.5 + fall * slope_scale);
            let (opacity, shadow) = read(pixel);
            let channels = [slope[0], slope[1], 0.55 * row[x] + 0.9 * shadow, opacity];
            out.copy_from_slice(&channels.map(|value| (value * 255.0 + 0.5) as u8));
            thickest = thickest.max(out[2]);
        }
        thickest
    });
    let thickest = f32::from(thickest.max().unwrap_or(0).max(1)) / 255.0;
    (relief, thickest)
}

/// One value a pixel, wrapping at the edges.
struct Plane {
    width: usize,
    height: usize,
    values: Vec<f32>,
}

impl Plane {
    fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// A weighted mean of the plane and of `levels` ever wider blurs of it.
    fn heap(mut self, levels: u32) -> Self {
        if levels > 0 {
            let coarse = self.resampled(self.width.div_ceil(2), self.height.div_ceil(2)).heap(levels - 1);
            let coarse = coarse.resampled(self.width, self.height);
            let share = FINER_WEIGHT.powi(levels as i32) * (1.0 - FINER_WEIGHT)
                / (1.0 - FINER_WEIGHT.powi(levels as i32 + 1));
            self.values
                .par_iter_mut()
                .zip(&coarse.values)
                .for_each(|(own, wide)| *own = wide + (*own - wide) * share);
        }
        self
    }

    /// Bilinear resampling, which at half size is a box filter.
    fn resampled(&self, width: usize, height: usize) -> Self {
        let taps = |i: usize, to: usize, from: usize| {
            let at = (i as f64 + 0.5) * from as f64 / to as f64 - 0.5 + from as f64;
            (at as usize % from, (at as usize + 1) % from, at.fract() as f32)
        };
        let columns: Vec<_> = (0..width).map(|x| taps(x, width, self.width)).collect();
        let mut values = vec![0.0; width * height];
        values.par_chunks_exact_mut(width).enumerate().for_each(|(y, out)| {
            let (first, second, down) = taps(y, height, self.height);
            let (upper, lower) = (self.row(first), self.row(second));
            for (out, &(left, right, across)) in out.iter_mut().zip(&columns) {
                let [a, b] = [upper, lower].map(|row| row[left] + (row[right] - row[left]) * across);
                *out = a + (b - a) * down;
            }
        });
        Self { width, height, values }
    }
}
