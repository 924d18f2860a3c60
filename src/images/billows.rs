//! Solid noise for the billows of a cloud, in a flat texture that any OpenGL can filter.
//!
//! The voxel (x, y, z) is the texel (x, y) + z·[`SLICE_SHIFT`]. Red and blue are two sizes of billow there, and green
//! and alpha are the same one voxel higher, so that one look-up and one mix filter all three ways.

use super::{random, to_byte};
use glam::{IVec2, IVec3};
use image::{Rgba, RgbaImage};
use std::sync::LazyLock;

pub(crate) const SIDE: u32 = 512;
/// With this shift the noise repeats no sooner than 69 voxels in any direction, which is the most that any gives.
pub(crate) const SLICE_SHIFT: IVec2 = IVec2::new(74, 83);
/// For each size, the voxels from one billow to the next.
const SPACINGS: [i32; 2] = [13, 6];

fn index_of(voxel: IVec3) -> usize {
    let texel = (voxel.truncate() + voxel.z * SLICE_SHIFT).rem_euclid(IVec2::splat(SIDE as i32));
    texel.y as usize * SIDE as usize + texel.x as usize
}

/// Worley's noise: 1 at scattered points, falling with the squared distance to 0 at `spacing`.
fn billows(spacing: i32) -> Vec<f32> {
    let mut values = vec![0.0_f32; (SIDE * SIDE) as usize];
    let around = || -spacing..=spacing;
    for point in 0..values.len() as i32 / spacing.pow(3) {
        let middle = (random(spacing as u64, IVec2::new(point, 0)) * SIDE as f32).as_ivec2().extend(0);
        let steps =
            around().flat_map(|z| around().flat_map(move |y| around().map(move |x| IVec3::new(x, y, z))));
        for step in steps {
            let value = &mut values[index_of(middle + step)];
            *value = value.max(1.0 - step.length_squared() as f32 / spacing.pow(2) as f32);
        }
    }
    values
}

/// It is made on first use.
pub(crate) static TEXTURE: LazyLock<RgbaImage> = LazyLock::new(texture);

fn texture() -> RgbaImage {
    let [large, small] = SPACINGS.map(billows);
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let [here, above] = [0, 1].map(|z| index_of(IVec3::new(x as i32, y as i32, z)));
        Rgba([large[here], large[above], small[here], small[above]].map(to_byte))
    })
}
