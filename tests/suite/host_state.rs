//! A host's OpenGL state neither spoils the sky nor is disturbed by it.

use crate::gl::Feature;
use crate::scene::Settings;
use crate::suite::support::gl::ReadFaces;
use crate::suite::support::gl::{self, Gl, at, bake, on_each, render, small_sky};
use crate::suite::support::pictures::stacked;
use crate::{Gpu, Images, Options, Sky};
use glow::HasContext;

/// Calls the first of these functions that the context advertises, if any, and gives `Some` if there was one.
macro_rules! call {
    ($context:expr, $names:expr, $($argument:expr => $type:ty),*) => {{
        let found = $names.into_iter().map(|name| $context.load(name)).find(|address| !address.is_null());
        type Function = extern "system" fn($($type),*);
        found.map(|address| std::mem::transmute::<*const std::ffi::c_void, Function>(address)($($argument),*))
    }};
}

const MAP_COLOR: u32 = 0x0D10;
const RED_SCALE: u32 = 0x0D14;
const BLUE_BIAS: u32 = 0x0D1B;
const FILTER_CONTROL: u32 = 0x8500;
const PACK_INVERT_MESA: u32 = 0x8758;

const SWITCHES: [u32; 6] =
    [glow::BLEND, glow::SCISSOR_TEST, glow::CULL_FACE, glow::DEPTH_TEST, glow::STENCIL_TEST, glow::DITHER];

/// Leaves the context as an untidy host might.
fn make_odd(gpu: &Gpu) {
    let gl = gpu.gl();
    let caps = gpu.caps();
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
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, gl.create_framebuffer().ok());
        }
    }
    gpu.check().unwrap();
}

/// The same, with the state that only some contexts have, often through an extension.
fn make_odder(context: &Gl) {
    let gl = context.gpu.gl();
    let caps = context.gpu.caps();
    // SAFETY: each call is made only on contexts that have it, with its own signature.
    unsafe {
        call!(context, [c"glDisablei", c"glDisableIndexedEXT"], glow::BLEND => u32, 1 => u32);
        call!(context, [c"glColorMaski", c"glColorMaskIndexedEXT"], 1 => u32, 1 => u8, 0 => u8, 0 => u8, 0 => u8);
        call!(context, [c"glBlendFunci", c"glBlendFunciARB"], 1 => u32, glow::ONE => u32, glow::SRC_COLOR => u32);
        call!(context, [c"glBlendEquationi", c"glBlendEquationiARB"], 1 => u32, glow::MAX => u32);
        for index in 0..2 {
            let names = [c"glViewportIndexedf", c"glViewportIndexedfOES"];
            call!(context, names, index => u32, 0.5 + index as f32 => f32, 2.0 => f32, 9.0 => f32, 9.0 => f32);
        }
        let names = [c"glScissorIndexed", c"glScissorIndexedOES"];
        if call!(context, names, 1 => u32, 4 => i32, 3 => i32, 2 => i32, 1 => i32).is_some() {
            call!(context, [c"glDisablei", c"glDisableIndexedEXT"], glow::SCISSOR_TEST => u32, 1 => u32);
        }
        call!(context, [c"glClipControl", c"glClipControlEXT"], glow::UPPER_LEFT => u32, glow::ZERO_TO_ONE => u32);
        if caps.version.es {
            gl.depth_range_f32(1.0, 0.0);
            gl.clear_depth_f32(0.0);
        } else {
            gl.depth_range_f64(1.0, 0.0);
            gl.clear_depth_f64(0.0);
        }
        call!(context, [c"glDepthRangeIndexed"], 1 => u32, 0.25 => f64, 0.5 => f64);
        for location in 0..3 {
            call!(context, [c"glVertexAttribDivisor", c"glVertexAttribDivisorARB"], location => u32, 1 => u32);
        }
        if !context.load(c"glBindSampler").is_null() {
            (0..3).for_each(|unit| gl.bind_sampler(unit, gl.create_sampler().ok()));
        }
        if caps.has_extension("GL_EXT_unpack_subimage") {
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 5000);
            gl.pixel_store_i32(glow::UNPACK_SKIP_ROWS, 3);
        }
        if caps.has_extension("GL_MESA_pack_invert") {
            gl.pixel_store_i32(PACK_INVERT_MESA, 1);
        }
        if !caps.version.es || caps.has_extension("GL_EXT_clip_cull_distance") {
            let count = gl.get_parameter_i32(glow::MAX_CLIP_DISTANCES) as u32;
            (0..count).for_each(|index| gl.enable(glow::CLIP_DISTANCE0 + index));
        }
        if caps.compatibility {
            for (name, value) in [(RED_SCALE, 0.5), (BLUE_BIAS, 0.25), (MAP_COLOR, 1.0)] {
                call!(context, [c"glPixelTransferf"], name => u32, value => f32);
            }
            for unit in 0..4 {
                gl.active_texture(glow::TEXTURE0 + unit);
                call!(context, [c"glTexEnvf"], FILTER_CONTROL => u32, glow::TEXTURE_LOD_BIAS => u32, 4.0 => f32);
            }
            // A plane that has everything behind it.
            let plane = [0.0, 0.0, 0.0, -1.0];
            let last = glow::CLIP_DISTANCE0 + gl.get_parameter_i32(glow::MAX_CLIP_DISTANCES) as u32 - 1;
            call!(context, [c"glClipPlane"], last => u32, &plane => &[f64; 4]);
        }
    }
    context.gpu.check().unwrap();
}

/// The answer to every query that the context knows, on each of four texture units, and the vertex arrays.
fn snapshot(context: &Gl) -> Vec<(u32, [f32; 16])> {
    let gl = context.gpu.gl();
    let mut state = Vec::new();
    // Lists of formats can be any length, and the rest change by themselves.
    let unsafe_or_restless = [0x86A3, 0x87FF, 0x8DF8, 0x8E28, 0x9049, 0x904A, 0x904B, 0x87FB, 0x87FC, 0x87FD];
    // SAFETY: no other query writes more than a matrix, and an unknown one only sets an error.
    unsafe {
        let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
        for unit in [active, glow::TEXTURE0, glow::TEXTURE1, glow::TEXTURE2] {
            gl.active_texture(unit);
            for name in (0x0B00..0x0E00)
                .chain(0x3000..0x3008)
                .chain(0x8000..0x9000)
                .chain([glow::CLIP_ORIGIN, glow::CLIP_DEPTH_MODE])
                .filter(|name| !unsafe_or_restless.contains(name))
            {
                let mut values = [0.0; 16];
                gl.get_parameter_f32_slice(name, &mut values);
                state.extend((gl.get_error() == glow::NO_ERROR).then_some((name, values)));
            }
            if context.gpu.caps().compatibility {
                let mut values = [0.0; 16];
                let name = glow::TEXTURE_LOD_BIAS;
                call!(context, [c"glGetTexEnvfv"], FILTER_CONTROL => u32, name => u32, &mut values => &mut [f32; 16]);
                state.push((name, values));
            }
        }
        gl.active_texture(active);
        let indexed = [
            glow::BLEND,
            glow::COLOR_WRITEMASK,
            glow::BLEND_DST_RGB,
            glow::BLEND_EQUATION_RGB,
            glow::VIEWPORT,
            glow::SCISSOR_BOX,
            glow::DEPTH_RANGE,
        ];
        for name in indexed {
            let mut values = [0; 16];
            let names = [c"glGetIntegeri_v", c"glGetIntegerIndexedvEXT"];
            call!(context, names, name => u32, 1 => u32, &mut values => &mut [i32; 16]);
            state.extend(
                (gl.get_error() == glow::NO_ERROR).then_some((name, values.map(|value| value as f32))),
            );
        }
        let mut second_scissors = [0.0; 16];
        if !context.load(c"glIsEnabledi").is_null() {
            let is_enabled: extern "system" fn(u32, u32) -> u8 =
                std::mem::transmute(context.load(c"glIsEnabledi"));
            second_scissors[0] = is_enabled(glow::SCISSOR_TEST, 1).into();
        }
        state.extend((gl.get_error() == glow::NO_ERROR).then_some((glow::SCISSOR_TEST, second_scissors)));
        for (location, name) in (1..3).flat_map(|location| {
            [0x8622, 0x8623, 0x8624, 0x8625, 0x886A, 0x889F, 0x88FE].map(|name| (location, name))
        }) {
            let mut values = [0.0; 16];
            let query: extern "system" fn(u32, u32, *mut f32) =
                std::mem::transmute(context.load(c"glGetVertexAttribfv"));
            query(location, name, values.as_mut_ptr());
            state.extend((gl.get_error() == glow::NO_ERROR).then_some((name, values)));
        }
    }
    state
}

fn check_odd_state(gl: &Gl, without: &[Feature]) {
    let settings = small_sky(33);
    let images = Images::default();
    let options = Options::default();
    let mut scene = Settings { sky: small_sky(128), ..Settings::default() };
    scene.objects[0].roughness = 0.5;
    let gpu = gl.without(without);
    let wanted = stacked(&bake(&gpu, &settings, &images, at(70.0, 0.0)));
    let wanted_scene = render(&gpu, &scene, &images, [160, 90]);
    make_odd(&gl.gpu);
    make_odder(gl);
    let colour = crate::gl::Framebuffer::offscreen(&gpu, [8; 2]).unwrap();
    let texture = Some(colour.texture().id());
    // SAFETY: the host's framebuffer is bound, and the texture is alive.
    unsafe {
        gpu.gl().framebuffer_texture_2d(
            glow::FRAMEBUFFER,
            glow::COLOR_ATTACHMENT0,
            glow::TEXTURE_2D,
            texture,
            0,
        )
    };
    let before = snapshot(gl);
    assert!(before.len() > 300);
    let unchanged = |step: &str| {
        gl.gpu.check().unwrap();
        let changed: Vec<_> =
            snapshot(gl).into_iter().zip(&before).filter(|(now, was)| now != *was).collect();
        assert!(changed.is_empty(), "{step} changed {changed:x?}");
    };
    let with_mips = Options { smallest_mip: Some(1), ..options };
    let mut sky = Sky::new(&gl.without(without), &small_sky(64), &images, with_mips).unwrap();
    unchanged("new");
    sky.update(&at(0.0, 0.0)).unwrap();
    unchanged("update");
    sky.configure(&settings, &images, options)
        .and(sky.update(&at(0.0, 0.0)))
        .and(sky.update(&at(70.0, 0.0)))
        .unwrap();
    assert!(stacked(&sky.read_faces()) == wanted, "the sky is spoilt");
    unchanged("configure and read");
    let ggx = Options { mip_filter: crate::sky::MipFilter::Ggx, ..options };
    sky.configure(&settings, &images, ggx).and(sky.shader_inputs(&Default::default())).unwrap();
    unchanged("the inputs of a host's shader");
    let [view, projection] = super::support::host::camera(glam::Vec3::Y, glam::Vec3::Z, 60.0);
    let depth = crate::sky::Depth::Reversed;
    let background = crate::sky::Background { view, projection, depth, ..Default::default() };
    sky.draw_background(&background).unwrap();
    unchanged("the background");
    drop(sky);
    unchanged("drop");
    assert!(render(&gpu, &scene, &images, [160, 90]) == wanted_scene, "the scene is spoilt");
    unchanged("the scene");
}

#[test]
fn odd_host_state_neither_spoils_the_sky_nor_is_disturbed() {
    on_each(&gl::ALL, |gl| check_odd_state(gl, &[]));
}

#[test]
fn nor_does_it_without_vertex_arrays() {
    on_each(&[gl::LEGACY, gl::ES3], |gl| check_odd_state(gl, &[Feature::VertexArrays]));
}

#[test]
fn a_current_program_that_the_host_has_deleted_stays_current_where_pipelines_can_hold_it() {
    on_each(&[gl::CORE, gl::LEGACY, gl::OF_2004, gl::ES2, gl::ES3], |context| {
        let gl = context.gpu.gl();
        let stages = [
            (glow::VERTEX_SHADER, "#version 100\nvoid main() { gl_Position = vec4(0.0); }"),
            (glow::FRAGMENT_SHADER, "#version 100\nvoid main() { gl_FragColor = vec4(0.0); }"),
        ];
        // SAFETY: every name is made just above its use.
        unsafe {
            let program = gl.create_program().unwrap();
            for (kind, source) in stages {
                let shader = gl.create_shader(kind).unwrap();
                let version = if context.gpu.caps().compatibility { "120" } else { "100" };
                gl.shader_source(shader, &source.replace("100", version));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            gl.use_program(Some(program));
            gl.delete_program(program);
            context.gpu.check().unwrap();

            let mut sky =
                Sky::new(&context.gpu, &small_sky(8), &Images::default(), Options::default()).unwrap();
            sky.update(&at(0.0, 0.0)).unwrap();
            let wanted = if context.kind.name == gl::OF_2004.name { 0 } else { program.0.get() };
            assert_eq!(gl.get_parameter_i32(glow::CURRENT_PROGRAM) as u32, wanted);
            gl.use_program(None);
            assert!(!gl.is_program(program), "it goes when the host is done with it");
        }
    });
}
