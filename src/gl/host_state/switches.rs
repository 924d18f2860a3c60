//! The capabilities that would spoil our drawing, or that it changes.

use crate::gl::caps::NEVER;
use crate::gl::{Caps, Feature, Gpu};
use glow::HasContext;

const ALPHA_TEST: u32 = 0x0BC0;
const LINE_STIPPLE: u32 = 0x0B24;
const POLYGON_STIPPLE: u32 = 0x0B42;

/// The one that we draw with on. All the others are switched off.
const WANTED: u32 = glow::TEXTURE_CUBE_MAP_SEAMLESS;

/// Those that the context has.
pub fn existing(caps: &Caps) -> Vec<u32> {
    let desktop = !caps.version.es;
    let since = |on_desktop, on_es, extensions: &[&str]| {
        caps.version.at_least(on_desktop, on_es) || extensions.iter().any(|name| caps.has_extension(name))
    };
    let switches = [
        (glow::BLEND, true),
        (glow::CULL_FACE, true),
        (glow::DEPTH_TEST, true),
        (glow::DITHER, true),
        (glow::POLYGON_OFFSET_FILL, true),
        (glow::SAMPLE_ALPHA_TO_COVERAGE, true),
        (glow::SAMPLE_COVERAGE, true),
        (glow::SCISSOR_TEST, true),
        (glow::STENCIL_TEST, true),
        (glow::COLOR_LOGIC_OP, desktop),
        (glow::LINE_SMOOTH, desktop),
        (glow::POLYGON_SMOOTH, desktop),
        (glow::SAMPLE_ALPHA_TO_ONE, desktop),
        (glow::TEXTURE_CUBE_MAP_SEAMLESS, desktop && caps.has(Feature::Seamless)),
        (glow::RASTERIZER_DISCARD, since((3, 0), (3, 0), &["GL_EXT_transform_feedback"])),
        (
            glow::FRAMEBUFFER_SRGB,
            since((3, 0), NEVER, &["GL_ARB_framebuffer_sRGB", "GL_EXT_framebuffer_sRGB"]),
        ),
        (glow::PRIMITIVE_RESTART, since((3, 1), NEVER, &[])),
        (glow::DEPTH_CLAMP, since((3, 2), NEVER, &["GL_ARB_depth_clamp", "GL_EXT_depth_clamp"])),
        (glow::SAMPLE_MASK, since((3, 2), (3, 1), &["GL_ARB_texture_multisample"])),
        (ALPHA_TEST, caps.compatibility),
        (LINE_STIPPLE, caps.compatibility),
        (POLYGON_STIPPLE, caps.compatibility),
    ];
    let named = switches.into_iter().filter(|&(_, exists)| exists).map(|(name, _)| name);
    let clip_distances = (0..caps.clip_distances).map(|index| glow::CLIP_DISTANCE0 + index);
    named.chain(clip_distances).take(u64::BITS as usize).collect()
}

/// A bit for each existing capability, which is set if the host had it on.
pub struct Switches(u64);

impl Switches {
    pub fn take(gpu: &Gpu) -> Self {
        let mut bits = 0;
        for (bit, &name) in gpu.inventory().switches.iter().enumerate() {
            bits |= u64::from(replace(gpu, name, name == WANTED)) << bit;
        }
        Self(bits)
    }

    pub fn put_back(&self, gpu: &Gpu) {
        for (bit, &name) in gpu.inventory().switches.iter().enumerate() {
            replace(gpu, name, self.0 >> bit & 1 == 1);
        }
    }
}

/// Switches a capability if need be, and returns whether it was on.
fn replace(gpu: &Gpu, name: u32, on: bool) -> bool {
    // SAFETY: a plain enumerant.
    let was_on = unsafe { gpu.gl().is_enabled(name) };
    if was_on != on {
        gpu.switch(name, on);
    }
    was_on
}
