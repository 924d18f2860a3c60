//! The Earth's clear atmosphere: air, aerosol and ozone, with multiple scattering, from the ground to 100 km.
//!
//! Light here is linear Rec. 709, for each lux of a white sun above the air; the moon lights it in the same way.
//! A direction is given by its rise, which is the sine of its elevation.

mod medium;
mod path;
mod sight;
mod skylight;
mod spectrum;
mod sunlight;

pub(crate) use medium::henyey_greenstein;
pub(super) use skylight::LOWEST_RISE;

use arrayvec::ArrayVec;
use glam::Vec3;
use medium::{AIR_MOMENTS, Medium, aerosol_phase, smooth_phase};
use path::MOST_POINTS;
use sight::{Bearing, Sight};
use skylight::{Harmonics, Skylight};
use spectrum::{Spectrum, to_rgb};
use sunlight::Sunlight;

const GROUND_ALBEDO: f32 = 0.1;
/// The steps along a line of sight, on each side of its lowest point.
const STEPS: usize = MOST_POINTS / 2;

/// The atmosphere at one haze, solved for every altitude and every sun.
pub struct Atmosphere {
    medium: Medium,
    sunlight: Sunlight,
    skylight: Skylight,
}

/// The lines of sight from one altitude at one rise, which differ only in how they stand to the sun.
pub struct Ring<'a> {
    atmosphere: &'a Atmosphere,
    sight: Sight,
    gains: ArrayVec<Harmonics, MOST_POINTS>,
}

impl Atmosphere {
    /// Solves it, on all cores.
    pub fn new(haze: f32) -> Self {
        let medium = Medium::new(haze);
        let sunlight = Sunlight::new(&medium);
        let skylight = Skylight::new(&medium, &sunlight);
        Self { medium, sunlight, skylight }
    }

    /// The illuminance of the sun's own beam on a surface that faces it.
    pub fn beam(&self, altitude: f32, sun_rise: f32) -> Vec3 {
        to_rgb(sunlight::beam(&self.medium, altitude, sun_rise))
    }

    /// The illuminance of the diffuse light on a level surface, from above it and from below.
    pub fn diffuse(&self, altitude: f32, sun_rise: f32) -> [Vec3; 2] {
        self.skylight.on_level(skylight::storey(altitude), sun_rise).map(to_rgb)
    }

    /// The extinction at sea level of the air and of the aerosol, for each metre.
    pub fn extinctions(&self) -> [Vec3; 2] {
        /// A colour holds many wavelengths, and so has no one extinction. This is its mean over a path of this many
        /// metres.
        const PATH: f32 = 20_000.0;
        [Vec3::X, Vec3::Y].map(|part| -to_rgb((-self.medium.depth(part * PATH)).exp()).ln() / PATH)
    }

    pub fn ring(&self, altitude: f32, rise: f32) -> Ring<'_> {
        let sight = Sight::new(&self.medium, altitude, rise, STEPS);
        Ring { atmosphere: self, gains: sight.steps.iter().map(skylight::gains).collect(), sight }
    }
}

impl Ring<'_> {
    /// From the viewer to the ground or to space.
    pub fn transmittance(&self) -> Vec3 {
        to_rgb(self.sight.transmittance).min(Vec3::ONE)
    }

    /// The radiance that the air adds, where the azimuth from the sun has this `cosine`.
    pub fn radiance(&self, sun_rise: f32, cosine: f32) -> Vec3 {
        let Atmosphere { sunlight, skylight, .. } = self.atmosphere;
        let sun = Bearing::new(sun_rise, cosine);
        let to_sun = self.sight.cosine_to(sun);
        // Light scattered once gets the whole phase function: Nakajima and Tanaka's correction.
        let phases = [smooth_phase(AIR_MOMENTS, to_sun), aerosol_phase(to_sun)];
        let once = self.sight.scattered_once(sunlight, sun, phases);
        let steps = self.sight.steps.iter().zip(&self.gains);
        let again: Spectrum = steps.map(|(step, gains)| skylight.scattered(step, gains, sun)).sum();
        to_rgb(once + again)
    }
}
