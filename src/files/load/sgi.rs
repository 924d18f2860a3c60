//! Reading SGI images.

use super::common;
use super::decoded::Decoded;
use crate::files::Cause;
use image_extras::sgi::SgiDecoder;
use std::io::{BufRead, Read};
use std::ops::Range;

/// Where the header holds the picture's name. Writers leave stray bytes there, which the decoder refuses.
const NAME: Range<usize> = 24..104;

pub(super) fn read(mut file: impl BufRead) -> Result<Decoded, Cause> {
    let mut head = [0; NAME.end];
    file.read_exact(&mut head)?;
    head[NAME].fill(0);
    common::decode(SgiDecoder::new(head.as_slice().chain(file))?)
}
