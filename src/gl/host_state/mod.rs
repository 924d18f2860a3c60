//! Borrowing the context from a host: its state is noted, replaced by ours, and put back.

mod attributes;
mod program;
mod setting;
mod settings;
mod switches;
mod units;

use super::program::{ATTRIBUTES, TEXTURE_UNITS};
use super::{Caps, Gpu};
use attributes::AttributeArray;
use glow::HasContext;
use program::HostProgram;
use setting::Saved;
use settings::{FLOATS, INTEGERS};
use switches::Switches;
use units::Unit;

/// Which of the state in the tables a context has. It is worked out once, since every update borrows it.
pub(super) struct Inventory {
    switches: Vec<u32>,
    integers: [bool; INTEGERS.len()],
    floats: [bool; FLOATS.len()],
}

impl Inventory {
    pub fn of(caps: &Caps, calls: &super::calls::Calls) -> Self {
        Self {
            switches: switches::existing(caps),
            integers: INTEGERS.each_ref().map(|setting| (setting.exists)(caps, calls)),
            floats: FLOATS.each_ref().map(|setting| (setting.exists)(caps, calls)),
        }
    }
}

/// The host's state, which is put back when this is dropped.
#[must_use]
pub(crate) struct HostState {
    gpu: Gpu,
    program: HostProgram,
    switches: Switches,
    integers: Saved<i32, { INTEGERS.len() }>,
    floats: Saved<f32, { FLOATS.len() }>,
    units: [Unit; TEXTURE_UNITS as usize],
    /// Only where there is no vertex array of ours to hold them.
    attributes: Option<[AttributeArray; ATTRIBUTES.len()]>,
}

impl Gpu {
    /// Notes the host's state and sets ours. Everything that calls OpenGL runs inside one of these.
    pub(crate) fn borrow_state(&self) -> HostState {
        // These come first, since they hold the active texture unit and the vertex array.
        let integers = Saved::take(self, &INTEGERS, &self.inventory().integers);
        let attributes = if self.vertex_array().is_some() {
            // SAFETY: the vertex array lives as long as the Gpu.
            unsafe { self.gl().bind_vertex_array(self.vertex_array()) };
            None
        } else {
            Some(std::array::from_fn(|location| AttributeArray::take(self, location as u32)))
        };
        HostState {
            gpu: self.clone(),
            program: HostProgram::take(self),
            switches: Switches::take(self),
            integers,
            floats: Saved::take(self, &FLOATS, &self.inventory().floats),
            units: std::array::from_fn(|unit| Unit::take(self, unit as u32)),
            attributes,
        }
    }
}

impl Drop for HostState {
    fn drop(&mut self) {
        let gpu = &self.gpu;
        for array in self.attributes.iter().flatten() {
            array.put_back(gpu);
        }
        for unit in &self.units {
            unit.put_back(gpu);
        }
        self.integers.put_back(gpu, &INTEGERS);
        self.floats.put_back(gpu, &FLOATS);
        self.switches.put_back(gpu);
        self.program.put_back(gpu);
    }
}
