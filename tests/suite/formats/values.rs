//! Values that fall short of white or go past it.

use super::{load, shown};
use crate::sky::Picture;
use crate::suite::support::pictures::assert_close;
use crate::suite::support::program::Folder;
use glam::{Vec2, Vec3};
use image::{DynamicImage, ImageBuffer, Luma, Rgb, Rgb32FImage, Rgba, RgbaImage};

fn saved(image: impl Into<DynamicImage>, name: &str) -> Picture {
    let folder = Folder::new();
    image.into().save(folder.path(name)).unwrap();
    load(&folder, name)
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
        let infinite = sky(f32::INFINITY);
        let plain = sky(f32::NAN);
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
