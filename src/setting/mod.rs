//! How a setting is declared. Each struct of settings has a table of them beside it, from which its checks, its
//! flags, its controls in the panel and its keys in a scene file all follow. A setting's default is its value
//! in the struct's `Default`.

mod choice;
mod control;
mod field;
mod range;
mod ratio;
mod table;
mod values;

pub(crate) use choice::{Choice, Chosen};
pub(crate) use control::{Control, Needs, Scale, Section};
#[cfg(feature = "app")]
pub(crate) use field::number;
pub(crate) use field::{Field, Spelt, numbers};
pub use range::{Invalid, Range};
pub use ratio::Ratio;
#[cfg(feature = "app")]
pub(crate) use table::Entry;
pub(crate) use table::{About, Bearing, Declared, Flag, Group, Setting};
pub use values::{Auto, Colour, parse_ratio};
