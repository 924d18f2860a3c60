//! Reading a TIFF with a palette. The `tiff` crate refuses one, but decodes its indices once they are labelled grey.

use super::limits::check_pixels;
use super::refusal::Refusal;
use crate::files::Cause;
use image::{DynamicImage, ImageBuffer, Rgba};
use std::io::{Cursor, Read, Seek};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, Tag};

const UNREAD: Refusal = Refusal::Variant("this TIFF's kind of palette");
/// The directory entry that says "palette", up to its value, in TIFF and BigTIFF of either byte order.
const LABELS: [&[u8]; 4] = [
    b"\x06\x01\x03\0\x01\0\0\0\x03",
    b"\x01\x06\0\x03\0\0\0\x01\0\x03",
    b"\x06\x01\x03\0\x01\0\0\0\0\0\0\0\x03",
    b"\x01\x06\0\x03\0\0\0\0\0\0\0\x01\0\x03",
];

pub(super) fn read(mut decoder: Decoder<impl Read + Seek>, limits: Limits) -> Result<DynamicImage, Cause> {
    let (width, height) = decoder.dimensions()?;
    check_pixels([width, height], size_of::<Rgba<u16>>())?;
    // All the reds, then the greens, then the blues.
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap)?;
    let mut grey = Decoder::new(Cursor::new(relabelled(&mut decoder)?))?.with_limits(limits);
    let colour = grey.colortype()?;
    let bits = usize::from(colour.bit_depth());
    let channels = usize::from(colour.num_samples());
    if !matches!((bits, channels), (1 | 2 | 4 | 8, 1) | (8, 2)) || palette.len() != 3 << bits {
        return Err(UNREAD.into());
    }
    let row_bytes = (width as usize * channels * bits).div_ceil(8);
    let bytes = match grey.read_image()? {
        DecodingResult::U8(bytes) if bytes.len() == row_bytes * height as usize => bytes,
        _ => return Err(UNREAD.into()),
    };
    let colours = 1 << bits;
    let image = ImageBuffer::from_fn(width, height, |x, y| {
        let bit = x as usize * channels * bits;
        let pixel = &bytes[y as usize * row_bytes + bit / 8..];
        // A byte's first index is in its highest bits.
        let index = usize::from(pixel[0] >> (8 - bits - bit % 8)) % colours;
        let alpha = if channels == 2 { u16::from_ne_bytes([pixel[1]; 2]) } else { u16::MAX };
        Rgba([palette[index], palette[colours + index], palette[2 * colours + index], alpha])
    });
    Ok(image.into())
}

/// The whole file, with its first picture labelled grey.
fn relabelled(decoder: &mut Decoder<impl Read + Seek>) -> Result<Vec<u8>, Cause> {
    let directory = decoder.ifd_pointer().ok_or(UNREAD)?.0 as usize;
    let mut bytes = Vec::new();
    decoder.inner().rewind()?;
    decoder.inner().read_to_end(&mut bytes)?;
    let value_at = |start: usize| {
        let label = LABELS.iter().find(|label| bytes[start..].starts_with(label))?;
        Some(start + label.len() - 1)
    };
    let value = (directory..bytes.len()).find_map(value_at).ok_or(UNREAD)?;
    bytes[value] = PhotometricInterpretation::BlackIsZero.to_u16() as u8;
    Ok(bytes)
}
