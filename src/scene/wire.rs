//! The first layer's mesh and keypoints, drawn over a view of the sky.

use super::lines::{Pen, dot_geometry, line_geometry};
use crate::gl::{Geometry, GlError, Gpu};
use crate::mapping::keypoint_budget;
use crate::sky::{MeshChoice, Sky};
use glam::{Mat4, Vec3, Vec4};
use std::f32::consts::TAU;

/// A mesh whose keypoints would be closer than this many pixels is one wash of colour, and is not drawn.
const FINEST_SPACING: f32 = 1.5;
/// Keypoints that are closer than this get fainter lines, down to this strength, or they would hide the sky.
const FULL_STRENGTH_SPACING: f32 = 12.0;
const FAINTEST: f32 = 0.06;
/// Dots keep their strength until the lines are down to a third.
const DOT_STRENGTH: f32 = 3.0;
const LINE_COLOUR: Vec4 = Vec4::new(0.8, 0.76, 0.48, 0.8);
const DOT_COLOUR: Vec4 = Vec4::new(0.92, 0.08, 0.08, 1.0);
/// A dark line this many pixels beside each light one keeps it visible on clouds.
const SHADOW_PIXELS: f32 = 0.75;
const SHADOW_COLOUR: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.45);

/// The radius of dots that are `spacing` pixels apart, in a picture with `focal_length` pixels to the radian.
fn dot_radius(spacing: f32, focal_length: f32) -> f32 {
    /// The largest radius grows with the picture.
    const LARGEST: f32 = 2.6;
    const FOCAL_LENGTH_PER_PIXEL: f32 = 180.0;
    /// Crowded dots take a third of their spacing within these bounds, and others a fifth.
    const CROWDED: [f32; 2] = [0.6, 1.3];
    let roomy = (spacing / 5.0).min(LARGEST + focal_length / FOCAL_LENGTH_PER_PIXEL);
    roomy.max((spacing / 3.0).clamp(CROWDED[0], CROWDED[1]))
}

struct Fitted {
    choice: MeshChoice,
    density: u32,
    /// The lines and the dots, which are made when first drawn.
    geometry: Option<[Geometry; 2]>,
}

#[derive(Default)]
pub(super) struct Wire(Option<Fitted>);

impl Wire {
    /// Draws the mesh that `sky` was drawn with, in a picture with `focal_length` pixels to the radian.
    pub fn draw(&mut self, gpu: &Gpu, sky: &Sky, pen: Pen, focal_length: f32) -> Result<(), GlError> {
        let Some(mesh) = sky.first_mesh() else { return Ok(()) };
        let choice = mesh.choice;
        self.0.take_if(|fitted| fitted.choice != choice);
        let fitted =
            self.0.get_or_insert_with(|| Fitted { choice, density: choice.density(), geometry: None });
        let spacing = focal_length * (TAU / keypoint_budget(fitted.density) as f32).sqrt();
        if spacing < FINEST_SPACING {
            return Ok(());
        }
        let [lines, dots] = match &mut fitted.geometry {
            Some(geometry) => geometry,
            empty => empty.insert(build(gpu, choice, fitted.density)?),
        };
        let stretch = Mat4::from_scale(Vec3::new(mesh.stretch as f32, mesh.stretch as f32, 1.0));
        let pen = Pen { camera: pen.camera * stretch, ..pen };
        let strength = (spacing / FULL_STRENGTH_SPACING).clamp(FAINTEST, 1.0);
        pen.lines(lines, SHADOW_COLOUR * strength * strength, SHADOW_PIXELS)?;
        pen.lines(lines, LINE_COLOUR * strength, 0.0)?;
        pen.dots(dots, DOT_COLOUR * (DOT_STRENGTH * strength).min(1.0), dot_radius(spacing, focal_length))
    }
}

fn build(gpu: &Gpu, choice: MeshChoice, density: u32) -> Result<[Geometry; 2], GlError> {
    let mesh = choice.mapping.mesh(choice.shell, density, choice.grid);
    let points: Vec<_> =
        mesh.keypoints.iter().map(|keypoint| keypoint.position.normalize().as_vec3()).collect();
    Ok([line_geometry(gpu, &points, &mesh.edges())?, dot_geometry(gpu, &points)?])
}
