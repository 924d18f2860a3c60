//! Pictures of a known sky through each kind of lens, read back.

use crate::files::parse_scene;
use crate::images::Read;
use crate::sky::{
    Channel, Crop, ImageSource, Images, Kind, Picture, Projection, SkySettings, Sun, compass_direction,
};
use crate::suite::support::gl::{at, bake, on_core, small_sky};
use crate::suite::support::program::Folder;
use crate::suite::support::reference::{face_direction, pixel};
use crate::suite::support::seeded;
use glam::{DVec2, DVec3};
use image::{DynamicImage, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use proptest::prelude::*;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

const SUN: Sun = Sun { azimuth: 110.0, elevation: 24.0 };

/// From 0 to 1, at a place on the clouds in units of their height.
fn cloud(place: DVec2) -> f64 {
    let wave = |x: f64, y: f64, phase: f64| (place.dot(DVec2::new(x, y)) + phase).sin();
    (wave(5.0, 1.3, 0.4) + wave(-2.1, 6.0, 2.0) + wave(8.0, -7.0, 1.0) / 2.0 + wave(13.0, 9.0, 5.0) / 3.0
        - 0.4)
        .clamp(0.0, 1.0)
}

/// Clouds before a blue that pales downward, over green ground and brown houses.
fn world(direction: DVec3, sun: Option<Sun>) -> Rgb<u8> {
    let direction = direction.normalize();
    let bearing = direction.x.atan2(direction.y);
    let grain = 0.08 * (90.0 * bearing).sin() * (130.0 * direction.z).sin();
    if direction.z < 0.0 {
        return pixel((DVec3::new(0.2, 0.4, 0.1) + grain) * 255.0);
    }
    if direction.z < 0.1 + 0.1 * (9.0 * bearing).sin().signum() {
        return pixel((DVec3::new(0.4, 0.25, 0.15) + grain) * 255.0);
    }
    let blue = DVec3::new(0.2, 0.4, 0.75).lerp(DVec3::new(0.6, 0.72, 0.88), (1.0 - direction.z).powi(3));
    let sky = blue.lerp(
        DVec3::splat(0.92),
        cloud(direction.truncate() / direction.z) * (3.0 * direction.z).min(1.0).powi(2),
    );
    let glow = sun.map_or(0.0, |sun| {
        (1.5 * (-direction.angle_between(sun.direction()).to_degrees() / 7.0).exp()).min(1.0)
    });
    pixel(sky.lerp(DVec3::ONE, glow) * 255.0)
}

/// `lens` takes a place from 0 to 1.
fn taken([width, height]: [u32; 2], sun: Option<Sun>, lens: impl Fn(DVec2) -> Option<DVec3>) -> RgbaImage {
    let place =
        |x: u32, y: u32| (DVec2::new(x.into(), y.into()) + 0.5) / DVec2::new(width.into(), height.into());
    let colour = |x, y| lens(place(x, y)).map_or(Rgb([0; 3]), |direction| world(direction, sun));
    DynamicImage::from(RgbImage::from_fn(width, height, colour)).into_rgba8()
}

fn panorama(sun: Option<Sun>) -> RgbaImage {
    taken([768, 384], sun, |at| Some(compass_direction(360.0 * (at.x - 0.5), 180.0 * (0.5 - at.y))))
}

fn fisheye() -> RgbaImage {
    taken([480, 400], None, |at| {
        let away = (0.5 - at) * DVec2::new(480.0, 400.0) / 190.0;
        let tilt = away.length() * FRAC_PI_2;
        (tilt < FRAC_PI_2).then(|| (away.normalize_or_zero() * tilt.sin()).extend(tilt.cos()))
    })
}

/// `cells` are those of the faces in OpenGL's order.
fn net(grid: [u32; 2], cells: [[u32; 2]; 6]) -> RgbaImage {
    taken(grid.map(|cells| 160 * cells), None, |at| {
        let at = at * DVec2::from(grid.map(f64::from));
        let face = cells.iter().position(|cell| cell.map(f64::from) == at.floor().to_array())?;
        let within = 2.0 * at.fract() - 1.0;
        Some(face_direction(face, within.x, within.y))
    })
}

fn snapshot() -> RgbaImage {
    taken([480, 320], None, |at| Some(DVec3::new(1.3 * (at.x - 0.5), 1.0, 0.87 * (0.75 - at.y))))
}

fn sky_of(image: RgbaImage) -> (SkySettings, Images) {
    let mut sky = SkySettings { haze: 0.0, ..small_sky(96) };
    let mut images = Images::default();
    images.insert("test", Picture::new(image));
    sky.show_only(ImageSource::File("test".into()));
    (sky, images)
}

fn read((sky, images): &(SkySettings, Images)) -> Arc<Read> {
    images.of(&sky.layers[0], sky).unwrap()
}

fn remarks(image: RgbaImage) -> String {
    read(&sky_of(image)).picture.remarks().join("; ")
}

fn flat(read: &Read) -> RgbaImage {
    read.picture.preview(256, crate::sky::Colour([0; 3]))
}

fn has_ground(image: &RgbaImage) -> bool {
    image.pixels().any(|pixel| u16::from(pixel[2]) + 8 < pixel[0].max(pixel[1]).into())
}

#[test]
fn from_the_start_the_high_sky_is_as_it_was_through_every_lens() {
    on_core(|gl| {
        let pictures = [
            (Projection::Equirect, panorama(None)),
            (Projection::Fisheye, fisheye()),
            (Projection::Cube, net([4, 3], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]])),
            (Projection::Cube, net([1, 6], std::array::from_fn(|face| [0, face as u32]))),
        ];
        for (projection, image) in pictures {
            let mut scene = sky_of(image);
            assert_eq!(read(&scene).picture.assumed.projection, Some(projection));
            assert!(!has_ground(&flat(&read(&scene))), "{projection:?}");
            scene.0.sun.elevation = 25.0;
            let top = &bake(&gl.gpu, &scene.0, &scene.1, at(0.0, 0.0))[2];
            let within = |texel: u32| (f64::from(texel) + 0.5) / 48.0 - 1.0;
            let wanted =
                RgbImage::from_fn(96, 96, |x, y| world(face_direction(2, within(x), within(y)), None));
            crate::suite::support::pictures::assert_close(top, &wanted, 27.0, &format!("{projection:?}"));
        }
    });
}

#[test]
fn a_pictures_sun_is_taken_out_and_becomes_the_skys_unless_one_is_given() {
    let mut scene = sky_of(panorama(Some(SUN)));
    assert!(flat(&read(&scene)).pixels().all(|pixel| pixel[0] < 250));
    let (sky, images) = &mut scene;
    sky.take_sun_from(images);
    assert!(sky.sun.direction().angle_between(SUN.direction()).to_degrees() < 1.5, "{:?}", sky.sun);
    sky.sun = Sun::at_hour(9.0);
    sky.take_sun_from(images);
    assert_eq!(sky.sun, Sun::at_hour(9.0));
    assert!(read(&sky_of(panorama(None))).picture.assumed.sun.is_none());
}

#[test]
fn the_command_line_says_what_it_assumed_in_one_line_and_flags_override_it() {
    let folder = Folder::new();
    panorama(Some(SUN)).save(folder.path("a.png")).unwrap();
    let said = |flags: &str| {
        let output = folder.command(&format!("light --sky a.png {flags}")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [light, note] = said("");
    assert!(note.lines().count() == 1 && note.contains("a.png: it is taken for a panorama"), "{note}");
    let [given, _] = said("--sun 243,38");
    let [laid_flat, note] = said("--projection flat");
    assert!(light != given && light != laid_flat && note.is_empty());
    assert!(!said("--crop 0,0,0.3,0.2")[1].contains("panorama"));
    folder.refuses("light --sky a.png --crop 0,0,640,200", "from 0 to 1");
    folder.refuses("light --sky a.png --crop 0.5,0,0.5,1", "left must be less");
}

#[test]
fn our_own_bakes_come_back() {
    let folder = Folder::new();
    for name in ["a.dds", "a.ktx2", "a.png", "a.hdr"] {
        folder.run(&format!("bake --volume off --size 128 -o {name}"));
        let mut scene = sky_of(RgbaImage::new(1, 1));
        scene.1.insert("test", crate::files::load_image(&folder.path(name)).unwrap());
        assert!(read(&scene).picture.assumed.projection.is_some_and(Projection::is_panoramic), "{name}");
        let sun = scene.0.pictured_sun(&scene.1).unwrap_or_else(|| panic!("{name} has no sun"));
        assert!(
            sun.direction().angle_between(Sun::default().direction()).to_degrees() < 2.0,
            "{name}: {sun:?}"
        );
    }
}

#[test]
fn of_a_photo_only_the_sky_is_used_and_its_tile_is_even() {
    let scene = sky_of(snapshot());
    let read = read(&scene);
    assert_eq!(read.picture.assumed.projection, Some(Projection::Photo));
    let tile = flat(&read);
    assert!(!has_ground(&tile) && crate::sky::Picture::new(tile.clone()).tiles());
    // The clear sky's red runs from 65 to 125 in the photo.
    let clearest = |band: u32| {
        tile.rows().skip(64 * band as usize).take(64).flatten().map(|pixel| pixel[0]).min().unwrap()
    };
    let reds = [0, 1, 2, 3].map(clearest);
    assert!(reds.iter().max().unwrap() - reds.iter().min().unwrap() < 12, "{reds:?}");
    assert!(tile.pixels().any(|pixel| pixel[0] > 200));
}

#[test]
fn a_picture_with_no_sky_or_no_clouds_says_so() {
    let lawn = image::imageops::crop_imm(&panorama(None), 0, 200, 300, 180).to_image();
    assert!(remarks(lawn).contains("no sky was found"));
    for colour in [[0, 0, 0, 255], [0; 4], [90, 140, 220, 255]] {
        assert!(remarks(RgbaImage::from_pixel(32, 32, Rgba(colour))).contains("no clouds"), "{colour:?}");
    }
}

fn grey(size: [u32; 2], level: impl Fn(DVec2) -> f64) -> RgbaImage {
    let at =
        |x: u32, y: u32| Luma([(255.0 * level(DVec2::new(x.into(), y.into()) / f64::from(size[1]))) as u8]);
    DynamicImage::from(image::GrayImage::from_fn(size[0], size[1], at)).into_rgba8()
}

#[test]
fn flat_textures_stay_flat_and_are_told_apart() {
    let world_map = grey([256, 128], |at| cloud(4.0 * at) * (PI * at.y).sin());
    let overhead = taken([200, 200], None, |at| Some((at - 0.5).extend(0.6)));
    let storm = grey([200, 150], |at| 0.2 + 0.3 * cloud(at * DVec2::new(1.0, 3.0)) + 0.1 * at.y);
    for (image, kind) in [(world_map, Kind::Mask), (overhead, Kind::Photo), (storm, Kind::Photo)] {
        let read = read(&sky_of(image));
        assert_eq!((read.picture.kind(Kind::Auto), read.picture.remarks()), (kind, Vec::new()));
    }
    let noise = grey([128, 128], |at| 0.5 + 0.1 * ((3.0 * TAU * at.x).sin() + (3.0 * TAU * at.y).sin()));
    assert_eq!(read(&sky_of(noise.clone())).picture.kind(Kind::Auto), Kind::Mask);
    assert!(remarks(noise).contains("noise"));
}

#[test]
fn one_channel_is_a_mask_and_an_empty_alpha_is_left_out() {
    let mask = grey([64, 64], |at| cloud(2.0 * at));
    let packed = RgbaImage::from_fn(64, 64, |x, y| Rgba([200, mask[(x, y)][0], 4 * x as u8, 3 * y as u8]));
    let mut scene = sky_of(packed);
    scene.0.layers[0].channel = Channel::Green;
    assert_eq!((flat(&read(&scene)), read(&scene).picture.kind(Kind::Auto)), (mask.clone(), Kind::Mask));

    let mut hidden = mask.clone();
    hidden.pixels_mut().for_each(|pixel| pixel[3] = 0);
    assert_eq!(flat(&read(&sky_of(hidden.clone()))), mask);
    assert!(remarks(hidden).contains("alpha is all zero"));
}

#[test]
fn a_scene_that_was_saved_before_projections_keeps_its_image_flat() {
    let saved = "[[sky.layers]]\nimage = 'a.hdr'\nkind = 'auto'\nwrap = 'auto'\noffset = [0, 0]";
    let projection = |text: &str| parse_scene(text).unwrap().sky.layers[0].projection;
    assert_eq!(projection(saved), Projection::Flat);
    assert_eq!(projection(&format!("version = 2\n{saved}")), Projection::Flat);
    assert_eq!(projection(&format!("version = 2\n{saved}\nprojection = 'auto'")), Projection::Auto);
    assert_eq!(projection("version = 2\n[[sky.layers]]\nimage = 'a.hdr'"), Projection::Auto);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_picture_is_read_as_anything(
        size in [1..40_u32, 1..40_u32],
        projection in prop::sample::select(vec![Projection::Auto, Projection::Equirect, Projection::Fisheye, Projection::Cube, Projection::Photo]),
        corner in [0.0..0.99, 0.0..0.99],
        is_black: bool,
    ) {
        let mut scene = sky_of(taken(size, None, |at| (!is_black).then_some(DVec3::new(at.x, 1.0, 0.6 - at.y))));
        scene.0.layers[0].projection = projection;
        scene.0.layers[0].crop = Crop { left: corner[0], top: corner[1], ..Crop::default() };
        let picture = &read(&scene).picture;
        prop_assert!(projection == Projection::Auto || picture.assumed.projection == Some(projection) || picture.assumed.lacks_sky);
    }
}
