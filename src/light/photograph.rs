//! A photograph brings its own light. This is how ours tints it, and how it tints the sky behind it.

use super::conditions::MOON_LEADS;
use super::{COLUMNS, Conditions, Daylight, Tone, smoothstep, sunward};
use crate::mapping::encode_srgb;
use glam::Vec3;
use std::f32::consts::TAU;

/// The sun's rises between which a photograph comes into its own colours.
const DAY: [f32; 2] = [0.1, 0.35];
/// A photograph's colour takes over this share of the sky behind it at the horizon, and all of it from this rise.
const SHARE_AT_HORIZON: f32 = 0.5;
const WHOLLY_FROM: f32 = 0.17;

impl Conditions {
    /// The sun's rise as a photograph feels it. One that was taken under a low sun has that sun's colours already.
    pub fn rise_for_photograph(&self) -> f32 {
        let pictured_rise = 1.0 - self.photographed_air.sun_fall;
        let head_start = (DAY[1] - pictured_rise).max(0.0);
        self.heavens.sun.z + head_start * (1.0 - self.night())
    }

    /// How far a photograph has its own colours, from 0 to 1.
    fn day_for_photograph(&self) -> f32 {
        smoothstep(DAY[0], DAY[1], self.rise_for_photograph())
    }

    /// How far a photograph of the day has given way to the night, from 0 to 1.
    pub fn night(&self) -> f32 {
        smoothstep(0.0, MOON_LEADS, self.heavens.sun.z)
    }
}

impl Daylight {
    /// The display colour that a photograph at `height` is multiplied by. By day it keeps its own colours.
    pub fn photograph_tint(&self, height: f32, tone: &Tone) -> Vec3 {
        let light = self.cloud_light(height);
        let lit = self.tone.display(light.ambient + light.beam.lux / TAU);
        let tint = lit.lerp(Vec3::ONE, self.conditions.day_for_photograph());
        tint * encode_srgb(self.tone.nits_per_unit / tone.nits_per_unit)
    }

    /// Makes the haze take after a photograph, so that a stormy one does not end in a band of blue.
    pub(super) fn tint_by_photograph(&mut self) {
        let mean = self.conditions.photograph * (1.0 - self.conditions.night());
        if mean.w == 0.0 {
            return;
        }
        let tint = self.photograph_tint(0.0, &self.tone);
        let air = self.conditions.photographed_air;
        for (row, radiances) in self.grid.rows.iter().zip(self.radiance.chunks_mut(COLUMNS)) {
            let in_sky = SHARE_AT_HORIZON + (1.0 - SHARE_AT_HORIZON) * smoothstep(0.0, WHOLLY_FROM, row.rise);
            let share = if row.is_sky { in_sky } else { 0.0 };
            for (radiance, heading) in radiances.iter_mut().zip(self.grid.headings) {
                let direction = (heading * (1.0 - row.rise * row.rise).sqrt()).extend(row.rise);
                let paling = air.whitening(direction, sunward(direction, self.conditions.heavens.sun));
                let own = (mean.truncate() + (mean.w - mean.truncate()) * paling) * tint;
                let clear = self.tone.display(*radiance);
                *radiance = self.tone.radiance(clear.lerp(own + clear * (1.0 - mean.w), share));
            }
        }
    }
}
