//! A picture as the directions that it shows.

use super::lens::Lens;
use super::obstacles::unobstructed;
use super::raster::Raster;
use crate::images::sample;
use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};
use image::RgbaImage;
use std::f32::consts::FRAC_PI_2;

/// A panorama's sky is judged in cells of a degree.
const DEGREES: [usize; 2] = [360, 90];
const UPPER_HALF: Lens = Lens::Equirect { reach: FRAC_PI_2 };

pub(super) struct View<'a> {
    pixels: &'a RgbaImage,
    pub lens: Lens,
    /// 1 where there is open sky, through its own lens.
    open: (Lens, Raster<f32>),
}

impl<'a> View<'a> {
    /// `open` is 1 where the picture is sky.
    pub fn new(pixels: &'a RgbaImage, lens: Lens, open: Raster<f32>) -> Self {
        Self { pixels, lens, open: (lens, open) }
    }

    /// The same without whatever stands on its horizon. `small` is its thumbnail, with a few cells for each degree.
    pub fn without_obstacles(self, small: &RgbaImage) -> Self {
        let coarse = View { pixels: small, lens: self.lens, open: self.open.clone() };
        let toward = |place| UPPER_HALF.direction(place).and_then(|direction| coarse.colour(direction));
        let colours = Raster::new(DEGREES, |place| toward(place).unwrap_or(Vec4::ZERO).xyz());
        Self { open: (UPPER_HALF, unobstructed(&colours)), ..self }
    }

    /// The premultiplied sRGB toward the unit vector `direction`, if that is in the picture.
    pub fn colour(&self, direction: Vec3) -> Option<Vec4> {
        let margin = 0.5 / UVec2::from(self.pixels.dimensions()).as_vec2();
        let mut place = self.lens.place(direction)?;
        let inside = place.clamp(margin, Vec2::ONE - margin);
        place = if matches!(self.lens, Lens::Equirect { .. }) { place.with_y(inside.y) } else { inside };
        Some(sample(self.pixels, place.as_dvec2()))
    }

    /// Whether that is open sky.
    pub fn is_open(&self, direction: Vec3) -> bool {
        let (lens, open) = &self.open;
        self.lens.place(direction).is_some()
            && lens.place(direction).is_some_and(|place| open.at(place) > 0.5)
    }
}
