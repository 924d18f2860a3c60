//! Where the viewer looks. The eye is at the origin and the camera never rolls.

use crate::setting::{Control, Declared, Field, Range, Scale, Section, Setting};
use crate::sky::compass_direction;
use glam::{Mat3, Mat4, Vec2, Vec3};

/// The eye's height above the viewer's altitude, in metres.
pub(in crate::scene) const EYE_HEIGHT: f64 = 5.0;
/// The tangent of half the widest horizontal view, 120°. A wider window shows less from top to bottom.
const WIDEST: f32 = 1.732;

/// A horizon through the middle of a row of pixels rounds down by this part of one, whatever the rounding error.
const TIE_BREAK: f32 = 0.01;

/// The direction and angle of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees clockwise from north.
    pub yaw: f64,
    /// Degrees above the horizon.
    pub pitch: f64,
    /// Degrees from the bottom of the picture to the top.
    pub fov: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 8.0, fov: 60.0 }
    }
}

impl Declared for Camera {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "yaw",
            name: "yaw",
            help: "Clockwise from north",
            flag: None,
            control: Control::NONE.scale(Scale::linear(0)),
            field: |camera| Field::Number(&mut camera.yaw, Range::new(-360.0, 360.0, "°")),
        },
        Setting {
            key: "pitch",
            name: "pitch",
            help: "Above the horizon",
            flag: None,
            control: Control::NONE,
            field: |camera| Field::Number(&mut camera.pitch, Self::PITCH),
        },
        Setting {
            key: "fov",
            name: "field of view",
            help: "From the bottom of the picture to the top",
            flag: None,
            control: Control::within(Section::View).scale(Scale::linear(0)),
            field: |camera| Field::Number(&mut camera.fov, Range::new(10.0, 120.0, "°")),
        },
    ];
}

impl Camera {
    /// The range of [`pitch`](Self::pitch).
    pub const PITCH: Range = Range::new(-90.0, 90.0, "°");

    /// The tangents of half the view across and up, in a picture of `size`.
    fn tangents(self, size: [u32; 2]) -> Vec2 {
        let shape = Vec2::new(size[0] as f32 / size[1] as f32, 1.0);
        shape * ((self.fov.to_radians() / 2.0).tan() as f32).min(WIDEST / shape.x)
    }

    /// Pixels for each radian at the centre of a picture of `size`.
    pub fn focal_length(self, size: [u32; 2]) -> f32 {
        size[1] as f32 / 2.0 / self.tangents(size).y
    }

    /// Takes (x, y, 1), with x and y from −1 to 1 across and up the picture, to a world direction.
    pub fn rays(self, size: [u32; 2]) -> Mat3 {
        let forward = compass_direction(self.yaw, self.pitch).as_vec3();
        let right = compass_direction(self.yaw + 90.0, 0.0).as_vec3();
        let tangents = self.tangents(size);
        Mat3::from_cols(right * tangents.x, right.cross(forward) * tangents.y, forward)
    }

    /// From the world to clip space, seeing from `near` to `far`.
    pub(in crate::scene) fn projection(self, size: [u32; 2], near: f32, far: f32) -> Mat4 {
        let lens = glam::camera::rh::proj::opengl::perspective(std::f32::consts::FRAC_PI_2, 1.0, near, far);
        lens * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)) * Mat4::from_mat3(self.rays(size).inverse())
    }

    /// How many rows of pixels have their middle more than `degrees` below the horizon.
    pub(in crate::scene) fn rows_below(self, degrees: f64, size: [u32; 2]) -> i32 {
        let below_centre = (self.pitch + degrees).min(Self::PITCH.max);
        let from_centre = -below_centre.to_radians().tan() as f32 * self.focal_length(size);
        (size[1] as f32 / 2.0 + from_centre - TIE_BREAK).round().clamp(0.0, size[1] as f32) as i32
    }
}
