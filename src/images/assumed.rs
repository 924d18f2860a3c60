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
    /// A thumbnail of it, dimmed where it is not used.
    pub preview: Option<RgbaImage>,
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
            (self.traits.is_empty && self.traits.kind == Kind::Photo).then_some("it is one colour, and has no clouds in it"),
        ];
        others.into_iter().flatten().map(String::from).chain(sun).collect()
    }
}
