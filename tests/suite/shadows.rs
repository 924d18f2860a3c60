//! Cover, and the light that comes through the clouds.

use crate::light::luminance;
use crate::mapping::Face;
use crate::scene::{Camera, Object, Pace, Sea, Settings, Stage};
use crate::sky::{Builtin, ImageSource, Layer, Preset, Sun, Volume};
use crate::suite::support::gl::{self, at, bake, on_core, on_each, plain_sky, render, render_on, small_sky};
use crate::suite::support::pictures::gap;
use crate::{Images, Options, Sky, SkySettings, Viewer};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

const SIZE: [u32; 2] = [33, 33];
const SUN: Sun = Sun { azimuth: 70.0, elevation: 50.0 };

fn cumulus(cover: f64, size: u32) -> SkySettings {
    SkySettings { layers: vec![Layer { cover, ..Layer::default() }], sun: SUN, ..small_sky(size) }
}

/// Places that are spread over many tiles.
fn places(count: u32) -> impl Iterator<Item = Viewer> {
    (0..count).map(|index| at(f64::from(index) * 1731.0, f64::from(index * index % 97) * 977.0))
}

fn brightness(pixel: Rgb<u8>) -> f32 {
    pixel.0.map(f32::from).iter().sum()
}

fn middle(picture: &RgbImage) -> f32 {
    brightness(picture[(picture.width() / 2, picture.height() / 2)])
}

/// A narrow view straight down at a calm sea.
fn looking_down(sky: SkySettings) -> Settings {
    Settings {
        sky,
        camera: Camera { yaw: 0.0, pitch: -90.0, fov: 10.0 },
        sea: Sea { shown: true, waves: 0.0 },
        objects: Vec::new(),
        ..Settings::default()
    }
}

/// One round cloud over the origin, 940 m in radius and 2,000 m up, with the sun 45° up in the east.
fn one_cloud() -> (SkySettings, Images) {
    let inside = |x: u32, y: u32| (x as f32 - 127.5).hypot(y as f32 - 127.5) < 20.0;
    let disc = |x, y| Rgba([200, 200, 200, if inside(x, y) { 255 } else { 0 }]);
    let (mut sky, images) = plain_sky(RgbaImage::from_fn(256, 256, disc), 64);
    sky.plain = false;
    sky.sun = Sun { azimuth: 90.0, elevation: 45.0 };
    (sky, images)
}

#[test]
fn cover_runs_evenly_from_the_images_own_to_closed() {
    on_core(|gl| {
        let images = Images::default();
        let shares = [0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0].map(|cover| {
            let mut sky = Sky::new(&gl.gpu, &cumulus(cover, 1), &images, Options::default()).unwrap();
            let left = places(1500).map(|viewer| {
                sky.update(&viewer).unwrap();
                sky.shadows().unwrap().let_through()
            });
            let left: Vec<f32> = left.collect();
            let share =
                |wanted: fn(f32) -> bool| left.iter().filter(|&&left| wanted(left)).count() as f64 / 1500.0;
            let covered = share(|left| left < 0.5);
            let clear = share(|left| left > 0.98);
            eprintln!("cover {cover}: {covered:.3} covered, {clear:.3} clear");
            // A veil would leave none of the gaps clear.
            assert!(cover > 0.9 || clear > 0.5 * (1.0 - covered), "only {clear} is clear at {cover}");
            (cover, covered)
        });
        let (_, own) = shares[0];
        for (cover, covered) in shares {
            let wanted = own + (1.0 - own) * (2.0 * cover - 1.0);
            assert!((covered - wanted).abs() < 0.06, "{covered} at {cover}, and not {wanted}");
        }
    });
}

#[test]
fn the_shadow_the_visibility_and_the_sun_in_the_picture_agree() {
    on_core(|gl| {
        let images = Images::default();
        let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
        for cover in [0.5, 0.8] {
            let mut settings = looking_down(cumulus(cover, 64));
            let options = Options { half_float: true, ..Options::default() };
            let mut sky = Sky::new(&gl.gpu, &cumulus(cover, 384), &images, options).unwrap();
            let mut samples = Vec::new();
            for viewer in places(80) {
                settings.viewer = viewer;
                let sea = render_on(&mut stage, &gl.gpu, &settings, &images, SIZE)[(16, 16)][2];
                sky.update(&viewer).unwrap();
                let visibility = sky.light().sun.visibility;
                assert!((sky.shadows().unwrap().let_through() - visibility).abs() < 1e-3);
                samples.push((visibility, luminance(sky.read().sample(SUN.direction())), sea));
            }
            let open = samples.iter().map(|&(_, disc, _)| disc).fold(0.0, f32::max);
            let errors = samples.iter().map(|&(visibility, disc, _)| (disc / open - visibility).abs());
            let error = errors.sum::<f32>() / samples.len() as f32;
            eprintln!("cover {cover}: the disc is {error:.3} from the visibility");
            assert!(error < 0.05, "{samples:?}");
            let seas = |wanted: fn(f32) -> bool| -> Vec<u8> {
                samples.iter().filter(|sample| wanted(sample.0)).map(|&(.., sea)| sea).collect()
            };
            let shaded = seas(|visibility| visibility < 0.02);
            let sunlit = seas(|visibility| visibility > 0.98);
            assert!(shaded.len() >= 4 && sunlit.len() >= 4);
            assert!(shaded.iter().max().unwrap() + 15 < *sunlit.iter().min().unwrap(), "{samples:?}");
        }
    });
}

#[test]
fn a_shadow_lies_away_from_the_sun_and_moves_with_the_wind() {
    on_each(&gl::ALL, |gl| {
        let (sky, images) = one_cloud();
        let mut settings = looking_down(sky);
        settings.sky.layers[0].wind.x = 10.0;
        let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
        // From 250 m each pixel looks the cloud up, and from the sea one value serves.
        for altitude in [0.0, 250.0] {
            let mut sea = |east, time, pitch| {
                settings.viewer = Viewer { altitude, time, ..at(east, 0.0) };
                settings.camera.pitch = pitch;
                middle(&render_on(&mut stage, &gl.gpu, &settings, &images, SIZE))
            };
            let open = sea(2000.0, 0.0, -50.0);
            assert!(sea(-2000.0, 0.0, -50.0) < 0.85 * open, "from {altitude} m");
            assert!(sea(-2000.0, 400.0, -50.0) > 0.95 * open, "from {altitude} m");
            assert!(sea(2000.0, 400.0, -50.0) < 0.85 * open, "from {altitude} m");
        }
    });
}

#[test]
fn the_cube_map_has_shadows_from_high_enough() {
    on_each(&[gl::CORE, gl::OF_2004], |gl| {
        let (sky, images) = one_cloud();
        let below = |east, altitude| {
            bake(&gl.gpu, &sky, &images, Viewer { altitude, ..at(east, 0.0) })[Face::Ny as usize].clone()
        };
        assert_eq!(below(-2000.0, 250.0), below(2000.0, 250.0));
        // The shadow's middle is 1,200 m to the west, and the face reaches 1,500 m each way.
        let face = below(-800.0, 1500.0);
        let [west, east] = [6, 57].map(|x| brightness(face[(x, 32)]));
        assert!(west < 0.85 * east, "{west} and {east}");
    });
}

#[test]
fn the_default_cirrus_a_closed_deck_and_a_set_sun_cost_no_pass() {
    on_core(|gl| {
        let passes = |settings: SkySettings| {
            let settings = SkySettings { size: small_sky(8).size, ..settings };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), Options::default()).unwrap();
            sky.update(&Viewer::default()).unwrap();
            sky.shadows().unwrap().casters(crate::sky::look::shadows::Receiver::sea(5.0, 0.0)).count()
        };
        assert_eq!(passes(Preset::Fair.settings()), 1);
        assert_eq!(passes(Preset::Overcast.settings()), 0);
        assert_eq!(passes(SkySettings { sun: Sun { elevation: -1.0, ..SUN }, ..SkySettings::default() }), 0);
    });
}

#[test]
fn an_object_loses_its_highlight_when_a_cloud_just_covers_the_sun() {
    on_core(|gl| {
        let (mut sky, images) = one_cloud();
        sky.size = small_sky(256).size;
        // The cloud is about four degrees wide, which is less than the glare around the sun.
        sky.layers[0].tile = 1000.0;
        sky.sun = Sun { azimuth: 180.0, elevation: 45.0 };
        let mut settings = Settings {
            camera: Camera { yaw: 8.0, pitch: -1.6, fov: 14.0 },
            objects: vec![Object::default()],
            ..looking_down(sky)
        };
        settings.sea.shown = false;
        let mut white_pixels = |east| {
            settings.viewer = at(east, 2000.0);
            let picture = render(&gl.gpu, &settings, &images, [240, 180]);
            picture.pixels().filter(|pixel| pixel.0 == [255; 3]).count()
        };
        let open = white_pixels(500.0);
        let covered = white_pixels(0.0);
        assert!(open > 10 && 3 * covered < open, "{open} in the open and {covered} under the cloud");
    });
}

/// The sun is low, so that the walls hide much that the bases do not.
#[test]
fn with_volume_the_shadow_the_visibility_and_the_sun_in_the_picture_agree() {
    on_core(|gl| {
        let images = Images::default();
        let sun = Sun { azimuth: 90.0, elevation: 22.0 };
        // Low clouds are large in the picture.
        let layers = vec![Layer { height: 600.0, ..Layer::default() }];
        let sky_of =
            |size, volume| SkySettings { sun, volume, haze: 0.0, layers: layers.clone(), ..small_sky(size) };
        let options = Options { half_float: true, ..Options::default() };
        let mut sky = Sky::new(&gl.gpu, &sky_of(160, Volume::On), &images, options).unwrap();
        let mut flat = Sky::new(&gl.gpu, &sky_of(1, Volume::Off), &images, options).unwrap();
        let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
        // From 150 m each pixel follows its own ray to the sun.
        let mut settings = looking_down(sky_of(16, Volume::On));
        let mut samples = Vec::new();
        for viewer in places(50) {
            sky.update(&viewer).and(flat.update(&viewer)).unwrap();
            settings.viewer = Viewer { altitude: 150.0, ..viewer };
            let sea = middle(&render_on(&mut stage, &gl.gpu, &settings, &images, SIZE));
            let disc = luminance(sky.read().sample(sun.direction()));
            samples.push([sky.light().sun.visibility, flat.light().sun.visibility, disc, sea]);
        }
        let open = samples.iter().map(|sample| sample[2]).fold(0.0, f32::max);
        let [error, flat_error] = [0, 1].map(|index| {
            samples.iter().map(|sample| (sample[2] / open - sample[index]).abs()).sum::<f32>() / 50.0
        });
        eprintln!(
            "the disc is {error:.3} from the visibility, and {flat_error:.3} from that of the flat layer"
        );
        assert!(error < 0.05 && flat_error > 3.0 * error, "{samples:?}");
        let seas = |wanted: fn(f32) -> bool| samples.iter().filter(move |at| wanted(at[0])).map(|at| at[3]);
        let shaded = seas(|visibility| visibility < 0.15);
        let sunlit = seas(|visibility| visibility > 0.98);
        assert!(shaded.clone().count() >= 8 && sunlit.clone().count() >= 8, "{samples:?}");
        assert!(shaded.fold(0.0, f32::max) + 10.0 < sunlit.fold(f32::MAX, f32::min), "{samples:?}");
    });
}

#[test]
fn a_cloud_shades_a_deck_below_it() {
    on_core(|gl| {
        for volume in [Volume::Off, Volume::On] {
            let (mut sky, images) = one_cloud();
            sky.volume = volume;
            let image = ImageSource::Builtin(Builtin::Stratus);
            sky.layers.push(Layer { image, height: 500.0, thickness: 0.0, cover: 1.0, ..Layer::default() });
            // The shadow's middle is 1,500 m west of the cloud, or more for a body.
            let viewer = Viewer { altitude: 1500.0, ..at(-1700.0, 0.0) };
            let below = |sky: &SkySettings| middle(&bake(&gl.gpu, sky, &images, viewer)[Face::Ny as usize]);
            let shaded = below(&sky);
            sky.layers[0].offset.y = 4000.0;
            assert!(shaded < 0.85 * below(&sky), "{volume:?}: {shaded} and {}", below(&sky));
        }
    });
}

#[test]
fn objects_fade_inside_a_body() {
    on_core(|gl| {
        let (sky, images) = one_cloud();
        let mut settings = Settings { sky: SkySettings { volume: Volume::On, ..sky }, ..Settings::default() };
        let mut standing_out = |east| {
            settings.viewer = Viewer { altitude: 2250.0, ..at(east, 0.0) };
            let bare = Settings { objects: Vec::new(), ..settings.clone() };
            let [with, without] = [&settings, &bare].map(|scene| render(&gl.gpu, scene, &images, [160, 90]));
            with.pixels().zip(without.pixels()).map(|(a, b)| f64::from(gap(*a, *b))).sum::<f64>()
        };
        assert!(standing_out(0.0) < 0.5 * standing_out(3000.0));
    });
}
