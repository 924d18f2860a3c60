//! Drawing over a whole viewport.

use super::lighting::Lighting;
use crate::gl::{
    Blend, Draw, Geometry, GlError, Gpu, Pass, Rect, Sampler2d, SamplerCube, Shader, Texture, shader,
    uniforms,
};
use crate::sky::look::clear_sky::OPENNESS;
use glam::Mat3;
use std::f32::consts::LOG2_E;

uniforms! {
    struct Sprite<'a> {
        image: Sampler2d<'a>,
        lookup: Mat3,
        opacity: f32,
    }
}

uniforms! {
    struct Veil<'a> {
        sky: SamplerCube<'a>,
        rays: Mat3,
        depth: f32,
        dip2: f32,
        openness: f32,
    }
}

/// Air of less than this optical depth hides nothing that the sea's own haze does not.
const THINNEST_VEIL: f32 = 0.002;
/// The flat sea that takes over is itself only partly veiled, so it takes over this many times as fast.
const VEIL_WEIGHT: f32 = 2.0;

const VEIL: Shader<Veil> = shader!("maths" "rays" => "veil");
const SPRITE: Shader<Sprite> = shader!("lookup" => "sprite");

pub(super) struct Quad(pub Geometry);

impl Quad {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Geometry::whole_viewport(gpu).map(Self)
    }

    /// Blends the air, the fog and any clouds over the sea.
    pub fn draw_veil(&self, pass: Pass, cube: &Texture, rays: Mat3, light: &Lighting) -> Result<(), GlError> {
        if light.depth_below <= THINNEST_VEIL && !light.clouds_below {
            return Ok(());
        }
        let uniforms = Veil {
            sky: SamplerCube(cube),
            rays,
            depth: (light.depth_below - THINNEST_VEIL).max(0.0) * VEIL_WEIGHT * LOG2_E,
            dip2: light.horizon * light.horizon,
            openness: OPENNESS,
        };
        pass.draw(Draw::new(&VEIL, &self.0, &uniforms).blend(Blend::Over))
    }

    /// Draws `part` of a premultiplied `image`.
    pub fn draw_image(
        &self,
        pass: Pass,
        image: &Texture,
        part: Rect,
        opacity: f32,
        blend: Blend,
    ) -> Result<(), GlError> {
        let uniforms = Sprite { image: Sampler2d(image), lookup: image.lookup(part), opacity };
        pass.draw(Draw::new(&SPRITE, &self.0, &uniforms).blend(blend))
    }
}
