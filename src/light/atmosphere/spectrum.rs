//! Light at four wavelengths, and its colour.

use glam::{Mat4, Vec3, Vec4};

/// A value at each of [`WAVELENGTHS`]. Light is relative to that of the sun above the air.
pub(super) type Spectrum = Vec4;

/// In nanometres. Three wavelengths taken as red, green and blue would give the sky a violet cast.
pub(super) const WAVELENGTHS: Spectrum = Vec4::new(440.0, 510.0, 570.0, 630.0);

/// Each wavelength's share of red, green and blue. These and the wavelengths are a least-squares fit to the
/// CIE 1931 colours of 5800 K sunlight, scattered and dimmed by up to 22 times the zenith's air and 45 times its
/// ozone. The fit's RMS error is 0.5%. Sunlight above the air is white.
const TO_RGB: Mat4 = Mat4::from_cols(
    Vec4::new(0.0681, -0.0932, 0.8875, 0.0),
    Vec4::new(-0.4239, 0.5604, 0.2782, 0.0),
    Vec4::new(0.5271, 0.5955, -0.15, 0.0),
    Vec4::new(0.8287, -0.0627, -0.0157, 0.0),
);

/// Linear Rec. 709 red, green and blue. A deep sunset lies outside that gamut, and is clipped to it.
pub(super) fn to_rgb(spectrum: Spectrum) -> Vec3 {
    (TO_RGB * spectrum).truncate().max(Vec3::ZERO)
}
