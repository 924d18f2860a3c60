//! What was assumed in reading a picture, and the line that says so.

use super::{Kind, Picture, Projection};
use glam::Vec3;
use image::RgbaImage;

#[derive(Clone, Default)]
pub(crate) struct Assumed {
    /// What it was taken for, if it was not flat.
    pub projection: Option<Projection>,
    /// Whether it is flat only because no sky was found in it.
    pub lacks_sky: bool,
    /// The unit vector toward a sun that was taken out of it.
    pub sun: Option<Vec3>,
    pub air: Air,
    /// A thumbnail of it, dimmed where it is not used.
    pub preview: Option<RgbaImage>,
}

/// What was taken out of a photograph because it belongs to directions and not to clouds. It is put back in drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Air {
    /// How far the sky goes toward white at the horizon.
    pub paling: Vec3,
    /// The same, at the sun.
    pub glow: f32,
    /// What the rise of its sun lacks of 1.
    pub sun_fall: f32,
}

impl Air {
    /// How far it takes the picture toward white in `direction`, as `photo.glsl` has it.
    pub fn whitening(self, direction: Vec3, toward_sun: f32) -> Vec3 {
        self.paling * Self::lowness(direction.z) + self.glow * toward_sun * toward_sun
    }

    /// The share of the paling at this `rise`.
    pub(super) fn lowness(rise: f32) -> f32 {
        (1.0 - rise.abs()).powi(3)
    }
}

impl Picture {
    /// What a user should know of how it was read, as clauses.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let taken_for = self.assumed.projection.map(|projection| match projection {
            Projection::Equirect => "it is taken for a panorama, and its high sky is used",
            Projection::Fisheye => "it is taken for a fisheye, and its high sky is used",
            Projection::Cube => "it is taken for a cube map, and its high sky is used",
            _ => "it is taken for a photo with a horizon, and the sky above its skyline is used",
        });
        let sun = self.assumed.sun.map(|sun| {
            let azimuth = sun.x.atan2(sun.y).to_degrees().rem_euclid(360.0);
            format!("its sun, at {azimuth:.0},{:.0}, is taken out", sun.z.asin().to_degrees())
        });
        let lacking = "no sky was found in it, so it is laid flat; a packed weather map needs a channel";
        let others = [
            self.origin.remark,
            taken_for,
            self.assumed.lacks_sky.then_some(lacking),
            self.traits.noise_floor.map(|_| "it is taken for noise, whose brighter part is the clouds"),
            (self.traits.is_empty && self.traits.kind != Kind::Photo).then_some("it has no clouds in it"),
            (self.traits.is_empty && self.traits.kind == Kind::Photo)
                .then_some("it is one colour, and has no clouds in it"),
        ];
        others.into_iter().flatten().map(String::from).chain(sun).collect()
    }
}
