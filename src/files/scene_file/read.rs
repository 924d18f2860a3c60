//! From a scene file's text to settings.

use super::FORMAT_VERSION;
use crate::files::Cause;
use crate::mapping::PAPER_RATIO;
use crate::scene::Settings;
use crate::setting::{Field, Group, Invalid, Ratio};
use crate::sky::{Projection, SkySettings};
use toml_edit::{Document, Item, Table, TableLike, Value};

/// The version of a file that states none. Such files were first read as this one.
const UNSTATED_VERSION: u32 = 1;

/// What is wrong in a scene file.
pub(super) struct Fault {
    /// The byte at which it is.
    pub at: usize,
    pub cause: Cause,
}

impl Fault {
    fn new(span: Option<std::ops::Range<usize>>, cause: impl Into<Cause>) -> Self {
        Self { at: span.unwrap_or_default().start, cause: cause.into() }
    }
}

pub(super) fn settings(text: &str) -> Result<Settings, Fault> {
    let document = Document::parse(text).map_err(|error| Fault::new(error.span(), error.message()))?;
    let mut root = document.as_table().clone();
    // The version comes first, since a newer file may hold keys that we would call misspelt.
    let version = match root.remove("version") {
        Some(item) => version(&item)?,
        None => UNSTATED_VERSION,
    };
    let mut settings = Settings::default();
    if version == 1 {
        settings.sky.ratio = Ratio::Fixed(PAPER_RATIO);
    }
    read_group(&mut settings, &root)?;
    settings.validate().map_err(|fault| located(fault, &root))?;
    if version == 1 {
        upgrade_from_version_1(&mut settings.sky);
    }
    let layers = root.get("sky").and_then(|sky| sky.get("layers")).and_then(tables).unwrap_or_default();
    for (layer, table) in settings.sky.layers.iter_mut().zip(layers) {
        if layer.image.path().is_some() && predates_projections(table) {
            layer.projection = Projection::Flat;
        }
    }
    Ok(settings)
}

/// Its layers were flat, and its ratio was that of the first of them, and not of the lowest.
fn upgrade_from_version_1(sky: &mut SkySettings) {
    if let Ratio::Fixed(ratio) = sky.ratio
        && let Some(first) = sky.layers.first()
    {
        sky.ratio = Ratio::Fixed(sky.ratio_of_lowest(ratio, first.height));
    }
    for layer in &mut sky.layers {
        layer.thickness = 0.0;
    }
}

/// Whether a layer was saved when every image was flat. A saved layer has all the keys that there were.
fn predates_projections(layer: &dyn TableLike) -> bool {
    ["kind", "wrap", "offset"].iter().all(|key| layer.contains_key(key)) && !layer.contains_key("projection")
}

fn version(item: &Item) -> Result<u32, Fault> {
    let refuse = |message: String| Err(Fault::new(item.span(), message));
    match item.as_value().and_then(spelling).and_then(|text| text.parse().ok()) {
        Some(known @ 1..=FORMAT_VERSION) => Ok(known),
        Some(0) | None => refuse("the format version must be a whole number from 1".into()),
        Some(newer) => refuse(format!(
            "format version {newer} is newer than this skycube's {FORMAT_VERSION}; upgrade skycube"
        )),
    }
}

fn read_group(group: &mut dyn Group, table: &dyn TableLike) -> Result<(), Fault> {
    for (key, item) in table.iter() {
        let span = table.key(key).and_then(toml_edit::Key::span);
        let Some(entry) = group.find(key) else {
            let message = format!("unknown field `{key}`; the keys here are {}", group.keys().join(", "));
            return Err(Fault::new(span, message));
        };
        match (entry.field, item.as_table_like(), tables(item)) {
            (Field::Group(inner), Some(table), _) => read_group(inner, table)?,
            (Field::Optional(list), Some(table), _) => read_group(list.item(0), table)?,
            (Field::List(list, _), _, Some(tables)) => {
                list.reset(tables.len());
                for (index, table) in tables.into_iter().enumerate() {
                    read_group(list.item(index), table)?;
                }
            }
            (Field::Place(..), ..) if table.contains_key("altitude") && has_three_parts(item) => {
                return Err(Fault::new(span, "the altitude is given both here and under its own key"));
            }
            (mut field, ..) => read_value(&mut field, item).map_err(|message| Fault::new(span, message))?,
        }
    }
    Ok(())
}

fn has_three_parts(item: &Item) -> bool {
    item.as_value().and_then(spelling).is_some_and(|text| text.split(',').count() == 3)
}

/// The tables in `item`, if it is a list of nothing else.
fn tables(item: &Item) -> Option<Vec<&dyn TableLike>> {
    match item {
        Item::ArrayOfTables(tables) => Some(tables.iter().map(|table| table as &dyn TableLike).collect()),
        _ => item.as_array()?.iter().map(|value| Some(value.as_inline_table()? as &dyn TableLike)).collect(),
    }
}

/// Gives `field` the value in `item`.
pub(super) fn read_value(field: &mut Field, item: &Item) -> Result<(), String> {
    if matches!(field, Field::Group(_) | Field::Optional(_) | Field::List(..)) {
        // It refuses any text, and says what it wants.
        return field.parse("");
    }
    let fits = match field {
        Field::Pair(..) | Field::Place(..) | Field::Spelt(_) => true,
        Field::File(_) => item.is_str(),
        _ => !item.is_array(),
    };
    match item.as_value().and_then(spelling) {
        Some(text) if fits => field.parse(&text),
        _ => Err(format!("this key does not take a value of the type {}", item.type_name())),
    }
}

/// A value as a flag would spell it, so that both are read by the same rules.
fn spelling(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(switch) => Some(switch.value().to_string()),
        Value::Array(parts) => Some(parts.iter().map(spelling).collect::<Option<Vec<_>>>()?.join(",")),
        Value::Datetime(date) => Some(date.value().to_string()),
        Value::InlineTable(_) => None,
    }
}

/// Puts `fault` at the deepest part of its key that the file has; the rest was left to its default.
fn located(fault: Invalid, root: &Table) -> Fault {
    let root = Item::Table(root.clone());
    let mut item = &root;
    for key in fault.key.split('.') {
        let child = match key.parse::<usize>() {
            Ok(index) => item.get(index),
            Err(_) => item.get(key),
        };
        item = child.unwrap_or(item);
    }
    Fault::new(item.span(), fault)
}
