//! The backdrop, the sea and the objects.

use crate::gl::Feature;
use crate::mapping::Mapping;
use crate::scene::{Camera, Material, Object, Pace, Sea, Settings, Shape, Source, Split, Stage};
use crate::sky::{Auto, Builtin, Colour, ImageSource, Kind, Layer, Paint, Wrap};
use crate::suite::support::gl::{self, at, on_core, on_each, plain_sky, render, render_on};
use crate::suite::support::pictures::{assert_close, gap, lettered, psnr};
use crate::suite::support::reference::{self, Mips};
use crate::{Gpu, Images, Viewer};
use glam::{DVec2, DVec3};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

const SIZE: [u32; 2] = [240, 180];

/// The world direction of a pixel, from the camera's angles alone.
fn ray(camera: Camera, x: u32, y: u32) -> DVec3 {
    let on_screen = (DVec2::new(x.into(), y.into()) + 0.5 - DVec2::from(SIZE.map(f64::from)) / 2.0)
        / f64::from(SIZE[1] / 2);
    let local = on_screen * (camera.fov / 2.0).to_radians().tan();
    DVec3::new(local.x, 1.0, -local.y)
        .rotate_x(camera.pitch.to_radians())
        .rotate_z(-camera.yaw.to_radians())
        .normalize()
}

/// Where a ray from `from` along `along` crosses the only object, going in or out, with the outward normal.
fn on_sphere(from: DVec3, along: DVec3, leaving: bool) -> Option<(DVec3, DVec3)> {
    let centre = Object::centre(0, 1).as_dvec3();
    let radius = f64::from(Object::RADIUS);
    let middle = (centre - from).dot(along);
    let half = (radius * radius - (from + along * middle).distance_squared(centre)).sqrt();
    let point = from + along * (middle + if leaving { half } else { -half });
    half.is_finite().then_some((point, (point - centre) / radius))
}

/// A lettered sky with no sea, and a camera that fills the picture with `object` if there is one.
fn lettered_scene(object: Option<Object>) -> (Settings, Images) {
    let (mut sky, images) = plain_sky(lettered(), 512);
    sky.layers[0].tile = 8000.0;
    let camera = Camera { yaw: 8.0, pitch: -1.6, fov: 14.0 };
    (
        Settings {
            sky,
            camera,
            sea: Sea { shown: false, waves: 0.0 },
            objects: object.into_iter().collect(),
            ..Settings::default()
        },
        images,
    )
}

/// Checks that pixels show the lettered sky along the direction that `seen` gives for their ray. Directions
/// that are low, where the letters are too small to judge, are left out.
#[track_caller]
fn assert_shows(
    picture: &RgbImage,
    settings: &Settings,
    tolerance: u8,
    seen: impl Fn(DVec3) -> Option<DVec3>,
) {
    let image = Mips::new(&lettered());
    let judged = picture.enumerate_pixels().filter_map(|(x, y, &got)| {
        let direction = seen(ray(settings.camera, x, y)).filter(|direction| direction.z > 0.35)?;
        let place = reference::uv(
            &settings.sky,
            settings.viewer,
            reference::ground(direction, reference::plain_ratio(&settings.sky)),
        );
        Some(gap(got, reference::pixel(image.bilinear(0, place))) <= tolerance)
    });
    let judged: Vec<bool> = judged.collect();
    let share = judged.iter().filter(|&&right| right).count() as f64 / judged.len() as f64;
    assert!(judged.len() > 1500 && share > 0.9, "{share} of {} pixels are right", judged.len());
}

#[test]
fn the_backdrop_is_neither_mirrored_nor_rotated() {
    on_each(&gl::ALL, |gl| {
        let (mut settings, images) = lettered_scene(None);
        for (yaw, pitch) in [(0.0, 40.0), (90.0, 40.0), (200.0, 45.0), (270.0, 90.0)] {
            settings.camera = Camera { yaw, pitch, fov: 70.0 };
            assert_shows(&render(&gl.gpu, &settings, &images, SIZE), &settings, 40, Some);
        }
    });
}

#[test]
fn a_mirror_reflects_by_equation_1() {
    on_each(&gl::ALL, |gl| {
        let (settings, images) = lettered_scene(Some(Object::default()));
        assert_shows(&render(&gl.gpu, &settings, &images, SIZE), &settings, 60, |ray| {
            let (_, normal) =
                on_sphere(DVec3::ZERO, ray, false).filter(|(_, normal)| normal.dot(-ray) > 0.4)?;
            Some(2.0 * normal * normal.dot(-ray) + ray)
        });
    });
}

#[test]
fn glass_refracts_by_snells_law() {
    on_core(|gl| {
        for ior in [1.33, 1.5, 2.0] {
            let (settings, images) =
                lettered_scene(Some(Object { material: Material::Glass, ior, ..Object::default() }));
            assert_shows(&render(&gl.gpu, &settings, &images, SIZE), &settings, 70, |ray| {
                let (entry, normal) =
                    on_sphere(DVec3::ZERO, ray, false).filter(|(_, normal)| normal.dot(-ray) > 0.4)?;
                let inside = ray.refract(normal, 1.0 / ior);
                Some(inside.refract(-on_sphere(entry, inside, true)?.1, ior))
            });
        }
    });
}

#[test]
fn a_calm_sea_reflects_the_sky_more_toward_the_horizon() {
    on_core(|gl| {
        let (mut sky, images) = plain_sky(RgbaImage::from_pixel(4, 4, Rgba([255; 4])), 64);
        sky.fill = Auto::Fixed(Colour([0; 3]));
        let camera = Camera { pitch: -40.0, fov: 78.0, yaw: 0.0 };
        let settings = Settings {
            sky,
            camera,
            sea: Sea { shown: true, waves: 0.0 },
            objects: vec![],
            ..Settings::default()
        };
        let picture = render(&gl.gpu, &settings, &images, SIZE);
        let column: Vec<u8> = (2..180).map(|y| picture[(120, y)][0]).collect();
        assert!(
            column.is_sorted_by(|a, b| a >= b) && column[0] > 225 && (30..50).contains(&column[177]),
            "{column:?}"
        );
    });
}

#[test]
fn a_sky_of_one_colour_gives_that_colour_in_every_mirror() {
    on_each(&gl::ALL, |gl| {
        let (mut sky, images) = plain_sky(RgbaImage::from_pixel(4, 4, Rgba([180, 90, 40, 255])), 128);
        sky.fill = Auto::Fixed(Colour([180, 90, 40]));
        let of = |shape, material, roughness| Object { shape, material, roughness, ..Object::default() };
        let objects = vec![
            of(Shape::Sphere, Material::Chrome, 1.0),
            of(Shape::Torus, Material::Chrome, 0.0),
            of(Shape::Icosahedron, Material::Chrome, 0.4),
            of(Shape::Sphere, Material::Glass, 0.0),
        ];
        let picture = render(&gl.gpu, &Settings { sky, objects, ..Settings::default() }, &images, SIZE);
        assert!(picture.pixels().all(|&pixel| gap(pixel, Rgb([180, 90, 40])) <= 2));
    });
}

fn small_scene() -> Settings {
    Settings { sky: gl::small_sky(128), ..Settings::default() }
}

fn crop(picture: &RgbImage, x: u32, y: u32, size: u32) -> RgbImage {
    image::imageops::crop_imm(picture, x, y, size, size).to_image()
}

#[test]
fn objects_show_in_the_water_and_the_water_in_them() {
    on_core(|gl| {
        let mut settings = Settings { objects: vec![Object::default()], ..small_scene() };
        settings.camera = Camera { yaw: 8.0, pitch: -10.0, fov: 40.0 };
        let picture = |settings: &Settings| render(&gl.gpu, settings, &Images::default(), SIZE);
        let with = picture(&settings);
        let without = picture(&Settings { objects: vec![], ..settings.clone() });
        assert!(
            psnr(&crop(&with, 105, 110, 30), &crop(&without, 105, 110, 30)) < 32.0,
            "no reflection under the ball"
        );
        assert_eq!(crop(&with, 10, 110, 30), crop(&without, 10, 110, 30));
        let underside = crop(&with, 112, 58, 14);
        assert!(
            underside.pixels().map(|pixel| pixel.0).collect::<std::collections::HashSet<_>>().len() > 20,
            "a flat underside"
        );
    });
}

#[test]
fn the_sea_and_the_objects_are_as_good_far_out_and_after_a_month() {
    on_core(|gl| {
        let (sky, images) = plain_sky(RgbaImage::from_pixel(4, 4, Rgba([255; 4])), 64);
        let picture = |viewer| {
            render(&gl.gpu, &Settings { sky: sky.clone(), viewer, ..Settings::default() }, &images, SIZE)
        };
        // A small step in place or time changes the picture as much there as here. In f32 it would be lost.
        for (seconds, velocity) in [(0.02, DVec2::ZERO), (1e-6, DVec2::X * 5e4)] {
            let change = |viewer: Viewer| psnr(&picture(viewer), &picture(viewer.after(seconds, velocity)));
            let near = change(at(0.0, 0.0));
            let far = change(Viewer { time: 30.0 * 86_400.0, ..at(4e7, -4e7) });
            assert!(near > 30.0 && (near - far).abs() < 3.0, "{near} dB here and {far} dB there");
        }
    });
}

#[test]
fn a_static_sky_stays_while_a_split_neighbour_moves() {
    on_core(|gl| {
        let mut settings = small_scene();
        settings.compare.frozen = Some(at(0.0, 0.0));
        settings.compare.split = Some(Split { left: Source::Static, right: Source::Exact, at: 0.5 });
        let [here, there] = [0.0, 2000.0].map(|east| {
            render(&gl.gpu, &Settings { viewer: at(east, 0.0), ..settings.clone() }, &Images::default(), SIZE)
        });
        assert_eq!(crop(&here, 20, 0, 80), crop(&there, 20, 0, 80));
        assert!(psnr(&crop(&here, 140, 0, 80), &crop(&there, 140, 0, 80)) < 25.0);
    });
}

#[test]
fn a_split_screen_compares_at_equal_density() {
    on_core(|gl| {
        let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
        let mut densities = |left, right, mapping, density| {
            let mut settings = small_scene();
            settings.sky.mapping = mapping;
            settings.sky.density = density;
            // On the Earth, faces this small need no more than the paper's density.
            settings.sky.ratio = crate::sky::Ratio::Fixed(61.0 / 60.0);
            settings.compare.split = Some(Split { left, right, at: 0.5 });
            stage.update(&settings, &Images::default(), SIZE).unwrap();
            let skies = stage.skies().map(|sky| sky.settings());
            skies.map(|sky| sky.mesh_choice(&sky.layers[0], 0.0).density()).collect::<Vec<_>>()
        };
        assert_eq!(densities(Source::Paper, Source::Adaptive, Mapping::Adaptive, Auto::Auto), [2, 2]);
        assert_eq!(densities(Source::Adaptive, Source::Static, Mapping::Paper, Auto::Auto), [2, 2]);
        assert_eq!(densities(Source::Paper, Source::Adaptive, Mapping::Exact, Auto::Fixed(7)), [7, 7]);
        assert!(densities(Source::Adaptive, Source::Exact, Mapping::Paper, Auto::Auto)[0] > 2);
    });
}

#[test]
fn multisampling_smooths_the_objects_edges() {
    on_core(|gl| {
        let (mut sky, images) = plain_sky(RgbaImage::from_pixel(4, 4, Rgba([255; 4])), 16);
        sky.fill = Auto::Fixed(Colour([255; 3]));
        let objects = vec![Object {
            shape: Shape::Icosahedron,
            material: Material::Glass,
            tint: Colour([0; 3]),
            ior: 1.0,
            roughness: 0.0,
        }];
        let settings = Settings { sky, objects, ..Settings::default() };
        let greys = |gpu: &Gpu| {
            render(gpu, &settings, &images, SIZE)
                .pixels()
                .filter(|pixel| (170..215).contains(&pixel[0]))
                .count()
        };
        assert!(greys(&gl.gpu) > 10 + 2 * greys(&gl.without(&[Feature::Multisampling])));
    });
}

type Change = fn(&mut Settings);

/// A change of each setting that bears on the picture.
pub const CHANGES: [(&str, Change); 39] = [
    ("mapping", |s| s.sky.mapping = Mapping::Paper),
    ("exact mapping", |s| s.sky.mapping = Mapping::Exact),
    ("density", |s| s.sky.density = Auto::Fixed(1)),
    ("size", |s| s.sky.size = Auto::Fixed(32)),
    ("ratio", |s| s.sky.ratio = crate::sky::Ratio::Fixed(1.2)),
    ("plain", |s| s.sky.plain ^= true),
    ("fill", |s| s.sky.fill = Auto::Fixed(Colour([90, 20, 20]))),
    ("haze", |s| s.sky.haze = 0.8),
    ("sun azimuth", |s| s.sky.sun.azimuth = 10.0),
    ("sun elevation", |s| s.sky.sun.elevation = 5.0),
    ("layers", |s| s.sky.layers = vec![Layer::default(), Layer { height: 900.0, ..Layer::default() }]),
    ("image", |s| s.sky.layers[0].image = ImageSource::Builtin(Builtin::Stratus)),
    ("kind", |s| s.sky.layers[0].kind = Kind::Photo),
    ("wrap", |s| s.sky.layers[0].wrap = Wrap::Mirror),
    ("height", |s| s.sky.layers[0].height = 3000.0),
    ("tile", |s| s.sky.layers[0].tile = 5000.0),
    ("wind", |s| s.sky.layers[0].wind.x = 30.0),
    ("offset", |s| s.sky.layers[0].offset.y = 300.0),
    ("less cover", |s| s.sky.layers[0].cover = 0.3),
    ("more cover", |s| s.sky.layers[0].cover = 0.8),
    ("opacity", |s| s.sky.layers[0].opacity = 0.5),
    ("position", |s| s.viewer.position.x += 100.0),
    ("altitude", |s| s.viewer.altitude = 300.0),
    ("time", |s| s.viewer.time += 5.0),
    ("yaw", |s| s.camera.yaw = 20.0),
    ("pitch", |s| s.camera.pitch = 20.0),
    ("field of view", |s| s.camera.fov = 80.0),
    ("sea", |s| s.sea.shown ^= true),
    ("waves", |s| s.sea.waves = 0.9),
    ("checker", |s| s.compare.paint = Paint::Checker),
    ("heat map", |s| s.compare.paint = Paint::Error),
    ("mesh", |s| s.compare.mesh ^= true),
    ("split", |s| s.compare.split = Some(Split::default())),
    ("frozen", |s| s.compare.frozen = Some(at(500.0, 0.0))),
    ("shape", |s| s.objects[1].shape = Shape::Torus),
    ("material", |s| s.objects[1].material = Material::Copper),
    ("tint", |s| s.objects[1].tint = Colour([40, 255, 40])),
    ("roughness", |s| s.objects[1].roughness = 0.7),
    ("index of refraction", |s| s.objects[2].ior = 1.1),
];

#[test]
fn every_setting_changes_the_next_picture_exactly_as_a_fresh_start_would() {
    on_each(&[gl::CORE, gl::OF_2004], |gl| {
        let base = Settings { viewer: Viewer { time: 20.0, ..at(0.0, 0.0) }, ..small_scene() };
        let images = Images::default();
        let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
        let first = render_on(&mut stage, &gl.gpu, &base, &images, SIZE);
        for (name, change) in CHANGES {
            let mut changed = base.clone();
            change(&mut changed);
            let next = render_on(&mut stage, &gl.gpu, &changed, &images, SIZE);
            assert!(
                next.pixels().zip(first.pixels()).any(|(&a, &b)| gap(a, b) > 2),
                "{name} changed nothing"
            );
            assert_close(&next, &render(&gl.gpu, &changed, &images, SIZE), 70.0, name);
            assert_close(
                &render_on(&mut stage, &gl.gpu, &base, &images, SIZE),
                &first,
                70.0,
                &format!("undoing {name}"),
            );
        }
    });
}
