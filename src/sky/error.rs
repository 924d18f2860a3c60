//! What can go wrong with a sky.

use super::{Invalid, OutOfMemory};
use crate::gl::GlError;
use std::path::PathBuf;

/// Why a sky could not be made or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SkyError {
    /// A setting is out of range.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The GPU refused.
    #[error(transparent)]
    Gl(#[from] GlError),
    /// The images are too large for the memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// A host's matrices are not those of a camera.
    #[error("the view and the projection must be finite, and those of a camera with perspective")]
    NoPerspective,
    /// A layer names an image that [`Images`](super::Images) does not hold.
    #[error("the image {} has not been loaded", .0.display())]
    NotLoaded(PathBuf),
}
