//! RGBA textures, flat and cube.

use super::gpu::Owned;
use super::{Feature, GlError, Gpu, Rect};
use crate::mapping::Face;
use glam::{IVec2, Mat3, UVec2};
use glow::HasContext;
use image::RgbaImage;

const FILTERS: [u32; 2] = [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER];

/// How each channel of a texel is stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Precision {
    Byte,
    /// This needs [`Feature::HalfFloat`].
    Half,
}

impl Precision {
    fn texel_bytes(self) -> usize {
        if self == Self::Half { 8 } else { 4 }
    }
}

pub(crate) struct Texture {
    owned: Owned<glow::Texture>,
    target: u32,
    size: [u32; 2],
}

impl Texture {
    /// A picture that is filtered bilinearly and clamped at its edges.
    pub fn picture(gpu: &Gpu, image: &RgbaImage) -> Result<Self, GlError> {
        Self::clamped(gpu, image.dimensions().into(), Precision::Byte, Some(image))
    }

    /// The same with nothing in it, to draw into.
    pub fn blank(gpu: &Gpu, size: [u32; 2], precision: Precision) -> Result<Self, GlError> {
        Self::clamped(gpu, size, precision, None)
    }

    fn clamped(
        gpu: &Gpu,
        size: [u32; 2],
        precision: Precision,
        image: Option<&RgbaImage>,
    ) -> Result<Self, GlError> {
        let mut texture = Self::new(gpu, "texture size", glow::TEXTURE_2D, size, gpu.caps().max_texture)?;
        let bytes = precision.texel_bytes() * size[0] as usize * size[1] as usize;
        let pixels = image.map(|image| image.as_raw().as_slice());
        // SAFETY: the texture is bound, and the image is of this size.
        texture.owned.allocate(bytes, |gl, _| unsafe {
            store(gpu, glow::TEXTURE_2D, 0, size, precision, pixels);
            set_sampling(gl, glow::TEXTURE_2D, false, glow::CLAMP_TO_EDGE);
        })?;
        Ok(texture)
    }

    /// A repeating texture with any anisotropy, whose size must suit [`Feature::AnySize`]. If `mips` is empty
    /// the driver makes them.
    pub fn tiled(gpu: &Gpu, image: &RgbaImage, mips: &[RgbaImage]) -> Result<Self, GlError> {
        let mut texture = Self::new(
            gpu,
            "texture size",
            glow::TEXTURE_2D,
            image.dimensions().into(),
            gpu.caps().max_texture,
        )?;
        // SAFETY: the texture is bound, and each level is stored at its own size.
        texture.owned.allocate(image.len() * 4 / 3, |gl, _| unsafe {
            for (level, image) in (0..).zip([image].into_iter().chain(mips)) {
                store(gpu, glow::TEXTURE_2D, level, image.dimensions().into(), Precision::Byte, Some(image));
            }
            set_sampling(gl, glow::TEXTURE_2D, true, glow::REPEAT);
            if mips.is_empty() {
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
            if gpu.caps().has(Feature::Anisotropy) {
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
    pub fn cube(gpu: &Gpu, size: u32, levels: u32, precision: Precision) -> Result<Self, GlError> {
        let mut texture =
            Self::new(gpu, "face size", glow::TEXTURE_CUBE_MAP, [size; 2], gpu.caps().max_face)?;
        let bytes =
            (0..levels).map(|level| 6 * precision.texel_bytes() * ((size >> level) as usize).pow(2)).sum();
        // SAFETY: the texture is bound, and no pixels are passed.
        texture.owned.allocate(bytes, |gl, _| unsafe {
            set_sampling(gl, glow::TEXTURE_CUBE_MAP, levels > 1, glow::CLAMP_TO_EDGE);
            if gpu.caps().beyond_es2() {
                gl.tex_parameter_i32(glow::TEXTURE_CUBE_MAP, glow::TEXTURE_MAX_LEVEL, levels as i32 - 1);
            }
            for level in 0..levels {
                for face in Face::ALL {
                    store(gpu, face_target(face), level, [size >> level; 2], precision, None);
                }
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

    pub fn gpu(&self) -> &Gpu {
        &self.owned.gpu
    }

    pub fn id(&self) -> glow::Texture {
        self.owned.id
    }

    /// The same, as a host's own bindings take it.
    pub fn name(&self) -> u32 {
        self.id().0.get()
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// From clip space, as (x, y, 1), to the coordinates of `area`.
    pub fn lookup(&self, area: Rect) -> Mat3 {
        let size = UVec2::from(self.size).as_vec2();
        let half = IVec2::new(area.width, area.height).as_vec2() / size / 2.0;
        Mat3::from_scale_angle_translation(half, 0.0, half + IVec2::new(area.x, area.y).as_vec2() / size)
    }

    /// The storage of all its levels and faces. Old Radeons pad a cube's rows to a power of two.
    pub(super) fn bytes(&self) -> usize {
        let rows = self.size[1] as usize;
        if self.is_cube() { self.owned.bytes / rows * rows.next_power_of_two() } else { self.owned.bytes }
    }

    pub(super) fn is_cube(&self) -> bool {
        self.target == glow::TEXTURE_CUBE_MAP
    }

    /// Makes look-ups give the nearest texel of the largest level.
    pub fn stop_filtering(&self) {
        self.set_filters([glow::NEAREST as i32; 2]);
    }

    /// Runs `draw` with filtering [stopped](Self::stop_filtering).
    pub fn unfiltered<T>(&self, draw: impl FnOnce() -> T) -> T {
        self.with_filters([glow::NEAREST; 2], draw)
    }

    /// Runs `draw` with look-ups kept to the largest level.
    pub fn at_largest_level<T>(&self, draw: impl FnOnce() -> T) -> T {
        self.with_filters([glow::LINEAR; 2], draw)
    }

    /// Runs `draw` with each look-up kept to one level.
    pub fn at_nearest_level<T>(&self, draw: impl FnOnce() -> T) -> T {
        self.with_filters([glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR], draw)
    }

    /// Runs `draw`, whose shader wants mip `level`. One that cannot choose a level gives a bias, which often overshoots,
    /// so look-ups are then kept from coarser levels where that is possible.
    pub fn up_to_level<T>(&self, level: f32, draw: impl FnOnce() -> T) -> T {
        /// OpenGL's own default.
        const UNLIMITED: f32 = 1000.0;
        let caps = self.gpu().caps();
        if caps.has(Feature::TextureLod) || !caps.beyond_es2() {
            return draw();
        }
        let limit = |level: f32| {
            self.bind(0);
            // SAFETY: a plain enumerant and a number.
            unsafe { self.gpu().gl().tex_parameter_f32(self.target, glow::TEXTURE_MAX_LOD, level) };
        };
        limit(level.max(0.0));
        let result = draw();
        limit(UNLIMITED);
        result
    }

    fn with_filters<T>(&self, filters: [u32; 2], draw: impl FnOnce() -> T) -> T {
        let gl = self.owned.gpu.gl();
        self.bind(0);
        // SAFETY: each query writes one value. A host may have chosen filters of its own.
        let before = FILTERS.map(|filter| unsafe { gl.get_tex_parameter_i32(self.target, filter) });
        self.set_filters(filters.map(|filter| filter as i32));
        let result = draw();
        self.set_filters(before);
        result
    }

    fn set_filters(&self, values: [i32; 2]) {
        self.bind(0);
        for (filter, value) in FILTERS.into_iter().zip(values) {
            // SAFETY: plain enumerants.
            unsafe { self.owned.gpu.gl().tex_parameter_i32(self.target, filter, value) };
        }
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
/// `pixels` must hold `size` tightly packed RGBA pixels of this precision.
unsafe fn store(
    gpu: &Gpu,
    target: u32,
    level: u32,
    size: [u32; 2],
    precision: Precision,
    pixels: Option<&[u8]>,
) {
    let (format, channel) = match precision {
        Precision::Half => (glow::RGBA16F, glow::HALF_FLOAT),
        Precision::Byte if gpu.caps().beyond_es2() => (glow::RGBA8, glow::UNSIGNED_BYTE),
        Precision::Byte => (glow::RGBA, glow::UNSIGNED_BYTE),
    };
    let [width, height] = size.map(|side| side as i32);
    // SAFETY: the caller vouches for the length.
    unsafe {
        gpu.gl().tex_image_2d(
            target,
            level as i32,
            format as i32,
            width,
            height,
            0,
            glow::RGBA,
            channel,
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
