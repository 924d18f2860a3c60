//! A small grid of values over a picture, for judging it.

use glam::{UVec2, Vec2};
use rayon::prelude::*;
use std::iter::Sum;
use std::ops::{Add, Mul};

#[derive(Clone)]
pub(super) struct Raster<T> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<T>,
}

impl<T: Copy + Send + Sync> Raster<T> {
    /// `value` is given each cell's column and row.
    pub fn from_cells([width, height]: [usize; 2], value: impl Fn(usize, usize) -> T + Sync) -> Self {
        let values =
            (0..width * height).into_par_iter().map(|index| value(index % width, index / width)).collect();
        Self { width, height, values }
    }

    /// `value` is given each cell's middle, from 0 to 1 across and down.
    pub fn new(size: [usize; 2], value: impl Fn(Vec2) -> T + Sync) -> Self {
        let cells = Vec2::from(size.map(|side| side as f32));
        Self::from_cells(size, |x, y| value((Vec2::new(x as f32, y as f32) + 0.5) / cells))
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// A cell past the far side is the last.
    pub fn get(&self, x: usize, y: usize) -> T {
        self.values[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    /// The cells within `reach` of one, each way.
    pub fn around(&self, x: usize, y: usize, reach: usize) -> impl Iterator<Item = T> {
        let line = move |middle: usize| middle.saturating_sub(reach)..=middle + reach;
        line(y).flat_map(move |y| line(x).map(move |x| self.get(x, y)))
    }

    /// The cells in the rows between these parts of its height.
    pub fn band(&self, from: f32, to: f32) -> &[T] {
        let first = ((from * self.height as f32) as usize).min(self.height - 1);
        let end = ((to * self.height as f32) as usize).clamp(first + 1, self.height);
        &self.values[first * self.width..end * self.width]
    }

    pub fn map<U: Copy + Send + Sync>(&self, change: impl Fn(T) -> U + Sync) -> Raster<U> {
        Raster::from_cells(self.size(), |x, y| change(self.get(x, y)))
    }

    /// At `place`, filtered bilinearly.
    pub fn at(&self, place: Vec2) -> T
    where
        T: Add<Output = T> + Mul<f32, Output = T>,
    {
        let in_cells = (place * Vec2::new(self.width as f32, self.height as f32) - 0.5).max(Vec2::ZERO);
        let UVec2 { x, y } = in_cells.as_uvec2();
        let part = in_cells - UVec2::new(x, y).as_vec2();
        let row = |y: u32| {
            self.get(x as usize, y as usize) * (1.0 - part.x) + self.get(x as usize + 1, y as usize) * part.x
        };
        row(y) * (1.0 - part.y) + row(y + 1) * part.y
    }

    /// Each cell becomes the mean of those within `reach`.
    pub fn blurred(&self, reach: usize) -> Self
    where
        T: Sum + Mul<f32, Output = T>,
    {
        let along_rows_and_turned = |from: &Self| {
            Self::from_cells([from.height, from.width], |y, x| {
                let row = (x..=x + 2 * reach).map(|x| from.get(x.saturating_sub(reach), y));
                row.sum::<T>() * (1.0 / (2 * reach + 1) as f32)
            })
        };
        along_rows_and_turned(&along_rows_and_turned(self))
    }
}

impl Raster<f32> {
    /// Each cell becomes the least of those within `reach`.
    pub fn eroded(&self, reach: usize) -> Self {
        Self::from_cells(self.size(), |x, y| self.around(x, y, reach).fold(f32::MAX, f32::min))
    }

    /// 1 in the cells above 0 that are joined to the most deeply enclosed of them, and 0 elsewhere.
    pub fn largest_part(&self) -> Self {
        let depths = self.blurred(self.width.min(self.height) / 16).values;
        let deepest = (0..depths.len())
            .max_by(|&a, &b| (depths[a] * self.values[a]).total_cmp(&(depths[b] * self.values[b])));
        let mut part = self.map(|_| 0.0);
        let mut waiting = Vec::from_iter(deepest.map(|index| (index % self.width, index / self.width)));
        while let Some((x, y)) = waiting.pop() {
            if x < self.width && y < self.height && self.get(x, y) > 0.0 && part.get(x, y) == 0.0 {
                part.values[y * self.width + x] = 1.0;
                waiting.extend([(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]);
            }
        }
        part
    }
}
