//! Distant water at half the picture's width.
//!
//! Seen at a low angle, the sea is at least twice as finely detailed up the picture as across it. A mip level that suits
//! the rows then has nothing that every second column would miss.

use super::Settings;
use super::sea::{Canvas, Surface};
use crate::gl::{Framebuffer, GlError, Gpu, Rect, Texture};

/// That holds down to this many degrees below the horizon, whose tangent is a half.
const STEEPEST: f64 = 26.5;
/// A sea that reflects a wider mip level than this has detail from the sky as well.
const SHARPEST_REFLECTION: f32 = 32.0;

/// The storage, which is as high as the picture.
#[derive(Default)]
pub(super) struct Narrowed(Option<Framebuffer>);

impl Narrowed {
    /// The lowest row of a picture of `size` that may be narrowed.
    pub fn first_row(settings: &Settings, size: [u32; 2]) -> i32 {
        let is_blurred = Surface::blur_size(settings) <= SHARPEST_REFLECTION;
        settings.camera.rows_below(if is_blurred { STEEPEST } else { 0.0 }, size)
    }

    /// Has `draw` fill `area` of a picture of `size`, and returns a texture to stretch over all of that picture.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
        area: Rect,
        draw: impl FnOnce(Canvas) -> Result<(), GlError>,
    ) -> Result<&Texture, GlError> {
        let narrow = [size[0].div_ceil(2), size[1]];
        let storage = match self.0.take().filter(|held| held.size() == narrow) {
            Some(held) => held,
            None => Framebuffer::offscreen(gpu, narrow)?,
        };
        let storage = self.0.insert(storage);
        // Filtering reaches into the next texel.
        let area = Rect { x: area.x - 2, width: area.width + 4, ..area };
        draw(Canvas { pass: storage.pass(), area, narrowing: narrow[0] as f32 / size[0] as f32 })?;
        Ok(storage.texture())
    }
}
