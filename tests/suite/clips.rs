//! Clips from `render` and from the window, and what `render` draws over a picture.

use crate::suite::support::pictures::{assert_close, psnr, rgb};
use crate::suite::support::program::{Folder, Running, assert_refused, skycube, wait_for};
use crate::suite::support::xvfb::{Desktop, VIEW_TAB};
use image::{Rgb, RgbImage, RgbaImage, imageops};
use std::fs::File;
use std::io::BufReader;

const SMALL: &str = "render --size 64 --view 160x90";
const ENDLESS: &str = "render --size 64 --view 160x90 --frames 100000 -o";

/// Each frame, with its length in seconds.
fn frames(folder: &Folder, name: &str) -> Vec<(RgbImage, f64)> {
    let file = BufReader::new(File::open(folder.path(name)).unwrap());
    let mut frames = Vec::new();
    if name.ends_with(".gif") {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        for frame in options.read_info(file).unwrap() {
            let frame = frame.unwrap();
            let picture = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into());
            frames.push((rgb(picture.unwrap()), f64::from(frame.delay) / 100.0));
        }
        return frames;
    }
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    for _ in 0..reader.info().animation_control.unwrap().num_frames {
        let mut picture = RgbImage::new(reader.info().width, reader.info().height);
        reader.next_frame(&mut picture).unwrap();
        let control = reader.info().frame_control.unwrap();
        frames.push((picture, f64::from(control.delay_num) / f64::from(control.delay_den)));
    }
    frames
}

#[test]
fn a_clip_lasts_as_long_as_its_frames_at_any_rate() {
    let folder = Folder::new();
    for (count, fps) in [(31, 30.0), (7, 0.3), (25, 60.0), (50, 240.0), (30, 49.0)] {
        for (name, tick, shortest) in [("a.gif", 0.01, 0.02), ("a.png", 0.001, 0.001)] {
            folder.run(&format!("render --size 8 --view 8x8 --frames {count} --fps {fps} -o {name}"));
            let delays: Vec<_> = frames(&folder, name).into_iter().map(|(_, delay)| delay).collect();
            let error = delays.iter().sum::<f64>() - f64::from(count) / fps;
            assert!(error.abs() <= tick / 2.0, "{name} at {fps} is out by {error}");
            assert!(delays.iter().all(|&delay| delay >= shortest), "{delays:?}");
            assert_eq!(delays.len() == count as usize, 1.0 / fps >= shortest, "{name} at {fps}");
        }
    }
}

#[test]
fn each_frame_is_the_still_of_its_place_and_time() {
    let folder = Folder::new();
    for view in ["", "--split paper,exact --paint error"] {
        folder.run(&format!("{SMALL} {view} --frames 3 --fps 1 --velocity 300,0 -o clip.png"));
        folder.run(&format!("{SMALL} {view} --position 600,0,0 --time 2 -o still.png"));
        let frames = frames(&folder, "clip.png");
        assert!(frames[2].0 == folder.picture("still.png"), "{view}");
        assert!(frames[2].0 != frames[0].0);
    }
}

#[test]
fn a_gif_neither_bands_nor_flickers() {
    let folder = Folder::new();
    let flight = "render --size 256 --view 320x180 --preset sunset --wind 0,0 --frames 6 --fps 10";
    folder.run(&format!("{flight} -o clip.gif"));
    folder.run(&format!("{flight} -o clip.png"));
    let gif = frames(&folder, "clip.gif");
    let sky = |picture: &RgbImage| imageops::crop_imm(picture, 0, 0, 320, 50).to_image();
    for ((dithered, _), (exact, _)) in gif.iter().zip(frames(&folder, "clip.png")) {
        // Bands outlast a blur, and dither does not.
        assert_close(&imageops::blur(dithered, 1.5), &imageops::blur(&exact, 1.5), 44.0, "blurred gif");
        assert!(sky(dithered) == sky(&gif[0].0), "the still sky changed");
    }
    assert!(gif[0].0 != gif[5].0, "the sea did not move");
}

#[test]
fn a_clip_replaces_only_our_own_files_and_only_once_it_is_whole() {
    let folder = Folder::new();
    for name in ["a.gif", "a.png"] {
        std::fs::write(folder.path(name), "GIF89a, but not ours").unwrap();
        folder.refuses(&format!("{SMALL} --frames 2 -o {name}"), "not marked");
        folder.run(&format!("{SMALL} --frames 2 -o {name} --force"));
        folder.run(&format!("{SMALL} --frames 3 -o {name}"));
        let names = folder.list("");

        let mut endless = Running(folder.command(&format!("{ENDLESS} {name}")).spawn().unwrap());
        wait_for("frames on the disk", || {
            let hidden = folder.list("").into_iter().find(|name| name.starts_with('.'))?;
            let waiting = folder.path(&hidden).join(folder.list(&hidden).first()?);
            (waiting.metadata().ok()?.len() > 100_000).then_some(())
        });
        endless.signal("INT");
        assert_eq!(endless.wait().code(), Some(130));

        // A limit on a file's size stands in for a full disk.
        let limited = format!("trap '' XFSZ; ulimit -f 200; exec {} {ENDLESS} {name}", skycube());
        let mut shell = folder.program("sh");
        shell.args(["-c", &limited]).env("MESA_SHADER_CACHE_DISABLE", "true");
        assert_refused(shell.output().unwrap(), &format!("cannot write {name}"));
        assert_eq!(folder.list(""), names);
        assert_eq!(frames(&folder, name).len(), 3);
    }
}

#[test]
fn a_clip_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.refuses("render --frames 0 -o a.gif", "the number of frames");
    folder.refuses("render --frames 2 --fps 0 -o a.gif", "the frame rate");
    folder.refuses("render --frames 2 --fps nan -o a.png", "the frame rate");
    folder.refuses("render --fps 10 -o a.gif", "no effect without --frames");
    folder.refuses("render --frames 2 -o a.mp4", ".png or .gif");
}

#[test]
fn render_draws_the_divider_and_the_legend() {
    let folder = Folder::new();
    let draw = |flags: &str| {
        folder.run(&format!("render --size 64 --view 640x360 --mapping exact {flags} -o a.png"));
        folder.picture("a.png")
    };
    let plain = draw("");
    let split = draw("--split exact,exact");
    assert!((0..360).all(|y| split[(320, y)] == Rgb([255; 3])));
    let part = |picture: &RgbImage, x, y| imageops::crop_imm(picture, x, y, 40, 20).to_image();
    assert!(part(&split, 0, 140) == part(&plain, 0, 140));
    for label in [260, 340] {
        assert!(psnr(&part(&split, label, 140), &part(&plain, label, 140)) < 20.0);
    }
    // Looking up at an exact sky, the heat map is of one colour.
    let heat = draw("--paint error --look 0,89");
    assert!(psnr(&part(&heat, 420, 315), &part(&heat, 420, 100)) < 20.0);
}

#[test]
fn the_window_records_until_it_is_stopped_or_quits() {
    const RECORD_BUTTON: [i32; 2] = [60, 349];
    let is_red = |pixel: Rgb<u8>| pixel[0] > 200 && pixel[1] < 50;
    let mut desktop = Desktop::open("--velocity 500,0", 1.0, &[]);
    std::fs::write(desktop.folder.path("skycube-001.gif"), "mine").unwrap();
    desktop.click(VIEW_TAB);
    desktop.click(RECORD_BUTTON);
    wait_for("the border", || is_red(desktop.seen()[(600, 1)]).then_some(()));
    desktop.resize([800, 600]);
    desktop.click(RECORD_BUTTON);
    wait_for("the clip", || desktop.folder.path("skycube-002.gif").exists().then_some(()));
    assert!(!is_red(desktop.seen()[(600, 1)]));
    desktop.act("key F9");
    desktop.settle();
    let folder = desktop.quit();

    for (name, size) in [("skycube-002.gif", (1280, 720)), ("skycube-003.gif", (800, 600))] {
        let frames = frames(&folder, name);
        assert!(frames.len() > 1 && frames[0].0 != frames[1].0);
        assert!(frames.iter().all(|(frame, _)| frame.dimensions() == size && !is_red(frame[(600, 1)])));
    }
    assert_eq!(std::fs::read(folder.path("skycube-001.gif")).unwrap(), b"mine");
    assert!(folder.list("").iter().all(|name| !name.starts_with('.')));
}
