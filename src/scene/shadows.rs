//! The clouds' shadows on the sea.
//!
//! From low down, most of the sea in the picture is within a stone's throw, where a shadow has little detail. The CPU
//! finds that at a few points, and only the rows beyond look the clouds up for each pixel.

use crate::gl::{Attribute, Geometry, GlError, Gpu, Pass, Rect};
use crate::sky::Sky;
use crate::sky::look::shadows::Receiver;
use glam::{DVec2, Mat3, Vec3};

/// The near water reaches this many metres ahead, and is sampled at this many points each way.
const NEAR: f32 = 160.0;
const POINTS: usize = 17;
/// Those stand for it if they are at most this many metres apart, or if their opacities differ by no more than this.
const WIDEST_STEP: f64 = 24.0;
const EVEN_WITHIN: f32 = 0.01;
/// They reach this far in clip space, so that rounding leaves no gap at the picture's edge.
const OVERHANG: f32 = 1.002;

/// The rows at the bottom of the picture that show the near water.
struct NearWater {
    rows: i32,
    /// Row by row, in metres from the viewer.
    points: [DVec2; POINTS * POINTS],
}

impl NearWater {
    fn find(rays: Mat3, depth: f64, height: u32) -> Option<Self> {
        let ahead = Vec3::Z.cross(rays.x_axis).normalize();
        let end = rays.inverse() * (ahead * NEAR).with_z(-depth as f32);
        let top = (end.y / end.z).min(OVERHANG);
        let on_sea = |x, y| {
            let ray = (rays * Vec3::new(x, y, 1.0)).as_dvec3();
            ray.truncate() * (depth / -ray.z)
        };
        let edges = [-OVERHANG, top].map(|y| [on_sea(-OVERHANG, y), on_sea(OVERHANG, y)]);
        let part = |step: usize| step as f64 / (POINTS - 1) as f64;
        let point = |index: usize| {
            let [first, last] = edges.map(|[left, right]| left.lerp(right, part(index % POINTS)));
            first.lerp(last, part(index / POINTS))
        };
        let rows = ((top + 1.0) / 2.0 * height as f32) as i32;
        (end.z > 0.0 && top > -1.0).then(|| Self { rows, points: std::array::from_fn(point) })
    }

    fn is_finely_sampled(&self) -> bool {
        let last = self.points.len() - 1;
        let step = |from: usize, to: usize| self.points[from].distance(self.points[to]);
        step(0, 1).max(step(last, last - 1)).max(step(last, last - POINTS)) <= WIDEST_STEP
    }
}

/// The mesh of the near water.
pub(super) struct SeaShadows {
    geometry: Geometry,
    indices: Vec<u32>,
}

impl SeaShadows {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        let indices = Geometry::grid_indices([POINTS as u32; 2]);
        let geometry = Geometry::new(gpu, &[Attribute::Floats(3)], &[Vec3::ZERO; POINTS * POINTS], &indices)?;
        Ok(Self { geometry, indices })
    }

    /// Darkens the sea, which is `depth` metres below the eye and fills `pass`, in a picture of `size`. It glitters only
    /// as far as the sun is `let_through` to the viewer.
    pub fn draw(
        &mut self,
        sky: &Sky,
        let_through: f32,
        pass: Pass,
        rays: Mat3,
        depth: f64,
        size: [u32; 2],
    ) -> Result<(), GlError> {
        let Some(shadows) = sky.shadows() else { return Ok(()) };
        let receiver = Receiver::sea(depth, let_through);
        let near = NearWater::find(rays, depth, size[1]);
        let whole = Rect::of(size);
        for caster in shadows.casters(receiver) {
            let mut far = whole;
            if let Some(near) = &near {
                let mut vertices = near.points.map(|point| (point / depth).as_vec2().extend(0.0));
                for (vertex, opacity) in vertices.iter_mut().zip(caster.opacities(near.points.into_iter())) {
                    vertex.z = opacity;
                }
                let is_even = vertices.iter().all(|vertex| (vertex.z - vertices[0].z).abs() <= EVEN_WITHIN);
                if is_even || near.is_finely_sampled() {
                    far = Rect::between([0, near.rows], whole.end());
                    if vertices.iter().any(|vertex| vertex.z > EVEN_WITHIN) {
                        self.geometry.overwrite(&vertices, &self.indices)?;
                        let pass = pass.clip(Rect { height: near.rows, ..whole });
                        shadows.draw_at_vertices(&caster, pass, rays, &receiver, &self.geometry)?;
                    }
                }
            }
            shadows.draw(&caster, pass.clip(far), rays, &receiver)?;
        }
        Ok(())
    }
}
