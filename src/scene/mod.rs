//! What samples the cube map: the backdrop, the sea, metal and glass, and the views that explain the mapping.
//! Start at [`Stage`].

pub mod lines;
mod objects;
mod quad;
mod sea;
mod settings;
mod shapes;
mod sprite;
mod stage;
mod unfolded;
mod waves;
mod wire;

#[cfg(test)]
pub use settings::Sea;
use settings::camera;
pub use settings::{Camera, Compare, Material, Object, Settings, Shape, Source, Split, Travel};
pub use stage::{Pace, Stage};
pub use unfolded::Unfolded;
