//! What samples the cube map: the backdrop, the sea, metal and glass, and the views that explain the mapping.
//! Start at [`Stage`].

mod camera;
mod declared;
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

pub use camera::Camera;
pub use objects::{Material, Object};
pub use sea::Sea;
pub use settings::{Compare, Settings, Source, Split, Travel};
pub use shapes::Shape;
pub use stage::{Pace, Stage};
pub use unfolded::Unfolded;
