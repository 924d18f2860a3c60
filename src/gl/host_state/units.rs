//! The state of one texture unit.

use super::setting::name;
use crate::gl::Gpu;
use glow::HasContext;

const TEXTURE_FILTER_CONTROL: u32 = 0x8500;

/// Each target that we bind, and its query.
const TARGETS: [(u32, u32); 2] =
    [(glow::TEXTURE_2D, glow::TEXTURE_BINDING_2D), (glow::TEXTURE_CUBE_MAP, glow::TEXTURE_BINDING_CUBE_MAP)];

pub struct Unit {
    index: u32,
    textures: [i32; TARGETS.len()],
    sampler: u32,
    /// That of a compatibility context's texture environment, which shaders obey too.
    level_bias: f32,
}

impl Unit {
    pub fn take(gpu: &Gpu, index: u32) -> Self {
        let gl = gpu.gl();
        let mut unit = Self { index, textures: [0; TARGETS.len()], sampler: 0, level_bias: 0.0 };
        // SAFETY: each query is made only where its state exists, and writes one value.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + index);
            unit.textures = TARGETS.map(|(_, query)| gl.get_parameter_i32(query));
            if gpu.calls().bind_sampler.is_some() {
                unit.sampler = gl.get_parameter_i32(glow::SAMPLER_BINDING) as u32;
            }
            if let Some(get) = gpu.calls().get_texture_environment {
                get(TEXTURE_FILTER_CONTROL, glow::TEXTURE_LOD_BIAS, &mut unit.level_bias);
            }
        }
        unit.set_sampling(gpu, 0, 0.0);
        unit
    }

    pub fn put_back(&self, gpu: &Gpu) {
        let gl = gpu.gl();
        // SAFETY: each name is of a live texture. One of ours that the host had bound may have been deleted.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + self.index);
            for ((target, _), texture) in TARGETS.into_iter().zip(self.textures) {
                gl.bind_texture(
                    target,
                    name(texture).map(glow::NativeTexture).filter(|&id| gl.is_texture(id)),
                );
            }
        }
        self.set_sampling(gpu, self.sampler, self.level_bias);
    }

    /// Sets each of the two on the active unit, if the host's is not the default.
    fn set_sampling(&self, gpu: &Gpu, sampler: u32, level_bias: f32) {
        if let Some(bind) = gpu.calls().bind_sampler.filter(|_| self.sampler != 0) {
            // SAFETY: the sampler is the host's, or none.
            unsafe { bind(self.index, sampler) };
        }
        if let Some(set) = gpu.calls().texture_environment.filter(|_| self.level_bias != 0.0) {
            // SAFETY: plain numbers.
            unsafe { set(TEXTURE_FILTER_CONTROL, glow::TEXTURE_LOD_BIAS, level_bias) };
        }
    }
}
