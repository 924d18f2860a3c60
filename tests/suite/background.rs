//! The sky behind a host's scene.

use crate::gl::{Precision, Rect};
use crate::light::luminance;
use crate::mapping::encode_srgb;
use crate::sky::{Axes, Background, Depth, Encoding, MipFilter, Preset, SkyError, Sun, compass_direction};
use crate::suite::support::gl::{self, at, on_core, on_each, small_sky};
use crate::suite::support::host::{Screen, camera, colour_at};
use crate::{Gpu, Images, Options, Sky, SkySettings};
use glam::{Mat3, Mat4, Vec2, Vec3};
use glow::HasContext;
use image::Rgba32FImage;

const SIDE: u32 = 96;

fn sky_of(gpu: &Gpu, settings: &SkySettings, options: Options) -> Sky {
    let mut sky = Sky::new(gpu, settings, &Images::default(), options).unwrap();
    sky.update(&at(0.0, 0.0)).unwrap();
    sky
}

fn toward(ahead: Vec3, degrees: f32) -> Background {
    let [view, projection] = camera(ahead, Vec3::Z, degrees);
    Background { view, projection, ..Background::default() }
}

fn seen(gpu: &Gpu, sky: &mut Sky, background: &Background) -> Rgba32FImage {
    let precision = if background.encoding == Encoding::Linear { Precision::Half } else { Precision::Byte };
    let screen = Screen::new(gpu, [SIDE; 2], precision);
    sky.draw_background(background).unwrap();
    screen.read()
}

fn mean_difference(a: &Rgba32FImage, b: &Rgba32FImage) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| (a - b).abs()).sum::<f32>() / a.len() as f32
}

#[test]
fn it_shows_the_cube_map_in_any_axes() {
    on_each(&gl::ALL, |gl| {
        let ahead = compass_direction(70.0, 20.0).as_vec3();
        let world = toward(ahead, 60.0);
        let to_world = [
            (Axes::ZUp, Mat3::IDENTITY),
            (Axes::YUp, Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y)),
            (Axes::YUpLeftHanded, Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y)),
        ];
        for ((axes, to_world), mip_filter) in
            to_world.into_iter().zip([MipFilter::Box, MipFilter::Box, MipFilter::Ggx])
        {
            let mut sky =
                sky_of(&gl.gpu, &small_sky(128), Options { axes, mip_filter, ..Options::default() });
            let view = world.view * Mat4::from_mat3(to_world) * Mat4::from_translation(Vec3::splat(500.0));
            let picture = seen(&gl.gpu, &mut sky, &Background { view, ..world });
            let cube = sky.read();
            let wanted = Rgba32FImage::from_fn(SIDE, SIDE, |x, y| {
                let clip = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
                let direction = (world.projection * world.view).inverse().project_point3(clip.extend(0.0));
                cube.sample(direction.as_dvec3()).map(encode_srgb).extend(1.0).to_array().into()
            });
            assert!(mean_difference(&picture, &wanted) < 0.003, "{axes:?}");
            assert!(
                (to_world * sky.light().sun.direction).distance(Sun::default().direction().as_vec3()) < 1e-5
            );
            assert!((sky.light().sun.azimuth() - 243.0).abs() < 1e-3);
        }
    });
}

#[test]
fn it_stays_behind_the_scene_with_either_depth_and_inside_the_scissor() {
    on_each(&gl::ALL, |context| {
        let gl = context.gpu.gl();
        let night = SkySettings { size: small_sky(32).size, ..Preset::Night.settings() };
        let mut sky = sky_of(&context.gpu, &night, Options::default());
        // The scene is as far away as 16 bits can tell from nothing.
        for (depth, clear, scene) in [(Depth::Standard, 1.0, 0.9999), (Depth::Reversed, 0.0, 0.0001)] {
            let screen = Screen::new(&context.gpu, [SIDE; 2], Precision::Byte);
            for (value, width) in [(clear, 96), (scene, 40)] {
                screen.0.pass().clip(Rect { x: 0, y: 0, width, height: 96 }).bind();
                // SAFETY: plain numbers.
                unsafe {
                    if context.gpu.caps().version.es {
                        gl.clear_depth_f32(value)
                    } else {
                        gl.clear_depth_f64(value.into())
                    }
                    gl.clear(glow::DEPTH_BUFFER_BIT);
                }
            }
            screen.0.pass().clip(Rect { x: 0, y: 0, width: 96, height: 70 }).bind();
            sky.draw_background(&Background { depth, ..toward(Vec3::new(0.0, 0.6, 0.8), 60.0) }).unwrap();
            for (x, y, pixel) in screen.read().enumerate_pixels() {
                assert_eq!(pixel.0 != [0.0; 4], x >= 40 && y < 70, "{depth:?} at {x},{y}");
            }
        }
    });
}

#[test]
fn the_sun_is_sharp_and_has_its_energy_and_a_cloud_puts_it_out() {
    on_core(|gl| {
        for half_float in [false, true] {
            // This haze leaves a tenth of a cloud transparent.
            let mut settings = SkySettings { haze: 0.6, ..small_sky(16) };
            settings.layers.truncate(1);
            let mut sky = sky_of(&gl.gpu, &settings, Options { half_float, ..Options::default() });
            let background =
                Background { encoding: Encoding::Linear, ..toward(settings.sun.direction().as_vec3(), 6.0) };
            let pixel_solid_angle = (6_f32.to_radians() / SIDE as f32).powi(2);
            let mut shares = Vec::new();
            for size in [16, 512] {
                settings.size = small_sky(size).size;
                settings.layers[0].cover = if size == 16 { 0.0 } else { 0.5 };
                sky.configure(&settings, &Images::default(), Options { half_float, ..Options::default() })
                    .unwrap();
                let is_shaded = |east: f64| sky.sun_visibility(glam::DVec3::X * east).unwrap() < 0.01;
                let is_covered =
                    |east: &f64| [-60.0, 0.0, 60.0].into_iter().all(|aside| is_shaded(east + aside));
                let east = (0..200).map(|step| 100.0 * f64::from(step)).find(is_covered).unwrap_or(0.0);
                sky.update(&at(east, 0.0)).unwrap();
                let picture = seen(&gl.gpu, &mut sky, &background);
                let lights = picture.pixels().map(|pixel| luminance(Vec3::from_slice(&pixel.0)));
                let disc: Vec<f32> = lights.filter(|&light| light > 100.0).collect();
                let light = sky.light();
                shares
                    .push(disc.iter().sum::<f32>() * pixel_solid_angle * light.nits_per_unit / light.sun.lux);
                // A texel of the small cube map is wider than the whole picture.
                assert!(disc.len() < 1500, "{} pixels", disc.len());
            }
            assert!((shares[0] - 1.0).abs() < 0.03 && shares[1] < 0.02, "{shares:?}");
        }
    });
}

#[test]
fn stars_are_points_however_coarse_the_cube_map() {
    on_each(&gl::ALL, |gl| {
        let night = SkySettings { layers: Vec::new(), size: small_sky(8).size, ..Preset::Night.settings() };
        let mut sky = sky_of(&gl.gpu, &night, Options::default());
        let picture = seen(&gl.gpu, &mut sky, &toward(Vec3::new(0.0, -0.6, 0.8), 30.0));
        let stands_out = |&(x, y): &(u32, u32)| {
            let around = [(x - 3, y), (x + 3, y), (x, y - 3), (x, y + 3)].map(|(x, y)| picture[(x, y)][1]);
            around.iter().all(|&other| picture[(x, y)][1] > other + 0.05)
        };
        assert!(
            (3..SIDE - 3).flat_map(|y| (3..SIDE - 3).map(move |x| (x, y))).filter(stands_out).count() > 10
        );
    });
}

#[test]
fn either_cube_map_gives_either_encoding() {
    on_each(&[gl::CORE, gl::ES3], |gl| {
        for preset in [Preset::Clear, Preset::Paper] {
            let settings =
                SkySettings { size: small_sky(128).size, volume: small_sky(1).volume, ..preset.settings() };
            for encoding in [Encoding::Display, Encoding::Linear] {
                let [of_bytes, of_floats] = [false, true].map(|half_float| {
                    let mut sky = sky_of(&gl.gpu, &settings, Options { half_float, ..Options::default() });
                    seen(
                        &gl.gpu,
                        &mut sky,
                        &Background { encoding, ..toward(Vec3::new(0.8, 0.0, 0.6), 60.0) },
                    )
                });
                let level = luminance(colour_at(&of_floats, 48, 48));
                let difference = mean_difference(&of_bytes, &of_floats);
                assert!(
                    level > 0.05 && difference < 0.03 * level,
                    "{preset:?} {encoding:?}: {difference} of {level}"
                );
            }
        }
    });
}

#[test]
fn it_follows_a_host_whose_origin_is_at_the_top() {
    on_core(|gl| {
        let mut sky = sky_of(&gl.gpu, &small_sky(64), Options::default());
        let upright = seen(&gl.gpu, &mut sky, &toward(Vec3::Y, 60.0));
        // SAFETY: this is its signature.
        let clip_control: extern "system" fn(u32, u32) =
            unsafe { std::mem::transmute(gl.load(c"glClipControl")) };
        clip_control(glow::UPPER_LEFT, glow::ZERO_TO_ONE);
        let flipped = seen(&gl.gpu, &mut sky, &toward(Vec3::Y, 60.0));
        assert!(mean_difference(&image::imageops::flip_vertical(&flipped), &upright) < 1e-3);
        assert!(matches!(sky.draw_background(&Background::default()), Err(SkyError::NoPerspective)));
        // SAFETY: a new name.
        unsafe { gl.gpu.gl().bind_framebuffer(glow::FRAMEBUFFER, gl.gpu.gl().create_framebuffer().ok()) };
        assert!(sky.draw_background(&toward(Vec3::Y, 60.0)).unwrap_err().to_string().contains("incomplete"));
    });
}
