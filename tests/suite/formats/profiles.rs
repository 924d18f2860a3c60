//! What a file says its colours mean.

use super::{decode, shown};
use crate::mapping::encode_srgb;
use crate::suite::support::pictures::{assert_close, psnr};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, tiff::TiffEncoder, webp::WebPEncoder};
use image::{ImageEncoder, Rgb, RgbImage};
use moxcms::{ColorProfile, Layout};
use std::io::Cursor;

#[test]
fn colour_profiles_are_converted_and_srgb_is_left_alone() {
    fn write(mut encoder: impl ImageEncoder, picture: &RgbImage, profile: &ColorProfile) {
        encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
        picture.write_with_encoder(encoder).unwrap();
    }
    let wanted = RgbImage::from_fn(64, 64, |x, y| Rgb([60 + x as u8, 130 + y as u8, 240]));
    let srgb = ColorProfile::new_srgb();
    for profile in [ColorProfile::new_display_p3(), ColorProfile::new_adobe_rgb()] {
        let mut wide = wanted.clone();
        let widen =
            srgb.create_transform_8bit(Layout::Rgb, &profile, Layout::Rgb, Default::default()).unwrap();
        widen.transform(&wanted, &mut wide).unwrap();
        assert!(psnr(&wide, &wanted) < 32.0);
        let mut files: [Vec<u8>; 4] = Default::default();
        write(PngEncoder::new(&mut files[0]), &wide, &profile);
        write(JpegEncoder::new_with_quality(&mut files[1], 100), &wide, &profile);
        write(TiffEncoder::new(Cursor::new(&mut files[2])), &wide, &profile);
        write(WebPEncoder::new_lossless(&mut files[3]), &wide, &profile);
        for (file, name) in files.iter().zip(["PNG", "JPEG", "TIFF", "WebP"]) {
            assert_close(&shown(&decode(file)), &wanted, 42.0, name);
        }
    }
    let mut file = Vec::new();
    write(PngEncoder::new(&mut file), &wanted, &srgb);
    assert_eq!(shown(&decode(&file)), wanted);
}

#[test]
fn a_png_says_what_its_colours_mean_in_three_ways() {
    let tagged = |kind: &[u8; 4], data: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        writer.write_chunk(png::chunk::ChunkType(*kind), data).unwrap();
        writer.write_image_data(&[10, 55, 128]).unwrap();
        writer.finish().unwrap();
        shown(&decode(&file))[(0, 0)].0
    };
    let encoded = [10.0, 55.0, 128.0].map(|light| (encode_srgb(light / 255.0) * 255.0).round() as u8);
    const REC_709: u8 = 1;
    const LINEAR: u8 = 8;
    for got in [tagged(b"gAMA", &100_000_u32.to_be_bytes()), tagged(b"cICP", &[REC_709, LINEAR, 0, 1])] {
        assert!(got.iter().zip(encoded).all(|(got, wanted)| got.abs_diff(wanted) <= 1), "{got:?}");
    }
    assert_eq!(tagged(b"gAMA", &45_455_u32.to_be_bytes()), [10, 55, 128]);
    assert_eq!(tagged(b"sRGB", &[0]), [10, 55, 128]);
}
