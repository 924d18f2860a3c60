//! Mip levels keep their face's light, in exports and in the library's cube map.

use crate::files::{Export, Output};
use crate::mapping::Mapping;
use crate::mapping::{CubeImage, from_srgb};
use crate::sky::{Auto, Preset};
use crate::suite::cube::read_level;
use crate::suite::support::gl::{self, at, on_each, plain_sky};
use crate::suite::support::pictures::{assert_close, detailed, halved, light_of, rgb};
use crate::suite::support::program::Folder;
use crate::{Options, Sky, SkySettings};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

const TOLERANCE: f64 = 0.03;

/// The mean light of each channel.
fn mean_light(picture: &RgbImage) -> [f64; 3] {
    let count = f64::from(picture.width() * picture.height());
    [0, 1, 2]
        .map(|channel| picture.pixels().map(|pixel| light_of(pixel[channel].into())).sum::<f64>() / count)
}

/// Where one byte's step is more than the tolerance, as it is in the dark, the level may be off by that step.
#[track_caller]
fn assert_same_light(level: &RgbImage, face: &RgbImage, what: &str) {
    for (got, wanted) in mean_light(level).into_iter().zip(mean_light(face)) {
        let byte = (1..=255).map(f64::from).find(|&byte| light_of(byte) >= wanted).unwrap_or(255.0);
        let allowed = f64::max(TOLERANCE * wanted, light_of(byte) - light_of(byte - 1.0));
        assert!((got - wanted).abs() <= allowed, "{what}, {} wide: {got} for {wanted}", level.width());
    }
}

/// Each face's levels in a DDS file's data, or in a KTX2 file's, with red first.
fn levels_in(path: &std::path::Path, size: u32) -> Vec<Vec<RgbImage>> {
    let bytes = std::fs::read(path).unwrap();
    let widths = (0..=size.ilog2()).map(|level| size >> level);
    let picture = |width: u32, bytes: &[u8]| rgb(RgbaImage::from_raw(width, width, bytes.to_vec()).unwrap());
    if let Ok(file) = ktx2::Reader::new(&bytes) {
        let of_face = |face| {
            let levels =
                file.levels().map(|level| level.data.chunks(level.data.len() / 6).nth(face).unwrap());
            widths.clone().zip(levels).map(|(width, bytes)| picture(width, bytes)).collect()
        };
        return (0..6).map(of_face).collect();
    }
    let data = ddsfile::Dds::read(&bytes[..]).unwrap().data;
    let mut rest = &data[..];
    let mut next = |width: u32| {
        let mut level = picture(width, rest.split_off(..4 * (width * width) as usize).unwrap());
        level.pixels_mut().for_each(|pixel| pixel.0.reverse());
        level
    };
    (0..6).map(|_| widths.clone().map(&mut next).collect()).collect()
}

#[test]
fn every_level_of_an_export_keeps_its_faces_light() {
    let folder = Folder::new();
    for size in [64, 3, 63, 100] {
        // Red is a checker of single texels, green a bright edge, and blue a bright middle.
        let face = |x: u32, y: u32| {
            let lit = [(x + y).is_multiple_of(2), x == 0 || y == size - 1, x == size / 2];
            Rgb(lit.map(|lit| if lit { 255 } else { 40 }))
        };
        let mut faces = [(); 6].map(|()| RgbImage::from_fn(size, size, face));
        faces[5] = rgb(detailed(100, 100));
        faces[5] = image::imageops::crop_imm(&faces[5], 0, 0, size, size).to_image();
        for name in [format!("{size}.dds"), format!("{size}.ktx2")] {
            let path = folder.path(&name);
            let output = Output::sparing(&SkySettings::default());
            let light =
                |face| from_srgb(&image::DynamicImage::from(faces[face as usize].clone()).into_rgba8());
            Export::new(&path, None).unwrap().write(&CubeImage::new(light), &output).unwrap();
            for (levels, face) in levels_in(&path, size).iter().zip(&faces) {
                assert_eq!((&levels[0], levels.len() as u32), (face, size.ilog2() + 1));
                for pair in levels.windows(2) {
                    assert_same_light(&pair[1], face, &name);
                    assert_close(&pair[1], &halved(&pair[0]), 48.0, &name);
                }
            }
        }
    }
}

#[test]
fn every_level_of_the_cube_map_keeps_its_faces_light_after_travel() {
    on_each(&gl::ALL, |gl| {
        let stars = RgbaImage::from_fn(64, 64, |x, y| match (x / 8 + y / 8) % 3 {
            0 => Rgba([255; 4]),
            _ => Rgba([0, 30, 90, 255]),
        });
        for (size, image) in [(128, detailed(256, 256)), (128, stars.clone()), (91, stars)] {
            let (plain, images) = plain_sky(image, size);
            let paper = SkySettings { mapping: Mapping::Paper, ..plain.clone() };
            let sunset = SkySettings { size: Auto::Fixed(size), ..Preset::Sunset.settings() };
            for (name, settings) in
                [("plain", plain), ("paper", paper), ("fair", gl::small_sky(size)), ("sunset", sunset)]
            {
                let options = Options { smallest_mip: Some(1), ..Options::default() };
                let mut sky = Sky::new(&gl.gpu, &settings, &images, options).unwrap();
                sky.update(&at(0.0, 0.0)).and(sky.update(&at(1500.0, 700.0))).unwrap();
                let levels: Vec<_> =
                    (0..=sky.size().ilog2()).map(|level| read_level(&gl.gpu, &sky, level)).collect();
                for (pair, face) in levels.windows(2).flat_map(|pair| (0..6).map(move |face| (pair, face))) {
                    let what = format!("{name} {size} face {face} on {}", gl.kind.name);
                    assert_same_light(&pair[1][face], &levels[0][face], &what);
                    assert_close(&pair[1][face], &halved(&pair[0][face]), 45.0, &what);
                }
            }
        }
    });
}
