//! The window: events in, frames out, and no work when there is nothing to show.

mod clock;
mod keys;

use super::input::Input;
use super::surface::{Events, GlWindow, nonzero};
use super::{Request, Session, desktop};
use crate::files::{encode_png, write_new};
use crate::gl::{Framebuffer, Gpu};
use crate::scene::{Pace, Settings};
use crate::sky::Images;
use anyhow::Result;
use clock::FrameClock;
use glam::UVec2;
use glutin::context::PossiblyCurrentContext;
use glutin::prelude::*;
use glutin::surface::SwapInterval;
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use std::num::NonZeroU32;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{Event, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Window, WindowId};

/// The size of the window, and of `render`'s picture, unless the user says otherwise.
pub const DEFAULT_VIEW: [u32; 2] = [1280, 720];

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
    clock: FrameClock,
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

        let size = nonzero(gl_window.window.inner_size().into()).map(NonZeroU32::get);
        let mut session = Session::new(&gpu, settings, images, Pace::Live, size)?;
        session.gui.connect_clipboard();
        session.keep_settings();
        session.tell_of_images();
        let mut platform = WinitPlatform::new(&mut session.gui.context);
        platform.attach_window(session.gui.context.io_mut(), &gl_window.window, HiDpiMode::Default);
        Ok(Self {
            session,
            gpu,
            context,
            gl_window,
            platform,
            input: Input::default(),
            modifiers: ModifiersState::empty(),
            wants_screenshot: false,
            clock: FrameClock::new(monitor),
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
        self.clock.wake();
        match &mut event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Occluded(occluded) => self.clock.occluded = *occluded,
            WindowEvent::Focused(false) => self.input.release_all(),
            WindowEvent::DroppedFile(path) => self.session.open(path),
            WindowEvent::CursorMoved { position, .. } => {
                let zoom = f64::from(self.zoom());
                position.x /= zoom;
                position.y /= zoom;
            }
            WindowEvent::ModifiersChanged(held) => self.modifiers = held.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let is_for_imgui = self.take_key(event, *is_synthetic);
                if !is_for_imgui {
                    return;
                }
            }
            _ => {}
        }
        let io = self.session.gui.context.io_mut();
        let window = &self.gl_window.window;
        self.platform.handle_event(io, window, &Event::<()>::WindowEvent { window_id, event });
    }

    /// Asks for a frame if one is due, and says how long to sleep.
    fn schedule(&mut self) -> ControlFlow {
        let session = &self.session;
        let lively = session.settings.is_animated() || self.input.is_moving() || session.is_busy();
        self.clock.schedule(&self.gl_window.window, lively)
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
        let elapsed = self.clock.begin_frame(now);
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
