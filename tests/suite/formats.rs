//! Image files of every format, as other programs write them.

use crate::files::{decode_image, load_image};
use crate::mapping::encode_srgb;
use crate::sky::{Colour, Picture};
use crate::suite::support::pictures::{assert_close, detailed, psnr, rgb};
use crate::suite::support::program::{Folder, succeeded};
use glam::{Vec2, Vec3};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, tiff::TiffEncoder, webp::WebPEncoder};
use image::{DynamicImage, ImageBuffer, ImageEncoder, Luma, Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};
use moxcms::{ColorProfile, Layout};
use std::io::Cursor;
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

fn refusal(bytes: &[u8]) -> String {
    decode_image(bytes, Path::new("a")).err().expect("a refusal").to_string()
}

/// The picture over pure blue.
fn shown(picture: &Picture) -> RgbImage {
    rgb(picture.preview(4096, Colour([0, 0, 255])))
}

fn saved(image: impl Into<DynamicImage>, name: &str) -> Picture {
    let folder = Folder::new();
    image.into().save(folder.path(name)).unwrap();
    load(&folder, name)
}

/// A file, the picture that it is made from, the least PSNR between them, and how to make it.
const MADE: &[(&str, &str, f64, &str)] = &[
    ("a.gif", "few", 60.0, "convert few.png"),
    ("a.ppm", "colour", 60.0, "convert colour.png"),
    ("a.pgm", "grey", 60.0, "convert grey.png -depth 16"),
    ("a.sgi", "alpha", 60.0, "convert alpha.png"),
    ("grey.sgi", "grey", 60.0, "oiiotool grey.png -o"),
    ("plain.dds", "alpha", 60.0, "convert alpha.png -define dds:compression=none"),
    ("palette.tif", "few", 60.0, "convert few.png -type Palette -compress LZW"),
    ("nibbles.tif", "fewer", 60.0, "convert fewer.png -type Palette -define tiff:endian=msb"),
    ("grey-alpha.tif", "grey-alpha", 60.0, "convert grey-alpha.png -define tiff:alpha=unassociated"),
    ("planes.tif", "grey-alpha", 45.0, "oiiotool grey-alpha.png -d uint16 --planarconfig separate -o"),
    ("associated.tif", "alpha", 45.0, "convert alpha.png -define tiff:alpha=associated"),
    ("float.tif", "colour", 60.0, "oiiotool colour.png -d float -o"),
    ("grey-float.tif", "grey", 60.0, "oiiotool grey.png -d float -o"),
    ("double.tif", "grey", 60.0, "oiiotool grey.png -d double -o"),
    ("linear.png", "colour", 50.0, "convert colour.png -colorspace RGB -depth 16 -define png:bit-depth=16"),
    ("grey.exr", "grey", 50.0, "oiiotool grey.png --ch R=Y,G=Y,B=Y --colorconvert sRGB linear --ch Y=R -o"),
    ("tiled.exr", "colour", 50.0, "oiiotool colour.png --colorconvert sRGB linear --tile 16 16 -o"),
    (
        "layers.exr",
        "colour",
        50.0,
        "oiiotool colour.png --colorconvert sRGB linear --ch R,G,B,x=0,y=0,z=0 \
         --chnames v.Combined.R,v.Combined.G,v.Combined.B,v.AO.R,v.AO.G,v.AO.B -o",
    ),
    ("a.hdr", "colour", 40.0, "oiiotool colour.png --colorconvert sRGB linear -o"),
];

/// A folder with all of [`MADE`], at a size that is not a multiple of any block's.
fn made() -> Folder {
    let folder = Folder::new();
    let mut picture = detailed(37, 22);
    rgb(picture.clone()).save(folder.path("colour.png")).unwrap();
    DynamicImage::from(picture.clone()).into_luma8().save(folder.path("grey.png")).unwrap();
    picture.enumerate_pixels_mut().for_each(|(x, _, pixel)| pixel[3] = 7 * x as u8);
    picture.save(folder.path("alpha.png")).unwrap();
    DynamicImage::from(picture).into_luma_alpha8().save(folder.path("grey-alpha.png")).unwrap();
    run(
        &folder,
        "convert colour.png -colors 200 PNG24:few.png; convert colour.png -colors 12 PNG24:fewer.png",
    );
    for (name, _, _, command) in MADE {
        run(&folder, &format!("{command} {name}"));
    }
    folder
}

#[test]
fn each_form_of_a_format_shows_the_picture_that_it_was_made_from() {
    let folder = made();
    for &(name, source, least, _) in MADE {
        let wanted = Picture::new(image::open(folder.path(format!("{source}.png"))).unwrap().into_rgba8());
        let got = load(&folder, name);
        assert_close(&shown(&got), &shown(&wanted), least, name);
        assert_eq!(got.origin, wanted.origin, "{name}");
    }
    let radiance = std::fs::read(folder.path("a.hdr")).unwrap();
    let rgbe = [b"#?RGBE", radiance.strip_prefix(b"#?RADIANCE").unwrap()].concat();
    assert_eq!(shown(&decode(&rgbe)), shown(&decode(&radiance)));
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
    let (rec709, linear) = (1, 8);
    for got in [tagged(b"gAMA", &100_000_u32.to_be_bytes()), tagged(b"cICP", &[rec709, linear, 0, 1])] {
        assert!(got.iter().zip(encoded).all(|(got, wanted)| got.abs_diff(wanted) <= 1), "{got:?}");
    }
    assert_eq!(tagged(b"gAMA", &45_455_u32.to_be_bytes()), [10, 55, 128]);
    assert_eq!(tagged(b"sRGB", &[0]), [10, 55, 128]);
}

#[test]
fn values_that_do_not_fill_their_samples_are_stretched_with_a_remark() {
    let ramp = |top: u32| ImageBuffer::from_fn(256, 1, |x, _| Luma([(x * top / 255) as u16]));
    let wanted = shown(&saved(ramp(65535), "a.png"));
    for bits in [8, 10, 12, 14] {
        let picture = saved(ramp((1 << bits) - 1), "a.tif");
        assert_close(&shown(&picture), &wanted, 50.0, "a ramp");
        assert!(picture.origin.remark.unwrap().contains(&format!(" {bits}-bit")));
    }
    for (top, words) in [(255.0, "8-bit"), (0.125, "faint")] {
        let picture = saved(Rgb32FImage::from_fn(256, 1, |x, _| Rgb([x as f32 * top / 255.0; 3])), "a.tif");
        assert!(shown(&picture) == wanted && picture.origin.remark.unwrap().contains(words), "{words}");
    }
    let missing = saved(Rgb32FImage::from_fn(2, 1, |x, _| Rgb([[f32::NAN, 1.0][x as usize]; 3])), "a.tif");
    assert_eq!(shown(&missing).into_raw(), [0, 0, 0, 255, 255, 255]);
    let mask = saved(image::GrayImage::from_fn(2, 1, |x, _| Luma([x as u8])), "a.png");
    assert_eq!(shown(&mask).into_raw(), [0, 0, 0, 255, 255, 255]);
    assert!(mask.origin.remark.unwrap().contains("0 and 1"));
    let in_alpha = saved(RgbaImage::from_fn(2, 1, |x, _| Rgba([255, 255, 255, x as u8])), "a.png");
    assert_eq!(shown(&in_alpha).into_raw(), [0, 0, 255, 255, 255, 255]);

    let night = saved(ImageBuffer::from_fn(16, 1, |x, _| Luma([257 * x as u16])), "a.png");
    assert!(night.origin.remark.is_none() && shown(&night)[(15, 0)][0] == 15);
}

#[test]
fn an_exr_has_premultiplied_alpha() {
    let veil = saved(image::Rgba32FImage::from_pixel(1, 1, Rgba([0.2, 0.2, 0.2, 0.2])), "a.exr");
    assert_eq!(shown(&veil).into_raw(), [51, 51, 255]);
}

#[test]
fn stray_bright_pixels_do_not_set_the_exposure() {
    let mut night = Rgb32FImage::from_pixel(32, 32, Rgb([0.002; 3]));
    night[(0, 0)] = Rgb([1.1; 3]);
    let night = saved(night, "a.exr");
    assert!(shown(&night)[(9, 9)][0] < 10 && night.origin.glint.is_none());

    for top in [1.0, 30.0] {
        let sky = |last: f32| {
            let light = |x: u32, y: u32| if y < 8 { last } else { x as f32 / 31.0 * top };
            saved(Rgb32FImage::from_fn(32, 32, |x, y| Rgb([light(x, y); 3])), "a.exr")
        };
        let (infinite, plain) = (sky(f32::INFINITY), sky(f32::NAN));
        assert!(shown(&infinite).rows().flatten().skip(8 * 32).eq(shown(&plain).pixels().skip(8 * 32)));
        assert!(shown(&infinite)[(0, 0)][0] == 255 && shown(&infinite)[(16, 16)][0] > 150);
        assert_eq!(infinite.origin.is_high_range, top > 1.0);
    }
}

#[test]
fn a_small_bright_spot_is_the_glint() {
    let size = Vec2::new(512.0, 256.0);
    let glint = |middle: Vec2, radius: f32, light: f32| {
        let sky = Rgb32FImage::from_fn(512, 256, |x, y| {
            let offset = (Vec2::new(x as f32, y as f32) + 0.5 - middle).abs();
            let distance = offset.min(size - offset).length();
            let around = if y < 128 { 1.5 } else { 0.05 };
            Rgb((Vec3::new(1.0, 0.5, 0.1) * if distance < radius { light } else { around }).into())
        });
        saved(sky, "a.hdr").origin.glint.map(|glint| glint * size)
    };
    // High, low and dim, and across the seam.
    for (middle, light) in [([100.0, 40.0], 5e4), ([300.5, 126.5], 15.0), ([511.0, 70.0], 900.0)] {
        let found = glint(middle.into(), 2.2, light).unwrap();
        assert!(found.distance(middle.into()) < 0.1, "{found}");
    }
    assert_eq!(glint(Vec2::new(100.0, 60.0), 2.2, 4.0), None);
    assert_eq!(glint(Vec2::new(100.0, 60.0), 40.0, 100.0), None);
}

#[test]
fn a_cut_jpeg_is_refused_whatever_comes_before_its_thumbnail() {
    let mut plain = Vec::new();
    rgb(detailed(128, 128)).write_with_encoder(JpegEncoder::new(&mut plain)).unwrap();
    let comment = b"\xFF\xFE\0\x04hi";
    let thumbnail = b"\xFF\xE1\0\x0CExif\0\0\xFF\xD8\xFF\xD9";
    let whole = [&plain[..2], comment, thumbnail, &plain[2..]].concat();
    assert_eq!(shown(&decode(&whole)), shown(&decode(&plain)));
    assert!(refusal(&whole[..whole.len() * 2 / 3]).contains("cut short"));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (head, name) in
        [(&b"\0\0\0\x18ftypheic\0\0\0\0"[..], "HEIC"), (b"\0\0\0\x20ftypavif\0\0\0\0", "AVIF")]
    {
        let message = refusal(head);
        assert!([name, "Convert", "PNG, JPEG"].iter().all(|words| message.contains(words)), "{message}");
    }
}

#[test]
fn a_header_alone_is_enough_to_refuse_a_size() {
    let side = 20_000_u16;
    let mut dds = Vec::new();
    dds::header::Header::new_image(side.into(), side.into(), dds::Format::BC7_UNORM).write(&mut dds).unwrap();
    let mut sgi = [[0x01, 0xDA], [0, 1], [0, 2], side.to_be_bytes(), side.to_be_bytes(), [0, 1]].concat();
    sgi.resize(512, 0);
    let gif =
        [&b"GIF89a"[..], &side.to_le_bytes(), &side.to_le_bytes(), b"\0\0\0,\0\0\0\0\x01\0\x01\0\0"].concat();
    let folder = Folder::new();
    run(&folder, "oiiotool --create 4x4 1 --fullsize 20000x20000+0+0 -o a.exr");
    let mut files = vec![dds, sgi, gif, grey_ktx2(side.into(), side.into(), &[])];
    files.push(std::fs::read(folder.path("a.exr")).unwrap());
    files.push(b"P5 20000 20000 255 ".into());
    files.push(b"#?RGBE\n\n-Y 20000 +X 20000\n".into());
    for file in files {
        assert!(refusal(&file).contains("it is 20000×20000"), "{}", refusal(&file));
    }
}

/// A file that is cut within its first half must be refused. A garbled one may load, but must not panic.
fn survives_damage(name: &str, whole: &[u8]) {
    for length in [1, 11, 40, 90, 130, whole.len() / 3].into_iter().filter(|&length| length < whole.len() / 2)
    {
        let message = decode_image(&whole[..length], Path::new(name)).err().expect(name).to_string();
        assert!(message.contains(name) && message.lines().count() == 1, "{message}");
    }
    // Headers are at one end or the other.
    let ends = (0..160).chain(whole.len().saturating_sub(160)..whole.len());
    for place in ends.chain((0..whole.len()).step_by(53)).filter(|&place| place < whole.len()) {
        for value in [0, 0xFF] {
            let mut garbled = whole.to_vec();
            garbled[place] = value;
            let outcome = std::panic::catch_unwind(|| decode_image(&garbled, Path::new(name)).is_ok());
            assert!(outcome.is_ok(), "{name} with {value} at {place}");
        }
    }
}

#[test]
fn no_damaged_file_causes_a_panic() {
    let folder = made();
    for name in [
        "a.gif",
        "a.pgm",
        "a.sgi",
        "plain.dds",
        "nibbles.tif",
        "planes.tif",
        "grey-float.tif",
        "grey.exr",
        "a.hdr",
    ] {
        survives_damage(name, &std::fs::read(folder.path(name)).unwrap());
    }
    survives_damage("bc7.dds", &dds_of(&detailed(37, 22), dds::Format::BC7_UNORM));
}
