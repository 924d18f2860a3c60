//! Values that are typed: the text field, and reading a number with its unit.

use crate::setting::{Range, number};
use imgui::{Key, Ui};
use std::collections::HashMap;

/// Reads a value with no unit after it, or says why it cannot.
pub type Parser = fn(&str) -> Result<f64, String>;

/// A setting's own unit, another that may be typed for it, and how many of its own make how many of those.
const OTHER_UNITS: [(&str, &str, f64, f64); 6] = [
    ("m", "km", 1000.0, 1.0),
    ("m", "ft", 0.3048, 1.0),
    ("m/s", "km/h", 1000.0, 3600.0),
    ("m/s", "kn", 1852.0, 3600.0),
    ("°", "deg", 1.0, 1.0),
    ("", "%", 1.0, 100.0),
];

/// What is being typed.
#[derive(Default)]
pub struct Typing {
    /// The text of each field that the user is in, by its label. A click can enter one before leaving another.
    fields: HashMap<String, String>,
    /// Why the last text was refused, until the panel shows it.
    pub refusal: Option<String>,
}

impl Typing {
    pub fn is_in(&self, label: &str) -> bool {
        self.fields.contains_key(label)
    }

    /// Draws a field that starts with `present`, and returns its value once the user has edited and left it.
    pub fn field<T>(
        &mut self,
        ui: &Ui,
        label: &str,
        present: String,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let mut text = self.fields.remove(label).unwrap_or(present);
        ui.input_text(label, &mut text).auto_select_all(true).build();
        if ui.is_item_active() {
            self.fields.insert(label.into(), text);
            return None;
        }
        if !ui.is_item_deactivated_after_edit() || ui.is_key_pressed(Key::Escape) {
            return None;
        }
        match read(&text) {
            Ok(value) => Some(value),
            Err(refusal) => {
                self.refusal = Some(refusal);
                None
            }
        }
    }
}

pub fn whole_number(text: &str) -> Result<f64, String> {
    let whole = number(text).ok().filter(|value| value.fract() == 0.0);
    whole.ok_or_else(|| format!("{text:?} is not a whole number"))
}

/// The unit of `range` with any space before it, and without any remark after it.
pub fn unit(range: Range) -> &'static str {
    match range.unit.split_once(" (") {
        Some((unit, _remark)) => unit,
        None => range.unit,
    }
}

/// The value that `text` means, which may end in a unit and must be in `range`.
pub fn read(text: &str, name: &str, range: Range, parser: Parser) -> Result<f64, String> {
    let text = text.trim().replace('−', "-");
    let parse = |number: &str| parser(number.trim()).map_err(|cause| format!("{name}: {cause}"));
    let own = unit(range).trim();
    // Only a fraction can be given in per cent.
    let mut others =
        OTHER_UNITS.into_iter().filter(|other| other.0 == own && (!own.is_empty() || range.max == 1.0));
    let converted =
        others.find_map(|(_, other, ours, theirs)| Some((text.strip_suffix(other)?, ours, theirs)));
    let value = match converted {
        Some((number, ours, theirs)) => parse(number)? * ours / theirs,
        None => parse(text.strip_suffix(own).unwrap_or(&text))?,
    };
    range.check(name, value).map_err(|fault| fault.message)?;
    Ok(value)
}
