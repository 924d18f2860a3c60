//! Asking for an OpenGL context: the newest kind that will do.

use crate::gl::{Feature, GlError, Gpu};
use anyhow::{Result, anyhow, ensure};
use glow::HasContext;
use glutin::context::{
    ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use winit::raw_window_handle::RawWindowHandle;

/// The kind of context to ask for. The driver may give a newer one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Api {
    /// The first of the others that works
    #[default]
    Auto,
    /// OpenGL 3.3, core profile
    Core,
    /// OpenGL 2.1
    #[value(name = "2.1")]
    Legacy,
    /// OpenGL ES 2.0
    Es2,
}

/// The context that the user wants.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Its kind.
    pub api: Api,
    /// Features to leave unused, so that their fallbacks run.
    pub without: Vec<Feature>,
}

thread_local! {
    static CLAIMED: Cell<bool> = const { Cell::new(false) };
}

/// A thread has one current context. While this lives it is ours, and no other may be made to displace it.
pub(super) struct Claim(());

impl Claim {
    pub fn ensure_free() -> Result<()> {
        ensure!(
            !CLAIMED.get(),
            "this thread already has an OpenGL context of skycube's; drop it and all that was made from its Gpu, \
             or use another thread"
        );
        Ok(())
    }

    fn new() -> Result<Self> {
        Self::ensure_free()?;
        CLAIMED.set(true);
        Ok(Self(()))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMED.set(false);
    }
}

impl Request {
    /// Calls `make_current` with the attributes of each kind of context in turn, until one will do.
    pub(super) fn first_that_works(
        &self,
        window: Option<RawWindowHandle>,
        mut make_current: impl FnMut(&ContextAttributes) -> Result<PossiblyCurrentContext>,
    ) -> Result<(Gpu, PossiblyCurrentContext)> {
        let claim = Claim::new()?;
        let desktop =
            |major, minor, profile| (ContextApi::OpenGl(Some(Version::new(major, minor))), Some(profile));
        let kinds = [
            (Api::Core, desktop(3, 3, GlProfile::Core)),
            (Api::Legacy, desktop(2, 1, GlProfile::Compatibility)),
            (Api::Es2, (ContextApi::Gles(Some(Version::new(2, 0))), None)),
            // Whatever there is, so that the error can say what that was.
            (Api::Auto, desktop(1, 1, GlProfile::Compatibility)),
        ];
        let mut failure: Option<anyhow::Error> = None;
        let is_wanted = |kind: Api| self.api == Api::Auto || self.api == kind;
        let debug = log::log_enabled!(log::Level::Debug);
        for (_, (api, profile)) in kinds.into_iter().filter(|(kind, _)| is_wanted(*kind)) {
            let mut builder = ContextAttributesBuilder::new().with_context_api(api).with_debug(debug);
            if let Some(profile) = profile {
                builder = builder.with_profile(profile);
            }
            let attributes = builder.build(window);
            let attempt = make_current(&attributes).and_then(|context| {
                // SAFETY: the context is current, the claim keeps it so, and callers keep it until the Gpu is gone.
                let gpu = unsafe {
                    Gpu::from_loader_without(|name| context.display().get_proc_address(name), &self.without)
                }?;
                if debug {
                    log_driver_messages(&gpu, &context);
                }
                Ok((gpu, context))
            });
            match attempt {
                Ok((gpu, context)) => {
                    gpu.keep_alive(claim);
                    return Ok((gpu, context));
                }
                Err(error) if error.is::<GlError>() || failure.is_none() => failure = Some(error),
                Err(_) => {}
            }
        }
        Err(match failure {
            Some(error) if error.is::<GlError>() => error,
            other => {
                let cause = other.map(|error| error.to_string()).unwrap_or_default();
                let advice =
                    if self.api == Api::Auto { "install the GPU's driver or Mesa" } else { "try --gl auto" };
                anyhow!(
                    "the driver refused the OpenGL context ({cause}); skycube needs OpenGL 2.1 or ES 2.0: {advice}"
                )
            }
        })
    }
}

/// Sends the driver's own messages to the log. Mesa's include each shader's instruction count.
fn log_driver_messages(gpu: &Gpu, context: &PossiblyCurrentContext) {
    type Callback = extern "system" fn(u32, u32, u32, u32, i32, *const c_char, *const c_void);
    extern "system" fn forward(
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: i32,
        text: *const c_char,
        _: *const c_void,
    ) {
        // SAFETY: the driver passes a terminated string.
        log::debug!("driver: {}", unsafe { CStr::from_ptr(text) }.to_string_lossy().trim_end());
    }
    let name = if gpu.caps().version.es { c"glDebugMessageCallbackKHR" } else { c"glDebugMessageCallback" };
    let address = context.display().get_proc_address(name);
    if gpu.caps().has_extension("GL_KHR_debug") && !address.is_null() {
        // SAFETY: this is the function's signature in KHR_debug.
        unsafe {
            gpu.gl().enable(glow::DEBUG_OUTPUT);
            gpu.gl().enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
            std::mem::transmute::<*const c_void, extern "system" fn(Callback, *const c_void)>(address)(
                forward,
                std::ptr::null(),
            );
        }
    }
}
