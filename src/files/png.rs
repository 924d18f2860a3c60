//! Encoding PNGs.

use super::mark::{Mark, PNG_KEYWORD};
use image::{ImageBuffer, Pixel};
use png::{ColorType, Compression, Encoder, EncodingError};

/// Encodes a PNG that bears skycube's mark, quickly unless `small`.
pub fn encode_png<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>, small: bool) -> Vec<u8> {
    encode(image, if small { Compression::Balanced } else { Compression::Fast }, Mark::Own)
}

pub(super) fn encode<P: Pixel<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    compression: Compression,
    mark: Mark,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(match P::CHANNEL_COUNT {
        1 => ColorType::Grayscale,
        2 => ColorType::GrayscaleAlpha,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    });
    encoder.set_compression(compression);
    let write = || -> Result<(), EncodingError> {
        encoder.add_text_chunk(PNG_KEYWORD.into(), mark.text().into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(image)?;
        writer.finish()
    };
    write().expect("an 8-bit image with pixels can be encoded in memory");
    bytes
}
