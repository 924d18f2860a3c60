//! Reading cloud images.

use super::{Cause, FileError, tone};
use crate::images::LONGEST_SIDE;
use crate::memory;
use crate::sky::{Images, Picture, SkySettings};
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

/// The most pixels that an image may have.
const MAX_PIXELS: u64 = 300_000_000;
/// The longest side that an image may have, which is JPEG's own limit. Scaling takes time and memory for each
/// pixel of a side, however thin the image.
const MAX_SIDE: u32 = 65_535;
const CUT_SHORT: &str = "the file is empty or cut short";

/// The bytes in a pixel of 8-bit RGBA.
const RGBA_BYTES: u64 = 4;
/// The bytes in a JPEG marker.
const MARKER_BYTES: usize = 2;
const END_OF_JPEG: [u8; MARKER_BYTES] = [0xFF, 0xD9];

#[derive(Debug, thiserror::Error)]
enum Undecodable {
    #[error("{CUT_SHORT}")]
    CutShort(#[source] std::io::Error),
    #[error("not a readable image ({0})")]
    Malformed(#[source] ImageError),
    #[error("it is not a PNG, and other formats need skycube's feature `codecs`")]
    NoCodec(#[source] ImageError),
}

/// Reads an image upright and with HDR values tone-mapped. Formats other than PNG need the feature `codecs`.
pub fn load_image(path: &Path) -> Result<Picture, FileError> {
    let file = File::open(path).map_err(|error| FileError::reading(path, error))?;
    decode(BufReader::new(file), path)
}

/// The same for a file that is in memory. `name` is for messages, and tells the format of a TGA by its extension.
pub fn decode_image(bytes: &[u8], name: &Path) -> Result<Picture, FileError> {
    decode(Cursor::new(bytes), name)
}

fn decode(mut file: impl BufRead + Seek, path: &Path) -> Result<Picture, FileError> {
    let failed = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            FileError::reading(path, Undecodable::CutShort(error))
        }
        ImageError::IoError(error) => FileError::reading(path, error),
        ImageError::Unsupported(_) if cfg!(not(feature = "codecs")) => {
            FileError::reading(path, Undecodable::NoCodec(error))
        }
        error => FileError::reading(path, Undecodable::Malformed(error)),
    };
    let mut reader = ImageReader::new(&mut file);
    if let Ok(format) = ImageFormat::from_path(path) {
        reader.set_format(format);
    }
    let mut reader = reader.with_guessed_format().map_err(|error| failed(error.into()))?;
    // The limit on pixels below stands in for the crate's limit on bytes.
    reader.no_limits();
    let premultiplied = reader.format() == Some(ImageFormat::OpenExr);
    let jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    check_size(decoder.dimensions().into(), decoder.total_bytes())
        .map_err(|cause| FileError::reading(path, cause))?;
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    let mut bytes = Vec::new();
    if jpeg && !(file.rewind().and_then(|()| file.read_to_end(&mut bytes)).is_ok() && reaches_its_end(&bytes))
    {
        return Err(FileError::reading(path, CUT_SHORT));
    }
    image.apply_orientation(orientation);
    Ok(Picture::new(match image.color() {
        ColorType::Rgb32F | ColorType::Rgba32F => tone::map(&image, premultiplied),
        _ => image.into_rgba8(),
    }))
}

/// Refuses an image of this size, which decodes to `bytes`, if it is past the limits or too large for the memory.
pub(crate) fn check_size([width, height]: [u32; 2], bytes: u64) -> Result<(), Cause> {
    let pixels = u64::from(width) * u64::from(height);
    let longest = width.max(height);
    if !(1..=MAX_PIXELS).contains(&pixels) || longest > MAX_SIDE {
        return Err(format!(
            "it is {width}×{height}, and images may have from 1 pixel to {} megapixels, and {MAX_SIDE} pixels a side",
            MAX_PIXELS / 1_000_000
        ).into());
    }
    // A decoder may hold a copy of its own, in up to twice the bytes, while it fills ours.
    let decoding = 3 * bytes;
    let converting = bytes + RGBA_BYTES * pixels;
    // Scaling down goes one axis at a time.
    let scaling = if longest > LONGEST_SIDE { 3 * RGBA_BYTES * pixels } else { 0 };
    let needed = decoding.max(converting).max(scaling);
    Ok(memory::ensure(needed, || format!("an image of {width}×{height}"))?)
}

/// Whether a JPEG has its end marker. The `image` crate paints whatever is missing grey, and has no strict mode.
fn reaches_its_end(mut jpeg: &[u8]) -> bool {
    // The APP segments are stepped over, since a thumbnail in one has an end marker of its own.
    jpeg = jpeg.get(MARKER_BYTES..).unwrap_or_default();
    while let [0xFF, 0xE0..=0xEF, high, low, ..] = *jpeg {
        jpeg = jpeg.get(MARKER_BYTES + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    jpeg.windows(MARKER_BYTES).rev().any(|pair| pair == END_OF_JPEG)
}

/// Loads into `images` each file that a layer of `sky` names, unless it is there already.
pub fn load_images(sky: &SkySettings, images: &mut Images) -> Result<(), FileError> {
    for layer in &sky.layers {
        if let Some(path) = layer.image.path()
            && !images.holds(&layer.image)
        {
            images.insert(path, load_image(path)?);
        }
    }
    Ok(())
}
