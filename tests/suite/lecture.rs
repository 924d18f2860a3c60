//! The window on a projector or a small screen, its file dialogs, and the Figure 6 view.

use crate::mapping::Mapping;
use crate::suite::support::pictures::{detailed, psnr};
use crate::suite::support::program::{Folder, wait_for};
use crate::suite::support::xvfb::{self, COMPARE_TAB, Desktop, FIGURE_6_BOX, VIEW_TAB};
use image::{Rgb, RgbImage, imageops};
use std::os::unix::fs::PermissionsExt;

const SKY_BROWSE_BUTTON: [i32; 2] = [220, 298];

/// Opens the window where the only file dialog there can be is a `zenity` in `programs`.
fn open_with_programs(programs: &Folder) -> Desktop {
    let no_bus = format!("unix:path={}", programs.path("no-bus").display());
    let path = programs.path("").display().to_string();
    Desktop::open("", 1.0, &[("PATH", &path), ("DBUS_SESSION_BUS_ADDRESS", &no_bus)])
}

#[test]
fn f11_fills_the_screen_and_escape_leaves_it_before_quitting() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    let _manager = desktop.manage_windows();
    for (key, size) in
        [("F11", (1600, 1000)), ("F11", (1280, 720)), ("F11", (1600, 1000)), ("Escape", (1280, 720))]
    {
        desktop.act(&format!("key {key}"));
        wait_for("the new size", || (desktop.seen().dimensions() == size).then_some(()));
    }
    desktop.quit();
}

#[test]
fn the_text_size_is_kept_and_clicks_follow_it() {
    const LARGER_BUTTON: [i32; 2] = [60, 298];
    const PAPER_BUTTON_AT_150: [i32; 2] = [90, 70];
    let mut first = Desktop::open("", 1.0, &[]);
    first.click(VIEW_TAB);
    first.click(LARGER_BUTTON);
    for key in ["plus", "equal", "equal", "minus"] {
        first.act(&format!("key ctrl+{key}"));
    }
    let folder = first.quit();
    let state = folder.path(xvfb::STATE).display().to_string();
    let kept = || std::fs::read_to_string(folder.path("state/skycube/window.toml")).unwrap();
    assert!(kept().ends_with("text_size = 150\n"), "{}", kept());

    let mut second = Desktop::open("", 1.0, &[("XDG_STATE_HOME", &state)]);
    second.click(PAPER_BUTTON_AT_150);
    assert_eq!(wait_for("the change", || xvfb::kept(&folder)).sky.mapping, Mapping::Paper);
    second.act("key ctrl+0");
    assert!(kept().ends_with("text_size = 100\n"));
}

#[test]
fn a_small_window_shows_mostly_sky_and_its_tabs_scroll_under_their_bar() {
    let mut desktop = Desktop::open("--wind 0,0 --waves 0", 1.0, &[]);
    desktop.resize([20, 20]);
    for [width, height] in [[1024, 600], [800, 600]] {
        desktop.resize([width, height]);
        let with_panel = desktop.screenshot();
        desktop.act("key F1");
        let without = desktop.screenshot();
        desktop.act("key F1");
        let clear = (0..width).filter(|&x| with_panel[(x, 15)] == without[(x, 15)]).count();
        assert_eq!(clear as u32, width - 322);
        assert!(with_panel[(8, 100)] != without[(8, 100)] && with_panel[(7, 100)] == without[(7, 100)]);
    }

    desktop.click(VIEW_TAB);
    desktop.act("mousemove 300 590 mousemove 290 400");
    let before = desktop.screenshot();
    desktop.act("click --repeat 10 5");
    let after = desktop.screenshot();
    let rows = |picture: &RgbImage, top| imageops::crop_imm(picture, 16, top, 280, 20).to_image();
    assert!(rows(&before, 263) == rows(&after, 263), "the tab bar moved");
    assert!(rows(&before, 290) != rows(&after, 290), "the tab did not scroll");
}

#[test]
fn files_are_browsed_for_while_the_window_goes_on() {
    const SCENE_BROWSE_BUTTON: [i32; 2] = [220, 329];
    const SAVE_AS_BUTTON: [i32; 2] = [140, 354];
    const EXPORT_BROWSE_BUTTON: [i32; 2] = [220, 384];
    const LAYER_BROWSE_BUTTON: [i32; 2] = [220, 349];
    let programs = Folder::new();
    let dialog = "#!/bin/sh\nPATH=/usr/bin:/bin\n\
                  while [ ! -e answer ]; do [ -e log ] || exit 1; sleep 0.05; done\ncat answer\nrm answer\n";
    std::fs::write(programs.path("zenity"), dialog).unwrap();
    std::fs::set_permissions(programs.path("zenity"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut desktop = open_with_programs(&programs);
    let browse = |desktop: &mut Desktop, button, name: &str| {
        // The click waits for frames, which must come while the dialog is open.
        desktop.click(button);
        std::fs::write(desktop.folder.path("next"), name).unwrap();
        std::fs::rename(desktop.folder.path("next"), desktop.folder.path("answer")).unwrap();
        wait_for("the dialog", || (!desktop.folder.path("answer").exists()).then_some(()));
        desktop.settle();
    };
    let shows = |desktop: &Desktop, name: &str| {
        let image = || desktop.kept().sky.first_layer().image.path().map(ToOwned::to_owned);
        wait_for(name, || image().filter(|path| path.ends_with(name)));
    };
    for name in ["layer.png", "whole sky.png"] {
        detailed(64, 64).save(desktop.folder.path(name)).unwrap();
    }
    browse(&mut desktop, LAYER_BROWSE_BUTTON, "layer.png");
    shows(&desktop, "layer.png");
    desktop.open_files_tab();
    browse(&mut desktop, SAVE_AS_BUTTON, "mine.toml");
    browse(&mut desktop, SCENE_BROWSE_BUTTON, "mine.toml");
    browse(&mut desktop, EXPORT_BROWSE_BUTTON, "mine.ktx2");
    wait_for("the export", || desktop.folder.path("mine.ktx2").exists().then_some(()));
    browse(&mut desktop, SKY_BROWSE_BUTTON, "whole sky.png");
    shows(&desktop, "whole sky.png");
    browse(&mut desktop, SCENE_BROWSE_BUTTON, "mine.toml");
    desktop.click(xvfb::CONSENT_BUTTON);
    shows(&desktop, "layer.png");
    desktop.quit();
}

#[test]
fn a_desktop_with_no_file_dialog_says_so() {
    let mut desktop = open_with_programs(&Folder::new());
    desktop.open_files_tab();
    desktop.click(SKY_BROWSE_BUTTON);
    wait_for("the message", || xvfb::log(&desktop.folder).contains("has no file dialog").then_some(()));
}

#[test]
fn figure_6_opens_in_the_papers_set_up_as_one_step() {
    let mut desktop = Desktop::open("", 1.0, &[]);
    desktop.click(COMPARE_TAB);
    desktop.click(FIGURE_6_BOX);
    assert!(desktop.kept().sky.plain && desktop.kept().sky.mapping == Mapping::Paper);
    desktop.act("key ctrl+z");
    assert!(!desktop.kept().sky.plain && desktop.kept().sky.mapping != Mapping::Paper);

    let draw = |flags: &str| {
        desktop.folder.run(&format!("render --figure6 --size 64 --view 800x600 {flags} -o figure.png"));
        desktop.folder.picture("figure.png")
    };
    assert!(draw("") == draw("--paper"));
    assert!(psnr(&draw(""), &draw("--mapping exact")) < 40.0);
}

#[test]
fn a_scan_is_moved_cropped_stretched_scaled_and_reset() {
    const SCAN_FIELD: [i32; 2] = [500, 47];
    const OPACITY_SLIDER: [i32; 2] = [540, 72];
    const RESET_BUTTON: [i32; 2] = [598, 72];
    const MAGENTA: Rgb<u8> = Rgb([255, 0, 255]);
    let mut desktop = Desktop::open("", 1.0, &[]);
    RgbImage::from_pixel(64, 32, MAGENTA).save(desktop.folder.path("scan.png")).unwrap();
    desktop.click(COMPARE_TAB);
    desktop.click(FIGURE_6_BOX);
    desktop.click(SCAN_FIELD);
    desktop.act("type scan.png");
    desktop.act("key Return");
    // Left, top, right and bottom.
    let bounds = |desktop: &mut Desktop| {
        let picture = desktop.screenshot();
        let scan = picture.enumerate_pixels().filter(|(_, _, pixel)| **pixel == MAGENTA);
        let (xs, ys): (Vec<_>, Vec<_>) = scan.map(|(x, y, _)| (x as i32, y as i32)).unzip();
        Some([*xs.iter().min()?, *ys.iter().min()?, *xs.iter().max()?, *ys.iter().max()?])
    };
    wait_for("the scan", || bounds(&mut desktop));
    desktop.drag(OPACITY_SLIDER, [700, OPACITY_SLIDER[1]]);
    let [left, top, right, bottom] = bounds(&mut desktop).unwrap();
    let middle = (top + bottom) / 2;

    desktop.drag([right, bottom], [right - 300, bottom]);
    desktop.drag([left, middle], [left + 100, middle]);
    desktop.drag([700, 300], [740, 330]);
    assert_eq!(bounds(&mut desktop), Some([left + 140, top + 30, right - 260, bottom + 30]));
    desktop.act("click --repeat 5 5");
    let [new_left, _, new_right, _] = bounds(&mut desktop).unwrap();
    assert!(new_left > left + 150 && new_right < right - 270);
    desktop.click(RESET_BUTTON);
    assert_eq!(bounds(&mut desktop), Some([left, top, right, bottom]));
    desktop.resize([1024, 600]);
    assert!((990..1016).contains(&bounds(&mut desktop).unwrap()[2]));
}
