//! Filling part of a fine level from a coarse one.

use super::{Cube, Slot};
use crate::gl::{Draw, Geometry, GlError, Sampler2d, Shader, shader, uniforms};
use glam::{Mat3, Vec2};

uniforms! {
    struct Enlarging<'a> {
        source: Sampler2d<'a>,
        lookup: Mat3,
        least: Vec2,
        most: Vec2,
    }
}

const ENLARGE: Shader<Enlarging> = shader!("lookup" => "enlarge");

impl Cube {
    /// Fills `slots` from the level `coarse`, which is drawn aside. `quad` covers a whole viewport.
    pub(in crate::sky) fn enlarge(
        &self,
        coarse: u32,
        slots: impl Iterator<Item = Slot>,
        quad: &Geometry,
    ) -> Result<(), GlError> {
        for slot in slots {
            let small = self.slot(slot.face, coarse);
            let source = small.framebuffer.texture();
            let whole = source.lookup(small.area);
            let outermost = Vec2::splat(1.0 - small.texel() / 2.0);
            let uniforms = Enlarging {
                source: Sampler2d(source),
                lookup: whole * Mat3::from_scale(Vec2::splat(slot.reach / small.reach)),
                least: whole.transform_point2(-outermost),
                most: whole.transform_point2(outermost),
            };
            source.at_largest_level(|| slot.pass().draw(Draw::new(&ENLARGE, quad, &uniforms)))?;
        }
        Ok(())
    }
}
