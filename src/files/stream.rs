//! One file that is too long to hold in memory, or whose name is chosen only once it is whole.

use super::batch::Batch;
use super::{Cause, FileError};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// One file that is written aside bit by bit. Dropping it before [`commit`](Self::commit) changes nothing.
pub(crate) struct Stream {
    // Declared first, so that it is closed before the batch deletes it.
    file: File,
    batch: Batch,
    waiting: PathBuf,
    /// What the user calls it.
    name: PathBuf,
    place: Place,
}

enum Place {
    /// A path that is resolved.
    Exact(PathBuf),
    Numbered {
        stem: String,
        extension: String,
    },
}

fn numbered(stem: &str, number: u32, extension: &str) -> PathBuf {
    format!("{stem}-{number:03}.{extension}").into()
}

impl Stream {
    /// It will be the first of `STEM-001.EXTENSION`, `STEM-002.EXTENSION`… that does not exist by then.
    pub fn numbered(stem: &str, extension: &str) -> Result<Self, FileError> {
        let name = numbered(stem, 1, extension);
        let place = Place::Numbered { stem: stem.into(), extension: extension.into() };
        Self::begin(&name, &Path::new(".").join(&name), place)
    }

    /// It will be `target`, to which `name` resolves.
    pub(super) fn replacing(name: &Path, target: PathBuf) -> Result<Self, FileError> {
        Self::begin(name, &target, Place::Exact(target.clone()))
    }

    fn begin(name: &Path, near: &Path, place: Place) -> Result<Self, FileError> {
        let batch = Batch::default();
        let (waiting, file) = batch.create_aside(near).map_err(|error| FileError::writing(name, error))?;
        Ok(Self { file, batch, waiting, name: name.into(), place })
    }

    /// It must be flushed before the commit.
    pub(super) fn writer(&self) -> Result<BufWriter<File>, FileError> {
        self.file.try_clone().map(BufWriter::new).map_err(|error| self.failure(error))
    }

    pub(super) fn failure(&self, cause: impl Into<Cause>) -> FileError {
        FileError::writing(&self.name, cause)
    }

    /// Puts the file in its place, and returns its name.
    pub(super) fn commit(self) -> Result<PathBuf, FileError> {
        let Self { file, batch, waiting, name, place } = self;
        let failure = |error| FileError::writing(&name, error);
        match place {
            Place::Exact(target) => {
                batch.adopt(waiting, file, target).map_err(failure)?;
                batch.commit()?;
                Ok(name)
            }
            Place::Numbered { stem, extension } => {
                drop(file);
                take_free_number(TempPath::try_from_path(waiting).map_err(failure)?, &stem, &extension)
            }
        }
    }
}

fn take_free_number(mut waiting: TempPath, stem: &str, extension: &str) -> Result<PathBuf, FileError> {
    let mut number = 1;
    loop {
        let name = numbered(stem, number, extension);
        match waiting.persist_noclobber(&name) {
            Ok(()) => return Ok(name),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => waiting = taken.path,
            Err(failure) => return Err(FileError::writing(&name, failure.error)),
        }
        number += 1;
    }
}

/// Writes `bytes` to a [numbered](Stream::numbered) file, and returns its name.
pub fn write_new(stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let mut stream = Stream::numbered(stem, extension)?;
    stream.file.write_all(bytes).map_err(|error| stream.failure(error))?;
    stream.commit()
}
