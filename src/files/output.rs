//! Which files may be replaced: skycube's own and empty ones, others only by force, and an input never.

use super::batch::Batch;
use super::mark::Mark;
use super::stream::Stream;
use super::{FileError, paths};
use crate::sky::SkySettings;
use std::path::{Path, PathBuf};

/// Writes files. It replaces only those that skycube wrote and empty ones, and never one that is being read.
#[derive(Clone, Debug, Default)]
pub struct Output {
    inputs: Vec<PathBuf>,
    forced: bool,
}

impl Output {
    /// An output that will not replace any image of `sky`.
    pub fn sparing(sky: &SkySettings) -> Self {
        Self::default().also_sparing(sky.layers.iter().filter_map(|layer| layer.image.path()))
    }

    /// Spares `inputs` too.
    pub fn also_sparing<'a>(mut self, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        self.inputs.extend(inputs.into_iter().filter_map(|input| input.canonicalize().ok()));
        self
    }

    /// If `forced`, read-only files and those of other programs are replaced too. Inputs are still spared.
    pub fn forced(self, forced: bool) -> Self {
        Self { forced, ..self }
    }

    /// Refuses the first of `paths` that may not be written.
    pub fn check(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), FileError> {
        for path in paths {
            self.target(path.as_ref())?;
        }
        Ok(())
    }

    /// Writes all of `files`, making their folders. If any cannot be written, nothing changes.
    pub fn write(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), FileError> {
        let batch = Batch::default();
        self.stage(files, &batch)?;
        batch.commit()
    }

    /// Begins a file that is too long to hold in memory.
    pub fn stream(&self, path: &Path) -> Result<Stream, FileError> {
        Stream::replacing(path, self.target(path)?)
    }

    /// Adds `files` to `batch`.
    pub(super) fn stage(&self, files: &[(PathBuf, Vec<u8>)], batch: &Batch) -> Result<(), FileError> {
        for (path, bytes) in files {
            batch.add(self.target(path)?, bytes).map_err(|error| FileError::writing(path, error))?;
        }
        Ok(())
    }

    /// The file that writing to `path` would make or replace, with links followed, if that is allowed.
    pub(super) fn target(&self, path: &Path) -> Result<PathBuf, FileError> {
        let refuse = |cause: &str| Err(FileError::writing(path, cause));
        let real = paths::resolve(path).map_err(|error| FileError::writing(path, error))?;
        let existing = match real.symlink_metadata() {
            Ok(existing) => existing,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(real),
            Err(error) => return Err(FileError::writing(path, error)),
        };
        if self.inputs.contains(&real) {
            refuse("it is an input; choose another name")
        } else if existing.is_symlink() {
            refuse("it is a link that leads nowhere")
        } else if !existing.is_file() {
            refuse("it exists and is not an ordinary file")
        } else if self.forced {
            Ok(real)
        } else if existing.permissions().readonly() {
            refuse("it is read-only; choose another name, or replace it with --force")
        } else if existing.len() > 0 && Mark::of(&real).is_none() {
            refuse("it is not marked as skycube's own; choose another name, or replace it with --force")
        } else {
            Ok(real)
        }
    }
}
