//! What is particular to Windows and macOS: there is always a display, and no context without a window.

use super::Request;
use crate::gl::Gpu;
use anyhow::{Context, Result};
use glutin::context::PossiblyCurrentContext;
use winit::event_loop::EventLoop;
use winit::window::Window;

/// Whether there is a display to open a window on.
pub fn has_display() -> bool {
    true
}

pub(super) fn event_loop() -> Result<EventLoop<()>> {
    EventLoop::new().context("cannot reach the desktop")
}

pub(super) fn windowless_context(_: &Request) -> Option<Result<(Gpu, PossiblyCurrentContext)>> {
    None
}

pub(super) fn is_hidden(window: &Window) -> bool {
    window.is_minimized() == Some(true)
}
