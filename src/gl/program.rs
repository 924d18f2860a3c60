//! Shaders: one GLSL 1.20 source each, compiled for any context through a prefix.

use super::{Caps, Declaration, GlError, Texture, Uniforms, Value, source};
use arrayvec::ArrayVec;
use glow::HasContext;
use std::marker::PhantomData;

/// The attributes that a vertex shader may declare, by location.
pub(super) const ATTRIBUTES: [&str; 3] = ["a_position", "a_extra", "a_colour"];
/// How many textures one shader may sample.
pub(super) const TEXTURE_UNITS: u32 = 3;

/// The text of one variant of a shader. It holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`.
pub(crate) struct Source {
    /// The variant's name, which is unique.
    pub name: &'static str,
    pub files: &'static [&'static str],
    pub defines: &'static [&'static str],
}

// The tests can list every variant that the program has.
#[cfg(test)]
inventory::collect!(Source);

/// A shader whose uniforms are the fields of `U`.
pub(crate) struct Shader<U> {
    pub source: Source,
    pub uniforms: PhantomData<U>,
}

/// A [`Shader`] from files in `shaders/lib`, then one in `shaders`, and the macros to define for it.
macro_rules! shader {
    ($($library:literal)* => $main:literal $($define:literal)*) => {{
        const SOURCE: $crate::gl::Source = $crate::gl::Source {
            name: concat!($main $(, " ", $define)*),
            files: &[
                $(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/lib/", $library, ".glsl")),)*
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $main, ".glsl")),
            ],
            defines: &[$($define),*],
        };
        #[cfg(test)]
        inventory::submit!(SOURCE);
        $crate::gl::Shader { source: SOURCE, uniforms: std::marker::PhantomData }
    }};
}
pub(crate) use shader;

/// A linked shader. The [`Gpu`](super::Gpu) that caches it deletes it.
pub(super) struct Program {
    pub id: glow::Program,
    /// For each field of the shader's struct, in order. One that this variant does not use has none.
    locations: Vec<Option<glow::UniformLocation>>,
}

impl Program {
    pub fn new<U: Uniforms>(gl: &glow::Context, caps: &Caps, shader: &Shader<U>) -> Result<Self, GlError> {
        log::debug!("compiling {}", shader.source.name);
        let mut fields = Vec::new();
        U::declare("", &mut fields);
        // SAFETY: it takes no arguments.
        let id = unsafe { gl.create_program() }.map_err(no_object)?;
        match link(gl, caps, id, &shader.source).and_then(|()| locate(gl, id, &shader.source, &fields)) {
            Ok(locations) => Ok(Self { id, locations }),
            Err(error) => {
                // SAFETY: the program is ours, and nothing else has its name.
                unsafe { gl.delete_program(id) };
                Err(error)
            }
        }
    }

    /// Calls `visitor` with each of `uniforms` that the program uses.
    fn each_used<'a>(
        &self,
        uniforms: &'a impl Uniforms,
        mut visitor: impl FnMut(&glow::UniformLocation, Value<'a>),
    ) {
        let mut locations = self.locations.iter();
        uniforms.visit(&mut |value| {
            if let Some(Some(location)) = locations.next() {
                visitor(location, value);
            }
        });
    }

    /// The textures among `uniforms` that the program samples.
    pub fn textures<'a>(
        &self,
        uniforms: &'a impl Uniforms,
    ) -> ArrayVec<&'a Texture, { TEXTURE_UNITS as usize }> {
        let mut textures = ArrayVec::new();
        self.each_used(uniforms, |_, value| {
            if let Value::Texture(texture) = value {
                textures.push(texture);
            }
        });
        textures
    }

    /// Makes the program current with `uniforms`, which are of the type that it was linked with.
    pub fn bind(&self, gl: &glow::Context, uniforms: &impl Uniforms) {
        // SAFETY: the program is alive.
        unsafe { gl.use_program(Some(self.id)) };
        let mut unit = 0;
        self.each_used(uniforms, |location, value| {
            let at = Some(location);
            // SAFETY: the location is the current program's own, and its type was checked against the value's.
            unsafe {
                match value {
                    Value::Float(v) => gl.uniform_1_f32(at, v),
                    Value::Vec2(v) => gl.uniform_2_f32(at, v.x, v.y),
                    Value::Vec3(v) => gl.uniform_3_f32(at, v.x, v.y, v.z),
                    Value::Vec4(v) => gl.uniform_4_f32(at, v.x, v.y, v.z, v.w),
                    Value::Mat3(m) => gl.uniform_matrix_3_f32_slice(at, false, &m.to_cols_array()),
                    Value::Mat4(m) => gl.uniform_matrix_4_f32_slice(at, false, &m.to_cols_array()),
                    Value::Texture(texture) => {
                        texture.bind(unit);
                        gl.uniform_1_i32(at, unit as i32);
                        unit += 1;
                    }
                }
            }
        });
    }
}

fn no_object(cause: String) -> GlError {
    GlError::Allocation { what: "a shader", cause }
}

fn link(gl: &glow::Context, caps: &Caps, program: glow::Program, source: &Source) -> Result<(), GlError> {
    // SAFETY: the program is alive, and each stage is made just above its use.
    unsafe {
        for kind in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER] {
            let stage = gl.create_shader(kind).map_err(no_object)?;
            gl.shader_source(stage, &source::stage(caps, source, kind == glow::FRAGMENT_SHADER));
            gl.compile_shader(stage);
            gl.attach_shader(program, stage);
            // An attached shader lives on until its program goes.
            gl.delete_shader(stage);
            if !gl.get_shader_compile_status(stage) {
                return Err(GlError::Compile(source.name, gl.get_shader_info_log(stage)));
            }
        }
        for (location, name) in (0..).zip(ATTRIBUTES) {
            gl.bind_attrib_location(program, location, name);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(GlError::Link(source.name, gl.get_program_info_log(program)));
        }
    }
    Ok(())
}

/// Finds each of `fields` in the linked `program`, and refuses a uniform that has no field of its type.
fn locate(
    gl: &glow::Context,
    program: glow::Program,
    source: &Source,
    fields: &[Declaration],
) -> Result<Vec<Option<glow::UniformLocation>>, GlError> {
    // Some linkers keep unused uniforms, so those need fields too, whichever linker this is.
    let lines = source.files.iter().flat_map(|file| file.lines());
    for name in lines.filter_map(source::declared_on).flat_map(|(_, names)| names) {
        if !fields.iter().any(|&(field, _)| name.strip_prefix("u_") == Some(field)) {
            return Err(GlError::Uniform(source.name, name.into()));
        }
    }
    let mut locations = vec![None; fields.len()];
    // SAFETY: the program is linked, and the indices are its own.
    unsafe {
        let active =
            (0..gl.get_active_uniforms(program)).filter_map(|index| gl.get_active_uniform(program, index));
        for uniform in active.filter(|uniform| !uniform.name.starts_with("gl_")) {
            let wanted = (uniform.name.strip_prefix("u_").unwrap_or_default(), uniform.utype);
            let Some(index) = fields.iter().position(|&field| field == wanted) else {
                return Err(GlError::Uniform(source.name, uniform.name));
            };
            locations[index] = gl.get_uniform_location(program, &uniform.name);
        }
    }
    Ok(locations)
}
