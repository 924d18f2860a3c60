//! The window: events in, frames out, and no work when there is nothing to show.

use super::input::{self, Input};
use super::panel::Action;
use super::surface::{Events, GlWindow, nonzero};
use super::text_size::TextSize;
use super::{Request, Session, desktop};
use crate::files::{encode_png, write_new};
use crate::gl::{Framebuffer, Gpu};
use crate::scene::{Pace, Settings};
use crate::sky::Images;
use anyhow::Result;
use glam::UVec2;
use glutin::context::PossiblyCurrentContext;
use glutin::prelude::*;
use glutin::surface::SwapInterval;
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use std::num::NonZeroU32;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{Event, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

/// The size of the window, and of `render`'s picture, unless the user says otherwise.
pub const DEFAULT_VIEW: [u32; 2] = [1280, 720];
/// Frames go on for this long after any input, so that the panel can settle and show its tooltips.
const AFTERGLOW: Duration = Duration::from_millis(700);
/// And for this many frames, however slow they are, since imgui takes its input one change a frame.
const SETTLING_FRAMES: u32 = 8;
/// How often the desktop is asked whether the window can be seen.
const VISIBILITY_POLL: Duration = Duration::from_millis(250);

/// The refresh rate of a display that states none, and the least that is believed.
const USUAL_HERTZ: f64 = 60.0;
const LEAST_HERTZ: f64 = 30.0;
/// Frames are spaced a little short of the display's period, so that the wait never makes vsync miss one.
const FRAME_GAP_SHARE: f64 = 0.92;

/// Opens the window and runs until the user quits.
pub fn run_window(settings: Settings, images: Images, request: &Request) -> Result<()> {
    let mut app = App { start: Some((settings, images)), request, running: None, outcome: Ok(()) };
    desktop::event_loop()?.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    start: Option<(Settings, Images)>,
    request: &'a Request,
    running: Option<Running>,
    outcome: Result<()>,
}

/// The fields are dropped in this order: what uses the context, the context, its window.
struct Running {
    session: Session,
    gpu: Gpu,
    context: PossiblyCurrentContext,
    gl_window: GlWindow,
    platform: WinitPlatform,
    input: Input,
    modifiers: ModifiersState,
    wants_screenshot: bool,
    /// The shortest time between frames. It matters only where vsync does not work.
    frame_gap: Duration,
    last_frame: Instant,
    last_input: Instant,
    frames_owed: u32,
    /// Whether no frame was wanted after the last one, so that the time since does not count.
    rested: bool,
    occluded: bool,
    /// The desktop's last answer, and when it was given.
    hidden: bool,
    hidden_asked: Instant,
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((settings, images)) = self.start.take() {
            match Running::new(event_loop, settings, images, self.request) {
                Ok(running) => self.running = Some(running),
                Err(error) => self.outcome = Err(error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window_id: WindowId, event: WindowEvent) {
        match (&mut self.running, event) {
            (Some(running), WindowEvent::RedrawRequested) if self.outcome.is_ok() => {
                self.outcome = running.draw()
            }
            (Some(running), event) => running.handle(event_loop, window_id, event),
            (None, _) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.running {
            Some(running) if running.session.wants_to_quit => event_loop.exit(),
            Some(running) if self.outcome.is_ok() => event_loop.set_control_flow(running.schedule()),
            _ if self.outcome.is_err() => event_loop.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go while the display is still there.
        self.running = None;
    }
}

/// Whether Ctrl or Command is down.
fn is_shortcut(modifiers: ModifiersState) -> bool {
    modifiers.control_key() || modifiers.super_key()
}

impl Running {
    fn new(
        event_loop: &ActiveEventLoop,
        settings: Settings,
        images: Images,
        request: &Request,
    ) -> Result<Self> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen =
            monitor.as_ref().map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()).into());
        let screen: [u32; 2] = screen.filter(|size: &[u32; 2]| !size.contains(&0)).unwrap_or(DEFAULT_VIEW);
        let size = LogicalSize::new(DEFAULT_VIEW[0].min(screen[0]), DEFAULT_VIEW[1].min(screen[1]));
        let attributes = Window::default_attributes().with_title("skycube").with_inner_size(size);
        let (gpu, context, gl_window) = GlWindow::open(Events::Running(event_loop), attributes, request)?;
        if let Err(error) = gl_window.surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN))
        {
            log::info!("no vsync ({error}); capping the frame rate instead");
        }
        let hertz = match monitor.and_then(|monitor| monitor.refresh_rate_millihertz()) {
            Some(millihertz) => f64::from(millihertz) / 1e3,
            None => USUAL_HERTZ,
        };

        let size = nonzero(gl_window.window.inner_size().into()).map(NonZeroU32::get);
        let mut session = Session::new(&gpu, settings, images, Pace::Live, size)?;
        session.gui.connect_clipboard();
        session.keep_settings();
        session.tell_of_images();
        let mut platform = WinitPlatform::new(&mut session.gui.context);
        platform.attach_window(session.gui.context.io_mut(), &gl_window.window, HiDpiMode::Default);
        let now = Instant::now();
        Ok(Self {
            session,
            gpu,
            context,
            gl_window,
            platform,
            input: Input::default(),
            modifiers: ModifiersState::empty(),
            wants_screenshot: false,
            frame_gap: Duration::from_secs_f64(FRAME_GAP_SHARE / hertz.max(LEAST_HERTZ)),
            last_frame: now,
            last_input: now,
            frames_owed: SETTLING_FRAMES,
            rested: true,
            occluded: false,
            hidden: false,
            hidden_asked: now,
        })
    }

    fn size(&self) -> [u32; 2] {
        self.gl_window.window.inner_size().into()
    }

    /// How many times the panel is enlarged, beyond the desktop's own scale.
    fn zoom(&self) -> f32 {
        let scale = self.gl_window.window.scale_factor() as f32;
        self.session.panel.text_size.zoom(UVec2::from(self.size()).as_vec2() / scale)
    }

    fn is_full_screen(&self) -> bool {
        self.gl_window.window.fullscreen().is_some()
    }

    fn toggle_full_screen(&self) {
        let wanted = if self.is_full_screen() { None } else { Some(Fullscreen::Borderless(None)) };
        self.gl_window.window.set_fullscreen(wanted);
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, window_id: WindowId, mut event: WindowEvent) {
        self.last_input = Instant::now();
        self.frames_owed = SETTLING_FRAMES;
        match &mut event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::Focused(false) => self.input.release_all(),
            WindowEvent::DroppedFile(path) => self.session.open(path),
            WindowEvent::CursorMoved { position, .. } => {
                let zoom = f64::from(self.zoom());
                position.x /= zoom;
                position.y /= zoom;
            }
            WindowEvent::ModifiersChanged(held) => self.modifiers = held.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                // An Escape that is down when the focus arrives was meant for another window.
                if *is_synthetic && event.state.is_pressed() && event.logical_key == NamedKey::Escape {
                    return;
                }
                self.key(event, *is_synthetic);
                // imgui spends a frame on each change between keys and text, so a letter goes to it as one or
                // the other. Otherwise typing would lag, and Ctrl would be up again before its letter arrived.
                if matches!(event.logical_key, Key::Character(_)) && event.state.is_pressed() {
                    let text = event.text.take().unwrap_or_default();
                    let io = self.session.gui.context.io_mut();
                    if !is_shortcut(self.modifiers) {
                        for typed in text.chars() {
                            io.add_input_character(typed);
                        }
                        return;
                    }
                }
            }
            _ => {}
        }
        let io = self.session.gui.context.io_mut();
        let window = &self.gl_window.window;
        self.platform.handle_event(io, window, &Event::<()>::WindowEvent { window_id, event });
    }

    /// Escape is left to the panel, which knows what is open.
    fn key(&mut self, event: &KeyEvent, synthetic: bool) {
        let down = event.state.is_pressed() && !self.session.gui.context.io().want_text_input;
        if let PhysicalKey::Code(code) = event.physical_key {
            self.input.key(code, down && !is_shortcut(self.modifiers));
        }
        if down && !synthetic && is_shortcut(self.modifiers) {
            return self.shortcut(event);
        }
        if !down || event.repeat || synthetic {
            return;
        }
        match (&event.logical_key, event.physical_key) {
            (Key::Named(NamedKey::F1), _) => self.session.panel.shown = !self.session.panel.shown,
            (Key::Named(NamedKey::F9), _) => self.session.request(Action::Record),
            (Key::Named(NamedKey::F11), _) => self.toggle_full_screen(),
            (Key::Named(NamedKey::F12), _) => self.wants_screenshot = true,
            (_, PhysicalKey::Code(KeyCode::Space)) => input::toggle_cruise(&mut self.session.settings),
            (_, PhysicalKey::Code(KeyCode::KeyO)) => self.session.settings.outside.shown ^= true,
            (_, PhysicalKey::Code(KeyCode::KeyP)) => {
                let travel = &mut self.session.settings.travel;
                travel.paused = !travel.paused;
            }
            _ => {}
        }
    }

    /// Shortcuts go by the letter on the key, or by its place if the layout has no Latin letters.
    fn shortcut(&mut self, event: &KeyEvent) {
        let letter = event.logical_key.to_text().filter(|text| text.is_ascii());
        let is = |wanted, place: KeyCode| match letter {
            Some(letter) => letter.eq_ignore_ascii_case(wanted),
            None => event.physical_key == place,
        };
        let text_size = self.session.panel.text_size;
        if is("z", KeyCode::KeyZ) {
            self.session.request(if self.modifiers.shift_key() { Action::Redo } else { Action::Undo });
        } else if is("y", KeyCode::KeyY) {
            self.session.request(Action::Redo);
        } else if is("+", KeyCode::NumpadAdd) || is("=", KeyCode::Equal) {
            self.session.request(Action::SizeText(text_size.larger()));
        } else if is("-", KeyCode::Minus) {
            self.session.request(Action::SizeText(text_size.smaller()));
        } else if is("0", KeyCode::Digit0) {
            self.session.request(Action::SizeText(TextSize::default()));
        }
    }

    /// Asks for a frame if one is due, and says how long to sleep.
    fn schedule(&mut self) -> ControlFlow {
        let now = Instant::now();
        let session = &self.session;
        let lively = session.settings.is_animated() || self.input.is_moving() || session.is_busy();
        if !lively && now > self.last_input + AFTERGLOW && self.frames_owed == 0 {
            self.rested = true;
            return ControlFlow::Wait;
        }
        if now >= self.hidden_asked + VISIBILITY_POLL {
            self.hidden = desktop::is_hidden(&self.gl_window.window);
            self.hidden_asked = now;
        }
        if self.hidden || self.occluded || self.size().contains(&0) {
            self.rested = true;
            return ControlFlow::WaitUntil(now + VISIBILITY_POLL);
        }
        if now < self.last_frame + self.frame_gap {
            return ControlFlow::WaitUntil(self.last_frame + self.frame_gap);
        }
        self.gl_window.window.request_redraw();
        ControlFlow::Wait
    }

    fn save_screenshot(&self, target: &Framebuffer) -> Result<String> {
        let picture = target.read_picture();
        self.gpu.check()?;
        Ok(format!("Saved {}", write_new("skycube", "png", &encode_png(&picture))?.display()))
    }

    fn draw(&mut self) -> Result<()> {
        let size = self.size();
        let now = Instant::now();
        if size.contains(&0) {
            return Ok(());
        }
        let elapsed = if std::mem::take(&mut self.rested) { self.frame_gap } else { now - self.last_frame };
        self.last_frame = now;
        self.frames_owed = self.frames_owed.saturating_sub(1);
        let GlWindow { surface, window } = &self.gl_window;
        let [width, height] = nonzero(size);
        surface.resize(&self.context, width, height);

        let io = self.session.gui.context.io_mut();
        io.update_delta_time(elapsed);
        if io.want_text_input {
            self.input.release_all();
        }
        // Set from the window itself, since resize events can lag behind it.
        let scale = window.scale_factor() as f32 * self.zoom();
        self.session.gui.set_view(size, scale);
        self.input.advance(&mut self.session.settings, elapsed.as_secs_f64());

        let target = Framebuffer::window(&self.gpu, size);
        let was_full_screen = self.is_full_screen();
        self.session.panel.full_screen = was_full_screen;
        self.session.frame(&target)?;
        if self.session.panel.full_screen != was_full_screen {
            self.toggle_full_screen();
        }
        if std::mem::take(&mut self.wants_screenshot) {
            let saved = self.save_screenshot(&target);
            self.session.panel.report(saved);
        }
        self.session.record(&target);
        window.pre_present_notify();
        // A swap can fail while the window is being resized or unmapped, and the next one will do.
        if let Err(error) = surface.swap_buffers(&self.context) {
            log::info!("a frame was not shown: {error}");
        }
        self.session.count_frame(now);
        log::trace!("frame");
        Ok(())
    }
}
