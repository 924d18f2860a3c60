//! The laboratory: the outside view, and following one direction.

use crate::mapping::{Mapping, Mesh, Planet, Shell, Trace};
use crate::scene::{Camera, Diagram, Outside, Pace, Settings, Source, Specimen, Split, Stage};
use crate::sky::{Auto, Images, Kind, Wrap, compass_direction};
use crate::suite::support::gl::{self, Gl, plain_sky, render, render_on};
use crate::suite::support::pictures::{detailed, gap, psnr};
use crate::suite::support::program::Folder;
use crate::suite::support::reference;
use crate::suite::support::xvfb::{DENSITY_SLIDER, Desktop};
use glam::{DVec2, DVec3, Vec2};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

const SIZE: [u32; 2] = [480, 270];
const COMPARE_TAB: [i32; 2] = [186, 273];
const OUTSIDE_BOX: [i32; 2] = [24, 399];
const TRUE_SCALE_BOX: [i32; 2] = [24, 424];

fn shell(ratio: f64) -> Shell {
    Planet::under(1.0, ratio).shell(1.0, 0.0)
}

fn specimen(gl: &Gl, settings: &Settings, images: &Images) -> Specimen {
    let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
    stage.update(settings, images, SIZE).unwrap();
    stage.specimen(settings).unwrap()
}

fn from_outside(image: RgbaImage) -> (Settings, Images) {
    let (sky, images) = plain_sky(image, 128);
    (Settings { sky, outside: Outside { shown: true, ..Outside::default() }, ..Settings::default() }, images)
}

#[test]
fn a_trace_gives_the_known_answers() {
    let third = 1.0 / 3.0;
    let known = [
        ([1.0, 0.0, 1.0], 0.99193443),
        ([1.0, 1.0, 1.0], 0.98412098),
        ([1.0, 0.0, third], 2.80624906),
        ([1.0, 0.0, 0.0], 11.0),
        ([1.0, 0.0, -third], 38.80624906),
    ];
    for (p, gx) in known {
        let p = DVec3::from(p);
        let trace = Trace::new(shell(61.0 / 60.0), &Mesh::default(), 7.0 * p);
        assert!(trace.p.distance(p) < 1e-12 && trace.hit.distance(trace.t * p) < 1e-9, "{trace:?}");
        assert!((trace.t - gx).abs() < 1e-7, "{trace:?}");
        assert_eq!(trace.mapped.is_some(), p.z >= 0.0);
        assert!(trace.mapped.is_none_or(|mapped| mapped.error_deg < 1e-9), "{trace:?}");
    }
}

#[test]
fn a_trace_agrees_with_the_reference_and_the_measured_error() {
    for (mapping, ratio) in [(Mapping::Paper, 61.0 / 60.0), (Mapping::Paper, 2.0), (Mapping::Adaptive, 1.001)]
    {
        let mesh = mapping.mesh(shell(ratio), 3, Default::default());
        let mut worst: f64 = 0.0;
        for step in 0..4000 {
            let direction = compass_direction(137.5 * f64::from(step), 0.03 * f64::from(step) - 30.01);
            let trace = Trace::new(shell(ratio), &mesh, direction);
            assert!(trace.hit.truncate().distance(reference::ground(direction, ratio)) < 1e-6);
            let wanted = reference::triangle_under(&mesh, direction).map(|map| map(direction));
            assert_eq!(trace.mapped.is_some(), wanted.is_some(), "{trace:?}");
            if let Some((mapped, wanted)) = trace.mapped.zip(wanted) {
                assert!(mapped.ground.distance(wanted) < 1e-6, "{trace:?}");
                worst = worst.max(if direction.z >= 0.0 { mapped.error_deg } else { 0.0 });
            }
        }
        let measured = mesh.error(shell(ratio)).max_deg;
        assert!((0.8..1.02).contains(&(worst / measured)), "{mapping:?}: {worst} against {measured}");
    }
}

#[test]
fn the_place_in_m_is_the_texel_that_is_drawn() {
    /// In parts of the image. Anti-tiling shifts it by several times this.
    const SPOT_RADIUS: f64 = 0.012;
    let spotted = |spot: Option<DVec2>| {
        RgbaImage::from_fn(256, 128, |x, y| {
            let place = DVec2::new((f64::from(x) + 0.5) / 256.0, (f64::from(y) + 0.5) / 128.0);
            let in_spot = spot.is_some_and(|spot| spot.distance(place) < SPOT_RADIUS);
            if in_spot { Rgba([255, 0, 0, 255]) } else { Rgba([0, 0, 255, 255]) }
        })
    };
    gl::on_core(|gl| {
        for mapping in Mapping::ALL {
            for (plain, wrap, east) in
                [(true, Wrap::Repeat, 3e3), (false, Wrap::Repeat, -5e6), (false, Wrap::Mirror, 9e3)]
            {
                let (mut sky, blank) = plain_sky(spotted(None), 512);
                sky.plain = plain;
                sky.mapping = mapping;
                sky.density = Auto::Fixed(2);
                sky.layers[0].wrap = wrap;
                sky.layers[0].kind = Kind::Photo;
                let camera = Camera { yaw: 70.0, pitch: 33.0, fov: 10.0 };
                let mut settings = Settings { sky, camera, objects: Vec::new(), ..Settings::default() };
                settings.viewer.position = DVec2::new(east, 4100.0);
                settings.viewer.altitude = 500.0;
                let specimen = specimen(gl, &settings, &blank);
                let drawn = specimen.trace(compass_direction(camera.yaw, camera.pitch)).mapped.unwrap();
                let (_, images) = plain_sky(spotted(Some(specimen.image_place(drawn.ground))), 512);
                let Rgb([red, _, blue]) = render(&gl.gpu, &settings, &images, [33, 33])[(16, 16)];
                assert!(red / 2 > blue, "{mapping:?}, plain {plain}, {wrap:?}: red {red}, blue {blue}");
            }
        }
    });
}

#[test]
fn the_shell_and_the_cube_show_the_same_texel_along_a_ray() {
    gl::on_each(&gl::ALL, |gl| {
        let halves =
            RgbaImage::from_fn(64, 64, |x, _| Rgba(if x < 32 { [255, 0, 0, 255] } else { [0, 255, 0, 255] }));
        let (mut settings, images) = from_outside(halves);
        settings.sky.mapping = Mapping::Exact;
        // Half a tile's travel swaps the colours.
        for (east, channels) in [(0.0, [0, 1]), (settings.sky.first_layer().tile / 2.0, [1, 0])] {
            settings.viewer.position.x = east;
            let picture = render(&gl.gpu, &settings, &images, SIZE);
            let diagram =
                Diagram::new(&specimen(gl, &settings, &images), settings.outside, Vec2::new(480.0, 270.0));
            for (p, channel) in
                [DVec3::new(-0.7, 0.7, 1.0), DVec3::new(0.7, 0.5, 1.0)].into_iter().zip(channels)
            {
                for point in [Diagram::on_cube(p), diagram.shell.hit(p)] {
                    let at = diagram.project(point);
                    let colour = picture[(at.x as u32, at.y as u32)];
                    assert!(colour[channel] > 180 && colour[1 - channel] < 60, "{point}: {colour:?}");
                    assert!(diagram.pick(at).unwrap().angle_between(p) < 1e-4);
                }
            }
        }
    });
}

#[test]
fn every_keypoint_has_its_dot_and_a_split_shows_the_studied_side() {
    gl::on_core(|gl| {
        let (mut settings, images) = from_outside(detailed(64, 64));
        settings.sky.use_paper();
        let paper = render(&gl.gpu, &settings, &images, SIZE);
        let specimen = specimen(gl, &settings, &images);
        let diagram = Diagram::new(&specimen, settings.outside, Vec2::new(480.0, 270.0));
        assert!((diagram.exaggeration - 10.0).abs() < 1e-9);
        let points = specimen.mesh.keypoints.iter().map(|keypoint| Diagram::on_cube(keypoint.position));
        let visible: Vec<_> = points.filter(|&point| !diagram.is_behind_cube(point)).collect();
        assert_eq!(visible.len(), 19);
        for at in visible.into_iter().map(|point| diagram.project(point)) {
            assert!(gap(paper[(at.x as u32, at.y as u32)], Rgb([242, 26, 26])) < 8, "no dot at {at}");
        }

        settings.compare.split = Some(Split { left: Source::Exact, right: Source::Paper, at: 0.5 });
        let mut stage = Stage::new(&gl.gpu, Pace::Still).unwrap();
        assert!(psnr(&render_on(&mut stage, &gl.gpu, &settings, &images, SIZE), &paper) < 35.0);
        stage.study(1);
        assert!(render_on(&mut stage, &gl.gpu, &settings, &images, SIZE) == paper);
    });
}

#[test]
fn render_draws_the_outside_view_at_the_extremes() {
    let folder = Folder::new();
    let mut pictures: Vec<RgbImage> = Vec::new();
    for flags in [
        "",
        "--look 120,90",
        "--look 0,-90",
        "--zoom 1000",
        "--zoom 0.01",
        "--true-scale --ratio 1.0001 --position 1e12,0,1990",
        "--ratio 2 --paint error",
        "--mapping paper --density 128",
    ] {
        folder.run(&format!("render --outside --size 32 --view 480x270 {flags} -o out.png"));
        let picture = folder.picture("out.png");
        assert!(!pictures.contains(&picture), "{flags} changed nothing");
        let caption = image::imageops::crop_imm(&picture, 240, 220, 240, 50).to_image();
        assert!(caption.pixels().any(|pixel| gap(*pixel, Rgb([255; 3])) < 40), "{flags} has no caption");
        pictures.push(picture);
    }
    folder.run("render --outside --size 32 --view 1x1 -o out.png");
    folder.refuses("render --zoom 2 -o x.png", "without --outside");
    folder.refuses("render --outside --zoom 0 -o x.png", "zoom");
    folder.refuses("bake --outside -o x.dds", "no effect");
}

/// Whether the mark of a followed ray is in the middle of the window.
fn is_following(desktop: &mut Desktop) -> bool {
    let middle = image::imageops::crop_imm(&desktop.screenshot(), 400, 100, 450, 400).to_image();
    middle.pixels().any(|pixel| gap(*pixel, Rgb([255, 64, 204])) < 12)
}

#[test]
fn a_user_orbits_follows_a_ray_and_escapes() {
    let mut desktop = Desktop::open("--paper", 1.0, &[]);
    desktop.drag([700, 300], [680, 300]);
    assert!(!is_following(&mut desktop), "a drag is not a click");
    desktop.click([700, 200]);
    assert!(is_following(&mut desktop));

    desktop.click(COMPARE_TAB);
    desktop.click(OUTSIDE_BOX);
    desktop.click(TRUE_SCALE_BOX);
    desktop.drag([600, 600], [680, 640]);
    desktop.act("click 4");
    desktop.drag(DENSITY_SLIDER, [120, DENSITY_SLIDER[1]]);
    assert!(is_following(&mut desktop));
    let Settings { outside, travel, .. } = desktop.settings();
    let start = Outside::default();
    let moved = Outside {
        yaw: start.yaw + 20.0,
        pitch: start.pitch + 10.0,
        zoom: outside.zoom,
        shown: true,
        true_scale: true,
    };
    assert_eq!((outside, travel.speed), (moved, 250.0));
    assert!(outside.zoom > start.zoom);

    desktop.act("key Escape");
    assert!(!is_following(&mut desktop) && desktop.settings().outside.shown);
    desktop.act("key o");
    assert!(!desktop.settings().outside.shown);
    desktop.act("key o");
    desktop.click([640, 340]);
    assert!(is_following(&mut desktop));
    desktop.act("key Escape");
    desktop.act("key Escape");
    assert!(!desktop.settings().outside.shown);
    desktop.quit();
}
