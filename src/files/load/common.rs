//! Reading through the `image` crate's decoders.

use super::decoded::Decoded;
use super::limits::{MAX_PIXELS, RGBA_BYTES, check_size};
use super::profile;
use crate::files::Cause;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use std::io::{BufRead, Seek};

pub(super) fn read(file: impl BufRead + Seek, format: ImageFormat) -> Result<Decoded, Cause> {
    // Our limit on pixels stands in for the crate's on bytes, but a GIF's frame may be larger than its header says.
    let mut limits = Limits::no_limits();
    if format == ImageFormat::Gif {
        limits.max_alloc = Some(MAX_PIXELS * RGBA_BYTES);
    }
    let mut reader = ImageReader::with_format(file, format);
    reader.limits(limits);
    decode(reader.into_decoder()?)
}

pub(super) fn decode(mut decoder: impl ImageDecoder) -> Result<Decoded, Cause> {
    check_size(decoder.dimensions().into(), decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let profile = decoder.icc_profile().ok().flatten().and_then(|icc| profile::from_icc(&icc));
    Ok(Decoded { orientation, profile, ..Decoded::new(DynamicImage::from_decoder(decoder)?) })
}
