//! The command line.

use crate::suite::support::pictures::psnr;
use crate::suite::support::program::Folder;
use serde_json::Value;

#[test]
fn a_bad_value_gets_one_line_and_no_output() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--ratio 1", "ratio must be from 1.0001 to 2, not 1"),
        ("--ratio 1/0", "not inf"),
        ("--ratio sixty", "not a ratio"),
        ("--size 0", "face size must be from 1"),
        ("--size 99999999999", "whole number from 1 to 8192"),
        ("--density 129", "density must be from 1 to 128"),
        ("--density -1", "whole number"),
        ("--cloud-height NaN", "cloud height must be"),
        ("--tile -5", "tile size must be"),
        ("--time inf", "time must be"),
        ("--position 1", "two or three numbers"),
        ("--position 0,0,100001", "altitude must be from -500 to 100000 m"),
        ("--wind 1,nan", "wind must be"),
        ("--mapping best", "possible values: paper, adaptive, exact"),
        ("--fill blurple", "not a colour"),
        ("--time-of-day 25:00", "time of day must be"),
        ("--frames 0", "number of frames"),
        ("--frames 2 --fps 0", "frame rate"),
        ("--layout strip", "ends in .png"),
        ("--scene nowhere.toml", "nowhere.toml"),
    ] {
        folder.refuses(&format!("bake {flags} -o out"), words);
    }
    folder.refuses("bake -o out.jpg", "a folder, .png, .dds, .ktx2, .exr or .hdr");
    folder.refuses("render --view 0x10 -o out.png", "such as 1280x720");
    folder.refuses("render --view 99999x10 -o out.png", "above this GPU's limit");
    folder.refuses("render -o out.jpg", "must end in .png");
    folder.refuses("clouds --cover 2 -o out.png", "cover must be");
}

#[test]
fn a_flag_that_would_have_no_effect_is_refused_and_not_offered() {
    let folder = Folder::new();
    for (command, flags) in [
        ("figures -o out", &["--mapping adaptive", "--haze 1", "--paint error", "--look 1,2"][..]),
        ("bake -o out", &["--split paper,exact", "--show-mesh", "--look 1,2", "--waves 1"]),
        ("mesh", &["--sky a.png", "--tile 500", "--gl core", "--force"]),
        ("clouds -o out.png", &["--preset sunset", "--haze 1", "--scene a.toml"]),
        ("bench", &["--paint error", "--waves 1"]),
    ] {
        let name = command.split(' ').next().unwrap();
        let help = folder.run(&format!("{name} --help"));
        for flag in flags {
            let long = flag.split(' ').next().unwrap();
            folder.refuses(&format!("{command} {flag}"), &format!("{long} has no effect on {name}"));
            folder.refuses(&format!("{flag} {command}"), "has no effect");
            assert!(
                !help.lines().any(|line| line.trim_start().starts_with(&format!("{long} "))),
                "{long} in {help}"
            );
        }
    }
    for arguments in ["bake --fps 2 -o out", "bake --velocity 1,2 -o out", "render --velocity 1,2 -o a.png"] {
        folder.refuses(arguments, "no effect");
    }
}

#[test]
fn names_are_taken_in_any_case() {
    let folder = Folder::new();
    folder.run("bake --size 8 --preset sunset --mapping paper --layout strip -o a.png");
    folder.run(
        "--preset Sunset bake --size 8.0 --mapping PAPER --layout Strip --density Auto --gl Auto -o b.png",
    );
    assert_eq!(folder.picture("a.png"), folder.picture("b.png"));
}

#[test]
fn with_no_display_the_window_becomes_a_new_picture() {
    let folder = Folder::new();
    std::fs::write(folder.path("skycube-001.png"), "mine").unwrap();
    assert!(folder.run("--size 64").contains("no display, so one frame was drawn to skycube-002.png"));
    assert_eq!(std::fs::read(folder.path("skycube-001.png")).unwrap(), b"mine");
    let picture = folder.picture("skycube-002.png");
    assert!(
        picture.dimensions() == (1280, 720) && picture[(300, 46)][2] < 70 && picture[(640, 46)][2] > 150,
        "a dark panel on a blue sky"
    );
}

#[test]
fn paper_is_short_for_its_three_flags_and_ignores_the_weather() {
    let folder = Folder::new();
    let cube = |flags: &str| {
        folder.run(&format!("bake --size 48 --position -300,-20 {flags} -o a.png"));
        folder.picture("a.png")
    };
    let paper = cube("--paper");
    for same in [
        "--mapping paper --density 2 --plain",
        "--preset paper",
        "--paper --time-of-day 18 --haze 1 --cover 0.9",
        "--paper --ratio 61/60",
    ] {
        assert!(cube(same) == paper, "{same}");
    }
    assert!(psnr(&cube("--plain"), &paper) < 20.0);
}

#[test]
fn mesh_prints_its_triangles_and_error() {
    let folder = Folder::new();
    let mesh = |flags| serde_json::from_str::<Value>(&folder.run(&format!("mesh --json {flags}"))).unwrap();
    let paper = mesh("--mapping paper");
    assert_eq!((paper["keypoints"].as_u64(), paper["triangles"].as_array().unwrap().len()), (Some(25), 40));
    assert!(
        (paper["max_error_deg"].as_f64().unwrap() - 23.1).abs() < 0.05
            && paper["triangles"][0][2].as_array().unwrap().len() == 5
    );
    assert!(mesh("--size 512 --density auto")["max_error_deg"].as_f64().unwrap() <= 45.0 / 512.0);
    assert!(folder.run("mesh --paper").contains("max error  23.1°"));
}

#[test]
fn bench_reports_every_case() {
    let report: Value = serde_json::from_str(&Folder::new().run("bench --json --size 32")).unwrap();
    for case in
        ["update", "update-mips", "update-paper", "update-exact", "six-pass", "flat-fill", "frame", "mesh"]
    {
        assert!(report["ms"][case].is_f64(), "{case} in {report}");
    }
    assert!(report["renderer"].is_string());
}

#[test]
fn help_gives_examples_units_and_defaults() {
    let folder = Folder::new();
    assert!(
        folder
            .run("--help")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains("50 to 20000 m [default: 2000]")
    );
    for command in ["", "render", "bake", "figures", "mesh", "clouds", "bench"] {
        assert!(folder.run(&format!("{command} --help")).contains("Example"), "{command}");
    }
}

#[test]
fn mesh_keeps_the_ratio_under_a_sky_with_no_layers() {
    let folder = Folder::new();
    assert_eq!(folder.run("mesh --preset clear --ratio 9/8"), folder.run("mesh --ratio 9/8"));
}
