//! Images in, cube maps out, and scene files. Every file is written whole or not at all.

mod containers;
mod export;
mod layouts;
mod load;
mod output;
mod scene_file;
mod tone;

pub use export::{Export, Format, Layout};
pub use load::{MAX_PIXELS, load_image, load_images};
pub use output::{Output, abandon_writes, encode_png, write_new};
pub use scene_file::{FORMAT_VERSION, load_scene, save_scene};
#[cfg(feature = "app")]
pub(crate) use tone::to_srgb;

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    /// `read` or `write`.
    pub action: &'static str,
    /// The file.
    pub path: PathBuf,
    /// Why not.
    pub cause: String,
}

impl FileError {
    fn reading(path: &Path, cause: impl Display) -> Self {
        Self { action: "read", path: path.into(), cause: cause.to_string().trim().replace('\n', " ") }
    }

    fn writing(path: &Path, cause: impl Display) -> Self {
        Self { action: "write", ..Self::reading(path, cause) }
    }
}

/// The folder that holds `path`.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
