//! A cube map in memory.

use super::Face;
use fast_srgb8::{f32_to_srgb8, srgb8_to_f32};
use glam::{DVec3, Vec2, Vec3};
use image::{ImageBuffer, Pixel, Primitive, Rgb, Rgb32FImage, RgbImage, RgbaImage};
use rayon::prelude::*;

/// Six square faces of linear light, each top row first.
#[derive(Clone, Debug, PartialEq)]
pub struct CubeImage {
    faces: [Rgb32FImage; 6],
    /// The levels below, if they are not to be made by halving.
    mips: Vec<Self>,
}

/// A picture of three samples a pixel.
pub type Picture<T> = ImageBuffer<Rgb<T>, Vec<T>>;

/// A picture whose pixel at (x, y) is `colour(x, y)`, made on all cores.
pub fn paint<T>(width: u32, height: u32, colour: impl Fn(u32, u32) -> [T; 3] + Sync) -> Picture<T>
where
    T: Primitive + Send,
    Rgb<T>: Pixel<Subpixel = T>,
{
    let mut picture = Picture::new(width, height);
    picture.par_chunks_exact_mut(3 * width as usize).zip(0..height).for_each(|(row, y)| {
        for (pixel, x) in row.chunks_exact_mut(3).zip(0..) {
            pixel.copy_from_slice(&colour(x, y));
        }
    });
    picture
}

/// The sRGB transfer function.
pub fn encode_srgb(linear: f32) -> f32 {
    if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// Its inverse.
pub fn decode_srgb(display: f32) -> f32 {
    if display < 0.040_45 { display / 12.92 } else { ((display + 0.055) / 1.055).powf(2.4) }
}

/// The light of an sRGB picture, without its alpha.
pub fn from_srgb(picture: &RgbaImage) -> Rgb32FImage {
    paint(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, _] = picture[(x, y)].0;
        [red, green, blue].map(srgb8_to_f32)
    })
}

/// The sRGB picture of linear light. Light above 1 is clipped.
pub fn to_srgb(picture: &Rgb32FImage) -> RgbImage {
    let bytes = picture.par_iter().map(|&light| f32_to_srgb8(light)).collect();
    RgbImage::from_raw(picture.width(), picture.height(), bytes).expect("there is a byte for each sample")
}

impl CubeImage {
    /// `face` gives each face. They must be squares of one size.
    pub fn new(face: impl FnMut(Face) -> Rgb32FImage) -> Self {
        let faces = Face::ALL.map(face);
        let size = faces[0].width();
        assert!(size > 0 && faces.iter().all(|face| face.dimensions() == (size, size)), "the faces differ");
        Self { faces, mips: Vec::new() }
    }

    /// The same with these levels below it.
    pub fn with_mips(self, mips: Vec<Self>) -> Self {
        Self { mips, ..self }
    }

    /// The width of a face.
    pub fn size(&self) -> u32 {
        self.faces[0].width()
    }

    pub fn face(&self, face: Face) -> &Rgb32FImage {
        &self.faces[face as usize]
    }

    /// The light from `direction`, filtered bilinearly within its face.
    pub fn sample(&self, direction: DVec3) -> Vec3 {
        let (face, at) = Face::locate(direction);
        let last = self.size() - 1;
        let in_texels = ((at + 1.0) / 2.0 * f64::from(self.size()) - 0.5).as_vec2();
        let place = in_texels.clamp(Vec2::ZERO, Vec2::splat(last as f32));
        let first = place.as_uvec2();
        let part = place - first.as_vec2();
        let texel = |x: u32, y: u32| Vec3::from(self.face(face)[(x.min(last), y.min(last))].0);
        let row = |y| texel(first.x, y).lerp(texel(first.x + 1, y), part.x);
        row(first.y).lerp(row(first.y + 1), part.y)
    }

    /// Every mip level below this one, largest first. Unless they were given, each keeps each face's mean light.
    pub fn mips(&self) -> Vec<Self> {
        if self.mips.is_empty() {
            std::iter::successors(self.halved(), Self::halved).collect()
        } else {
            self.mips.clone()
        }
    }

    /// The next mip level, in which each texel is the mean of the area that it covers.
    fn halved(&self) -> Option<Self> {
        let size = self.size();
        let mean = |face: Face, x, y| {
            let mut mean = Vec3::ZERO;
            for (row, down) in covered(y, size) {
                for (column, across) in covered(x, size) {
                    mean += Vec3::from(self.face(face)[(column, row)].0) * (across * down);
                }
            }
            mean.to_array()
        };
        (size > 1).then(|| Self::new(|face| paint(size / 2, size / 2, |x, y| mean(face, x, y))))
    }
}

/// The texels of a line of `length` that texel `index` of the halved line covers, and the share of each.
fn covered(index: u32, length: u32) -> impl Iterator<Item = (u32, f32)> {
    let half = length / 2;
    let shares = if length.is_multiple_of(2) {
        [0.5, 0.5, 0.0]
    } else {
        [half - index, half, index + 1].map(|parts| parts as f32 / length as f32)
    };
    (2 * index..).zip(shares).filter(|&(_, share)| share > 0.0)
}
