//! One value a pixel, wrapping at the edges.

use rayon::prelude::*;

/// How much each finer blur counts in a heap, against the next coarser one.
const FINER_WEIGHT: f32 = 0.62;

pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

/// The two pixels on either side of a place, and how far it is from the first to the second.
struct Taps(usize, usize, f32);

impl Taps {
    /// For the centre of pixel `index` of a line of `to` pixels, in a line of `from` that is as long.
    fn new(index: usize, to: usize, from: usize) -> Self {
        let at = (index as f64 + 0.5) * from as f64 / to as f64 - 0.5 + from as f64;
        Self(at as usize % from, (at as usize + 1) % from, at.fract() as f32)
    }
}

impl Plane {
    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y % self.height * self.width..][..self.width]
    }

    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { values: self.values.iter().map(|&value| change(value)).collect(), ..*self }
    }

    /// `other` is of the same size.
    pub fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            values: self.values.iter().zip(&other.values).map(|(&a, &b)| combine(a, b)).collect(),
            ..*self
        }
    }

    pub fn greatest(&self) -> f32 {
        self.values.iter().copied().fold(0.0, f32::max)
    }

    /// The highest of the paraboloids that stand on every pixel, each of which falls by `fall` at a distance of 1.
    /// `pixel` is a pixel's width and height. No value may pass `fall`.
    pub fn dilated(&self, pixel: [f32; 2], fall: f32) -> Self {
        self.dilated_down(pixel[1], fall).transposed().dilated_down(pixel[0], fall).transposed()
    }

    fn dilated_down(&self, pixel: f32, fall: f32) -> Self {
        let reach = ((1.0 / pixel) as usize).min(self.height / 2);
        let mut values = self.values.clone();
        values.par_chunks_exact_mut(self.width).enumerate().for_each(|(y, out)| {
            for step in 1..=reach {
                let drop = fall * (step as f32 * pixel).powi(2);
                let neighbours = self.row(y + step).iter().zip(self.row(y + self.height - step));
                for (out, (above, below)) in out.iter_mut().zip(neighbours) {
                    *out = out.max(above.max(*below) - drop);
                }
            }
        });
        Self { values, ..*self }
    }

    fn transposed(&self) -> Self {
        let column = |x| (0..self.height).map(move |y| self.row(y)[x]);
        Self { width: self.height, height: self.width, values: (0..self.width).flat_map(column).collect() }
    }

    /// A weighted mean of the plane and of `levels` ever wider blurs of it.
    pub fn heap(mut self, levels: u32) -> Self {
        if levels == 0 {
            return self;
        }
        let halved = self.resampled(self.width.div_ceil(2), self.height.div_ceil(2));
        let coarse = halved.heap(levels - 1).resampled(self.width, self.height);
        // The last term of a geometric series, over its sum.
        let own_weight = FINER_WEIGHT.powi(levels as i32);
        let share = own_weight * (1.0 - FINER_WEIGHT) / (1.0 - own_weight * FINER_WEIGHT);
        self.values
            .par_iter_mut()
            .zip(&coarse.values)
            .for_each(|(own, wide)| *own = wide + (*own - wide) * share);
        self
    }

    /// Bilinear resampling, which at half size is a box filter.
    fn resampled(&self, width: usize, height: usize) -> Self {
        let columns: Vec<_> = (0..width).map(|x| Taps::new(x, width, self.width)).collect();
        let mut values = vec![0.0; width * height];
        values.par_chunks_exact_mut(width).enumerate().for_each(|(y, out)| {
            let Taps(first, second, down) = Taps::new(y, height, self.height);
            let rows = [first, second].map(|y| self.row(y));
            for (out, &Taps(left, right, across)) in out.iter_mut().zip(&columns) {
                let [upper, lower] = rows.map(|row| row[left] + (row[right] - row[left]) * across);
                *out = upper + (lower - upper) * down;
            }
        });
        Self { width, height, values }
    }
}
