//! Shaders: one GLSL 1.20 source each, compiled for any context through a prefix.

use super::{Caps, GlError, Gpu, Texture, source};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use glow::HasContext;

/// The attributes that a vertex shader may declare, by location.
pub(super) const ATTRIBUTES: [&str; 3] = ["a_position", "a_extra", "a_colour"];
/// How many textures one shader may sample.
pub(super) const TEXTURE_UNITS: u32 = 3;

/// One variant of a shader. The source holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`.
pub(crate) struct Shader {
    /// The variant's name, which is unique.
    pub name: &'static str,
    pub sources: &'static [&'static str],
    pub defines: &'static [&'static str],
}

/// A [`Shader`] from files in `shaders/`, which are joined in order, and the macros to define for it.
macro_rules! shader {
    ($($include:literal)* => $main:literal $($define:literal)*) => {
        $crate::gl::Shader {
            name: concat!($main $(, " ", $define)*),
            sources: &[
                $(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $include, ".glsl")),)*
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $main, ".glsl")),
            ],
            defines: &[$($define),*],
        }
    };
}
pub(crate) use shader;

/// The value of a uniform.
#[derive(Clone, Copy)]
pub(crate) enum Uniform<'a> {
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Mat3(Mat3),
    Mat4(Mat4),
    Texture(&'a Texture),
}

macro_rules! uniform_from {
    ($($variant:ident($type:ty)),*) => {$(
        impl<'a> From<$type> for Uniform<'a> {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}
uniform_from!(Float(f32), Vec2(Vec2), Vec3(Vec3), Vec4(Vec4), Mat3(Mat3), Mat4(Mat4), Texture(&'a Texture));

/// A linked shader. The [`Gpu`](super::Gpu) that caches it deletes it.
pub(super) struct Program {
    pub id: glow::Program,
    name: &'static str,
    uniforms: Vec<Active>,
}

/// A uniform that the linker kept.
struct Active {
    name: String,
    location: Option<glow::UniformLocation>,
    is_sampler: bool,
}

impl Program {
    pub fn new(gl: &glow::Context, caps: &Caps, shader: &Shader) -> Result<Self, GlError> {
        let name = shader.name;
        log::debug!("compiling {name}");
        let no_object = |cause| GlError::Allocation { what: "a shader", cause };
        // SAFETY: every name passed was made just above its use.
        unsafe {
            let id = gl.create_program().map_err(no_object)?;
            let attach = |kind| {
                let stage = gl.create_shader(kind).map_err(no_object)?;
                gl.shader_source(stage, &source::stage(caps, shader, kind == glow::FRAGMENT_SHADER));
                gl.compile_shader(stage);
                gl.attach_shader(id, stage);
                let failure = (!gl.get_shader_compile_status(stage)).then(|| gl.get_shader_info_log(stage));
                // An attached shader lives on until its program goes.
                gl.delete_shader(stage);
                failure.map_or(Ok(()), |log| Err(GlError::Compile(name, log)))
            };
            let link = || {
                attach(glow::VERTEX_SHADER)?;
                attach(glow::FRAGMENT_SHADER)?;
                (0..)
                    .zip(ATTRIBUTES)
                    .for_each(|(location, name)| gl.bind_attrib_location(id, location, name));
                gl.link_program(id);
                gl.get_program_link_status(id)
                    .then_some(())
                    .ok_or_else(|| GlError::Link(name, gl.get_program_info_log(id)))
            };
            link().inspect_err(|_| gl.delete_program(id))?;
            let active = (0..gl.get_active_uniforms(id)).filter_map(|index| gl.get_active_uniform(id, index));
            let located = active.filter(|uniform| !uniform.name.starts_with("gl_")).map(|uniform| Active {
                location: gl.get_uniform_location(id, &uniform.name),
                is_sampler: [glow::SAMPLER_2D, glow::SAMPLER_CUBE].contains(&uniform.utype),
                name: uniform.name,
            });
            Ok(Self { id, name, uniforms: located.collect() })
        }
    }

    /// The textures among `values` that the program samples.
    pub fn textures<'a>(
        &self,
        values: &[&[(&str, Uniform<'a>)]],
    ) -> impl Iterator<Item = &'a Texture> + Clone {
        let samplers = self.uniforms.iter().filter(|uniform| uniform.is_sampler);
        samplers.filter_map(move |sampler| match find(values, &sampler.name)? {
            Uniform::Texture(texture) => Some(texture),
            _ => None,
        })
    }

    /// Makes the program current, and sets each uniform that it uses from `values`.
    pub fn bind(&self, gpu: &Gpu, values: &[&[(&str, Uniform)]]) -> Result<(), GlError> {
        let gl = gpu.gl();
        // SAFETY: the program is alive, and the locations are its own.
        unsafe {
            gl.use_program(Some(self.id));
            let mut unit = 0;
            for Active { name, location, is_sampler } in &self.uniforms {
                let at = location.as_ref();
                let Some(value) = find(values, name) else {
                    if gpu.caps().drops_unused_uniforms() {
                        return Err(GlError::Uniform(self.name, name.clone()));
                    }
                    // Even unused, samplers of two types may not share a unit.
                    if *is_sampler {
                        gl.uniform_1_i32(at, unit as i32);
                        unit += 1;
                    }
                    continue;
                };
                match value {
                    Uniform::Float(v) => gl.uniform_1_f32(at, v),
                    Uniform::Vec2(v) => gl.uniform_2_f32(at, v.x, v.y),
                    Uniform::Vec3(v) => gl.uniform_3_f32(at, v.x, v.y, v.z),
                    Uniform::Vec4(v) => gl.uniform_4_f32(at, v.x, v.y, v.z, v.w),
                    Uniform::Mat3(m) => gl.uniform_matrix_3_f32_slice(at, false, &m.to_cols_array()),
                    Uniform::Mat4(m) => gl.uniform_matrix_4_f32_slice(at, false, &m.to_cols_array()),
                    Uniform::Texture(texture) => {
                        texture.bind(unit);
                        gl.uniform_1_i32(at, unit as i32);
                        unit += 1;
                    }
                }
            }
        }
        Ok(())
    }
}

fn find<'a>(values: &[&[(&str, Uniform<'a>)]], name: &str) -> Option<Uniform<'a>> {
    values.iter().copied().flatten().find(|(given, _)| *given == name).map(|&(_, value)| value)
}
