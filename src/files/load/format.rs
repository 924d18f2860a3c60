//! Telling a file's format.

use image::ImageFormat;
use std::io::{self, Read, Seek};
use std::path::Path;

/// Every signature is within this many bytes of its file's start.
const HEAD_BYTES: u64 = 16;

#[derive(Clone, Copy)]
pub(super) enum Format {
    /// One that we read, and for which the `image` crate has a name.
    Image(ImageFormat),
    Ktx2,
    Sgi,
    /// One that we can only name.
    Foreign(&'static str),
    Unknown,
}

/// The signatures that `image` does not know or that we do not read, each with its offset.
const SIGNATURES: &[(usize, &[u8], Format)] = &[
    (0, b"#?", Format::Image(ImageFormat::Hdr)),
    (0, b"II+\0", Format::Image(ImageFormat::Tiff)),
    (0, b"MM\0+", Format::Image(ImageFormat::Tiff)),
    (0, b"\xABKTX 20", Format::Ktx2),
    (0, b"\x01\xDA", Format::Sgi),
    (4, b"ftypavi", Format::Foreign("AVIF")),
    (4, b"ftyphe", Format::Foreign("HEIC")),
    (4, b"ftypmif1", Format::Foreign("HEIF")),
    (4, b"ftypmsf1", Format::Foreign("HEIF")),
    (4, b"JXL ", Format::Foreign("JPEG XL")),
    (0, b"\xFF\x0A", Format::Foreign("JPEG XL")),
    (4, b"jP  ", Format::Foreign("JPEG 2000")),
    (0, b"\xFF\x4F\xFF\x51", Format::Foreign("JPEG 2000")),
    (0, b"\xABKTX 11", Format::Foreign("KTX 1")),
    (0, b"8BPS", Format::Foreign("Photoshop")),
    (0, b"gimp xcf", Format::Foreign("GIMP")),
    (0, b"%PDF", Format::Foreign("PDF")),
    (0, b"<svg", Format::Foreign("SVG")),
    (0, b"PF\n", Format::Foreign("PFM")),
    (0, b"Pf\n", Format::Foreign("PFM")),
    (0, b"qoif", Format::Foreign("QOI")),
    (0, b"farbfeld", Format::Foreign("farbfeld")),
    (0, b"\0\0\x01\0", Format::Foreign("ICO")),
];

impl Format {
    /// Goes by the contents, except for TGA, which has no signature. Leaves `file` at its start.
    pub(super) fn of(file: &mut (impl Read + Seek), path: &Path) -> io::Result<Self> {
        let mut head = Vec::new();
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        file.rewind()?;
        if head.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        for &(offset, signature, format) in SIGNATURES {
            if head.get(offset..).is_some_and(|rest| rest.starts_with(signature)) {
                return Ok(format);
            }
        }
        Ok(match (image::guess_format(&head), ImageFormat::from_path(path)) {
            (Ok(format), _) | (_, Ok(format @ ImageFormat::Tga)) => Self::Image(format),
            _ => Self::Unknown,
        })
    }
}
