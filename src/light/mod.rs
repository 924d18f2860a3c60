//! Where light comes from, what the air does to it, and how it is shown. Nothing here calls OpenGL.
//!
//! Colours are linear Rec. 709 unless they are called display values, which are sRGB-encoded. Radiance is in
//! cd/m² and illuminance in lux.

mod almanac;
pub(crate) mod atmosphere;
mod conditions;
mod daylight;
mod fog;
mod panorama;
mod photograph;
pub(crate) mod stars;
mod tone;

pub(crate) use almanac::Heavens;
pub(crate) use conditions::Conditions;
pub(crate) use daylight::{CloudLight, Daylight, Source};
pub(crate) use panorama::{COLUMNS, Grid, MOST_ROWS};
pub(crate) use tone::{Tone, luminance};

/// From 0 to 1 as `value` goes from `from` to `to`, with no corner at either.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The forward lobe of a cloud's scattering, as in `lib/lit_layer.glsl`. Both are unit vectors.
pub(crate) fn sunward(direction: glam::Vec3, sun: glam::Vec3) -> f32 {
    const NARROWNESS: f32 = 5.0;
    1.0 / (1.0 + NARROWNESS * direction.distance_squared(sun))
}
