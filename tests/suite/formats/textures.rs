//! DDS and KTX2.

use super::refusals::survives_damage;
use super::{dds_of, decode, grey_ktx2, load, shown};
use crate::sky::Picture;
use crate::suite::support::pictures::{assert_close, rgb};
use crate::suite::support::program::Folder;
use image::{RgbImage, Rgba, RgbaImage};

#[test]
fn textures_keep_their_transparency_and_one_channel_is_grey() {
    let ramp = |x: u32, y: u32| (4 * x + 3 * y) as u8;
    let grey = RgbaImage::from_fn(37, 22, |x, y| Rgba([ramp(x, y), ramp(x, y), ramp(x, y), 255]));
    let mut holed = grey.clone();
    holed.pixels_mut().step_by(5).for_each(|pixel| pixel[3] = 0);
    for (picture, format) in [
        (&holed, dds::Format::BC1_UNORM),
        (&holed, dds::Format::BC3_UNORM),
        (&grey, dds::Format::BC4_UNORM),
        (&grey, dds::Format::BC7_UNORM),
        (&grey, dds::Format::R8_UNORM),
        (&grey, dds::Format::R16_UNORM),
    ] {
        let wanted = shown(&Picture::new(picture.clone()));
        assert_close(&shown(&decode(&dds_of(picture, format))), &wanted, 36.0, &format!("{format:?}"));
    }
    let texels: Vec<u8> = grey.pixels().map(|pixel| pixel[0]).collect();
    let flat = decode(&grey_ktx2(37, 22, &texels));
    assert!(shown(&flat) == rgb(grey) && !flat.origin.is_cube);
}

#[test]
fn dds_luminance_and_bc6h_load() {
    use dds::header::{Dx9Header, Dx9PixelFormat, Header, MaskPixelFormat, PixelFormatFlags, RgbBitCount};
    let texel = |header: Header, data: &[u8]| {
        let mut file = Vec::new();
        header.write(&mut file).unwrap();
        file.extend(data);
        shown(&decode(&file))[(0, 0)].0
    };
    // With the masks that Pillow writes.
    let luminance = |flags, rgb_bit_count| {
        let mask = 0xFF00_0000;
        let pixel = MaskPixelFormat {
            flags,
            rgb_bit_count,
            r_bit_mask: mask,
            g_bit_mask: mask,
            b_bit_mask: mask,
            a_bit_mask: 0,
        };
        Header::Dx9(Dx9Header::new_image(1, 1, Dx9PixelFormat::Mask(pixel)))
    };
    assert_eq!(texel(luminance(PixelFormatFlags::LUMINANCE, RgbBitCount::Count8), &[90]), [90; 3]);
    assert_eq!(
        texel(luminance(PixelFormatFlags::LUMINANCE_ALPHA, RgbBitCount::Count16), &[255, 51]),
        [51, 51, 255]
    );

    // Mode 11, whose six 10-bit endpoints follow its 5 bits. 462 is a light of 0.5.
    let block = (0..6).fold(0b00011_u128, |block, endpoint| block | 462 << (5 + 10 * endpoint));
    assert_eq!(texel(Header::new_image(4, 4, dds::Format::BC6H_UF16), &block.to_le_bytes()), [188; 3]);
}

#[test]
fn our_own_cube_maps_load_as_six_faces_in_a_column() {
    let folder = Folder::new();
    folder.run("bake --size 16 -o faces");
    let faces = ["px", "nx", "py", "ny", "pz", "nz"].map(|face| folder.picture(&format!("faces/{face}.png")));
    let column = RgbImage::from_fn(16, 96, |x, y| faces[y as usize / 16][(x, y % 16)]);
    folder.run("bake --size 16 --layout strip -o column.exr");
    let half = shown(&load(&folder, "column.exr"));
    for (name, format, wanted) in [
        ("a.dds", "srgb8", &column),
        ("a.ktx2", "srgb8", &column),
        ("half.dds", "half", &half),
        ("half.ktx2", "half", &half),
    ] {
        folder.run(&format!("bake --size 16 --format {format} -o {name}"));
        let cube = load(&folder, name);
        assert!(cube.origin.is_cube && shown(&cube) == *wanted, "{name}");
        survives_damage(name, &std::fs::read(folder.path(name)).unwrap());
    }
}
