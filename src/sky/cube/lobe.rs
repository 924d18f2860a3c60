//! Where to look, to sum the sky under a GGX lobe that is seen head on.
//!
//! A direction at the angle θ from the lobe's middle has the weight D(θ/2)·cos θ. Look-ups are spread by that, each from
//! the averaged level whose texels are as wide as the gaps between them (Křivánek and Colbert, 2008).

use super::Shape;
use glam::{Mat4, Vec2, Vec4};
use std::f32::consts::PI;

/// The pairs of opposite look-ups in one estimate, which are as many as the oldest GPUs have room for.
const PAIRS: usize = 4;
/// The estimates for the first levels. The rest have the last count.
const ESTIMATES: [usize; 4] = [4, 16, 24, 32];
/// The estimates that `mean.glsl` joins at once.
pub(super) const GROUP: usize = 8;
/// Within an estimate each pair is this many half turns from the last, and each estimate from the last by the rest of a
/// half turn. It is the golden section.
const TURN: f32 = 0.381_966;
/// A narrow lobe's rim has little weight, but may hold a far brighter sky. So it gets more look-ups: the weight beyond a
/// ring is this power of the share of them that is.
const RIM_POWER: f32 = 3.0;
/// Added to each look-up's level, since bilinear filtering widens a texel.
const LEVEL_OFFSET: f32 = -0.5;
/// The levels up to this one take most of the time, so each of their look-ups reads one whole level, and not two.
const LAST_ROUNDED: u32 = 3;
/// Narrower levels would let the sky leak past the rim.
pub(in crate::sky) const NARROWEST_SOURCE: u32 = 16;
/// The steps in which a lobe is summed.
const RINGS: usize = 4096;

/// Eight look-ups that are spread over the whole lobe.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// As `ggx.glsl` has them. Their weights sum to 1.
    pub pairs: Mat4,
    /// Its share of the lobe.
    pub weight: f32,
}

pub(super) struct Lobe {
    pub alpha2: f32,
    /// The integral of its weight, with a peak of 1.
    pub sum: f32,
    pub estimates: Vec<Estimate>,
}

/// The squared sine of θ/2 on ring `index` of those that have equal shares of D, out to a right angle.
fn ring(alpha2: f32, index: usize) -> f32 {
    let share = (index as f32 + 0.5) / RINGS as f32 / (1.0 + alpha2);
    alpha2 * share / (1.0 - share * (1.0 - alpha2))
}

fn cosine(ring: f32) -> f32 {
    1.0 - 2.0 * ring
}

impl Lobe {
    /// For `level` of a cube map, from 1 on. Unless a shader `chooses_levels`, it is given biases instead.
    pub fn new(shape: Shape, level: u32, chooses_levels: bool) -> Self {
        let alpha = (level as f32 / (shape.levels - 1) as f32).powi(2);
        let alpha2 = alpha * alpha;
        let add = |total: &mut f32, index| {
            *total += cosine(ring(alpha2, index));
            Some(*total)
        };
        let running: Vec<f32> = (0..RINGS).scan(0.0, add).collect();
        let total = running[RINGS - 1];
        let sum = 4.0 * PI * alpha2 / (1.0 + alpha2) * total / RINGS as f32;

        let count = ESTIMATES[(level as usize - 1).min(ESTIMATES.len() - 1)];
        let texel_solid_angle = 4.0 * PI / (6.0 * (shape.size as f32).powi(2));
        let coarsest = (shape.size as f32 / NARROWEST_SOURCE as f32).log2().max(0.0);
        let unbiased = if chooses_levels { 0.0 } else { level as f32 };
        let power = 1.0 + (RIM_POWER - 1.0) * (1.0 - alpha);
        let weight_within = |pairs: f32| 1.0 - (1.0 - pairs / (PAIRS * count) as f32).powf(power);
        let pair = |estimate: usize, index: usize| {
            let first = (index * count + estimate) as f32;
            let share = (weight_within(first + 1.0) - weight_within(first)) / 2.0;
            let within = weight_within(first + 0.5) * total;
            let ring = ring(alpha2, running.partition_point(|&so_far| so_far < within).min(RINGS - 1));
            let weight = cosine(ring) / (1.0 + ring * (1.0 / alpha2 - 1.0)).powi(2);
            let ideal = 0.5 * (sum * share / (weight * texel_solid_angle)).log2() + LEVEL_OFFSET;
            let source = if level <= LAST_ROUNDED { ideal.round() } else { ideal }.clamp(0.0, coarsest);
            let heading = Vec2::from_angle(PI * (TURN * index as f32 + (1.0 - TURN) * estimate as f32));
            let tangent = 2.0 * (ring * (1.0 - ring)).sqrt() / cosine(ring);
            (heading * tangent).extend(source - unbiased).extend(share)
        };
        let estimate = |estimate| {
            let pairs: [Vec4; PAIRS] = std::array::from_fn(|index| pair(estimate, index));
            let weight = pairs.iter().map(|pair| 2.0 * pair.w).sum();
            Estimate {
                pairs: Mat4::from_cols_array_2d(&pairs.map(|pair| pair.with_w(pair.w / weight).into())),
                weight,
            }
        };
        // Each group is spread over the whole lobe too.
        let groups = count.div_ceil(GROUP);
        let order = (0..groups).flat_map(|group| (group..count).step_by(groups));
        Self { alpha2, sum, estimates: order.map(estimate).collect() }
    }
}
