//! How the sea and the objects look, at each height and in each weather.

use crate::scene::{Camera, Compare, Material, Object, Pace, Sea, Settings, Shape, Split, Stage};
use crate::sky::{Auto, Colour, Preset, SkySettings, Volume};
use crate::suite::support::gl::{self, at, on_core, on_each, plain_sky, render, render_on};
use crate::suite::support::pictures::{assert_close, gap, psnr};
use crate::{Gpu, Images, Viewer};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

const SIZE: [u32; 2] = [160, 160];
const DOWN: Camera = Camera { yaw: 0.0, pitch: -89.0, fov: 60.0 };
/// The only object fills this picture.
const CLOSE_UP: Camera = Camera { yaw: 8.0, pitch: -1.6, fov: 12.0 };

fn scene(preset: Preset, altitude: f64, camera: Camera) -> Settings {
    Settings {
        sky: SkySettings { size: Auto::Fixed(128), ..preset.settings() },
        viewer: Viewer { altitude, ..at(0.0, 0.0) },
        camera,
        objects: vec![],
        ..Settings::default()
    }
}

fn picture(gpu: &Gpu, settings: &Settings) -> RgbImage {
    render(gpu, settings, &Images::default(), SIZE)
}

/// The part of a close-up that lies inside the object, below its horizon.
fn underside(picture: &RgbImage) -> RgbImage {
    image::imageops::crop_imm(picture, 60, 100, 40, 40).to_image()
}

/// A white sky over a black sea.
fn black_and_white(altitude: f64, camera: Camera) -> (Settings, Images) {
    let (mut sky, images) = plain_sky(RgbaImage::from_pixel(4, 4, Rgba([255; 4])), 64);
    sky.fill = Auto::Fixed(Colour([0; 3]));
    (Settings { sky, ..scene(Preset::Clear, altitude, camera) }, images)
}

#[test]
fn waves_keep_their_size_and_so_vanish_from_high_up() {
    on_core(|gl| {
        let relief = |altitude| {
            let (settings, images) = black_and_white(altitude, Camera { pitch: -25.0, fov: 20.0, yaw: 0.0 });
            let seen = render(&gl.gpu, &settings, &images, SIZE);
            let steps = (0..160).flat_map(|x| (1..160).map(move |y| (x, y)));
            steps.map(|(x, y)| f64::from(gap(seen[(x, y)], seen[(x, y - 1)]))).sum::<f64>()
        };
        let [low, high] = [0.0, 1800.0].map(relief);
        assert!(high < 0.5 * low, "{low} from the sea, and {high} from high up");
    });
}

#[test]
fn the_wind_marks_the_sea_from_ten_kilometres() {
    on_core(|gl| {
        let windy = scene(Preset::Clear, 10_000.0, DOWN);
        let elsewhere =
            Settings { viewer: Viewer { altitude: 10_000.0, ..at(3000.0, 0.0) }, ..windy.clone() };
        let change = psnr(&picture(&gl.gpu, &windy), &picture(&gl.gpu, &elsewhere));
        assert!((25.0..48.0).contains(&change), "{change} dB");
    });
}

#[test]
fn only_a_rough_sea_has_whitecaps() {
    on_core(|gl| {
        let white = |waves| {
            let (mut settings, images) = black_and_white(100.0, DOWN);
            settings.sea = Sea { shown: true, waves };
            let seen = render(&gl.gpu, &settings, &images, SIZE);
            seen.pixels().filter(|pixel| pixel[0] > 140).count() as f64 / seen.pixels().len() as f64
        };
        let [gentle, rough, wild] = [0.35, 0.7, 1.0].map(white);
        assert!(
            gentle == 0.0 && rough > 0.001 && wild > 2.0 * rough && wild < 0.2,
            "{gentle}, {rough}, {wild}"
        );
    });
}

#[test]
fn a_storm_is_grey_in_chrome() {
    on_core(|gl| {
        for (altitude, roughness) in [(0.0, 0.0), (0.0, 0.5), (600.0, 0.0)] {
            let mut settings = scene(Preset::Overcast, altitude, CLOSE_UP);
            settings.objects = vec![Object { roughness, ..Object::default() }];
            let Rgb([red, _, blue]) = underside(&picture(&gl.gpu, &settings))[(20, 30)];
            // The air below adds a little blue. A navy sea has several times as much blue as red.
            let blueness = f64::from(blue) / f64::from(red);
            assert!(blueness < 1.6, "red {red} and blue {blue} at {altitude} m");
        }
    });
}

#[test]
fn from_high_up_objects_reflect_the_cube_maps_lower_half() {
    on_core(|gl| {
        let seen = |altitude, shown| {
            let (mut settings, images) = black_and_white(altitude, CLOSE_UP);
            settings.objects = vec![Object::default()];
            settings.sea.shown = shown;
            underside(&render(&gl.gpu, &settings, &images, SIZE))
        };
        assert_close(&seen(500.0, true), &seen(500.0, false), 60.0, "the underside from high up");
        assert!(psnr(&seen(0.0, true), &seen(0.0, false)) < 25.0, "no sea in the underside");
    });
}

#[test]
fn a_rough_object_has_no_outline() {
    on_core(|gl| {
        let mut settings = scene(Preset::Overcast, 0.0, Camera { fov: 14.0, ..CLOSE_UP });
        settings.objects = vec![Object { roughness: 0.8, ..Object::default() }];
        let seen = picture(&gl.gpu, &settings);
        // The ball's lower edge is at row 156.
        let [inside, edge] = [140, 154].map(|y| seen[(80, y)]);
        assert!(gap(inside, edge) < 20, "{inside:?} inside, and {edge:?} at the edge");
    });
}

#[test]
fn copper_is_redder_in_dim_light_than_in_bright() {
    on_core(|gl| {
        let redness = |grey| {
            let (sky, images) = plain_sky(RgbaImage::from_pixel(4, 4, Rgba([grey, grey, grey, 255])), 16);
            let objects = vec![Object { material: Material::Copper, ..Object::default() }];
            let settings = Settings { sky, objects, camera: CLOSE_UP, ..Settings::default() };
            let Rgb([red, green, _]) = render(&gl.gpu, &settings, &images, SIZE)[(80, 50)];
            f64::from(red) / f64::from(green)
        };
        let [dim, bright] = [70, 210].map(redness);
        assert!(dim > 1.25 * bright && bright > 1.2, "{dim} and {bright}");
    });
}

#[test]
fn the_far_wall_shows_through_glass() {
    on_core(|gl| {
        // A sky of one colour leaves each near face nearly flat, but for what is behind it.
        let edges = |material| {
            let (mut settings, images) = black_and_white(0.0, CLOSE_UP);
            settings.sea.waves = 0.0;
            settings.objects = vec![Object { shape: Shape::Icosahedron, material, ..Object::default() }];
            let seen = render(&gl.gpu, &settings, &images, SIZE);
            let inside = (35..125).flat_map(|x| (35..125).map(move |y| (x, y)));
            inside.filter(|&(x, y)| gap(seen[(x, y)], seen[(x + 1, y)]) > 4).count()
        };
        let [glass, chrome] = [Material::Glass, Material::Chrome].map(edges);
        assert!(2 * glass > 3 * chrome, "{glass} pixels of edge in glass, and {chrome} in chrome");
    });
}

#[test]
fn a_slow_renderers_window_has_nearly_the_sea_of_a_still() {
    on_each(&[gl::CORE, gl::LEGACY], |gl| {
        let split = Compare { split: Some(Split::default()), ..Compare::default() };
        let cases = [
            ([640, 360], 8.0, Compare::default()),
            ([333, 251], -20.0, Compare::default()),
            ([640, 360], 0.0, split),
        ];
        for (size, pitch, compare) in cases {
            let mut settings = Settings {
                objects: Settings::default().objects,
                compare,
                ..scene(Preset::Fair, 0.0, Camera { pitch, ..Camera::default() })
            };
            let mut stage = Stage::new(&gl.gpu, Pace::Live).unwrap();
            stage.shows_whole_cube = true;
            settings.sky.volume = Volume::Off;
            let live = render_on(&mut stage, &gl.gpu, &settings, &Images::default(), size);
            let still = render(&gl.gpu, &settings, &Images::default(), size);
            eprintln!("{size:?}: {:.1} dB", psnr(&live, &still));
            assert!(live != still, "it is not narrowed");
            assert_close(&live, &still, 40.0, &format!("narrowed-{pitch}"));
        }
    });
}
