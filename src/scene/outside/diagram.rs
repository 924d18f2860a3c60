//! Where everything is in the outside view. Nothing here calls OpenGL.
//!
//! The viewer is at the origin, and lengths are in cloud heights. Heights are exaggerated by shrinking the planet
//! under them, which keeps directions true, rays straight and the cube a cube. The projection is orthographic.

use crate::mapping::{Keypoint, Mapping, Planet, Shell, on_cube};
use crate::scene::{Outside, Specimen};
use crate::sky::compass_direction;
use glam::{DMat3, DMat4, DVec2, DVec3, Mat4, Vec2};

/// The radius of a shrunken planet, in heights of the layer above the sea.
const SHRUNKEN_RADIUS: f64 = 6.0;
/// Half the cube's width. Its corners stay under the shell.
const CUBE_REACH: f64 = 0.42;
/// Half of the least width and height that the picture shows, in distances to the horizon.
const FRAME: DVec2 = DVec2::new(1.15, 0.68);
/// How far the picture reaches toward the eye and away, in the same unit. It is short for a 16-bit depth buffer.
const DEPTH_REACH: f64 = 12.0;
/// Degrees on each side of the eye over which the shell is cut away to show the cube.
pub const CUTAWAY: f64 = 62.0;
/// More rays than this would be one wash of colour, and slow.
const MOST_RAYS: usize = 1500;

/// The outside view of one [`Specimen`], in a picture of some size.
#[derive(Clone, Copy, PartialEq)]
pub struct Diagram {
    /// By how much heights are exaggerated against the planet's radius.
    pub exaggeration: f64,
    /// The shell as it is drawn.
    pub shell: Shell,
    /// The planet's radius as it is drawn.
    pub planet_radius: f64,
    /// One keypoint in this many has its ray drawn.
    pub ray_stride: usize,
    /// The way that the view faces, in degrees.
    pub yaw: f64,
    /// Columns: the picture's right, its up, and toward the eye.
    pub axes: DMat3,
    real_shell: Shell,
    mapping: Mapping,
    size: DVec2,
    pixels_per_unit: f64,
}

impl Diagram {
    /// For a picture of `size`, in any unit.
    pub fn new(specimen: &Specimen, outside: Outside, size: Vec2) -> Self {
        let sheet = &specimen.sheet;
        let mut radius = sheet.planet.radius;
        if !outside.true_scale {
            radius = radius.min(SHRUNKEN_RADIUS * sheet.height);
        }
        let planet = Planet { radius };
        let shell = planet.shell(sheet.height, sheet.altitude);
        let right = compass_direction(outside.yaw + 90.0, 0.0);
        let to_eye = -compass_direction(outside.yaw, -outside.pitch);
        let size = size.as_dvec2().max(DVec2::ONE);
        Self {
            exaggeration: sheet.planet.radius / radius,
            shell,
            planet_radius: radius / sheet.distance(),
            ray_stride: specimen.mesh.keypoints.len().div_ceil(MOST_RAYS).max(1),
            yaw: outside.yaw,
            axes: DMat3::from_cols(right, to_eye.cross(right), to_eye),
            real_shell: specimen.shell,
            mapping: sheet.mapping(),
            size,
            pixels_per_unit: outside.zoom * (size / 2.0 / FRAME).min_element() / shell.horizon(),
        }
    }

    /// The centre of the planet and of the shell.
    pub fn centre(&self) -> DVec3 {
        DVec3::NEG_Z * self.shell.depth()
    }

    /// Where `direction` leaves the cube.
    pub fn on_cube(direction: DVec3) -> DVec3 {
        on_cube(direction) * CUBE_REACH
    }

    /// Where the ray of `keypoint` ends: on the shell, or for ours as far above it as it really is, in proportion.
    pub fn ray_end(&self, keypoint: &Keypoint) -> DVec3 {
        let hit = self.shell.hit(keypoint.position);
        if self.mapping == Mapping::Paper {
            return hit;
        }
        hit * (keypoint.position.length() / self.real_shell.hit(keypoint.position).length())
    }

    /// Where `point` is in the picture, from its top left.
    pub fn project(&self, point: DVec3) -> Vec2 {
        let seen = self.axes.transpose() * point * self.pixels_per_unit;
        (self.size / 2.0 + DVec2::new(seen.x, -seen.y)).as_vec2()
    }

    /// To clip space. Only the cube hides things, so depth need only be right near it; `bias` pushes it back.
    pub fn camera(&self, bias: f64) -> Mat4 {
        let across = 2.0 * self.pixels_per_unit / self.size;
        let deepest = DEPTH_REACH * self.shell.horizon();
        let lens = DMat4::from_scale(across.extend(-1.0 / deepest));
        let push = DMat4::from_translation(DVec3::NEG_Z * bias);
        (lens * push * DMat4::from_mat3(self.axes.transpose())).as_mat4()
    }

    /// Whether the cube hides `point`.
    pub fn is_behind_cube(&self, point: DVec3) -> bool {
        /// A point on a face is tested from just in front of it.
        const CLEARANCE: f64 = 1e-6;
        self.cube_exit(point).is_some_and(|distance| distance > CLEARANCE)
    }

    /// How far toward the eye the line of sight through `point` leaves the cube, if it meets it.
    fn cube_exit(&self, point: DVec3) -> Option<f64> {
        let low = (-CUBE_REACH - point) / self.axes.z_axis;
        let high = (CUBE_REACH - point) / self.axes.z_axis;
        let exit = low.max(high).min_element();
        (low.min(high).max_element() <= exit).then_some(exit)
    }

    /// The direction from the viewer to what is at `place` in the picture: the cube, or else the shell.
    pub fn pick(&self, place: Vec2) -> Option<DVec3> {
        let offset = (place.as_dvec2() - self.size / 2.0) / self.pixels_per_unit;
        let point = self.axes * DVec3::new(offset.x, -offset.y, 0.0);
        let to_eye = self.axes.z_axis;
        if let Some(distance) = self.cube_exit(point) {
            return Some(point + to_eye * distance);
        }
        let beside = (point - self.centre()).reject_from_normalized(to_eye);
        let depth_squared = (self.shell.depth() + 1.0).powi(2) - beside.length_squared();
        (depth_squared >= 0.0).then(|| self.centre() + beside + to_eye * depth_squared.sqrt())
    }
}
