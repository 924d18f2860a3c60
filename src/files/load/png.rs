//! Reading PNG, with the chunks that say what its colours mean.

use super::decoded::Decoded;
use super::{common, profile};
use crate::files::Cause;
use image::ImageFormat;
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, MatrixCoefficients, TransferCharacteristics,
};
use png::{CodingIndependentCodePoints, Info, ScaledFloat};
use std::io::{BufRead, Seek};
use std::ops::Range;

/// Programs write a gamma of about 1 / 2.2 when they mean sRGB.
const SRGB_GAMMAS: Range<f32> = 0.44..0.47;
/// The gammas that are believed. Others are damage.
const GAMMAS: Range<f32> = 0.1..10.0;

pub(super) fn read(mut file: impl BufRead + Seek) -> Result<Decoded, Cause> {
    let mut decoded = common::read(&mut file, ImageFormat::Png)?;
    file.rewind()?;
    if let Ok(reader) = png::Decoder::new(file).read_info() {
        let info = reader.info();
        // The order of precedence is the standard's.
        let coded = info.coding_independent_code_points.as_ref().and_then(from_code_points);
        decoded.profile = coded.or(decoded.profile).or_else(|| from_gamma_and_primaries(info));
    }
    Ok(decoded)
}

fn from_code_points(points: &CodingIndependentCodePoints) -> Option<ColorProfile> {
    let transfer_characteristics = points.transfer_function.try_into().ok()?;
    // White is far below the top of these two, so converting them would leave the picture nearly black.
    if matches!(transfer_characteristics, TransferCharacteristics::Smpte2084 | TransferCharacteristics::Hlg) {
        return None;
    }
    Some(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: points.is_video_full_range_image,
    }))
}

fn from_gamma_and_primaries(info: &Info) -> Option<ColorProfile> {
    let gamma = info.gamma()?.into_value();
    let mut profile = if GAMMAS.contains(&gamma) && !SRGB_GAMMAS.contains(&gamma) {
        profile::with_curve(moxcms::curve_from_gamma(1.0 / gamma))
    } else {
        ColorProfile::new_srgb()
    };
    if let Some(given) = info.chromaticities() {
        let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
        let primaries =
            ColorPrimaries { red: point(given.red), green: point(given.green), blue: point(given.blue) };
        profile.update_rgb_colorimetry(point(given.white).to_xyyb(), primaries);
    }
    Some(profile)
}
