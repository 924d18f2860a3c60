//! The real window, on X11 and Wayland.

use crate::app::Input;
use crate::scene::Settings;
use crate::suite::support::gl;
use crate::suite::support::pictures::{detailed, psnr};
use crate::suite::support::program::{Folder, Running, assert_refused, succeeded, wait_for};
use crate::suite::support::xvfb::{
    self, CONSENT_BUTTON, DENSITY_SLIDER, Desktop, EXPORT_BUTTON, SKY_IMAGE_FIELD,
};
use glam::DVec2;
use std::time::Duration;
use winit::keyboard::KeyCode;

#[test]
fn a_user_travels_drags_the_density_resizes_and_quits() {
    for kind in [gl::CORE, gl::OF_2004, gl::ES2] {
        let api = clap::ValueEnum::to_possible_value(&kind.api).unwrap();
        let mut desktop = Desktop::open(&format!("--wind 0,0 --gl {}", api.get_name()), 1.0, kind.env);
        let sky = |desktop: &mut Desktop| {
            image::imageops::crop_imm(&desktop.screenshot(), 400, 0, 500, 300).to_image()
        };
        let before = sky(&mut desktop);
        assert_eq!(sky(&mut desktop), before);
        desktop.hold("w");
        assert!(psnr(&sky(&mut desktop), &before) < 55.0, "travel did not move the sky on {}", kind.name);
        desktop.hold("e");
        desktop.drag(DENSITY_SLIDER, [170, DENSITY_SLIDER[1]]);
        desktop.drag([700, 300], [600, 350]);
        desktop.act("click 4");

        let Settings { sky, viewer, camera, travel, .. } = desktop.settings();
        assert!(
            viewer.position.y > 1.0 && viewer.position.x.abs() < 1e-6 && viewer.altitude > 1.0,
            "{viewer:?}"
        );
        assert!((20..50).contains(&sky.density.fixed().unwrap()), "{:?}", sky.density);
        assert!(
            (camera.yaw - 9.2).abs() < 0.5 && (camera.pitch - 12.6).abs() < 0.5 && travel.speed > 250.0,
            "{camera:?} {travel:?}"
        );

        for size in ["1 1", "1590 40", "30 900"] {
            desktop.act(&format!("windowsize {} {size}", desktop.window));
        }
        desktop.act(
            &(0..30)
                .map(|step| format!("windowsize {} {} {} ", desktop.window, 220 + 20 * step, 20 + 20 * step))
                .collect::<String>(),
        );
        assert_eq!(desktop.screenshot().dimensions(), (800, 600));
        desktop.quit();
    }
}

#[test]
fn clicks_land_at_a_fractional_scale_and_typing_does_not_steer() {
    let mut desktop = Desktop::open("", 1.5, &[]);
    detailed(64, 64).save(desktop.folder.path("wasd.png")).unwrap();
    desktop.open_files_tab();
    desktop.click(SKY_IMAGE_FIELD);
    desktop.hold("w");
    for step in ["key ctrl+a", "type wasd.png", "key Return"] {
        desktop.act(step);
    }
    let image = desktop.folder.path("wasd.png").canonicalize().unwrap();
    let settings = wait_for("the image", || {
        Some(desktop.settings()).filter(|settings| settings.sky.layers[0].image.path() == Some(&image))
    });
    assert_eq!((settings.viewer.position, settings.travel.paused), (DVec2::ZERO, false));
    desktop.quit();
}

#[test]
fn the_panel_exports_and_asks_before_replacing_a_file() {
    let mut desktop = Desktop::open("--wind 0,0", 1.0, &[]);
    let path = desktop.folder.path("sky.dds");
    std::fs::write(&path, "mine").unwrap();
    desktop.open_files_tab();
    desktop.click(EXPORT_BUTTON);
    desktop.settle();
    assert_eq!(std::fs::read(&path).unwrap(), b"mine");
    desktop.click(CONSENT_BUTTON);
    let exported = wait_for("the export", || std::fs::read(&path).ok().filter(|bytes| bytes != b"mine"));
    desktop.folder.run("bake --size 64 --wind 0,0 --volume off -o baked.dds");
    assert!(exported == std::fs::read(desktop.folder.path("baked.dds")).unwrap());
}

#[test]
fn keys_go_by_place_and_let_go_with_the_focus() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    desktop.act("key shift");
    desktop.client("setxkbmap fr");
    // The key at QWERTY's W, which is Z on this layout.
    desktop.act("keydown 25");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.act(&format!("windowfocus {}", root.trim()));
    let stopped = desktop.settings().viewer.position;
    assert!(stopped.y > 1.0);
    assert_eq!(desktop.settings().viewer.position, stopped);
}

#[test]
fn a_still_or_hidden_window_draws_no_frames() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    let comes_to_rest = |desktop: &Desktop| {
        let quiet = |_: &i32| {
            let before = xvfb::frames(&desktop.folder);
            std::thread::sleep(Duration::from_millis(1500));
            xvfb::frames(&desktop.folder) == before
        };
        (0..20).any(|attempt| quiet(&attempt))
    };
    desktop.xdotool(&format!("windowunmap --sync {}", desktop.window));
    assert!(comes_to_rest(&desktop), "while hidden");
    desktop.act(&format!("windowmap --sync {0} windowfocus --sync {0}", desktop.window));
    desktop.xdotool("key p");
    assert!(comes_to_rest(&desktop), "while paused");
    desktop.act("key p");
    desktop.quit();
}

#[test]
fn a_long_pause_is_no_leap() {
    let mut input = Input::default();
    let mut settings = Settings::default();
    input.key(KeyCode::KeyD, true);
    input.advance(&mut settings, 3600.0);
    assert!(
        (1.0..=62.5).contains(&settings.viewer.position.x) && settings.viewer.time <= 0.25,
        "{:?}",
        settings.viewer
    );
}

#[test]
fn the_window_starts_on_wayland() {
    let folder = Folder::new();
    let runtime = folder.path("").display().to_string();
    let mut weston = folder.program("weston");
    weston.args([
        "--backend=headless-backend.so",
        "--socket=test",
        "--use-pixman",
        "--no-config",
        "--log=weston.log",
    ]);
    let _weston = Running(weston.env("XDG_RUNTIME_DIR", &runtime).spawn().unwrap());
    wait_for("weston", || folder.path("test").exists().then_some(()));
    let mut app = xvfb::launch(&folder, "", &[("XDG_RUNTIME_DIR", &runtime), ("WAYLAND_DISPLAY", "test")]);
    wait_for("frames", || (xvfb::frames(&folder) > 10 || app.0.try_wait().unwrap().is_some()).then_some(()));
    assert!(
        xvfb::frames(&folder) > 10 && !xvfb::log(&folder).contains("not shown"),
        "{}",
        xvfb::log(&folder)
    );
}

#[test]
fn headless_commands_use_a_hidden_window_where_there_is_no_egl() {
    let folder = Folder::new();
    let (_server, display) = xvfb::server();
    folder.run("bake --size 32 -o egl.png");
    let mut command = folder.command("bake --size 32 -o hidden.png");
    succeeded(
        command
            .env("DISPLAY", display)
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent.json")
            .output()
            .unwrap(),
    );
    assert_eq!(folder.picture("hidden.png"), folder.picture("egl.png"));
}

#[test]
fn a_desktop_that_will_not_do_gets_one_message() {
    let folder = Folder::new();
    let (_server, display) = xvfb::server();
    // An empty file that shadows a library makes it as good as missing.
    std::fs::create_dir(folder.path("lib")).unwrap();
    for name in ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"] {
        std::fs::write(folder.path("lib").join(name), "").unwrap();
    }
    let old = [("MESA_GL_VERSION_OVERRIDE", "1.1"), ("MESA_GLES_VERSION_OVERRIDE", "1.1")];
    for (env, words) in [
        (&[("DISPLAY", "unix:4321")][..], "cannot open a window on DISPLAY=unix:4321"),
        (&[("WAYLAND_DISPLAY", "nowhere"), ("XDG_RUNTIME_DIR", "/nonexistent")], "WAYLAND_DISPLAY=nowhere"),
        (&[("LD_LIBRARY_PATH", "lib")], "libxkbcommon-x11"),
        (&old, "found OpenGL 1.1"),
    ] {
        assert_refused(
            folder.command("").env("DISPLAY", &display).envs(env.iter().copied()).output().unwrap(),
            words,
        );
    }
}
