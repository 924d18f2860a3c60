//! The C API, through programs in C. `tests/run.sh` builds and installs the library that they use.

use crate::suite::support::pictures::assert_close;
use crate::suite::support::program::{Folder, build_folder, succeeded};
use crate::suite::support::xvfb;
use std::path::Path;
use std::process::{Command, Output};

fn renews() -> bool {
    std::env::var_os("SKYCUBE_RENEW_REFERENCES").is_some()
}

/// Compiles `source` with the leak checker, into `program` in `folder`. `flags` are for the shell.
fn compile(folder: &Folder, source: &str, flags: &str) {
    let program = folder.path("program");
    let line =
        format!("cc -Wall -Wextra -Werror -fsanitize=leak {source} -o {} {flags} -lm", program.display());
    let installed = build_folder().join("capi/lib/pkgconfig");
    succeeded(Command::new("sh").args(["-c", &line]).env("PKG_CONFIG_PATH", installed).output().unwrap());
}

const SHARED: &str = "$(pkg-config --cflags --libs skycube glfw3 gl)";

/// Runs it on OpenGL 2.1. The driver has leaks of its own, so those are only reported.
fn run(folder: &Folder, arguments: &[&str]) -> Output {
    let (_server, display) = xvfb::server();
    image::RgbImage::from_pixel(2, 2, image::Rgb([0, 255, 0])).save(folder.path("green.png")).unwrap();
    let mut command = folder.program(folder.path("program"));
    command.args(arguments).stdin(std::fs::File::open(folder.path("green.png")).unwrap());
    command.envs(super::support::gl::LEGACY.env.iter().copied()).env("DISPLAY", display);
    command.env("LD_LIBRARY_PATH", build_folder().join("capi/lib")).env("LSAN_OPTIONS", "exitcode=0");
    command.output().unwrap()
}

/// The leaks that skycube allocated, in a run that succeeded.
fn leaks(output: Output) -> Vec<String> {
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    succeeded(output);
    assert!(!report.contains("fatal error"), "{report}");
    report
        .split("\n\n")
        .filter(|leak| leak.contains("leak of") && leak.contains("libskycube"))
        .map(String::from)
        .collect()
}

#[test]
fn the_header_is_generated_from_the_code() {
    let config = cbindgen::Config::from_file("src/capi/cbindgen.toml").unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/capi/mod.rs")
        .generate()
        .unwrap()
        .write(&mut header);
    if renews() {
        std::fs::write("src/capi/skycube.h", &header).unwrap();
    }
    let kept = std::fs::read_to_string("src/capi/skycube.h").unwrap();
    assert!(kept.lines().eq(String::from_utf8(header).unwrap().lines()), "run tests/renew-references.sh");
    succeeded(
        Command::new("c++")
            .args(["-fsyntax-only", "-Wall", "-Werror", "-xc++", "src/capi/skycube.h"])
            .output()
            .unwrap(),
    );
}

#[test]
fn each_function_works_and_refuses_and_nothing_leaks() {
    let folder = Folder::new();
    compile(&folder, "tests/capi.c", SHARED);
    assert_eq!(leaks(run(&folder, &[])), Vec::<String>::new());
    compile(&folder, "-DLEAK tests/capi.c", SHARED);
    assert!(!leaks(run(&folder, &[])).is_empty(), "the checker misses a sky that is never destroyed");
}

#[test]
fn the_static_library_does_as_well() {
    let folder = Folder::new();
    let archive = "$(pkg-config --cflags --libs --static skycube | sed s/-lskycube/-l:libskycube.a/)";
    compile(&folder, "tests/capi.c", &format!("{archive} $(pkg-config --libs glfw3 gl)"));
    assert!(
        !succeeded(Command::new("ldd").arg(folder.path("program")).output().unwrap()).contains("skycube")
    );
    succeeded(run(&folder, &[]));
}

#[test]
fn the_example_in_c_draws_its_flight_and_leaks_nothing() {
    let folder = Folder::new();
    compile(&folder, "examples/terrain.c", SHARED);
    for seconds in ["5", "70"] {
        assert_eq!(leaks(run(&folder, &[seconds, "drawn.ppm"])), Vec::<String>::new());
        succeeded(
            folder.program("convert").args(["drawn.ppm", "-scale", "25%", "drawn.png"]).output().unwrap(),
        );
        let reference = Path::new("tests/references").join(format!("terrain-{seconds}.png"));
        if renews() {
            folder.picture("drawn.png").save(&reference).unwrap();
        }
        assert_close(
            &folder.picture("drawn.png"),
            &image::open(reference).unwrap().into_rgb8(),
            45.0,
            seconds,
        );
    }
}
