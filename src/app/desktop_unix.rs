//! What is particular to X11, Wayland and EGL.

use super::Request;
use crate::gl::Gpu;
use anyhow::{Result, anyhow, bail};
use glutin::api::egl::{device::Device, display::Display};
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::prelude::*;
use std::sync::LazyLock;
use winit::event_loop::EventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;
use x11_dl::xlib;

/// The variable that winit will go by, and its value.
fn display() -> Option<(&'static str, String)> {
    let set = |name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?));
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().find_map(set)
}

/// Whether there is a display to open a window on.
pub fn has_display() -> bool {
    display().is_some()
}

pub(super) fn event_loop() -> Result<EventLoop<()>> {
    let (variable, value) = display().unwrap_or(("DISPLAY", String::new()));
    // winit panics when these are missing.
    let x11 = variable == "DISPLAY";
    if xkbcommon_dl::xkbcommon_option().is_none()
        || (x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none())
    {
        bail!(
            "a window needs the libraries libxkbcommon and libxkbcommon-x11, and one is missing; install them (libxkbcommon-x11-0 on Debian)"
        );
    }
    EventLoop::new().map_err(|error| {
        // winit puts its own source file and line in front of the cause.
        let text = error.to_string();
        let after_place = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
        let cause = match after_place {
            Some((_line, cause)) => cause,
            None => &text,
        };
        anyhow!(
            "cannot open a window on {variable}={value} ({cause}); skycube needs a running X11 or Wayland desktop and \
             its client libraries: check the variable, or use `skycube render -o FILE.png`, which needs no display"
        )
    })
}

/// A context on the first EGL device that gives one. Drivers list real GPUs before software.
pub(super) fn windowless_context(request: &Request) -> Option<Result<(Gpu, PossiblyCurrentContext)>> {
    let on_device = |device: Device| {
        // SAFETY: no native display is passed.
        let display = unsafe { Display::with_device(&device, None) }?;
        request.first_that_works(None, |attributes| {
            let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
            let api = if request.api == super::Api::Es2 { Api::GLES2 } else { Api::empty() };
            // SAFETY: neither the template nor the attributes name a native window.
            let context = unsafe {
                let config = display.find_configs(template.with_api(api).build())?.next();
                display.create_context(&config.ok_or(anyhow!("no usable pixel format"))?, attributes)?
            };
            Ok(PossiblyCurrentContext::Egl(context.make_current_surfaceless()?))
        })
    };
    let mut failure = None;
    // Mesa's own switch, which it cannot apply once a device has been named.
    let software_only =
        std::env::var("LIBGL_ALWAYS_SOFTWARE").is_ok_and(|value| value == "1" || value == "true");
    let wanted = |device: &Device| !software_only || device.extensions().contains("EGL_MESA_device_software");
    for device in Device::query_devices().into_iter().flatten().filter(wanted) {
        match on_device(device) {
            Ok(made) => return Some(Ok(made)),
            Err(error) => failure = Some(error),
        }
    }
    Some(Err(failure.unwrap_or_else(|| {
        anyhow!("found no EGL device; with no display skycube needs EGL: install the GPU's driver or Mesa (libegl1, libegl-mesa0, libgl1-mesa-dri)")
    })))
}

/// Whether the window is minimised or, on X11, unmapped, as it is on another workspace. winit reports neither
/// as an event there. Wayland stops asking a hidden window to draw.
pub(super) fn is_hidden(window: &Window) -> bool {
    static XLIB: LazyLock<Option<xlib::Xlib>> = LazyLock::new(|| xlib::Xlib::open().ok());
    let handles = (
        window.display_handle().map(|handle| handle.as_raw()),
        window.window_handle().map(|handle| handle.as_raw()),
    );
    let (Ok(RawDisplayHandle::Xlib(display)), Ok(RawWindowHandle::Xlib(handle))) = handles else {
        return false;
    };
    let Some(display) = display.display else { return false };
    let Some(xlib) = &*XLIB else { return false };
    // SAFETY: the display and the window are winit's and alive, and all-zero attributes are valid.
    let unmapped = unsafe {
        let mut attributes: xlib::XWindowAttributes = std::mem::zeroed();
        (xlib.XGetWindowAttributes)(display.as_ptr().cast(), handle.window, &mut attributes) != 0
            && attributes.map_state != xlib::IsViewable
    };
    unmapped || window.is_minimized() == Some(true)
}
