//! Real contexts. Mesa reads its overrides once in a process, so each context gets a process of its own.

use crate::app::{Api, Headless, Request};
use crate::gl::{Feature, Framebuffer};
use crate::scene::{Pace, Settings, Stage};
use crate::sky::{Auto, ImageSource, Picture, Volume, Wrap};
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use gl_generator::{Fallbacks, Profile, Registry};
use image::{RgbImage, RgbaImage};
use std::collections::HashSet;
use std::ffi::{CStr, c_void};
use std::process::Command;

#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub api: Api,
    pub env: &'static [(&'static str, &'static str)],
}

const GL_2_1: (&str, &str) = ("MESA_GL_VERSION_OVERRIDE", "2.1");
const GLSL_120: (&str, &str) = ("MESA_GLSL_VERSION_OVERRIDE", "120");
pub const CORE: Kind = Kind { name: "core", api: Api::Core, env: &[] };
pub const LEGACY: Kind = Kind { name: "2.1", api: Api::Legacy, env: &[GL_2_1, GLSL_120] };
pub const OF_2004: Kind =
    Kind { name: "2004", api: Api::Legacy, env: &[GL_2_1, GLSL_120, ("MESA_EXTENSION_MAX_YEAR", "2004")] };
pub const ES2: Kind = Kind { name: "es2", api: Api::Es2, env: &[("MESA_GLES_VERSION_OVERRIDE", "2.0")] };
/// ES 2.0 with few of its extensions: no mips to draw into, and only 16-bit indices.
pub const BARE_ES2: Kind = Kind {
    name: "bare-es2",
    api: Api::Es2,
    env: &[("MESA_GLES_VERSION_OVERRIDE", "2.0"), ("MESA_EXTENSION_MAX_YEAR", "2004")],
};
pub const ES3: Kind = Kind { name: "es3", api: Api::Es2, env: &[] };
/// llvmpipe under another name, so that it gets the shader text and the paths of a GPU.
pub const AS_GPU: Kind = Kind { name: "as-gpu", api: Api::Core, env: &[("force_gl_renderer", "A GPU")] };
pub const ALL: [Kind; 7] = [CORE, LEGACY, OF_2004, ES2, BARE_ES2, ES3, AS_GPU];

/// The extensions whose functions the library or the tests may call.
const DESKTOP_EXTENSIONS: &[&str] = &[
    "GL_ARB_clip_control",
    "GL_ARB_draw_buffers_blend",
    "GL_ARB_framebuffer_object",
    "GL_ARB_instanced_arrays",
    "GL_ARB_sampler_objects",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_vertex_array_object",
    "GL_ARB_viewport_array",
    "GL_EXT_draw_buffers2",
    "GL_EXT_framebuffer_object",
];
const ES_EXTENSIONS: &[&str] = &[
    "GL_EXT_clip_control",
    "GL_EXT_separate_shader_objects",
    "GL_OES_draw_buffers_indexed",
    "GL_OES_viewport_array",
];

/// Whether to use the machine's GPU. Otherwise the tests use llvmpipe.
pub fn on_hardware() -> bool {
    std::env::var_os("SKYCUBE_TEST_GPU").is_some()
}

/// The command that runs the calling test again, as the variant `name`.
pub fn rerun(name: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", std::thread::current().name().unwrap(), "--nocapture"])
        .env("SKYCUBE_TEST_VARIANT", name);
    command
}

pub fn variant() -> Option<String> {
    std::env::var("SKYCUBE_TEST_VARIANT").ok()
}

/// Runs `test` on each kind of context, and fails on any OpenGL error.
pub fn on_each(kinds: &[Kind], test: impl Fn(&Gl)) {
    if let Some(name) = variant() {
        let gl = Gl::new(*kinds.iter().find(|kind| kind.name == name).unwrap());
        test(&gl);
        return gl.gpu.check().unwrap();
    }
    for kind in kinds {
        let software = if on_hardware() { "0" } else { "1" };
        let run = rerun(kind.name)
            .envs(kind.env.iter().copied())
            .env("LIBGL_ALWAYS_SOFTWARE", software)
            .output()
            .unwrap();
        let out = String::from_utf8_lossy(&run.stdout);
        let err = String::from_utf8_lossy(&run.stderr);
        assert!(run.status.success() && out.contains(" 1 passed"), "on {}:\n{err}{out}", kind.name);
        eprint!("{err}");
    }
}

pub fn on_core(test: impl Fn(&Gl)) {
    on_each(&[CORE], test);
}

pub struct Gl {
    pub gpu: Gpu,
    pub kind: Kind,
    advertised: HashSet<String>,
    context: Headless,
}

impl Gl {
    fn new(kind: Kind) -> Self {
        let context = Headless::new(&Request { api: kind.api, without: Vec::new() }).unwrap();
        let caps = context.gpu().caps();
        if !on_hardware() {
            let renderer = if kind.name == AS_GPU.name { "A GPU" } else { "llvmpipe" };
            assert!(caps.renderer.contains(renderer), "{}", caps.renderer);
            let overridden = kind.env.iter().any(|(name, _)| name.ends_with("VERSION_OVERRIDE"));
            assert_eq!(caps.version.number.0 == 2, overridden, "{}", caps.version_text);
        }
        // Mesa serves calls that it does not advertise, so Khronos's registry says which to hand out.
        let (api, extensions): (_, &[&str]) = match caps.version.es {
            true => (gl_generator::Api::Gles2, ES_EXTENSIONS),
            false => (gl_generator::Api::Gl, DESKTOP_EXTENSIONS),
        };
        let extensions: Vec<_> = extensions.iter().copied().filter(|name| caps.has_extension(name)).collect();
        let version = (caps.version.number.0 as u8, caps.version.number.1 as u8);
        let registry = Registry::new(api, version, Profile::Compatibility, Fallbacks::None, extensions);
        let advertised = registry.cmds.iter().map(|command| format!("gl{}", command.proto.ident)).collect();
        let mut gl = Self { gpu: context.gpu().clone(), kind, advertised, context };
        gl.gpu = gl.without(&[]);
        gl
    }

    /// A loader that withholds every function that the context does not advertise.
    pub fn load(&self, name: &CStr) -> *const c_void {
        if self.advertised.contains(name.to_str().unwrap()) {
            self.context.load(name)
        } else {
            std::ptr::null()
        }
    }

    /// The context with `features` unused. Anisotropy is always off, since no reference can model a GPU's.
    pub fn without(&self, features: &[Feature]) -> Gpu {
        // SAFETY: the context is current for as long as the test runs.
        unsafe {
            Gpu::from_loader_without(|name| self.load(name), &[features, &[Feature::Anisotropy]].concat())
        }
        .unwrap()
    }
}

/// A plain, windless sky of one flat, repeated image, with faces `size` wide.
pub fn plain_sky(image: RgbaImage, size: u32) -> (SkySettings, Images) {
    let mut sky = SkySettings { plain: true, ..small_sky(size) };
    let mut images = Images::default();
    images.insert("test", Picture::new(image));
    sky.show_only(ImageSource::File("test".into()));
    sky.layers[0].wrap = Wrap::Repeat;
    sky.layers[0].wind = glam::DVec2::ZERO;
    sky.layers[0].projection = crate::sky::Projection::Flat;
    (sky, images)
}

/// The default sky with faces `size` wide, and flat.
pub fn small_sky(size: u32) -> SkySettings {
    SkySettings { size: Auto::Fixed(size), volume: Volume::Off, ..SkySettings::default() }
}

pub fn at(east: f64, north: f64) -> Viewer {
    Viewer { position: glam::DVec2::new(east, north), ..Viewer::default() }
}

pub fn bake(gpu: &Gpu, settings: &SkySettings, images: &Images, viewer: Viewer) -> [RgbImage; 6] {
    let mut sky = Sky::new(gpu, settings, images, Options::default()).unwrap();
    sky.update(&viewer).unwrap();
    sky.read_faces()
}

pub fn render_on(
    stage: &mut Stage,
    gpu: &Gpu,
    settings: &Settings,
    images: &Images,
    size: [u32; 2],
) -> RgbImage {
    let target = Framebuffer::offscreen(gpu, size).unwrap();
    stage.update(settings, images, size).unwrap();
    stage.draw(settings, &target).unwrap();
    target.read_picture()
}

pub fn render(gpu: &Gpu, settings: &Settings, images: &Images, size: [u32; 2]) -> RgbImage {
    render_on(&mut Stage::new(gpu, Pace::Still).unwrap(), gpu, settings, images, size)
}

/// The cube map's largest level as the bytes that it holds.
pub trait ReadFaces {
    fn read_faces(&self) -> [RgbImage; 6];
}

impl ReadFaces for Sky {
    fn read_faces(&self) -> [RgbImage; 6] {
        let cube = self.read();
        crate::mapping::Face::ALL.map(|face| crate::mapping::to_srgb(cube.face(face)))
    }
}
