//! The panel. It edits the settings, and hands anything that touches a file back as an [`Action`].

mod clouds;
mod compare;
mod cube;
mod figure6;
mod files;
mod mapping;
mod overlays;
mod scene;
mod sky;
mod widgets;

use super::accuracy::Accuracy;
use super::pacing::Timings;
use crate::files::Export;
use crate::gl::Caps;
use crate::scene::Settings;
use crate::sky::Images;
use figure6::Figure6;
use imgui::{Condition, TextureId, Ui};
use std::path::PathBuf;
use std::time::Instant;

/// The gap between a window and the picture's edge, and the main window's width, in logical pixels.
const MARGIN: f32 = 8.0;
const WIDTH: f32 = 322.0;

/// Something that the user asked for which is more than a change of setting.
pub(super) enum Action {
    /// Replace all layers by this image.
    OpenSky(PathBuf),
    /// Give this layer this image.
    OpenImage(usize, PathBuf),
    LoadScene(PathBuf),
    SaveScene(PathBuf),
    Export(Export),
}

/// What the panel shows beside the settings.
pub(super) struct Readings<'a> {
    pub caps: &'a Caps,
    pub images: &'a Images,
    pub accuracy: &'a Accuracy,
    pub face_size: u32,
    pub timings: Timings,
    pub unfolded: Option<TextureId>,
    pub loading: bool,
}

/// A message at the foot of the picture. News goes by itself, and a fault stays until it is dismissed.
pub(super) struct Notice {
    pub text: String,
    pub fault: bool,
    since: Instant,
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self { text, fault: false, since: Instant::now() }
    }

    pub fn fault(error: anyhow::Error) -> Self {
        log::warn!("{error:#}");
        Self { fault: true, ..Self::news(format!("{error:#}")) }
    }
}

pub(super) struct Panel {
    pub shown: bool,
    pub mesh_on_faces: bool,
    pub notice: Option<Notice>,
    pub figure: Figure6,
    clouds: clouds::Tab,
    files: files::Tab,
    selected_object: usize,
}

impl Default for Panel {
    fn default() -> Self {
        let (notice, figure, clouds, files) = Default::default();
        Self { shown: true, mesh_on_faces: true, notice, figure, clouds, files, selected_object: 0 }
    }
}

impl Panel {
    /// The width of a face in the unfolded cube, in logical pixels.
    pub const FACE_WIDTH: f32 = 68.0;

    /// Shows how some work ended.
    pub fn report(&mut self, result: anyhow::Result<String>) {
        self.notice = Some(result.map_or_else(Notice::fault, Notice::news));
    }

    pub fn build(&mut self, ui: &Ui, settings: &mut Settings, readings: &Readings) -> Option<Action> {
        self.limit_altitude(settings);
        let action = if self.shown { self.windows(ui, settings, readings) } else { None };
        self.limit_altitude(settings);
        overlays::split(ui, settings);
        overlays::legend(ui, settings);
        overlays::notice(ui, &mut self.notice, readings.loading);
        action
    }

    fn limit_altitude(&mut self, settings: &mut Settings) {
        if let Some(limit) = settings.stay_below_clouds() {
            self.report(Ok(format!(
                "The altitude is limited to {limit:.0} m, just below the lowest clouds."
            )));
        }
    }

    fn windows(&mut self, ui: &Ui, settings: &mut Settings, readings: &Readings) -> Option<Action> {
        let mut action = None;
        let tallest = (ui.io().display_size[1] - 2.0 * MARGIN).max(40.0);
        let window =
            ui.window("skycube").position([MARGIN; 2], Condition::FirstUseEver).always_auto_resize(true);
        window.size_constraints([WIDTH, 0.0], [WIDTH, tallest]).build(|| {
            let _width = ui.push_item_width(-widgets::LABEL_WIDTH);
            mapping::build(ui, settings, readings);
            let Some(_tabs) = ui.tab_bar("tabs") else { return };
            if let Some(_tab) = ui.tab_item("Clouds") {
                action = self.clouds.build(ui, settings, readings);
            }
            if let Some(_tab) = ui.tab_item("Sky") {
                sky::build(ui, settings);
            }
            if let Some(_tab) = ui.tab_item("Scene") {
                scene::build(ui, settings, &mut self.selected_object);
            }
            if let Some(_tab) = ui.tab_item("Compare") {
                compare::build(ui, settings, &mut self.figure.open);
            }
            if let Some(_tab) = ui.tab_item("Files") {
                action = self
                    .files
                    .build(ui)
                    .unwrap_or_else(|error| self.notice.replace(Notice::fault(error)).and(None));
            }
        });
        if self.figure.open {
            self.figure.build(ui);
        } else {
            cube::build(ui, settings, readings, &mut self.mesh_on_faces);
        }
        action
    }
}
