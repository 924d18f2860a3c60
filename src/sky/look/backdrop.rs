//! The cube map as a camera sees it, and the sharp lights that go over that.

use super::distant::Canvas;
use super::lit::Lit;
use crate::gl::{Draw, Geometry, GlError, Pass, Precision, SamplerCube, Shader, shader, uniforms};
use crate::light::Heavens;
use crate::sky::cube::{Cube, in_cube};
use glam::{Mat3, Mat4, Vec3, Vec4};

uniforms! {
    struct Seen<'a> {
        sky: SamplerCube<'a>,
        rays: Mat3,
        grade: Mat3,
        saturation: f32,
    }
}

const AS_IT_IS: Shader<Seen> = shader!("rays" => "backdrop");
/// For a lit sky, and for a plain one.
const TO_LIGHT: [Shader<Seen>; 2] = [
    shader!("tone" "encoding" "rays" => "backdrop" "TO_LIGHT"),
    shader!("tone" "encoding" "rays" => "backdrop" "TO_LIGHT" "PLAIN"),
];
const TO_DISPLAY: [Shader<Seen>; 2] = [
    shader!("maths" "tone" "rays" => "backdrop" "TO_DISPLAY"),
    shader!("tone" "encoding" "rays" => "backdrop" "TO_DISPLAY" "PLAIN"),
];

/// One picture of one sky.
#[derive(Clone, Copy)]
pub(crate) struct Backdrop<'a> {
    pub(in crate::sky) cube: &'a Cube,
    pub(in crate::sky) lit: Option<&'a Lit>,
    pub(in crate::sky) heavens: Heavens,
    /// It covers a whole viewport.
    pub(in crate::sky) quad: &'a Geometry,
    /// From the picture's clip space, as (x, y, 1), to a world direction.
    pub(in crate::sky) rays: Mat3,
    /// Whether the picture holds light, and not display values.
    pub(in crate::sky) linear: bool,
}

impl Backdrop<'_> {
    pub fn draw_cube(&self, pass: Pass) -> Result<(), GlError> {
        let mut uniforms = Seen {
            sky: SamplerCube(&self.cube.texture),
            rays: in_cube(self.rays),
            grade: Mat3::IDENTITY,
            saturation: 1.0,
        };
        if let Some(tone) = self.lit.map(|lit| lit.daylight.shown()) {
            uniforms.grade = if self.linear { tone.ungrade() } else { tone.grade };
            uniforms.saturation = tone.saturation;
        }
        let is_plain = usize::from(self.lit.is_none());
        let shader = match (self.cube.shape.precision, self.linear) {
            (Precision::Byte, true) => &TO_LIGHT[is_plain],
            (Precision::Half, false) => &TO_DISPLAY[is_plain],
            _ => &AS_IT_IS,
        };
        pass.draw(Draw::new(shader, self.quad, &uniforms))
    }

    /// Adds the sun, the moon and the stars to a picture that is `height` pixels high.
    pub fn draw_lights(&self, pass: Pass, height: u32) -> Result<(), GlError> {
        let Some((lit, Some(distant))) = self.lit.map(|lit| (lit, &lit.distant)) else { return Ok(()) };
        let Mat3 { x_axis: right, y_axis: up, z_axis: ahead } = self.rays;
        let focal_length = right.cross(up).normalize().dot(ahead).abs() / up.length() * height as f32 / 2.0;
        // A direction's x, y and w in clip space are its place among the rays, and its depth is 0.
        let to_clip = Mat4::from_cols(Vec4::X, Vec4::Y, Vec3::ZERO.extend(1.0), Vec4::ZERO);
        let canvas = Canvas {
            pass,
            camera: to_clip * Mat4::from_mat3(self.rays.inverse()),
            pixel: 1.0 / focal_length,
            sky: &self.cube.texture,
            linear: self.linear,
            is_cube: false,
        };
        distant.draw(lit, &self.heavens, canvas)
    }
}
