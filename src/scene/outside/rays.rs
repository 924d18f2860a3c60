//! The keypoints in the outside view, with their rays and their triangles.

use super::diagram::Diagram;
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use crate::mapping::{Keypoint, Mapping, Mesh, Shell};
use crate::scene::Specimen;
use crate::scene::lines::{Pen, dot_geometry, line_geometry};
use glam::{Vec3, Vec4};
use std::rc::Rc;

const RAY_COLOUR: Vec4 = Vec4::new(1.0, 0.8, 0.3, 1.0);
/// The rays that pass through the planet are this much fainter.
const BURIED_STRENGTH: f32 = 0.35;
/// The rays are drawn again over the shell, this much fainter.
const VEILED_STRENGTH: f32 = 0.45;
const EDGE_COLOUR: Vec4 = Vec4::new(0.95, 0.36, 0.1, 0.95);
const FACET_COLOUR: Vec4 = Vec4::new(0.04, 0.06, 0.09, 0.1);
const KEYPOINT_COLOUR: Vec4 = Vec4::new(0.95, 0.1, 0.1, 1.0);
const HIT_COLOUR: Vec4 = Vec4::new(1.0, 0.85, 0.35, 1.0);
const DOT_RIM_COLOUR: Vec4 = Vec4::new(0.1, 0.04, 0.0, 1.0);
/// In line widths.
const DOT_RADIUS: f32 = 3.2;
/// Up to this many keypoints, lines have their full strength. More share it.
const FEW: f32 = 40.0;
/// Dots shrink no further than this part of their size.
const SMALLEST_DOT: f32 = 0.4;
/// A level ray may end this far below the horizon, by rounding.
const LEVEL_SLACK: f64 = 1e-6;

pub struct Rays {
    mesh: Rc<Mesh>,
    shell: Shell,
    /// The rays that rise, and those that pass through the planet.
    open: Geometry,
    buried: Geometry,
    /// Dots where the rays cross the cube, and where they end.
    starts: Geometry,
    ends: Geometry,
    edges: Geometry,
    /// Our flat triangles at the shell. The paper's are the cube's faces.
    facets: Option<Geometry>,
    ray_count: usize,
}

impl Rays {
    pub fn new(gpu: &Gpu, diagram: &Diagram, specimen: &Specimen) -> Result<Self, GlError> {
        let mesh = &specimen.mesh;
        let start = |keypoint: &Keypoint| Diagram::on_cube(keypoint.position).as_vec3();
        let end = |keypoint: &Keypoint| diagram.ray_end(keypoint).as_vec3();
        let shown: Vec<_> = mesh.keypoints.iter().step_by(diagram.ray_stride).collect();
        let starts: Vec<Vec3> = shown.iter().copied().map(start).collect();
        let ends: Vec<Vec3> = shown.iter().copied().map(end).collect();
        let count = shown.len() as u32;
        let rises = |&[index, _]: &[u32; 2]| shown[index as usize].position.z >= -LEVEL_SLACK;
        let (open, buried): (Vec<_>, Vec<_>) =
            (0..count).map(|index| [index, count + index]).partition(rises);
        let both = [starts.as_slice(), ends.as_slice()].concat();

        let at_shell = specimen.sheet.mapping() != Mapping::Paper;
        let corner = |keypoint| if at_shell { end(keypoint) } else { start(keypoint) };
        let corners: Vec<Vec3> = mesh.keypoints.iter().map(corner).collect();
        // So fine a mesh cannot be told from the surface that it lies on.
        let is_coarse = diagram.ray_stride == 1;
        let edges = if is_coarse { mesh.edges() } else { Vec::new() };
        let facets = || Geometry::new(gpu, &[Attribute::Floats(3)], &corners, mesh.triangles.as_flattened());
        Ok(Self {
            mesh: mesh.clone(),
            shell: diagram.shell,
            open: line_geometry(gpu, &both, &open)?,
            buried: line_geometry(gpu, &both, &buried)?,
            starts: dot_geometry(gpu, &starts)?,
            ends: dot_geometry(gpu, &ends)?,
            edges: line_geometry(gpu, &corners, &edges)?,
            facets: (at_shell && is_coarse).then(facets).transpose()?,
            ray_count: shown.len(),
        })
    }

    pub fn suit(&self, diagram: &Diagram, specimen: &Specimen) -> bool {
        Rc::ptr_eq(&self.mesh, &specimen.mesh) && self.shell == diagram.shell
    }

    /// From 1 for a few rays toward 0 for many.
    fn room(&self) -> f32 {
        (FEW / self.ray_count.max(1) as f32).min(1.0).sqrt()
    }

    /// Draws what lies under the shell. `width` is that of a line, in pixels.
    pub fn draw_inside(&self, pen: Pen, width: f32) -> Result<(), GlError> {
        let room = self.room();
        let colour = RAY_COLOUR * room;
        if let Some(facets) = &self.facets {
            pen.fill(facets, FACET_COLOUR)?;
        }
        pen.solid_lines(&self.buried, colour * BURIED_STRENGTH, 1.0)?;
        pen.solid_lines(&self.open, colour, width * room)
    }

    /// Draws what goes over the shell. `nearer` is a pen that brings them in front of the cube's faces.
    pub fn draw_marks(&self, pen: Pen, nearer: Pen, width: f32) -> Result<(), GlError> {
        let room = self.room();
        pen.solid_lines(&self.open, RAY_COLOUR * VEILED_STRENGTH * room * room, width * room)?;
        pen.solid_lines(&self.edges, EDGE_COLOUR * room.sqrt(), width * room)?;
        let radius = DOT_RADIUS * width * room.max(SMALLEST_DOT);
        if room > SMALLEST_DOT {
            pen.solid_dots(&self.ends, DOT_RIM_COLOUR, radius + width)?;
        }
        nearer.solid_dots(&self.ends, HIT_COLOUR, radius)?;
        nearer.solid_dots(&self.starts, KEYPOINT_COLOUR, radius)
    }
}
