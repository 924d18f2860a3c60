//! Image files of every format, as other programs write them.

mod forms;
mod profiles;
mod refusals;
mod textures;
mod values;

use crate::files::{decode_image, load_image};
use crate::sky::{Colour, Picture};
use crate::suite::support::pictures::rgb;
use crate::suite::support::program::{Folder, succeeded};
use image::{RgbImage, RgbaImage};
use std::path::Path;

/// Runs each of the commands, which are parted by semicolons.
fn run(folder: &Folder, commands: &str) {
    for command in commands.split(';') {
        let mut words = command.split_whitespace();
        succeeded(folder.program(words.next().unwrap()).args(words).output().unwrap());
    }
}

fn load(folder: &Folder, name: &str) -> Picture {
    load_image(&folder.path(name)).unwrap()
}

fn decode(bytes: &[u8]) -> Picture {
    decode_image(bytes, Path::new("a")).unwrap()
}

/// The picture over pure blue.
fn shown(picture: &Picture) -> RgbImage {
    rgb(picture.preview(4096, Colour([0, 0, 255])))
}

fn dds_of(picture: &RgbaImage, format: dds::Format) -> Vec<u8> {
    let size = dds::Size::new(picture.width(), picture.height());
    let mut bytes = Vec::new();
    let header = dds::header::Header::new_image(size.width, size.height, format);
    let mut encoder = dds::Encoder::new(&mut bytes, format, &header).unwrap();
    encoder.write_surface(dds::ImageView::new(picture, size, dds::ColorFormat::RGBA_U8).unwrap()).unwrap();
    encoder.finish().unwrap();
    bytes
}

/// A header of one 8-bit channel, and its texels.
fn grey_ktx2(width: u32, height: u32, texels: &[u8]) -> Vec<u8> {
    let fields = [ktx2::Format::R8_UNORM.value(), 1, width, height, 0, 0, 1, 1, 0];
    let mut bytes = b"\xABKTX 20\xBB\r\n\x1A\n".to_vec();
    bytes.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    bytes.resize(ktx2::Header::LENGTH, 0);
    let start = ktx2::Header::LENGTH + ktx2::LevelIndex::LENGTH;
    bytes.extend(
        [start, texels.len(), texels.len()].into_iter().flat_map(|field| (field as u64).to_le_bytes()),
    );
    bytes.extend(texels);
    bytes
}
