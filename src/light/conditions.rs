//! What the light depends on, and when it has changed enough to be solved again.

use super::{Heavens, fog, smoothstep};
use crate::images::Air;
use glam::Vec4;

/// With the sun's rise below this it is night, and the moon leads.
pub(super) const MOON_LEADS: f32 = -0.2;

/// What the light depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conditions {
    pub heavens: Heavens,
    pub altitude: f32,
    pub haze: f32,
    /// In metres, if there is fog.
    pub visibility: Option<f32>,
    /// How overcast it is, from 0 to 1.
    pub gloom: f32,
    /// Stops added to the automatic exposure.
    pub exposure: f32,
    /// A display colour for the sea's body, and its share. The rest follows the light.
    pub fill: Vec4,
    /// The mean premultiplied display colour of any layers that bring their own.
    pub photograph: Vec4,
    /// That of the lowest of those.
    pub photographed_air: Air,
}

impl Conditions {
    /// Whether the light of `self` passes for that of `other`, if no light has moved by `angle` radians.
    pub fn passes_for(&self, other: &Self, angle: f32) -> bool {
        /// The climb that changes the sky by less than an 8-bit step: at sea level, for each metre above it, and
        /// in fog.
        const CLIMB: f32 = 8.0;
        const CLIMB_PER_METRE: f32 = 0.005;
        const CLIMB_IN_FOG: f32 = 0.5;
        let lower = self.altitude.min(other.altitude);
        let in_fog = self.visibility.is_some() && lower < fog::TOP + CLIMB;
        let climb = if in_fog { CLIMB_IN_FOG } else { CLIMB + CLIMB_PER_METRE * lower };
        *self == Self { heavens: self.heavens, altitude: self.altitude, ..*other }
            && self.heavens.movement_since(&other.heavens) < angle
            && (self.altitude - other.altitude).abs() < climb
    }

    /// How near it is to sunset or sunrise, from 0 to 1. Under a closed deck there is neither.
    pub(super) fn dusk(&self) -> f32 {
        /// The sun's rises at which it begins, is full, begins to end, and is over.
        const BEGINS: f32 = 0.33;
        const FULL: f32 = 0.06;
        const ENDING: f32 = -0.14;
        const OVER: f32 = -0.32;
        let rise = self.heavens.sun.z;
        smoothstep(BEGINS, FULL, rise) * smoothstep(OVER, ENDING, rise) * (1.0 - self.gloom)
    }
}
