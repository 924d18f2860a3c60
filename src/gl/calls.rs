//! The functions that glow lacks, binds too narrowly, or knows by only one of their names.

use super::caps::NEVER;
use super::loader::function;
use super::{Caps, GlError};
use std::ffi::{CString, c_void};

/// Each optional function is there if the context's version or one of its extensions promises it.
pub(super) struct Calls {
    pub get_attribute: unsafe extern "system" fn(u32, u32, *mut i32),
    pub get_attribute_pointer: unsafe extern "system" fn(u32, u32, *mut usize),
    pub attribute_pointer: unsafe extern "system" fn(u32, i32, u32, u8, i32, usize),
    pub attribute_divisor: Option<unsafe extern "system" fn(u32, u32)>,
    pub bind_sampler: Option<unsafe extern "system" fn(u32, u32)>,
    pub clip_control: Option<unsafe extern "system" fn(u32, u32)>,

    pub enable_indexed: Option<unsafe extern "system" fn(u32, u32)>,
    pub disable_indexed: Option<unsafe extern "system" fn(u32, u32)>,
    pub colour_mask_indexed: Option<unsafe extern "system" fn(u32, u8, u8, u8, u8)>,
    pub blend_factors_indexed: Option<unsafe extern "system" fn(u32, u32, u32, u32, u32)>,
    pub blend_equations_indexed: Option<unsafe extern "system" fn(u32, u32, u32)>,
    pub viewport_indexed: Option<unsafe extern "system" fn(u32, f32, f32, f32, f32)>,
    pub scissor_indexed: Option<unsafe extern "system" fn(u32, i32, i32, i32, i32)>,
    pub depth_range_indexed: Option<unsafe extern "system" fn(u32, f64, f64)>,
    pub depth_range_indexed_es: Option<unsafe extern "system" fn(u32, f32, f32)>,

    pub gen_pipelines: Option<unsafe extern "system" fn(i32, *mut u32)>,
    pub delete_pipelines: Option<unsafe extern "system" fn(i32, *const u32)>,
    pub active_program: Option<unsafe extern "system" fn(u32, u32)>,
    pub get_program: unsafe extern "system" fn(u32, u32, *mut i32),
    pub get_query: Option<unsafe extern "system" fn(u32, u32, *mut i32)>,

    pub pixel_transfer: Option<unsafe extern "system" fn(u32, f32)>,
    pub get_texture_environment: Option<unsafe extern "system" fn(u32, u32, *mut f32)>,
    pub texture_environment: Option<unsafe extern "system" fn(u32, u32, f32)>,
}

/// Where a group of functions comes from: the first desktop and ES versions that have it, and the extensions
/// that do, each with the suffix that it gives to the names.
struct Origin((u32, u32), (u32, u32), &'static [(&'static str, &'static str)]);

const DIVISORS: Origin = Origin(
    (3, 3),
    (3, 0),
    &[
        ("GL_ARB_instanced_arrays", "ARB"),
        ("GL_EXT_instanced_arrays", "EXT"),
        ("GL_ANGLE_instanced_arrays", "ANGLE"),
        ("GL_NV_instanced_arrays", "NV"),
    ],
);
const SAMPLERS: Origin = Origin((3, 3), (3, 0), &[("GL_ARB_sampler_objects", "")]);
const CLIP_CONTROL: Origin =
    Origin((4, 5), NEVER, &[("GL_ARB_clip_control", ""), ("GL_EXT_clip_control", "EXT")]);
const INDEXED_SWITCHES: Origin = Origin(
    (3, 0),
    (3, 2),
    &[
        ("GL_EXT_draw_buffers2", "IndexedEXT"),
        ("GL_OES_draw_buffers_indexed", "iOES"),
        ("GL_EXT_draw_buffers_indexed", "iEXT"),
    ],
);
const INDEXED_BLENDING: Origin = Origin(
    (4, 0),
    (3, 2),
    &[
        ("GL_ARB_draw_buffers_blend", "iARB"),
        ("GL_OES_draw_buffers_indexed", "iOES"),
        ("GL_EXT_draw_buffers_indexed", "iEXT"),
    ],
);
const VIEWPORTS: Origin =
    Origin((4, 1), NEVER, &[("GL_ARB_viewport_array", ""), ("GL_OES_viewport_array", "OES")]);
const PIPELINES: Origin = Origin((4, 1), (3, 1), &[("GL_ARB_separate_shader_objects", "")]);
const ES2_PIPELINES: Origin = Origin(NEVER, (3, 1), &[("GL_EXT_separate_shader_objects", "EXT")]);

impl Origin {
    /// The suffix of the names on this context, which is `core` where its version has the functions.
    fn suffix(&self, caps: &Caps, core: &'static str) -> Option<&'static str> {
        let Self(desktop, es, extensions) = *self;
        if caps.version.at_least(desktop, es) {
            return Some(core);
        }
        extensions.iter().find(|(extension, _)| caps.has_extension(extension)).map(|&(_, suffix)| suffix)
    }
}

impl Calls {
    /// # Safety
    /// `load` must return null or the named function of the context that `caps` describes.
    pub unsafe fn load(
        mut load: impl FnMut(&std::ffi::CStr) -> *const c_void,
        caps: &Caps,
    ) -> Result<Self, GlError> {
        let mut find = |stem: &str, suffix: Option<&str>| {
            let name = suffix.and_then(|suffix| CString::new([stem, suffix].concat()).ok());
            name.map_or(std::ptr::null(), |name| load(&name))
        };
        let always = Some("");
        let desktop = always.filter(|_| !caps.version.es);
        let compatibility = always.filter(|_| caps.compatibility);
        let switches = INDEXED_SWITCHES.suffix(caps, "i");
        let blending = INDEXED_BLENDING.suffix(caps, "i");
        let viewports = VIEWPORTS.suffix(caps, "");
        // The desktop extension that shares the ES one's name has no pipelines.
        let pipelines = if caps.version.es { ES2_PIPELINES } else { PIPELINES }.suffix(caps, "");
        // SAFETY: each field has the signature that the specification gives its function.
        unsafe {
            Ok(Self {
                get_attribute: function(find("glGetVertexAttribiv", always))?,
                get_attribute_pointer: function(find("glGetVertexAttribPointerv", always))?,
                attribute_pointer: function(find("glVertexAttribPointer", always))?,
                attribute_divisor: function(find("glVertexAttribDivisor", DIVISORS.suffix(caps, ""))).ok(),
                bind_sampler: function(find("glBindSampler", SAMPLERS.suffix(caps, ""))).ok(),
                clip_control: function(find("glClipControl", CLIP_CONTROL.suffix(caps, ""))).ok(),
                enable_indexed: function(find("glEnable", switches)).ok(),
                disable_indexed: function(find("glDisable", switches)).ok(),
                colour_mask_indexed: function(find("glColorMask", switches)).ok(),
                blend_factors_indexed: function(find("glBlendFuncSeparate", blending)).ok(),
                blend_equations_indexed: function(find("glBlendEquationSeparate", blending)).ok(),
                viewport_indexed: function(find("glViewportIndexedf", viewports)).ok(),
                scissor_indexed: function(find("glScissorIndexed", viewports)).ok(),
                depth_range_indexed: function(find("glDepthRangeIndexed", desktop.and(viewports))).ok(),
                depth_range_indexed_es: function(find(
                    "glDepthRangeIndexedf",
                    viewports.filter(|_| caps.version.es),
                ))
                .ok(),
                gen_pipelines: function(find("glGenProgramPipelines", pipelines)).ok(),
                delete_pipelines: function(find("glDeleteProgramPipelines", pipelines)).ok(),
                active_program: function(find("glActiveShaderProgram", pipelines)).ok(),
                get_program: function(find("glGetProgramiv", always))?,
                get_query: function(find("glGetQueryiv", desktop)).ok(),
                pixel_transfer: function(find("glPixelTransferf", compatibility)).ok(),
                get_texture_environment: function(find("glGetTexEnvfv", compatibility)).ok(),
                texture_environment: function(find("glTexEnvf", compatibility)).ok(),
            })
        }
    }
}
