//! Why an image cannot be read, in a user's words.

use crate::files::Cause;
use image::ImageError;
use std::io;

const ADVICE: &str = if cfg!(feature = "codecs") {
    "Convert it to one that works: PNG, JPEG, WebP, TIFF, BMP, TGA, GIF, PNM, SGI, HDR, EXR, DDS or KTX2"
} else {
    "It is not a PNG, and other formats need skycube's feature `codecs`"
};

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the file is empty or cut short")]
    CutShort(#[source] io::Error),
    #[error("not a readable image ({0})")]
    Malformed(#[source] Cause),
    #[error("{0} is not a format that skycube reads. {ADVICE}")]
    Foreign(&'static str),
    #[error("it is not an image in a format that skycube reads. {ADVICE}")]
    Unknown,
    /// A form of a format whose other forms are read.
    #[cfg(feature = "codecs")]
    #[error("skycube does not read {0}. Convert it to PNG, or to RGB EXR if it is HDR")]
    Variant(&'static str),
}

/// Rewords the errors of the system and of `image`. Any other is in our words already.
pub(super) fn explain(cause: Cause) -> Cause {
    let cause = match cause.downcast::<ImageError>().map(|error| *error) {
        Ok(ImageError::IoError(error)) => error.into(),
        Ok(error) => Refusal::Malformed(error.into()).into(),
        Err(other) => other,
    };
    match cause.downcast::<io::Error>() {
        Ok(error) if error.kind() == io::ErrorKind::UnexpectedEof => Refusal::CutShort(*error).into(),
        Ok(error) => error,
        Err(other) => other,
    }
}
