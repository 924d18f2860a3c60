//! A line of sight, with all that does not depend on the sun worked out once.

use super::medium::Medium;
use super::path::{Between, MOST_POINTS, Path, Point};
use super::spectrum::Spectrum;
use super::sunlight::{Level, Sunlight};
use super::{GROUND_ALBEDO, skylight};
use arrayvec::ArrayVec;
use std::f32::consts::PI;

/// Below this optical depth, 1 − e^−τ would be lost to rounding, and its series is used.
const THIN_DEPTH: f32 = 1e-2;

/// The sun as it stands to a line of sight at its start.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    /// The sine of the sun's elevation.
    pub rise: f32,
    /// The cosine of the difference in azimuth.
    pub cosine: f32,
    /// The part of the sun's direction that is level and along the line of sight.
    ahead: f32,
}

impl Bearing {
    pub fn new(rise: f32, cosine: f32) -> Self {
        Self { rise, cosine, ahead: cosine_of(rise) * cosine }
    }
}

/// The cosine of an elevation whose sine is `rise`.
pub(super) fn cosine_of(rise: f32) -> f32 {
    (1.0 - rise * rise).max(0.0).sqrt()
}

/// One stretch of a line of sight.
pub(super) struct Step {
    turn: [f32; 2],
    level: Level,
    /// Its place among the altitudes for which skylight is solved.
    pub storey: Between,
    /// The line's own rise here, which grows as the Earth curves away.
    pub rise: f32,
    /// What the air and the aerosol scatter here, dimmed on its way to the start.
    pub air: Spectrum,
    pub aerosol: Spectrum,
}

impl Step {
    /// The sine of the sun's elevation here.
    pub fn sun_rise(&self, sun: Bearing) -> f32 {
        sun.rise * self.turn[0] + sun.ahead * self.turn[1]
    }
}

pub(super) struct Sight {
    pub rise: f32,
    pub steps: ArrayVec<Step, MOST_POINTS>,
    /// Where it meets the ground, if it does. That step scatters nothing.
    pub ground: Option<Step>,
    /// From its start to its end.
    pub transmittance: Spectrum,
}

impl Sight {
    /// A line with `count` steps on each side of its lowest point.
    pub fn new(medium: &Medium, altitude: f32, rise: f32, count: usize) -> Self {
        let path = Path::new(altitude, rise, count);
        let mut transmittance = Spectrum::ONE;
        let mut step = |point: &Point| {
            // The mean transmittance over a stretch of optical depth τ is (1 − e^−τ)/τ.
            let depth = medium.depth(point.amounts);
            let through = (-depth).exp();
            let thick = depth.cmpgt(Spectrum::splat(THIN_DEPTH));
            let seen = transmittance * Spectrum::select(thick, (1.0 - through) / depth, 1.0 - 0.5 * depth);
            transmittance *= through;
            Step {
                turn: point.turn,
                level: Level::new(point.altitude),
                storey: skylight::storey(point.altitude),
                rise: rise * point.turn[0] + cosine_of(rise) * point.turn[1],
                air: seen * medium.air * point.amounts.x,
                aerosol: seen * medium.aerosol_scattering * point.amounts.y,
            }
        };
        let steps = path.points.iter().map(&mut step).collect();
        let ground = path.ground.as_ref().map(step);
        Self { rise, steps, ground, transmittance }
    }

    /// The cosine of the angle between the line and the sun.
    pub fn cosine_to(&self, sun: Bearing) -> f32 {
        self.rise * sun.rise + cosine_of(self.rise) * sun.ahead
    }

    /// The sunlight that is scattered once toward the start, for these values of the two phase functions.
    pub fn scattered_once(&self, sunlight: &Sunlight, sun: Bearing, [air, aerosol]: [f32; 2]) -> Spectrum {
        let scattered = |step: &Step| {
            sunlight.at(step.level, step.sun_rise(sun)) * (step.air * air + step.aerosol * aerosol)
        };
        self.steps.iter().map(scattered).sum()
    }

    /// The sunlight on the ground where the line meets it.
    pub fn sun_on_ground(&self, sunlight: &Sunlight, sun: Bearing) -> Spectrum {
        self.ground.as_ref().map_or(Spectrum::ZERO, |ground| {
            let rise = ground.sun_rise(sun);
            sunlight.at(ground.level, rise) * rise.max(0.0)
        })
    }

    /// The radiance that reaches the start for each unit of illuminance on the ground.
    pub fn ground_gain(&self) -> Spectrum {
        if self.ground.is_some() { self.transmittance * (GROUND_ALBEDO / PI) } else { Spectrum::ZERO }
    }
}
