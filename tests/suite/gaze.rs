//! Drawing finely only what is looked at, against drawing everything.

use crate::gl::Gpu;
use crate::mapping::Face;
use crate::scene::{Camera, Material, Object, Pace, Settings, Shape, Stage};
use crate::sky::{Auto, Gaze, Mapping, Preset, Sun, Volume};
use crate::suite::support::gl::{self, ReadFaces, at, bake, on_core, on_each, render, render_on, small_sky};
use crate::suite::support::host::camera;
use crate::suite::support::pictures::{assert_close, gap, psnr};
use crate::suite::support::program::Folder;
use crate::suite::support::seeded;
use crate::{Images, Options, Sky, Viewer};
use glam::{DVec2, Mat4, Vec3};
use image::RgbImage;
use proptest::prelude::*;

const LEAST_DECIBELS: f64 = 38.0;
/// The yaw and the pitch, each held for a few frames and then left at once.
const TURNS: [[f64; 2]; 7] =
    [[0.0, 8.0], [25.0, 10.0], [170.0, 35.0], [-80.0, 85.0], [20.0, -20.0], [-100.0, -60.0], [15.0, 0.0]];

/// Flies `scene`, which `change` may alter at each turn, and compares each frame with a full redraw.
fn fly(gpu: &Gpu, mut scene: Settings, size: [u32; 2], what: &str, change: impl Fn(&mut Settings, usize)) {
    let [mut partial, mut whole] = [false, true].map(|is_whole| {
        let mut stage = Stage::new(gpu, Pace::Live).unwrap();
        stage.shows_whole_cube = is_whole;
        stage
    });
    let mut worst = f64::MAX;
    for (turn, [yaw, pitch]) in TURNS.into_iter().enumerate() {
        change(&mut scene, turn);
        for frame in 0..4 {
            scene.camera = Camera { yaw: yaw + 3.0 * f64::from(frame), pitch, ..scene.camera };
            // The first frame of each turn is far on, so that whatever it finds that was not drawn is wrong.
            scene.viewer =
                scene.viewer.after(if frame == 0 { 2.0 } else { 1.0 / 60.0 }, DVec2::new(200.0, 150.0));
            let [got, wanted] = [&mut partial, &mut whole]
                .map(|stage| render_on(stage, gpu, &scene, &Images::default(), size));
            assert_close(&got, &wanted, LEAST_DECIBELS, &format!("{what}-{turn}-{frame}"));
            worst = worst.min(psnr(&got, &wanted));
        }
    }
    eprintln!("{what}: {worst:.1} dB at worst");
}

fn with_a_flat_mirror(size: u32) -> Settings {
    let mut scene = Settings { sky: small_sky(size), ..Settings::default() };
    scene.objects[2] = Object { shape: Shape::Icosahedron, material: Material::Chrome, ..Object::default() };
    scene
}

#[test]
fn every_frame_of_a_flight_with_sharp_turns_passes_for_a_full_redraw() {
    on_core(|gl| fly(&gl.gpu, with_a_flat_mirror(512), [1280, 720], "default", |_, _| {}));
}

#[test]
fn so_it_does_on_every_context_while_the_light_and_the_height_change() {
    on_each(&gl::ALL, |gl| {
        fly(&gl.gpu, with_a_flat_mirror(256), [480, 270], "changing", |scene, turn| {
            scene.sky.sun = Sun::at_hour(9.0 + 2.0 * turn as f64);
            scene.viewer.altitude = [0.0, 0.0, 900.0, 2100.0, 4000.0, 30.0, 0.0][turn];
            scene.sea.waves = if turn % 2 == 1 { 0.0 } else { 0.3 };
        });
    });
}

#[test]
fn so_it_does_with_volume_in_a_plain_sky_and_on_the_papers_card() {
    on_core(|gl| {
        let mut scene = with_a_flat_mirror(128);
        scene.sky.volume = Volume::On;
        fly(&gl.gpu, scene, [240, 135], "volume", |scene, turn| scene.viewer.altitude = 600.0 * turn as f64);
        let mut scene = with_a_flat_mirror(256);
        scene.sky.use_paper();
        fly(&gl.gpu, scene, [480, 270], "paper", |_, _| {});
        // SAFETY: there are no hooks.
        fly(&unsafe { gl.as_x1450(&[]) }, with_a_flat_mirror(512), [640, 360], "x1450", |_, _| {});
    });
}

#[test]
fn so_it_does_with_dense_meshes_of_which_only_parts_are_drawn() {
    on_core(|gl| {
        for mapping in [Mapping::Paper, Mapping::Adaptive] {
            let mut scene = with_a_flat_mirror(256);
            scene.sky.use_paper();
            scene.sky.mapping = mapping;
            scene.sky.density = Auto::Fixed(12);
            // A slow climb stretches the adaptive mesh.
            fly(&gl.gpu, scene, [480, 270], mapping.name(), |scene, turn| {
                scene.viewer.altitude = 30.0 * turn as f64
            });
        }
    });
}

#[test]
fn render_shades_only_what_it_shows_and_passes_for_the_whole() {
    on_core(|gl| {
        let folder = Folder::new();
        folder.run("render --view 640x360 --size 512 --volume on -o got.png");
        let got = image::open(folder.path("got.png")).unwrap().into_rgb8();
        let sky = crate::SkySettings { volume: Volume::On, ..small_sky(512) };
        let wanted =
            render(&gl.gpu, &Settings { sky, ..Settings::default() }, &Images::default(), [640, 360]);
        eprintln!("{:.1} dB", psnr(&got, &wanted));
        assert_close(&got, &wanted, 45.0, "render");
    });
}

#[test]
fn clouds_that_are_lit_at_keypoints_look_like_those_lit_at_each_pixel() {
    on_core(|gl| {
        // SAFETY: there are no hooks.
        let legacy = unsafe { gl.as_x1450(&[]) };
        for preset in [Preset::Fair, Preset::Sunset, Preset::Overcast, Preset::Fog] {
            let mut sky = small_sky(256);
            preset.apply(&mut sky);
            let bake = |sky| bake(&legacy, &sky, &Images::default(), at(3000.0, 500.0));
            let exact = bake(crate::SkySettings { mapping: Mapping::Exact, ..sky.clone() });
            for (got, wanted) in bake(sky).iter().zip(&exact) {
                assert_close(got, wanted, 40.0, &format!("{preset:?}"));
            }
        }
    });
}

fn toward(direction: Vec3) -> Mat4 {
    let [view, projection] = camera(direction, direction.any_orthonormal_vector(), 60.0);
    projection * view
}

fn sky_with(gpu: &Gpu, smallest_mip: Option<u32>) -> Sky {
    Sky::new(gpu, &small_sky(256), &Images::default(), Options { smallest_mip, ..Options::default() })
        .unwrap()
}

fn fresh(gpu: &Gpu, viewer: Viewer) -> [RgbImage; 6] {
    bake(gpu, &small_sky(256), &Images::default(), viewer)
}

#[test]
fn what_is_not_looked_at_is_soft_but_in_place_until_a_plain_update() {
    on_core(|gl| {
        let mut sky = sky_with(&gl.gpu, Some(1));
        let gaze = Gaze { cameras: &[toward(Vec3::Y)], rest: 64, budget: None };
        let far = at(5000.0, 0.0);
        assert!(sky.update_for(&at(0.0, 0.0), &gaze).unwrap() && sky.update_for(&far, &gaze).unwrap());
        assert!(!sky.update_for(&far, &gaze).unwrap());
        let wanted = fresh(&gl.gpu, far);
        let top = psnr(&sky.read_faces()[Face::Py as usize], &wanted[Face::Py as usize]);
        assert!((22.0..45.0).contains(&top), "{top}");
        assert!(sky.update(&far).unwrap());
        assert!(sky.read_faces() == wanted);
    });
}

#[test]
fn a_budget_is_kept_to_and_the_sky_catches_up_with_no_seam() {
    const BUDGET: u32 = 20_000;
    on_core(|gl| {
        let mut sky = sky_with(&gl.gpu, None);
        let gaze = Gaze { cameras: &[toward(Vec3::Y)], rest: 64, budget: Some(BUDGET) };
        sky.update_for(&at(0.0, 0.0), &gaze).unwrap();
        let mut before = sky.read_faces();
        assert!(before == fresh(&gl.gpu, at(0.0, 0.0)), "the first update has no budget");
        let far = at(5000.0, 0.0);
        let mut updates = 0;
        while sky.update_for(&far, &gaze).unwrap() {
            let after = sky.read_faces();
            let pairs =
                before.iter().zip(&after).flat_map(|(before, after)| before.pixels().zip(after.pixels()));
            assert!(pairs.filter(|(before, after)| before != after).count() <= BUDGET as usize);
            before = after;
            updates += 1;
            assert!(updates < 20);
        }
        assert!(updates >= 3 * 256 * 256 / BUDGET, "{updates}");
        for (got, wanted) in before.iter().zip(&fresh(&gl.gpu, far)) {
            assert!(got.pixels().zip(wanted.pixels()).all(|(&got, &wanted)| gap(got, wanted) <= 1));
        }
    });
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_ray_of_a_picture_is_in_a_tile_that_is_seen(
        yaw in -180.0..180.0,
        pitch in -90.0..90.0,
        fov in 10.0..120.0,
        place in [-1.0..1.0_f32, -1.0..1.0_f32],
    ) {
        let rays = Camera { yaw, pitch, fov }.rays([16, 9]);
        let mut focus = crate::sky::Focus::new(1);
        focus.add(rays);
        let is_seen = |ray: Vec3| {
            let (face, at) = Face::locate(ray.as_dvec3());
            let tile = ((at + 1.0) * 16.0).min(DVec2::splat(31.0));
            focus.seen_in(face, tile.y as usize, 32) >> tile.x as usize & 1 == 1
        };
        prop_assert!(is_seen(rays * Vec3::new(place[0], place[1], 1.0)) && !is_seen(-rays.z_axis));
    }
}
