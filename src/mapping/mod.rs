//! The maths that ties directions to places in a cloud image. Nothing here calls OpenGL.
//!
//! The world's axes are x east, y north, z up. On a [`Planet`] lengths are in metres. On a [`Shell`] and in
//! its meshes they are in cloud heights: the viewer is at the origin
//! and the clouds are at height 1 straight above.

mod adaptive;
mod cube_image;
mod error;
mod face;
mod mesh;
mod paper;
mod planet;
mod polygon;
mod refine;
mod rings;
mod shell;
mod spiral;
mod trace;
pub(crate) mod weather;

pub use cube_image::{CubeImage, Picture, decode_srgb, encode_srgb, from_srgb, paint, to_srgb};
pub use error::MeshError;
pub use face::Face;
pub use mesh::{Keypoint, Mesh};
pub use paper::{Diagonals, LOWEST_ROW, PaperGrid, keypoint_budget};
pub use planet::{Planet, Ray, Side};
pub use polygon::clipped;
pub use shell::Shell;
pub use spiral::{spiral_on_disc, spiral_on_sphere};
pub use trace::{Trace, on_cube};

/// The paper's ratio of the shell's radius to the planet's.
pub const PAPER_RATIO: f64 = 61.0 / 60.0;
/// The density of the paper's own mesh, which has 25 keypoints.
pub const PAPER_DENSITY: u32 = 2;
/// The highest keypoint density.
pub const MAX_DENSITY: u32 = 128;

/// How a direction finds its place in the cloud image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mapping {
    /// The paper's grid of keypoints on the cube
    Paper,
    /// At most as many keypoints, placed to minimise the error
    #[default]
    Adaptive,
    /// No keypoints: the shell is solved for each pixel
    Exact,
}

impl Mapping {
    /// Every mapping, from the least accurate to the most.
    pub(crate) const ALL: [Self; 3] = [Self::Paper, Self::Adaptive, Self::Exact];

    /// The name used by flags and scene files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Adaptive => "adaptive",
            Self::Exact => "exact",
        }
    }

    /// The keypoint mesh at `density`, which is held to 1..=[`MAX_DENSITY`]. `Exact` has an empty one.
    pub(crate) fn mesh(self, shell: Shell, density: u32, grid: PaperGrid) -> Mesh {
        let density = density.clamp(1, MAX_DENSITY);
        match self {
            Self::Paper => paper::mesh(shell, density, grid),
            Self::Adaptive => adaptive::mesh(shell, density),
            Self::Exact => Mesh::default(),
        }
    }

    /// The density that `auto` stands for: for `Adaptive` the least whose error is within 45°/`face_size`,
    /// which is half a texel, and otherwise the paper's.
    pub(crate) fn auto_density(self, shell: Shell, face_size: u32) -> u32 {
        match self {
            Self::Adaptive => adaptive::least_density(shell, (45.0 / f64::from(face_size)).to_radians()),
            Self::Paper | Self::Exact => PAPER_DENSITY,
        }
    }
}
