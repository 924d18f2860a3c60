//! Which keypoint mesh a layer gets.

use super::Auto;
use crate::mapping::{Mapping, Mesh, Shell};

/// Everything that decides a mesh. It is cheap to make and compare, so a mesh is rebuilt only when it differs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshChoice {
    /// The layer's shell, as the viewer sees it.
    pub shell: Shell,
    /// The mapping.
    pub mapping: Mapping,
    /// The density asked for.
    pub density: Auto<u32>,
    /// The face size, which an automatic density suits.
    pub face_size: u32,
}

impl MeshChoice {
    /// The density, with `auto` worked out.
    pub fn density(self) -> u32 {
        self.density.fixed().unwrap_or_else(|| self.mapping.auto_density(self.shell, self.face_size))
    }

    /// Builds the mesh.
    pub fn build(self) -> Mesh {
        self.mapping.mesh(self.shell, self.density())
    }
}
