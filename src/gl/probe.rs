//! Finding out whether the driver will really draw with this much memory.
//!
//! An old GPU needs a draw's target and textures in video memory together. When they do not fit, Mesa's Radeon
//! driver drops the draw and raises no error, and OpenGL 2.1 cannot ask how much memory there is. So
//! before a draw that is heavier than any so far, one pixel is drawn with the same target and textures, under
//! an occlusion query.

use super::gpu::Owned;
use super::{
    Blend, Draw, Framebuffer, Geometry, GlError, Gpu, Precision, Rect, Sampler2d, SamplerCube, Shader,
    Texture, shader, uniforms,
};
use glow::HasContext;

/// The bytes that one draw can use on any card: three quarters of 32 MB.
pub(super) const ALWAYS_FITS: usize = 24 << 20;

/// The limit where the driver counts no pixels, and so cannot be asked. Mesa lets a draw use four fifths of the
/// memory, and this leaves some for padding on a 256 MB card.
const ASSUMED_TO_FIT: usize = 200_000_000;

uniforms! {
    struct Probe<'a> {
        cube: SamplerCube<'a>,
        first: Sampler2d<'a>,
        second: Sampler2d<'a>,
        zero: f32,
    }
}

const PROBE: Shader<Probe> = shader!(=> "probe");

impl Framebuffer {
    /// Fails if the driver would drop a draw into this from `textures`. It changes what each draw sets.
    pub(super) fn ensure_room<'a>(
        &self,
        textures: impl Iterator<Item = &'a Texture> + Clone,
    ) -> Result<(), GlError> {
        let gpu = self.gpu();
        let bytes = self.bytes() + textures.clone().map(Texture::bytes).sum::<usize>();
        if bytes <= gpu.known_to_fit().get() || !can_probe(gpu) {
            return Ok(());
        }
        // The probe's own draws come through here too.
        let known = gpu.known_to_fit().replace(usize::MAX);
        let drawn = is_drawn(self, &textures.collect::<Vec<_>>(), bytes);
        gpu.known_to_fit().set(known);
        if !drawn? {
            return Err(GlError::NotDrawn { megabytes: bytes.div_ceil(1_000_000) });
        }
        gpu.known_to_fit().set(bytes);
        Ok(())
    }
}

/// Whether this is a driver of that age, and the host has no occlusion query of its own under way.
fn can_probe(gpu: &Gpu) -> bool {
    let caps = gpu.caps();
    let Some(get_query) = gpu.calls().get_query.filter(|_| caps.version.number < (3, 0)) else {
        return false;
    };
    let is_active = |target| {
        let mut query = 0;
        // SAFETY: the query writes one value.
        unsafe { get_query(target, glow::CURRENT_QUERY, &mut query) };
        query != 0
    };
    let host_counts = is_active(glow::SAMPLES_PASSED)
        || (caps.has_extension("GL_ARB_occlusion_query2") && is_active(glow::ANY_SAMPLES_PASSED));
    !host_counts
}

/// Whether a draw that takes `bytes` is carried out.
fn is_drawn(target: &Framebuffer, textures: &[&Texture], bytes: usize) -> Result<bool, GlError> {
    let counts_pixels = draw_one_pixel(&Framebuffer::offscreen(target.gpu(), [1; 2])?, &[])?;
    if counts_pixels { draw_one_pixel(target, textures) } else { Ok(bytes <= ASSUMED_TO_FIT) }
}

/// Blends nothing into one pixel of `target` while sampling `textures`, and returns whether it was counted.
fn draw_one_pixel(target: &Framebuffer, textures: &[&Texture]) -> Result<bool, GlError> {
    let gpu = target.gpu();
    let spare_cube = Texture::cube(gpu, 1, 1, Precision::Byte)?;
    let spare_flat = Texture::blank(gpu, [1; 2], Precision::Byte)?;
    let cube = textures.iter().copied().find(|texture| texture.is_cube()).unwrap_or(&spare_cube);
    let mut flat = textures.iter().copied().filter(|texture| !texture.is_cube());
    let uniforms = Probe {
        cube: SamplerCube(cube),
        first: Sampler2d(flat.next().unwrap_or(&spare_flat)),
        second: Sampler2d(flat.next().unwrap_or(&spare_flat)),
        zero: 0.0,
    };
    let triangle = Geometry::whole_viewport(gpu)?;
    let query = Owned::new(gpu, "a query", glow::Context::create_query, glow::Context::delete_query)?;
    let gl = gpu.gl();
    let pass = target.pass().viewport(Rect::of([1; 2]));

    // SAFETY: the query is alive, and no other is under way.
    unsafe { gl.begin_query(glow::SAMPLES_PASSED, query.id) };
    let drawn = pass.draw(Draw::new(&PROBE, &triangle, &uniforms).blend(Blend::Over));
    // SAFETY: the query is under way.
    unsafe { gl.end_query(glow::SAMPLES_PASSED) };
    drawn?;

    // SAFETY: the query has ended.
    let ask = |what| unsafe { gl.get_query_parameter_u32(query.id, what) != 0 };
    gpu.finish();
    // Asking for a result that never comes would wait for ever.
    Ok(ask(glow::QUERY_RESULT_AVAILABLE) && ask(glow::QUERY_RESULT))
}
