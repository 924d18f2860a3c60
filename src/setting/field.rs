//! The kinds of setting: how each is spelt, in a flag and in a scene file alike, and how it is checked.

use super::table::{Group, List};
use super::{Auto, Chosen, Colour, Invalid, Range, Ratio, parse_ratio};
use glam::DVec2;
use std::path::PathBuf;

/// A setting's value in one struct, with its kind and range.
pub(crate) enum Field<'a> {
    Number(&'a mut f64, Range),
    /// The planet's size. The struct that holds it checks its range.
    Ratio(&'a mut Ratio, Range),
    /// A number, or `auto`.
    AutoNumber(&'a mut Auto<f64>, Range),
    /// A whole number, or `auto`.
    Count(&'a mut Auto<u32>, Range),
    /// East and north.
    Pair(&'a mut DVec2, Range),
    /// East and north, which an altitude may follow.
    Place(&'a mut DVec2, Range, &'a mut f64),
    Switch(&'a mut bool),
    Choice(&'a mut dyn Chosen),
    Colour(&'a mut Colour),
    AutoColour(&'a mut Auto<Colour>),
    File(&'a mut dyn FileName),
    Spelt(&'a mut dyn Spelt),
    /// More settings.
    Group(&'a mut dyn Group),
    /// A group that may be absent.
    Optional(&'a mut dyn List),
    /// Groups of one type, and how many there may be.
    List(&'a mut dyn List, Range),
}

/// A value that has a spelling and a range of its own.
pub(crate) trait Spelt {
    /// What stands for it in `--help`.
    fn placeholder(&self) -> &'static str;
    fn read(&mut self, text: &str) -> Result<(), String>;
    fn text(&self) -> String;
    fn check(&self) -> Result<(), Invalid>;
}

/// A value that is spelt as a path.
pub(crate) trait FileName {
    fn get(&self) -> PathBuf;
    fn set(&mut self, path: PathBuf);
}

impl<T: Clone + From<PathBuf> + Into<PathBuf>> FileName for T {
    fn get(&self) -> PathBuf {
        self.clone().into()
    }

    fn set(&mut self, path: PathBuf) {
        *self = path.into();
    }
}

/// Reads a decimal, or a fraction such as `1/3`.
pub(crate) fn number(text: &str) -> Result<f64, String> {
    parse_ratio(text).map_err(|_| format!("{:?} is not a number", text.trim()))
}

/// Reads numbers with commas between them.
pub(crate) fn numbers(text: &str) -> Result<Vec<f64>, String> {
    text.split(',').map(number).collect()
}

fn count(text: &str, range: Range) -> Result<Auto<u32>, String> {
    match text.parse::<Auto<f64>>() {
        Ok(Auto::Auto) => Ok(Auto::Auto),
        Ok(Auto::Fixed(number)) if f64::from(number as u32) == number => Ok(Auto::Fixed(number as u32)),
        _ => Err(format!("give auto, or a whole number from {} to {}", range.min, range.max)),
    }
}

impl Field<'_> {
    /// Takes the value that `text` spells. Its range is not checked.
    pub fn parse(&mut self, text: &str) -> Result<(), String> {
        let word = text.trim();
        match self {
            Self::Number(value, _) => **value = number(word)?,
            Self::Ratio(value, _) => **value = word.parse()?,
            Self::AutoNumber(value, _) => {
                **value = word.parse().map_err(|_| format!("{word:?} is not a number or auto"))?;
            }
            Self::Spelt(value) => value.read(word)?,
            Self::Count(value, range) => **value = count(word, *range)?,
            Self::Pair(value, _) => match numbers(word)?[..] {
                [east, north] => **value = DVec2::new(east, north),
                _ => return Err("give two numbers with a comma between them".into()),
            },
            Self::Place(position, _, altitude) => match numbers(word)?[..] {
                [east, north] => **position = DVec2::new(east, north),
                [east, north, up] => {
                    **position = DVec2::new(east, north);
                    **altitude = up;
                }
                _ => return Err("give two or three numbers with commas between them".into()),
            },
            Self::Switch(value) => {
                **value = word.to_lowercase().parse().map_err(|_| "give true or false".to_owned())?;
            }
            Self::Choice(value) => value.choose(word)?,
            Self::Colour(value) => **value = word.parse()?,
            Self::AutoColour(value) => **value = word.parse()?,
            Self::File(value) => value.set(text.into()),
            Self::Group(_) | Self::Optional(_) => return Err("give a table of settings".into()),
            Self::List(..) => return Err("give a list of tables".into()),
        }
        Ok(())
    }

    /// The value as [`parse`](Self::parse) takes it. A group has no such text.
    pub fn text(&self) -> String {
        match self {
            Self::Number(value, _) => value.to_string(),
            Self::Ratio(value, _) => value.to_string(),
            Self::AutoNumber(value, _) => value.to_string(),
            Self::Spelt(value) => value.text(),
            Self::Count(value, _) => value.to_string(),
            Self::Pair(value, _) | Self::Place(value, ..) => format!("{},{}", value.x, value.y),
            Self::Switch(value) => value.to_string(),
            Self::Choice(value) => value.name().into(),
            Self::Colour(value) => value.to_string(),
            Self::AutoColour(value) => value.to_string(),
            Self::File(value) => value.get().display().to_string(),
            Self::Group(_) | Self::Optional(_) | Self::List(..) => String::new(),
        }
    }

    /// The range of the number, of each number, or of the list's length.
    pub fn range(&self) -> Option<Range> {
        match self {
            Self::Number(_, range)
            | Self::Ratio(_, range)
            | Self::AutoNumber(_, range)
            | Self::Count(_, range)
            | Self::Pair(_, range)
            | Self::Place(_, range, _)
            | Self::List(_, range) => Some(*range),
            _ => None,
        }
    }

    /// Refuses a value that is out of range, here or in a group below. Users call this setting `name`.
    pub(super) fn check(self, name: &str) -> Result<(), Invalid> {
        match self {
            Self::Number(value, range) => range.check(name, *value),
            Self::AutoNumber(&mut Auto::Fixed(value), range) => range.check(name, value),
            Self::Spelt(value) => value.check(),
            Self::Count(&mut Auto::Fixed(value), range) => range.check(name, value),
            Self::Pair(value, range) | Self::Place(value, range, _) => {
                range.check(name, value.x)?;
                range.check(name, value.y)
            }
            Self::Group(group) => group.check(),
            Self::Optional(list) if list.count() > 0 => list.item(0).check(),
            Self::List(list, range) => {
                range.check(name, list.count() as f64)?;
                for index in 0..list.count() {
                    list.item(index).check().map_err(|fault| fault.within(index))?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
