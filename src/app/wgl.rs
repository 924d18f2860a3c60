//! The way to a context on a Windows driver that refuses profiles.

use super::{Api, Request};
use glutin::display::{Display, DisplayApiPreference};
use winit::raw_window_handle::WindowsDisplayHandle;

/// Where to ask next, and for what, after `refused` gave no context for `request`.
///
/// glutin names a profile to any driver with `WGL_ARB_create_context`, though profiles are a later extension.
/// A display that was made without a window knows of no extensions, and so calls plain `wglCreateContext`.
pub(super) fn fallback(refused: &Display, request: &Request) -> Option<(Display, Request)> {
    let legacy_will_do = matches!(request.api, Api::Auto | Api::Legacy);
    if !legacy_will_do || !matches!(refused, Display::Wgl(_)) {
        return None;
    }
    log::info!("the driver refused every profile, so asking for a legacy WGL context");
    // SAFETY: neither the handle nor the preference holds a pointer.
    let display =
        unsafe { Display::new(WindowsDisplayHandle::new().into(), DisplayApiPreference::Wgl(None)) };
    Some((display.ok()?, request.clone()))
}
