//! A small texture of a picture, which is made again only for another picture.

use crate::gl::{GlError, Gpu, Texture};
use crate::sky::Picture;
use image::RgbaImage;

#[derive(Default)]
pub struct Thumbnail(Option<(Texture, u64)>);

impl Thumbnail {
    /// `pixels` gives what stands for `picture`.
    pub fn show(
        &mut self,
        gpu: &Gpu,
        picture: &Picture,
        pixels: impl FnOnce() -> RgbaImage,
    ) -> Result<(), GlError> {
        if self.0.as_ref().is_none_or(|(_, shown)| *shown != picture.id()) {
            let _host = gpu.borrow_state();
            self.0 = Some((Texture::picture(gpu, &pixels())?, picture.id()));
        }
        Ok(())
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.0.as_ref().map(|(texture, _)| texture)
    }
}
