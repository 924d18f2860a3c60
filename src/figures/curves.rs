//! Error against keypoints for both meshes: the data and the axes of the panel's plots and of the figures.

use crate::mapping::{Mapping, MeshError, PaperGrid, Shell};
use crate::sky::{Colour, MeshChoice};

/// The densities along a curve.
pub const DENSITIES: [u32; 10] = [1, 2, 3, 4, 6, 8, 16, 32, 64, 128];
/// The mappings that have a curve.
pub(super) const MESHES: [Mapping; 2] = [Mapping::Paper, Mapping::Adaptive];
/// The powers of ten on the keypoint axis, with their labels.
pub const KEYPOINT_TICKS: [(f64, &str); 5] =
    [(1e1, "10"), (1e2, "100"), (1e3, "1k"), (1e4, "10k"), (1e5, "100k")];
/// The powers of ten at the two ends of the keypoint axis.
const KEYPOINT_DECADES: [f64; 2] = [0.7, 5.0];
/// The error axis ends here, in degrees, whatever the errors are.
const TOP_ERROR: f64 = 100.0;
/// No axis goes below this, so that a value of 0 has a place.
const LEAST_VALUE: f64 = 1e-9;
/// A power of ten below this one is labelled with an exponent.
const LONGEST_DECIMAL: i32 = -4;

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
    pub fn new(mapping: Mapping, shell: Shell, density: u32, grid: PaperGrid) -> Self {
        let mesh = mapping.mesh(shell, density, grid);
        Self {
            density,
            keypoints: mesh.keypoints.len(),
            triangles: mesh.triangles.len(),
            error: mesh.error(shell),
        }
    }

    /// Builds and measures the mesh of a layer.
    pub fn of(choice: MeshChoice) -> Self {
        Self::new(choice.mapping, choice.shell, choice.density(), choice.grid)
    }
}

/// A positive number or 0, to three significant figures.
pub fn three_figures(value: f64) -> String {
    let places = if value > 0.0 { (2.0 - value.log10().floor()).max(0.0) as usize } else { 0 };
    format!("{value:.places$}")
}

/// An angle to three significant figures, with the degree sign.
pub fn degrees(angle: f64) -> String {
    format!("{}°", three_figures(angle))
}

/// The colour of a mapping's curve.
pub fn colour_of(mapping: Mapping) -> Colour {
    match mapping {
        Mapping::Paper => Colour([0xee, 0x6c, 0x30]),
        Mapping::Adaptive => Colour([0x2a, 0x94, 0xe8]),
        Mapping::Exact => Colour([0x3c, 0xa8, 0x5c]),
    }
}

/// Where a count lies on the keypoint axis, from 0 at the left to 1.
pub fn keypoint_place(keypoints: f64) -> f32 {
    let [left, right] = KEYPOINT_DECADES;
    ((keypoints.log10() - left) / (right - left)).clamp(0.0, 1.0) as f32
}

/// An upright logarithmic axis between two powers of ten.
#[derive(Clone, Copy, Debug)]
pub struct LogAxis {
    bottom: i32,
    top: i32,
    unit: &'static str,
}

impl LogAxis {
    /// The shortest that holds `values`.
    pub fn around(values: impl Iterator<Item = f64> + Clone, unit: &'static str) -> Self {
        let powers = values.map(|value| value.max(LEAST_VALUE).log10());
        let bottom = powers.clone().fold(f64::INFINITY, f64::min).floor() as i32;
        let top = powers.fold(f64::NEG_INFINITY, f64::max).ceil() as i32;
        Self { bottom, top: top.max(bottom + 1), unit }
    }

    /// Where a value lies, from 0 at the top to 1.
    pub fn place(self, value: f64) -> f32 {
        let below_top = f64::from(self.top) - value.log10();
        (below_top / f64::from(self.top - self.bottom)).clamp(0.0, 1.0) as f32
    }

    /// The powers of ten from the top down, with their labels.
    pub fn ticks(self) -> impl ExactSizeIterator<Item = (f64, String)> {
        let unit = self.unit;
        (self.bottom..self.top + 1).rev().map(move |power| {
            let value = 10_f64.powi(power);
            // The places are stated, since `powi` is not exact on every system.
            let places = (-power).max(0) as usize;
            let label = if power < LONGEST_DECIMAL {
                format!("1e{power}{unit}")
            } else {
                format!("{value:.places$}{unit}")
            };
            (value, label)
        })
    }
}

/// Both meshes, measured at each of [`DENSITIES`] on one shell.
#[derive(Clone, Debug)]
pub struct ErrorCurves {
    points: [Vec<Measured>; 2],
    /// An axis in degrees that holds every error.
    pub axis: LogAxis,
}

impl ErrorCurves {
    /// Measures both meshes. It takes some tenths of a second.
    pub fn new(shell: Shell, grid: PaperGrid) -> Self {
        let curve = |mapping| DENSITIES.map(|density| Measured::new(mapping, shell, density, grid)).to_vec();
        let points = MESHES.map(curve);
        let errors = points.iter().flatten().map(|point| point.error.rms_deg);
        Self { axis: LogAxis::around(errors.chain([TOP_ERROR]), "°"), points }
    }

    /// The paper's curve, then ours.
    pub fn each(&self) -> impl Iterator<Item = (Mapping, &[Measured])> {
        MESHES.into_iter().zip(self.points.iter().map(Vec::as_slice))
    }
}
