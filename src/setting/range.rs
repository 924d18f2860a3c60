//! The allowed range of a setting, stated once for the flags, the panel and the scene file.

use std::fmt::Display;

/// The values that a setting may take, ends included.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// What users call the setting.
    pub name: &'static str,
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
    /// A range from `min` to `max`.
    pub const fn new(name: &'static str, min: f64, max: f64, unit: &'static str) -> Self {
        Self { name, unit, min, max }
    }

    /// Refuses a `value` outside the range, NaN included, as the setting at `key`.
    pub fn check(self, key: &str, value: impl Into<f64>) -> Result<(), Invalid> {
        let (Self { name, unit, min, max }, value) = (self, value.into());
        if (min..=max).contains(&value) {
            return Ok(());
        }
        let shown = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
        Err(Invalid::new(key, format!("{name} must be from {min} to {max}{unit}, not {shown}")))
    }

    /// Checks both parts of a vector.
    pub fn check_pair(self, key: &str, pair: glam::DVec2) -> Result<(), Invalid> {
        self.check(key, pair.x).and(self.check(key, pair.y))
    }

    /// The nearest value in the range. NaN gives the least.
    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }
}

impl Invalid {
    /// The setting at `key` has the fault `message`.
    pub fn new(key: &str, message: String) -> Self {
        Self { key: key.into(), message }
    }

    /// The same fault, seen from the table or list that holds this one under `parent`.
    pub fn within(self, parent: impl Display) -> Self {
        let key = if self.key.is_empty() { parent.to_string() } else { format!("{parent}.{}", self.key) };
        Self { key, ..self }
    }
}
