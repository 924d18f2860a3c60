//! Reading TIFF. What `image` does not take goes to the `tiff` crate that is beneath it.

use super::decoded::Decoded;
use super::limits::check_pixels;
use super::refusal::Refusal;
use super::{common, profile, tiff_palette};
use crate::files::Cause;
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageError, ImageFormat, Rgba};
use std::io::{BufRead, Read, Seek};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ExtraSamples, PhotometricInterpretation, SampleFormat, Tag};
use tiff::{ColorType, TiffError};

const UNREAD: Refusal = Refusal::Variant("this TIFF's compression or kind of pixels");

pub(super) fn read(mut file: impl BufRead + Seek) -> Result<Decoded, Cause> {
    read_any(&mut file).map_err(|cause| match cause.downcast::<TiffError>().map(|error| *error) {
        Ok(TiffError::IoError(error)) => error.into(),
        Ok(TiffError::UnsupportedError(_)) => UNREAD.into(),
        Ok(error) => Refusal::Malformed(error.into()).into(),
        Err(other) if matches!(other.downcast_ref(), Some(ImageError::Unsupported(_))) => UNREAD.into(),
        Err(other) => other,
    })
}

fn read_any(mut file: impl BufRead + Seek) -> Result<Decoded, Cause> {
    // Our own check of the size stands in for the crate's, once the tags are read.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = isize::MAX as usize;
    limits.intermediate_buffer_size = isize::MAX as usize;
    let mut decoder = Decoder::new(&mut file)?;
    let mut first = |tag| decoder.find_tag_unsigned_vec::<u16>(tag).ok().flatten()?.first().copied();
    let orientation =
        first(Tag::Orientation).and_then(|value| Orientation::from_exif(value.try_into().ok()?));
    let is_premultiplied = first(Tag::ExtraSamples) == Some(ExtraSamples::AssociatedAlpha.to_u16());
    let is_palette =
        first(Tag::PhotometricInterpretation) == Some(PhotometricInterpretation::RGBPalette.to_u16());
    let is_unsigned = first(Tag::SampleFormat).is_none_or(|format| format == SampleFormat::Uint.to_u16());
    let profile = decoder.get_tag_u8_vec(Tag::IccProfile).ok().and_then(|icc| profile::from_icc(&icc));

    let image = if is_palette {
        tiff_palette::read(decoder, limits)?
    } else if !is_unsigned || matches!(decoder.colortype()?, ColorType::Multiband { .. }) {
        read_samples(decoder.with_limits(limits))?
    } else {
        file.rewind()?;
        common::read(file, ImageFormat::Tiff)?.image
    };
    Ok(Decoded {
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile,
        is_premultiplied,
        floats_are_light: false,
        ..Decoded::new(image)
    })
}

/// Reads grey with alpha, and samples that are floats or signed.
fn read_samples(mut decoder: Decoder<impl Read + Seek>) -> Result<DynamicImage, Cause> {
    let (width, height) = decoder.dimensions()?;
    let colour = decoder.colortype()?;
    let channels = match colour {
        ColorType::Gray(_) => 1,
        ColorType::Multiband { num_samples: 2, .. } => 2,
        ColorType::RGB(_) | ColorType::Multiband { num_samples: 3, .. } => 3,
        ColorType::RGBA(_) => 4,
        _ => return Err(UNREAD.into()),
    };
    let stored_bytes = channels * usize::from(colour.bit_depth().div_ceil(8));
    check_pixels([width, height], stored_bytes.max(size_of::<Rgba<f32>>()))?;
    if ![8, 16, 32, 64].contains(&colour.bit_depth()) {
        return Err(UNREAD.into());
    }
    let mut samples = DecodingResult::U8(Vec::new());
    let is_planar = decoder.read_image_to_buffer(&mut samples)?.planes > 1;
    let shape = Shape { width, height, channels, is_planar };
    let image = match samples {
        DecodingResult::U8(samples) => {
            shape.rgba(&samples, u8::MAX, |value| value).map(DynamicImage::ImageRgba8)
        }
        DecodingResult::U16(samples) => {
            shape.rgba(&samples, u16::MAX, |value| value).map(DynamicImage::ImageRgba16)
        }
        DecodingResult::I16(samples) => {
            shape.rgba(&samples, u16::MAX, |value| value.max(0) as u16).map(DynamicImage::ImageRgba16)
        }
        DecodingResult::F16(samples) => shape.floats(&samples, f32::from),
        DecodingResult::F32(samples) => shape.floats(&samples, |value| value),
        DecodingResult::F64(samples) => shape.floats(&samples, |value| value as f32),
        _ => None,
    };
    Ok(image.ok_or(UNREAD)?)
}

/// How a file's samples are arranged.
struct Shape {
    width: u32,
    height: u32,
    channels: usize,
    /// Whether each channel is whole before the next begins.
    is_planar: bool,
}

impl Shape {
    /// `None` if there are too few samples.
    fn rgba<S: Copy, T: Copy>(
        &self,
        samples: &[S],
        opaque: T,
        convert: fn(S) -> T,
    ) -> Option<ImageBuffer<Rgba<T>, Vec<T>>>
    where
        Rgba<T>: image::Pixel<Subpixel = T>,
    {
        let pixels = self.width as usize * self.height as usize;
        let samples = samples.get(..pixels * self.channels)?;
        Some(ImageBuffer::from_fn(self.width, self.height, |x, y| {
            let pixel = y as usize * self.width as usize + x as usize;
            let index = |channel| {
                if self.is_planar { channel * pixels + pixel } else { pixel * self.channels + channel }
            };
            let sample = |channel: usize| convert(samples[index(channel)]);
            let [red, green, blue] = if self.channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
            let alpha = if self.has_alpha() { sample(self.channels - 1) } else { opaque };
            Rgba([red, green, blue, alpha])
        }))
    }

    fn floats<S: Copy>(&self, samples: &[S], convert: fn(S) -> f32) -> Option<DynamicImage> {
        let mut image = self.rgba(samples, 1.0, convert)?;
        // NaN marks missing data, which `max` turns to 0.
        image.iter_mut().for_each(|value| *value = value.max(0.0));
        let image = DynamicImage::from(image);
        Some(if self.has_alpha() { image } else { image.into_rgb32f().into() })
    }

    fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }
}
