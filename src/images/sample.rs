//! Reading a texture on the CPU as a GPU would.

use glam::{DVec2, IVec2, UVec2, Vec4};
use image::RgbaImage;

/// `image` at the texture coordinates `at`, which repeat, filtered bilinearly.
pub(crate) fn sample(image: &RgbaImage, at: DVec2) -> Vec4 {
    let size = UVec2::from(image.dimensions()).as_ivec2();
    let in_texels = (at - at.floor()) * size.as_dvec2() - 0.5;
    let corner = in_texels.floor();
    let part = (in_texels - corner).as_vec2();
    let first = corner.as_ivec2().rem_euclid(size);
    let second = (first + IVec2::ONE) % size;
    let texel = |x: i32, y: i32| Vec4::from(image[(x as u32, y as u32)].0.map(f32::from));
    let row = |y| texel(first.x, y).lerp(texel(second.x, y), part.x);
    row(first.y).lerp(row(second.y), part.y) / 255.0
}
