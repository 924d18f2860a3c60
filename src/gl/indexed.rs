//! State that exists once for each draw buffer or viewport.
//!
//! The plain calls set every copy. We draw with the first only, so these set only that. The host's other copies
//! then need no saving.

use super::Gpu;
use glow::HasContext;

const FIRST: u32 = 0;

impl Gpu {
    /// `glEnable` or `glDisable`.
    pub(super) fn switch(&self, capability: u32, on: bool) {
        let calls = self.calls();
        let indexed = match capability {
            glow::BLEND => true,
            glow::SCISSOR_TEST => calls.scissor_indexed.is_some(),
            _ => false,
        };
        let call = if on { calls.enable_indexed } else { calls.disable_indexed };
        // SAFETY: a plain enumerant.
        unsafe {
            match call.filter(|_| indexed) {
                Some(call) => call(capability, FIRST),
                None if on => self.gl().enable(capability),
                None => self.gl().disable(capability),
            }
        }
    }

    pub(super) fn set_viewport(&self, [x, y, width, height]: [f32; 4]) {
        // SAFETY: plain numbers.
        unsafe {
            match self.calls().viewport_indexed {
                Some(call) => call(FIRST, x, y, width, height),
                None => self.gl().viewport(x as i32, y as i32, width as i32, height as i32),
            }
        }
    }

    pub(super) fn set_scissor(&self, [x, y, width, height]: [i32; 4]) {
        // SAFETY: plain numbers.
        unsafe {
            match self.calls().scissor_indexed {
                Some(call) => call(FIRST, x, y, width, height),
                None => self.gl().scissor(x, y, width, height),
            }
        }
    }

    pub(super) fn set_depth_range(&self, near: f32, far: f32) {
        // SAFETY: plain numbers.
        unsafe {
            match (self.calls().depth_range_indexed, self.calls().depth_range_indexed_es) {
                (Some(call), _) => call(FIRST, near.into(), far.into()),
                (_, Some(call)) => call(FIRST, near, far),
                _ if self.caps().version.es => self.gl().depth_range_f32(near, far),
                _ => self.gl().depth_range_f64(near.into(), far.into()),
            }
        }
    }

    pub(super) fn set_colour_mask(&self, [red, green, blue, alpha]: [bool; 4]) {
        // SAFETY: plain numbers.
        unsafe {
            match self.calls().colour_mask_indexed {
                Some(call) => call(FIRST, red.into(), green.into(), blue.into(), alpha.into()),
                None => self.gl().color_mask(red, green, blue, alpha),
            }
        }
    }

    pub(super) fn set_blend_factors(&self, [source, target, source_alpha, target_alpha]: [u32; 4]) {
        // SAFETY: plain enumerants.
        unsafe {
            match self.calls().blend_factors_indexed {
                Some(call) => call(FIRST, source, target, source_alpha, target_alpha),
                None => self.gl().blend_func_separate(source, target, source_alpha, target_alpha),
            }
        }
    }

    pub(super) fn set_blend_equations(&self, colour: u32, alpha: u32) {
        // SAFETY: plain enumerants.
        unsafe {
            match self.calls().blend_equations_indexed {
                Some(call) => call(FIRST, colour, alpha),
                None => self.gl().blend_equation_separate(colour, alpha),
            }
        }
    }
}
