//! Six faces in one flat picture.

use crate::mapping::Face;
use crate::sky::compass_direction;
use glam::{DVec2, DVec3, Vec3};
use image::{GenericImage, RgbImage};
use rayon::prelude::*;

/// The faces in a grid of `cells`, each where `cell` says.
pub(super) fn grid(faces: &[RgbImage; 6], cells: [u32; 2], cell: impl Fn(Face) -> [u32; 2]) -> RgbImage {
    let size = faces[0].width();
    let mut picture = RgbImage::new(cells[0] * size, cells[1] * size);
    for (face, pixels) in Face::ALL.into_iter().zip(faces) {
        let [x, y] = cell(face).map(|index| index * size);
        picture.copy_from(pixels, x, y).expect("the faces are of one size, and their cells are in the grid");
    }
    picture
}

/// Four faces wide and two high, with the bearing `yaw` in the middle and bearings growing to the right.
pub(super) fn equirectangular(faces: &[RgbImage; 6], yaw: f64) -> RgbImage {
    let size = faces[0].width();
    let degrees = |index: u32| (f64::from(index) + 0.5) * 90.0 / f64::from(size);
    let bearings: Vec<DVec3> =
        (0..4 * size).map(|x| compass_direction(yaw - 180.0 + degrees(x), 0.0)).collect();
    let mut picture = RgbImage::new(4 * size, 2 * size);
    picture.par_chunks_exact_mut(12 * size as usize).zip(0..2 * size).for_each(|(row, y)| {
        let (level, up) = degrees(y).to_radians().sin_cos();
        for (pixel, bearing) in row.chunks_exact_mut(3).zip(&bearings) {
            let (face, at) = Face::locate((*bearing * level).with_z(up));
            pixel.copy_from_slice(&bilinear(&faces[face as usize], at));
        }
    });
    picture
}

fn bilinear(face: &RgbImage, at: DVec2) -> [u8; 3] {
    let last = face.width() - 1;
    let place = ((at + 1.0) / 2.0 * f64::from(face.width()) - 0.5)
        .as_vec2()
        .clamp(glam::Vec2::ZERO, glam::Vec2::splat(last as f32));
    let (first, part) = (place.as_uvec2(), place - place.as_uvec2().as_vec2());
    let texel = |x: u32, y: u32| Vec3::from(face[(x.min(last), y.min(last))].0.map(f32::from));
    let row = |y| texel(first.x, y).lerp(texel(first.x + 1, y), part.x);
    (row(first.y).lerp(row(first.y + 1), part.y) + 0.5).to_array().map(|value| value as u8)
}
