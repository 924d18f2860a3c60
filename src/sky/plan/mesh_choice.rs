//! Which keypoint mesh a layer gets.

use crate::mapping::{Mapping, Mesh, PaperGrid, Shell};
use crate::setting::Auto;

/// Everything that decides a mesh. It is cheap to make and compare, so a mesh is rebuilt only when it differs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshChoice {
    /// The layer's shell, as the viewer sees it.
    pub shell: Shell,
    /// The mapping.
    pub mapping: Mapping,
    /// The density asked for.
    pub density: Auto<u32>,
    /// The rows and diagonals, if the mapping is the paper's.
    pub grid: PaperGrid,
    /// The face size, which an automatic density suits.
    pub face_size: u32,
}

/// A mesh serves a shell whose r is within this many times r, as a logarithm, of the one that it was fitted to.
/// A stretched shell differs from the true one by that over r, so this is the same small error on any planet.
const SLACK_PER_DEPTH: f64 = 0.002;
const MOST_SLACK: f64 = 0.05;

impl MeshChoice {
    /// A bound on any factor from [`stretch_to`](Self::stretch_to), and on its reciprocal.
    pub const MOST_STRETCH: f64 = 1.0 + MOST_SLACK;

    /// The factor on x and y with which this mesh serves for `wanted`, if it does. The paper's mesh is the same
    /// for every shell. Ours follows its shell, and shells of nearly one depth differ by little but their width.
    pub fn stretch_to(self, wanted: Self) -> Option<f64> {
        if self != (Self { shell: self.shell, ..wanted }) {
            return None;
        }
        if self.mapping == Mapping::Paper {
            return Some(1.0);
        }
        let slack = (SLACK_PER_DEPTH * self.shell.depth()).min(MOST_SLACK);
        let change = (wanted.shell.depth() / self.shell.depth()).ln();
        (change.abs() <= slack).then(|| wanted.shell.horizon() / self.shell.horizon())
    }

    /// The density, with `auto` worked out.
    pub fn density(self) -> u32 {
        self.density.fixed().unwrap_or_else(|| self.mapping.auto_density(self.shell, self.face_size))
    }

    /// Builds the mesh.
    pub fn build(self) -> Mesh {
        self.mapping.mesh(self.shell, self.density(), self.grid)
    }
}
