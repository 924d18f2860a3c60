//! Long random use, and a driver that fails.

use crate::app::Session;
use crate::gl::Framebuffer;
use crate::scene::{Pace, Settings, Stage};
use crate::sky::{Auto, ImageSource, Picture};
use crate::suite::scene::CHANGES;
use crate::suite::support::gl::{self, on_each};
use crate::suite::support::hooks::{Hook, real};
use crate::suite::support::pictures::{detailed, psnr};
use crate::suite::support::program::Folder;
use crate::{Gpu, Images};
use glow::HasContext;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many textures, buffers, framebuffers and renderbuffers the driver says there are.
fn live_objects(gpu: &Gpu) -> usize {
    let gl = gpu.gl();
    // SAFETY: these queries take any number.
    let kinds = |name| unsafe {
        [
            gl.is_texture(glow::NativeTexture(name)),
            gl.is_buffer(glow::NativeBuffer(name)),
            gl.is_framebuffer(glow::NativeFramebuffer(name)),
            gl.is_renderbuffer(glow::NativeRenderbuffer(name)),
        ]
    };
    (1..200_000).filter_map(NonZeroU32::new).flat_map(kinds).filter(|&alive| alive).count()
}

#[test]
fn thousands_of_random_changes_leak_nothing() {
    on_each(&[gl::CORE, gl::OF_2004], |gl| {
        let gpu = &gl.gpu;
        let (sky, mut images) = gl::plain_sky(detailed(64, 64), 16);
        let mut base = Settings { sky: crate::SkySettings { plain: false, ..sky }, ..Settings::default() };
        // With the mesh shown, the first picture has made every kind of object that is kept for later.
        base.compare.mesh = true;
        let mut stage = Stage::new(gpu, Pace::Live).unwrap();
        let mut draw = |settings: &Settings, images: &Images, size| {
            gl::render_on(&mut stage, gpu, settings, images, size)
        };
        let first = draw(&base, &images, [64, 48]);
        let before = (live_objects(gpu), gpu.usage().objects);

        let steps = prop::collection::vec((0..CHANGES.len() + 12, 1..70_u32, 1..70_u32), 2000);
        let mut settings = base.clone();
        for (choice, a, b) in
            steps.new_tree(&mut TestRunner::new(crate::suite::support::seeded(1))).unwrap().current()
        {
            match choice.checked_sub(CHANGES.len()) {
                None => CHANGES[choice].1(&mut settings),
                Some(0..3) => settings.sky.size = Auto::Fixed(a),
                Some(3) => settings.sky.density = Auto::Fixed(1 + a / 4),
                Some(4..8) => {
                    images.insert("swapped", Picture::new(detailed(16 + a, b)));
                    settings.sky.layers[0].image = ImageSource::File("swapped".into());
                }
                Some(_) => settings = base.clone(),
            }
            // The built-in images are large, and preparing them is not what this is about.
            settings
                .sky
                .layers
                .iter_mut()
                .filter(|layer| layer.image.path().is_none())
                .for_each(|layer| layer.image = base.sky.layers[0].image.clone());
            draw(&settings, &images, [a, b]);
            gpu.check().unwrap();
        }
        assert!(psnr(&draw(&base, &images, [64, 48]), &first) > 50.0);
        assert_eq!((live_objects(gpu), gpu.usage().objects), before);
        drop(stage);
        assert_eq!((live_objects(gpu), gpu.usage()), (0, Default::default()));
    });
}

/// What fails next.
static FAULT: AtomicUsize = AtomicUsize::new(0);
const NO_MEMORY: usize = 1;
const ERROR_PENDING: usize = 2;
const INCOMPLETE: usize = 3;

fn next_fault(from: usize, to: usize) -> bool {
    FAULT.compare_exchange(from, to, Relaxed, Relaxed).is_ok()
}

extern "system" fn tex_parameter(target: u32, name: u32, value: i32) {
    next_fault(NO_MEMORY, ERROR_PENDING);
    // SAFETY: this is its type.
    unsafe { real::<extern "system" fn(u32, u32, i32)>(c"glTexParameteri")(target, name, value) };
}

extern "system" fn get_error() -> u32 {
    if next_fault(ERROR_PENDING, 0) {
        glow::OUT_OF_MEMORY
    } else {
        // SAFETY: this is its type.
        unsafe { real::<extern "system" fn() -> u32>(c"glGetError")() }
    }
}

extern "system" fn framebuffer_status(target: u32) -> u32 {
    if next_fault(INCOMPLETE, 0) {
        glow::FRAMEBUFFER_UNSUPPORTED
    } else {
        // SAFETY: this is its type.
        unsafe { real::<extern "system" fn(u32) -> u32>(c"glCheckFramebufferStatus")(target) }
    }
}

#[test]
fn the_last_good_sky_stays_when_a_change_fails() {
    on_each(&[gl::CORE, gl::LEGACY], |gl| {
        let fakes: [Hook; 3] = [
            (c"glTexParameteri", tex_parameter as _),
            (c"glGetError", get_error as _),
            (c"glCheckFramebufferStatus", framebuffer_status as _),
        ];
        // SAFETY: the fakes have the signatures of the functions that they stand for.
        let gpu = unsafe { gl.hooked(&fakes, &[]) };
        let good = Settings { sky: gl::small_sky(64), ..Settings::default() };
        let folder = Folder::new();
        std::fs::write(folder.path("empty.png"), b"").unwrap();
        let target = Framebuffer::offscreen(&gpu, [1000, 600]).unwrap();
        let mut session =
            Session::new(&gpu, good.clone(), Images::default(), Pace::Still, target.size()).unwrap();
        let sky_of = |session: &mut Session| {
            session.draw_still(&target, 1.0).unwrap();
            image::imageops::crop_imm(&target.read_picture(), 350, 0, 300, 300).to_image()
        };
        let before = sky_of(&mut session);

        for (fault, words) in
            [(NO_MEMORY, "out of memory"), (INCOMPLETE, "cannot draw into"), (0, "empty.png")]
        {
            FAULT.store(fault, Relaxed);
            if fault == 0 {
                session.open(&folder.path("empty.png"))
            } else {
                session.settings.sky.size = Auto::Fixed(128)
            }
            assert_eq!(sky_of(&mut session), before);
            assert!(session.fault().unwrap().contains(words), "{:?}", session.fault());
            assert_eq!(session.settings, good);
        }
        // A file dropped on the window takes this same way in.
        detailed(64, 64).save(folder.path("good.png")).unwrap();
        session.open(&folder.path("good.png"));
        assert!(psnr(&sky_of(&mut session), &before) < 20.0 && session.fault().is_none());
    });
}
