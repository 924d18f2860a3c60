//! A copy of what lies behind the clouds, for renderers that copy much faster than they shade.

use super::{Extent, Shape, Slot};
use crate::gl::{Caps, Class, Framebuffer, GlError, Gpu, Precision};
use std::rc::Rc;

/// A copy of larger faces would take too much memory, in software and on a legacy GPU.
const LARGEST_IN_SOFTWARE: u32 = 1024;
const LARGEST_ON_LEGACY: u32 = 512;

/// Each of the cube's framebuffers that has been saved, with its copy.
#[derive(Default)]
pub(in crate::sky) struct Kept(Vec<(Rc<Framebuffer>, Framebuffer)>);

impl Kept {
    pub fn is_worthwhile(caps: &Caps, shape: Shape) -> bool {
        let largest = match caps.class {
            Class::Software => LARGEST_IN_SOFTWARE,
            Class::Legacy => LARGEST_ON_LEGACY,
            Class::Modern => 0,
        };
        caps.blits() && shape.size <= largest && shape.precision == Precision::Byte
    }

    fn copy_of(&self, slot: &Slot) -> Option<&Framebuffer> {
        self.0.iter().find(|(own, _)| Rc::ptr_eq(own, &slot.framebuffer)).map(|(_, copy)| copy)
    }

    /// Copies `extent` of `slot`.
    pub fn save(&mut self, gpu: &Gpu, slot: &Slot, extent: Extent) -> Result<(), GlError> {
        if self.copy_of(slot).is_none() {
            self.0.push((slot.framebuffer.clone(), Framebuffer::offscreen(gpu, slot.framebuffer.size())?));
        }
        self.copy_of(slot).map_or(Ok(()), |copy| slot.framebuffer.blit(slot.drawn(extent), copy))
    }

    /// Puts back what was saved of `slot`, and returns whether there was anything.
    pub fn restore(&self, slot: &Slot, extent: Extent) -> Result<bool, GlError> {
        self.copy_of(slot)
            .map_or(Ok(false), |copy| copy.blit(slot.drawn(extent), &slot.framebuffer).map(|()| true))
    }
}
