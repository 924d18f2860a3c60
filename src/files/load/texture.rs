//! Decoding the texels of DDS and KTX2 files, which hold the same GPU formats.

use super::decoded::Decoded;
use super::limits::check_pixels;
use super::refusal::Refusal;
use crate::files::Cause;
use crate::mapping::Face;
use dds::{Channels, ColorFormat, DecodingError, Format, ImageViewMut, Precision, Size};
use image::{DynamicImage, ImageBuffer, Pixel, Rgba};

/// What a header says of the largest mip level.
pub(super) struct Texture {
    pub size: Size,
    pub format: Format,
    pub is_cube: bool,
}

impl Texture {
    /// Calls `next_face` for each face, or once for a flat texture. Both formats store them in OpenGL's order.
    pub(super) fn read(
        &self,
        next_face: impl FnMut(ImageViewMut) -> Result<(), DecodingError>,
    ) -> Result<Decoded, Cause> {
        if self.is_cube && self.size.width != self.size.height {
            return Err(Refusal::Variant("cube maps whose faces are not square").into());
        }
        let image: DynamicImage = match self.format.precision() {
            Precision::U8 => self.stack::<Rgba<u8>>(next_face)?.into(),
            Precision::U16 => self.stack::<Rgba<u16>>(next_face)?.into(),
            Precision::F32 => self.stack::<Rgba<f32>>(next_face)?.into(),
        };
        Ok(Decoded { is_cube: self.is_cube, ..Decoded::new(image) })
    }

    fn stack<P: Pixel<Subpixel: bytemuck::Pod>>(
        &self,
        mut next_face: impl FnMut(ImageViewMut) -> Result<(), DecodingError>,
    ) -> Result<ImageBuffer<P, Vec<P::Subpixel>>, Cause> {
        let faces = if self.is_cube { Face::ALL.len() } else { 1 };
        let height = self.size.height.saturating_mul(faces as u32);
        check_pixels([self.size.width, height], size_of::<P>())?;
        let colour = ColorFormat::new(Channels::Rgba, self.format.precision());
        let mut image = ImageBuffer::<P, _>::new(self.size.width, height);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut image);
        for face in bytes.chunks_exact_mut(bytes.len() / faces) {
            let view = ImageViewMut::new(face, self.size, colour).expect("the buffer was made for this size");
            next_face(view).map_err(failed)?;
        }
        Ok(image)
    }
}

pub(super) fn failed(error: DecodingError) -> Cause {
    match error {
        DecodingError::Io(error) | DecodingError::Header(dds::HeaderError::Io(error)) => error.into(),
        DecodingError::Format(_) => Refusal::Variant("this texture's kind of pixels").into(),
        error => Refusal::Malformed(error.into()).into(),
    }
}
