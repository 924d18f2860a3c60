//! Heaped clouds. The numbers are chosen by eye.

use super::Painter;
use super::noise::Octaves;
use glam::Vec2;

/// How far outlines are bent, as a part of the image.
const BEND: f32 = 0.0032;
/// The weights in the density of banks of clouds, of single heaps, and of the billows on them.
const BANKS: f32 = 0.42;
const HEAPS: f32 = 0.8;
const BILLOWS: f32 = 0.27;
/// The depth over which an edge becomes opaque, and how much that varies between crisp and evaporating edges.
const EDGE_DEPTH: f32 = 0.17;
const EDGE_VARIATION: f32 = 0.13;
const CRISPEST: f32 = -0.8;
const EDGE_POWER: f32 = 1.4;
/// Light fades with depth from this one on, at this rate, and less on a billow.
const BRIGHT_DEPTH: f32 = 0.1;
const FADING: f32 = 0.95;
const BILLOW_LIFT: f32 = 0.2;
const DARKEST_SHADE: f32 = 0.42;

pub(super) struct Cumulus {
    bend: [Octaves; 2],
    banks: Octaves,
    heaps: Octaves,
    billows: Octaves,
    fray: Octaves,
}

pub(super) struct Detail {
    billow: f32,
    fray: f32,
}

impl Cumulus {
    pub fn new(seed: u64) -> Self {
        Self {
            bend: [0, 1].map(|stream| Octaves::new(seed, stream, [22, 22], 5, 0.5)),
            banks: Octaves::new(seed, 2, [4, 4], 2, 0.9),
            heaps: Octaves::new(seed, 3, [10, 10], 2, 0.75),
            billows: Octaves::new(seed, 4, [42, 42], 5, 0.56),
            fray: Octaves::new(seed, 5, [24, 24], 1, 1.0),
        }
    }
}

impl Painter for Cumulus {
    type Detail = Detail;

    fn sample(&self, p: Vec2) -> (f32, Detail) {
        let p = p + BEND * Vec2::new(self.bend[0].smooth(p), self.bend[1].smooth(p));
        let billow = self.billows.puffs(p);
        let density = BANKS * self.banks.smooth(p) + HEAPS * self.heaps.puffs(p) + BILLOWS * billow;
        (density, Detail { billow, fray: self.fray.smooth(p) })
    }

    fn paint(depth: f32, Detail { billow, fray }: Detail) -> [f32; 2] {
        let edge = EDGE_DEPTH + EDGE_VARIATION * fray.clamp(CRISPEST, 1.0);
        let alpha = 1.0 - (-(depth / edge).powf(EDGE_POWER)).exp();
        let shading_depth = (depth - BILLOW_LIFT * billow * depth.min(1.0) - BRIGHT_DEPTH).max(0.0);
        let shade = 1.0 - (-shading_depth * FADING).exp();
        [1.0 - DARKEST_SHADE * shade, alpha]
    }
}
