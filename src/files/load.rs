//! Reading cloud images.

use super::{FileError, tone};
use crate::sky::{Images, Picture, SkySettings};
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::path::Path;

/// The most pixels that an image may have.
pub const MAX_PIXELS: u64 = 300_000_000;

/// Reads an image in any format that the `image` crate knows, upright and with HDR values tone-mapped.
pub fn load_image(path: &Path) -> Result<Picture, FileError> {
    let failed = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            FileError::reading(path, "the file is empty or cut short")
        }
        ImageError::IoError(error) => FileError::reading(path, error),
        error => FileError::reading(path, format!("not a readable image ({error})")),
    };
    let mut reader =
        ImageReader::open(path).and_then(ImageReader::with_guessed_format).map_err(|e| failed(e.into()))?;
    // The limit on pixels below stands in for the crate's limit on bytes.
    reader.no_limits();
    let premultiplied = reader.format() == Some(ImageFormat::OpenExr);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        let limit = MAX_PIXELS / 1_000_000;
        return Err(FileError::reading(
            path,
            format!("it is {width}×{height}, and images may have from 1 pixel to {limit} megapixels"),
        ));
    }
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(Picture::new(match image.color() {
        ColorType::Rgb32F | ColorType::Rgba32F => tone::map(&image, premultiplied),
        _ => image.into_rgba8(),
    }))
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
