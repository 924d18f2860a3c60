//! Test images, and ways to compare pictures.

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use std::f64::consts::TAU;

/// A colourful image that tiles, with detail down to waves eight pixels long.
pub fn detailed(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let u = f64::from(x) / f64::from(width);
        let v = f64::from(y) / f64::from(height);
        let wave = |across: u32, down: u32, phase: f64| {
            (TAU * (f64::from(across) * u + f64::from(down) * v) + phase).sin()
        };
        let channel = |c: u32| {
            let sum = 50.0 * wave(1 + c, 3 - c, 1.0)
                + 35.0 * wave(7, 5 + 2 * c, c.into()) * wave(2, 0, 0.5)
                + 25.0 * wave(width / 8 - c, height / 16, 2.0);
            (128.0 + sum) as u8
        };
        Rgba([channel(0), channel(1), channel(2), 255])
    })
}

/// A black F on four colours: red at the top left, green at the top right, then blue and yellow.
pub fn lettered() -> RgbaImage {
    const F: [&[u8; 8]; 8] = [
        b"........",
        b"..####..",
        b"..#.....",
        b"..###...",
        b"..#.....",
        b"..#.....",
        b"..#.....",
        b"........",
    ];
    let quarters = [[230, 40, 40, 255], [40, 210, 40, 255], [40, 60, 230, 255], [240, 230, 40, 255]];
    RgbaImage::from_fn(256, 256, |x, y| match F[y as usize / 32][x as usize / 32] {
        b'#' => Rgba([0, 0, 0, 255]),
        _ => Rgba(quarters[(y / 128 * 2 + x / 128) as usize]),
    })
}

pub fn rgb(image: RgbaImage) -> RgbImage {
    image::DynamicImage::from(image).into_rgb8()
}

/// The largest difference in any channel.
pub fn gap(a: Rgb<u8>, b: Rgb<u8>) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

/// The peak signal-to-noise ratio in dB, which is infinite for equal pictures.
pub fn psnr(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let squares: f64 = a.iter().zip(b.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2)).sum();
    10.0 * (255.0 * 255.0 * a.len() as f64 / squares).log10()
}

/// Fails unless the pictures agree to `least` dB, and then saves both.
#[track_caller]
pub fn assert_close(got: &RgbImage, wanted: &RgbImage, least: f64, what: &str) {
    let measured = psnr(got, wanted);
    if measured < least {
        let stem = format!(
            "{}/{}",
            super::program::build_folder().display(),
            what.replace(|c: char| !c.is_alphanumeric(), "-")
        );
        let saved = got.save(format!("{stem}-got.png")).and(wanted.save(format!("{stem}-wanted.png")));
        panic!("{what}: {measured:.1} dB is under {least}; see {stem}-got.png and -wanted.png ({saved:?})");
    }
}

/// The faces one above the other.
pub fn stacked(faces: &[RgbImage; 6]) -> RgbImage {
    let size = faces[0].width();
    RgbImage::from_fn(size, 6 * size, |x, y| faces[(y / size) as usize][(x, y % size)])
}

/// The shift to the right, of `most` pixels at most, that best carries the middle of `before` onto `after`.
pub fn shift_between(before: &RgbImage, after: &RgbImage, most: i32) -> i32 {
    let (width, height) = before.dimensions();
    let middle = |image: &RgbImage, shift: i32| {
        image::imageops::crop_imm(image, (width as i32 / 4 + shift) as u32, height / 4, width / 2, height / 2)
            .to_image()
    };
    let score = |shift: &i32| psnr(&middle(before, 0), &middle(after, *shift));
    (-most..=most).max_by(|a, b| score(a).total_cmp(&score(b))).unwrap()
}

/// The linear light of an sRGB value from 0 to 255.
pub fn light_of(value: f64) -> f64 {
    let value = value / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The mip level below a square: each pixel has the mean light of the area that it covers.
pub fn halved(square: &RgbImage) -> RgbImage {
    let width = square.width();
    let span = f64::from(width) / f64::from(width / 2);
    let covered = |index: u32| {
        let start = span * f64::from(index);
        let share =
            move |at: u32| (f64::from(at + 1).min(start + span) - f64::from(at).max(start)).max(0.0) / span;
        (2 * index..width.min(2 * index + 3)).map(move |at| (at, share(at)))
    };
    RgbImage::from_fn(width / 2, width / 2, |x, y| {
        Rgb([0, 1, 2].map(|channel| {
            let parts = covered(x).flat_map(|(x, across)| {
                covered(y).map(move |(y, down)| across * down * light_of(square[(x, y)][channel].into()))
            });
            let light: f64 = parts.sum();
            let value =
                if light < 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
            (255.0 * value).round() as u8
        }))
    })
}
