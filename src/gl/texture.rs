//! RGBA8 textures, flat and cube.

use super::gpu::Owned;
use super::{Feature, GlError, Gpu};
use crate::mapping::Face;
use glow::HasContext;
use image::RgbaImage;

/// How a flat texture is sampled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filter {
    /// Bilinear, clamped at the edges.
    Clamped,
    /// With mips and any anisotropy, repeating. The size must suit [`Feature::AnySize`].
    Tiled,
}

pub(crate) struct Texture {
    owned: Owned<glow::Texture>,
    target: u32,
    size: [u32; 2],
}

impl Texture {
    pub fn from_image(gpu: &Gpu, image: &RgbaImage, filter: Filter) -> Result<Self, GlError> {
        Self::flat(gpu, image.dimensions().into(), Some(image), filter)
    }

    /// A flat texture to draw into.
    pub fn blank(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GlError> {
        Self::flat(gpu, size, None, Filter::Clamped)
    }

    fn flat(gpu: &Gpu, size: [u32; 2], image: Option<&RgbaImage>, filter: Filter) -> Result<Self, GlError> {
        let mut texture = Self::new(gpu, "texture size", glow::TEXTURE_2D, size, gpu.caps().max_texture)?;
        let tiled = filter == Filter::Tiled;
        let bytes = size[0] as usize * size[1] as usize * if tiled { 16 } else { 12 } / 3;
        // SAFETY: the texture is bound, and an image holds `size` tightly packed pixels.
        texture.owned.allocate(bytes, |gl, _| unsafe {
            store(gpu, glow::TEXTURE_2D, 0, size, image.map(|image| image.as_raw().as_slice()));
            set_sampling(gl, glow::TEXTURE_2D, tiled, if tiled { glow::REPEAT } else { glow::CLAMP_TO_EDGE });
            if tiled {
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
            if tiled && gpu.caps().has(Feature::Anisotropy) {
                gl.tex_parameter_f32(
                    glow::TEXTURE_2D,
                    glow::TEXTURE_MAX_ANISOTROPY,
                    gpu.caps().anisotropy as f32,
                );
            }
        })?;
        Ok(texture)
    }

    /// A cube map with `levels` mip levels. On ES 2 that must be one level or all of them.
    pub fn cube(gpu: &Gpu, size: u32, levels: u32) -> Result<Self, GlError> {
        let mut texture =
            Self::new(gpu, "face size", glow::TEXTURE_CUBE_MAP, [size; 2], gpu.caps().max_face)?;
        let bytes = (0..levels).map(|level| 24 * ((size >> level) as usize).pow(2)).sum();
        // SAFETY: the texture is bound, and no pixels are passed.
        texture.owned.allocate(bytes, |gl, _| unsafe {
            set_sampling(gl, glow::TEXTURE_CUBE_MAP, levels > 1, glow::CLAMP_TO_EDGE);
            if gpu.caps().beyond_es2() {
                gl.tex_parameter_i32(glow::TEXTURE_CUBE_MAP, glow::TEXTURE_MAX_LEVEL, levels as i32 - 1);
            }
            for level in 0..levels {
                Face::ALL
                    .into_iter()
                    .for_each(|face| store(gpu, face_target(face), level, [size >> level; 2], None));
            }
        })?;
        Ok(texture)
    }

    fn new(gpu: &Gpu, what: &'static str, target: u32, size: [u32; 2], limit: u32) -> Result<Self, GlError> {
        let longest = size[0].max(size[1]);
        if longest > limit {
            return Err(GlError::TooLarge { what, size: longest, limit });
        }
        let owned =
            Owned::new(gpu, "a texture", glow::Context::create_texture, glow::Context::delete_texture)?;
        let texture = Self { owned, target, size };
        texture.bind(0);
        Ok(texture)
    }

    pub fn id(&self) -> glow::Texture {
        self.owned.id
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Runs `draw` with the mips of this [`Tiled`](Filter::Tiled) texture switched off. Where it is magnified
    /// the picture is the same, and a software renderer saves working out the level.
    pub fn without_mips<T>(&self, draw: impl FnOnce() -> T) -> T {
        let set = |mips| {
            self.bind(0);
            set_sampling(self.owned.gpu.gl(), self.target, mips, glow::REPEAT);
        };
        set(false);
        let result = draw();
        set(true);
        result
    }

    pub(super) fn bind(&self, unit: u32) {
        let gl = self.owned.gpu.gl();
        // SAFETY: the texture is alive and of this target.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(self.target, Some(self.id()));
        }
    }
}

pub(super) fn face_target(face: Face) -> u32 {
    glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32
}

/// # Safety
/// `pixels` must hold `size` tightly packed RGBA pixels.
unsafe fn store(gpu: &Gpu, target: u32, level: u32, size: [u32; 2], pixels: Option<&[u8]>) {
    let format = if gpu.caps().beyond_es2() { glow::RGBA8 } else { glow::RGBA } as i32;
    let [width, height] = size.map(|side| side as i32);
    // SAFETY: the caller vouches for the length.
    unsafe {
        gpu.gl().tex_image_2d(
            target,
            level as i32,
            format,
            width,
            height,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            pixels,
        )
    }
}

fn set_sampling(gl: &glow::Context, target: u32, mips: bool, wrap: u32) {
    let minify = if mips { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR };
    let parameters = [
        (glow::TEXTURE_MIN_FILTER, minify),
        (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
        (glow::TEXTURE_WRAP_S, wrap),
        (glow::TEXTURE_WRAP_T, wrap),
    ];
    for (name, value) in parameters {
        // SAFETY: plain enumerants.
        unsafe { gl.tex_parameter_i32(target, name, value as i32) };
    }
}
