//! The six faces of a cube map, in the OpenGL, KTX and DDS convention.
//!
//! The cube's +X is east, +Y up and +Z north, so a world direction (x, y, z) is looked up as (x, z, y).
//!
//! ```text
//!            +------+
//!            |  py  |
//!            |  up  |
//!     +------+------+------+------+
//!     |  nx  |  pz  |  px  |  nz  |
//!     | west | north| east | south|
//!     +------+------+------+------+
//!            |  ny  |
//!            | down |
//!            +------+
//! ```

use glam::{DMat3, DVec2, DVec3};

/// One face of the cube, in OpenGL's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// East.
    Px,
    /// West.
    Nx,
    /// Up.
    Py,
    /// Down.
    Ny,
    /// North.
    Pz,
    /// South.
    Nz,
}

impl Face {
    /// Every face, in OpenGL's order.
    pub const ALL: [Self; 6] = [Self::Px, Self::Nx, Self::Py, Self::Ny, Self::Pz, Self::Nz];
    /// The side faces from left to right in the unfolded cube.
    pub const SIDES: [Self; 4] = [Self::Nx, Self::Pz, Self::Px, Self::Nz];

    /// `px`, `nx` and so on.
    pub fn name(self) -> &'static str {
        ["px", "nx", "py", "ny", "pz", "nz"][self as usize]
    }

    /// `east`, `west` and so on.
    pub fn heading(self) -> &'static str {
        ["east", "west", "up", "down", "north", "south"][self as usize]
    }

    /// The face's column and row in the unfolded cube.
    pub fn cross_cell(self) -> [u32; 2] {
        [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]][self as usize]
    }

    /// Columns: the world directions of the picture's right, its down, and its centre.
    pub fn basis(self) -> DMat3 {
        let [east, north, up] = DVec3::AXES;
        let (right, down, centre) = match self {
            Self::Px => (-north, -up, east),
            Self::Nx => (north, -up, -east),
            Self::Py => (east, north, up),
            Self::Ny => (east, -north, -up),
            Self::Pz => (east, -up, north),
            Self::Nz => (-east, -up, -north),
        };
        DMat3::from_cols(right, down, centre)
    }

    /// The point of the cube at `at`, which runs from (−1, −1) at the top left to (1, 1).
    pub fn direction(self, at: DVec2) -> DVec3 {
        self.basis() * at.extend(1.0)
    }

    /// The face that `direction` meets, and where: the inverse of [`direction`](Self::direction).
    pub fn locate(direction: DVec3) -> (Self, DVec2) {
        let axis = direction.abs().max_position();
        let [positive, negative] = [[Self::Px, Self::Nx], [Self::Pz, Self::Nz], [Self::Py, Self::Ny]][axis];
        let face = if direction[axis] < 0.0 { negative } else { positive };
        let local = face.basis().transpose() * direction;
        (face, local.truncate() / local.z)
    }
}
