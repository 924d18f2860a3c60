//! A context with nothing on screen.

use super::context::Claim;
use super::surface::{Events, GlWindow};
use super::{Request, desktop};
use crate::gl::Gpu;
use anyhow::Result;
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use std::ffi::{CStr, c_void};
use winit::window::Window;

/// A current context with no visible window. It lasts until this, its [`Gpu`] and everything made from that are
/// all dropped.
pub struct Headless {
    // Declared first, so that it goes before any hidden window's connection to the desktop.
    display: Display,
    gpu: Gpu,
}

impl Headless {
    /// Uses an EGL device where there is one, and otherwise a hidden window, as on Windows and macOS.
    ///
    /// A thread has one current context, so this fails while an earlier one of the same thread lasts.
    pub fn new(request: &Request) -> Result<Self> {
        Claim::ensure_free()?;
        match desktop::windowless_context(request) {
            Some(Ok((gpu, context))) => Ok(Self::owning(gpu, context)),
            Some(Err(error)) if !desktop::has_display() => Err(error),
            _ => {
                let event_loop = desktop::event_loop()?;
                let (gpu, context, window) = GlWindow::open(
                    Events::Idle(&event_loop),
                    Window::default_attributes().with_visible(false),
                    request,
                )?;
                let headless = Self::owning(gpu, context);
                headless.gpu.keep_alive((window, event_loop));
                Ok(headless)
            }
        }
    }

    fn owning(gpu: Gpu, context: PossiblyCurrentContext) -> Self {
        let display = context.display();
        gpu.keep_alive(context);
        Self { display, gpu }
    }

    /// The context, as the library takes it.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The context's `GetProcAddress`.
    pub fn load(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }
}
