//! How much of a cloud the air in front of it leaves to be seen. The numbers are chosen by eye.

use super::weather::unit;
use crate::gl::uniforms;
use crate::light::Daylight;
use crate::sky::plan::Sheet;
use glam::Vec3;
use std::f32::consts::LOG2_E;

/// The sine of the elevation at which haze hides half of a layer: with no haze, and what full haze adds for
/// each metre of it. Haze lies in the lowest air, so higher clouds are seen through no more than its depth.
const CLEAR_FADE: f64 = 0.004;
const FADE_PER_METRE: f64 = 0.16e-3;
const HAZE_DEPTH: f64 = 3000.0;
/// The air over a layer has this share of the haze under it. The limb fades over at least this part of its dip, which
/// is more than a texel.
const HAZE_ABOVE: f32 = 0.3;
const LIMB_FADE: f32 = 0.35;
/// A body is lost at this optical depth.
const THICKEST_HAZE: f32 = 3.5;

/// The share of the sun that an opaque cloud stops, of which the haze leaves this much to be `seen`. The sun is not
/// put out by a cloud that cannot be seen.
pub(super) fn stopping(seen: f32) -> f32 {
    const STOPS_ALL: f32 = 0.7;
    unit(seen / STOPS_ALL)
}

uniforms! {
    /// Before a flat layer, as `lib/lit_layer.glsl` has it.
    pub(in crate::sky) struct FlatHaze {
        haze2: f32,
        fog: f32,
        dip2: f32,
    }
}

impl FlatHaze {
    pub fn of(sheet: &Sheet, daylight: &Daylight) -> Self {
        let metres = f64::from(daylight.conditions.haze) * sheet.distance().min(HAZE_DEPTH);
        let haze = (CLEAR_FADE + FADE_PER_METRE * metres) as f32;
        let dip2 = (-sheet.curvature()).max(0.0) as f32;
        if sheet.is_floor() {
            return Self { haze2: (HAZE_ABOVE * haze).powi(2) + LIMB_FADE.powi(2) * dip2, fog: 0.0, dip2 };
        }
        Self { haze2: haze * haze, fog: daylight.fog_at(sheet.altitude as f32).above * LOG2_E, dip2 }
    }

    /// The share of a cloud that is seen toward `direction`.
    pub fn seen(self, direction: Vec3) -> f32 {
        let up = (direction.z * direction.z - self.dip2).max(1e-8).sqrt();
        up * up / (up * up + self.haze2) * (-self.fog / up).exp2()
    }
}

uniforms! {
    /// Before a layer that has volume, as `volume.glsl` has it.
    pub(in crate::sky) struct BodyHaze {
        haze: f32,
        fog: f32,
    }
}

impl BodyHaze {
    /// As seen from `altitude`.
    pub fn of(sheet: &Sheet, altitude: f64, daylight: &Daylight) -> Self {
        let altitude = altitude.max(0.0) as f32;
        Self {
            haze: daylight.extinction_between(altitude, sheet.base as f32),
            fog: daylight.fog_at(altitude).above,
        }
    }

    /// The share of a cloud that is seen `distance` metres toward `direction`.
    pub fn seen(self, direction: Vec3, distance: f32) -> f32 {
        let depth = self.haze * distance;
        (-depth - self.fog / direction.z.max(1e-4)).exp() * unit(5.0 * (1.0 - depth / THICKEST_HAZE))
    }
}
