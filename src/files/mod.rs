//! Reading images. For the app there are also cube maps out and scene files, each written whole or not at all.

mod load;

pub use load::{decode_image, load_image, load_images};

#[cfg(feature = "app")]
mod batch;
#[cfg(feature = "app")]
mod clip;
#[cfg(feature = "app")]
mod containers;
#[cfg(feature = "app")]
mod export;
#[cfg(feature = "app")]
mod flight;
#[cfg(feature = "app")]
mod hdr;
#[cfg(feature = "app")]
mod layouts;
#[cfg(feature = "app")]
mod mark;
#[cfg(feature = "app")]
mod output;
#[cfg(feature = "app")]
mod palette;
#[cfg(feature = "app")]
mod paths;
#[cfg(feature = "app")]
mod png;
#[cfg(any(feature = "app", feature = "capi"))]
mod scene_file;
#[cfg(feature = "app")]
mod stream;

#[cfg(feature = "capi")]
pub(crate) use {
    load::check_size,
    scene_file::{parse_scene, scene_text},
};

#[cfg(feature = "app")]
pub(crate) use {
    batch::abandon_writes,
    clip::{Clip, ClipFormat},
    export::{Export, Format, Samples},
    flight::Flight,
    layouts::Layout,
    mark::encode_svg,
    output::Output,
    png::{encode_png, encode_small_png},
    scene_file::{load_scene, save_scene},
    stream::{Stream, write_new},
};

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
