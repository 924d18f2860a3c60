//! Kinds of value that flags and scene files spell the same way.

use glam::Vec3;
use std::fmt;
use std::str::FromStr;

/// A value that skycube chooses unless the user does. It is spelt `auto`, or as the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Auto<T> {
    /// skycube chooses.
    #[default]
    Auto,
    /// The user's value.
    Fixed(T),
}

impl<T> Auto<T> {
    /// The user's value, if there is one.
    pub fn fixed(self) -> Option<T> {
        match self {
            Self::Auto => None,
            Self::Fixed(value) => Some(value),
        }
    }
}

impl<T: FromStr> FromStr for Auto<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        if text.eq_ignore_ascii_case("auto") { Ok(Self::Auto) } else { text.parse().map(Self::Fixed) }
    }
}

impl<T: fmt::Display> fmt::Display for Auto<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Fixed(value) => value.fmt(f),
        }
    }
}

/// An sRGB colour, spelt as in CSS: `#1a4466`, `navy` or `rgb(26 68 102)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// Red, green and blue from 0 to 1.
    pub const fn to_vec3(self) -> Vec3 {
        let [red, green, blue] = self.0;
        Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
    }

    /// The nearest colour to red, green and blue from 0 to 1.
    pub fn from_vec3(colour: Vec3) -> Self {
        Self(colour.to_array().map(|channel| (channel * 255.0).round() as u8))
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let colour = csscolorparser::parse(text)
            .map_err(|_| format!("{text:?} is not a colour such as \"#1a4466\" or \"navy\""))?;
        let [red, green, blue, _] = colour.to_rgba8();
        Ok(Self([red, green, blue]))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Reads a ratio written as a fraction, `61/60`, or as a decimal.
pub fn parse_ratio(text: &str) -> Result<f64, String> {
    let number = |part: &str| {
        part.trim().parse::<f64>().map_err(|_| format!("{text:?} is not a ratio such as 61/60 or 1.02"))
    };
    match text.split_once('/') {
        Some((top, bottom)) => Ok(number(top)? / number(bottom)?),
        None => number(text),
    }
}
