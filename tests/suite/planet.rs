//! One planet under all layers, and the point of an image that is overhead.

use crate::mapping::Face;
use crate::sky::Sun;
use crate::suite::support::gl::{at, bake, on_core, plain_sky, small_sky};
use crate::suite::support::pictures::{gap, stacked};
use crate::suite::support::program::Folder;
use image::{Rgba, RgbaImage};

#[test]
fn the_order_of_the_layers_does_not_matter() {
    on_core(|gl| {
        let mut sky = small_sky(64);
        let before = bake(&gl.gpu, &sky, &Default::default(), at(0.0, 0.0));
        sky.layers.reverse();
        assert!(stacked(&bake(&gl.gpu, &sky, &Default::default(), at(0.0, 0.0))) == stacked(&before));
    });
}

#[test]
fn a_version_1_scene_keeps_the_planet_of_its_first_layer() {
    let folder = Folder::new();
    for (header, ratio) in [("version = 1\n[sky]", 61.0 / 60.0), ("[sky]\nratio = 1.0001", 1.0001)] {
        let layers = "[[sky.layers]]\nheight = 8000\n[[sky.layers]]\nheight = 500";
        std::fs::write(folder.path("old.toml"), format!("{header}\n{layers}")).unwrap();
        let old = crate::files::load_scene(&folder.path("old.toml")).unwrap();
        assert!((old.sky.shell(&old.sky.layers[0], 0.0).ratio() - ratio).abs() < 1e-12);
        crate::files::save_scene(&old, &folder.path("old.toml"), false).unwrap();
        assert_eq!(crate::files::load_scene(&folder.path("old.toml")).unwrap(), old);
    }
}

#[test]
fn overhead_is_the_point_that_is_drawn_overhead() {
    on_core(|gl| {
        // Red and green tell where in the image a texel is. Much red makes it all cloud, so none is cut away.
        let image = RgbaImage::from_fn(256, 256, |x, y| Rgba([128 + (x / 2) as u8, y as u8, 0, 255]));
        let (mut sky, images) = plain_sky(image, 64);
        sky.sun = Sun { azimuth: 0.0, elevation: 60.0 };
        sky.haze = 0.0;
        for plain in [true, false] {
            sky.plain = plain;
            for viewer in [at(2500.0, 1000.0), at(-13_000.0, 26_000.0), at(60_500.0, -700.0)] {
                let place = (0.5 + sky.overhead(&sky.layers[0], &viewer) / sky.layers[0].tile).fract_gl();
                let wanted = image::Rgb([(128.0 + 128.0 * place.x) as u8, (256.0 * place.y) as u8, 0]);
                let drawn = bake(&gl.gpu, &sky, &images, viewer)[Face::Py as usize][(32, 32)];
                assert!(gap(drawn, wanted) <= 3, "{drawn:?} is not {wanted:?} at {viewer:?}");
            }
        }
    });
}
