//! One vertex attribute array, for contexts where those are global.

use super::setting::name;
use crate::gl::Gpu;
use glow::HasContext;

pub struct AttributeArray {
    location: u32,
    enabled: bool,
    buffer: i32,
    size: i32,
    kind: u32,
    normalised: u8,
    stride: i32,
    offset: usize,
    divisor: u32,
}

impl AttributeArray {
    pub fn take(gpu: &Gpu, location: u32) -> Self {
        let calls = gpu.calls();
        let get = |query| {
            let mut value = 0;
            // SAFETY: each of these queries writes one value.
            unsafe { (calls.get_attribute)(location, query, &mut value) };
            value
        };
        let mut offset = 0;
        // SAFETY: the query writes one pointer.
        unsafe { (calls.get_attribute_pointer)(location, glow::VERTEX_ATTRIB_ARRAY_POINTER, &mut offset) };
        let array = Self {
            location,
            enabled: get(glow::VERTEX_ATTRIB_ARRAY_ENABLED) != 0,
            buffer: get(glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
            size: get(glow::VERTEX_ATTRIB_ARRAY_SIZE),
            kind: get(glow::VERTEX_ATTRIB_ARRAY_TYPE) as u32,
            normalised: get(glow::VERTEX_ATTRIB_ARRAY_NORMALIZED) as u8,
            stride: get(glow::VERTEX_ATTRIB_ARRAY_STRIDE),
            offset,
            divisor: calls.attribute_divisor.map_or(0, |_| get(glow::VERTEX_ATTRIB_ARRAY_DIVISOR) as u32),
        };
        array.set_divisor(gpu, 0);
        array
    }

    pub fn put_back(&self, gpu: &Gpu) {
        let gl = gpu.gl();
        let Self { location, size, kind, normalised, stride, offset, .. } = *self;
        // SAFETY: every value was read from this context.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, name(self.buffer).map(glow::NativeBuffer));
            (gpu.calls().attribute_pointer)(location, size, kind, normalised, stride, offset);
            if self.enabled {
                gl.enable_vertex_attrib_array(location);
            } else {
                gl.disable_vertex_attrib_array(location);
            }
        }
        self.set_divisor(gpu, self.divisor);
    }

    /// Sets the divisor, if the host's is not the default.
    fn set_divisor(&self, gpu: &Gpu, divisor: u32) {
        if let Some(set) = gpu.calls().attribute_divisor.filter(|_| self.divisor != 0) {
            // SAFETY: plain numbers.
            unsafe { set(self.location, divisor) };
        }
    }
}
