//! Images in.

use crate::files::load_image;
use crate::mapping::Face;
use crate::sky::{Colour, Kind, Picture, Wrap};
use crate::suite::support::gl::{at, bake, on_core, plain_sky};
use crate::suite::support::pictures::{assert_close, detailed, gap, lettered, rgb, stacked};
use crate::suite::support::program::{Folder, succeeded};
use image::{DynamicImage, ImageEncoder, Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};

fn loaded(folder: &Folder, name: &str) -> RgbImage {
    rgb(load_image(&folder.path(name)).unwrap().preview(4096, Colour([0; 3])))
}

#[test]
fn every_format_loads_as_the_same_picture() {
    let folder = Folder::new();
    let original = rgb(detailed(128, 64));
    for name in ["a.png", "a.bmp", "a.tga", "a.tiff", "a.webp", "雲 の 写真.png"] {
        original.save(folder.path(name)).unwrap();
        assert_eq!(loaded(&folder, name), original, "{name}");
    }
    std::fs::copy(folder.path("a.webp"), folder.path("wrong.jpg")).unwrap();
    std::fs::copy(folder.path("a.png"), folder.path("bare")).unwrap();
    assert!(loaded(&folder, "wrong.jpg") == original && loaded(&folder, "bare") == original);

    // As another program saves them, against what that program reads back.
    for (options, name, least) in [
        ("-depth 16 PNG48:", "deep.png", 60.0),
        ("-interlace PNG PNG8:", "palette.png", 60.0),
        ("-colorspace Gray ", "grey.png", 60.0),
        ("-quality 95 -interlace JPEG ", "progressive.jpg", 45.0),
        ("-quality 95 -colorspace CMYK ", "cmyk.jpg", 40.0),
        ("-compress LZW -depth 16 ", "deep.tif", 60.0),
        ("-define dds:compression=dxt1 ", "block.dds", 45.0),
    ] {
        for line in [format!("a.png {options}{name}"), format!("{name} -colorspace sRGB PNG24:back.png")] {
            succeeded(folder.program("convert").args(line.split(' ')).output().unwrap());
        }
        assert_close(&loaded(&folder, name), &folder.picture("back.png"), least, name);
    }
}

#[test]
fn exif_rotation_is_applied() {
    let folder = Folder::new();
    let upright = rgb(detailed(128, 64));
    // A little-endian TIFF header with one entry: orientation 6.
    let exif =
        [&b"II*\0"[..], &[8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0]].concat();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(
        std::fs::File::create(folder.path("a.jpg")).unwrap(),
        95,
    );
    encoder.set_exif_metadata(exif).unwrap();
    image::imageops::rotate270(&upright).write_with_encoder(encoder).unwrap();
    assert_close(&loaded(&folder, "a.jpg"), &upright, 33.0, "EXIF");
}

#[test]
fn high_dynamic_range_is_tone_mapped_and_not_clipped() {
    let folder = Folder::new();
    let stops = Rgb32FImage::from_fn(100, 1, |x, _| {
        Rgb([if x < 95 { 20.0 + x as f32 } else { 200.0 * 2_f32.powi(x as i32 - 95) }; 3])
    });
    for name in ["a.hdr", "a.exr"] {
        stops.save(folder.path(name)).unwrap();
        let levels: Vec<u8> = loaded(&folder, name).pixels().map(|pixel| pixel[0]).collect();
        assert!(
            levels.is_sorted() && levels[94..99].is_sorted_by(|a, b| a < b) && (80..140).contains(&levels[0]),
            "{levels:?}"
        );
    }
}

fn blobs(pixel: impl Fn(u8) -> [u8; 4]) -> RgbaImage {
    let source = detailed(128, 128);
    RgbaImage::from_fn(128, 128, |x, y| Rgba(pixel(source[(x, y)][0].saturating_sub(128).saturating_mul(4))))
}

#[test]
fn each_kind_of_cloud_texture_is_recognised() {
    for (image, kind) in [
        (blobs(|cloud| [60 + cloud / 2, 120 + cloud / 3, 220, 255]), Kind::Photo),
        (blobs(|cloud| [90 + cloud / 3, 90 + cloud / 3, 90 + cloud / 3, 255]), Kind::Photo),
        (blobs(|cloud| [255, 255, 255, cloud]), Kind::Alpha),
        (blobs(|cloud| [255, 255, 255, 3 + cloud / 5]), Kind::Alpha),
        (blobs(|cloud| [cloud, cloud, cloud, 255]), Kind::Mask),
    ] {
        let picture = Picture::new(image);
        assert_eq!((picture.kind(Kind::Auto), picture.kind(Kind::Mask)), (kind, Kind::Mask));
    }
}

#[test]
fn a_mask_and_an_alpha_image_give_one_sky_whatever_hides_in_transparent_texels() {
    on_core(|gl| {
        let sky = |image, plain| {
            let (sky, images) = plain_sky(image, 128);
            stacked(&bake(&gl.gpu, &crate::SkySettings { plain, ..sky }, &images, at(0.0, 0.0)))
        };
        let white = blobs(|cloud| [255, 255, 255, cloud]);
        let fringed = blobs(|cloud| if cloud == 0 { [0; 4] } else { [255, 255, 255, cloud] });
        assert_close(
            &sky(blobs(|cloud| [cloud, cloud, cloud, 255]), false),
            &sky(white.clone(), false),
            50.0,
            "mask",
        );
        assert!(
            [false, true].into_iter().all(|plain| sky(fringed.clone(), plain) == sky(white.clone(), plain))
        );
    });
}

#[test]
fn a_seam_is_hidden_and_an_image_that_tiles_is_left_alone() {
    on_core(|gl| {
        let top = |image: &RgbaImage, wrap, corner: f64| {
            let (mut sky, images) = plain_sky(image.clone(), 128);
            sky.layers[0].wrap = wrap;
            bake(&gl.gpu, &sky, &images, at(corner * 6000.0, corner * 6000.0))[Face::Py as usize].clone()
        };
        let steepest = |face: RgbImage| {
            (0..127)
                .flat_map(|i| [gap(face[(i, 40)], face[(i + 1, 40)]), gap(face[(40, i)], face[(40, i + 1)])])
                .max()
                .unwrap()
        };
        let ramp = RgbaImage::from_fn(256, 256, |x, y| Rgba([x as u8, y as u8, 200, 255]));
        assert!(steepest(top(&ramp, Wrap::Repeat, 1.0)) > 100);
        for wrap in [Wrap::Auto, Wrap::Blend, Wrap::Mirror] {
            assert!(steepest(top(&ramp, wrap, 1.0)) < 6, "{wrap:?}");
            assert_close(&top(&ramp, wrap, 0.0), &top(&ramp, Wrap::Repeat, 0.0), 55.0, "the middle");
        }
        for tiling in [detailed(256, 256), lettered()] {
            assert_eq!(top(&tiling, Wrap::Auto, 1.0), top(&tiling, Wrap::Repeat, 1.0));
        }
    });
}

#[test]
fn tiny_and_thin_images_make_a_sky() {
    let folder = Folder::new();
    for (width, height) in [(1, 1), (1, 300), (9000, 2), (3, 5)] {
        RgbaImage::from_fn(width, height, |x, y| Rgba([255, 255, 255, (200 + x + y) as u8]))
            .save(folder.path("a.png"))
            .unwrap();
        folder.run("bake --sky a.png --size 8 -o sky");
        assert!(folder.picture("sky/py.png").pixels().all(|pixel| pixel[2] > 100), "{width}×{height}");
    }
}

#[test]
fn an_image_above_the_limit_is_scaled_down_with_a_note() {
    let folder = Folder::new();
    detailed(3000, 30).save(folder.path("wide.png")).unwrap();
    let run =
        folder.command("bake --sky wide.png --size 8 --without large-textures -o sky").output().unwrap();
    assert!(
        run.status.success()
            && String::from_utf8_lossy(&run.stderr)
                .contains("wide.png is 3000×30, and was scaled down to 2048×20")
    );
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let folder = Folder::new();
    let picture = DynamicImage::from(rgb(detailed(256, 256)));
    let mut names = vec![
        "missing.png".to_owned(),
        "empty.png".into(),
        "text.jpg".into(),
        "notes".into(),
        "folder.png".into(),
    ];
    for (name, text) in [("empty.png", ""), ("text.jpg", "not a picture"), ("notes", "nor this")] {
        std::fs::write(folder.path(name), text).unwrap();
    }
    std::fs::create_dir(folder.path("folder.png")).unwrap();
    for extension in ["png", "jpg", "bmp", "tga", "tiff", "webp"] {
        let name = format!("cut.{extension}");
        picture.save(folder.path(&name)).unwrap();
        let bytes = std::fs::read(folder.path(&name)).unwrap();
        std::fs::write(folder.path(&name), &bytes[..bytes.len() * 2 / 3]).unwrap();
        names.push(name);
    }
    names.iter().for_each(|name| folder.refuses(&format!("bake --sky {name} -o sky"), name));

    // A header alone, which claims 20000×20000.
    std::fs::write(
        folder.path("huge.tga"),
        [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x20, 0x4e, 0x20, 0x4e, 24, 0],
    )
    .unwrap();
    folder.refuses(
        "bake --sky huge.tga -o sky",
        "20000×20000, and images may have from 1 pixel to 300 megapixels",
    );
}
