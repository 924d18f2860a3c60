//! The sea's surface: one tileable patch of waves, laid down at three sizes and angles.

use crate::images::random;
use crate::sky::Viewer;
use glam::{DMat2, DVec2, IVec2, Mat3, Vec2, Vec4};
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
/// Each size is this much less steep than the last.
const FLATTENING: f64 = 0.8;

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
}

impl Swell {
    /// The three sizes that matter from `height` metres up, finest first. Climbing fades the finest out and a
    /// coarser one in, so the largest patch is always too large to be seen repeating.
    pub fn three(viewer: &Viewer, height: f64, strength: f64) -> [Self; 3] {
        let rung = (height / super::camera::EYE_HEIGHT).log(GROWTH) + 0.5;
        let first = rung.floor();
        let part = rung.fract();
        let weights = [(2.0 - 2.0 * part).min(1.0), 1.0, (2.0 * part).min(1.0)];
        std::array::from_fn(|i| Self::new(viewer, first + i as f64, strength * weights[i]))
    }

    fn new(viewer: &Viewer, rung: f64, strength: f64) -> Self {
        let length = SMALLEST_PATCH * GROWTH.powf(rung);
        let heading = DMat2::from_angle(HEADING + STRAYING * (STRAYING_RATE * rung).sin());
        let to_patch = heading.transpose() / length;
        // Deep-water waves have ω² = gk. The patch takes that of its middle wave, and drifts a little too so
        // that it never comes back to the same picture.
        let frequency = (GRAVITY * TAU * f64::from(CRESTS[0] * CRESTS[1]).sqrt() / length).sqrt() * SLOWING;
        let (sin, cos) = (frequency * viewer.time).rem_euclid(TAU).sin_cos();
        let drift = DVec2::X * (frequency * viewer.time * DRIFT);
        let place = (to_patch * viewer.position - drift).rem_euclid(DVec2::ONE).as_vec2();
        let steepness = strength * FLATTENING.powf(rung);
        let mix =
            |row: DVec2| Vec4::from(((row * cos * steepness).as_vec2(), (row * sin * steepness).as_vec2()));
        Self { to_patch, place, east: mix(heading.row(0)), north: mix(heading.row(1)) }
    }

    /// Takes a direction from `height` metres up to the projective place in the patch where it meets the sea.
    pub fn projection(&self, height: f64) -> Mat3 {
        let across = (self.to_patch * height).as_mat2();
        Mat3::from_cols(across.x_axis.extend(0.0), across.y_axis.extend(0.0), -self.place.extend(1.0))
    }

    /// Patches for each metre.
    pub fn scale(&self) -> f64 {
        self.to_patch.x_axis.length()
    }
}
