//! The library inside someone else's OpenGL program.

use crate::support::gl::{self, at, bake, on_each, small_sky};
use crate::support::pictures::stacked;
use crate::support::program::{Folder, succeeded};
use glow::HasContext;
use skycube::gl::{Feature, GlError};
use skycube::sky::{Auto, ImageSource, SkyError};
use skycube::{Gpu, Images, Options, Sky, SkySettings};

const SWITCHES: [u32; 6] =
    [glow::BLEND, glow::SCISSOR_TEST, glow::CULL_FACE, glow::DEPTH_TEST, glow::STENCIL_TEST, glow::DITHER];

/// Leaves the context as an untidy host might.
fn make_odd(gpu: &Gpu) {
    let (gl, caps) = (gpu.gl(), gpu.caps());
    // SAFETY: each call is made only on contexts that have it, with names that were just made.
    unsafe {
        SWITCHES.into_iter().for_each(|name| gl.enable(name));
        gl.scissor(1, 2, 3, 4);
        gl.viewport(5, 6, 7, 8);
        gl.blend_func_separate(glow::DST_COLOR, glow::ZERO, glow::SRC_ALPHA, glow::ONE);
        gl.blend_equation(glow::FUNC_REVERSE_SUBTRACT);
        gl.color_mask(false, true, false, true);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.depth_func(glow::NEVER);
        gl.clear_color(0.25, 0.5, 0.75, 0.5);
        [glow::PACK_ALIGNMENT, glow::UNPACK_ALIGNMENT]
            .into_iter()
            .for_each(|name| gl.pixel_store_i32(name, 8));
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        gl.bind_renderbuffer(glow::RENDERBUFFER, gl.create_renderbuffer().ok());
        if caps.has(Feature::VertexArrays) {
            gl.bind_vertex_array(gl.create_vertex_array().ok());
        }
        for location in 0..3 {
            gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
            gl.vertex_attrib_pointer_f32(location, 4, glow::SHORT, true, 24, 8);
            gl.enable_vertex_attrib_array(location);
        }
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, gl.create_buffer().ok());
        for unit in 0..4 {
            gl.active_texture(glow::TEXTURE0 + unit);
            [glow::TEXTURE_2D, glow::TEXTURE_CUBE_MAP]
                .into_iter()
                .for_each(|target| gl.bind_texture(target, gl.create_texture().ok()));
        }
        if !caps.version.es {
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE);
            gl.enable(glow::COLOR_LOGIC_OP);
            [glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_ROWS, glow::PACK_SKIP_PIXELS]
                .into_iter()
                .for_each(|name| gl.pixel_store_i32(name, 3));
            [glow::PIXEL_PACK_BUFFER, glow::PIXEL_UNPACK_BUFFER]
                .into_iter()
                .for_each(|target| gl.bind_buffer(target, gl.create_buffer().ok()));
        }
        if caps.version.at_least((3, 3), (3, 0)) {
            gl.enable(glow::RASTERIZER_DISCARD);
            gl.bind_sampler(0, gl.create_sampler().ok());
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, gl.create_framebuffer().ok());
        }
    }
    gpu.check().unwrap();
}

/// The answer to every query that the context knows, on each of four texture units, and the vertex arrays.
fn snapshot(context: &gl::Gl) -> Vec<(u32, [f32; 16])> {
    let (gl, mut state) = (context.gpu.gl(), Vec::new());
    // Lists of formats can be any length, and the rest change by themselves.
    let unsafe_or_restless = [0x86A3, 0x87FF, 0x8DF8, 0x8E28, 0x9049, 0x904A, 0x904B, 0x87FB, 0x87FC, 0x87FD];
    // SAFETY: no other query writes more than a matrix, and an unknown one only sets an error.
    unsafe {
        let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
        for unit in [active, glow::TEXTURE0, glow::TEXTURE1, glow::TEXTURE2] {
            gl.active_texture(unit);
            for name in
                (0x0B00..0x0E00).chain(0x8000..0x9000).filter(|name| !unsafe_or_restless.contains(name))
            {
                let mut values = [0.0; 16];
                gl.get_parameter_f32_slice(name, &mut values);
                state.extend((gl.get_error() == glow::NO_ERROR).then_some((name, values)));
            }
        }
        gl.active_texture(active);
        for (location, name) in (1..3).flat_map(|location| {
            [0x8622, 0x8623, 0x8624, 0x8625, 0x886A, 0x889F].map(|name| (location, name))
        }) {
            let mut values = [0.0; 16];
            let query: extern "system" fn(u32, u32, *mut f32) =
                std::mem::transmute(context.load(c"glGetVertexAttribfv"));
            query(location, name, values.as_mut_ptr());
            state.push((name, values));
        }
    }
    state
}

#[test]
fn odd_host_state_neither_spoils_the_sky_nor_is_disturbed() {
    on_each(&gl::ALL, |gl| {
        let (settings, images, options) = (small_sky(33), Images::default(), Options::default());
        let wanted = stacked(&bake(&gl.gpu, &settings, &images, at(70.0, 0.0)));
        make_odd(&gl.gpu);
        let before = snapshot(gl);
        assert!(before.len() > 300);
        let unchanged = |step: &str| {
            gl.gpu.check().unwrap();
            let changed: Vec<_> =
                snapshot(gl).into_iter().zip(&before).filter(|(now, was)| now != *was).collect();
            assert!(changed.is_empty(), "{step} changed {changed:x?}");
        };
        let mut sky =
            Sky::new(&gl.without(&[]), &small_sky(64), &images, Options { smallest_mip: Some(1), ..options })
                .unwrap();
        unchanged("new");
        sky.update(&at(0.0, 0.0)).unwrap();
        unchanged("update");
        sky.configure(&settings, &images, options)
            .and(sky.update(&at(0.0, 0.0)))
            .and(sky.update(&at(70.0, 0.0)))
            .unwrap();
        assert_eq!(stacked(&sky.read_faces()), wanted);
        unchanged("configure and read");
        drop(sky);
        unchanged("drop");
    });
}

#[test]
fn a_refused_change_leaves_the_sky_as_it_was() {
    on_each(&[gl::CORE], |gl| {
        let (gpu, good, images) = (gl.without(&[Feature::LargeTextures]), small_sky(32), Images::default());
        let mut sky = Sky::new(&gpu, &good, &images, Options::default()).unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        let before = (sky.read_faces(), gpu.usage());
        let mut unloaded = good.clone();
        unloaded.show_only(ImageSource::File("nowhere.png".into()));
        let mut refusal = |settings| sky.configure(&settings, &images, Options::default()).unwrap_err();
        assert!(matches!(refusal(unloaded), SkyError::NotLoaded(_)));
        assert!(matches!(refusal(SkySettings { layers: vec![], ..good.clone() }), SkyError::Invalid(_)));
        assert!(matches!(
            refusal(SkySettings { size: Auto::Fixed(4096), haze: 1.0, ..good }),
            SkyError::Gl(GlError::TooLarge { limit: 2048, .. })
        ));
        assert!(sky.update(&at(f64::NAN, 0.0)).is_err());
        sky.redraw(&at(0.0, 0.0)).unwrap();
        assert!((sky.read_faces(), gpu.usage()) == before);
    });
}

#[test]
fn a_host_may_leave_the_cube_map_bound_across_a_change_of_size() {
    on_each(&[gl::CORE], |gl| {
        let mut sky = Sky::new(&gl.gpu, &small_sky(16), &Images::default(), Options::default()).unwrap();
        crate::cube::read_level(&gl.gpu, &sky, 0);
        sky.configure(&small_sky(32), &Images::default(), Options::default()).unwrap();
        assert!(gl.gpu.check().is_ok());
    });
}

#[test]
fn a_loader_with_no_context_is_an_error() {
    // SAFETY: the loader returns only null.
    assert!(matches!(unsafe { Gpu::from_loader(|_| std::ptr::null()) }, Err(GlError::NoContext)));
}

#[test]
fn the_example_sees_the_sky_change_as_it_flies() {
    let example =
        std::path::Path::new(env!("CARGO_BIN_EXE_skycube")).with_file_name("examples").join("embed");
    let printed =
        succeeded(Folder::new().program(example).output().expect("run `cargo build --example embed` first"));
    let shares: Vec<f64> =
        printed.lines().map(|line| line.split([' ', '%']).nth(3).unwrap().parse().unwrap()).collect();
    assert!(
        shares.len() == 3 && shares[0] != shares[1] && shares.iter().all(|share| (5.0..80.0).contains(share)),
        "{printed}"
    );
}

#[test]
fn without_default_features_there_is_no_windowing_imgui_or_clap() {
    let arguments = ["tree", "--locked", "--no-default-features", "--edges", "normal", "--prefix", "none"];
    let tree = succeeded(std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap());
    assert!(
        tree.contains("glow") && !["winit", "glutin", "imgui", "clap"].iter().any(|name| tree.contains(name)),
        "{tree}"
    );
}
