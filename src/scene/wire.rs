//! The first layer's mesh and keypoints, drawn over a view of the sky.

use crate::gl::{Attribute, Blend, Draw, Geometry, GlError, Gpu, Pass, Shader, shader};
use crate::mapping::keypoint_budget;
use crate::sky::{MeshChoice, SkySettings};
use glam::{Mat4, Vec2, Vec4};

const LINES: Shader = shader!(=> "wire");
const DOTS: Shader = shader!(=> "wire" "DOTS");

/// A mesh whose keypoints would be closer than this many pixels is one wash of colour, and is not drawn.
const FINEST_SPACING: f32 = 1.5;

pub(super) struct Wire {
    choice: MeshChoice,
    density: u32,
    /// The lines and the dots, which are made when first drawn.
    geometry: Option<[Geometry; 2]>,
}

impl Wire {
    /// Makes `slot` stand for the mesh of `sky` at `altitude`.
    pub fn fit<'a>(slot: &'a mut Option<Self>, sky: &SkySettings, altitude: f64) -> &'a mut Self {
        let choice = sky.mesh_choice(&sky.layers[0], altitude);
        slot.take_if(|wire| wire.choice != choice);
        slot.get_or_insert_with(|| Self { choice, density: choice.density(), geometry: None })
    }

    fn build(&self, gpu: &Gpu) -> Result<[Geometry; 2], GlError> {
        let mesh = self.choice.mapping.mesh(self.choice.shell, self.density);
        let points: Vec<_> =
            mesh.keypoints.iter().map(|keypoint| keypoint.position.normalize().as_vec3()).collect();
        let lines = Geometry::new(gpu, &[Attribute::Floats(3)], &points, mesh.edges().as_flattened())?;
        // Each dot is a triangle around the unit circle.
        let corners = [[0.0, 2.0], [-1.733, -1.0], [1.733, -1.0]];
        let vertices: Vec<[f32; 5]> =
            points.iter().flat_map(|p| corners.map(|[x, y]| [p.x, p.y, p.z, x, y])).collect();
        let indices: Vec<u32> = (0..vertices.len() as u32).collect();
        let dots = Geometry::new(gpu, &[Attribute::Floats(3), Attribute::Floats(2)], &vertices, &indices)?;
        Ok([lines, dots])
    }

    /// Draws through `camera` into a viewport of `size`, which has `focal_length` pixels to the radian.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: Pass,
        camera: Mat4,
        size: Vec2,
        focal_length: f32,
    ) -> Result<(), GlError> {
        // A dense mesh gets smaller dots and fainter lines, or it would hide the sky.
        let spacing = focal_length * (std::f32::consts::TAU / keypoint_budget(self.density) as f32).sqrt();
        if spacing < FINEST_SPACING {
            return Ok(());
        }
        let geometry = self.geometry.take().map_or_else(|| self.build(gpu), Ok)?;
        let [lines, dots] = &*self.geometry.insert(geometry);
        let radius = (spacing / 5.0).min(2.6 + focal_length / 180.0).max((spacing / 3.0).clamp(0.6, 1.3));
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
        draw(&LINES, lines, Vec4::W * 0.45 * strength * strength, 0.75, |draw| draw.lines())?;
        draw(&LINES, lines, Vec4::new(1.0, 0.95, 0.6, 1.0) * 0.8 * strength, 0.0, |draw| draw.lines())?;
        draw(&DOTS, dots, Vec4::new(0.92, 0.08, 0.08, 1.0) * (3.0 * strength).min(1.0), radius, |draw| draw)
    }
}
