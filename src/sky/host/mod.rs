//! What a [`Sky`](super::Sky) gives a host beside its cube map. Each file adds its methods to it.

mod axes;
mod background;
mod light;
mod points;
mod shader;
mod shadow_map;

pub use axes::Axes;
pub(super) use background::rays_of;
pub use background::{Background, Encoding};
pub use light::{Body, Light};
pub use shader::ShaderInputs;
pub use shadow_map::{ShadowMap, Terrain};

/// What those keep between calls. Each is made when it is first asked for.
#[derive(Default)]
pub(super) struct Services {
    light_at_viewer: light::Kept,
    /// At the last other point that was asked about.
    light_elsewhere: light::Kept,
    shadows: Option<shadow_map::Drawn>,
    air: Option<shader::Air>,
}

impl Services {
    /// Call after a sudden change of settings.
    pub fn forget_light(&mut self) {
        self.light_at_viewer.take();
        self.light_elsewhere.take();
    }
}
