//! A window that OpenGL can draw into.

use super::Request;
use crate::gl::Gpu;
use anyhow::{Context, Result, anyhow};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use glutin_winit::DisplayBuilder;
use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

/// winit's two kinds of event loop. glutin-winit takes either, through a trait that it keeps private.
pub(super) enum Events<'a> {
    Running(&'a ActiveEventLoop),
    Idle(&'a EventLoop<()>),
}

pub(super) struct GlWindow {
    // Declared first, so that it goes before its window.
    pub surface: Surface<WindowSurface>,
    pub window: Window,
}

impl GlWindow {
    /// Opens the window, and makes a context current on it.
    pub fn open(
        event_loop: Events,
        attributes: WindowAttributes,
        request: &Request,
    ) -> Result<(Gpu, PossiblyCurrentContext, Self)> {
        // The scene keeps its depth and samples off screen, so the plainest configuration is the best.
        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let plainest = |config: &Config| {
            (!config.hardware_accelerated(), config.num_samples(), config.alpha_size() + config.depth_size())
        };
        // The picker has no way to say that there is nothing to pick but to unwind, which prints nothing.
        let pick = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            configs.min_by_key(plainest).unwrap_or_else(|| resume_unwind(Box::new(())))
        };
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let built = catch_unwind(AssertUnwindSafe(|| match event_loop {
            Events::Running(event_loop) => builder.build(event_loop, template, pick),
            Events::Idle(event_loop) => builder.build(event_loop, template, pick),
        }));
        let (window, config) = built.unwrap_or_else(|_| Err("no usable pixel format".into())).map_err(|cause| {
            anyhow!("this display offers no OpenGL ({cause}); skycube needs OpenGL 2.1 or ES 2.0: install the GPU's driver or Mesa (libgl1, libegl1)")
        })?;
        let window = window.context("the system made no window")?;
        let display = config.display();
        let handle = window.window_handle()?.as_raw();
        let [width, height] = nonzero(window.inner_size().into());
        // SAFETY: the window outlives the surface.
        let surface = unsafe {
            display.create_window_surface(
                &config,
                &SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, width, height),
            )
        }
        .context("cannot draw into the window")?;
        let context_from = |display: &Display, request: &Request| {
            request.first_that_works(Some(handle), |attributes| {
                // SAFETY: the handle in the attributes is that of the live window.
                Ok(unsafe { display.create_context(&config, attributes) }?.make_current(&surface)?)
            })
        };
        let made = context_from(&display, request);
        #[cfg(windows)]
        let made = made.or_else(|refusal| match super::wgl::fallback(&display, request) {
            Some((display, request)) => context_from(&display, &request),
            None => Err(refusal),
        });
        let (gpu, context) = made?;
        Ok((gpu, context, Self { surface, window }))
    }
}

/// A surface cannot be empty, though a minimised window is.
pub(super) fn nonzero(size: [u32; 2]) -> [NonZeroU32; 2] {
    size.map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}
