//! The settings that the window keeps from one run to the next, as a scene in the user's state folder.

use super::history::Revision;
use crate::files::{FileError, load_scene, save_scene};
use crate::scene::Settings;
use crate::sky::ImageSource;
use std::path::PathBuf;

/// Where the window keeps things, if the user has a home.
pub(super) fn folder() -> Option<PathBuf> {
    // Only Linux has a folder for state.
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("skycube"))
}

pub(super) struct Kept {
    path: PathBuf,
    /// The revision last written. Until the user changes something, the file is the last run's.
    written: Option<Revision>,
    failed: bool,
}

impl Kept {
    /// Finds the file's place, if the user has a home.
    pub fn locate() -> Option<Self> {
        Some(Self { path: folder()?.join("last-scene.toml"), written: None, failed: false })
    }

    /// What the last run kept.
    pub fn read(&self) -> Option<Settings> {
        if !self.path.exists() {
            return None;
        }
        let mut settings = match load_scene(&self.path) {
            Ok(settings) => settings,
            Err(error) => {
                log::warn!("{error}");
                return None;
            }
        };
        // The panel shows these paths, which need not lead through the state folder.
        for layer in &mut settings.sky.layers {
            if let Some(Ok(real)) = layer.image.path().map(std::path::Path::canonicalize) {
                layer.image = ImageSource::File(real);
            }
        }
        Some(settings)
    }

    /// Writes `settings` if they are a new revision. Only the first failure is an error, so that it is said once.
    pub fn follow(&mut self, settings: &Settings, revision: Revision) -> Result<(), FileError> {
        if revision == self.written.unwrap_or_default() {
            return Ok(());
        }
        self.written = Some(revision);
        match save_scene(settings, &self.path, true) {
            Err(error) if !self.failed => {
                self.failed = true;
                Err(error)
            }
            _ => Ok(()),
        }
    }

    /// Writes `settings` with the place where the user ended up, unless this run changed nothing.
    pub fn finish(self, settings: &Settings, revision: Revision) -> Result<(), FileError> {
        if self.written.is_none() && revision == Revision::default() {
            return Ok(());
        }
        save_scene(settings, &self.path, true)
    }
}
