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
