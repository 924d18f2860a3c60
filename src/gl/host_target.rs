//! Where the host is drawing.

use super::{Framebuffer, GlError, Gpu, Pass, Rect};
use glow::HasContext;
use std::num::NonZeroU32;

/// The host's framebuffer, viewport and scissor.
pub(crate) struct HostTarget {
    framebuffer: Framebuffer,
    pub viewport: Rect,
    scissor: Option<Rect>,
    /// Whether `glClipControl` turns its picture upside down.
    pub is_flipped: bool,
}

impl HostTarget {
    /// It must be read before the host's state is borrowed.
    pub fn current(gpu: &Gpu) -> Result<Self, GlError> {
        let gl = gpu.gl();
        // SAFETY: a query of the bound framebuffer.
        let status = unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) };
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(GlError::HostIncomplete(status));
        }
        let read = |name| {
            let mut values = [0; 4];
            // SAFETY: none of these queries writes more than four values.
            unsafe { gl.get_parameter_i32_slice(name, &mut values) };
            values
        };
        let rect = |[x, y, width, height]: [i32; 4]| Rect { x, y, width, height };
        let id = NonZeroU32::new(read(glow::FRAMEBUFFER_BINDING)[0] as u32).map(glow::NativeFramebuffer);
        let viewport = rect(read(glow::VIEWPORT));
        // SAFETY: a plain enumerant.
        let is_scissored = unsafe { gl.is_enabled(glow::SCISSOR_TEST) };
        Ok(Self {
            framebuffer: Framebuffer::borrowed(gpu, id, viewport.end().map(|side| side.max(0) as u32)),
            viewport,
            scissor: is_scissored.then(|| rect(read(glow::SCISSOR_BOX))),
            is_flipped: gpu.calls().clip_control.is_some()
                && read(glow::CLIP_ORIGIN)[0] == glow::UPPER_LEFT as i32,
        })
    }

    pub fn pass(&self) -> Pass<'_> {
        self.framebuffer.pass().viewport(self.viewport).clip(self.scissor.unwrap_or(self.viewport))
    }
}
