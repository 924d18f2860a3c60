//! The product: cloud layers and a viewer go in, and a cube map comes out. Start at [`Sky`].

mod blend;
pub(crate) mod cube;
pub(crate) mod dome;
mod error;
mod gaze;
mod host;
pub(crate) mod look;
mod meshes;
mod options;
mod painter;
pub(crate) mod plan;
mod renderer;
pub(crate) mod schedule;
mod settings;
mod survey;
mod textures;
mod tiles;

pub use crate::gl::Depth;
pub use crate::images::{Builtin, Channel, Crop, ImageSource, Images, Kind, Picture, Projection, Wrap};
pub use crate::mapping::{Diagonals, Mapping, PaperGrid};
pub use crate::memory::OutOfMemory;
pub use crate::setting::{Auto, Colour, Invalid, Ratio};
pub use error::SkyError;
pub use gaze::Gaze;
pub use host::{Axes, Background, Body, Encoding, Light, ShaderInputs, ShadowMap, Terrain};
pub use options::{MipFilter, Options, Paint};
pub use renderer::Sky;
pub use settings::{Date, Layer, Place, Preset, SkySettings, Sun, Viewer, Volume};

pub(crate) use crate::setting::Range;
pub(crate) use gaze::Focus;
pub(crate) use look::heat::{HEAT_COLOURS, heat_position};
pub(crate) use plan::MeshChoice;
pub(crate) use settings::{Day, compass_direction};
