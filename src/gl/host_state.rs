//! Borrowing the context from a host: its state is noted, replaced by ours, and put back.

use super::caps::NEVER;
use super::pass::switch;
use super::program::{ATTRIBUTES, TEXTURE_UNITS};
use super::{Caps, Feature, Gpu};
use glow::HasContext;
use std::num::NonZeroU32;

const ALPHA_TEST: u32 = 0x0BC0;
const POLYGON_STIPPLE: u32 = 0x0B42;

/// When a piece of state exists.
type Exists = fn(&Caps) -> bool;
const ALWAYS: Exists = |_| true;
const DESKTOP: Exists = |caps| !caps.version.es;
const BEYOND_ES2: Exists = Caps::beyond_es2;
const GL3: Exists = |caps| caps.version.at_least((3, 0), (3, 0));
const COMPATIBILITY: Exists = |caps| caps.compatibility;

/// The capabilities that would spoil our drawing, or that it changes. All are switched off.
const SWITCHES: [(u32, Exists); 25] = [
    (glow::BLEND, ALWAYS),
    (glow::CULL_FACE, ALWAYS),
    (glow::DEPTH_TEST, ALWAYS),
    (glow::DITHER, ALWAYS),
    (glow::POLYGON_OFFSET_FILL, ALWAYS),
    (glow::SAMPLE_ALPHA_TO_COVERAGE, ALWAYS),
    (glow::SAMPLE_COVERAGE, ALWAYS),
    (glow::SCISSOR_TEST, ALWAYS),
    (glow::STENCIL_TEST, ALWAYS),
    (glow::RASTERIZER_DISCARD, GL3),
    (glow::COLOR_LOGIC_OP, DESKTOP),
    (glow::POLYGON_SMOOTH, DESKTOP),
    (glow::CLIP_DISTANCE0, DESKTOP),
    (glow::CLIP_DISTANCE1, DESKTOP),
    (glow::CLIP_DISTANCE2, DESKTOP),
    (glow::CLIP_DISTANCE3, DESKTOP),
    (glow::CLIP_DISTANCE4, DESKTOP),
    (glow::CLIP_DISTANCE5, DESKTOP),
    (glow::FRAMEBUFFER_SRGB, |caps| caps.version.at_least((3, 0), NEVER)),
    (glow::PRIMITIVE_RESTART, |caps| caps.version.at_least((3, 1), NEVER)),
    (glow::DEPTH_CLAMP, |caps| caps.version.at_least((3, 2), NEVER)),
    (glow::TEXTURE_CUBE_MAP_SEAMLESS, has_seamless_switch),
    (ALPHA_TEST, COMPATIBILITY),
    (POLYGON_STIPPLE, COMPATIBILITY),
    (glow::LINE_SMOOTH, DESKTOP),
];

fn has_seamless_switch(caps: &Caps) -> bool {
    !caps.version.es && caps.has(Feature::Seamless)
}

/// A piece of state: the queries that read it, the value that we draw with, and the call that sets it.
struct Setting {
    exists: Exists,
    queries: &'static [u32],
    /// `None` for state that each draw sets for itself.
    ours: Option<Values>,
    set: unsafe fn(&glow::Context, Values),
}

type Values = [i32; 4];

const fn one(value: u32) -> Option<Values> {
    Some([value as i32; 4])
}

fn name(value: i32) -> Option<NonZeroU32> {
    NonZeroU32::new(value as u32)
}

/// A [`Setting`]. `$call` is a method of glow's context, with the saved values as `$v`.
macro_rules! setting {
    ($exists:expr, [$($query:ident),*], $ours:expr, |$v:ident| $call:ident($($argument:expr),*)) => {
        // SAFETY: the values are ours or were read from this context, and `exists` guards the function.
        Setting { exists: $exists, queries: &[$(glow::$query),*], ours: $ours, set: |gl, $v| unsafe { gl.$call($($argument),*) } }
    };
}

macro_rules! pixel_store {
    ($exists:expr, $name:ident, $ours:expr) => {
        setting!($exists, [$name], one($ours), |v| pixel_store_i32(glow::$name, v[0]))
    };
}

/// A [`Setting`] for a binding. The host may have had one of our objects bound that has since been deleted, and
/// binding its name again would be an error.
macro_rules! binding {
    ($exists:expr, $query:ident, $ours:expr, $bind:ident($target:ident), $is:ident($type:ident)) => {
        Setting {
            exists: $exists,
            queries: &[glow::$query],
            ours: $ours,
            // SAFETY: the name is of a live object of this kind, or none.
            set: |gl, v| unsafe {
                gl.$bind(glow::$target, name(v[0]).map(glow::$type).filter(|&id| gl.$is(id)))
            },
        }
    };
}

const PREMULTIPLIED: Values =
    [glow::ONE as i32, glow::ONE_MINUS_SRC_ALPHA as i32, glow::ONE as i32, glow::ONE_MINUS_SRC_ALPHA as i32];

/// Restored in this order.
#[rustfmt::skip]
const SETTINGS: [Setting; 29] = [
    binding!(ALWAYS, FRAMEBUFFER_BINDING, None, bind_framebuffer(FRAMEBUFFER), is_framebuffer(NativeFramebuffer)),
    binding!(Caps::blits, READ_FRAMEBUFFER_BINDING, None,
        bind_framebuffer(READ_FRAMEBUFFER), is_framebuffer(NativeFramebuffer)),
    binding!(ALWAYS, RENDERBUFFER_BINDING, None, bind_renderbuffer(RENDERBUFFER), is_renderbuffer(NativeRenderbuffer)),
    setting!(ALWAYS, [CURRENT_PROGRAM], None, |v| use_program(name(v[0]).map(glow::NativeProgram))),
    setting!(ALWAYS, [ACTIVE_TEXTURE], None, |v| active_texture(v[0] as u32)),
    setting!(|caps| caps.has(Feature::VertexArrays), [VERTEX_ARRAY_BINDING], None,
        |v| bind_vertex_array(name(v[0]).map(glow::NativeVertexArray))),
    binding!(|caps| !caps.has(Feature::VertexArrays), ELEMENT_ARRAY_BUFFER_BINDING, None,
        bind_buffer(ELEMENT_ARRAY_BUFFER), is_buffer(NativeBuffer)),
    binding!(ALWAYS, ARRAY_BUFFER_BINDING, None,
        bind_buffer(ARRAY_BUFFER), is_buffer(NativeBuffer)),
    binding!(BEYOND_ES2, PIXEL_PACK_BUFFER_BINDING, one(0),
        bind_buffer(PIXEL_PACK_BUFFER), is_buffer(NativeBuffer)),
    binding!(BEYOND_ES2, PIXEL_UNPACK_BUFFER_BINDING, one(0),
        bind_buffer(PIXEL_UNPACK_BUFFER), is_buffer(NativeBuffer)),
    setting!(ALWAYS, [VIEWPORT], None, |v| viewport(v[0], v[1], v[2], v[3])),
    setting!(ALWAYS, [SCISSOR_BOX], None, |v| scissor(v[0], v[1], v[2], v[3])),
    setting!(ALWAYS, [COLOR_WRITEMASK], one(1), |v| color_mask(v[0] != 0, v[1] != 0, v[2] != 0, v[3] != 0)),
    setting!(ALWAYS, [BLEND_SRC_RGB, BLEND_DST_RGB, BLEND_SRC_ALPHA, BLEND_DST_ALPHA], Some(PREMULTIPLIED),
        |v| blend_func_separate(v[0] as u32, v[1] as u32, v[2] as u32, v[3] as u32)),
    setting!(ALWAYS, [BLEND_EQUATION_RGB, BLEND_EQUATION_ALPHA], one(glow::FUNC_ADD),
        |v| blend_equation_separate(v[0] as u32, v[1] as u32)),
    setting!(ALWAYS, [DEPTH_FUNC], one(glow::LEQUAL), |v| depth_func(v[0] as u32)),
    setting!(ALWAYS, [DEPTH_WRITEMASK], one(1), |v| depth_mask(v[0] != 0)),
    setting!(ALWAYS, [FRONT_FACE], one(glow::CCW), |v| front_face(v[0] as u32)),
    setting!(ALWAYS, [CULL_FACE_MODE], one(glow::BACK), |v| cull_face(v[0] as u32)),
    setting!(|caps| !caps.version.es && !caps.compatibility, [POLYGON_MODE], one(glow::FILL),
        |v| polygon_mode(glow::FRONT_AND_BACK, v[0] as u32)),
    Setting {
        exists: COMPATIBILITY, queries: &[glow::POLYGON_MODE], ours: one(glow::FILL),
        // SAFETY: a compatibility context has a mode for each side.
        set: |gl, v| unsafe { gl.polygon_mode(glow::FRONT, v[0] as u32); gl.polygon_mode(glow::BACK, v[1] as u32) },
    },
    pixel_store!(ALWAYS, PACK_ALIGNMENT, 4),
    pixel_store!(ALWAYS, UNPACK_ALIGNMENT, 4),
    pixel_store!(BEYOND_ES2, PACK_ROW_LENGTH, 0),
    pixel_store!(BEYOND_ES2, PACK_SKIP_ROWS, 0),
    pixel_store!(BEYOND_ES2, PACK_SKIP_PIXELS, 0),
    pixel_store!(BEYOND_ES2, UNPACK_ROW_LENGTH, 0),
    pixel_store!(BEYOND_ES2, UNPACK_SKIP_ROWS, 0),
    pixel_store!(BEYOND_ES2, UNPACK_SKIP_PIXELS, 0),
];

/// Kept for each texture unit that we use.
#[rustfmt::skip]
const UNIT_SETTINGS: [Setting; 2] = [
    binding!(ALWAYS, TEXTURE_BINDING_2D, None, bind_texture(TEXTURE_2D), is_texture(NativeTexture)),
    binding!(ALWAYS, TEXTURE_BINDING_CUBE_MAP, None, bind_texture(TEXTURE_CUBE_MAP), is_texture(NativeTexture)),
];

impl Setting {
    /// Sets our value, and returns the host's if it will have to be put back. Setting state is dear on some
    /// drivers even when nothing changes, so what already suits us is left alone.
    fn take(&self, gpu: &Gpu) -> Option<Values> {
        if !(self.exists)(gpu.caps()) {
            return None;
        }
        let mut values = self.ours.unwrap_or_default();
        for (index, &query) in self.queries.iter().enumerate() {
            // SAFETY: a query of several values stands alone in its list, so each has room.
            unsafe { gpu.gl().get_parameter_i32_slice(query, &mut values[index..]) };
        }
        (self.ours != Some(values)).then_some(values).inspect(|_| self.put(gpu, self.ours))
    }

    fn put(&self, gpu: &Gpu, values: Option<Values>) {
        if let Some(values) = values {
            // SAFETY: there are values only for state that exists.
            unsafe { (self.set)(gpu.gl(), values) };
        }
    }
}

/// One vertex attribute array, for contexts where those are global.
struct AttributeArray {
    /// Enabled, buffer, size, type, normalised, stride.
    state: [i32; 6],
    offset: usize,
}

/// The host's state, which is put back when this is dropped.
#[must_use]
pub(crate) struct HostState {
    gpu: Gpu,
    switches: [Option<bool>; SWITCHES.len()],
    settings: [Option<Values>; SETTINGS.len()],
    units: [([Option<Values>; UNIT_SETTINGS.len()], i32); TEXTURE_UNITS as usize],
    attributes: Option<[AttributeArray; ATTRIBUTES.len()]>,
    clear_colour: [f32; 4],
}

fn has_samplers(caps: &Caps) -> bool {
    caps.version.at_least((3, 3), (3, 0))
}

impl Gpu {
    /// Notes the host's state and sets ours. Everything that calls OpenGL runs inside one of these.
    pub(crate) fn borrow_state(&self) -> HostState {
        let (gl, caps) = (self.gl(), self.caps());
        let settings = SETTINGS.each_ref().map(|setting| setting.take(self));
        // SAFETY: each query is made only where its state exists, into storage of its size.
        unsafe {
            let switches = SWITCHES.map(|(name, exists)| exists(caps).then(|| gl.is_enabled(name)));
            SWITCHES
                .iter()
                .zip(switches)
                .filter(|(_, on)| *on == Some(true))
                .for_each(|(&(name, _), _)| gl.disable(name));
            if has_seamless_switch(caps) {
                gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
            }
            let units = std::array::from_fn(|unit| {
                gl.active_texture(glow::TEXTURE0 + unit as u32);
                let sampler =
                    if has_samplers(caps) { gl.get_parameter_i32(glow::SAMPLER_BINDING) } else { 0 };
                if sampler != 0 {
                    gl.bind_sampler(unit as u32, None);
                }
                (UNIT_SETTINGS.each_ref().map(|setting| setting.take(self)), sampler)
            });
            let attributes = match self.vertex_array() {
                ours @ Some(_) => {
                    gl.bind_vertex_array(ours);
                    None
                }
                None => Some(std::array::from_fn(|location| self.attribute_array(location as u32))),
            };
            let mut clear_colour = [0.0; 4];
            gl.get_parameter_f32_slice(glow::COLOR_CLEAR_VALUE, &mut clear_colour);
            HostState { gpu: self.clone(), switches, settings, units, attributes, clear_colour }
        }
    }

    fn attribute_array(&self, location: u32) -> AttributeArray {
        let queries = [
            glow::VERTEX_ATTRIB_ARRAY_ENABLED,
            glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
            glow::VERTEX_ATTRIB_ARRAY_SIZE,
            glow::VERTEX_ATTRIB_ARRAY_TYPE,
            glow::VERTEX_ATTRIB_ARRAY_NORMALIZED,
            glow::VERTEX_ATTRIB_ARRAY_STRIDE,
        ];
        let mut array = AttributeArray { state: [0; 6], offset: 0 };
        // SAFETY: each query writes one value.
        unsafe {
            queries
                .iter()
                .zip(&mut array.state)
                .for_each(|(&query, value)| (self.attribute_calls().integer)(location, query, value));
            (self.attribute_calls().pointer)(location, glow::VERTEX_ATTRIB_ARRAY_POINTER, &mut array.offset);
        }
        array
    }
}

impl Drop for HostState {
    fn drop(&mut self) {
        let (gpu, gl) = (&self.gpu, self.gpu.gl());
        // SAFETY: every value was read from this context.
        unsafe {
            for (location, array) in (0..).zip(self.attributes.iter().flatten()) {
                let [enabled, buffer, size, kind, normalised, stride] = array.state;
                gl.bind_buffer(glow::ARRAY_BUFFER, name(buffer).map(glow::NativeBuffer));
                (gpu.attribute_calls().set)(
                    location,
                    size,
                    kind as u32,
                    normalised as u8,
                    stride,
                    array.offset,
                );
                if enabled == 0 {
                    gl.disable_vertex_attrib_array(location)
                } else {
                    gl.enable_vertex_attrib_array(location)
                }
            }
            for (unit, (textures, sampler)) in (0..).zip(self.units) {
                gl.active_texture(glow::TEXTURE0 + unit);
                UNIT_SETTINGS.iter().zip(textures).for_each(|(setting, values)| setting.put(gpu, values));
                if sampler != 0 {
                    gl.bind_sampler(unit, name(sampler).map(glow::NativeSampler));
                }
            }
            let [red, green, blue, alpha] = self.clear_colour;
            gl.clear_color(red, green, blue, alpha);
        }
        SETTINGS.iter().zip(self.settings).for_each(|(setting, values)| setting.put(gpu, values));
        for (&(name, _), on) in SWITCHES.iter().zip(self.switches) {
            // SAFETY: there is a value only for a capability that exists.
            if let Some(on) = on.filter(|&on| on != unsafe { gl.is_enabled(name) }) {
                switch(gl, name, on);
            }
        }
    }
}
