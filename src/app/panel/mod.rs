//! The panel. It edits the settings, and hands anything more back as an [`Action`].

mod alignment;
mod clouds;
mod compare;
mod controls;
mod cube;
mod density_change;
mod figure6;
mod files;
mod follow;
mod laboratory;
mod mapping;
mod outside;
mod overlays;
mod path_field;
mod plots;
mod ratio;
mod scene;
mod scroll;
mod sight;
mod sky;
mod slider;
mod thumbnail;
mod toolbar;
mod typed;
mod view;
mod widgets;

pub(crate) use overlays::has_overlays;
pub(crate) use toolbar::use_papers_set_up;

use super::accuracy::Accuracy;
use super::browse::Purpose;
use super::pacing::Timings;
use super::text_size::TextSize;
use super::update_times::UpdateTimes;
use super::{gui, one_line};
use crate::files::Export;
use crate::gl::{Caps, Texture};
use crate::scene::{Settings, Stage};
use crate::sky::{Day, Images};
use cube::Preview;
use figure6::Figure6;
use imgui::{Condition, Key, TextureId, Ui};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use typed::Typing;

/// The gap between a window and the picture's edge, and the main window's width, in logical pixels.
const MARGIN: f32 = 8.0;
const WIDTH: f32 = 322.0;
/// The main window is never squeezed below this height.
const LEAST_HEIGHT: f32 = 40.0;
/// In a narrower picture the cube map has no window of its own, which would leave too little of the sky.
const ROOMY_WIDTH: f32 = 1200.0;
/// The sides of a split screen.
const SIDES: [&str; 2] = ["Left", "Right"];

/// Something that the user asked for which is more than a change of setting.
pub(super) enum Action {
    /// Replace all layers by this image.
    OpenSky(PathBuf),
    /// Give this layer this image.
    OpenImage(usize, PathBuf),
    LoadScene(PathBuf),
    SaveScene(PathBuf),
    Export(Export),
    /// Open a file dialog.
    Browse(Purpose),
    /// Use this file, whose name was typed or browsed for.
    Choose(Purpose, PathBuf),
    /// Start recording, or stop.
    Record,
    SizeText(TextSize),
    /// Take the settings that the last run kept.
    Restore,
    /// Time the cube update for the plot.
    TimeUpdates,
    /// Let the change just made to the weather come gradually.
    Blend,
    Undo,
    Redo,
    Quit,
    /// An action that the user has agreed to in a [`Prompt`].
    Confirmed(Box<Action>),
}

/// An action that waits for the user's consent.
pub(super) struct Prompt {
    pub question: String,
    /// The label of the button that agrees.
    pub consent: &'static str,
    pub action: Action,
}

/// What the panel shows beside the settings.
pub(super) struct Readings<'a> {
    pub caps: &'a Caps,
    pub images: &'a Images,
    pub accuracy: &'a Accuracy,
    pub update_times: &'a UpdateTimes,
    pub stage: &'a Stage,
    pub face_size: u32,
    pub timings: Timings,
    pub unfolded: Option<TextureId>,
    pub loading: bool,
    /// How long the recording is, if one is under way.
    pub recorded: Option<Duration>,
    pub can_undo: bool,
    pub can_redo: bool,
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
        let text = one_line(&error);
        log::warn!("{text}");
        Self { fault: true, ..Self::news(text) }
    }
}

pub(super) struct Panel {
    pub shown: bool,
    pub preview: Preview,
    pub notice: Option<Notice>,
    pub prompt: Option<Prompt>,
    /// The settings that the last run kept.
    pub offer: Option<Settings>,
    pub figure: Figure6,
    pub laboratory: laboratory::Laboratory,
    pub text_size: TextSize,
    pub full_screen: bool,
    /// The picture's size in the last frame.
    picture_size: [f32; 2],
    tabs: scroll::Tabs,
    typing: Typing,
    pub clouds: clouds::Tab,
    files: files::Tab,
    day: Option<Day>,
    selected_object: usize,
}

impl Default for Panel {
    fn default() -> Self {
        Self {
            shown: true,
            preview: Preview { mesh: true, side: 0, density: Default::default() },
            notice: None,
            prompt: None,
            offer: None,
            figure: Figure6::default(),
            laboratory: laboratory::Laboratory::default(),
            text_size: TextSize::default(),
            full_screen: false,
            picture_size: [0.0; 2],
            tabs: scroll::Tabs::default(),
            typing: Typing::default(),
            clouds: clouds::Tab::default(),
            files: files::Tab::default(),
            day: None,
            selected_object: 0,
        }
    }
}

impl Panel {
    /// The width of a face in the unfolded cube, in logical pixels.
    pub const FACE_WIDTH: f32 = 68.0;

    /// The textures that it may show, apart from the unfolded cube.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.figure.textures().chain(self.laboratory.texture()).chain(self.clouds.texture())
    }

    /// Shows how some work ended.
    pub fn report(&mut self, result: anyhow::Result<String>) {
        self.notice = Some(match result {
            Ok(news) => Notice::news(news),
            Err(error) => Notice::fault(error),
        });
    }

    /// Shows `path` in the field for `purpose`, and returns what remains to be done with it.
    pub fn choose(&mut self, purpose: Purpose, path: PathBuf) -> anyhow::Result<Option<Action>> {
        let text = path.display().to_string();
        let (field, action) = match purpose {
            Purpose::Layer(index) => return Ok(Some(Action::OpenImage(index, path))),
            Purpose::Scan => {
                self.figure.load_scan(&path);
                return Ok(None);
            }
            Purpose::Sky => (&mut self.files.image, Action::OpenSky(path)),
            Purpose::LoadScene => (&mut self.files.scene, Action::LoadScene(path)),
            Purpose::SaveScene => (&mut self.files.scene, Action::SaveScene(path)),
            Purpose::Export => {
                let export = self.files.export_to(&path)?;
                (&mut self.files.export, Action::Export(export))
            }
        };
        *field = text;
        Ok(Some(action))
    }

    pub fn build(&mut self, ui: &Ui, settings: &mut Settings, readings: &Readings) -> Option<Action> {
        let quit = ui.is_key_pressed_no_repeat(Key::Escape) && !self.close_innermost(ui, settings);
        if let Some(Some(mesh)) = readings.accuracy.sides().next() {
            self.preview.density.follow(
                &settings.sky,
                mesh,
                readings.face_size,
                readings.timings,
                Instant::now(),
            );
        }
        let waiting = ui.begin_disabled(self.prompt.is_some());
        let action = if self.shown { self.windows(ui, settings, readings) } else { None };
        if let Some(refusal) = self.typing.refusal.take() {
            self.report(Err(anyhow::Error::msg(refusal)));
        }
        settings.pin_static_side();
        if !settings.outside.shown {
            overlays::split(ui, settings);
        }
        self.laboratory.build(ui, settings, &mut self.preview);
        waiting.end();
        let covered = if self.shown { MARGIN + WIDTH } else { 0.0 };
        overlays::legend(ui, settings, covered);
        overlays::notice(ui, &mut self.notice, readings.loading, covered);
        let confirmed = overlays::prompt(ui, &mut self.prompt);
        if quit { Some(Action::Quit) } else { confirmed.or(action) }
    }

    /// Closes one thing, as Escape does. Returns false if nothing is open.
    fn close_innermost(&mut self, ui: &Ui, settings: &mut Settings) -> bool {
        // A text field sees the key for itself.
        ui.is_any_item_active()
            || gui::close_popup(ui)
            || self.prompt.take().is_some()
            || self.notice.take_if(|notice| notice.fault).is_some()
            || (self.shown && std::mem::take(&mut self.figure.open))
            || self.laboratory.followed.take().is_some()
            || std::mem::take(&mut settings.outside.shown)
            || std::mem::take(&mut self.full_screen)
    }

    fn windows(&mut self, ui: &Ui, settings: &mut Settings, readings: &Readings) -> Option<Action> {
        let mut action = None;
        let tallest = (ui.io().display_size[1] - 2.0 * MARGIN).max(LEAST_HEIGHT);
        // A small picture pushes the panel aside, so each change of size puts it back.
        let resized = self.picture_size != ui.io().display_size;
        self.picture_size = ui.io().display_size;
        let placing = if resized { Condition::Always } else { Condition::FirstUseEver };
        let window = ui.window("skycube").position([MARGIN; 2], placing).always_auto_resize(true);
        let window = window.bring_to_front_on_focus(!self.figure.open);
        window.size_constraints([WIDTH, 0.0], [WIDTH, tallest]).build(|| {
            let _width = ui.push_item_width(-widgets::LABEL_WIDTH);
            let restore = toolbar::offer(ui, &mut self.offer);
            let pressed = toolbar::build(ui, settings, readings);
            let timing = mapping::build(ui, &mut self.typing, settings, readings);
            action = self.tabs(ui, settings, readings, tallest).or(pressed).or(restore).or(timing);
        });
        if self.figure.open {
            action = self.figure.build(ui, &mut self.typing, self.preview.side_name(settings)).or(action);
        } else if is_roomy(ui) {
            cube::build(ui, settings, readings, &mut self.preview);
        }
        action
    }

    fn tabs(
        &mut self,
        ui: &Ui,
        settings: &mut Settings,
        readings: &Readings,
        tallest: f32,
    ) -> Option<Action> {
        let _tabs = ui.tab_bar("tabs")?;
        let typing = &mut self.typing;
        let mut action = None;
        self.tabs.tab(ui, "Clouds", tallest, || {
            action = self.clouds.build(ui, typing, settings, readings);
        });
        self.tabs.tab(ui, "Sky", tallest, || {
            action = sky::build(ui, typing, settings, &mut self.day, readings.stage);
        });
        self.tabs.tab(ui, "Scene", tallest, || {
            scene::build(ui, typing, settings, &mut self.selected_object);
        });
        self.tabs.tab(ui, "Compare", tallest, || {
            let was_open = self.figure.open;
            compare::build(ui, typing, settings, &mut self.figure.open);
            if self.figure.open && !was_open {
                use_papers_set_up(settings);
            }
        });
        self.tabs.tab(ui, "Files", tallest, || {
            action = self.files.build(ui, typing, self.preview.side_name(settings));
        });
        self.tabs.tab(ui, "View", tallest, || {
            action = view::build(ui, self.text_size, &mut self.full_screen, readings);
            if !is_roomy(ui) {
                ui.separator();
                cube::contents(ui, settings, readings, &mut self.preview);
            }
        });
        action
    }
}

fn is_roomy(ui: &Ui) -> bool {
    ui.io().display_size[0] >= ROOMY_WIDTH
}
