//! A piece of state of up to four numbers, and how to take it and put it back.

use crate::gl::calls::Calls;
use crate::gl::{Caps, Gpu};
use glow::HasContext;
use std::num::NonZeroU32;

/// When a piece of state exists.
pub type Exists = fn(&Caps, &Calls) -> bool;

/// The queries that read a piece of state, the value that we draw with, and the call that sets it.
pub struct Setting<T> {
    pub exists: Exists,
    pub queries: &'static [u32],
    /// `None` for state that each draw sets for itself.
    pub ours: Option<[T; 4]>,
    pub set: fn(&Gpu, [T; 4]),
}

pub trait Number: Copy + Default + PartialEq {
    /// # Safety
    /// `values` must have room for all that `query` writes.
    unsafe fn read(gl: &glow::Context, query: u32, values: &mut [Self]);
}

impl Number for i32 {
    unsafe fn read(gl: &glow::Context, query: u32, values: &mut [Self]) {
        // SAFETY: the conditions are the same.
        unsafe { gl.get_parameter_i32_slice(query, values) }
    }
}

impl Number for f32 {
    unsafe fn read(gl: &glow::Context, query: u32, values: &mut [Self]) {
        // SAFETY: the conditions are the same.
        unsafe { gl.get_parameter_f32_slice(query, values) }
    }
}

impl<T: Number> Setting<T> {
    /// Sets our value, and returns the host's if it will have to be put back. Setting state is dear on some
    /// drivers even when nothing changes, so what already suits us is left alone.
    fn take(&self, gpu: &Gpu) -> Option<[T; 4]> {
        let mut values = self.ours.unwrap_or_default();
        for (index, &query) in self.queries.iter().enumerate() {
            // SAFETY: a query of several values stands alone in its list, so each has room.
            unsafe { T::read(gpu.gl(), query, &mut values[index..]) };
        }
        match self.ours {
            Some(ours) if ours == values => return None,
            Some(ours) => (self.set)(gpu, ours),
            None => {}
        }
        Some(values)
    }
}

/// The host's values for a table of settings.
pub struct Saved<T, const N: usize>([Option<[T; 4]>; N]);

impl<T: Number, const N: usize> Saved<T, N> {
    pub fn take(gpu: &Gpu, table: &[Setting<T>; N], exists: &[bool; N]) -> Self {
        Self(std::array::from_fn(|index| if exists[index] { table[index].take(gpu) } else { None }))
    }

    pub fn put_back(&self, gpu: &Gpu, table: &[Setting<T>; N]) {
        for (setting, values) in table.iter().zip(self.0) {
            if let Some(values) = values {
                (setting.set)(gpu, values);
            }
        }
    }
}

/// An object's name as a query gives it.
pub fn name(value: i32) -> Option<NonZeroU32> {
    NonZeroU32::new(value as u32)
}
