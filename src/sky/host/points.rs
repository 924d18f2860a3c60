//! The clouds at a point, worked out on the CPU.

use crate::sky::look::clouds::Clouds;
use crate::sky::{Invalid, Sky, Viewer, plan};
use glam::{DVec3, Vec3};

impl Sky {
    /// The share of the sun that the clouds let through to `point`, from 0 to 1, at the last viewer's time. The point
    /// is metres east, north and above the sea. Nothing is read back from the GPU. A plain sky has no sun, and gives 0.
    pub fn sun_visibility(&self, point: DVec3) -> Result<f32, Invalid> {
        self.ask(point, |clouds, viewer| self.visibility(clouds, viewer, self.heavens().sun))
    }

    /// How deep in cloud `point` is, from 0 in clear air to 1 in a cloud's core. It is given as for
    /// [`sun_visibility`](Self::sun_visibility).
    pub fn cloud_depth(&self, point: DVec3) -> Result<f32, Invalid> {
        self.ask(point, |clouds, _| clouds.immersion().depth)
    }

    fn ask(&self, point: DVec3, question: impl FnOnce(Clouds, &Viewer) -> f32) -> Result<f32, Invalid> {
        let viewer = self.viewer_at(point)?;
        let Some(daylight) = self.daylight() else { return Ok(0.0) };
        let sheets = plan::sheets(&self.painted, self.summaries(), &viewer);
        Ok(question(
            Clouds { sheets: &sheets, textures: &self.painter.textures, daylight: &daylight },
            &viewer,
        ))
    }

    pub(super) fn viewer_at(&self, point: DVec3) -> Result<Viewer, Invalid> {
        let viewer = Viewer { position: point.truncate(), altitude: point.z, ..self.viewer };
        viewer.validate()?;
        Ok(viewer)
    }

    /// Of a light toward `direction`, for `viewer`, who has these `clouds`.
    pub(super) fn visibility(&self, clouds: Clouds, viewer: &Viewer, direction: Vec3) -> f32 {
        (1.0 - self.painted.gloom(viewer.altitude) as f32) * clouds.let_through(direction)
    }
}
