//! Writing files whole or not at all: each is written under a temporary name and then renamed.

use super::{FileError, folder_of};
use crate::sky::SkySettings;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageBuffer, PixelWithColorType};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

/// The temporary files that exist now. Renaming holds the lock too, so a group is never left half renamed.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every half-written file and exits with `code`. It is for a Ctrl-C handler.
pub fn abandon_writes(code: i32) -> ! {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        // Nothing more can be done about one that will not go.
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(code)
}

/// Encodes a PNG, quickly unless `small`.
pub fn encode_png<P: PixelWithColorType<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    small: bool,
) -> Vec<u8> {
    let (mut bytes, effort) =
        (Vec::new(), if small { CompressionType::Default } else { CompressionType::Fast });
    let encoder = PngEncoder::new_with_quality(&mut bytes, effort, FilterType::Adaptive);
    image.write_with_encoder(encoder).expect("an 8-bit image with pixels can be encoded in memory");
    bytes
}

/// Writes files, refusing to replace those that are being read.
#[derive(Clone, Debug, Default)]
pub struct Output {
    inputs: Vec<PathBuf>,
}

impl Output {
    /// An output that will not replace any image of `sky`.
    pub fn sparing(sky: &SkySettings) -> Self {
        sky.layers.iter().filter_map(|layer| layer.image.path()).fold(Self::default(), Self::also_sparing)
    }

    /// Spares `input` too.
    pub fn also_sparing(mut self, input: &Path) -> Self {
        self.inputs.extend(input.canonicalize());
        self
    }

    /// Writes all of `files`, making their folders. If any cannot be written, none is.
    pub fn write(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), FileError> {
        let targets = files.iter().map(|(path, _)| self.target(path)).collect::<Result<Vec<_>, _>>()?;
        let stage = |(target, (path, bytes)): (&PathBuf, &(PathBuf, Vec<u8>))| {
            Staged::new(target, bytes).map_err(|error| FileError::writing(path, error))
        };
        let mut staged = targets.iter().zip(files).map(stage).collect::<Result<Vec<_>, _>>()?;
        let _renaming = unfinished();
        staged.iter_mut().zip(&targets).try_for_each(|(staged, target)| {
            std::fs::rename(&staged.0, target).map_err(|error| FileError::writing(target, error))
        })
    }

    /// The file that writing to `path` would replace or make, with links followed.
    pub fn target(&self, path: &Path) -> Result<PathBuf, FileError> {
        match path.canonicalize() {
            Ok(real) if self.inputs.contains(&real) => {
                Err(FileError::writing(path, "it is an input; choose another name"))
            }
            Ok(real) if !real.is_file() => {
                Err(FileError::writing(path, "it exists and is not an ordinary file"))
            }
            Ok(real) => Ok(real),
            Err(_) => Ok(path.into()),
        }
    }
}

/// Writes `bytes` to the first of `STEM-001.EXTENSION`, `STEM-002.EXTENSION`… that does not exist, and
/// returns its name.
pub fn write_new(stem: &Path, extension: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let name = |number: u32| PathBuf::from(format!("{}-{number:03}.{extension}", stem.display()));
    let staged = Staged::new(&name(1), bytes).map_err(|error| FileError::writing(&name(1), error))?;
    let mut temporary =
        TempPath::try_from_path(&staged.0).map_err(|error| FileError::writing(&name(1), error))?;
    let mut number = 1;
    loop {
        match temporary.persist_noclobber(name(number)) {
            Ok(()) => return Ok(name(number)),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => temporary = taken.path,
            Err(failure) => return Err(FileError::writing(&name(number), failure.error)),
        }
        number += 1;
    }
}

/// A finished file under a temporary name, which is deleted on drop if it has not been renamed.
struct Staged(TempPath);

impl Staged {
    fn new(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        std::fs::create_dir_all(folder_of(target))?;
        let (mut file, staged) = {
            let mut unfinished = unfinished();
            // Made like any other file, since the crate's own would be readable by its owner alone.
            let create = |path: &Path| std::fs::File::create_new(path);
            let (file, path) =
                tempfile::Builder::new().prefix(".skycube-").make_in(folder_of(target), create)?.into_parts();
            unfinished.push(path.to_path_buf());
            (file, Self(path))
        };
        file.write_all(bytes)?;
        if let Ok(replaced) = target.metadata() {
            file.set_permissions(replaced.permissions())?;
            // A crash must not leave an empty file where a good one was.
            file.sync_data()?;
        }
        Ok(staged)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let mut unfinished = unfinished();
        // After a rename there is nothing here to remove.
        let _ = std::fs::remove_file(&self.0);
        unfinished.retain(|path| *path != *self.0);
    }
}
