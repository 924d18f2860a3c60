//! Checks that walk the tables, and so cover a new setting with no change here.

use super::{read, write};
use crate::scene::{Settings, Split};
use crate::setting::{Auto, Colour, Entry, Field, Group};
use crate::sky::Viewer;
use toml_edit::DocumentMut;

/// Calls `visit` with each value in `group` and its key, such as `sky.layers.0.height`. Of a list it takes the
/// first item.
fn walk(group: &mut dyn Group, parent: &str, visit: &mut dyn FnMut(&str, Entry)) {
    for index in 0..group.count() {
        let entry = group.entry(index);
        let key = format!("{parent}{}", entry.about.key);
        match entry.field {
            Field::Group(inner) => walk(inner, &format!("{key}."), visit),
            Field::Optional(list) => walk(list.item(0), &format!("{key}."), visit),
            Field::List(list, _) => walk(list.item(0), &format!("{key}.0."), visit),
            field => visit(&key, Entry { field, ..entry }),
        }
    }
}

/// The default settings, with each optional group present.
fn complete() -> Settings {
    let mut settings = Settings::default();
    settings.compare.split = Some(Split::default());
    settings.compare.frozen = Some(Viewer::default());
    settings
}

fn keys() -> Vec<String> {
    let mut keys = Vec::new();
    walk(&mut complete(), "", &mut |key, _| keys.push(key.to_owned()));
    assert!(keys.iter().any(|key| key == "sky.layers.0.height"));
    keys
}

/// The complete settings, after `change` has been made to the one at `wanted`.
fn changed(wanted: &str, mut change: impl FnMut(Entry)) -> Settings {
    let mut settings = complete();
    walk(&mut settings, "", &mut |key, entry| {
        if key == wanted {
            change(entry);
        }
    });
    settings
}

fn saved_and_loaded(settings: &Settings) -> Result<Settings, String> {
    read::settings(&write::text(&mut settings.clone(), "")).map_err(|fault| fault.cause.to_string())
}

/// Gives a setting a value that is allowed and is not its default.
fn vary(entry: Entry) {
    const COLOUR: Colour = Colour([1, 2, 3]);
    match entry.field {
        Field::Number(value, range) => *value = range.min + (range.max - range.min) / 7.0,
        Field::Ratio(value, _) => *value = crate::sky::Ratio::Earth,
        Field::AutoNumber(value, range) => *value = Auto::Fixed(range.min),
        Field::Spelt(value) => {
            assert!(
                ["1969-07-20T20:17:40.5Z", "-33.86,151.2", "0,0.1,1,0.5"]
                    .iter()
                    .any(|text| value.read(text).is_ok())
            );
        }
        Field::Count(value, range) => *value = Auto::Fixed(range.max as u32),
        Field::Pair(pair, range) | Field::Place(pair, range, _) => *pair = [range.min, range.max].into(),
        Field::Switch(value) => *value = !*value,
        Field::Choice(value) => {
            let other = value.names().into_iter().find(|&name| name != value.name());
            value.choose(other.unwrap()).unwrap();
        }
        Field::Colour(value) => *value = COLOUR,
        Field::AutoColour(value) => *value = Auto::Fixed(COLOUR),
        Field::File(value) => value.set("other.png".into()),
        Field::Group(_) | Field::Optional(_) | Field::List(..) => unreachable!("only values are visited"),
    }
}

#[test]
fn every_setting_is_in_the_manual() {
    let manual = include_str!("../../../docs/scene-files.md");
    let example = manual.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    // A setting that is absent by default is shown as a comment.
    let document: DocumentMut = example.replace("\n# ", "\n").parse().unwrap();
    for key in keys() {
        let mut item = document.as_item();
        for part in key.split('.') {
            let child = if part == "0" { item.get(0) } else { item.get(part) };
            item = child.unwrap_or_else(|| panic!("{key} is not in docs/scene-files.md"));
        }
    }
}

#[test]
fn every_setting_comes_back_from_a_scene_file() {
    for key in keys() {
        let settings = changed(&key, vary);
        assert_ne!(settings, complete(), "{key}");
        assert_eq!(saved_and_loaded(&settings), Ok(settings), "{key}");
    }
}

#[test]
fn every_number_is_refused_by_name_beyond_each_end_of_its_range() {
    for key in keys() {
        for above in [false, true] {
            let mut name = None;
            let settings = changed(&key, |mut entry| {
                let Some(range) = entry.field.range() else { return };
                let beyond = if above { 2.0 * range.max } else { range.min - range.min.abs().max(1.0) };
                let is_pair = matches!(entry.field, Field::Pair(..) | Field::Place(..));
                let text = if is_pair { format!("0,{beyond}") } else { beyond.to_string() };
                entry.field.parse(&text).unwrap();
                name = Some(entry.about.name);
            });
            let Some(name) = name else { continue };
            assert_eq!(settings.validate().unwrap_err().key, key);
            let message = saved_and_loaded(&settings).unwrap_err();
            assert!(message.starts_with(&format!("{name} must be from")), "{key}: {message}");
        }
    }
}
