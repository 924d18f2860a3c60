//! The host's axes.

use glam::{Mat3, Vec3};

/// Which way a host's x, y and z point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// East, north and up.
    #[default]
    ZUp,
    /// East, up and south, as is usual in OpenGL.
    YUp,
    /// East, up and north, as is usual in Direct3D. These are the cube map's own.
    YUpLeftHanded,
}

impl Axes {
    /// From east, north and up to these. Its transpose is its inverse.
    pub(in crate::sky) fn of_world(self) -> Mat3 {
        match self {
            Self::ZUp => Mat3::IDENTITY,
            Self::YUp => Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
            Self::YUpLeftHanded => Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y),
        }
    }

    /// From a direction in these axes to its look-up in the cube map.
    pub fn to_cube(self) -> Mat3 {
        Self::YUpLeftHanded.of_world() * self.of_world().transpose()
    }
}
