//! The lit sky: layers, sun, haze, anti-tiling, and when it is redrawn.

use crate::mapping::Face;
use crate::sky::schedule::STALE_TEXELS;
use crate::sky::{Day, Layer, Sun};
use crate::suite::support::gl::{at, bake, on_core, plain_sky, small_sky};
use crate::suite::support::pictures::{assert_close, detailed, gap, psnr, shift_between, stacked};
use crate::suite::support::{reference, seeded};
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use glam::{DVec2, DVec3};
use image::{RgbImage, Rgba, RgbaImage};
use proptest::prelude::*;

fn top(gpu: &Gpu, sky: &SkySettings, images: &Images, viewer: Viewer) -> RgbImage {
    bake(gpu, sky, images, viewer)[Face::Py as usize].clone()
}

fn brightness(image: &RgbImage, xs: std::ops::Range<u32>, ys: std::ops::Range<u32>) -> f64 {
    let values: Vec<_> = xs.flat_map(|x| ys.clone().map(move |y| f64::from(image[(x, y)][0]))).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn each_layer_passes_at_the_rate_of_its_height() {
    on_core(|gl| {
        let (mut sky, images) = plain_sky(detailed(256, 256), 256);
        let layer = |height| Layer { height, tile: 5.0 * height, opacity: 0.0, ..sky.layers[0].clone() };
        sky.layers = [2000.0, 1000.0, 8000.0, 4000.0].map(layer).to_vec();
        sky.plain = false;
        for (index, altitude, texels) in
            [(0, 0.0, -16), (1, 0.0, -32), (2, 0.0, -4), (3, 0.0, -8), (1, 360.0, -50)]
        {
            let mut sky = sky.clone();
            sky.layers[index].opacity = 1.0;
            let [before, after] =
                [0.0, 250.0].map(|east| top(&gl.gpu, &sky, &images, Viewer { altitude, ..at(east, 0.0) }));
            assert_eq!(shift_between(&before, &after, 60), texels, "layer {index} from {altitude} m");
        }
    });
}

#[test]
fn no_two_tiles_look_alike_over_200_km() {
    on_core(|gl| {
        let mut sky = small_sky(64);
        let images = Images::default();
        sky.layers.truncate(1);
        let tiles: Vec<_> = (0..17)
            .map(|k| top(&gl.gpu, &sky, &images, at(f64::from(k) * sky.layers[0].tile, 0.0)))
            .collect();
        let closest = (0..17)
            .flat_map(|i| (0..i).map(move |j| (i, j)))
            .map(|(i, j)| psnr(&tiles[i], &tiles[j]))
            .fold(0.0, f64::max);
        assert!(closest < 20.0, "{closest} dB");
        sky.plain = true;
        assert_eq!(
            top(&gl.gpu, &sky, &images, at(0.0, 0.0)),
            top(&gl.gpu, &sky, &images, at(sky.layers[0].tile, 0.0))
        );
    });
}

#[test]
fn a_cloud_is_lit_on_the_suns_side_and_hides_it() {
    on_core(|gl| {
        let disc = |x: u32, y: u32| {
            Rgba([255, 255, 255, if (x as f32 - 127.5).hypot(y as f32 - 127.5) < 20.0 { 255 } else { 0 }])
        };
        let (mut sky, images) = plain_sky(RgbaImage::from_fn(256, 256, disc), 128);
        sky.plain = false;
        // Haze would put a bright aureole around the sun.
        sky.haze = 0.0;
        let mut top_under = |azimuth, elevation, east| {
            sky.sun = Sun { azimuth, elevation };
            top(&gl.gpu, &sky, &images, at(east, 0.0))
        };
        let east_minus_west =
            |face: RgbImage| brightness(&face, 82..88, 60..68) - brightness(&face, 40..46, 60..68);
        assert!(east_minus_west(top_under(90.0, 25.0, 0.0)) > 10.0);
        assert!(east_minus_west(top_under(270.0, 25.0, 0.0)) < -10.0);
        let sun_over_surroundings =
            |face: RgbImage| brightness(&face, 63..65, 63..65) - brightness(&face, 63..65, 74..76);
        let open = sun_over_surroundings(top_under(0.0, 90.0, 3000.0));
        let hidden = sun_over_surroundings(top_under(0.0, 90.0, 0.0));
        assert!(open > 100.0 && hidden < 10.0, "{open} in the open and {hidden} behind the cloud");
    });
}

#[test]
fn the_horizon_has_no_edge_and_the_gradient_no_bands() {
    on_core(|gl| {
        let mut sky = small_sky(1024);
        let north = |sky: &SkySettings| {
            bake(&gl.gpu, sky, &Images::default(), at(0.0, 0.0))[Face::Pz as usize].clone()
        };
        let face = north(&sky);
        assert!((0..1024).all(|x| (508..516).all(|y| gap(face[(x, y)], face[(x, y + 1)]) <= 4)));

        // A dim sky changes by less than a level between rows. Undithered, most rows would equal the last.
        sky.layers.iter_mut().for_each(|layer| layer.opacity = 0.0);
        sky.sun.elevation = -3.0;
        sky.exposure = -2.0;
        let face = north(&sky);
        let means: Vec<_> = (0..300).step_by(4).map(|y| brightness(&face, 480..544, y..y + 4)).collect();
        assert!(means.windows(2).all(|pair| (0.0..0.5).contains(&(pair[1] - pair[0] + 0.03))), "{means:?}");
    });
}

#[test]
fn changing_the_wind_does_not_move_the_clouds() {
    on_core(|gl| {
        let mut sky = small_sky(64);
        let viewer = Viewer { time: 86_400.0, ..at(5e6, 1e4) };
        let before = stacked(&bake(&gl.gpu, &sky, &Images::default(), viewer));
        for layer in &mut sky.layers {
            let old = layer.clone();
            layer.wind = DVec2::new(-40.0, 17.0);
            layer.keep_in_place(&old, &viewer);
        }
        assert_close(
            &stacked(&bake(&gl.gpu, &sky, &Images::default(), viewer)),
            &before,
            60.0,
            "after a change of wind",
        );
    });
}

/// How far, in texels, any cloud has moved on its face between two viewers.
fn staleness(sky: &SkySettings, drawn: Viewer, now: Viewer) -> f64 {
    let grid = (0..6).flat_map(|face| {
        (0..25).map(move |k| (face, f64::from(k % 5) / 2.0 - 1.0, f64::from(k / 5) / 2.0 - 1.0))
    });
    let moved = |layer: &Layer, (face, s, t): (usize, f64, f64)| {
        let p = reference::face_direction(face, s, t);
        let place = layer.place(&drawn)
            + sky.shell(layer, drawn.altitude).ground(p) * (layer.height - drawn.altitude);
        let seen: DVec3 =
            sky.shell(layer, now.altitude).lift((place - layer.place(&now)) / (layer.height - now.altitude));
        let local = Face::ALL[face].basis().transpose() * seen;
        if p.z < 0.0 {
            0.0
        } else {
            (local.truncate() / local.z).distance(DVec2::new(s, t)) * f64::from(sky.face_size()) / 2.0
        }
    };
    sky.layers.iter().flat_map(|layer| grid.clone().map(move |point| moved(layer, point))).fold(0.0, f64::max)
}

#[test]
fn the_sky_is_never_staler_than_a_sixteenth_of_a_texel() {
    on_core(|gl| {
        let steps = prop::collection::vec([-0.4..0.4, -0.4..0.4, -0.3..0.4, 0.0..0.05], 60);
        proptest!(seeded(12), |(steps in steps, ratio in 1.001..2.0, height in 300.0..9000.0)| {
                    let mut settings = SkySettings { ratio: crate::sky::Ratio::Fixed(ratio), ..small_sky(128) };
                    settings.layers[0].height = height;
                    let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), Options::default()).unwrap();
        let mut viewer = Viewer::default();
        let mut drawn = Viewer::default();
                    for [east, north, up, seconds] in steps {
                        viewer = Viewer { altitude: f64::max(viewer.altitude + up, 0.0), ..viewer.after(seconds, DVec2::ZERO) };
                        viewer.position += DVec2::new(east, north);
                        if sky.update(&viewer).unwrap() {
                            drawn = viewer;
                        }
                        prop_assert!(staleness(&settings, drawn, viewer) <= STALE_TEXELS);
                    }
                });
    });
}

#[test]
fn most_frames_at_walking_speed_draw_nothing() {
    on_core(|gl| {
        let mut sky = Sky::new(&gl.gpu, &small_sky(512), &Images::default(), Options::default()).unwrap();
        let walked = |frame: &i32| {
            sky.update(&Viewer::default().after(f64::from(*frame) / 60.0, DVec2::Y * 1.4)).unwrap()
        };
        assert!((5..30).contains(&(0..120).filter(walked).count()));
    });
}

#[test]
fn the_sun_keeps_the_hours() {
    let near = |sun: Sun, azimuth: f64, elevation: f64| {
        (sun.azimuth - azimuth).abs() + (sun.elevation - elevation).abs() < 1e-9
    };
    assert!(
        near(Sun::at_hour(6.0), 90.0, 0.0)
            && near(Sun::at_hour(12.0), 180.0, 60.0)
            && near(Sun::at_hour(18.0), 270.0, 0.0)
    );
    proptest!(seeded(50), |(hour in 0.01..23.99)| prop_assert!((Sun::at_hour(hour).hour() - hour).abs() < 1e-9));
}

#[test]
fn any_sun_has_an_hour_that_suits_its_elevation_and_moves_on_smoothly() {
    proptest!(seeded(500), |(azimuth in -360.0..=360.0, elevation in -90.0..=90.0_f64)| {
        let sun = Sun { azimuth, elevation };
        let day = Day::through(sun);
        prop_assert!((Sun::at_hour(day.hour()).elevation - elevation.clamp(-60.0, 60.0)).abs() < 1e-6);
        // The sky turns by 1.5° in a tenth of an hour.
        for step in [-0.1, 0.1] {
            let moved = day.at(day.hour() + step).sun().direction().angle_between(sun.direction());
            prop_assert!((moved.to_degrees() - 1.5).abs() < 1e-3);
        }
    });
}
