//! Error against keypoints for both meshes: the data and the axes of the panel's plot and of the figure.

use crate::mapping::{Mapping, MeshError, Shell};
use crate::sky::Colour;
use glam::Vec2;

const DENSITIES: [u32; 10] = [1, 2, 3, 4, 6, 8, 16, 32, 64, 128];
const MESHES: [Mapping; 2] = [Mapping::Paper, Mapping::Adaptive];
/// The powers of ten at the two ends of the keypoint axis.
const KEYPOINT_DECADES: [f64; 2] = [0.7, 5.0];

/// One mesh's size and error.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    /// Its density.
    pub density: u32,
    /// How many keypoints it has.
    pub keypoints: usize,
    /// How many triangles it has.
    pub triangles: usize,
    /// Its error.
    pub error: MeshError,
}

impl Measured {
    /// Builds and measures a mesh.
    pub fn new(mapping: Mapping, shell: Shell, density: u32) -> Self {
        let mesh = mapping.mesh(shell, density);
        Self {
            density,
            keypoints: mesh.keypoints.len(),
            triangles: mesh.triangles.len(),
            error: mesh.error(shell),
        }
    }
}

/// An angle to three significant figures, with the degree sign.
pub fn degrees(angle: f64) -> String {
    let places = if angle > 0.0 { (2.0 - angle.log10().floor()).max(0.0) as usize } else { 0 };
    format!("{angle:.places$}°")
}

/// Both meshes, measured at a spread of densities on one shell.
#[derive(Clone, Debug)]
pub struct ErrorCurves {
    points: [Vec<Measured>; 2],
    /// The powers of ten at the bottom and top of the error axis.
    error_decades: [i32; 2],
}

impl ErrorCurves {
    /// The curves' colours, in the order of [`each`](Self::each).
    pub const COLOURS: [Colour; 2] = [Colour([0xee, 0x6c, 0x30]), Colour([0x2a, 0x94, 0xe8])];

    /// Measures both meshes. It takes some tenths of a second.
    pub fn new(shell: Shell) -> Self {
        let points =
            MESHES.map(|mapping| DENSITIES.map(|density| Measured::new(mapping, shell, density)).to_vec());
        let least = points.iter().flatten().map(|point| point.error.rms_deg).fold(1.0, f64::min);
        Self { points, error_decades: [least.max(1e-9).log10().floor() as i32, 2] }
    }

    /// The paper's curve, then ours.
    pub fn each(&self) -> impl Iterator<Item = (Mapping, &[Measured])> {
        MESHES.into_iter().zip(self.points.iter().map(Vec::as_slice))
    }

    /// Where a point lies on logarithmic axes, from (0, 0) at the top left to (1, 1).
    pub fn place(&self, keypoints: f64, error_deg: f64) -> Vec2 {
        let ([left, right], [bottom, top]) = (KEYPOINT_DECADES, self.error_decades.map(f64::from));
        let place = Vec2::new(
            ((keypoints.log10() - left) / (right - left)) as f32,
            ((top - error_deg.log10()) / (top - bottom)) as f32,
        );
        place.clamp(Vec2::ZERO, Vec2::ONE)
    }

    /// The powers of ten on the keypoint axis, with their labels.
    pub fn keypoint_ticks() -> [(f64, &'static str); 5] {
        [(1e1, "10"), (1e2, "100"), (1e3, "1k"), (1e4, "10k"), (1e5, "100k")]
    }

    /// The powers of ten on the error axis from the top down, with their labels.
    pub fn error_ticks(&self) -> impl Iterator<Item = (f64, String)> {
        // The places are stated, since `powi` is not exact on every system.
        let label = |power: i32| {
            let places = (-power).max(0) as usize;
            if power < -4 { format!("1e{power}°") } else { format!("{:.places$}°", 10_f64.powi(power)) }
        };
        (self.error_decades[0]..=self.error_decades[1])
            .rev()
            .map(move |power| (10_f64.powi(power), label(power)))
    }
}
