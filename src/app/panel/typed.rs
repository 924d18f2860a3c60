//! Values that are typed: the text field, and reading a number with its unit.

use crate::setting::{Range, number};
use imgui::{Key, Ui};
use std::collections::HashMap;

/// Reads a value with no unit after it, or says why it cannot.
pub type Parser = fn(&str) -> Result<f64, String>;

/// A unit that may be typed in place of a setting's `own`.
struct OtherUnit {
    own: &'static str,
    typed: &'static str,
    /// This many of its own make `theirs` of those typed. One factor would not be exact.
    ours: f64,
    theirs: f64,
}

const OTHER_UNITS: [OtherUnit; 6] = [
    OtherUnit { own: "m", typed: "km", ours: 1000.0, theirs: 1.0 },
    OtherUnit { own: "m", typed: "ft", ours: 0.3048, theirs: 1.0 },
    OtherUnit { own: "m/s", typed: "km/h", ours: 1000.0, theirs: 3600.0 },
    OtherUnit { own: "m/s", typed: "kn", ours: 1852.0, theirs: 3600.0 },
    OtherUnit { own: "°", typed: "deg", ours: 1.0, theirs: 1.0 },
    OtherUnit { own: "", typed: "%", ours: 1.0, theirs: 100.0 },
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
    let has_others = !own.is_empty() || range.max == 1.0;
    let mut others = OTHER_UNITS.iter().filter(|other| has_others && other.own == own);
    let value = match others.find_map(|other| text.strip_suffix(other.typed).zip(Some(other))) {
        Some((number, other)) => parse(number)? * other.ours / other.theirs,
        None => parse(text.strip_suffix(own).unwrap_or(&text))?,
    };
    range.check(name, value).map_err(|fault| fault.message)?;
    Ok(value)
}
