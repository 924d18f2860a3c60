//! No command loses a file, or dies without a word.

use crate::suite::support::pictures::{lettered, rgb};
use crate::suite::support::program::{Folder, Running, assert_refused, skycube, succeeded, wait_for};
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Output;

/// A command of each kind that writes, and one of the files that it makes.
const WRITERS: [(&str, &str); 8] = [
    ("bake --size 8 -o a.png", "a.png"),
    ("bake --size 8 -o a.dds", "a.dds"),
    ("bake --size 8 -o a.ktx2", "a.ktx2"),
    ("bake --size 8 -o .", "ny.png"),
    ("bake --size 8 --frames 3 -o a.dds", "a-0002.dds"),
    ("render --size 8 --view 8x8 -o a.png", "a.png"),
    ("clouds --size 8 -o a.png", "a.png"),
    ("figures --size 8 -o .", "index.html"),
];

/// Every file and folder under `folder`, hidden ones included, with its contents.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(tree(&path));
        }
        all.insert(path.clone(), fs::read(&path).unwrap_or_default());
    }
    all
}

/// Runs a command that must be refused with `words`, and must change nothing.
#[track_caller]
fn harmless(folder: &Folder, arguments: &str, words: &str) {
    let before = tree(&folder.path(""));
    folder.refuses(arguments, words);
    assert!(tree(&folder.path("")) == before, "{arguments} changed a file");
}

#[test]
fn only_our_own_files_and_empty_ones_are_replaced_unless_forced() {
    for (command, name) in WRITERS {
        let folder = Folder::new();
        fs::write(folder.path(name), "mine").unwrap();
        harmless(&folder, command, &format!("{name}: it is not marked as skycube's own"));
        folder.run(&format!("{command} --force"));
        let ours = fs::read(folder.path(name)).unwrap();
        assert!(ours.len() > 50, "{command}");
        folder.run(command);
        fs::write(folder.path(name), "").unwrap();
        folder.run(command);
        assert!(fs::metadata(folder.path(name)).unwrap().len() > 50, "{command}");
    }
}

#[test]
fn a_photograph_a_touched_up_render_a_read_only_file_and_a_links_target_are_spared() {
    let folder = Folder::new();
    lettered().save(folder.path("photo.png")).unwrap();
    symlink("photo.png", folder.path("link.png")).unwrap();
    symlink("nowhere.png", folder.path("loose.png")).unwrap();
    folder.run("clouds --size 8 -o locked.png");
    succeeded(folder.program("convert").args(["locked.png", "-negate", "edited.png"]).output().unwrap());
    fs::set_permissions(folder.path("locked.png"), fs::Permissions::from_mode(0o444)).unwrap();
    for (name, words) in [
        ("photo.png", "not marked"),
        ("link.png", "not marked"),
        ("edited.png", "not marked"),
        ("locked.png", "read-only"),
        ("loose.png", "leads nowhere"),
    ] {
        // A missing image would be the first fault if any work were done before the check.
        harmless(&folder, &format!("bake --sky missing.png -o {name}"), words);
    }
    folder.run("clouds --size 8 -o link.png --force");
    assert!(folder.path("link.png").is_symlink() && folder.picture("photo.png").width() == 8);
}

#[test]
fn not_even_force_replaces_an_input() {
    let folder = Folder::new();
    folder.run("bake --size 8 --frames 3 -o flight");
    folder.run("clouds --size 8 -o c.png");
    symlink("c.png", folder.path("link.png")).unwrap();
    fs::write(folder.path("s.toml"), "[[sky.layers]]\n[[sky.layers]]\nimage = 'c.png'").unwrap();
    for arguments in [
        "bake --sky c.png -o ./c.png",
        "bake --sky c.png -o new/../c.png",
        "bake --sky link.png -o new/deeper/../../flight/../c.png",
        "render --sky c.png -o link.png",
        "bake --sky flight/0000/nz.png -o flight/0000",
        "bake --sky flight/0002/nz.png --frames 2 -o flight",
        "bake --scene s.toml --preset sunset -o c.png",
        "render --scene s.toml --sky builtin:cirrus -o c.png",
    ] {
        harmless(&folder, &format!("{arguments} --size 8 --force"), "it is an input");
    }
    harmless(&folder, "clouds --sky c.png -o c.png --force", "--sky has no effect on clouds");
}

#[test]
fn a_shorter_flight_takes_the_place_of_a_longer_one() {
    let folder = Folder::new();
    folder.run("bake --size 8 --frames 5 -o folders");
    folder.run("bake --size 8 --frames 5 -o files/sky.png");
    // Neither a gap in the old flight nor a neighbour with a number in its name misleads it.
    fs::remove_file(folder.path("files/sky-0002.png")).unwrap();
    folder.run("bake --size 8 -o files/sky-0630.png");
    fs::write(folder.path("files/sky-2024.png"), "mine").unwrap();
    fs::write(folder.path("folders/0004/notes.txt"), "mine").unwrap();
    folder.run("bake --size 4 --frames 2 -o folders --force");
    folder.run("bake --size 4 --frames 2 -o files/sky.png --force");
    assert_eq!(folder.list("folders"), ["0000", "0001", "0004"]);
    assert_eq!(folder.list("folders/0004"), ["notes.txt"]);
    assert_eq!(folder.list("files"), ["sky-0000.png", "sky-0001.png", "sky-0630.png", "sky-2024.png"]);
    assert_eq!(folder.picture("folders/0001/px.png").width(), 4);
}

#[test]
fn a_flight_without_marks_is_replaced_whole_and_only_by_force() {
    let folder = Folder::new();
    for frame in 0..4 {
        lettered().save(folder.path(format!("sky-000{frame}.png"))).unwrap();
    }
    harmless(&folder, "bake --size 4 --frames 2 -o sky.png", "sky-0000.png: it is not marked");
    folder.run("bake --size 4 --frames 2 -o sky.png --force");
    assert_eq!(folder.list(""), ["sky-0000.png", "sky-0001.png"]);
}

const ENDLESS: &str = "bake --size 64 --frames 100000 --velocity 250,0 -o out/sky.png";

fn frames_in(folder: &Folder) -> usize {
    tree(&folder.path("")).keys().filter(|path| path.extension().is_some_and(|end| end == "png")).count()
}

#[test]
fn ctrl_c_in_a_first_flight_leaves_whole_frames_and_in_a_second_leaves_the_first() {
    let folder = Folder::new();
    let mut flight = Running(folder.command(ENDLESS).spawn().unwrap());
    wait_for("some frames", || (folder.list("out").len() > 5).then_some(()));
    flight.signal("INT");
    assert_eq!(flight.wait().code(), Some(130));
    assert_eq!(folder.list(""), ["out"]);
    for name in folder.list("out") {
        assert!(name.starts_with("sky-") && folder.picture(&format!("out/{name}")).width() == 256);
    }

    let first = tree(&folder.path(""));
    let frames = frames_in(&folder);
    let mut flight = Running(folder.command(&format!("{ENDLESS} --preset sunset")).spawn().unwrap());
    wait_for("frames that are held back", || (frames_in(&folder) > frames + 5).then_some(()));
    flight.signal("INT");
    assert_eq!(flight.wait().code(), Some(130));
    assert!(tree(&folder.path("")) == first);
}

#[test]
fn a_hang_up_ends_a_bake_unless_it_runs_under_nohup() {
    let folder = Folder::new();
    let mut nohup = folder.program("nohup");
    nohup.arg(skycube()).args(ENDLESS.split(' ')).stdout(std::process::Stdio::null());
    let mut flight = Running(nohup.spawn().unwrap());
    wait_for("a frame", || (!folder.list("out").is_empty()).then_some(()));
    flight.signal("HUP");
    let then = folder.list("out").len();
    wait_for("more frames", || (folder.list("out").len() > then + 20).then_some(()));
    assert!(flight.0.try_wait().unwrap().is_none());
    drop(flight);

    let folder = Folder::new();
    let mut plain = folder.program("env");
    plain.args(["--default-signal=HUP", &skycube()]).args(ENDLESS.split(' '));
    let mut flight = Running(plain.spawn().unwrap());
    wait_for("a frame", || (!folder.list("out").is_empty()).then_some(()));
    flight.signal("HUP");
    assert_eq!(flight.wait().code(), Some(130));
}

/// Runs skycube after the shell commands `limits`.
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Output {
    let script = format!("{limits}; exec {} {arguments}", skycube());
    folder.program("sh").args(["-c", &script]).env("MESA_SHADER_CACHE_DISABLE", "true").output().unwrap()
}

#[test]
fn a_write_that_fails_halfway_harms_nothing() {
    let folder = Folder::new();
    folder.run("bake --size 8 -o faces");
    let before = tree(&folder.path(""));
    // A limit on file size fails a write as a full disk does. Only the bottom face is small enough.
    assert_refused(
        limited(&folder, "trap '' XFSZ; ulimit -f 16", "bake --size 256 -o faces"),
        "cannot write faces/",
    );
    assert!(tree(&folder.path("")) == before);
}

#[test]
fn work_that_is_too_large_for_the_memory_gets_one_line() {
    let folder = Folder::new();
    // A header alone, which claims 17000×17000.
    fs::write(folder.path("huge.tga"), [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x68, 0x42, 0x68, 0x42, 24, 0])
        .unwrap();
    for (arguments, words) in [
        ("bake --sky huge.tga -o sky", "huge.tga: an image of 17000×17000 needs about"),
        ("bake --size 4096 -o sky.dds", "baking faces of 4096×4096 needs about"),
        ("bake --size 8192 -o sky", "baking faces of 8192×8192 needs about"),
        ("render --view 16000x16000 -o a.png", "a picture of 16000×16000"),
        ("figures --size 4096 -o figures", "of memory"),
        ("bench --size 4096", "of memory"),
    ] {
        assert_refused(limited(&folder, "ulimit -v 2000000", arguments), words);
    }
    assert_eq!(folder.list(""), ["huge.tga"]);
}

#[test]
fn an_image_with_a_side_past_the_limit_is_refused() {
    let folder = Folder::new();
    image::GrayImage::new(1_000_000, 1).save(folder.path("thin.png")).unwrap();
    folder.refuses("bake --sky thin.png -o sky", "65535 pixels a side");
}

#[test]
fn names_need_not_be_unicode() {
    let folder = Folder::new();
    let name = |bytes: &'static [u8]| Path::new(std::ffi::OsStr::from_bytes(bytes));
    rgb(lettered()).save(folder.path(name(b"caf\xe9.png"))).unwrap();
    for (command, output) in [("render --view 8x8", name(b"\xe9t\xe9.png")), ("bake", name(b"\xff.dds"))] {
        let mut command = folder.command(&format!("{command} --size 8 --sky"));
        succeeded(command.arg(name(b"caf\xe9.png")).arg("-o").arg(output).output().unwrap());
        assert!(folder.path(output).is_file());
    }
    succeeded(folder.command("clouds --size 8 -o").arg(name(b"\xfe.png")).output().unwrap());
    assert!(folder.path(name(b"\xfe.png")).is_file());
}
