//! Converting from a file's colour profile to sRGB.

use super::limits::{RGBA_BYTES, check_memory};
use crate::files::Cause;
use image::{DynamicImage, GenericImageView, RgbaImage};
use moxcms::{
    CmsError, ColorProfile, DataColorSpace, Layout, ToneReprCurve, TransformExecutor, TransformOptions,
};
use rayon::prelude::*;

/// A profile that moves no mix of these levels by more than [`ROUNDING`] is one of the many spellings of sRGB.
const PROBE_LEVELS: [u8; 5] = [24, 64, 128, 192, 255];
const ROUNDING: u8 = 2;
/// The samples that are converted at a time.
const BATCH: usize = 4 * 4096;

/// `None` for a damaged profile, and for CMYK, which the decoders have turned to RGB already.
pub(super) fn from_icc(icc: &[u8]) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_slice(icc).ok()?;
    match profile.color_space {
        DataColorSpace::Rgb => Some(profile),
        DataColorSpace::Gray => profile.gray_trc.map(with_curve),
        _ => None,
    }
}

/// sRGB's primaries with another transfer function.
pub(super) fn with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
    profile
}

/// As in a viewer, a profile that cannot be used is ignored.
pub(super) fn to_srgb(image: DynamicImage, profile: Option<&ColorProfile>) -> Result<RgbaImage, Cause> {
    let Some(profile) = profile else { return Ok(image.into_rgba8()) };
    let srgb = ColorProfile::new_srgb();
    let options = TransformOptions::default();
    let transform = match profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options) {
        Ok(transform) if changes_colours(&*transform)? => transform,
        _ => return Ok(image.into_rgba8()),
    };
    if image.color().bytes_per_pixel() == image.color().channel_count() {
        let mut pixels = image.into_rgba8();
        convert(&*transform, &mut pixels)?;
        return Ok(pixels);
    }
    // Linear values that were cut to 8 bits first would show bands. The 16-bit and 8-bit copies are held at once.
    let (width, height) = image.dimensions();
    check_memory([width, height], 3 * RGBA_BYTES * u64::from(width) * u64::from(height))?;
    let mut pixels = image.into_rgba16();
    convert(&*profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options)?, &mut pixels)?;
    Ok(DynamicImage::from(pixels).into_rgba8())
}

fn changes_colours(transform: &(dyn TransformExecutor<u8> + Send + Sync)) -> Result<bool, CmsError> {
    let mut probes = Vec::new();
    for red in PROBE_LEVELS {
        for green in PROBE_LEVELS {
            probes.extend(PROBE_LEVELS.iter().flat_map(|&blue| [red, green, blue, u8::MAX]));
        }
    }
    let mut converted = probes.clone();
    transform.transform(&probes, &mut converted)?;
    Ok(probes.iter().zip(converted).any(|(before, after)| before.abs_diff(after) > ROUNDING))
}

fn convert<T: Copy + Default + Send>(
    transform: &(dyn TransformExecutor<T> + Send + Sync),
    samples: &mut [T],
) -> Result<(), CmsError> {
    samples.par_chunks_mut(BATCH).try_for_each(|batch| {
        let source = batch.to_vec();
        transform.transform(&source, batch)
    })
}
