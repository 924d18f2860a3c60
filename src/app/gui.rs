//! Dear ImGui: its font, its look, and drawing it on any context.

use super::clipboard::Clipboard;
use crate::gl::{
    Attribute, Blend, Draw, Feature, Framebuffer, Geometry, Gpu, Rect, Sampler2d, Shader, Texture, shader,
    uniforms,
};
use crate::mapping::encode_srgb;
use anyhow::{Result, anyhow};
use glam::{UVec2, Vec2};
use imgui::internal::RawWrapper;
use imgui::{DrawCmd, DrawData, DrawVert, FontConfig, FontGlyphRanges, FontSource, StyleColor, TextureId};
use imgui_glow_renderer::{Renderer, SimpleTextureMap};
use std::sync::LazyLock;

uniforms! {
    struct Panel<'a> {
        scale: Vec2,
        origin: Vec2,
        image: Sampler2d<'a>,
    }
}

const PANEL: Shader<Panel> = shader!(=> "panel");
/// In logical pixels.
const FONT_SIZE: f32 = 14.0;
/// Latin, Greek, Cyrillic and punctuation, for file names.
const GLYPHS: [u32; 9] = [0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0x2212, 0x2212, 0];

const BACKGROUND: [f32; 4] = [0.06, 0.08, 0.12, 0.9];
const TITLE_BACKGROUND: [f32; 4] = [0.1, 0.15, 0.24, 1.0];
pub(super) const DIM_TEXT: [f32; 4] = [0.62, 0.67, 0.75, 1.0];
pub(super) const WHITE: [f32; 4] = [1.0; 4];

/// The name by which imgui knows a texture.
pub(super) fn texture_id(texture: &Texture) -> TextureId {
    TextureId::new(texture.id().0.get() as usize)
}

/// The width and height of `texture`.
pub(super) fn shape_of(texture: &Texture) -> Vec2 {
    UVec2::from(texture.size()).as_vec2()
}

/// The largest size of this `shape` that fits in `room`.
pub(super) fn fitted(shape: Vec2, room: Vec2) -> Vec2 {
    shape * (room / shape).min_element()
}

/// Closes the drop-down or colour picker that is open, and returns whether there was one.
pub(super) fn close_popup(_frame: &imgui::Ui) -> bool {
    // SAFETY: a `Ui` exists only during a frame of the current context, and the name is a C string.
    unsafe {
        let open = imgui::sys::igIsPopupOpen(c"".as_ptr(), imgui::sys::ImGuiPopupFlags_AnyPopup as i32);
        if open {
            // A popup closes when it loses the focus.
            imgui::sys::igSetWindowFocus_Str(std::ptr::null());
        }
        open
    }
}

pub(super) struct Gui {
    pub context: imgui::Context,
    gpu: Gpu,
    /// With the scale at which its font was drawn.
    painter: Option<(Painter, f32)>,
}

enum Painter {
    /// imgui-glow-renderer, which needs OpenGL 3.3. It runs on ES 3.0 too, but there it places vertices in
    /// half floats, which blurs the text.
    Stock(Box<Renderer>),
    Own {
        font: Texture,
        geometry: Geometry,
    },
}

impl Gui {
    pub fn new(gpu: &Gpu) -> Self {
        let mut context = imgui::Context::create();
        context.set_ini_filename(None);
        context.io_mut().config_windows_move_from_title_bar_only = true;
        let style = context.style_mut();
        style.window_rounding = 6.0;
        style.frame_rounding = 3.0;
        style.grab_rounding = 3.0;
        style.window_border_size = 0.0;
        style.item_spacing = [6.0, 5.0];
        style.window_min_size = [1.0, 1.0];
        style[StyleColor::WindowBg] = BACKGROUND;
        style[StyleColor::TitleBg] = TITLE_BACKGROUND;
        style[StyleColor::TextDisabled] = DIM_TEXT;
        Self { context, gpu: gpu.clone(), painter: None }
    }

    /// Lets text fields copy and paste through the desktop's clipboard.
    pub fn connect_clipboard(&mut self) {
        self.context.set_clipboard_backend(Clipboard::new());
    }

    /// Sets the picture's size in pixels, and how many of them make one logical pixel.
    pub fn set_view(&mut self, size: [u32; 2], scale: f32) {
        let io = self.context.io_mut();
        io.display_size = size.map(|side| side as f32 / scale);
        io.display_framebuffer_scale = [scale; 2];
    }

    /// Makes the font sharp at the present scale. Call it before each frame.
    pub fn fit_font(&mut self) -> Result<()> {
        let scale = self.context.io().display_framebuffer_scale[0];
        if self.painter.as_ref().is_some_and(|(_, drawn_at)| *drawn_at == scale) {
            return Ok(());
        }
        let _host = self.gpu.borrow_state();
        self.drop_painter();
        let config = FontConfig {
            glyph_ranges: FontGlyphRanges::from_slice(&GLYPHS),
            oversample_h: 2,
            ..FontConfig::default()
        };
        let fonts = self.context.fonts();
        fonts.clear();
        fonts.add_font(&[FontSource::TtfData {
            data: dejavu::sans::regular(),
            size_pixels: FONT_SIZE * scale,
            config: Some(config),
        }]);
        self.context.io_mut().font_global_scale = 1.0 / scale;

        let caps = self.gpu.caps();
        let painter = if !caps.version.es
            && caps.version.number >= (3, 3)
            && caps.has(Feature::VertexArrays)
            && caps.has(Feature::CoreFramebuffers)
        {
            let renderer =
                Renderer::new(self.gpu.gl(), &mut self.context, &mut SimpleTextureMap::default(), false);
            Painter::Stock(Box::new(renderer.map_err(|error| anyhow!("cannot draw the panel: {error}"))?))
        } else {
            let atlas = self.context.fonts().build_rgba32_texture();
            let pixels = image::RgbaImage::from_raw(atlas.width, atlas.height, atlas.data.to_vec());
            let font = Texture::picture(&self.gpu, &pixels.ok_or(anyhow!("the font atlas is incomplete"))?)?;
            self.context.fonts().tex_id = texture_id(&font);
            let layout = &[Attribute::Floats(2), Attribute::Floats(2), Attribute::Colour];
            Painter::Own { font, geometry: Geometry::new::<Vertex>(&self.gpu, layout, &[], &[])? }
        };
        self.painter = Some((painter, scale));
        Ok(())
    }

    /// Ends imgui's frame and draws it over `target`. `images` are the textures that it may show.
    pub fn draw(&mut self, target: &Framebuffer, images: &[&Texture]) -> Result<()> {
        let data = self.context.render();
        // imgui-rs makes a slice from a null pointer when there are no lists.
        if data.draw_lists_count() == 0 {
            return Ok(());
        }
        let _host = self.gpu.borrow_state();
        match &mut self.painter {
            Some((Painter::Stock(renderer), _)) => {
                encode_colours(data);
                target.pass().bind();
                let drawn = renderer.render(self.gpu.gl(), &SimpleTextureMap::default(), data);
                drawn.map_err(|error| anyhow!("cannot draw the panel: {error}"))
            }
            Some((Painter::Own { font, geometry }, _)) => {
                draw_lists(data, target, geometry, &[images, &[font]].concat())
            }
            None => Ok(()),
        }
    }

    fn drop_painter(&mut self) {
        if let Some((Painter::Stock(mut renderer), _)) = self.painter.take() {
            renderer.destroy(self.gpu.gl());
        }
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.drop_painter();
    }
}

/// imgui-glow-renderer decodes vertex colours from sRGB but not textures, so its own encoding of the result
/// washes our pictures out. We leave that off, and encode the vertex colours for it to decode instead.
fn encode_colours(data: &DrawData) {
    static ENCODED: LazyLock<[u8; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| (255.0 * encode_srgb(level as f32 / 255.0)).round() as u8)
    });
    for list in data.draw_lists() {
        // SAFETY: imgui owns the buffer and is done with it for this frame, and nothing else borrows it.
        let vertices = unsafe {
            let buffer = &list.raw().VtxBuffer;
            std::slice::from_raw_parts_mut(buffer.Data.cast::<DrawVert>(), buffer.Size as usize)
        };
        for channel in vertices.iter_mut().flat_map(|vertex| &mut vertex.col[..3]) {
            *channel = ENCODED[usize::from(*channel)];
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex([f32; 2], [f32; 2], [u8; 4]);

fn draw_lists(
    data: &DrawData,
    target: &Framebuffer,
    geometry: &mut Geometry,
    textures: &[&Texture],
) -> Result<()> {
    let to_clip = Vec2::new(2.0, -2.0) / Vec2::from(data.display_size);
    let origin = Vec2::new(-1.0, 1.0) - Vec2::from(data.display_pos) * to_clip;
    let pixel = |x: f32, y: f32| {
        let scaled = (Vec2::new(x, y) - Vec2::from(data.display_pos)) * Vec2::from(data.framebuffer_scale);
        [scaled.x as i32, (target.size()[1] as f32 - scaled.y) as i32]
    };
    for list in data.draw_lists() {
        let vertices: Vec<_> =
            list.vtx_buffer().iter().map(|vertex| Vertex(vertex.pos, vertex.uv, vertex.col)).collect();
        let indices: Vec<_> = list.idx_buffer().iter().map(|&index| index.into()).collect();
        geometry.replace(&vertices, &indices)?;
        for command in list.commands() {
            let DrawCmd::Elements { count, cmd_params } = command else { continue };
            let Some(&texture) = textures.iter().find(|texture| texture_id(texture) == cmd_params.texture_id)
            else {
                continue;
            };
            let [left, top, right, bottom] = cmd_params.clip_rect;
            let uniforms = Panel { scale: to_clip, origin, image: Sampler2d(texture) };
            let part = cmd_params.idx_offset..cmd_params.idx_offset + count;
            let pass = target.pass().clip(Rect::between(pixel(left, bottom), pixel(right, top)));
            pass.draw(Draw::new(&PANEL, geometry, &uniforms).part(part).blend(Blend::Over))?;
        }
    }
    Ok(())
}
