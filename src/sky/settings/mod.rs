//! Everything that decides what the cube map holds. Each struct stands with its defaults and its table.

mod grid;
mod layer;
mod moment;
mod presets;
mod reading;
mod shells;
mod sky;
mod stack;
mod sun;
mod viewer;
mod volume;

pub use layer::Layer;
pub use moment::{Date, Place};
pub use presets::Preset;
pub use sky::SkySettings;
pub use sun::{Day, Sun, compass_direction};
pub use viewer::Viewer;
pub use volume::Volume;
