//! Drawing over a whole viewport.

use crate::gl::{
    Blend, Draw, Geometry, GlError, Gpu, Pass, Sampler2d, SamplerCube, Shader, Texture, shader, uniforms,
};
use glam::{Mat3, Vec2};

uniforms! {
    struct Backdrop<'a> {
        sky: SamplerCube<'a>,
        rays: Mat3,
    }
}

uniforms! {
    struct Sprite<'a> {
        image: Sampler2d<'a>,
        extent: Vec2,
    }
}

const BACKDROP: Shader<Backdrop> = shader!(=> "backdrop");
const SPRITE: Shader<Sprite> = shader!(=> "sprite");

pub(super) struct Quad(pub Geometry);

impl Quad {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Geometry::whole_viewport(gpu).map(Self)
    }

    /// Shows `cube` along `rays`, which takes clip space to world directions.
    pub fn draw_sky(&self, pass: Pass, cube: &Texture, rays: Mat3) -> Result<(), GlError> {
        pass.draw(Draw::new(&BACKDROP, &self.0, &Backdrop { sky: SamplerCube(cube), rays }))
    }

    /// Blends in the part of a premultiplied `image` from its origin to `extent`.
    pub fn draw_image(&self, pass: Pass, image: &Texture, extent: Vec2) -> Result<(), GlError> {
        pass.draw(Draw::new(&SPRITE, &self.0, &Sprite { image: Sampler2d(image), extent }).blend(Blend::Over))
    }
}
