//! A host's own drawing, in raw OpenGL.

use crate::Gpu;
use crate::gl::{Framebuffer, Precision, Rect};
use crate::sky::ShaderInputs;
use glam::{Mat3, Mat4, Vec3};
use glow::HasContext;
use image::Rgba32FImage;

/// A framebuffer that is left bound, as a host's would be.
pub struct Screen(pub Framebuffer, Precision);

impl Screen {
    pub fn new(gpu: &Gpu, size: [u32; 2], precision: Precision) -> Self {
        let screen =
            Self(Framebuffer::offscreen_of(gpu, size, precision).unwrap().with_depth(1).unwrap(), precision);
        screen.0.pass().clear(glam::Vec4::ZERO);
        screen
    }

    /// Bottom row first.
    pub fn read(&self) -> Rgba32FImage {
        match self.1 {
            Precision::Half => self.0.read_float_area(Rect::of(self.0.size())),
            Precision::Byte => image::DynamicImage::from(self.0.read_rows()).into_rgba32f(),
        }
    }
}

/// A right-handed view toward `ahead`, and a lens that sees `degrees` each way.
pub fn camera(ahead: Vec3, up: Vec3, degrees: f32) -> [Mat4; 2] {
    let right = ahead.cross(up).normalize();
    let turn = Mat3::from_cols(right, right.cross(ahead), -ahead).transpose();
    [Mat4::from_mat3(turn), glam::camera::rh::proj::opengl::perspective(degrees.to_radians(), 1.0, 0.1, 1e3)]
}

/// Links two stages, each after skycube's functions.
pub fn link(gpu: &Gpu, vertex: &str, fragment: &str) -> glow::Program {
    let gl = gpu.gl();
    let caps = gpu.caps();
    let [before_vertex, before_fragment] = match (caps.version.es, caps.compatibility) {
        (true, _) => ["#version 100\nprecision highp float;\n"; 2],
        (_, true) => ["#version 120\n"; 2],
        _ => [
            "#version 150\n#define attribute in\n#define varying out\n",
            "#version 150\n#define varying in\n#define texture2D texture\n#define textureCube texture\nout vec4 result;\n",
        ],
    };
    let fragment = fragment
        .replace("gl_FragColor", if before_fragment.contains("result") { "result" } else { "gl_FragColor" });
    let stages = [
        (glow::VERTEX_SHADER, [before_vertex, ShaderInputs::GLSL_VERTEX, vertex]),
        (glow::FRAGMENT_SHADER, [before_fragment, ShaderInputs::GLSL_FRAGMENT, &fragment]),
    ];
    // SAFETY: every name is made just above its use.
    unsafe {
        let program = gl.create_program().unwrap();
        for (kind, sources) in stages {
            let shader = gl.create_shader(kind).unwrap();
            gl.shader_source(shader, &sources.concat());
            gl.compile_shader(shader);
            assert!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        program
    }
}

/// A program that runs `body` for each pixel, with `vec2 clip` as its place.
pub fn per_pixel(gpu: &Gpu, body: &str) -> glow::Program {
    let vertex = "attribute vec2 corner; varying vec2 clip; void main() { clip = corner; gl_Position = vec4(corner, 0.0, 1.0); }";
    link(gpu, vertex, &format!("varying vec2 clip; void main() {{ {body} }}"))
}

/// Draws `program` all over `screen`.
pub fn cover(gpu: &Gpu, screen: &Screen, program: glow::Program, inputs: &ShaderInputs) {
    let _host = gpu.borrow_state();
    let gl = gpu.gl();
    screen.0.pass().bind();
    let textures = [
        ("skycube_sky", glow::TEXTURE_CUBE_MAP, inputs.sky),
        ("skycube_air", glow::TEXTURE_CUBE_MAP, inputs.air),
        ("skycube_shadows", glow::TEXTURE_2D, inputs.shadows),
    ];
    // SAFETY: the buffer holds the three corners that are drawn.
    unsafe {
        gl.use_program(Some(program));
        gl.uniform_4_f32_slice(
            gl.get_uniform_location(program, "skycube").as_ref(),
            inputs.values.as_flattened(),
        );
        for (unit, (name, target, texture)) in (0..).zip(textures) {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(target, texture.try_into().ok().map(glow::NativeTexture));
            gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit as i32);
        }
        let buffer = gl.create_buffer().unwrap();
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        let corners = [-1_f32, -1.0, 3.0, -1.0, -1.0, 3.0];
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&corners), glow::STATIC_DRAW);
        gl.enable_vertex_attrib_array(0);
        gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, 0, 0);
        gl.disable_vertex_attrib_array(1);
        gl.disable_vertex_attrib_array(2);
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        gl.delete_buffer(buffer);
    }
}

pub fn colour_at(picture: &Rgba32FImage, x: u32, y: u32) -> Vec3 {
    Vec3::from_slice(&picture[(x, y)].0)
}
