//! How large an image may be. Every reader asks before it decodes a pixel.

use crate::files::Cause;
use crate::images::LONGEST_SIDE;
use crate::memory;

/// The most pixels that an image may have.
pub(super) const MAX_PIXELS: u64 = 300_000_000;
/// The longest side that an image may have, which is JPEG's own limit. Scaling takes time and memory for each
/// pixel of a side, however thin the image.
const MAX_SIDE: u32 = 65_535;
/// The bytes in a pixel of 8-bit RGBA.
pub(super) const RGBA_BYTES: u64 = 4;

/// Refuses an image of this size, which decodes to `bytes`, if it is past the limits or too large for the memory.
pub(crate) fn check_size([width, height]: [u32; 2], bytes: u64) -> Result<(), Cause> {
    let pixels = u64::from(width) * u64::from(height);
    let longest = width.max(height);
    if !(1..=MAX_PIXELS).contains(&pixels) || longest > MAX_SIDE {
        return Err(format!(
            "it is {width}×{height}, and images may have from 1 pixel to {} megapixels, and {MAX_SIDE} pixels a side",
            MAX_PIXELS / 1_000_000
        ).into());
    }
    // A decoder may hold a copy of its own, in up to twice the bytes, while it fills ours.
    let decoding = 3 * bytes;
    let converting = bytes + RGBA_BYTES * pixels;
    // Scaling down goes one axis at a time.
    let scaling = if longest > LONGEST_SIDE { 3 * RGBA_BYTES * pixels } else { 0 };
    check_memory([width, height], decoding.max(converting).max(scaling))
}

/// Refuses an image of this size if work on it needs more `bytes` than there are.
pub(super) fn check_memory([width, height]: [u32; 2], bytes: u64) -> Result<(), Cause> {
    Ok(memory::ensure(bytes, || format!("an image of {width}×{height}"))?)
}

/// The same as [`check_size`], for an image whose pixels decode to `pixel_bytes` each.
#[cfg(feature = "codecs")]
pub(super) fn check_pixels([width, height]: [u32; 2], pixel_bytes: usize) -> Result<(), Cause> {
    let pixels = u64::from(width) * u64::from(height);
    check_size([width, height], pixels.saturating_mul(pixel_bytes as u64))
}
