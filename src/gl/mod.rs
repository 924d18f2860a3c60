//! OpenGL: what the context can do, and one owning type for each kind of object.
//!
//! Every `unsafe` block here relies on the promise made to [`Gpu::from_loader`]: the context is current on
//! this thread. The comments on them give whatever else each one needs.

mod calls;
mod caps;
mod error;
mod framebuffer;
mod geometry;
mod gpu;
mod host_state;
mod host_target;
mod indexed;
mod loader;
mod pass;
mod probe;
mod program;
mod source;
mod texture;
mod uniforms;

pub use caps::{Caps, Class, Feature, Version};
pub use error::GlError;
pub(crate) use framebuffer::Framebuffer;
pub(crate) use geometry::{Attribute, Geometry};
pub use gpu::Gpu;
pub(crate) use host_target::HostTarget;
pub use pass::Depth;
pub(crate) use pass::{Blend, Draw, Pass, Rect};
pub(crate) use program::{Shader, Source, shader};
#[cfg(test)]
pub(crate) use source::stage;
pub(crate) use texture::{Precision, Texture};
pub(crate) use uniforms::{Declaration, Sampler2d, SamplerCube, Uniforms, Value, uniforms};
