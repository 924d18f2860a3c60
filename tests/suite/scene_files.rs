//! Saving and loading settings.

use crate::scene::CHANGES;
use crate::support::gl::{on_core, render, small_sky};
use crate::support::pictures::detailed;
use crate::support::program::Folder;
use crate::support::seeded;
use proptest::prelude::*;
use skycube::files::{load_images, load_scene, save_scene};
use skycube::scene::Settings;
use skycube::sky::ImageSource;

const VERSION_1: &str = include_str!("../fixtures/version-1.toml");

fn load(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let folder = Folder::new();
    std::fs::write(folder.path("scene.toml"), bytes).unwrap();
    load_scene(&folder.path("scene.toml")).map_err(|error| error.to_string())
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let mut wanted: toml::Table = VERSION_1.parse().unwrap();
    wanted.remove("version");
    assert_eq!(toml::Table::try_from(load(VERSION_1).unwrap()).unwrap(), wanted);
}

#[test]
fn files_saved_on_windows_load() {
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(load(&windows), load(VERSION_1));
    assert_eq!(load(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), load(VERSION_1));
}

#[test]
fn missing_keys_take_their_defaults() {
    assert_eq!(load("version = 1"), Ok(Settings::default()));
    let settings = load("[sky]\nratio = '9/8'\n[[sky.layers]]\nheight = 900\nwind = [1, 2]").unwrap();
    assert_eq!(
        (settings.sky.ratio, settings.sky.layers[0].height, settings.sky.layers[0].tile),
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
        ("[sky]\n\nmapping = 'best'", 3, "unknown variant `best`"),
        ("[sky]\nsize = 'big'", 2, "size = 'big'"),
        ("[sky]\nfill = 'blurple'", 2, "not a colour"),
        ("[[sky.layers]]\n[[sky.layers]]\ntile = 5000\ncover = 7", 4, "cover must be from 0 to 1, not 7"),
        ("[sky.sun]\nelevation = nan", 2, "sun elevation"),
        ("\n[viewer]\naltitude = 5000", 3, "0 to 1990 m"),
        ("[sky]\nlayers = []", 2, "number of layers"),
        ("# later\nversion = 2\nrain = true", 2, "format version 2 is newer"),
        ("[sky\n", 1, "]"),
    ] {
        let error = load(text).unwrap_err();
        assert!(error.contains(&format!("scene.toml: line {line} ")) && error.contains(words), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_settings_come_back_as_they_were_saved(changes in prop::collection::vec(0..CHANGES.len(), 0..20), east in -1e12..1e12, time in 0.0..1e9) {
        let (folder, mut settings) = (Folder::new(), Settings::default());
        changes.into_iter().for_each(|index| CHANGES[index].1(&mut settings));
        (settings.viewer.position.x, settings.viewer.time) = (east, time);
        save_scene(&settings, &folder.path("scene.toml")).unwrap();
        prop_assert_eq!(load_scene(&folder.path("scene.toml")).unwrap(), settings);
    }
}

#[test]
fn a_saved_scene_renders_the_same_pixels_after_its_folder_moves() {
    on_core(|gl| {
        let (folder, mut settings) = (Folder::new(), Settings { sky: small_sky(64), ..Settings::default() });
        std::fs::create_dir_all(folder.path("old/art")).unwrap();
        detailed(64, 32).save(folder.path("old/art/sky.png")).unwrap();
        settings.sky.layers[1].image = ImageSource::File(folder.path("old/art/sky.png"));
        settings.viewer.time = 1234.5;
        let mut images = Default::default();
        load_images(&settings.sky, &mut images).unwrap();
        save_scene(&settings, &folder.path("old/scenes/a.toml")).unwrap();
        assert!(save_scene(&settings, &folder.path("old/art/sky.png")).is_err());

        std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
        folder.run("render --scene new/scenes/a.toml --view 160x90 --without anisotropy -o same.png");
        assert_eq!(folder.picture("same.png"), render(&gl.gpu, &settings, &images, [160, 90]));
        folder
            .run("render --scene new/scenes/a.toml --view 160x90 --without anisotropy --time 0 -o other.png");
        assert_ne!(folder.picture("other.png"), folder.picture("same.png"));
    });
}
