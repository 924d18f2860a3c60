//! The first layer's mesh and keypoints, drawn over a view of the sky.

use crate::gl::{Attribute, Blend, Draw, Geometry, GlError, Gpu, Pass, Shader, shader};
use crate::sky::{MeshChoice, SkySettings};
use glam::{Mat4, Vec2, Vec4};

const LINES: Shader = shader!(=> "wire");
const DOTS: Shader = shader!(=> "wire" "DOTS");

pub(super) struct Wire {
    key: MeshChoice,
    lines: Geometry,
    dots: Geometry,
    keypoints: usize,
}

impl Wire {
    /// Makes `slot` hold the mesh of `sky` at `altitude`.
    pub fn fit<'a>(
        slot: &'a mut Option<Self>,
        gpu: &Gpu,
        sky: &SkySettings,
        altitude: f64,
    ) -> Result<&'a Self, GlError> {
        let key = sky.mesh_choice(&sky.layers[0], altitude);
        if let Some(wire) = slot.take().filter(|wire| wire.key == key) {
            return Ok(slot.insert(wire));
        }
        let mesh = key.build();
        let points: Vec<_> =
            mesh.keypoints.iter().map(|keypoint| keypoint.position.normalize().as_vec3()).collect();
        let lines = Geometry::new(gpu, &[Attribute::Floats(3)], &points, mesh.edges().as_flattened())?;
        // Each dot is a triangle around the unit circle.
        let corners = [[0.0, 2.0], [-1.733, -1.0], [1.733, -1.0]];
        let vertices: Vec<[f32; 5]> =
            points.iter().flat_map(|p| corners.map(|[x, y]| [p.x, p.y, p.z, x, y])).collect();
        let indices: Vec<u32> = (0..vertices.len() as u32).collect();
        let dots = Geometry::new(gpu, &[Attribute::Floats(3), Attribute::Floats(2)], &vertices, &indices)?;
        Ok(slot.insert(Self { key, lines, dots, keypoints: points.len() }))
    }

    /// Draws through `camera` into a viewport of `size`, which has `focal_length` pixels to the radian.
    pub fn draw(&self, pass: Pass, camera: Mat4, size: Vec2, focal_length: f32) -> Result<(), GlError> {
        // A dense mesh gets smaller dots and fainter lines, or it would hide the sky.
        let spacing = focal_length * (std::f32::consts::TAU / self.keypoints.max(1) as f32).sqrt();
        let radius = (spacing / 5.0).min(2.6 + focal_length / 180.0).max(0.7);
        let strength = (spacing / 12.0).clamp(0.06, 1.0);
        let draw = |shader, geometry, colour: Vec4, pixels: f32, style: fn(Draw) -> Draw| {
            let uniforms = [
                ("u_camera", camera.into()),
                ("u_spread", (2.0 * pixels / size).into()),
                ("u_colour", colour.into()),
                ("u_pixels", pixels.into()),
            ];
            pass.draw(style(Draw::new(shader, geometry, &[&uniforms]).blend(Blend::Over)))
        };
        // A dark line beside each light one keeps it visible on clouds.
        draw(&LINES, &self.lines, Vec4::W * 0.4 * strength, 0.75, |draw| draw.lines())?;
        draw(&LINES, &self.lines, Vec4::new(1.0, 0.95, 0.6, 1.0) * 0.8 * strength * strength, 0.0, |draw| {
            draw.lines()
        })?;
        draw(&DOTS, &self.dots, Vec4::new(0.92, 0.08, 0.08, 1.0) * strength.sqrt(), radius, |draw| draw)
    }
}
