//! Saving and loading settings.

use crate::files::{load_images, load_scene, save_scene};
use crate::scene::Settings;
use crate::sky::ImageSource;
use crate::suite::scene::CHANGES;
use crate::suite::support::gl::{on_core, render, small_sky};
use crate::suite::support::pictures::detailed;
use crate::suite::support::program::Folder;
use crate::suite::support::seeded;
use proptest::prelude::*;

const VERSION_1: &str = include_str!("../fixtures/version-1.toml");

fn load(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let folder = Folder::new();
    std::fs::write(folder.path("scene.toml"), bytes).unwrap();
    load_scene(&folder.path("scene.toml")).map_err(|error| error.to_string())
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let folder = Folder::new();
    save_scene(&load(VERSION_1).unwrap(), &folder.path("new.toml"), false).unwrap();
    let mut saved: toml::Table = std::fs::read_to_string(folder.path("new.toml")).unwrap().parse().unwrap();
    assert_eq!(saved.insert("version".into(), 1.into()), Some(2.into()));
    // A ratio of whole numbers is saved as one.
    assert_eq!(saved["sky"]["ratio"].as_str(), Some("51/50"));
    saved["sky"]["ratio"] = (51.0 / 50.0).into();
    // Version 1 had no grid, and drew with these rows and diagonals.
    let grid = "middle_row = 0.3333333333333333\ntop_diagonals = 'radiating'\nside_diagonals = 'peak'";
    let saved_grid = saved["sky"].as_table_mut().unwrap().remove("grid");
    assert_eq!(saved_grid, Some(toml::Value::Table(grid.parse().unwrap())));
    // Nor had it fog, an exposure or a date.
    let added = "visibility = 'auto'\nexposure = 0.0\ndate = 'auto'\nplace = '30,0'\nclock_rate = 1.0\nvolume = 'auto'";
    for (key, value) in added.parse::<toml::Table>().unwrap() {
        assert_eq!(saved["sky"].as_table_mut().unwrap().remove(&key), Some(value));
    }
    // Its layers were flat.
    for layer in saved["sky"]["layers"].as_array_mut().unwrap() {
        assert_eq!(layer.as_table_mut().unwrap().remove("thickness"), Some(0.0.into()));
        // So were their images, which were used whole.
        let is_own = layer["image"].as_str().unwrap().starts_with("builtin:");
        for (key, value) in
            [("projection", if is_own { "auto" } else { "flat" }), ("crop", "0,0,1,1"), ("channel", "auto")]
        {
            assert_eq!(layer.as_table_mut().unwrap().remove(key), Some(value.into()));
        }
    }
    // Version 1 has no outside view.
    assert_eq!(saved.remove("outside").unwrap()["shown"].as_bool(), Some(false));
    assert_eq!(saved, VERSION_1.parse().unwrap());
}

#[test]
fn a_value_may_be_spelt_as_people_type_it() {
    for (typed, clean) in [
        ("[sky]\nmapping = 'Paper'", "[sky]\nmapping = 'paper'"),
        ("[sky]\nsize = 512.0\ndensity = 'Auto'", "[sky]\nsize = 512"),
        ("[sky]\nsize = '512'\nhaze = '0.5'\nplain = 'True'", "[sky]\nsize = 512\nhaze = 0.5\nplain = true"),
        ("[viewer]\nposition = [1, 2, 1500]", "[viewer]\nposition = [1, 2]\naltitude = 1500"),
        ("[[sky.layers]]\nimage = 'Builtin:Cirrus'", "sky.layers = [{ image = 'builtin:cirrus' }]"),
        (
            "[[objects]]\nshape = 'TORUS'\nmaterial = ' gold'",
            "[[objects]]\nshape = 'torus'\nmaterial = 'gold'",
        ),
    ] {
        assert_eq!(load(typed).unwrap(), load(clean).unwrap());
        assert_ne!(load(typed).unwrap(), Settings::default());
    }
}

#[test]
fn an_image_is_found_by_its_windows_name() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("img")).unwrap();
    let found = |written: &str| {
        std::fs::write(folder.path("a.toml"), format!("[[sky.layers]]\nimage = '{written}'")).unwrap();
        let settings = load_scene(&folder.path("a.toml")).unwrap();
        settings.sky.layers[0].image.path().unwrap().canonicalize().unwrap()
    };
    for name in ["img/photo.jpg", "img/Photo.jpg", "img\\Photo.jpg"] {
        std::fs::write(folder.path(name), "").unwrap();
        assert_eq!(found("img\\Photo.jpg"), folder.path(name).canonicalize().unwrap());
    }
}

#[test]
fn saving_over_a_scene_keeps_its_comments_and_spelling() {
    let folder = Folder::new();
    let path = folder.path("mine.toml");
    let typed = "# For the lecture.\n\n[sky] # the weather\nmapping = 'Paper' # as printed\n# Thin air.\nhaze = 0.1 # was 0.3\n\n\
                 # Low.\n[[sky.layers]]\nheight = 900\n\n[viewer]\nposition = [1, 2, 300] # the tower\n\n\
                 [compare]\nsplit = { left = 'static' } # for slide 2\n# The end.\n";
    std::fs::write(&path, typed).unwrap();
    let mut settings = load_scene(&path).unwrap();
    settings.sky.haze = 0.7;
    settings.viewer.altitude = 20.0;
    settings.sky.layers.push(Default::default());
    settings.objects.clear();
    save_scene(&settings, &path, false).unwrap();
    assert_eq!(load_scene(&path).unwrap(), settings);
    let saved = std::fs::read_to_string(&path).unwrap();
    for comment in typed.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
        assert!(saved.contains(comment), "{comment} is not in {saved}");
    }
    assert!(saved.contains("mapping = 'Paper' # as printed\n# Thin air.\nhaze = 0.7 # was 0.3"), "{saved}");
}

#[test]
fn a_file_that_is_no_scene_is_saved_over_only_by_force() {
    let folder = Folder::new();
    let path = folder.path("other.toml");
    for text in ["[package]\nname = 'mine'", "sky = 3\nobjects = 'none'", "not TOML"] {
        std::fs::write(&path, text).unwrap();
        assert!(save_scene(&Settings::default(), &path, false).is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        save_scene(&Settings::default(), &path, true).unwrap();
        assert_eq!(load_scene(&path).unwrap(), Settings::default());
    }
}

#[test]
fn files_saved_on_windows_load() {
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(load(&windows), load(VERSION_1));
    assert_eq!(load(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), load(VERSION_1));
}

#[test]
fn missing_keys_take_their_defaults() {
    assert_eq!(load("version = 2"), Ok(Settings::default()));
    let settings = load("[sky]\nratio = '9/8'\n[[sky.layers]]\nheight = 900\nwind = [1, 2]").unwrap();
    assert_eq!(
        (settings.sky.lowest_ratio(), settings.sky.layers[0].height, settings.sky.layers[0].tile),
        (1.125, 900.0, 12_000.0)
    );
}

#[test]
fn the_manuals_example_is_the_default_scene() {
    let example = include_str!("../../docs/scene-files.md").split("```").nth(1).unwrap();
    assert_eq!(load(example.strip_prefix("toml").unwrap()), Ok(Settings::default()));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, line, words) in [
        ("version = 1\n[sky]\nhase = 0.5", 3, "unknown field `hase`"),
        ("[sky]\n\nmapping = 'best'", 3, "possible values: paper, adaptive, exact"),
        ("[sky]\nsize = 'big'", 2, "size = 'big'"),
        ("[sky]\nfill = 'blurple'", 2, "not a colour"),
        ("[[sky.layers]]\n[[sky.layers]]\ntile = 5000\ncover = 7", 4, "cover must be from 0 to 1, not 7"),
        ("[sky.sun]\nelevation = nan", 2, "sun elevation"),
        ("\n[viewer]\naltitude = -501", 3, "-500 to 100000 m"),
        ("[sky]\nlayers = [{}, {}, {}, {}, {}]", 2, "number of layers"),
        ("[sky]\nlayers = []\nplain = true", 3, "needs a layer"),
        ("[sky]\ndate = 2027-06-21T18:00:00", 2, "with its zone"),
        ("# later\nversion = 3\nrain = true", 2, "format version 3 is newer"),
        ("[[sky.layers]]\nwind = [1, 2, 'x']", 2, "\"x\" is not a number"),
        ("[[sky.layers]]\nwind = [1, 2, 3]", 2, "two numbers"),
        ("[travel]\nvelocity = [1]", 2, "two numbers"),
        ("[viewer]\naltitude = 0\nposition = [1, 2, 3]", 3, "altitude is given both"),
        ("[sky]\nsize = 512.5", 2, "whole number"),
        ("[sky]\nhaze = [0.5]", 2, "type array"),
        ("[sky]\nsun = [10, 20]", 2, "a table"),
        ("[sky.layers]\nheight = 900", 1, "a list of tables"),
        ("[sky\n", 1, "]"),
        ("[sky]\nhaze =\u{a0}0.5", 2, "haze =<U+00A0>0.5"),
        ("[sky]\rhaze = 0.5", 1, "[sky]<U+000D>haze"),
    ] {
        let error = load(text).unwrap_err();
        assert!(error.contains(&format!("scene.toml: line {line} ")) && error.contains(words), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_settings_come_back_as_they_were_saved(changes in prop::collection::vec(0..CHANGES.len(), 0..20), east in -1e12..1e12, time in 0.0..1e9) {
        let folder = Folder::new();
        let mut settings = Settings::default();
        for index in changes {
            CHANGES[index].1(&mut settings);
        }
        settings.viewer.position.x = east;
        settings.viewer.time = time;
        save_scene(&settings, &folder.path("scene.toml"), false).unwrap();
        prop_assert_eq!(load_scene(&folder.path("scene.toml")).unwrap(), settings);
        save_scene(&Settings::default(), &folder.path("scene.toml"), false).unwrap();
        prop_assert_eq!(load_scene(&folder.path("scene.toml")).unwrap(), Settings::default());
    }
}

#[test]
fn a_saved_scene_renders_the_same_pixels_after_its_folder_moves() {
    on_core(|gl| {
        let folder = Folder::new();
        let mut settings = Settings { sky: small_sky(64), ..Settings::default() };
        std::fs::create_dir_all(folder.path("old/art")).unwrap();
        detailed(64, 32).save(folder.path("old/art/sky.png")).unwrap();
        settings.sky.layers[1].image = ImageSource::File(folder.path("old/art/sky.png"));
        settings.viewer.time = 1234.5;
        let mut images = Default::default();
        load_images(&settings.sky, &mut images).unwrap();
        save_scene(&settings, &folder.path("old/scenes/a.toml"), false).unwrap();
        assert!(save_scene(&settings, &folder.path("old/art/sky.png"), true).is_err());

        std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
        folder.run("render --scene new/scenes/a.toml --view 160x90 --without anisotropy -o same.png");
        assert_eq!(folder.picture("same.png"), render(&gl.gpu, &settings, &images, [160, 90]));
        folder
            .run("render --scene new/scenes/a.toml --view 160x90 --without anisotropy --time 0 -o other.png");
        assert_ne!(folder.picture("other.png"), folder.picture("same.png"));
    });
}
