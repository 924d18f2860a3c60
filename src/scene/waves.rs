//! The sea's surface: one tileable patch of waves, laid down at three sizes and angles.
//!
//! Each size is a rung of a ladder, and is fixed in metres. The low rungs are waves. No wave is as long as the high
//! ones, which stand for the wind's streaks and slicks, and change only how rough the water is.

use crate::images::random;
use crate::sky::Viewer;
use glam::{DMat2, DVec2, DVec4, IVec2, Mat3, Mat4, Vec2, Vec4};
use image::RgbaImage;
use rayon::prelude::*;
use std::f64::consts::TAU;

const SIZE: usize = 256;
const WAVE_COUNT: i32 = 180;
/// The fewest and most crests that a wave has across the patch.
const CRESTS: [f32; 2] = [5.0, 42.0];
/// The smallest patch in metres, and how much larger each next one is. No power of it is near a whole number.
const SMALLEST_PATCH: f64 = 11.0;
const GROWTH: f64 = 4.37;
const GRAVITY: f64 = 9.81;
const SEED: u64 = 7;
/// Waves run within this many radians of one way, and most of them within half of it.
const WIDEST_TURN: f32 = 1.7;
/// The patch's slope as it is stored, which keeps nearly all of it within a byte.
const RMS_SLOPE: f32 = 0.2;
/// The way that the waves run, in radians from east, and how far each size strays from it. The rate keeps two
/// sizes from straying alike.
const HEADING: f64 = -1.25;
const STRAYING: f64 = 0.6;
const STRAYING_RATE: f64 = 2.4;
/// Waves at their true speed look hurried.
const SLOWING: f64 = 0.6;
/// The patches by which the sea drifts for each radian of its waves' phase.
const DRIFT: f64 = 0.002;
/// The steepness of the rungs that are waves: ripples, chop, the wind's sea, and a low swell.
const STEEPNESS: [f64; 4] = [1.0, 0.8, 0.62, 0.2];
/// How much rougher the crests of each are.
const CREST_ROUGHNESS: [f64; 4] = [0.3, 0.9, 1.2, 0.8];
/// The same for the wind's streaks, how much wider and longer they are than their rung, and how much slower.
const STREAK_ROUGHNESS: f64 = 1.15;
const STREAK_STRETCH: DVec2 = DVec2::new(2.2, 2.6);
const STREAK_SLOWING: f64 = 0.05;
/// Up to this height in metres the three lowest rungs show. Above it, this many rungs are climbed each time that
/// the height grows by [`GROWTH`].
const LOW_HEIGHT: f64 = 40.0;
const CLIMB_RATE: f64 = 0.85;
/// How much the heights of the rungs from the second up count toward a crest's breaking.
const BREAKING: [f64; 3] = [1.2, 1.7, 0.7];

/// Red and green are a slope about 0.5, and blue and alpha the same a quarter of a period later. Mixing them
/// by the cosine and sine of time makes each wave run its own way.
pub(super) fn patch() -> RgbaImage {
    let wave = |index: i32| {
        let [length, first_turn] = random(SEED, IVec2::new(index, 0)).to_array();
        let [phase, second_turn] = random(SEED, IVec2::new(index, 1)).to_array();
        let crests = CRESTS[0] * (CRESTS[1] / CRESTS[0]).powf(length);
        let cycles = (Vec2::from_angle((first_turn + second_turn - 1.0) * WIDEST_TURN) * crests).round();
        let steepness = cycles.normalize() * RMS_SLOPE / (WAVE_COUNT as f32 / 2.0).sqrt();
        (cycles.as_ivec2(), (phase * SIZE as f32) as i32, steepness)
    };
    let waves: Vec<_> = (0..WAVE_COUNT).map(wave).collect();
    let turn: [Vec2; SIZE] = std::array::from_fn(|i| Vec2::from_angle((TAU * i as f64 / SIZE as f64) as f32));
    let mut image = RgbaImage::new(SIZE as u32, SIZE as u32);
    image.par_chunks_exact_mut(4).enumerate().for_each(|(index, pixel)| {
        let at = IVec2::new((index % SIZE) as i32, (index / SIZE) as i32);
        let slopes = waves.iter().map(|&(cycles, phase, steepness)| {
            let turn = turn[(cycles.dot(at) + phase) as usize % SIZE];
            Vec4::from((steepness * turn.x, steepness * turn.y))
        });
        pixel.copy_from_slice(&(slopes.sum::<Vec4>() * 255.0 + 128.0).to_array().map(|value| value as u8));
    });
    image
}

/// The patch at one size, as it is for one viewer. Position and time are wrapped here, in f64.
pub(super) struct Swell {
    /// From metres to places in the patch.
    to_patch: DMat2,
    /// The place in the patch under the viewer.
    pub place: Vec2,
    /// Dotted with a texel less 0.5, these give the surface's slope.
    pub east: Vec4,
    pub north: Vec4,
    /// Likewise, how much rougher than its mean the water is.
    rough: Vec4,
}

impl Swell {
    /// The three sizes that matter from `height` metres up, finest first. Climbing fades the finest out and a
    /// coarser one in, so the largest patch is always too large to be seen repeating.
    pub fn three(viewer: &Viewer, height: f64, strength: f64) -> [Self; 3] {
        let rung = (height / LOW_HEIGHT).log(GROWTH).max(0.0) * CLIMB_RATE + 0.5;
        let part = rung.fract();
        let weights = [(2.0 - 2.0 * part).min(1.0), 1.0, (2.0 * part).min(1.0)];
        std::array::from_fn(|i| {
            let rung = rung as usize + i;
            let steepness = STEEPNESS.get(rung).unwrap_or(&0.0) * strength;
            let roughness = CREST_ROUGHNESS.get(rung).unwrap_or(&STREAK_ROUGHNESS) * strength.sqrt();
            Self::new(viewer, rung, steepness * weights[i], roughness * weights[i])
        })
    }

    /// The three sizes whose crests break, from any height. Their roughness is the height of those crests.
    pub fn breaking(viewer: &Viewer) -> [Self; 3] {
        std::array::from_fn(|i| Self::new(viewer, i + 1, 0.0, BREAKING[i]))
    }

    fn new(viewer: &Viewer, rung: usize, steepness: f64, roughness: f64) -> Self {
        let length = SMALLEST_PATCH * GROWTH.powi(rung as i32);
        let straying = STRAYING * (STRAYING_RATE * rung as f64).sin();
        let heading = DMat2::from_angle(HEADING + straying);
        // Deep-water waves have ω² = gk. The patch takes that of its middle wave, and drifts a little too so
        // that it never comes back to the same picture.
        let mut frequency =
            (GRAVITY * TAU * f64::from(CRESTS[0] * CRESTS[1]).sqrt() / length).sqrt() * SLOWING;
        let mut to_patch = heading.transpose() / length;
        if rung >= STEEPNESS.len() {
            // Crests lie across the wind, and streaks along it.
            let across = DMat2::from_angle(HEADING + straying / 2.0 + TAU / 4.0);
            to_patch = DMat2::from_diagonal(STREAK_STRETCH.recip()) * across.transpose() / length;
            frequency *= STREAK_SLOWING;
        }
        let (sin, cos) = (frequency * viewer.time).rem_euclid(TAU).sin_cos();
        let drift = DVec2::X * (frequency * viewer.time * DRIFT);
        let place = (to_patch * viewer.position - drift).rem_euclid(DVec2::ONE).as_vec2();
        let mix =
            |row: DVec2| Vec4::from(((row * cos * steepness).as_vec2(), (row * sin * steepness).as_vec2()));
        // A wave's height is a quarter of a period from its slope.
        let rough = (DVec4::new(sin, 0.0, -cos, 0.0) * roughness).as_vec4();
        Self { to_patch, place, east: mix(heading.row(0)), north: mix(heading.row(1)), rough }
    }

    /// Takes a direction from `height` metres up to the projective place in the patch where it meets the sea.
    pub fn projection(&self, height: f64) -> Mat3 {
        let across = (self.to_patch * height).as_mat2();
        Mat3::from_cols(across.x_axis.extend(0.0), across.y_axis.extend(0.0), -self.place.extend(1.0))
    }

    /// Takes a texel less 0.5 to the slope east and north, and the roughness.
    pub fn mix(&self) -> Mat4 {
        Mat4::from_cols(self.east, self.north, self.rough, Vec4::ZERO).transpose()
    }

    /// Patches for each metre.
    pub fn scale(&self) -> f64 {
        self.to_patch.x_axis.length()
    }
}
