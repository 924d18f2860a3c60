//! Drawing. Each draw sets all the state that it needs, on top of [`Gpu::borrow_state`](super::Gpu).

use super::{Framebuffer, Geometry, GlError, Gpu, Shader, Uniforms};
use glam::Vec4;
use glow::HasContext;
use std::ops::Range;

/// Pixels of a framebuffer, counted from its first row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl Rect {
    /// The whole of something `size` pixels.
    pub fn of(size: [u32; 2]) -> Self {
        Self { x: 0, y: 0, width: size[0] as i32, height: size[1] as i32 }
    }

    /// From one corner up to the other; empty if they are the wrong way round.
    pub fn between([x, y]: [i32; 2], [right, top]: [i32; 2]) -> Self {
        Self { x, y, width: (right - x).max(0), height: (top - y).max(0) }
    }

    /// The corner after the last pixel.
    pub fn end(self) -> [i32; 2] {
        [self.x + self.width, self.y + self.height]
    }

    /// The pixels in both.
    pub fn intersect(self, other: Self) -> Self {
        let a = self.end();
        let b = other.end();
        Self::between([self.x.max(other.x), self.y.max(other.y)], [a[0].min(b[0]), a[1].min(b[1])])
    }

    /// Four rectangles that together hold the pixels that are not in `inner`, which lies within this one.
    pub fn around(self, inner: Self) -> [Self; 4] {
        let [right, top] = self.end();
        let [inner_right, inner_top] = inner.end();
        let parts = [
            Self::between([self.x, self.y], [right, inner.y]),
            Self::between([self.x, inner_top], [right, top]),
            Self::between([self.x, inner.y], [inner.x, inner_top]),
            Self::between([inner_right, inner.y], [right, inner_top]),
        ];
        parts.map(|part| part.intersect(self))
    }

    /// How many pixels it has.
    pub fn pixels(self) -> u32 {
        (self.width * self.height) as u32
    }

    /// Whether there are no pixels.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }
}

/// How a draw combines with what is there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blend {
    Replace,
    /// Premultiplied alpha.
    Over,
    /// The same for the colour, while alpha stays as it is.
    OverColour,
}

/// Which end of a depth buffer is far away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    /// It is cleared to 1, and nearer things have less.
    #[default]
    Standard,
    /// It is cleared to 0, and nearer things have more.
    Reversed,
}

/// One draw call.
pub(crate) struct Draw<'a, U> {
    shader: &'a Shader<U>,
    geometry: &'a Geometry,
    uniforms: &'a U,
    part: Option<Range<usize>>,
    blend: Blend,
    primitive: u32,
    solid: bool,
    behind_solids: bool,
}

impl<'a, U> Draw<'a, U> {
    /// All of `geometry`, as opaque triangles.
    pub fn new(shader: &'a Shader<U>, geometry: &'a Geometry, uniforms: &'a U) -> Self {
        Self {
            shader,
            geometry,
            uniforms,
            part: None,
            blend: Blend::Replace,
            primitive: glow::TRIANGLES,
            solid: false,
            behind_solids: false,
        }
    }

    /// Draws only these indices.
    pub fn part(self, part: Range<usize>) -> Self {
        Self { part: Some(part), ..self }
    }

    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    pub fn lines(self) -> Self {
        Self { primitive: glow::LINES, ..self }
    }

    /// Tests depth, and culls triangles that appear clockwise.
    pub fn solid(self) -> Self {
        Self { solid: true, ..self }
    }

    /// Is hidden by [`solid`](Self::solid) draws, and hides nothing itself.
    pub fn behind_solids(self) -> Self {
        Self { behind_solids: true, ..self }
    }
}

/// A framebuffer with a viewport and a rectangle that drawing stays inside.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    target: &'a Framebuffer,
    viewport: Rect,
    clip: Rect,
    behind: Option<Depth>,
}

impl Framebuffer {
    /// A pass over the whole framebuffer.
    pub(crate) fn pass(&self) -> Pass<'_> {
        Pass { target: self, viewport: Rect::of(self.size()), clip: Rect::of(self.size()), behind: None }
    }
}

impl Pass<'_> {
    /// Maps clip space to `viewport`, and draws nothing outside it.
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self.clip(viewport) }
    }

    /// Draws nothing outside `clip`.
    pub fn clip(self, clip: Rect) -> Self {
        Self { clip: self.clip.intersect(clip), ..self }
    }

    /// Draws only where the depth buffer has nothing, and leaves it so.
    pub fn behind_everything(self, depth: Depth) -> Self {
        Self { behind: Some(depth), ..self }
    }

    /// Binds the framebuffer and sets the rectangles.
    pub fn bind(&self) {
        let gpu = self.target.gpu();
        let numbers = |area: Rect| [area.x, area.y, area.width, area.height];
        self.target.bind();
        gpu.switch(glow::SCISSOR_TEST, self.clip != Rect::of(self.target.size()));
        gpu.set_viewport(numbers(self.viewport).map(|number| number as f32));
        gpu.set_scissor(numbers(self.clip));
    }

    /// Clears the colour, and the depth if there is any.
    pub fn clear(&self, colour: Vec4) {
        let gl = self.target.gpu().gl();
        self.bind();
        // SAFETY: plain numbers.
        unsafe {
            gl.clear_color(colour.x, colour.y, colour.z, colour.w);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    pub fn draw(&self, draw: Draw<impl Uniforms>) -> Result<(), GlError> {
        if self.clip.is_empty() {
            return Ok(());
        }
        let gpu = self.target.gpu();
        let program = gpu.program(draw.shader)?;
        self.target.ensure_room(program.textures(draw.uniforms).into_iter())?;
        self.bind();
        program.bind(gpu.gl(), draw.uniforms);
        gpu.switch(glow::BLEND, draw.blend != Blend::Replace);
        let is_behind = draw.behind_solids || self.behind.is_some();
        gpu.switch(glow::DEPTH_TEST, draw.solid || is_behind);
        gpu.switch(glow::CULL_FACE, draw.solid);
        if is_behind {
            // A range of one value is exact, whatever the projection and the clip control.
            match self.behind {
                Some(Depth::Standard) => set_depth(gpu, glow::LEQUAL, [1.0; 2], false),
                Some(Depth::Reversed) => set_depth(gpu, glow::GEQUAL, [0.0; 2], false),
                None => set_depth(gpu, glow::LEQUAL, [0.0, 1.0], false),
            }
        }
        if draw.blend == Blend::OverColour {
            gpu.set_colour_mask([true, true, true, false]);
        }
        draw.geometry.draw(draw.primitive, draw.part);
        if draw.blend == Blend::OverColour {
            gpu.set_colour_mask([true; 4]);
        }
        if is_behind {
            // As it is between draws. Clearing needs the writes.
            set_depth(gpu, glow::LEQUAL, [0.0, 1.0], true);
        }
        Ok(())
    }
}

fn set_depth(gpu: &Gpu, test: u32, [near, far]: [f32; 2], writes: bool) {
    gpu.set_depth_range(near, far);
    // SAFETY: a plain enumerant and a flag.
    unsafe {
        gpu.gl().depth_func(test);
        gpu.gl().depth_mask(writes);
    }
}
