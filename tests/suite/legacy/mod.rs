//! Mesa's real drivers for old chips, with no hardware. They compile and validate everything and draw nothing.

mod instructions;

use crate::gl::Precision;
use crate::sky::{Auto, Background, Encoding, ImageSource, MipFilter, Picture, Preset, Terrain};
use crate::suite::support::gl::{at, rerun, small_sky, variant};
use crate::suite::support::host;
use crate::suite::support::pictures::detailed;
use crate::suite::support::program::Folder;
use crate::{Images, Options, Sky, SkySettings};
use glow::HasContext;
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

/// Every shader variant that the program has.
#[rustfmt::skip]
const SHADERS: &[&str] = &[
    "backdrop", "clear_sky", "dots", "error ADAPTIVE", "error EXACT", "error PAPER", "glass", "glass ROUGH",
    "halve", "halve CUBE", "lines", "metal", "metal ROUGH", "panel", "photo ADAPTIVE", "photo EXACT", "photo PAPER",
    "plain ADAPTIVE", "plain EXACT", "plain PAPER", "probe", "relief ADAPTIVE", "relief EXACT", "relief PAPER",
    "sea", "sea MIRROR", "glitter", "glitter MIRROR", "foam", "sheen", "sheen ROUGH", "sprite",
    "cap", "cube", "globe", "moon", "moon BEFORE_CLOUDS", "stars", "stars BEFORE_CLOUDS", "veil",
    "error EXACT FLOOR", "photo EXACT FLOOR", "plain EXACT FLOOR", "relief EXACT FLOOR", "mist",
    "glass LOW", "metal LOW", "sheen LOW", "glass BALL LOW", "metal BALL LOW", "sheen BALL LOW",
    "glass BALL", "glass BALL ROUGH", "metal BALL", "metal BALL ROUGH", "sheen BALL", "sheen BALL ROUGH",
    "enlarge", "relief ADAPTIVE AT_KEYPOINTS", "shadow AT_KEYPOINTS", "shadow PHOTO", "shadow RELIEF", "shadow_map PHOTO", "shadow_map RELIEF", "ggx", "mean", "sun",
    "backdrop TO_LIGHT", "backdrop TO_LIGHT PLAIN", "sun LINEAR", "moon LINEAR", "stars LINEAR", "clear_sky LINEAR",
    "the example's terrain",
];

/// Runs `command` on a chip's driver, and returns whether it succeeded, and all that it printed.
fn try_on_chip(chip: &str, command: &mut Command) -> (bool, String) {
    let mesa = std::env::var("SKYCUBE_LEGACY_MESA").expect("tests/run.sh sets SKYCUBE_LEGACY_MESA");
    let (shim, variable, id) = chip
        .strip_prefix("NV")
        .map_or(("radeon", "RADEON_GPU_ID", chip), |id| ("nouveau", "NOUVEAU_CHIPSET", id));
    command
        .env("LD_LIBRARY_PATH", &mesa)
        .env("LD_PRELOAD", format!("{mesa}/lib{shim}_noop_drm_shim.so"))
        .env(variable, id);
    // The shim fails the request for fast multisampled clears without setting errno. If errno happens to hold
    // EAGAIN, libdrm then retries for ever.
    command.env("RADEON_DEBUG", "nocmask");
    let run = command
        .env("MESA_SHADER_CACHE_DISABLE", "true")
        .env_remove("LIBGL_ALWAYS_SOFTWARE")
        .env("SKYCUBE_LOG", "skycube=debug")
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
    (run.status.success(), text)
}

fn on_chip(chip: &str, command: &mut Command) -> String {
    let (succeeded, text) = try_on_chip(chip, command);
    assert!(succeeded, "{command:?}: {text}");
    text
}

/// The lines in which a driver complains. It links a shader that is too long without error, and says so only here.
fn complaints(log: &str) -> Vec<&str> {
    let marks = [
        "compiler error",
        "dummy shader",
        "skipping rendering",
        "r300: warning",
        "r300: implementation error",
        "r300 fp:",
        "r300 vp:",
        "nvfx",
        "nv30",
        "gl_invalid",
        "gl_out_of",
    ];
    log.lines().filter(|line| marks.iter().any(|mark| line.to_lowercase().contains(mark))).collect()
}

/// Each fragment shader's instructions, which follow its name in the log.
fn sizes_in(log: &str) -> BTreeMap<&str, Option<u32>> {
    let count = |part: &str| part.split_once("FS shader: ")?.1.split(' ').next()?.parse().ok();
    log.split("compiling ").skip(1).map(|part| (part.lines().next().unwrap(), count(part))).collect()
}

fn draws_everything(chip: &str) {
    let folder = Folder::new();
    detailed(300, 200).save(folder.path("photo.png")).unwrap();
    let object = |(shape, material, roughness)| {
        format!("[[objects]]\nshape = '{shape}'\nmaterial = '{material}'\nroughness = {roughness}\n")
    };
    let rough = [
        ("sphere", "gold", 0.5),
        ("sphere", "glass", 0.5),
        ("torus", "copper", 0.5),
        ("torus", "glass", 0.5),
        ("torus", "glass", 0.0),
    ];
    std::fs::write(folder.path("rough.toml"), rough.map(object).concat()).unwrap();

    let info = on_chip(chip, &mut folder.command("info"));
    let value = |name: &str| info.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
    assert!(
        value("renderer").ends_with(chip)
            && value("version").starts_with("2.1")
            && value("class") == "legacy",
        "{info}"
    );
    assert!(value("video memory").split(' ').next().unwrap().parse::<f64>().unwrap() <= 48.0, "{info}");

    let mut views = vec![
        "--panel --show-mesh".to_owned(),
        "--figure6".into(),
        "--outside".into(),
        "--cover 0.95".into(),
        "--density 32".into(),
        "--waves 0.8".into(),
        "--scene rough.toml".into(),
        "--scene rough.toml --position 0,0,300".into(),
        "--split static,exact".into(),
    ];
    views.extend(
        ["fair", "overcast", "sunset", "high-cirrus", "clear", "night", "fog", "paper"]
            .map(|preset| format!("--preset {preset}")),
    );
    for mapping in ["paper", "adaptive", "exact"] {
        views.extend(
            ["", "--sky photo.png", "--paint checker", "--paint error"]
                .map(|view| format!("--mapping {mapping} {view}")),
        );
    }
    views.extend(
        ["", "--sky photo.png", "--paint checker", "--paint error"]
            .map(|view| format!("--position 0,0,2100 {view}")),
    );
    let renders = views.iter().map(|view| format!("render --view 640x400 {view} -o out.png"));
    let others = [
        "bake --size 300 --sky photo.png -o sky.dds",
        "bake --size 64 --preset night -o sky.dds",
        "figures -o figures",
        "render --size 1024 -o out.png",
    ]
    .map(String::from);
    let mut log = info.clone();
    for arguments in renders.chain(others) {
        log += &on_chip(chip, &mut folder.command(&arguments));
    }
    log += &on_chip(chip, &mut rerun("host"));
    assert_eq!(complaints(&log), Vec::<&str>::new());

    // The table in the docs comes from here.
    let sizes = sizes_in(&log);
    eprintln!("{chip}, {}: {sizes:?}", value("video memory"));
    assert_eq!(sizes.keys().copied().collect::<BTreeSet<_>>(), SHADERS.iter().copied().collect());
}

/// The text of the string constant `name` in the C example.
fn shader_of_example(name: &str) -> String {
    let (_, rest) = include_str!("../../../examples/terrain.c").split_once(&format!("*{name} =")).unwrap();
    let pieces =
        rest.lines().skip(1).map_while(|line| line.split('"').nth(1).filter(|_| line.starts_with("    \"")));
    pieces.collect::<String>().replace("\\n", "\n")
}

/// What only a library host asks for.
fn draw_as_a_host() {
    env_logger::Builder::from_env("SKYCUBE_LOG").init();
    let context = crate::app::Headless::new(&Default::default()).unwrap();
    let gpu = context.gpu();
    let mut images = Images::default();
    images.insert("photo", Picture::new(detailed(64, 64)));
    let mut night = Preset::Night.settings();
    night.layers[1].image = ImageSource::File("photo".into());
    for (settings, mip_filter) in [(Preset::Paper.settings(), MipFilter::Box), (night, MipFilter::Ggx)] {
        let options = Options { smallest_mip: Some(1), mip_filter, ..Options::default() };
        let mut sky =
            Sky::new(gpu, &SkySettings { size: Auto::Fixed(256), ..settings }, &images, options).unwrap();
        let screen = host::Screen::new(gpu, [64; 2], Precision::Byte);
        let [view, projection] = host::camera(glam::Vec3::Y, glam::Vec3::Z, 60.0);
        sky.draw_background(&Background {
            view,
            projection,
            encoding: Encoding::Linear,
            ..Default::default()
        })
        .unwrap();
        let inputs = sky.shader_inputs(&Terrain::default()).unwrap();
        log::debug!("compiling the example's terrain");
        host::cover(
            gpu,
            &screen,
            host::link(gpu, &shader_of_example("VERTEX"), &shader_of_example("FRAGMENT")),
            &inputs,
        );
    }
    // Only a second update draws in parts.
    let options = Options { smallest_mip: Some(1), ..Options::default() };
    let mut sky = Sky::new(gpu, &small_sky(256), &images, options).unwrap();
    for east in [0.0, 1000.0] {
        sky.update_for(&at(east, 0.0), &Default::default()).unwrap();
    }
    gpu.check().unwrap();
}

fn check(chip: &str) {
    if variant().is_some() { draw_as_a_host() } else { draws_everything(chip) }
}

#[test]
fn the_radeon_x1450_takes_everything() {
    check("RV515");
}

#[test]
fn the_radeon_9700_takes_everything() {
    check("R300");
}

#[test]
fn the_geforce_6_takes_everything() {
    check("NV40");
}

#[test]
fn a_picture_that_does_not_fit_in_video_memory_is_an_error_and_replaces_nothing() {
    let folder = Folder::new();
    on_chip("RV515", &mut folder.command("bake --size 16 -o sky.dds"));
    let before = std::fs::read(folder.path("sky.dds")).unwrap();
    // The driver counts no pixels here, so it gets the limit of a 256 MB card, which is what the shim plays.
    // Rows are padded to a power of two, so 2300 takes over 200 MB.
    for arguments in [
        "bake --size 4096 -o sky.dds",
        "bake --size 2300 --plain -o sky.dds",
        "render --size 2048 --view 4096x4096 -o out.png",
        "render --size 2048 --view 4096x4096 --panel -o out.png",
    ] {
        let (succeeded, log) = try_on_chip("RV515", &mut folder.command(arguments));
        assert!(!succeeded && log.contains("too little video memory"), "{arguments}: {log}");
    }
    assert_eq!(folder.list(""), ["sky.dds"]);
    assert!(std::fs::read(folder.path("sky.dds")).unwrap() == before);
}

#[test]
fn a_shader_that_is_too_long_is_caught() {
    if variant().is_none() {
        return assert!(!complaints(&on_chip("R300", &mut rerun("too long"))).is_empty());
    }
    let context = crate::app::Headless::new(&Default::default()).unwrap();
    let steps = "c = fract(c * c + 0.3);".repeat(80);
    let gl = context.gpu().gl();
    let source = format!("void main() {{ vec4 c = gl_FragCoord; {steps} gl_FragColor = c; }}");
    // SAFETY: every name is made just above its use.
    unsafe {
        let program = gl.create_program().unwrap();
        let shader = gl.create_shader(glow::FRAGMENT_SHADER).unwrap();
        gl.shader_source(shader, &source);
        gl.compile_shader(shader);
        gl.attach_shader(program, shader);
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "the driver no longer hides the failure");
    }
}
