//! The clouds' shadows on the sea.
//!
//! From low down, most of the sea in the picture is within a stone's throw, and wholly in or out of a shadow. The
//! CPU finds that out, and only the rows beyond look the clouds up for each pixel.

use crate::gl::{GlError, Pass, Rect};
use crate::sky::Sky;
use crate::sky::look::casters::Caster;
use crate::sky::look::shadows::Receiver;
use glam::{DVec2, Mat3, Vec3};

/// The near water reaches this many metres ahead, and is sampled in this many steps each way.
const NEAR: f32 = 80.0;
const STEPS: u32 = 8;
/// The opacities over it may differ by this much, and still pass for one.
const EVEN_WITHIN: f32 = 0.01;

/// The rows at the bottom of the picture that show the near water.
struct NearWater {
    rows: i32,
    /// The left and right ends of its first and last rows, in metres from the viewer.
    edges: [[DVec2; 2]; 2],
}

impl NearWater {
    fn find(rays: Mat3, depth: f64, height: u32) -> Option<Self> {
        let ahead = Vec3::Z.cross(rays.x_axis).normalize();
        let end = rays.inverse() * (ahead * NEAR).with_z(-depth as f32);
        let top = (end.y / end.z).min(1.0);
        let on_sea = |x, y| {
            let ray = (rays * Vec3::new(x, y, 1.0)).as_dvec3();
            ray.truncate() * (depth / -ray.z)
        };
        (end.z > 0.0 && top > -1.0).then(|| Self {
            rows: ((top + 1.0) / 2.0 * height as f32) as i32,
            edges: [-1.0, top].map(|y| [on_sea(-1.0, y), on_sea(1.0, y)]),
        })
    }

    /// The opacity of `caster` over it, if that is the same throughout.
    fn even_opacity(&self, caster: &Caster) -> Option<f32> {
        let parts = || (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        let places = parts().flat_map(|across| {
            let [first, last] = self.edges.map(|[left, right]| left.lerp(right, across));
            parts().map(move |along| first.lerp(last, along))
        });
        let mut opacities = caster.opacities(places);
        let first = opacities.next()?;
        opacities.all(|opacity| (opacity - first).abs() <= EVEN_WITHIN).then_some(first)
    }
}

/// Darkens the sea, which is `depth` metres below the eye and fills `pass`, in a picture of `size`.
pub(super) fn draw(sky: &Sky, pass: Pass, rays: Mat3, depth: f64, size: [u32; 2]) -> Result<(), GlError> {
    let Some(shadows) = sky.shadows() else { return Ok(()) };
    // The sea glitters only as far as the viewer has the sun.
    let receiver = Receiver::sea(depth, shadows.let_through());
    let near = NearWater::find(rays, depth, size[1]);
    let whole = Rect::of(size);
    for caster in shadows.casters(receiver) {
        let mut far = whole;
        if let Some(near) = &near
            && let Some(opacity) = near.even_opacity(&caster)
        {
            shadows.draw(
                &caster,
                pass.clip(Rect { height: near.rows, ..whole }),
                rays,
                &receiver,
                Some(opacity),
            )?;
            far = Rect::between([0, near.rows], whole.end());
        }
        shadows.draw(&caster, pass.clip(far), rays, &receiver, None)?;
    }
    Ok(())
}
