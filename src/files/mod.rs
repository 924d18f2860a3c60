//! Images in, cube maps out, and scene files. Every file is written whole or not at all.

mod batch;
mod containers;
mod export;
#[cfg(feature = "app")]
mod flight;
mod layouts;
mod load;
mod mark;
mod output;
mod paths;
mod png;
mod scene_file;
mod tone;

#[cfg(feature = "app")]
pub(crate) use batch::abandon_writes;
pub use batch::write_new;
pub use export::{Export, Format, Layout};
#[cfg(feature = "app")]
pub(crate) use flight::Flight;
pub use load::{MAX_PIXELS, load_image, load_images};
pub use output::Output;
pub use png::encode_png;
pub use scene_file::{load_scene, save_scene};
#[cfg(feature = "app")]
pub(crate) use tone::to_srgb;

use std::error::Error;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written.
type Cause = Box<dyn Error + Send + Sync>;

/// A file that could not be read or written. Its message is one whole line, which ends with that of its source.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {}", path.display(), cause.to_string().trim().replace('\n', " "))]
pub struct FileError {
    /// `read` or `write`.
    pub action: &'static str,
    /// The file.
    pub path: PathBuf,
    /// Why not.
    #[source]
    pub cause: Cause,
}

impl FileError {
    fn reading(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { action: "read", path: path.into(), cause: cause.into() }
    }

    fn writing(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { action: "write", ..Self::reading(path, cause) }
    }
}
