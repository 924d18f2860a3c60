//! Thin, combed streaks. The numbers are chosen by eye.

use super::Painter;
use super::noise::Octaves;
use glam::Vec2;

/// How far streaks are bent, as a part of the image.
const BEND: f32 = 0.055;
/// The weight of the fibres in the density, against that of the patches.
const FIBRES: f32 = 0.42;
/// The part by which ripples vary the optical depth, which grows as this power of the depth.
const RIPPLES: f32 = 0.3;
const DEPTH_POWER: f32 = 1.5;
const MOST_OPAQUE: f32 = 0.85;

pub(super) struct Cirrus {
    bend: [Octaves; 2],
    patches: Octaves,
    fibres: Octaves,
    ripples: Octaves,
}

impl Cirrus {
    pub fn new(seed: u64) -> Self {
        Self {
            bend: [Octaves::new(seed, 6, [3, 3], 4, 0.4), Octaves::new(seed, 7, [3, 3], 4, 0.36)],
            patches: Octaves::new(seed, 8, [3, 5], 4, 0.55),
            fibres: Octaves::new(seed, 9, [3, 26], 5, 0.68),
            ripples: Octaves::new(seed, 10, [50, 36], 3, 0.6),
        }
    }
}

impl Painter for Cirrus {
    /// The ripple.
    type Detail = f32;

    fn sample(&self, p: Vec2) -> (f32, f32) {
        let p = p + BEND * Vec2::new(self.bend[0].smooth(p), self.bend[1].smooth(p));
        let slanted = Vec2::new(p.x, p.y + p.x);
        (self.patches.smooth(p) + FIBRES * self.fibres.smooth(slanted), self.ripples.smooth(p))
    }

    fn paint(depth: f32, ripple: f32) -> [f32; 2] {
        let optical_depth = depth.powf(DEPTH_POWER) * (1.0 + RIPPLES * ripple).max(0.0);
        [1.0, MOST_OPAQUE * (1.0 - (-optical_depth).exp())]
    }
}
