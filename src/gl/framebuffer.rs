//! Things to draw into: the window, a texture, a cube face, or multisampled storage.

use super::gpu::Owned;
use super::texture::face_target;
use super::{GlError, Gpu, Precision, Rect, Texture};
use crate::mapping::Face;
use glow::HasContext;
use image::{Rgba32FImage, RgbaImage};

/// A driver may read back through a copy in video memory, and drop that copy in silence if there is no room.
/// Reading this many pixels at a time keeps the copy small.
const STRIP_PIXELS: usize = 1 << 20;

/// A place to draw into. The attachments that it made are freed with it.
pub struct Framebuffer {
    // Declared first, so that it goes before its attachments.
    object: Option<Owned<glow::Framebuffer>>,
    /// The name of one that is the host's.
    borrowed: Option<glow::Framebuffer>,
    gpu: Gpu,
    size: [u32; 2],
    colour: Option<Texture>,
    storage: Vec<Owned<glow::Renderbuffer>>,
    /// The size of the whole texture that is drawn into, or of the window's pixels.
    colour_bytes: usize,
}

impl Framebuffer {
    /// The context's own framebuffer, which is `size` pixels.
    pub fn window(gpu: &Gpu, size: [u32; 2]) -> Self {
        let colour_bytes = 4 * size[0] as usize * size[1] as usize;
        Self {
            object: None,
            borrowed: None,
            gpu: gpu.clone(),
            size,
            colour: None,
            storage: Vec::new(),
            colour_bytes,
        }
    }

    /// One that the host owns, of which `size` pixels are used.
    pub(super) fn borrowed(gpu: &Gpu, id: Option<glow::Framebuffer>, size: [u32; 2]) -> Self {
        Self { borrowed: id, ..Self::window(gpu, size) }
    }

    /// A framebuffer with a colour texture of its own.
    pub fn offscreen(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GlError> {
        Self::offscreen_of(gpu, size, Precision::Byte)
    }

    /// The same, with a texture of any precision.
    pub(crate) fn offscreen_of(gpu: &Gpu, size: [u32; 2], precision: Precision) -> Result<Self, GlError> {
        let _host = gpu.borrow_state();
        let mut framebuffer = Self::empty(gpu, size)?;
        let colour = Texture::blank(gpu, size, precision)?;
        framebuffer.attach(glow::TEXTURE_2D, &colour, 0);
        framebuffer.colour = Some(colour);
        framebuffer.checked()
    }

    /// A framebuffer for one level of one face of `cube`.
    pub(crate) fn cube_face(gpu: &Gpu, cube: &Texture, face: Face, level: u32) -> Result<Self, GlError> {
        let mut framebuffer = Self::empty(gpu, cube.size().map(|side| side >> level))?;
        framebuffer.attach(face_target(face), cube, level);
        framebuffer.checked()
    }

    /// Colour and depth with `samples` samples a pixel, to be [blitted](Self::blit) before use.
    pub(crate) fn multisampled(gpu: &Gpu, size: [u32; 2], samples: u32) -> Result<Self, GlError> {
        Self::empty(gpu, size)?
            .with_storage(glow::COLOR_ATTACHMENT0, glow::RGBA8, 4, samples)?
            .with_depth(samples)
    }

    /// Adds a depth buffer.
    pub(crate) fn with_depth(self, samples: u32) -> Result<Self, GlError> {
        self.with_storage(glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT16, 2, samples)?.checked()
    }

    fn empty(gpu: &Gpu, size: [u32; 2]) -> Result<Self, GlError> {
        let longest = size[0].max(size[1]);
        let limit = gpu.caps().max_target;
        if longest > limit {
            return Err(GlError::TooLarge { what: "picture size", size: longest, limit });
        }
        let create = glow::Context::create_framebuffer;
        let delete = glow::Context::delete_framebuffer;
        Ok(Self {
            object: Some(Owned::new(gpu, "a framebuffer", create, delete)?),
            colour_bytes: 0,
            ..Self::window(gpu, size)
        })
    }

    fn attach(&mut self, target: u32, texture: &Texture, level: u32) {
        self.colour_bytes = texture.bytes();
        self.bind();
        let gl = self.gpu.gl();
        let id = Some(texture.id());
        // SAFETY: the framebuffer is bound and the texture is alive.
        unsafe {
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, target, id, level as i32)
        };
    }

    fn with_storage(
        mut self,
        attachment: u32,
        format: u32,
        bytes: usize,
        samples: u32,
    ) -> Result<Self, GlError> {
        let create = glow::Context::create_renderbuffer;
        let delete = glow::Context::delete_renderbuffer;
        let mut storage = Owned::new(&self.gpu, "a renderbuffer", create, delete)?;
        let [width, height] = self.size.map(|side| side as i32);
        self.bind();
        // SAFETY: both objects are alive, and callers ask for samples only where the feature exists.
        storage.allocate(width as usize * height as usize * bytes * samples as usize, |gl, id| unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(id));
            if samples > 1 {
                gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples as i32,
                    format,
                    width,
                    height,
                );
            } else {
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
            }
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(id));
        })?;
        self.storage.push(storage);
        Ok(self)
    }

    fn checked(self) -> Result<Self, GlError> {
        // SAFETY: a query of the bound framebuffer.
        match unsafe { self.gpu.gl().check_framebuffer_status(glow::FRAMEBUFFER) } {
            glow::FRAMEBUFFER_COMPLETE => Ok(self),
            status => Err(GlError::Incomplete(self.size[0], self.size[1], status)),
        }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The video memory that drawing into this takes.
    pub(super) fn bytes(&self) -> usize {
        self.colour_bytes + self.storage.iter().map(|storage| storage.bytes).sum::<usize>()
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The colour texture of an [offscreen](Self::offscreen) framebuffer.
    pub(crate) fn texture(&self) -> &Texture {
        self.colour.as_ref().expect("only offscreen framebuffers are sampled")
    }

    fn id(&self) -> Option<glow::Framebuffer> {
        self.object.as_ref().map(|object| object.id).or(self.borrowed)
    }

    pub(super) fn bind(&self) {
        // SAFETY: the framebuffer is alive.
        unsafe { self.gpu.gl().bind_framebuffer(glow::FRAMEBUFFER, self.id()) };
    }

    /// Copies `area` to the same place in `into`, averaging any samples. It needs
    /// [`Caps::blits`](super::Caps::blits).
    pub(crate) fn blit(&self, area: Rect, into: &Self) -> Result<(), GlError> {
        match &self.colour {
            Some(colour) => into.ensure_room([colour].into_iter())?,
            None => self.ensure_room(into.colour.iter())?,
        }
        self.gpu.switch(glow::SCISSOR_TEST, false);
        let gl = self.gpu.gl();
        let Rect { x, y, .. } = area;
        let [right, top] = area.end();
        // SAFETY: both framebuffers are alive.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.id());
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, into.id());
            gl.blit_framebuffer(x, y, right, top, x, y, right, top, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
        Ok(())
    }

    /// Copies `area` into one level of one face of `cube`, from the texel `to` on.
    pub(crate) fn copy_to_face(
        &self,
        area: Rect,
        cube: &Texture,
        face: Face,
        level: u32,
        to: [i32; 2],
    ) -> Result<(), GlError> {
        self.ensure_room([cube].into_iter())?;
        let Rect { x, y, width, height } = area;
        self.bind();
        cube.bind(0);
        // SAFETY: a copy between two objects on the GPU.
        unsafe {
            self.gpu.gl().copy_tex_sub_image_2d(
                face_target(face),
                level as i32,
                to[0],
                to[1],
                x,
                y,
                width,
                height,
            )
        };
        Ok(())
    }

    /// Reads `area` back in OpenGL's row order, which for a cube face is top row first.
    pub(crate) fn read_area(&self, area: Rect) -> RgbaImage {
        let mut image = RgbaImage::new(area.width as u32, area.height as u32);
        self.read_into(area, &mut image, glow::UNSIGNED_BYTE);
        image
    }

    /// The same, of half floats.
    pub(crate) fn read_float_area(&self, area: Rect) -> Rgba32FImage {
        let mut image = Rgba32FImage::new(area.width as u32, area.height as u32);
        self.read_into(area, &mut image, glow::FLOAT);
        image
    }

    /// The same, of all its bytes.
    pub(crate) fn read_rows(&self) -> RgbaImage {
        self.read_area(Rect::of(self.size))
    }

    /// `samples` has room for every pixel of `area`, and `channel` is OpenGL's name for `T`.
    fn read_into<T: bytemuck::Pod>(&self, area: Rect, samples: &mut [T], channel: u32) {
        let width = area.width.max(1) as usize;
        let strip_rows = STRIP_PIXELS.div_ceil(width);
        let _host = self.gpu.borrow_state();
        self.bind();
        for (index, strip) in samples.chunks_mut(4 * width * strip_rows).enumerate() {
            let first_row = area.y + (index * strip_rows) as i32;
            let rows = (strip.len() / (4 * width)) as i32;
            let pixels = glow::PixelPackData::Slice(bytemuck::cast_slice_mut(strip));
            // SAFETY: the strip is as large as the rectangle, and the borrowed state packs rows tightly.
            unsafe {
                self.gpu.gl().read_pixels(area.x, first_row, width as i32, rows, glow::RGBA, channel, pixels)
            };
        }
        self.gpu.keep_error();
    }

    /// Reads back what a viewer would see: upright and opaque. [`Gpu::check`] reports a failure.
    pub fn read_picture(&self) -> image::RgbImage {
        let mut picture = image::DynamicImage::from(self.read_rows()).into_rgb8();
        image::imageops::flip_vertical_in_place(&mut picture);
        picture
    }
}
