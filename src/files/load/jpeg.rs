//! Reading JPEG, and refusing one that is cut short.

use super::common;
use super::decoded::Decoded;
use crate::files::Cause;
use image::ImageFormat;
use std::io::{self, BufRead, Seek};

const MARKER_BYTES: usize = 2;
const START_OF_SCAN: u8 = 0xDA;
const END: [u8; MARKER_BYTES] = [0xFF, 0xD9];

pub(super) fn read(mut file: impl BufRead + Seek) -> Result<Decoded, Cause> {
    let decoded = common::read(&mut file, ImageFormat::Jpeg)?;
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    if !reaches_its_end(&bytes) {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    Ok(decoded)
}

/// Whether a JPEG has its end marker. The `image` crate paints whatever is missing grey, and has no strict mode.
fn reaches_its_end(jpeg: &[u8]) -> bool {
    // All that comes before the pixels is stepped over, since a thumbnail there has an end marker of its own.
    let mut rest = jpeg.get(MARKER_BYTES..).unwrap_or_default();
    loop {
        let step = match *rest {
            [] | [0xFF, START_OF_SCAN, ..] => break,
            [0xFF, 0xC0..=0xFE, high, low, ..] => MARKER_BYTES + usize::from(u16::from_be_bytes([high, low])),
            // Padding.
            _ => 1,
        };
        rest = rest.get(step..).unwrap_or_default();
    }
    rest.windows(MARKER_BYTES).rev().any(|pair| pair == END)
}
