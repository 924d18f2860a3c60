//! Reading cloud images.

use super::{FileError, tone};
use crate::memory;
use crate::sky::{Images, LONGEST_SIDE, Picture, SkySettings};
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::path::Path;

/// The most pixels that an image may have.
pub const MAX_PIXELS: u64 = 300_000_000;
/// The longest side that an image may have, which is JPEG's own limit. Scaling takes time and memory for each
/// pixel of a side, however thin the image.
const MAX_SIDE: u32 = 65_535;
const CUT_SHORT: &str = "the file is empty or cut short";

/// Reads an image in any format that the `image` crate knows, upright and with HDR values tone-mapped.
pub fn load_image(path: &Path) -> Result<Picture, FileError> {
    let failed = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            FileError::reading(path, CUT_SHORT)
        }
        ImageError::IoError(error) => FileError::reading(path, error),
        error => FileError::reading(path, format!("not a readable image ({error})")),
    };
    let mut reader =
        ImageReader::open(path).and_then(ImageReader::with_guessed_format).map_err(|e| failed(e.into()))?;
    // The limit on pixels below stands in for the crate's limit on bytes.
    reader.no_limits();
    let premultiplied = reader.format() == Some(ImageFormat::OpenExr);
    let jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    check_size(&decoder).map_err(|cause| FileError::reading(path, cause))?;
    if jpeg && !reaches_its_end(&std::fs::read(path).map_err(|error| failed(error.into()))?) {
        return Err(FileError::reading(path, CUT_SHORT));
    }
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(Picture::new(match image.color() {
        ColorType::Rgb32F | ColorType::Rgba32F => tone::map(&image, premultiplied),
        _ => image.into_rgba8(),
    }))
}

/// Refuses, from its header, an image that is past the limits or too large for the memory.
fn check_size(decoder: &impl ImageDecoder) -> Result<(), String> {
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    let longest = width.max(height);
    if !(1..=MAX_PIXELS).contains(&pixels) || longest > MAX_SIDE {
        return Err(format!(
            "it is {width}×{height}, and images may have from 1 pixel to {} megapixels, and {MAX_SIDE} pixels a side",
            MAX_PIXELS / 1_000_000
        ));
    }
    // A decoder may hold a copy of its own, in up to twice the bytes, while it fills ours.
    let decoding = 3 * decoder.total_bytes();
    let converting = decoder.total_bytes() + 4 * pixels;
    // Scaling down goes one axis at a time.
    let scaling = if longest > LONGEST_SIDE { 3 * 4 * pixels } else { 0 };
    let needed = decoding.max(converting).max(scaling);
    memory::ensure(needed, || format!("an image of {width}×{height}")).map_err(|error| error.to_string())
}

/// Whether a JPEG has its end marker. The `image` crate paints whatever is missing grey, and has no strict mode.
fn reaches_its_end(mut jpeg: &[u8]) -> bool {
    // The APP segments are stepped over, since a thumbnail in one has an end marker of its own.
    jpeg = jpeg.get(2..).unwrap_or_default();
    while let [0xFF, 0xE0..=0xEF, high, low, ..] = *jpeg {
        jpeg = jpeg.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    jpeg.windows(2).rev().any(|pair| pair == [0xFF, 0xD9])
}

/// Loads into `images` each file that a layer of `sky` names, unless it is there already.
pub fn load_images(sky: &SkySettings, images: &mut Images) -> Result<(), FileError> {
    for layer in &sky.layers {
        if let (Some(path), None) = (layer.image.path(), images.peek(&layer.image)) {
            images.insert(path, load_image(path)?);
        }
    }
    Ok(())
}
