//! Images from the host's memory.

use super::boundary::{Outcome, edit, read, status, text};
use super::sky::skycube_sky;
use crate::files::{check_size, decode_image};
use crate::sky::Picture;
use image::RgbaImage;
use std::ffi::{c_char, c_int, c_uchar, c_uint, c_void};
use std::path::Path;

impl skycube_sky {
    fn give(&mut self, name: &str, picture: Picture) -> Outcome<()> {
        let before = self.given.clone();
        self.given.insert(name, picture);
        self.configure(&self.sky.settings().clone(), self.options).inspect_err(|_| self.given = before)
    }
}

/// Adds an image, or replaces one, which a layer can then have as `image = "name"`. It is copied. A pixel is four
/// bytes: sRGB red, green and blue, and straight alpha. The top row is first, and each is `stride` bytes after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_set_image(
    sky: *mut skycube_sky,
    name: *const c_char,
    pixels: *const c_uchar,
    width: c_uint,
    height: c_uint,
    stride: usize,
) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let name = unsafe { text(name, "name") }?;
        // SAFETY: the header's contract.
        unsafe { read(pixels, "pixels") }?;
        // A larger count is refused all the same, and this keeps its bytes from overflowing.
        let count = width.saturating_mul(height);
        check_size([width, height], 4 * u64::from(count))
            .map_err(|cause| format!("cannot take {name}: {cause}"))?;
        let row_bytes = 4 * width as usize;
        if stride < row_bytes || stride > isize::MAX as usize / height as usize {
            return Err(format!("a row of {width} pixels cannot have a stride of {stride} bytes").into());
        }
        let mut image = RgbaImage::new(width, height);
        for (index, row) in image.chunks_exact_mut(row_bytes).enumerate() {
            // SAFETY: the host has this many rows of this many bytes.
            row.copy_from_slice(unsafe { std::slice::from_raw_parts(pixels.add(index * stride), row_bytes) });
        }
        sky.give(name, Picture::new(image))
    })
}

/// The same for the contents of an image file, such as a PNG or a JPEG.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_decode_image(
    sky: *mut skycube_sky,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> c_int {
    status(|| {
        let bytes = bytes.cast::<u8>();
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let name = unsafe { text(name, "name") }?;
        // SAFETY: the header's contract.
        unsafe { read(bytes, "bytes") }?;
        isize::try_from(length).map_err(|_| "length is larger than any memory")?;
        // SAFETY: the host has this many bytes.
        let picture = decode_image(unsafe { std::slice::from_raw_parts(bytes, length) }, Path::new(name))?;
        sky.give(name, picture)
    })
}
