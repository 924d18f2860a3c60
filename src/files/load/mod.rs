//! Reading cloud images: a file's format picks a library, and what that decodes becomes 8-bit sRGB.

mod common;
#[cfg(feature = "codecs")]
mod dds;
mod decoded;
mod depth;
#[cfg(feature = "codecs")]
mod exr;
mod format;
mod glint;
#[cfg(feature = "codecs")]
mod jpeg;
#[cfg(feature = "codecs")]
mod ktx2;
mod limits;
mod png;
mod profile;
mod refusal;
#[cfg(feature = "codecs")]
mod sgi;
#[cfg(feature = "codecs")]
mod texture;
#[cfg(feature = "codecs")]
mod tiff;
#[cfg(feature = "codecs")]
mod tiff_palette;
mod tone;

#[cfg(feature = "capi")]
pub(crate) use limits::check_size;

use super::{Cause, FileError};
use crate::sky::{Images, Picture, SkySettings};
use decoded::Decoded;
use format::Format;
use image::ImageFormat;
use refusal::Refusal;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

/// Reads an image upright, in sRGB and with HDR values tone-mapped. Formats other than PNG need the feature
/// `codecs`.
pub fn load_image(path: &Path) -> Result<Picture, FileError> {
    let file = File::open(path).map_err(|error| FileError::reading(path, error))?;
    decode(BufReader::new(file), path)
}

/// The same for a file that is in memory. `name` is for messages, and tells the format of a TGA by its extension.
pub fn decode_image(bytes: &[u8], name: &Path) -> Result<Picture, FileError> {
    decode(Cursor::new(bytes), name)
}

fn decode(file: impl BufRead + Seek, path: &Path) -> Result<Picture, FileError> {
    let picture = read(file, path).and_then(Decoded::into_picture);
    picture.map_err(|cause| FileError::reading(path, refusal::explain(cause)))
}

#[cfg(feature = "codecs")]
fn read(mut file: impl BufRead + Seek, path: &Path) -> Result<Decoded, Cause> {
    match Format::of(&mut file, path)? {
        Format::Image(ImageFormat::Png) => png::read(file),
        Format::Image(ImageFormat::Jpeg) => jpeg::read(file),
        Format::Image(ImageFormat::Tiff) => tiff::read(file),
        Format::Image(ImageFormat::OpenExr) => exr::read(file),
        Format::Image(ImageFormat::Dds) => dds::read(file),
        // The strict decoder takes only one of the first lines that are in use.
        Format::Image(ImageFormat::Hdr) => {
            common::decode(image::codecs::hdr::HdrDecoder::new_nonstrict(file)?)
        }
        Format::Image(format) => common::read(file, format),
        Format::Ktx2 => ktx2::read(file),
        Format::Sgi => sgi::read(file),
        Format::Foreign(name) => Err(Refusal::Foreign(name).into()),
        Format::Unknown => Err(Refusal::Unknown.into()),
    }
}

#[cfg(not(feature = "codecs"))]
fn read(mut file: impl BufRead + Seek, path: &Path) -> Result<Decoded, Cause> {
    match Format::of(&mut file, path)? {
        Format::Image(ImageFormat::Png) => png::read(file),
        Format::Foreign(name) => Err(Refusal::Foreign(name).into()),
        _ => Err(Refusal::Unknown.into()),
    }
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
