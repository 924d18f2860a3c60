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

use std::cell::RefCell;

/// What those keep between calls. Each is made when it is first asked for.
#[derive(Default)]
pub(super) struct Services {
    /// At the viewer, and at the last other point.
    surveyed: RefCell<[Option<light::Surveyed>; 2]>,
    shadows: Option<shadow_map::Drawn>,
    air: Option<shader::Air>,
}

impl Services {
    /// Call after a sudden change of settings.
    pub fn forget_light(&mut self) {
        self.surveyed = RefCell::default();
    }
}
