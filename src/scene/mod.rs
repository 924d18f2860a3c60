//! What samples the cube map: the backdrop, the sea, metal and glass, and the views that explain the mapping.
//! Start at [`Stage`].

mod attention;
mod lighting;
pub mod lines;
mod narrowed;
mod objects;
mod outside;
mod pace;
mod quad;
mod scenery;
mod sea;
mod settings;
mod shadows;
mod shapes;
mod sharpness;
mod specimen;
mod sprite;
mod stage;
mod unfolded;
mod waves;
mod wire;

pub use outside::{CUTAWAY, Diagram};
pub use pace::Pace;
#[cfg(test)]
pub use settings::Sea;
use settings::camera;
pub use settings::{Camera, Compare, Material, Object, Outside, Settings, Shape, Source, Split, Travel};
pub use specimen::Specimen;
pub use stage::Stage;
pub use unfolded::Unfolded;
