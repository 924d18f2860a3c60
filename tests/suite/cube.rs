//! The plain cube map against the f64 reference.

use crate::gl::Feature;
use crate::mapping::{Face, Mapping};
use crate::sky::{Auto, Colour, HEAT_COLOURS, Paint, Ratio, heat_position};
use crate::suite::support::gl::ReadFaces;
use crate::suite::support::gl::{self, at, bake, on_core, on_each, plain_sky};
use crate::suite::support::pictures::{
    assert_close, detailed, gap, lettered, psnr, rgb, shift_between, stacked,
};
use crate::suite::support::reference::{self, Mips};
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use glam::DVec2;
use glow::HasContext;
use image::{Rgb, RgbImage};

const FILL: [u8; 3] = [200, 30, 160];

#[test]
fn every_mapping_matches_the_reference_on_every_context() {
    on_each(&gl::ALL, |gl| {
        let (mut sky, images) = plain_sky(detailed(256, 256), 192);
        sky.fill = Auto::Fixed(Colour(FILL));
        sky.layers[0].wind = DVec2::new(7.0, -3.0);
        for mapping in Mapping::ALL {
            for (viewer, ratio) in [
                (at(0.0, 0.0), sky.ratio),
                (Viewer { altitude: 700.0, time: 100.0, ..at(-5300.0, 911.0) }, Ratio::Fixed(1.1)),
            ] {
                let sky = crate::SkySettings { mapping, ratio, ..sky.clone() };
                let mesh = sky.mesh_choice(&sky.layers[0], viewer.altitude).build();
                let wanted = reference::faces(
                    &gl.gpu,
                    &sky,
                    viewer,
                    &mesh,
                    &Mips::new(&detailed(256, 256)),
                    Rgb(FILL),
                );
                for ((got, wanted), face) in
                    bake(&gl.gpu, &sky, &images, viewer).iter().zip(&wanted).zip(Face::ALL)
                {
                    assert_close(
                        got,
                        wanted,
                        40.0,
                        &format!("{} {mapping:?} {face:?} {ratio}", gl.kind.name),
                    );
                }
            }
        }
    });
}

#[test]
fn the_top_face_shows_the_image_upright_and_unmirrored() {
    on_each(&gl::ALL, |gl| {
        let (mut sky, images) = plain_sky(lettered(), 256);
        // On a nearly flat shell the top face spans two cloud heights.
        sky.ratio = Ratio::Fixed(1.0001);
        sky.layers[0].tile = 2.0 * sky.layers[0].height;
        for mapping in Mapping::ALL {
            sky.mapping = mapping;
            assert_close(
                &bake(&gl.gpu, &sky, &images, at(0.0, 0.0))[Face::Py as usize],
                &rgb(lettered()),
                35.0,
                "lettered top",
            );
        }
    });
}

#[test]
fn travelling_east_moves_the_clouds_overhead_west() {
    on_core(|gl| {
        let (mut sky, images) = plain_sky(detailed(256, 256), 256);
        // The top face is 4000 m of cloud across 256 texels.
        let top =
            |sky: &crate::SkySettings, viewer| bake(&gl.gpu, sky, &images, viewer)[Face::Py as usize].clone();
        let before = top(&sky, at(0.0, 0.0));
        assert_eq!(shift_between(&before, &top(&sky, at(500.0, 0.0)), 50), -32);
        sky.layers[0].wind = DVec2::X * 25.0;
        assert_eq!(shift_between(&before, &top(&sky, Viewer { time: 10.0, ..at(0.0, 0.0) }), 50), 16);
    });
}

#[test]
fn the_sky_is_as_steady_far_out_and_after_a_month() {
    on_core(|gl| {
        let (mut sky, images) = plain_sky(detailed(256, 256), 128);
        sky.layers[0].tile = 8000.0;
        sky.layers[0].wind = DVec2::new(25.0, 0.0);
        let cube = |viewer| stacked(&bake(&gl.gpu, &sky, &images, viewer));
        // Both the distance and the wind's month are whole numbers of tiles. In f32 the step would be lost.
        let far = Viewer { time: 30.0 * 86_400.0, ..at(40_000_000.0 + 1.7, -40_000_000.0) };
        assert_eq!(cube(far), cube(at(1.7, 0.0)));
        assert_ne!(cube(far), cube(at(0.0, 0.0)));
    });
}

/// One mip level of each face. It leaves the cube map bound, as a host would.
pub fn read_level(gpu: &Gpu, sky: &Sky, level: u32) -> [RgbImage; 6] {
    let gl = gpu.gl();
    let width = sky.size() >> level;
    let texture = sky.texture().try_into().ok().map(glow::NativeTexture);
    Face::ALL.map(|face| {
        let mut image = image::RgbaImage::new(width, width);
        let target = glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32;
        let pixels = glow::PixelPackData::Slice(&mut image);
        // SAFETY: the image is as large as the level.
        unsafe {
            let framebuffer = gl.create_framebuffer().unwrap();
            gl.bind_texture(glow::TEXTURE_CUBE_MAP, texture);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                target,
                texture,
                level as i32,
            );
            gl.read_pixels(0, 0, width as i32, width as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
            gl.delete_framebuffer(framebuffer);
        }
        rgb(image)
    })
}

#[test]
fn the_dither_is_as_fine_at_the_far_side_of_a_large_face() {
    on_each(&[gl::CORE, gl::ES2], |gl| {
        let mut settings = gl::small_sky(2304);
        settings.layers.truncate(1);
        settings.layers[0].opacity = 0.0;
        let mut sky = Sky::new(&gl.gpu, &settings, &Default::default(), Options::default()).unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        let top = sky.read_faces()[Face::Py as usize].clone();
        // On a smooth sky an even dither makes a good third of all neighbours differ in each channel.
        for corner in [0, 1100, 2100] {
            let pixels = (corner..corner + 200).flat_map(|x| (corner..corner + 200).map(move |y| (x, y)));
            let differing = pixels.filter(|&(x, y)| top[(x, y)][0] != top[(x + 1, y)][0]).count();
            let share = differing as f64 / 40_000.0;
            assert!((0.27..0.45).contains(&share), "{share} at {corner}");
        }
    });
}

/// The mean step between each face's outermost sky texels and those across the edge.
fn step_across_edges(faces: &[RgbImage; 6]) -> f64 {
    let last = faces[0].width() - 1;
    let side = |i: usize| &faces[Face::SIDES[i % 4] as usize];
    let top = &faces[Face::Py as usize];
    let upright =
        (0..4).flat_map(|i| (0..=last / 2).map(move |y| gap(side(i)[(last, y)], side(i + 1)[(0, y)])));
    let level = (0..=last).flat_map(|k| {
        let above = [(0, k), (k, last), (last, last - k), (last - k, 0)];
        (0..4).map(move |i| gap(side(i)[(k, 0)], top[above[i]]))
    });
    let steps: Vec<u8> = upright.chain(level).collect();
    steps.iter().map(|&step| f64::from(step)).sum::<f64>() / steps.len() as f64
}

#[test]
fn shared_edge_texels_leave_no_step_on_any_level() {
    on_each(&[gl::OF_2004], |gl| {
        for gpu in [gl.gpu.clone(), gl.without(&[Feature::RenderToMips])] {
            let steps = |shared_edges| {
                let options = Options { smallest_mip: Some(4), shared_edges, ..Options::default() };
                let mut sky = Sky::new(&gpu, &gl::small_sky(256), &Default::default(), options).unwrap();
                sky.update(&at(0.0, 0.0)).and(sky.update(&at(900.0, 0.0))).unwrap();
                (0..=6).map(|level| step_across_edges(&read_level(&gpu, &sky, level))).collect::<Vec<_>>()
            };
            let standard = steps(false);
            let shared = steps(true);
            eprintln!("steps across edges: standard {standard:.1?}, shared {shared:.1?}");
            assert!(
                shared
                    .iter()
                    .zip(&standard)
                    .all(|(shared, standard)| *shared < 4.0 && *shared < 0.5 * standard)
            );
        }
    });
}

#[test]
fn the_heat_map_shows_the_error_on_the_legends_scale() {
    on_each(&[gl::CORE, gl::ES2], |gl| {
        let mut settings = gl::small_sky(64);
        settings.use_paper();
        let mut sky = Sky::new(
            &gl.gpu,
            &settings,
            &Default::default(),
            Options { paint: Paint::Error, ..Options::default() },
        )
        .unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        let choice = settings.mesh_choice(&settings.layers[0], 0.0);
        let mesh = choice.build();
        let wanted = RgbImage::from_fn(64, 32, |x, y| {
            let p = Face::Pz.direction((DVec2::new(x.into(), y.into()) + 0.5) / 32.0 - 1.0);
            let error = choice
                .shell
                .lift(reference::triangle_under(&mesh, p).unwrap()(p))
                .angle_between(p)
                .to_degrees();
            let place = (4.0 * heat_position(error as f32)).min(3.9999);
            Rgb(Colour::from_vec3(
                HEAT_COLOURS[place as usize].lerp(HEAT_COLOURS[place as usize + 1], place.fract()),
            )
            .0)
        });
        assert!(
            psnr(
                &image::imageops::crop_imm(&sky.read_faces()[Face::Pz as usize], 0, 0, 64, 32).to_image(),
                &wanted
            ) > 45.0
        );
    });
}

#[test]
fn without_anisotropy_one_mip_level_is_closer_to_a_supersampled_sky_than_two() {
    const SIZE: u32 = 256;
    const SAMPLES: u32 = 4;
    on_core(|gl| {
        let faces = |gpu, size| {
            let sky = SkySettings { plain: true, ..gl::small_sky(size) };
            bake(gpu, &sky, &Images::default(), at(300.0, 500.0))
        };
        let trilinear = gl.as_trilinear_gpu();
        let truth =
            faces(&trilinear, SAMPLES * SIZE).map(|face| image::imageops::thumbnail(&face, SIZE, SIZE));
        let [one, two] = [&gl.gpu, &trilinear].map(|gpu| faces(gpu, SIZE));
        for side in [Face::Px, Face::Nx, Face::Pz, Face::Nz].map(|face| face as usize) {
            let [of_one, of_two] = [&one, &two].map(|faces| psnr(&faces[side], &truth[side]));
            eprintln!("{of_one:.1} dB against {of_two:.1}");
            assert!(of_one > of_two);
        }
    });
}

#[test]
fn with_anisotropy_two_levels_are_blended() {
    on_core(|gl| {
        let gpu = gl.as_trilinear_gpu();
        let (mut sky, images) = plain_sky(detailed(256, 256), 192);
        sky.fill = Auto::Fixed(Colour(FILL));
        let viewer = at(0.0, 0.0);
        let mesh = sky.mesh_choice(&sky.layers[0], viewer.altitude).build();
        let wanted = reference::faces(&gpu, &sky, viewer, &mesh, &Mips::new(&detailed(256, 256)), Rgb(FILL));
        assert_close(&stacked(&bake(&gpu, &sky, &images, viewer)), &stacked(&wanted), 50.0, "trilinear");
    });
}
