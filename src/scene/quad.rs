//! Drawing over a whole viewport.

use crate::gl::{Blend, Draw, Geometry, GlError, Gpu, Pass, Shader, Texture, Uniform, shader};
use glam::{Mat3, Vec2, Vec4};

const BACKDROP: Shader = shader!("screen" => "backdrop");
const FLAT: Shader = shader!(=> "flat");

pub(super) struct Quad(pub Geometry);

impl Quad {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Geometry::cover(gpu).map(Self)
    }

    /// Shows `cube` along `rays`, which takes clip space to world directions.
    pub fn draw_sky(&self, pass: Pass, cube: &Texture, rays: Mat3) -> Result<(), GlError> {
        pass.draw(Draw::new(&BACKDROP, &self.0, &[&[("u_sky", cube.into()), ("u_rays", rays.into())]]))
    }

    /// Blends in the part of a premultiplied `image` from its origin to `extent`.
    pub fn draw_image(&self, pass: Pass, image: &Texture, extent: Vec2) -> Result<(), GlError> {
        let uniforms = [
            ("u_image", Uniform::from(image)),
            ("u_place", Vec4::from((extent, extent)).map(|v| v / 2.0).into()),
        ];
        pass.draw(Draw::new(&FLAT, &self.0, &[&uniforms]).blend(Blend::Over))
    }
}
