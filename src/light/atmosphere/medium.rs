//! What the air is made of, and how it scatters light. Lengths are in metres, and coefficients are per metre.

use super::spectrum::{Spectrum, WAVELENGTHS};
use glam::{Vec3, Vec4};
use std::f32::consts::PI;

/// The wavelength for which the coefficients are given, in nanometres.
const REFERENCE_WAVELENGTH: f32 = 550.0;

const AIR_SCATTERING: f32 = 13.558e-6;
const AIR_SCALE_HEIGHT: f32 = 8000.0;
/// The second Legendre moment of Rayleigh's phase function. The first is 0.
const AIR_SECOND_MOMENT: f32 = 0.1;

/// The aerosol's optical depth straight up: with no haze, and what a haze of 1 adds.
const CLEAREST_DEPTH: f32 = 0.01;
const HAZE_DEPTH: f32 = 0.5;
const AEROSOL_SCALE_HEIGHT: f32 = 1200.0;
const AEROSOL_ALBEDO: f32 = 0.9;
/// Henyey and Greenstein's g. The Legendre moments of their phase function are its powers.
const AEROSOL_ASYMMETRY: f32 = 0.76;
/// The aerosol's extinction goes as the wavelength to minus this power.
const ANGSTROM_EXPONENT: f32 = 0.8;
/// The share of the aerosol's scattering that is counted as going straight on, so that what is left is smooth
/// enough for two moments. Wiscombe's delta-M method would take g³, 0.44, which leaves a low sun's aureole too
/// bright in thick haze. This share agrees best with a full solution.
const FORWARD_SHARE: f32 = 0.2;

const OZONE_ABSORPTION: f32 = 1.881e-6;
const OZONE_CENTRE: f32 = 25_000.0;
const OZONE_HALF_WIDTH: f32 = 15_000.0;
/// Ozone's cross-section in the Chappuis band, relative to that at the reference wavelength.
const OZONE_SPECTRUM: Spectrum = Vec4::new(0.0452, 0.4577, 1.3349, 0.9186);

/// The density of air, aerosol and ozone at `altitude`, each relative to its greatest.
pub(super) fn densities(altitude: f32) -> Vec3 {
    let ozone = 1.0 - (altitude - OZONE_CENTRE).abs() / OZONE_HALF_WIDTH;
    Vec3::new((-altitude / AIR_SCALE_HEIGHT).exp(), (-altitude / AEROSOL_SCALE_HEIGHT).exp(), ozone.max(0.0))
}

/// The coefficients at the greatest densities.
#[derive(Clone, Copy)]
pub(super) struct Medium {
    pub air: Spectrum,
    pub aerosol_scattering: Spectrum,
    aerosol_extinction: Spectrum,
}

impl Medium {
    pub fn new(haze: f32) -> Self {
        let aerosol_depth = CLEAREST_DEPTH + HAZE_DEPTH * haze * haze;
        let shortness = REFERENCE_WAVELENGTH / WAVELENGTHS;
        let aerosol_extinction = aerosol_depth / AEROSOL_SCALE_HEIGHT * shortness.powf(ANGSTROM_EXPONENT);
        Self {
            air: AIR_SCATTERING * shortness.powf(4.0),
            aerosol_scattering: AEROSOL_ALBEDO * aerosol_extinction,
            aerosol_extinction,
        }
    }

    /// The optical depth of `amounts`, which are [`densities`] times lengths, for a beam.
    pub fn beam_depth(&self, amounts: Vec3) -> Spectrum {
        self.air * amounts.x
            + self.aerosol_extinction * amounts.y
            + OZONE_ABSORPTION * OZONE_SPECTRUM * amounts.z
    }

    /// The same for light that may go on being scattered, which does not lose what is scattered straight on.
    pub fn depth(&self, amounts: Vec3) -> Spectrum {
        self.beam_depth(amounts) - FORWARD_SHARE * self.aerosol_scattering * amounts.y
    }
}

/// The Legendre moments 0 to 2 of the air's phase function.
pub(super) const AIR_MOMENTS: [f32; 3] = [1.0, 0.0, AIR_SECOND_MOMENT];
/// Those of the aerosol's, less what goes straight on.
pub(super) const AEROSOL_MOMENTS: [f32; 3] = [
    1.0 - FORWARD_SHARE,
    AEROSOL_ASYMMETRY - FORWARD_SHARE,
    AEROSOL_ASYMMETRY * AEROSOL_ASYMMETRY - FORWARD_SHARE,
];

/// The phase function, per steradian, that has `moments` and no higher ones.
pub(super) fn smooth_phase(moments: [f32; 3], cosine: f32) -> f32 {
    let second = 1.5 * cosine * cosine - 0.5;
    (moments[0] + 3.0 * moments[1] * cosine + 5.0 * moments[2] * second) / (4.0 * PI)
}

/// The aerosol's whole phase function, per steradian.
pub(super) fn aerosol_phase(cosine: f32) -> f32 {
    henyey_greenstein(AEROSOL_ASYMMETRY, cosine)
}

/// Henyey and Greenstein's phase function, per steradian, whose mean cosine is `g`.
pub fn henyey_greenstein(g: f32, cosine: f32) -> f32 {
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    (1.0 - g * g) / (4.0 * PI * spread * spread.sqrt())
}
