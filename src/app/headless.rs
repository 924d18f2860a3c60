//! A context with nothing on screen.

use super::surface::{Events, GlWindow};
use super::{Request, desktop};
use crate::gl::Gpu;
use anyhow::Result;
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use std::ffi::{CStr, c_void};
use winit::window::Window;

/// A current context with no visible window. Drop everything made from its [`Gpu`] before it.
pub struct Headless {
    gpu: Gpu,
    context: PossiblyCurrentContext,
    _hidden: Option<(GlWindow, winit::event_loop::EventLoop<()>)>,
}

impl Headless {
    /// Uses an EGL device where there is one, and otherwise a hidden window, as on Windows and macOS.
    pub fn new(request: &Request) -> Result<Self> {
        match desktop::windowless_context(request) {
            Some(Ok((gpu, context))) => Ok(Self { gpu, context, _hidden: None }),
            Some(Err(error)) if !desktop::has_display() => Err(error),
            _ => {
                let event_loop = desktop::event_loop()?;
                let (gpu, context, window) = GlWindow::open(
                    Events::Idle(&event_loop),
                    Window::default_attributes().with_visible(false),
                    request,
                )?;
                Ok(Self { gpu, context, _hidden: Some((window, event_loop)) })
            }
        }
    }

    /// The context, as the library takes it.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The context's `GetProcAddress`.
    pub fn load(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}
