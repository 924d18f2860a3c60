//! Finding the sun in a picture, and taking it out. Angles are in degrees, and the numbers are chosen by eye.

use super::look::grey;
use super::view::View;
use crate::mapping::spiral_on_sphere;
use crate::statistics::quantile;
use glam::{FloatExt, Vec2, Vec3, Vec4Swizzles};
use rayon::prelude::*;
use std::f32::consts::TAU;
use std::ops::Range;

/// The directions in which a sun is looked for, which are 0.7° apart.
const TRIED: usize = 80_000;
/// Its middle is at least this white.
const BURNT_OUT: f32 = 0.965;
/// Its glow is measured on this many rings, this far apart, at this many points of each.
const RINGS: usize = 24;
const RING_STEP: f32 = 1.5;
const POINTS: usize = 48;
/// The darker part of a ring has no cloud. Its colour is that which this share of the ring is below.
const CLEAR_SHARE: f32 = 0.25;
/// Where the glow is this far toward white there is nothing left to recover, nor within this angle.
const HOPELESS: f32 = 0.62;
const LEAST_CORE: f32 = 3.0;
/// From this much glow on, the picture's own hues are not to be trusted.
const DISCOLOURING: f32 = 0.2;
/// The sky tends to this as it gets brighter. It is above 1, since a blue sky's blue is near that already.
pub(super) const WHITE: f32 = 1.08;

/// The sun in one picture.
pub(super) struct Sun {
    pub direction: Vec3,
    /// On each ring, how far the glow takes the sky's red toward [`WHITE`].
    glow: [f32; RINGS],
    /// The clear sky beyond them.
    beyond: Vec3,
    /// The angle within which the picture is given up.
    core: f32,
}

/// The open sky at `angle` from `middle`.
fn ring<'a>(view: &'a View, middle: Vec3, angle: f32) -> impl Iterator<Item = Vec3> + 'a {
    let (across, down) = middle.any_orthonormal_pair();
    let (away, along) = angle.to_radians().sin_cos();
    (0..POINTS).filter_map(move |point| {
        let heading = Vec2::from_angle(TAU * point as f32 / POINTS as f32) * away;
        let direction = middle * along + across * heading.x + down * heading.y;
        view.colour(direction).filter(|_| view.is_open(direction)).map(|colour| colour.xyz())
    })
}

/// The greys of the darker part of a ring and of its lighter part, if most of it is open sky.
fn greys_on(view: &View, middle: Vec3, angle: f32) -> Option<Range<f32>> {
    /// The shares of the ring that are below each.
    const DARKER: f32 = 0.15;
    const LIGHTER: f32 = 0.6;
    let greys: Vec<f32> = ring(view, middle, angle).map(grey).collect();
    if greys.len() <= POINTS / 2 {
        return None;
    }
    let at = |share| quantile(greys.iter().copied(), share, |&grey| grey);
    Some(at(DARKER)?..at(LIGHTER)?)
}

/// How bright and even the glow about `middle` is, if it could be a sun's.
fn score(view: &View, middle: Vec3) -> Option<f32> {
    /// Each ring's angle, and by how much it is lighter than the sky beyond them.
    const GLOW: [(f32, f32); 3] = [(1.5, 0.12), (4.0, 0.08), (9.0, 0.015)];
    const BEYOND: f32 = 20.0;
    /// A ring may be this much lighter than the one inside it.
    const SLACK: f32 = 0.005;
    const MOST_UNEVEN: f32 = 0.2;
    let beyond = greys_on(view, middle, BEYOND)?.start;
    let mut inside = f32::INFINITY;
    let mut brightness = 0.0;
    let mut unevenness = 0.0;
    for (angle, lead) in GLOW {
        let Range { start: darker, end: lighter } = greys_on(view, middle, angle)?;
        if darker > inside + SLACK || darker <= beyond + lead {
            return None;
        }
        inside = darker;
        brightness += darker;
        unevenness += lighter - darker;
    }
    (unevenness < MOST_UNEVEN).then_some(brightness - unevenness)
}

/// A sun is a burnt-out spot in a glow that falls away evenly all round, which a white cloud has not.
fn search(view: &View) -> Option<Vec3> {
    let is_burnt = |direction: &Vec3| {
        view.colour(*direction).is_some_and(|colour| grey(colour.xyz()) > BURNT_OUT)
            && view.is_open(*direction)
    };
    let burnt: Vec<Vec3> = spiral_on_sphere(TRIED)
        .take(TRIED / 2)
        .map(|direction| direction.as_vec3())
        .filter(is_burnt)
        .collect();
    let scored: Vec<(Vec3, f32)> =
        burnt.par_iter().filter_map(|&middle| Some((middle, score(view, middle)?))).collect();
    scored.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(middle, _)| middle)
}

impl Sun {
    /// `known` is where the file's own values put it. Without those, it must be told from the colours.
    pub fn find(view: &View, known: Option<Vec3>) -> Option<Self> {
        let direction = known.filter(|direction| direction.z > 0.0).or_else(|| search(view))?;
        let clear: [Option<Vec3>; RINGS] = std::array::from_fn(|index| {
            quantile(ring(view, direction, RING_STEP * index as f32), CLEAR_SHARE, |&colour| colour.x)
        });
        let beyond = clear.iter().rev().find_map(|&colour| colour).unwrap_or(Vec3::ONE);
        let mut least = 1.0_f32;
        let glow = clear.map(|colour| {
            least =
                colour.map_or(least, |colour| least.min((colour.x - beyond.x) / (WHITE - beyond.x)).max(0.0));
            least
        });
        let hopeless = glow.iter().take_while(|&&glow| glow > HOPELESS).count();
        Some(Self { direction, glow, beyond, core: LEAST_CORE.max(RING_STEP * hopeless as f32) })
    }

    /// The glow beyond the glare that any sun is drawn with.
    pub fn wide_glow(&self) -> f32 {
        const RING: usize = 6;
        const MOST: f32 = 0.4;
        self.glow[RING].min(MOST)
    }

    fn angle_to(&self, direction: Vec3) -> f32 {
        // The chord is near enough, and cheap.
        direction.distance(self.direction).to_degrees()
    }

    /// Whether the picture toward `direction` is past recovering.
    pub fn hides(&self, direction: Vec3) -> bool {
        self.angle_to(direction) < self.core
    }

    /// `colour` as it would be toward `direction` with no glow.
    pub fn removed(&self, colour: Vec3, direction: Vec3) -> Vec3 {
        let rings = self.angle_to(direction) / RING_STEP;
        let Some(&[inner, outer]) = self.glow.get(rings as usize..).and_then(<[_]>::first_chunk) else {
            return colour;
        };
        let glow = inner.lerp(outer, rings.fract()).min(HOPELESS);
        // Blue burns out first, so red alone tells how cloudy it is.
        let red = WHITE - (WHITE - colour.x) / (1.0 - glow);
        let cloudiness = (red - self.beyond.x) / (WHITE - self.beyond.x);
        let rebuilt = self.beyond.lerp(Vec3::splat(WHITE), cloudiness.max(0.0));
        (WHITE - (WHITE - colour) / (1.0 - glow)).lerp(rebuilt, (glow / DISCOLOURING).min(1.0))
    }
}
