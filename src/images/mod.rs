//! What a cloud image means, and how it becomes the pixels of a texture. Nothing here knows of OpenGL.

mod assumed;
pub(crate) mod billows;
pub(crate) mod body;
mod bytes;
mod classify;
#[cfg(feature = "app")]
pub(crate) mod generator;
mod origin;
mod picture;
mod plane;
mod projection;
mod random;
mod reading;
mod relief;
mod resize;
mod sample;
mod seams;
mod source;
mod store;
mod texels;

pub(crate) use assumed::{Air, Assumed};
pub(crate) use bytes::to_byte;
pub(crate) use origin::Origin;
pub(crate) use picture::LONGEST_SIDE;
pub use picture::{Kind, Picture, Wrap};
pub(crate) use random::random;
pub use reading::{Channel, Crop, Projection};
pub(crate) use reading::{Laying, Reading};
pub(crate) use resize::fit;
pub(crate) use sample::sample;
pub use source::{Builtin, ImageSource};
pub use store::Images;
pub(crate) use store::Read;
pub(crate) use texels::{Form, PLAIN_SKY, Recipe, Summary, Texels};
