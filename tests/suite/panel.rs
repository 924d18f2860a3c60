//! The panel in the real window: Escape, undo, the kept settings, prompts, typed values and the split screen.

use crate::app::Session;
use crate::figures::ErrorCurves;
use crate::files::{load_scene, save_scene};
use crate::scene::{Pace, Settings};
use crate::sky::{Auto, Colour, Preset, Sun};
use crate::suite::support::gl::on_core;
use crate::suite::support::pictures::detailed;
use crate::suite::support::program::{Folder, succeeded, wait_for};
use crate::suite::support::xvfb::{
    self, COMPARE_TAB, CONSENT_BUTTON, DENSITY_SLIDER, Desktop, EXPORT_BUTTON, FIGURE_6_BOX, SKY_IMAGE_FIELD,
};
use crate::{Images, SkySettings};
use glam::DVec2;
use image::RgbImage;

const DEFAULTS_BUTTON: [i32; 2] = [145, 47];
const UNDO_BUTTON: [i32; 2] = [200, 47];
const REDO_BUTTON: [i32; 2] = [246, 47];
const RESTORE_BUTTON: [i32; 2] = [100, 47];
const CANCEL_BUTTON: [i32; 2] = [510, 342];
const CLOUDS_TAB: [i32; 2] = [45, 273];
const SKY_TAB: [i32; 2] = [86, 273];
const SCENE_TAB: [i32; 2] = [128, 273];

const RATIO_SLIDER: [i32; 2] = [60, 298];
const KIND_LIST: [i32; 2] = [60, 374];
const HEIGHT_SLIDER: [i32; 2] = [60, 443];
const WIND_SLIDER: [i32; 2] = [60, 493];
const COVER_SLIDER: [i32; 2] = [60, 543];
const SUNSET_BUTTON: [i32; 2] = [140, 298];
const TIME_SLIDER: [i32; 2] = [60, 374];
const FILL_FIELD: [i32; 2] = [120, 499];
const FILL_SWATCH: [i32; 2] = [220, 499];
const ALTITUDE_SLIDER: [i32; 2] = [60, 324];
const SCENE_FIELD: [i32; 2] = [150, 329];
const LOAD_BUTTON: [i32; 2] = [35, 354];

fn refusals(desktop: &Desktop, words: &str) -> usize {
    xvfb::log(&desktop.folder).matches(words).count()
}

#[test]
fn escape_closes_one_thing_at_a_time_and_only_then_quits() {
    // Each step fails if the window has gone, and `quit` fails if anything is still open.
    let mut desktop = Desktop::open("", 1.0, &[]);
    desktop.click(COMPARE_TAB);
    desktop.click(FIGURE_6_BOX);
    desktop.act("key ctrl+z");
    let before = desktop.kept();
    desktop.click(CLOUDS_TAB);
    desktop.enter(RATIO_SLIDER, "x");
    assert_eq!(refusals(&desktop, "is not a ratio"), 1);

    desktop.type_into(RATIO_SLIDER, "1.5");
    desktop.act("key Escape");
    desktop.click(KIND_LIST);
    desktop.act("key Escape");
    desktop.click(SKY_TAB);
    desktop.click(FILL_SWATCH);
    desktop.act("key Escape");
    std::fs::write(desktop.folder.path("sky.dds"), "mine").unwrap();
    desktop.open_files_tab();
    desktop.click(EXPORT_BUTTON);
    for _open in ["prompt", "fault", "figure 6"] {
        desktop.act("key Escape");
    }
    let folder = desktop.quit();
    assert_eq!(std::fs::read(folder.path("sky.dds")).unwrap(), b"mine");
    assert_eq!(xvfb::kept(&folder).unwrap().sky, before.sky, "a setting changed");
}

#[test]
fn each_change_is_one_step_to_undo_and_flying_is_none() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    detailed(64, 64).save(desktop.folder.path("mine.png")).unwrap();
    let mut skies = vec![desktop.settings().sky];
    let mut note = |desktop: &Desktop| {
        let changed = || Some(desktop.kept().sky).filter(|sky| Some(sky) != skies.last());
        let sky = wait_for("the change", changed);
        skies.push(sky);
    };
    let [x, y] = DENSITY_SLIDER;
    desktop.drag_through(&[[x, y], [x + 30, y], [x + 60, y], [x + 90, y]]);
    note(&desktop);
    desktop.click(SKY_TAB);
    desktop.click(SUNSET_BUTTON);
    note(&desktop);
    desktop.click(DEFAULTS_BUTTON);
    note(&desktop);
    desktop.open_files_tab();
    for name in ["mine.png", "missing.png"] {
        desktop.click(SKY_IMAGE_FIELD);
        desktop.act(&format!("type {name}"));
        desktop.act("key Return");
    }
    note(&desktop);
    wait_for("the refusal", || (refusals(&desktop, "missing.png") > 0).then_some(()));

    desktop.hold("w");
    desktop.drag([700, 300], [600, 350]);
    let flown = desktop.settings();
    assert!(flown.viewer.position.y > 1.0 && flown.camera.yaw > 1.0);
    let comes_to = |desktop: &Desktop, step: usize| {
        let image = |sky: &SkySettings| sky.layers[0].image.path().is_some();
        wait_for("the image", || (image(&desktop.kept().sky) == image(&skies[step])).then_some(()));
        wait_for("the step", || (desktop.kept().sky == skies[step]).then_some(()));
        assert_eq!(desktop.kept().viewer.position, flown.viewer.position);
        assert_eq!(desktop.kept().camera, flown.camera);
    };
    desktop.click(UNDO_BUTTON);
    comes_to(&desktop, 3);
    for step in [2, 1, 0, 0] {
        desktop.act("key ctrl+z");
        comes_to(&desktop, step);
    }
    desktop.click(REDO_BUTTON);
    comes_to(&desktop, 1);
    for (key, step) in [("ctrl+shift+z", 2), ("ctrl+y", 3), ("ctrl+y", 4), ("ctrl+y", 4)] {
        desktop.act(&format!("key {key}"));
        comes_to(&desktop, step);
    }

    desktop.click(SCENE_TAB);
    desktop.enter(ALTITUDE_SLIDER, "500");
    assert_eq!(desktop.kept().viewer.altitude, 500.0);
    desktop.act("key ctrl+z");
    assert_eq!(desktop.kept().viewer.altitude, 0.0);
}

#[test]
fn the_settings_outlive_a_crash_and_an_idle_run_and_are_offered() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    desktop.enter(RATIO_SLIDER, "1.25");
    desktop.app.0.kill().unwrap();
    desktop.app.wait();
    let state = desktop.folder.path(xvfb::STATE).display().to_string();
    let env = [("XDG_STATE_HOME", state.as_str())];
    let kept = desktop.kept();
    assert_eq!(kept.sky.lowest_ratio(), 1.25);

    let mut idle = Desktop::open("--haze 0.9", 1.0, &env);
    idle.hold("w");
    idle.quit();
    let headless = |state: &str, name: &str| {
        let mut command =
            desktop.folder.command(&format!("render --panel --size 32 --view 400x260 -o {name}"));
        succeeded(command.env("XDG_STATE_HOME", state).output().unwrap());
        image::imageops::crop_imm(&desktop.folder.picture(name), 0, 0, 330, 260).to_image()
    };
    assert!(headless(&state, "with.png") == headless(&format!("{state}-unused"), "without.png"));
    assert!(!desktop.folder.path(format!("{state}-unused")).exists());
    assert_eq!(desktop.kept(), kept);

    let mut next = Desktop::open("", 1.0, &env);
    next.click(RESTORE_BUTTON);
    assert_eq!(next.settings().sky, kept.sky);
    next.hold("w");
    next.quit();
    assert!(desktop.kept().viewer.position.y > 1.0, "the last place was not kept");
}

#[test]
fn a_scene_is_not_loaded_over_unsaved_changes_without_consent() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    let scene = "[sky]\nsize = 64\nhaze = 0.75\n[viewer]\nposition = [700, 0]\n";
    std::fs::write(desktop.folder.path("scene.toml"), scene).unwrap();
    desktop.enter(RATIO_SLIDER, "1.25");
    let mine = desktop.kept();
    desktop.open_files_tab();
    desktop.click(SCENE_FIELD);
    desktop.act("key Return");
    desktop.click(CANCEL_BUTTON);
    desktop.click(LOAD_BUTTON);
    assert_eq!(desktop.kept(), mine);
    desktop.click(CONSENT_BUTTON);
    assert_eq!((desktop.kept().sky.haze, desktop.kept().viewer.position.x), (0.75, 700.0));

    // Nothing is unsaved now, so nothing is asked. A scene that cannot be shown is no step, and moves nobody.
    let broken = "[viewer]\nposition = [9, 9]\n[[sky.layers]]\nimage = 'missing.png'\n";
    std::fs::write(desktop.folder.path("scene.toml"), broken).unwrap();
    desktop.click(LOAD_BUTTON);
    wait_for("the refusal", || (refusals(&desktop, "missing.png") > 0).then_some(()));
    desktop.act("key ctrl+z");
    assert_eq!((desktop.kept().sky, desktop.kept().viewer.position), (mine.sky, DVec2::ZERO));
    desktop.act("key ctrl+y");
    assert_eq!(desktop.kept().viewer.position.x, 700.0);
}

#[test]
fn a_dropped_scene_waits_if_there_are_unsaved_changes() {
    on_core(|gl| {
        let folder = Folder::new();
        let mut scene = Settings::default();
        scene.sky.size = Auto::Fixed(32);
        let mut session =
            Session::new(&gl.gpu, scene.clone(), Images::default(), Pace::Still, [64; 2]).unwrap();
        scene.sky.haze = 0.75;
        save_scene(&scene, &folder.path("scene.toml"), false).unwrap();
        session.open(&folder.path("scene.toml"));
        assert_eq!(session.settings, scene);

        detailed(64, 64).save(folder.path("mine.png")).unwrap();
        session.open(&folder.path("mine.png"));
        session.open(&folder.path("scene.toml"));
        assert_eq!(session.settings.sky.layers[0].image.path(), Some(&*folder.path("mine.png")));
    });
}

#[test]
fn a_preset_keeps_the_image_as_the_command_line_does() {
    let folder = Folder::new();
    detailed(64, 64).save(folder.path("mine.png")).unwrap();
    let sky = format!("--sky {}", folder.path("mine.png").display());
    for (preset, x) in [("overcast", 80), ("sunset", 140), ("high-cirrus", 205)] {
        let mut desktop = Desktop::open(&sky, 1.0, &[]);
        desktop.click(SKY_TAB);
        desktop.click([x, SUNSET_BUTTON[1]]);
        let kept = desktop.folder.path(xvfb::KEPT);
        wait_for("the preset", || load_scene(&kept).ok());
        folder.run(&format!("bake --scene {} --time 0 -o panel-{preset}.png", kept.display()));
        folder.run(&format!("bake {sky} --preset {preset} --size 64 -o flags-{preset}.png"));
        assert!(
            folder.picture(&format!("panel-{preset}.png")) == folder.picture(&format!("flags-{preset}.png"))
        );
    }
}

#[test]
fn typed_values_mean_what_they_say() {
    type Read = fn(&SkySettings) -> f64;
    let ratio: Read = |sky| sky.lowest_ratio();
    let height: Read = |sky| sky.layers[0].height;
    let mut desktop = Desktop::open("", 1.0, &[]);
    for (slider, text, read, wanted) in [
        (RATIO_SLIDER, "1.05", ratio, 1.05),
        (RATIO_SLIDER, "61/60", ratio, 61.0 / 60.0),
        (HEIGHT_SLIDER, "1234.5m", height, 1234.5),
        (HEIGHT_SLIDER, "3km", height, 3000.0),
        (WIND_SLIDER, "-720km/h", |sky| sky.layers[0].wind.x, -200.0),
        (COVER_SLIDER, "25%", |sky| sky.layers[0].cover, 0.25),
    ] {
        desktop.enter(slider, text);
        assert_eq!(read(&desktop.kept().sky), wanted, "{text}");
    }

    let before = desktop.kept();
    for (slider, text, words) in [
        (RATIO_SLIDER, "3", "ratio must be from 1.0001 to 2, not 3"),
        (HEIGHT_SLIDER, "1,500", "\"1,500\" is not a number"),
        (HEIGHT_SLIDER, "nan", "not NaN"),
        (COVER_SLIDER, "0.5m", "\"0.5m\" is not a number"),
        (DENSITY_SLIDER, "2.5", "\"2.5\" is not a whole number"),
    ] {
        desktop.enter(slider, text);
        assert_eq!(refusals(&desktop, words), 1, "{}", xvfb::log(&desktop.folder));
    }
    const RATIO_HANDLE: [i32; 2] = [134, 298];
    desktop.click(RATIO_HANDLE);
    desktop.enter(RATIO_SLIDER, "");
    desktop.enter(DENSITY_SLIDER, "");
    assert_eq!(desktop.kept(), before);

    desktop.type_into(HEIGHT_SLIDER, "2500");
    desktop.click(SKY_TAB);
    assert_eq!(height(&desktop.kept().sky), 2500.0, "leaving a field takes its value");
    desktop.enter(TIME_SLIDER, "17:30");
    assert_eq!(desktop.kept().sky.sun, Sun::at_hour(17.5));
    for text in ["#f80", "#12345"] {
        desktop.enter(FILL_FIELD, text);
        assert_eq!(desktop.kept().sky.fill, Auto::Fixed(Colour([255, 136, 0])));
    }
    assert_eq!(refusals(&desktop, "is not a colour"), 1);
}

#[test]
fn a_small_drag_of_the_time_moves_the_setting_sun_a_little() {
    const TIME_HANDLE: [i32; 2] = [170, 374];
    let mut desktop = Desktop::open("--preset sunset", 1.0, &[]);
    desktop.click(SKY_TAB);
    let [x, y] = TIME_HANDLE;
    // On the way the sun passes north, where a sun seen afresh would be taken for the morning's.
    desktop.drag_through(&[[x, y], [x + 15, y], [x + 20, y], [x + 1, y]]);
    let sunset = Preset::Sunset.settings().sun;
    let sun = desktop.kept().sky.sun;
    let moved = sun.direction().angle_between(sunset.direction()).to_degrees();
    assert!(sun.elevation < sunset.elevation && moved < 3.0, "{sun:?}");
}

#[test]
fn export_writes_the_side_that_is_previewed() {
    const RIGHT_SIDE: [i32; 2] = [1001, 80];
    let mut desktop = Desktop::open("--wind 0,0 --split paper,adaptive --mapping exact", 1.0, &[]);
    let preview = |desktop: &mut Desktop| {
        image::imageops::crop_imm(&desktop.screenshot(), 992, 106, 272, 30).to_image()
    };
    let mut previews = Vec::new();
    desktop.open_files_tab();
    for mapping in ["paper", "adaptive"] {
        previews.push(preview(&mut desktop));
        desktop.click(EXPORT_BUTTON);
        let path = desktop.folder.path("sky.dds");
        let exported = wait_for("the export", || std::fs::read(&path).ok());
        std::fs::remove_file(path).unwrap();
        desktop
            .folder
            .run(&format!("bake --size 64 --wind 0,0 --volume off --ratio 61/60 --mapping {mapping} --density 2 -o {mapping}.dds"));
        assert!(
            exported == std::fs::read(desktop.folder.path(format!("{mapping}.dds"))).unwrap(),
            "{mapping}"
        );
        desktop.click(RIGHT_SIDE);
    }
    assert!(previews[0] != previews[1]);
}

#[test]
fn the_panel_gives_the_figures_of_each_side() {
    let folder = Folder::new();
    // The heat map would show through the panel, so the view is of the plain fill below the horizon.
    std::fs::write(
        folder.path("down.toml"),
        "objects = []\n[sea]\nshown = false\n[camera]\npitch = -90\nfov = 10\n",
    )
    .unwrap();
    let lines = |flags: &str| -> [RgbImage; 2] {
        folder
            .run(&format!("render --scene down.toml --panel --size 256 --view 800x260 {flags} -o panel.png"));
        let picture = folder.picture("panel.png");
        [115, 134].map(|top| image::imageops::crop_imm(&picture, 10, top, 300, 16).to_image())
    };
    let both = lines("--split paper,adaptive");
    assert!(both == lines("--split paper,adaptive --mapping exact --density 2"));
    let [left, right] = lines("--split paper,exact");
    assert!(left == both[0] && right != both[1]);
    let [left, right] = lines("--split exact,adaptive --density 2");
    assert!(left != both[0] && right == both[1]);
}

#[test]
fn the_error_axis_has_short_labels() {
    let sky = crate::sky::Preset::Paper.settings();
    let curves = ErrorCurves::new(sky.shell(&sky.layers[0], 0.0), sky.grid);
    let labels: Vec<_> = curves.axis.ticks().map(|(_, label)| label).collect();
    assert_eq!(labels[..7], ["100°", "10°", "1°", "0.1°", "0.01°", "0.001°", "0.0001°"]);
}
