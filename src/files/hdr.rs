//! Encoding linear light as OpenEXR and Radiance HDR.

use super::mark::{HDR_START, Mark};
use exr::prelude::{Encoding, Image, Layer, LayerAttributes, SpecificChannels, Vec2, WritableImage, f16};
use image::Rgb32FImage;
use std::io::Cursor;

const IN_MEMORY: &str = "a picture with pixels can be encoded in memory";

/// Half floats, which is all that the cube map had.
pub(super) fn exr(picture: &Rgb32FImage, mark: Mark) -> Vec<u8> {
    let pixel =
        |Vec2(x, y): Vec2<usize>| <(f16, f16, f16)>::from(picture[(x as u32, y as u32)].0.map(f16::from_f32));
    let attributes =
        LayerAttributes { software_name: Some(mark.text().into()), ..LayerAttributes::default() };
    let size = (picture.width() as usize, picture.height() as usize);
    let layer = Layer::new(size, attributes, Encoding::SMALL_LOSSLESS, SpecificChannels::rgb(pixel));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_layer(layer).write().to_unbuffered(&mut bytes).expect(IN_MEMORY);
    bytes.into_inner()
}

pub(super) fn radiance(picture: &Rgb32FImage, mark: Mark) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(image::codecs::hdr::HdrEncoder::new(&mut bytes)).expect(IN_MEMORY);
    // The crate has no way to add a line to the header, so ours replaces its first.
    let first_line = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    bytes.splice(..first_line, format!("{HDR_START}{}", mark.text()).into_bytes());
    bytes
}
