//! The sky behind a host's scene.

use crate::gl::{Depth, HostTarget};
use crate::sky::look::backdrop::Backdrop;
use crate::sky::{MipFilter, Sky, SkyError};
use glam::{Mat3, Mat4, Vec3, Vec4Swizzles};

/// What the values of a picture mean. Both have Rec. 709's primaries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// sRGB, exposed and tone-mapped. It is written as it is, even into an sRGB framebuffer.
    #[default]
    Display,
    /// Linear light in the unit of [`Light::nits_per_unit`](super::Light), for a floating-point framebuffer.
    Linear,
}

/// A host's camera and framebuffer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Background {
    /// From the host's [axes](crate::Options::axes) to its eye's space. Only its rotation counts.
    pub view: Mat4,
    /// From there to clip space, with perspective. Its depth does not count.
    pub projection: Mat4,
    /// The depth buffer's convention.
    pub depth: Depth,
    /// What the framebuffer holds.
    pub encoding: Encoding,
}

/// From the clip space of `camera`, as (x, y, 1), to a direction in the host's axes.
pub(in crate::sky) fn rays_of(camera: Mat4) -> Result<Mat3, SkyError> {
    let to_clip = Mat3::from_cols(camera.x_axis.xyw(), camera.y_axis.xyw(), camera.z_axis.xyw());
    let rays = (to_clip.determinant().is_normal()).then(|| to_clip.inverse());
    // The host's unit of length does not matter.
    rays.map(|rays| rays / rays.z_axis.length()).filter(Mat3::is_finite).ok_or(SkyError::NoPerspective)
}

impl Sky {
    /// Draws the sky into the host's framebuffer, within its viewport and scissor, wherever its depth buffer is still
    /// clear. It writes no depth, so it may come before the host's scene or after it.
    ///
    /// The sun, the moon and the stars are drawn at the framebuffer's own resolution. So from the first call on, the
    /// cube map leaves them out, and its alpha is 1 less a quarter of what the clouds let through.
    pub fn draw_background(&mut self, background: &Background) -> Result<(), SkyError> {
        let mut rays = rays_of(background.projection * background.view)?;
        let target = HostTarget::current(&self.painter.gpu)?;
        self.overlay();
        self.refresh()?;
        let gpu = &self.painter.gpu;
        if target.is_flipped {
            rays *= Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0));
        }
        let _host = gpu.borrow_state();
        let options = self.painter.options;
        let backdrop = Backdrop {
            linear: background.encoding == Encoding::Linear,
            ..self.backdrop(options.axes.of_world().transpose() * rays)
        };
        let pass = target.pass().behind_everything(background.depth);
        let draw = || {
            backdrop.draw_cube(pass)?;
            backdrop.draw_lights(pass, target.viewport.height.max(1) as u32)
        };
        if options.mip_filter == MipFilter::Ggx {
            self.cube_texture().at_largest_level(draw)?;
        } else {
            draw()?;
        }
        Ok(())
    }
}
