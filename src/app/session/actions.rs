//! Doing what the user asks for beyond a change of setting, and asking first where it would lose something.

use super::Session;
use crate::app::browse;
use crate::app::loading::{self, Job};
use crate::app::panel::{Action, Prompt};
use crate::app::update_times::UpdateTimes;
use crate::files::{self, Export, Output};
use crate::memory;
use crate::scene::Settings;
use crate::sky::{Auto, ImageSource, Options, Sky, SkySettings, Sun};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};

impl Session {
    /// Opens a scene file, or an image for the sky. While the figure 6 view is open, an image is a scan for it.
    /// A scene waits for the user's consent if there are unsaved changes.
    pub fn open(&mut self, path: &Path) {
        let is_scene = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_scene {
            self.request(Action::LoadScene(path.into()));
        } else if self.panel.figure.open {
            self.panel.figure.load_scan(path);
        } else {
            self.request(Action::OpenSky(path.into()));
        }
    }

    /// Performs `action`, or asks for consent if it needs that.
    pub(in crate::app) fn request(&mut self, action: Action) {
        match self.question(&action) {
            Some((question, consent)) => self.panel.prompt = Some(Prompt { question, consent, action }),
            None => self.perform(action, false),
        }
    }

    /// What to ask before `action`, and the label of the button that agrees.
    fn question(&self, action: &Action) -> Option<(String, &'static str)> {
        let over_changes = |what: String| {
            if self.history.revision() == self.saved {
                return None;
            }
            Some((format!("You have unsaved changes. Load {what} over them?"), "Load it"))
        };
        let over_file = |paths: &[PathBuf]| {
            let existing = paths.iter().find(|path| path.exists())?;
            Some((format!("{} exists already.", existing.display()), "Replace it"))
        };
        match action {
            Action::LoadScene(path) if path.exists() => over_changes(path.display().to_string()),
            Action::Restore => over_changes("the last run's settings".into()),
            Action::SaveScene(path) => over_file(std::slice::from_ref(path)),
            Action::Export(export) => over_file(&export.paths()),
            _ => None,
        }
    }

    /// With the user's `consent`, a file that skycube did not write is replaced too.
    fn perform(&mut self, action: Action, consent: bool) {
        match action {
            Action::Confirmed(action) => self.perform(*action, true),
            Action::TimeUpdates => self.update_times = UpdateTimes::Wanted,
            Action::Blend => self.stage.blend_next_change(),
            Action::Undo => self.history.undo(&mut self.settings),
            Action::Redo => self.history.redo(&mut self.settings),
            Action::Quit => self.wants_to_quit = true,
            Action::Record => self.wants_recording = !self.wants_recording,
            Action::SizeText(size) => {
                self.panel.text_size = size;
                if let Err(error) = size.keep() {
                    self.panel.report(Err(error).context("the text size will not be kept"));
                }
            }
            Action::Browse(_) if self.browsing.is_some() => {
                self.panel.report(Ok("A file dialog is open already.".into()));
            }
            Action::Browse(purpose) => self.browsing = Some(browse::start(purpose)),
            Action::Choose(purpose, path) => match self.panel.choose(purpose, path) {
                Ok(Some(action)) => self.request(action),
                Ok(None) => {}
                Err(error) => self.panel.report(Err(error)),
            },
            Action::Restore => {
                if let Some(offered) = self.panel.offer.take() {
                    self.step(|settings| *settings = offered);
                }
            }
            Action::OpenSky(path) => {
                self.open_image(&path, |sky| sky.show_only(path.clone().into()));
            }
            Action::OpenImage(index, _) if index >= self.settings.sky.layers.len() => {
                self.panel.report(Err(anyhow!("the layer was removed while its image was being chosen")));
            }
            Action::OpenImage(index, path) => {
                self.open_image(&path, |sky| sky.layers[index].image = ImageSource::from(path.clone()));
            }
            Action::LoadScene(path) => {
                let result = self.load_scene(&path);
                self.panel.report(result);
            }
            Action::SaveScene(path) => {
                let result = self.save_scene(&path, consent);
                self.panel.report(result);
            }
            Action::Export(export) => {
                let result = self.export(export, consent);
                self.panel.report(result);
            }
        }
    }

    /// Makes a change that is one step to undo.
    pub(super) fn step(&mut self, change: impl FnOnce(&mut Settings)) {
        self.history.close(&self.settings);
        let before = self.settings.clone();
        change(&mut self.settings);
        self.settings.pin_static_side();
        self.history.record(&before, &self.settings);
        self.history.close(&self.settings);
    }

    /// Reads an image that `change` names, even if it is the present one, which the user may have edited. The sun of
    /// the last picture gives way to its own.
    fn open_image(&mut self, path: &Path, change: impl FnOnce(&mut SkySettings)) {
        let pictured = self.shown.sky.pictured_sun(&self.images);
        self.step(|settings| {
            change(&mut settings.sky);
            if pictured == Some(settings.sky.sun) {
                settings.sky.sun = Sun::default();
            }
        });
        self.wants_pictured_sun = true;
        let mut others = self.images.clone();
        others.retain(|held| held != path);
        self.loading = Some(loading::prepare(&self.settings.sky, others, self.gpu.caps()));
    }

    fn load_scene(&mut self, path: &Path) -> Result<String> {
        let loaded = files::load_scene(path)?;
        self.step(|settings| *settings = loaded);
        self.saved = self.history.revision();
        Ok(format!("Loaded {}", path.display()))
    }

    fn save_scene(&mut self, path: &Path, forced: bool) -> Result<String> {
        files::save_scene(&self.shown, path, forced)?;
        self.saved = self.history.accepted_revision();
        Ok(format!("Saved {}", path.display()))
    }

    /// Draws a standard cube map of the sky that the panel previews, and encodes it in the background.
    fn export(&mut self, export: Export, forced: bool) -> Result<String> {
        ensure!(self.exporting.is_none(), "the last export is still being written");
        let side = self.panel.preview.side(&self.shown);
        let on_screen = self.stage.skies().zip(self.shown.sides()).nth(side);
        let (previewed, (mapping, viewer)) = on_screen.context("there is no sky to export")?;
        let settings = SkySettings {
            mapping,
            density: self.shown.density(),
            ratio: self.shown.ratio(),
            size: Auto::Fixed(previewed.settings().face_size()),
            ..self.shown.sky.clone()
        };
        let output = Output::sparing(&settings).forced(forced);
        output.check(export.paths())?;
        memory::ensure(export.working_bytes(settings.face_size()), || "the export".into())?;
        let options = Options {
            paint: self.shown.compare.paint,
            half_float: export.format.is_hdr(),
            ..Options::default()
        };
        let mut sky = Sky::new(&self.gpu, &settings, &self.images, options)?;
        sky.redraw(&viewer)?;

        let faces = sky.read();
        self.gpu.check()?;
        let name = match self.panel.preview.side_name(&self.shown) {
            Some(side) => format!("{}: {side}", export.path.display()),
            None => export.path.display().to_string(),
        };
        let done = format!("Exported {name}");
        self.exporting = Some(Job::start(move || {
            export.write(&faces, &output)?;
            Ok(done)
        }));
        Ok(format!("Writing {name}…"))
    }
}
