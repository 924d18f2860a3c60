//! The colour scale of the error heat map.

use glam::Vec3;

/// The errors at the two ends of the scale, in degrees. It is logarithmic between them.
pub const HEAT_RANGE: [f32; 2] = [0.003, 30.0];

/// The colours at equal steps along the scale, each brighter than the last.
pub const HEAT_COLOURS: [Vec3; 5] = [
    Vec3::new(0.04, 0.04, 0.18),
    Vec3::new(0.27, 0.12, 0.52),
    Vec3::new(0.72, 0.22, 0.45),
    Vec3::new(0.97, 0.55, 0.16),
    Vec3::new(0.99, 0.97, 0.66),
];

/// Where an error of `degrees` lies on the scale, from 0 to 1.
pub fn heat_position(degrees: f32) -> f32 {
    ((degrees / HEAT_RANGE[0]).ln() / (HEAT_RANGE[1] / HEAT_RANGE[0]).ln()).clamp(0.0, 1.0)
}
