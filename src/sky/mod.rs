//! The product: cloud layers and a viewer go in, and a cube map comes out. Start at [`Sky`].

#[cfg(feature = "app")]
mod baseline;
mod cube;
mod deck;
mod dome;
mod generator;
mod heat;
mod images;
mod light;
mod mesh_choice;
mod mips;
mod options;
mod picture;
mod relief;
mod seams;
mod settings;
mod texels;
mod weather;

pub use crate::memory::OutOfMemory;
pub use crate::setting::{Auto, Colour, Invalid, Range, parse_ratio};
#[cfg(feature = "app")]
pub(crate) use baseline::Baseline;
pub(crate) use cube::face_camera;
pub use generator::{STALE_TEXELS, Sky, SkyError};
pub use heat::{HEAT_COLOURS, HEAT_RANGE, heat_position};
pub use images::{Builtin, ImageSource, Images};
pub use light::{Light, PLAIN_SKY};
pub use mesh_choice::MeshChoice;
pub(crate) use mips::mips_below;
pub use options::{Options, Paint};
pub use picture::{Kind, LONGEST_SIDE, Picture, Wrap};
pub use settings::{Day, Layer, Preset, SkySettings, Sun, Viewer, compass_direction};
pub(crate) use texels::mips_below;
