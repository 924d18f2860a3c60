//! The many forms of each format, as ImageMagick and OpenImageIO write them.

use super::{decode, load, run, shown};
use crate::sky::Picture;
use crate::suite::support::pictures::{assert_close, detailed, rgb};
use crate::suite::support::program::Folder;
use image::DynamicImage;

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
pub fn made() -> Folder {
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
