//! What a frame costs on the paper's card: each shader's pixels on llvmpipe, times its instructions on the real driver.

use super::{on_chip, sizes_in};
use crate::Images;
use crate::app::{DEFAULT_VIEW, Headless};
use crate::figures::timing::VELOCITY;
use crate::gl::{Class, Framebuffer, Gpu};
use crate::scene::{Pace, Settings, Stage};
use crate::suite::support::gl::{self, Gl, on_each, rerun, variant};
use crate::suite::support::hooks::{Hook, real};
use glow::HasContext;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::ffi::c_void;

const MOST_INSTRUCTIONS: f64 = 25e6;
/// The flight is sampled in this many stretches, this many seconds apart, so that some are in a cloud's shadow.
const STRETCHES: u32 = 6;
const APART: f64 = 7.0;
/// Each has this many frames, at 60 a second.
const FRAMES: u32 = 24;
/// The driver copies pixels with a shader like ours for that.
const COPY: &str = "sprite";

/// Calls `frame` with what draws each frame that counts.
fn fly(gpu: &Gpu, mut frame: impl FnMut(&mut dyn FnMut())) {
    let mut stage = Stage::new(gpu, Pace::Live).unwrap();
    let target = Framebuffer::offscreen(gpu, DEFAULT_VIEW).unwrap();
    let mut scene = Settings::default();
    let mut draw = |seconds: f64| {
        scene.viewer = scene.viewer.after(seconds, VELOCITY);
        stage.update(&scene, &Images::default(), DEFAULT_VIEW).unwrap();
        stage.draw(&scene, &target).unwrap();
        assert_eq!(stage.skies().next().unwrap().size(), 512);
    };
    for _ in 0..STRETCHES {
        draw(APART);
        (0..FRAMES).for_each(|_| frame(&mut || draw(1.0 / 60.0)));
    }
}

thread_local! {
    /// The last shader that the log named, each program's name, and the program in use.
    static COMPILING: RefCell<String> = RefCell::default();
    static NAMES: RefCell<HashMap<u32, String>> = RefCell::default();
    static IN_USE: Cell<u32> = const { Cell::new(0) };
    /// While pixels are counted: the query that does it.
    static QUERY: RefCell<Option<(Gpu, glow::Query)>> = const { RefCell::new(None) };
    static PIXELS: RefCell<BTreeMap<String, u64>> = RefCell::default();
}

struct Names;

impl log::Log for Names {
    fn enabled(&self, _: &log::Metadata) -> bool {
        false
    }

    fn log(&self, record: &log::Record) {
        if let Some(name) = record.args().to_string().strip_prefix("compiling ") {
            COMPILING.set(name.into());
        }
    }

    fn flush(&self) {}
}

fn count(name: &str, pixels: u32) {
    if QUERY.with_borrow(Option::is_some) {
        PIXELS.with_borrow_mut(|all| *all.entry(name.into()).or_default() += u64::from(pixels));
    }
}

extern "system" fn link_program(program: u32) {
    NAMES.with_borrow_mut(|names| names.insert(program, COMPILING.take()));
    // SAFETY: this is its type.
    unsafe { real::<extern "system" fn(u32)>(c"glLinkProgram")(program) }
}

extern "system" fn use_program(program: u32) {
    IN_USE.set(program);
    // SAFETY: this is its type.
    unsafe { real::<extern "system" fn(u32)>(c"glUseProgram")(program) }
}

extern "system" fn draw_elements(mode: u32, indices: i32, kind: u32, first: *const c_void) {
    // SAFETY: this is its type, and the query is alive.
    let pixels = QUERY.with_borrow(|query| unsafe {
        let draw = || {
            real::<extern "system" fn(u32, i32, u32, *const c_void)>(c"glDrawElements")(
                mode, indices, kind, first,
            )
        };
        let Some((gpu, query)) = query else {
            draw();
            return 0;
        };
        gpu.gl().begin_query(glow::SAMPLES_PASSED, *query);
        draw();
        gpu.gl().end_query(glow::SAMPLES_PASSED);
        gpu.gl().get_query_parameter_u32(*query, glow::QUERY_RESULT)
    });
    NAMES.with_borrow(|names| count(&names[&IN_USE.get()], pixels));
}

type Blit = extern "system" fn(i32, i32, i32, i32, i32, i32, i32, i32, u32, u32);
extern "system" fn blit(
    a: i32,
    b: i32,
    c: i32,
    d: i32,
    x: i32,
    y: i32,
    right: i32,
    top: i32,
    mask: u32,
    filter: u32,
) {
    count(COPY, ((right - x) * (top - y)) as u32);
    // SAFETY: this is its type.
    unsafe { real::<Blit>(c"glBlitFramebuffer")(a, b, c, d, x, y, right, top, mask, filter) }
}

type CopyIn = extern "system" fn(u32, i32, i32, i32, i32, i32, i32, i32);
extern "system" fn copy_in(target: u32, level: i32, a: i32, b: i32, x: i32, y: i32, width: i32, height: i32) {
    count(COPY, (width * height) as u32);
    // SAFETY: this is its type.
    unsafe { real::<CopyIn>(c"glCopyTexSubImage2D")(target, level, a, b, x, y, width, height) }
}

/// Each shader's mean pixels in a frame.
fn pixels_of_a_frame(gl: &Gl) -> BTreeMap<String, f64> {
    log::set_logger(&Names).unwrap();
    log::set_max_level(log::LevelFilter::Debug);
    let hooks: [Hook; 5] = [
        (c"glLinkProgram", link_program as _),
        (c"glUseProgram", use_program as _),
        (c"glDrawElements", draw_elements as _),
        (c"glBlitFramebuffer", blit as Blit as _),
        (c"glCopyTexSubImage2D", copy_in as CopyIn as _),
    ];
    // SAFETY: each hook has its function's signature.
    let gpu = unsafe { gl.as_x1450(&hooks) };
    assert_eq!(gpu.caps().class, Class::Legacy);
    // SAFETY: it takes no arguments.
    let query = unsafe { gl.gpu.gl().create_query() }.unwrap();
    fly(&gpu, |draw| {
        QUERY.set(Some((gl.gpu.clone(), query)));
        draw();
        QUERY.set(None);
    });
    PIXELS
        .take()
        .into_iter()
        .map(|(name, pixels)| (name, pixels as f64 / f64::from(STRETCHES * FRAMES)))
        .collect()
}

#[test]
fn a_frame_in_flight_takes_at_most_25_million_instructions_on_the_x1450() {
    if variant().as_deref() == Some("on the chip") {
        env_logger::Builder::from_env("SKYCUBE_LOG").init();
        return fly(Headless::new(&Default::default()).unwrap().gpu(), |draw| draw());
    }
    on_each(&[gl::LEGACY], |gl| {
        let log = on_chip("RV515", &mut rerun("on the chip"));
        let sizes = sizes_in(&log);
        let pixels = pixels_of_a_frame(gl);
        assert!(pixels.values().sum::<f64>() > f64::from(DEFAULT_VIEW[0] * DEFAULT_VIEW[1]));
        let mut total = 0.0;
        for (name, pixels) in pixels {
            let size = f64::from(sizes[name.as_str()].unwrap());
            eprintln!("{name:<30}{pixels:>8.0} pixels × {size:>2} = {:>5.2} million", pixels * size / 1e6);
            total += pixels * size;
        }
        eprintln!("{:.1} million instructions", total / 1e6);
        assert!(total <= MOST_INSTRUCTIONS, "{total}");
    });
}
