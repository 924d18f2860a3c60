//! From settings to a scene file's text. An earlier text is edited, so that its comments and layout stay.

use super::FORMAT_VERSION;
use super::read::read_value;
use crate::scene::Settings;
use crate::setting::{Auto, Field, Group, Ratio};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

const NEW_FILE: &str = "# A skycube scene.\nversion = 0\n";

pub(super) fn text(settings: &mut Settings, earlier: &str) -> String {
    let kept = earlier.parse::<DocumentMut>().ok().filter(|_| !earlier.trim().is_empty());
    let mut document = kept.unwrap_or_else(|| NEW_FILE.parse().expect("the header is TOML"));
    let root = document.as_table_mut();
    set(root, "version", i64::from(FORMAT_VERSION).into());
    write_group(settings, root, &["version"]);
    document.to_string()
}

/// Makes `table` hold `group`, and nothing else but the keys in `others`.
fn write_group(group: &mut dyn Group, table: &mut dyn TableLike, others: &[&str]) {
    let known = [&group.keys()[..], others].concat();
    let unknown: Vec<String> =
        table.iter().map(|(key, _)| key.to_owned()).filter(|key| !known.contains(&key.as_str())).collect();
    for key in unknown {
        table.remove(&key);
    }
    for index in 0..group.count() {
        let entry = group.entry(index);
        match entry.field {
            Field::Group(inner) => write_group(inner, table_at(table, entry.about.key), &[]),
            Field::Optional(list) if list.count() > 0 => {
                write_group(list.item(0), table_at(table, entry.about.key), &[])
            }
            Field::Optional(_) => {
                table.remove(entry.about.key);
            }
            Field::List(list, _) => {
                for (index, item) in tables_at(table, entry.about.key, list.count()).into_iter().enumerate() {
                    write_group(list.item(index), item, &[]);
                }
            }
            field => write_value(field, table, entry.about.key),
        }
    }
}

/// Writes a value, unless the user's own spelling of it is there.
fn write_value(mut field: Field, table: &mut dyn TableLike, key: &str) {
    let wanted = field.text();
    let value: Value = match &field {
        Field::Number(number, _) => (**number).into(),
        Field::Ratio(Ratio::Fixed(ratio), _) if !wanted.contains('/') => (*ratio).into(),
        Field::AutoNumber(Auto::Fixed(number), _) => (*number).into(),
        Field::Count(Auto::Fixed(count), _) => i64::from(*count).into(),
        Field::Pair(pair, _) | Field::Place(pair, ..) => pair.to_array().into_iter().collect(),
        Field::Switch(switch) => (**switch).into(),
        _ => wanted.as_str().into(),
    };
    // A place is always written, since it may have held an altitude too, which now gets its own key.
    let may_stay = !matches!(field, Field::Place(..));
    let readable = may_stay && table.get(key).is_some_and(|item| read_value(&mut field, item).is_ok());
    if !readable || field.text() != wanted {
        set(table, key, value);
    }
}

/// Sets `key`, keeping the comments around it.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            table.insert(key, Item::Value(value));
        }
    }
}

/// The table under `key`, which is made if need be.
fn table_at<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    if !table.get(key).is_some_and(Item::is_table_like) {
        table.insert(key, toml_edit::table());
    }
    table.get_mut(key).and_then(Item::as_table_like_mut).expect("there is a table under the key")
}

/// The list under `key`, cut or extended to `count` tables.
fn tables_at<'a>(table: &'a mut dyn TableLike, key: &str, count: usize) -> Vec<&'a mut dyn TableLike> {
    let is_list = |item: &Item| {
        let inline = item.as_array().is_some_and(|values| values.iter().all(Value::is_inline_table));
        inline || item.is_array_of_tables()
    };
    if count == 0 {
        // An empty list of tables has no text, and the key's absence would mean its default.
        set(table, key, Array::new().into());
    } else if !table.get(key).is_some_and(is_list) {
        table.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter([toml_edit::Table::new()])));
    }
    match table.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => {
            while tables.len() > count {
                tables.remove(count);
            }
            while tables.len() < count {
                tables.push(toml_edit::Table::new());
            }
            tables.iter_mut().map(|table| table as &mut dyn TableLike).collect()
        }
        Some(Item::Value(Value::Array(values))) => {
            while values.len() > count {
                values.remove(count);
            }
            while values.len() < count {
                values.push(InlineTable::new());
            }
            let tables = values.iter_mut().filter_map(Value::as_inline_table_mut);
            tables.map(|table| table as &mut dyn TableLike).collect()
        }
        _ => Vec::new(),
    }
}
