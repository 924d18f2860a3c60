//! The six faces side by side in a flat texture, for a panel to show.

use super::lines::Pen;
use super::wire::Wire;
use crate::gl::{Framebuffer, GlError, Gpu, Rect};
use crate::mapping::Face;
use crate::sky::Sky;
use crate::sky::cube::face_camera;
use glam::{Vec2, Vec4};

/// A texture of 4×3 cells that holds a cube map as a cross, top row first.
pub struct Unfolded {
    gpu: Gpu,
    target: Framebuffer,
    cell: u32,
}

impl Unfolded {
    /// Makes one whose faces are `cell` pixels wide, or as near as the GPU allows.
    pub fn new(gpu: &Gpu, cell: u32) -> Result<Self, GlError> {
        let _host = gpu.borrow_state();
        let cell = cell.clamp(1, gpu.caps().max_target / 4);
        let target = Framebuffer::offscreen(gpu, [4 * cell, 3 * cell])?;
        target.pass().clear(Vec4::ZERO);
        Ok(Self { gpu: gpu.clone(), target, cell })
    }

    /// The framebuffer that holds the texture.
    pub fn framebuffer(&self) -> &Framebuffer {
        &self.target
    }

    /// The corners of `face` in the texture, from 0 to 1.
    pub fn corners(face: Face) -> [[f32; 2]; 2] {
        let [column, row] = face.cross_cell();
        [0, 1].map(|step| [(column + step) as f32 / 4.0, (row + step) as f32 / 3.0])
    }

    /// Draws the faces of `sky` alone.
    pub fn draw_faces(&self, sky: &Sky) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        self.draw(sky, None)
    }

    pub(super) fn draw(&self, sky: &Sky, mut wire: Option<&mut Wire>) -> Result<(), GlError> {
        for face in Face::ALL {
            let [x, y] = face.cross_cell().map(|cells| (cells * self.cell) as i32);
            let pass = self.target.pass().viewport(Rect { x, y, ..Rect::of([self.cell; 2]) });
            sky.backdrop(face.basis().as_mat3()).draw_cube(pass)?;
            let size = self.cell as f32;
            if let Some(wire) = &mut wire {
                let pen = Pen { pass, camera: face_camera(face, 1.0), size: Vec2::splat(size) };
                wire.draw(&self.gpu, sky, pen, size / 2.0)?;
            }
        }
        Ok(())
    }
}
