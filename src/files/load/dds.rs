//! Reading DDS: a cube map, or else the first picture in the file.

use super::decoded::Decoded;
use super::refusal::Refusal;
use super::texture::{Texture, failed};
use crate::files::Cause;
use dds::header::{AlphaMode, Dx9PixelFormat, Header, ParseOptions, PixelFormatFlags, RgbBitCount};
use dds::{Decoder, Format, TextureArrayKind};
use image::Rgba;
use std::io::{Read, Seek};

pub(super) fn read(mut file: impl Read + Seek) -> Result<Decoded, Cause> {
    let header =
        Header::read(&mut file, &ParseOptions::new_permissive(None)).map_err(|error| failed(error.into()))?;
    let grey = luminance_format(&header);
    let stated = match grey {
        Some(format) => format,
        None => Format::from_header(&header).map_err(|error| failed(error.into()))?,
    };
    // Alpha alone would be black clouds.
    let format = if stated == Format::A8_UNORM { Format::R8_UNORM } else { stated };
    let mut decoder = Decoder::from_header_with(file, header, format).map_err(failed)?;
    let is_cube = match decoder.layout().texture_array().map(|array| array.kind()) {
        Some(TextureArrayKind::CubeMaps) => true,
        Some(TextureArrayKind::PartialCubeMap(_)) => {
            return Err(Refusal::Variant("cube maps that lack faces").into());
        }
        _ => false,
    };
    let texture = Texture { size: decoder.main_size(), format, is_cube };
    let mut is_first = true;
    let mut decoded = texture.read(|face| {
        if !is_first {
            decoder.skip_mipmaps()?;
        }
        is_first = false;
        decoder.read_surface(face)
    })?;
    if grey == Some(Format::R8G8_UNORM)
        && let Some(image) = decoded.image.as_mut_rgba8()
    {
        for pixel in image.pixels_mut() {
            let [luminance, alpha, ..] = pixel.0;
            *pixel = Rgba([luminance, luminance, luminance, alpha]);
        }
    }
    // The crate straightens the alpha of these two itself.
    let is_straightened = matches!(
        texture.format,
        Format::BC2_UNORM_PREMULTIPLIED_ALPHA | Format::BC3_UNORM_PREMULTIPLIED_ALPHA
    );
    decoded.is_premultiplied = decoder.header().alpha_mode() == AlphaMode::Premultiplied && !is_straightened;
    Ok(decoded)
}

/// The format of luminance, with any alpha as green. It goes by the size of a pixel, since writers differ on the masks.
fn luminance_format(header: &Header) -> Option<Format> {
    let Dx9PixelFormat::Mask(pixel) = &header.dx9()?.pixel_format else { return None };
    if !pixel.flags.contains(PixelFormatFlags::LUMINANCE) {
        return None;
    }
    match (pixel.rgb_bit_count, pixel.flags.contains(PixelFormatFlags::ALPHAPIXELS)) {
        (RgbBitCount::Count8, false) => Some(Format::R8_UNORM),
        (RgbBitCount::Count16, false) => Some(Format::R16_UNORM),
        (RgbBitCount::Count16, true) => Some(Format::R8G8_UNORM),
        _ => None,
    }
}
