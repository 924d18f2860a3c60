//! The size of the planet, as the paper's R/r.

use super::parse_ratio;
use std::fmt;
use std::str::FromStr;

/// The lowest layer's radius over the planet's. It is spelt `auto`, `earth`, or as a fraction or a decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ratio {
    /// The paper's 61/60 for a plain sky or the paper's mapping, and otherwise the Earth's.
    #[default]
    Auto,
    /// That of a planet whose radius is 6371 km.
    Earth,
    /// This number.
    Fixed(f64),
}

impl Ratio {
    /// This ratio, or `automatic` if it is `Auto`.
    pub(crate) fn or(self, automatic: Self) -> Self {
        if self == Self::Auto { automatic } else { self }
    }
}

impl FromStr for Ratio {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "earth" => Ok(Self::Earth),
            _ => parse_ratio(text).map(Self::Fixed).map_err(|fault| format!("{fault}, nor auto or earth")),
        }
    }
}

impl fmt::Display for Ratio {
    /// A whole number over the one before is spelt as a fraction.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ratio = match *self {
            Self::Auto => return f.write_str("auto"),
            Self::Earth => return f.write_str("earth"),
            Self::Fixed(ratio) => ratio,
        };
        let below = (1.0 / (ratio - 1.0)).round();
        let is_fraction = below > 1.0 && (below + 1.0) / below == ratio;
        if is_fraction { write!(f, "{}/{below}", below + 1.0) } else { ratio.fmt(f) }
    }
}
