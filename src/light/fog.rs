//! Fog: a layer of droplets on the sea, as one viewer has it. Lengths are in metres.

use glam::Vec3;
use std::f32::consts::PI;

/// Visibility is the distance over which 5% of a beam is left, which is this optical depth.
const DEPTH_OF_VISIBILITY: f32 = 3.0;
/// Fog is even up to the first height, and thins to nothing at the second.
const EVEN_TOP: f32 = 120.0;
pub(super) const TOP: f32 = 300.0;
/// Droplets scatter forward, so diffuse light meets only this part of the optical depth: ¾(1 − g), with g = 0.85.
const DIFFUSE_DEPTH: f32 = 0.11;
/// The sea's albedo under it.
const FLOOR_ALBEDO: f32 = 0.1;
/// The glow around the sun: the share of its light, the g of its lobe, and the part of the depth that dims it.
const GLOW: f32 = 0.25;
const GLOW_ASYMMETRY: f32 = 0.65;
const GLOW_DEPTH: f32 = 0.3;
/// The Earth's curve keeps a level path from being longer than one of this rise.
const LEAST_RISE: f32 = 0.004;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fog {
    /// Per metre, at the viewer.
    pub extinction: f32,
    /// The optical depth straight up and straight down.
    pub above: f32,
    pub below: f32,
}

impl Fog {
    /// With no `visibility` there is none.
    pub(super) fn at(visibility: Option<f32>, altitude: f32) -> Self {
        let Some(visibility) = visibility else { return Self::default() };
        let densest = DEPTH_OF_VISIBILITY / visibility;
        let density = ((TOP - altitude) / (TOP - EVEN_TOP)).clamp(0.0, 1.0);
        let above = densest * ((EVEN_TOP - altitude).max(0.0) + density * density * (TOP - EVEN_TOP) / 2.0);
        let whole = densest * (TOP + EVEN_TOP) / 2.0;
        Self { extinction: densest * density, above, below: whole - above }
    }

    /// The part of a beam that comes through the fog above the viewer, along a path of this `rise`.
    pub fn through_above(&self, rise: f32) -> f32 {
        (-self.above / rise.max(LEAST_RISE)).exp()
    }

    /// The same for the fog below, along a path that meets the sea with this `steepness`.
    pub fn through_below(&self, steepness: f32) -> f32 {
        (-self.below / steepness.max(LEAST_RISE)).exp()
    }

    /// The part of the light on its top that goes down at the viewer, and the part that goes up, by the two-stream
    /// solution for a layer that absorbs nothing.
    fn streams(&self) -> [f32; 2] {
        let resistance = DIFFUSE_DEPTH * (1.0 - FLOOR_ALBEDO);
        let under = resistance * self.below;
        let whole = 1.0 + resistance * (self.above + self.below);
        [(1.0 + under) / whole, (FLOOR_ALBEDO + under) / whole]
    }

    /// The part of the light on its top that reaches the sea.
    pub(super) fn reaching_sea(&self) -> f32 {
        Self { above: self.above + self.below, below: 0.0, ..*self }.streams()[0]
    }

    /// The radiance of a thick stretch of it toward `direction`. `on_top` is the illuminance on its top, and `beam`
    /// is that of the light in the direction `source`.
    pub(super) fn radiance(&self, direction: Vec3, on_top: Vec3, source: Vec3, beam: Vec3) -> Vec3 {
        let [down, up] = self.streams();
        let diffuse = on_top * (down * (1.0 + direction.z) + up * (1.0 - direction.z)) / (2.0 * PI);
        let lobe = super::atmosphere::henyey_greenstein(GLOW_ASYMMETRY, direction.dot(source));
        diffuse + beam * (GLOW * lobe * self.through_above(source.z).powf(GLOW_DEPTH))
    }
}
