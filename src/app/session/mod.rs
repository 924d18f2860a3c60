//! One running scene with its panel. The window and `render --panel` both draw through this.

mod actions;
mod recording;
mod showing;

use super::accuracy::Accuracy;
use super::browse::Purpose;
use super::gui::{Gui, texture_id};
use super::history::{History, Revision};
use super::kept::Kept;
use super::loading::Job;
use super::pacing::Meter;
use super::panel::{Action, Panel, Readings};
use super::recorder::Recorder;
use super::text_size::TextSize;
use super::update_times::UpdateTimes;
use crate::gl::{Framebuffer, Gpu};
use crate::scene::{Pace, Settings, Stage, Unfolded};
use crate::sky::{Images, Sky, SkySettings, Viewer};
use anyhow::Result;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long a frame waits for a mesh to be measured.
const MEASURING_PATIENCE: Duration = Duration::from_millis(3);

/// How many frames the first still picture takes, since imgui sizes its windows from the frames before.
const LAYOUT_FRAMES: i32 = 4;

/// The settings, the scene and the panel that edits them.
pub struct Session {
    /// What the user has asked for. The next frame shows it or, with a message, puts the last good one back.
    pub settings: Settings,
    /// What is on screen.
    shown: Settings,
    history: History,
    /// The revision that the run began with, or that was last loaded from a scene file or saved to one.
    saved: Revision,
    /// Only the window keeps its settings.
    kept: Option<Kept>,
    pub(super) wants_to_quit: bool,
    images: Images,
    gpu: Gpu,
    pace: Pace,
    stage: Stage,
    unfolded: Option<Unfolded>,
    pub(super) gui: Gui,
    pub(super) panel: Panel,
    pub(super) meter: Meter,
    accuracy: Accuracy,
    update_times: UpdateTimes,
    loading: Option<Job<Images>>,
    /// Whether the image that is loading was just chosen, and so may bring its sun.
    wants_pictured_sun: bool,
    exporting: Option<Job<String>>,
    browsing: Option<Job<Option<(Purpose, PathBuf)>>>,
    wants_recording: bool,
    recorder: Option<Recorder>,
    /// It outlasts the recorder, until the file is whole.
    encoding: Option<Job<String>>,
}

impl Session {
    /// Prepares the first picture, of `size`. Only one session can exist at a time, since imgui is global.
    pub fn new(gpu: &Gpu, settings: Settings, images: Images, pace: Pace, size: [u32; 2]) -> Result<Self> {
        let mut stage = Stage::new(gpu, pace)?;
        stage.update(&settings, &images, size)?;
        Ok(Self {
            shown: settings.clone(),
            settings,
            history: History::default(),
            saved: Revision::default(),
            kept: None,
            wants_to_quit: false,
            images,
            gpu: gpu.clone(),
            pace,
            stage,
            unfolded: None,
            gui: Gui::new(gpu),
            panel: Panel::default(),
            meter: Meter::default(),
            accuracy: Accuracy::new(),
            update_times: UpdateTimes::default(),
            loading: None,
            wants_pictured_sun: false,
            exporting: None,
            browsing: None,
            wants_recording: false,
            recorder: None,
            encoding: None,
        })
    }

    /// Draws the scene and the panel into `target` with no window, at `scale` pixels to the panel's unit.
    pub fn draw_still(&mut self, target: &Framebuffer, scale: f32) -> Result<()> {
        self.gui.set_view(target.size(), scale);
        let frames = (LAYOUT_FRAMES - self.gui.context.frame_count()).max(1);
        for _ in 0..frames {
            self.meter.restart();
            let began = Instant::now();
            self.frame(target)?;
            self.gpu.finish();
            self.meter.count_frame(began);
        }
        Ok(())
    }

    /// Counts a frame that began at `began` and has just been shown.
    pub(super) fn count_frame(&mut self, began: Instant) {
        self.meter.count_frame(began);
        self.stage.count_frame(began.elapsed());
    }

    /// Shows or hides the panel. What is drawn over the picture stays.
    pub fn show_panel(&mut self, shown: bool) {
        self.panel.shown = shown;
    }

    /// Opens or closes the view of the paper's figure 6.
    pub fn show_figure_6(&mut self, open: bool) {
        self.panel.figure.open = open;
    }

    /// Why the last change was refused, until the user dismisses it.
    pub fn fault(&self) -> Option<&str> {
        self.panel.notice.as_ref().filter(|notice| notice.fault).map(|notice| notice.text.as_str())
    }

    /// The width of a face of the cube map on screen.
    pub fn face_size(&self) -> u32 {
        self.stage.skies().next().map(Sky::size).unwrap_or_default()
    }

    /// Whether work in the background will change what is on screen.
    pub(super) fn is_busy(&self) -> bool {
        // A hidden panel collects nothing, so its work must not keep the window awake.
        let panel_busy = self.panel.shown && (self.accuracy.is_busy() || self.update_times.is_busy());
        let writing = self.exporting.is_some() || self.encoding.is_some();
        self.loading.is_some()
            || self.browsing.is_some()
            || writing
            || self.stage.is_blending()
            || panel_busy
            || self.panel.figure.is_busy()
    }

    /// Offers the settings that the last run kept, and keeps this run's from its first change on.
    pub(super) fn keep_settings(&mut self) {
        self.panel.text_size = TextSize::kept().unwrap_or_default();
        self.kept = Kept::locate();
        self.panel.offer = self.kept.as_ref().and_then(Kept::read);
    }

    pub(super) fn frame(&mut self, target: &Framebuffer) -> Result<()> {
        self.gui.fit_font()?;
        self.measure();
        self.prepare_panel()?;
        self.run_panel();
        let drawn = self.draw_scene(target);
        self.keep_changes();
        let unfolded = self.unfolded.iter().map(|unfolded| unfolded.framebuffer().texture());
        let textures: Vec<_> = unfolded.chain(self.panel.textures()).collect();
        self.gui.draw(target, &textures)?;
        drawn
    }

    /// Makes the panel's textures, which must not change between its building and its drawing.
    fn prepare_panel(&mut self) -> Result<()> {
        if let Err(error) = self.panel.figure.prepare(&self.gpu, &self.shown.sky, &self.images) {
            self.panel.report(Err(error));
        }
        let side = self.panel.preview.side(&self.shown);
        let prepared =
            self.panel.laboratory.prepare(&self.gpu, &mut self.stage, side, &self.shown, &self.images);
        if let Err(error) = prepared {
            self.panel.report(Err(error));
        }
        self.panel.clouds.prepare(&self.gpu, &self.settings.sky, &self.images)?;
        let cell = (Panel::FACE_WIDTH * self.gui.context.io().display_framebuffer_scale[0]).round() as u32;
        if self.unfolded.as_ref().is_none_or(|unfolded| unfolded.framebuffer().size()[0] != 4 * cell) {
            self.unfolded = Some(Unfolded::new(&self.gpu, cell)?);
        }
        Ok(())
    }

    /// Builds the panel, and does what the user asks for in it.
    fn run_panel(&mut self) {
        let readings = Readings {
            caps: self.gpu.caps(),
            images: &self.images,
            accuracy: &self.accuracy,
            update_times: &self.update_times,
            face_size: self.face_size(),
            stage: &self.stage,
            timings: self.meter.shown,
            unfolded: self.unfolded.as_ref().map(|unfolded| texture_id(unfolded.framebuffer().texture())),
            loading: self.loading.is_some(),
            recorded: self.recorder.as_ref().map(Recorder::elapsed),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
        };
        let ui = self.gui.context.new_frame();
        super::input::follow_mouse(ui, &mut self.settings);
        self.settings.pin_static_side();
        let before = self.settings.clone();
        let action = self.panel.build(ui, &mut self.settings, &readings);
        self.history.record(&before, &self.settings);
        if !ui.is_any_item_active() {
            self.history.close(&self.settings);
        }
        if let Some(action) = action {
            self.request(action);
        }
        match Job::finish(&mut self.browsing, Duration::ZERO) {
            Some(Ok(Some((purpose, path)))) => self.request(Action::Choose(purpose, path)),
            Some(Err(error)) => self.panel.report(Err(error)),
            Some(Ok(None)) | None => {}
        }
    }

    /// How long a frame may wait for background work: a still picture waits for all of it.
    fn patience(&self, live: Duration) -> Duration {
        if self.pace == Pace::Live { live } else { Duration::MAX }
    }

    fn measure(&mut self) {
        if !self.panel.shown {
            return;
        }
        let skies = self.stage.skies().map(Sky::settings).zip(self.shown.sides());
        // Where the exact mapping has taken over, the plots stay as they were at the last mesh.
        let meshed = |sky: &SkySettings, viewer: Viewer| Viewer {
            altitude: viewer.altitude.min(sky.highest_meshed()),
            ..viewer
        };
        let meshes: Vec<_> = skies
            .map(|(sky, (_, viewer))| sky.mesh_choice(&sky.first_layer(), meshed(sky, viewer).altitude))
            .collect();
        self.accuracy.follow(&meshes, self.patience(MEASURING_PATIENCE));
        let Some(sky) = self.stage.skies().next() else { return };
        let viewer = meshed(sky.settings(), self.shown.viewer);
        // An automatic face size steps by itself, which must not void the times.
        let timed = SkySettings { size: self.shown.sky.size, ..sky.settings().clone() };
        if let Err(error) = self.update_times.step(&self.gpu, &timed, &self.images, viewer) {
            self.panel.report(Err(error.context("the update cannot be timed")));
        }
    }

    /// Keeps each step as soon as it ends, so that a signal or a crash loses nothing.
    fn keep_changes(&mut self) {
        let Some(kept) = self.kept.as_mut().filter(|_| !self.history.is_open()) else { return };
        if let Err(error) = kept.follow(&self.shown, self.history.accepted_revision()) {
            self.panel.report(Err(anyhow::Error::new(error).context("the settings will not be kept")));
        }
    }

    /// Says how an export or a recording has ended.
    fn collect_writes(&mut self) {
        let patience = self.patience(Duration::ZERO);
        if let Some(result) = Job::finish(&mut self.exporting, patience) {
            self.panel.report(result);
        }
        if let Some(result) = Job::finish(&mut self.encoding, Duration::ZERO) {
            self.end_recording(result);
        }
    }
}

impl Drop for Session {
    /// Quitting keeps the settings, and does not cut an export or a recording short.
    fn drop(&mut self) {
        if let Some(kept) = self.kept.take()
            && let Err(error) = kept.finish(&self.shown, self.history.accepted_revision())
        {
            log::warn!("the settings were not kept: {error}");
        }
        self.recorder = None;
        for writing in [&mut self.exporting, &mut self.encoding] {
            if let Some(Err(error)) = Job::finish(writing, Duration::MAX) {
                log::error!("{}", super::one_line(&error));
            }
        }
    }
}
