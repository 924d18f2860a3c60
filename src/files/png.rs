//! Encoding PNGs.

use super::mark::{Mark, PNG_KEYWORD};
use image::{ImageBuffer, Pixel};
use png::{ColorType, Compression, Encoder, EncodingError};
use std::io::Write;

/// Quickly encodes a PNG that bears skycube's mark.
pub fn encode_png<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>) -> Vec<u8> {
    encode(image, Compression::Fast, Mark::Own)
}

/// The same in fewer bytes, which takes longer.
pub fn encode_small_png<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>) -> Vec<u8> {
    encode(image, Compression::Balanced, Mark::Own)
}

/// An encoder that will write `mark`.
pub(super) fn encoder<W: Write>(
    out: W,
    size: [u32; 2],
    compression: Compression,
    mark: Mark,
) -> Result<Encoder<'static, W>, EncodingError> {
    let mut encoder = Encoder::new(out, size[0], size[1]);
    encoder.set_compression(compression);
    encoder.add_text_chunk(PNG_KEYWORD.into(), mark.text().into())?;
    Ok(encoder)
}

pub(super) fn encode<P: Pixel<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    compression: Compression,
    mark: Mark,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut write = || -> Result<(), EncodingError> {
        let mut encoder = encoder(&mut bytes, image.dimensions().into(), compression, mark)?;
        encoder.set_color(match P::CHANNEL_COUNT {
            1 => ColorType::Grayscale,
            2 => ColorType::GrayscaleAlpha,
            3 => ColorType::Rgb,
            _ => ColorType::Rgba,
        });
        let mut writer = encoder.write_header()?;
        writer.write_image_data(image)?;
        writer.finish()
    };
    write().expect("an 8-bit image with pixels can be encoded in memory");
    bytes
}
