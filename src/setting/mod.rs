//! How a setting is declared. Each struct of settings has a table of them beside it, from which its checks, its
//! flags, its controls in the panel and its keys in a scene file all follow. A setting's default is its value
//! in the struct's `Default`.

mod choice;
mod field;
mod range;
mod table;
mod values;

pub(crate) use choice::{Choice, Chosen};
pub(crate) use field::{Field, numbers};
pub use range::{Invalid, Range};
pub(crate) use table::{Bearing, Declared, Entry, Flag, Group, Setting};
pub use values::{Auto, Colour, parse_ratio};
