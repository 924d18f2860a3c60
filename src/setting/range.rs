//! The allowed range of a setting, stated once for the flags, the panel and the scene file.

use std::fmt::Display;

/// A message spells a number of this size or more with an exponent.
const LONG_NUMBER: f64 = 1e15;

/// The values that a setting may take, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// Its unit, with any space that goes before it.
    pub unit: &'static str,
    /// The least value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
}

/// A setting that is out of range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Invalid {
    /// Where the setting is, as keys and indices joined by dots: `layers.0.height`.
    pub key: String,
    /// What is wrong, and what is allowed.
    pub message: String,
}

impl Range {
    /// From 0 to 1.
    pub(crate) const FRACTION: Self = Self::new(0.0, 1.0, "");

    /// A range from `min` to `max`.
    pub const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { unit, min, max }
    }

    /// Refuses a `value` outside the range, NaN included, of the setting that users call `name`.
    pub fn check(self, name: &str, value: impl Into<f64>) -> Result<(), Invalid> {
        let Self { unit, min, max } = self;
        let value = value.into();
        if (min..=max).contains(&value) {
            return Ok(());
        }
        let shown = if value.abs() < LONG_NUMBER { value.to_string() } else { format!("{value:e}") };
        Err(Invalid::new("", format!("{name} must be from {min} to {max}{unit}, not {shown}")))
    }

    /// The nearest value in the range. NaN gives the least.
    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }
}

impl Invalid {
    /// The setting at `key` has the fault `message`.
    pub(crate) fn new(key: &str, message: String) -> Self {
        Self { key: key.into(), message }
    }

    /// The same fault, seen from the table or list that holds this one under `parent`.
    pub(crate) fn within(self, parent: impl Display) -> Self {
        let key = if self.key.is_empty() { parent.to_string() } else { format!("{parent}.{}", self.key) };
        Self { key, ..self }
    }
}
