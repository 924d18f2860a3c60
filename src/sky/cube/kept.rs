//! A copy of what lies behind the clouds, for renderers that copy much faster than they shade.

use super::{Extent, Shape, Slot};
use crate::gl::{Caps, Class, Framebuffer, GlError, Gpu, Precision};

/// A copy of larger faces would take too much memory.
const LARGEST_KEPT: u32 = 2048;
/// Up to this size there is room for whole faces from the start, so that a climb to where they are needed allocates
/// nothing.
const LARGEST_RESERVED: u32 = 1024;

/// By face, for the largest level.
#[derive(Default)]
pub(in crate::sky) struct Kept([Option<Framebuffer>; 6]);

impl Kept {
    pub fn is_worthwhile(caps: &Caps, shape: Shape) -> bool {
        caps.blits()
            && caps.class != Class::Modern
            && shape.size <= LARGEST_KEPT
            && shape.precision == Precision::Byte
    }

    /// Copies `extent` of `slot`.
    pub fn save(&mut self, gpu: &Gpu, slot: &Slot, extent: Extent) -> Result<(), GlError> {
        let room = slot.covered(if slot.size() <= LARGEST_RESERVED { Extent::Whole } else { extent });
        if slot.level > 0 || room.is_empty() {
            return Ok(());
        }
        let size = room.end().map(|side| side as u32);
        let store = &mut self.0[slot.face as usize];
        let copy = match store.take().filter(|copy| copy.size() == size) {
            Some(copy) => copy,
            None => Framebuffer::offscreen(gpu, size)?,
        };
        slot.framebuffer.blit(slot.covered(extent), store.insert(copy))
    }

    /// Puts back what was saved of `slot`, and returns whether there was anything.
    pub fn restore(&self, slot: &Slot, extent: Extent) -> Result<bool, GlError> {
        match &self.0[slot.face as usize] {
            Some(copy) if slot.level == 0 => {
                copy.blit(slot.covered(extent), &slot.framebuffer).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}
