//! The tables of state that is one query and one call.

use super::setting::{Exists, Setting, name};
use crate::gl::Feature;
use glow::HasContext;

const MAP_COLOR: u32 = 0x0D10;
const RED_SCALE: u32 = 0x0D14;
const RED_BIAS: u32 = 0x0D15;
const GREEN_SCALE: u32 = 0x0D18;
const GREEN_BIAS: u32 = 0x0D19;
const BLUE_SCALE: u32 = 0x0D1A;
const BLUE_BIAS: u32 = 0x0D1B;
const ALPHA_SCALE: u32 = 0x0D1C;
const ALPHA_BIAS: u32 = 0x0D1D;
const PACK_INVERT_MESA: u32 = 0x8758;
const PACK_REVERSE_ROW_ORDER_ANGLE: u32 = 0x93A4;

const ALWAYS: Exists = |_, _| true;
const PIXEL_BUFFERS: Exists = |caps, _| caps.beyond_es2() || caps.has_extension("GL_NV_pixel_buffer_object");
const PACK_SUBIMAGE: Exists = |caps, _| caps.beyond_es2() || caps.has_extension("GL_NV_pack_subimage");
const UNPACK_SUBIMAGE: Exists = |caps, _| caps.beyond_es2() || caps.has_extension("GL_EXT_unpack_subimage");

const fn one(value: u32) -> Option<[i32; 4]> {
    Some([value as i32; 4])
}

/// A [`Setting`] that is set by `$call`, a method of glow's context, with the values as `$v`.
macro_rules! setting {
    ($exists:expr, $query:expr, $ours:expr, |$v:ident| $call:ident($($argument:expr),*)) => {
        Setting {
            exists: $exists,
            queries: &[$query],
            ours: $ours,
            // SAFETY: the values are ours or were read from this context, and `exists` guards the function.
            set: |gpu, $v| unsafe { gpu.gl().$call($($argument),*) },
        }
    };
}

macro_rules! pixel_store {
    ($exists:expr, $name:expr, $ours:expr) => {
        setting!($exists, $name, one($ours), |v| pixel_store_i32($name, v[0]))
    };
}

/// A step of the arithmetic that a compatibility context does on pixels as they are stored, copied or read.
macro_rules! pixel_transfer {
    ($name:expr, $ours:expr) => {
        Setting {
            exists: |_, calls| calls.pixel_transfer.is_some(),
            queries: &[$name],
            ours: Some([$ours; 4]),
            set: |gpu, v| {
                if let Some(call) = gpu.calls().pixel_transfer {
                    // SAFETY: plain numbers.
                    unsafe { call($name, v[0]) }
                }
            },
        }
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
            set: |gpu, v| unsafe {
                gpu.gl().$bind(glow::$target, name(v[0]).map(glow::$type).filter(|&id| gpu.gl().$is(id)))
            },
        }
    };
}

const PREMULTIPLIED: [i32; 4] =
    [glow::ONE as i32, glow::ONE_MINUS_SRC_ALPHA as i32, glow::ONE as i32, glow::ONE_MINUS_SRC_ALPHA as i32];

/// Restored in this order.
#[rustfmt::skip]
pub const INTEGERS: [Setting<i32>; 30] = [
    binding!(ALWAYS, FRAMEBUFFER_BINDING, None, bind_framebuffer(FRAMEBUFFER), is_framebuffer(NativeFramebuffer)),
    binding!(|caps, _| caps.blits() || caps.has_extension("GL_EXT_framebuffer_blit")
            || caps.has_extension("GL_ANGLE_framebuffer_blit") || caps.has_extension("GL_NV_framebuffer_blit"),
        READ_FRAMEBUFFER_BINDING, None, bind_framebuffer(READ_FRAMEBUFFER), is_framebuffer(NativeFramebuffer)),
    binding!(ALWAYS, RENDERBUFFER_BINDING, None, bind_renderbuffer(RENDERBUFFER), is_renderbuffer(NativeRenderbuffer)),
    setting!(ALWAYS, glow::ACTIVE_TEXTURE, None, |v| active_texture(v[0] as u32)),
    setting!(|caps, _| caps.has(Feature::VertexArrays), glow::VERTEX_ARRAY_BINDING, None,
        |v| bind_vertex_array(name(v[0]).map(glow::NativeVertexArray))),
    binding!(|caps, _| !caps.has(Feature::VertexArrays), ELEMENT_ARRAY_BUFFER_BINDING, None,
        bind_buffer(ELEMENT_ARRAY_BUFFER), is_buffer(NativeBuffer)),
    binding!(ALWAYS, ARRAY_BUFFER_BINDING, None, bind_buffer(ARRAY_BUFFER), is_buffer(NativeBuffer)),
    binding!(PIXEL_BUFFERS, PIXEL_PACK_BUFFER_BINDING, one(0), bind_buffer(PIXEL_PACK_BUFFER), is_buffer(NativeBuffer)),
    binding!(PIXEL_BUFFERS, PIXEL_UNPACK_BUFFER_BINDING, one(0), bind_buffer(PIXEL_UNPACK_BUFFER), is_buffer(NativeBuffer)),
    Setting { exists: ALWAYS, queries: &[glow::SCISSOR_BOX], ours: None, set: |gpu, v| gpu.set_scissor(v) },
    Setting {
        exists: ALWAYS, queries: &[glow::COLOR_WRITEMASK], ours: one(1),
        set: |gpu, v| gpu.set_colour_mask(v.map(|on| on != 0)),
    },
    Setting {
        exists: ALWAYS, ours: Some(PREMULTIPLIED),
        queries: &[glow::BLEND_SRC_RGB, glow::BLEND_DST_RGB, glow::BLEND_SRC_ALPHA, glow::BLEND_DST_ALPHA],
        set: |gpu, v| gpu.set_blend_factors(v.map(|factor| factor as u32)),
    },
    Setting {
        exists: ALWAYS, queries: &[glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA], ours: one(glow::FUNC_ADD),
        set: |gpu, v| gpu.set_blend_equations(v[0] as u32, v[1] as u32),
    },
    setting!(ALWAYS, glow::DEPTH_FUNC, one(glow::LEQUAL), |v| depth_func(v[0] as u32)),
    setting!(ALWAYS, glow::DEPTH_WRITEMASK, one(1), |v| depth_mask(v[0] != 0)),
    setting!(ALWAYS, glow::FRONT_FACE, one(glow::CCW), |v| front_face(v[0] as u32)),
    setting!(ALWAYS, glow::CULL_FACE_MODE, one(glow::BACK), |v| cull_face(v[0] as u32)),
    setting!(|caps, _| !caps.version.es && !caps.compatibility, glow::POLYGON_MODE, one(glow::FILL),
        |v| polygon_mode(glow::FRONT_AND_BACK, v[0] as u32)),
    Setting {
        exists: |caps, _| caps.compatibility, queries: &[glow::POLYGON_MODE], ours: one(glow::FILL),
        // SAFETY: a compatibility context has a mode for each side.
        set: |gpu, v| unsafe {
            gpu.gl().polygon_mode(glow::FRONT, v[0] as u32);
            gpu.gl().polygon_mode(glow::BACK, v[1] as u32);
        },
    },
    Setting {
        exists: |_, calls| calls.clip_control.is_some(),
        queries: &[glow::CLIP_ORIGIN, glow::CLIP_DEPTH_MODE],
        ours: Some([glow::LOWER_LEFT as i32, glow::NEGATIVE_ONE_TO_ONE as i32, 0, 0]),
        set: |gpu, v| {
            if let Some(call) = gpu.calls().clip_control {
                // SAFETY: plain enumerants.
                unsafe { call(v[0] as u32, v[1] as u32) }
            }
        },
    },
    pixel_store!(ALWAYS, glow::PACK_ALIGNMENT, 4),
    pixel_store!(ALWAYS, glow::UNPACK_ALIGNMENT, 4),
    pixel_store!(PACK_SUBIMAGE, glow::PACK_ROW_LENGTH, 0),
    pixel_store!(PACK_SUBIMAGE, glow::PACK_SKIP_ROWS, 0),
    pixel_store!(PACK_SUBIMAGE, glow::PACK_SKIP_PIXELS, 0),
    pixel_store!(UNPACK_SUBIMAGE, glow::UNPACK_ROW_LENGTH, 0),
    pixel_store!(UNPACK_SUBIMAGE, glow::UNPACK_SKIP_ROWS, 0),
    pixel_store!(UNPACK_SUBIMAGE, glow::UNPACK_SKIP_PIXELS, 0),
    pixel_store!(|caps, _| caps.has_extension("GL_MESA_pack_invert"), PACK_INVERT_MESA, 0),
    pixel_store!(|caps, _| caps.has_extension("GL_ANGLE_pack_reverse_row_order"), PACK_REVERSE_ROW_ORDER_ANGLE, 0),
];

#[rustfmt::skip]
pub const FLOATS: [Setting<f32>; 14] = [
    Setting { exists: ALWAYS, queries: &[glow::VIEWPORT], ours: None, set: |gpu, v| gpu.set_viewport(v) },
    Setting {
        exists: ALWAYS, queries: &[glow::DEPTH_RANGE], ours: Some([0.0, 1.0, 0.0, 0.0]),
        set: |gpu, v| gpu.set_depth_range(v[0], v[1]),
    },
    setting!(ALWAYS, glow::COLOR_CLEAR_VALUE, None, |v| clear_color(v[0], v[1], v[2], v[3])),
    setting!(|caps, _| caps.version.es, glow::DEPTH_CLEAR_VALUE, Some([1.0; 4]), |v| clear_depth_f32(v[0])),
    setting!(|caps, _| !caps.version.es, glow::DEPTH_CLEAR_VALUE, Some([1.0; 4]), |v| clear_depth_f64(v[0].into())),
    pixel_transfer!(MAP_COLOR, 0.0),
    pixel_transfer!(RED_SCALE, 1.0),
    pixel_transfer!(GREEN_SCALE, 1.0),
    pixel_transfer!(BLUE_SCALE, 1.0),
    pixel_transfer!(ALPHA_SCALE, 1.0),
    pixel_transfer!(RED_BIAS, 0.0),
    pixel_transfer!(GREEN_BIAS, 0.0),
    pixel_transfer!(BLUE_BIAS, 0.0),
    pixel_transfer!(ALPHA_BIAS, 0.0),
];
