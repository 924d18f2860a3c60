//! What other drivers do, played by llvmpipe: the shader text that they get, and their ways of failing.

use crate::gl::{Draw, Feature, Framebuffer, Geometry, GlError, Uniforms, shader, uniforms};
use crate::mapping::Mapping;
use crate::scene::Settings;
use crate::sky::{Paint, Preset, SkyError};
use crate::suite::support::gl::ReadFaces;
use crate::suite::support::gl::{self, at, bake, on_each, render, small_sky};
use crate::suite::support::hooks::{Hook, editing_shaders, posing_as, real};
use crate::suite::support::pictures::{assert_close, detailed, stacked};
use crate::{Images, Options, Sky};
use glam::{Mat4, Vec2, Vec4};
use std::cell::{Cell, RefCell};

const VIEW: [u32; 2] = [240, 150];

thread_local! {
    static SOURCES: RefCell<Vec<String>> = RefCell::default();
    static SHORT_OF_MEMORY: Cell<bool> = const { Cell::new(false) };
    static READ_FAILS: Cell<bool> = const { Cell::new(false) };
}

/// A hook that keeps each shader's text in `SOURCES`.
fn keeping_sources() -> Hook {
    editing_shaders(|text| {
        SOURCES.with_borrow_mut(|sources| sources.push(text.into()));
        text.into()
    })
}

/// Scenes that between them use every shader of the sky and the stage.
fn scenes() -> (Vec<Settings>, Images) {
    let (photo, images) = gl::plain_sky(detailed(64, 64), 64);
    let lit_photo = crate::SkySettings { plain: false, ..photo.clone() };
    let sunset = crate::SkySettings { size: photo.size, ..Preset::Sunset.settings() };
    let mut scenes = Vec::new();
    for mapping in Mapping::ALL {
        for (sky, paint) in [
            (&photo, Paint::Clouds),
            (&photo, Paint::Error),
            (&lit_photo, Paint::Clouds),
            (&sunset, Paint::Clouds),
        ] {
            let mut scene =
                Settings { sky: crate::SkySettings { mapping, ..sky.clone() }, ..Settings::default() };
            scene.compare.paint = paint;
            scene.compare.mesh = mapping == Mapping::Adaptive;
            if mapping == Mapping::Exact {
                scene.objects.iter_mut().for_each(|object| object.roughness = 0.4);
            }
            scenes.push(scene);
        }
    }
    (scenes, images)
}

#[test]
fn the_shader_text_that_a_gpu_gets_draws_the_same_pictures() {
    on_each(&[gl::CORE, gl::OF_2004, gl::ES2], |gl| {
        let hooks = [posing_as(c"A GPU", c""), keeping_sources()];
        // SAFETY: the hooks have the signatures of their functions.
        let gpu = unsafe { gl.hooked(&hooks, &[Feature::Anisotropy]) };
        let (scenes, images) = scenes();
        for (index, scene) in scenes.iter().enumerate() {
            let [got, wanted] = [&gpu, &gl.gpu].map(|gpu| render(gpu, scene, &images, VIEW));
            assert_close(&got, &wanted, 45.0, &format!("scene {index} as a GPU on {}", gl.kind.name));
        }
        let sources = SOURCES.take();
        for variant in ["PAPER", "ADAPTIVE", "EXACT", "MIRROR", "ROUGH"] {
            assert!(sources.iter().any(|text| text.contains(&format!("\n#define {variant}\n"))), "{variant}");
        }
        for main in
            ["plain", "relief", "photo", "error", "glitter", "metal", "glass", "sheen", "lines", "dots"]
        {
            let file = std::fs::read_to_string(format!("shaders/{main}.glsl")).unwrap();
            assert!(sources.iter().any(|text| text.ends_with(&file)), "{main}");
        }
        assert!(!sources.iter().any(|text| text.contains("relayed_")));
    });
}

#[test]
fn only_llvmpipe_gets_uniforms_as_varyings() {
    on_each(&[gl::CORE], |gl| {
        for (renderer, relayed) in [
            (c"llvmpipe (LLVM 15.0.6, 256 bits)", true),
            (c"Apple Software Renderer", false),
            (c"D3D12 (Microsoft Basic Render Driver)", false),
            (c"ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device))", false),
            (c"ANGLE (Mesa, llvmpipe (LLVM 15.0.6, 256 bits))", false),
        ] {
            let hooks = [posing_as(renderer, c""), keeping_sources()];
            // SAFETY: the hooks have the signatures of their functions.
            bake(&unsafe { gl.hooked(&hooks, &[]) }, &small_sky(8), &Images::default(), at(0.0, 0.0));
            assert_eq!(SOURCES.take().iter().any(|text| text.contains("relayed_")), relayed, "{renderer:?}");
        }
    });
}

#[test]
fn a_uniform_with_no_field_of_its_type_is_refused_when_its_shader_links() {
    uniforms! {
        struct Right {
            camera: Mat4,
            aside: Vec2,
            colour: Vec4,
        }
    }
    uniforms! {
        struct WrongType {
            camera: Mat4,
            aside: Vec2,
            colour: f32,
        }
    }
    uniforms! {
        struct Lacking {
            camera: Mat4,
            colour: Vec4,
        }
    }
    fn draw<U: Uniforms>(gpu: &crate::Gpu, uniforms: U) -> Result<(), GlError> {
        let target = Framebuffer::offscreen(gpu, [1; 2])?;
        let _host = gpu.borrow_state();
        target.pass().draw(Draw::new(&shader!(=> "lines"), &Geometry::whole_viewport(gpu)?, &uniforms))
    }
    on_each(&[gl::ES2], |gl| {
        let camera = Mat4::IDENTITY;
        let message = |outcome: Result<(), GlError>| outcome.unwrap_err().to_string();
        assert!(
            message(draw(&gl.gpu, WrongType { camera, aside: Vec2::ZERO, colour: 1.0 })).contains("u_colour")
        );
        assert!(message(draw(&gl.gpu, Lacking { camera, colour: Vec4::ONE })).contains("u_aside"));
        draw(&gl.gpu, Right { camera, aside: Vec2::ZERO, colour: Vec4::ONE }).unwrap();
    });
}

#[test]
fn anisotropy_sharpens_distant_clouds_and_its_fallback_draws_the_same_sky() {
    on_each(&[gl::CORE], |gl| {
        let (settings, images) = gl::plain_sky(detailed(256, 256), 128);
        let [with, without] = [&[][..], &[Feature::Anisotropy]].map(|features| {
            // SAFETY: the hook has the signature of its function.
            let gpu = unsafe { gl.hooked(&[posing_as(c"A GPU", c"")], features) };
            assert_eq!(gpu.caps().has(Feature::Anisotropy), features.is_empty());
            bake(&gpu, &settings, &images, at(0.0, 0.0))
        });
        // The detail along the rows just above the horizon, which trilinear filtering blurs away.
        let detail = |faces: &[image::RgbImage; 6]| -> u32 {
            let steps = (48..60).flat_map(|y| (1..128).map(move |x| (x, y)));
            steps.map(|(x, y)| u32::from(faces[0][(x, y)][0].abs_diff(faces[0][(x - 1, y)][0]))).sum()
        };
        let trilinear = bake(&gl.as_trilinear_gpu(), &settings, &images, at(0.0, 0.0));
        assert!(detail(&with) > detail(&trilinear) * 11 / 10);
        assert_close(&stacked(&without), &stacked(&with), 30.0, "without anisotropy");
    });
}

/// Drops every draw into a cube map, as a driver that is short of memory does.
extern "system" fn draw_elements(mode: u32, count: i32, kind: u32, offset: usize) {
    // SAFETY: these are their types, and each query writes one value.
    unsafe {
        let query =
            real::<extern "system" fn(u32, u32, u32, &mut i32)>(c"glGetFramebufferAttachmentParameteriv");
        let mut face = 0;
        query(
            glow::FRAMEBUFFER,
            glow::COLOR_ATTACHMENT0,
            glow::FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
            &mut face,
        );
        if face == 0 || !SHORT_OF_MEMORY.get() {
            real::<extern "system" fn(u32, i32, u32, usize)>(c"glDrawElements")(mode, count, kind, offset);
        }
    }
}

#[test]
fn a_draw_that_the_driver_drops_is_an_error() {
    on_each(&[gl::LEGACY], |gl| {
        let query = c"glGetFramebufferAttachmentParameteriv";
        // SAFETY: the hooks have the signatures of their functions.
        let gpu =
            unsafe { gl.hooked(&[(c"glDrawElements", draw_elements as _), (query, gl.load(query))], &[]) };
        let (settings, images) = gl::plain_sky(detailed(64, 64), 1100);
        let mut sky = Sky::new(&gpu, &settings, &images, Options::default()).unwrap();
        SHORT_OF_MEMORY.set(true);
        for _ in 0..2 {
            assert!(matches!(
                sky.update(&at(0.0, 0.0)),
                Err(SkyError::Gl(GlError::NotDrawn { megabytes: 55 }))
            ));
        }
        // Where there is room, finding that out leaves no mark.
        SHORT_OF_MEMORY.set(false);
        assert!(sky.update(&at(0.0, 0.0)).unwrap());
        let probed = sky.read_faces();
        assert!(probed == bake(&gpu, &settings, &images, at(0.0, 0.0)));
    });
}

extern "system" fn get_error() -> u32 {
    if READ_FAILS.take() {
        glow::OUT_OF_MEMORY
    } else {
        // SAFETY: this is its type.
        unsafe { real::<extern "system" fn() -> u32>(c"glGetError")() }
    }
}

#[test]
fn a_failed_read_back_is_reported_even_after_more_has_been_allocated() {
    on_each(&[gl::CORE], |gl| {
        // SAFETY: the hook has the signature of its function.
        let gpu = unsafe { gl.hooked(&[(c"glGetError", get_error as _)], &[]) };
        let mut sky = Sky::new(&gpu, &small_sky(8), &Images::default(), Options::default()).unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        READ_FAILS.set(true);
        sky.read_faces();
        bake(&gpu, &small_sky(8), &Images::default(), at(0.0, 0.0));
        assert!(gpu.check().unwrap_err().to_string().contains("out of memory"));
        gpu.check().unwrap();
    });
}
