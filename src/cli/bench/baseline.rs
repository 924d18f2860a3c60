//! Two other ways to fill the cube map, which the real one is measured against.

use crate::gl::{Draw, GlError, Gpu};
use crate::scene::lines::{LINES, Lines};
use crate::sky::cube::Extent;
use crate::sky::look::placing::Placed;
use crate::sky::look::plain;
use crate::sky::{Sky, Viewer};
use glam::{Vec2, Vec4};

/// Fills the cube map of a plain sky that has the exact mapping.
pub type Baseline = fn(&Gpu, &Sky, &Viewer) -> Result<(), GlError>;

/// Clears all six faces, and solves the shell for each of their pixels.
pub fn six_pass(gpu: &Gpu, sky: &Sky, viewer: &Viewer) -> Result<(), GlError> {
    let _host = gpu.borrow_state();
    let painter = &sky.painter;
    let sheet = &sky.plan(viewer).sheets[0];
    for slot in painter.cube.drawn_slots(Extent::Whole) {
        slot.pass().clear(Vec4::W);
        for dome in [&painter.halves.above, &painter.halves.below] {
            plain::draw_sheet(&Placed {
                sheet,
                slot,
                texture: &painter.textures[0].texture,
                dome,
                stretch: 1.0,
            })?;
        }
    }
    Ok(())
}

/// Draws the pixels of an update, in one colour that depends on the time.
pub fn flat_fill(gpu: &Gpu, sky: &Sky, viewer: &Viewer) -> Result<(), GlError> {
    /// The golden ratio's fraction, whose multiples never come close to repeating.
    const SHADES_PER_SECOND: f64 = 0.618;
    let _host = gpu.borrow_state();
    let above = &sky.painter.halves.above;
    let colour = Vec4::splat((viewer.time * SHADES_PER_SECOND).rem_euclid(1.0) as f32);
    for slot in sky.painter.cube.drawn_slots(Extent::AboveHorizon) {
        let uniforms = Lines { camera: slot.camera(), aside: Vec2::ZERO, colour };
        slot.pass().draw(Draw::new(&LINES, &above.geometry, &uniforms).part(above.part(slot)))?;
    }
    Ok(())
}
