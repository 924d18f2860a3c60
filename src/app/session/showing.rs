//! Showing the settings that the user asks for, or the last good ones while those load or if they fail.

use super::Session;
use crate::app::loading::{self, Job};
use crate::app::panel::Notice;
use crate::gl::Framebuffer;
use crate::scene::{Pace, Settings};
use anyhow::Result;
use std::time::{Duration, Instant};

/// How long a frame waits for an image before it goes on with the last sky.
const IMAGE_PATIENCE: Duration = Duration::from_millis(120);

impl Session {
    pub(super) fn draw_scene(&mut self, target: &Framebuffer) -> Result<()> {
        self.collect_images();
        self.collect_writes();
        if self.loading.is_none() {
            match self.draw_settings(target, false) {
                Ok(()) => {
                    self.shown.clone_from(&self.settings);
                    self.history.accept();
                    self.images.retain(|path| self.shown.sky.names(path));
                    return Ok(());
                }
                Err(error) => self.give_up(error),
            }
        }
        self.follow_viewer();
        self.draw_settings(target, true)
    }

    fn draw_settings(&mut self, target: &Framebuffer, last_good: bool) -> Result<()> {
        let settings = if last_good { &self.shown } else { &self.settings };
        let timed = self.panel.shown && self.meter.wants_update_timed();
        let finished = || {
            self.gpu.finish();
            Instant::now()
        };
        let start = if timed { Some(finished()) } else { None };
        self.stage.shows_whole_cube = self.pace == Pace::Still || self.panel.figure.open;
        if self.stage.update(settings, &self.images, target.size())? {
            self.meter.count_update(start.map(|start| finished() - start));
        }
        if self.panel.shown
            && let Some(unfolded) = &self.unfolded
        {
            let side = self.panel.preview.side(settings);
            self.stage.unfold(side, self.panel.preview.mesh, unfolded)?;
            self.panel.figure.draw(&mut self.stage, side, settings, &self.images)?;
        }
        Ok(self.stage.draw(settings, target)?)
    }

    /// Lets the last good picture keep up with the user's travel.
    fn follow_viewer(&mut self) {
        let followed =
            Settings { viewer: self.settings.viewer, camera: self.settings.camera, ..self.shown.clone() };
        if followed.validate().is_ok() {
            self.shown = followed;
        }
    }

    /// Goes back to the last good settings, and says why.
    fn give_up(&mut self, error: anyhow::Error) {
        self.follow_viewer();
        self.settings.clone_from(&self.shown);
        self.history.refuse(&mut self.settings);
        self.shown.clone_from(&self.settings);
        self.panel.notice = Some(Notice::fault(error));
    }

    /// Says what was assumed of the images.
    pub(in crate::app) fn tell_of_images(&mut self) {
        let notes = self.images.notes(&self.settings.sky, self.gpu.caps());
        // A command that draws a still has logged them itself.
        if self.pace == Pace::Live {
            notes.iter().for_each(|note| log::warn!("{note}"));
        }
        self.panel.notice = (!notes.is_empty()).then(|| Notice::news(notes.join("\n")));
    }

    /// Starts loading any images that the settings lack, and takes them once they are ready.
    fn collect_images(&mut self) {
        let sky = &self.settings.sky;
        let caps = self.gpu.caps();
        let mut patience = self.patience(Duration::ZERO);
        if self.loading.is_none() && sky.validate().is_ok() && !self.images.are_prepared(sky, caps) {
            self.loading = Some(loading::prepare(sky, self.images.clone(), caps));
            patience = self.patience(IMAGE_PATIENCE);
        }
        match Job::finish(&mut self.loading, patience) {
            Some(Ok(images)) => {
                self.images = images;
                self.tell_of_images();
                if std::mem::take(&mut self.wants_pictured_sun) {
                    let images = self.images.clone();
                    self.step(|settings| settings.sky.take_sun_from(&images));
                }
                // The user may have asked for something else meanwhile.
                self.collect_images();
            }
            Some(Err(error)) => self.give_up(error),
            None => {}
        }
    }
}
