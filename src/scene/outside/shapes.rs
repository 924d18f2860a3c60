//! The outside view's solid shapes: a globe, the shell's cap and the cube.

use super::diagram::{CUTAWAY, Diagram};
use crate::gl::{Attribute, Geometry, GlError, Gpu};
use crate::mapping::Face;
use crate::scene::Specimen;
use crate::scene::lines::line_geometry;
use crate::sky::compass_direction;
use glam::{DVec2, DVec3, Vec3};

/// The steps around a round shape, and from its top outward.
const SECTORS: u32 = 96;
const RINGS: u32 = 40;
/// A globe's outline is large on screen, and takes this many times as many.
const GLOBE_FINENESS: u32 = 2;

/// A sheet of `columns` × `rows` cells, whose `vertex` takes a place from (0, 0) to (1, 1).
fn sheet<V>(columns: u32, rows: u32, vertex: impl Fn(DVec2) -> V) -> (Vec<V>, Vec<u32>) {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let here = vertices.len() as u32;
            let below = here + columns + 1;
            if row < rows && column < columns {
                indices.extend([here, here + 1, below, here + 1, below + 1, below]);
            }
            vertices.push(vertex(
                DVec2::new(column.into(), row.into()) / DVec2::new(columns.into(), rows.into()),
            ));
        }
    }
    (vertices, indices)
}

/// A unit sphere that hangs from the origin. Its rings crowd at the top, which is all that shows of a large one.
pub fn globe(gpu: &Gpu) -> Result<Geometry, GlError> {
    let (vertices, indices) = sheet(GLOBE_FINENESS * SECTORS, GLOBE_FINENESS * RINGS, |at| {
        (compass_direction(360.0 * at.x, 90.0 - 180.0 * at.y * at.y) - DVec3::Z).as_vec3()
    });
    Geometry::new(gpu, &[Attribute::Floats(3)], &vertices, &indices)
}

/// The point of the cap that is `at.x` of the way around it and `at.y` of the way out to the horizon.
fn on_cap(diagram: &Diagram, at: DVec2) -> DVec3 {
    let bearing = diagram.yaw + (2.0 * at.x - 1.0) * (180.0 - CUTAWAY);
    diagram.shell.lift(compass_direction(bearing, 0.0).truncate() * diagram.shell.horizon() * at.y)
}

/// The shell above the horizon, less the cutaway. Each point has the place in m that its direction really meets.
pub fn cap(gpu: &Gpu, diagram: &Diagram, specimen: &Specimen) -> Result<Geometry, GlError> {
    let whole_repeats = specimen.texture_place(DVec2::ZERO).floor();
    let (vertices, indices) = sheet(SECTORS, RINGS, |at| {
        let point = on_cap(diagram, at);
        let place = specimen.texture_place(specimen.shell.ground(point)) - whole_repeats;
        [point.x, point.y, point.z, place.x, place.y].map(|value| value as f32)
    });
    Geometry::new(gpu, &[Attribute::Floats(3), Attribute::Floats(2)], &vertices, &indices)
}

/// The cap's edges: the horizon, and the two cuts.
pub fn cap_outline(gpu: &Gpu, diagram: &Diagram) -> Result<Geometry, GlError> {
    let mut points = Vec::new();
    let mut edges = Vec::new();
    let mut add = |curve: &dyn Fn(f64) -> DVec3| {
        let first = points.len() as u32;
        points.extend((0..=SECTORS).map(|step| curve(f64::from(step) / f64::from(SECTORS)).as_vec3()));
        edges.extend((first..first + SECTORS).map(|index| [index, index + 1]));
    };
    add(&|part| compass_direction(360.0 * part, 0.0) * diagram.shell.horizon());
    add(&|part| on_cap(diagram, DVec2::new(0.0, part)));
    add(&|part| on_cap(diagram, DVec2::new(1.0, part)));
    line_geometry(gpu, &points, &edges)
}

/// The cube's faces, and their edges.
pub fn cube(gpu: &Gpu) -> Result<[Geometry; 2], GlError> {
    /// Anticlockwise from outside.
    const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let mut points: Vec<Vec3> = Vec::new();
    let mut triangles = Vec::new();
    let mut edges = Vec::new();
    for face in Face::ALL {
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| points.len() as u32 + corner);
        points.extend(CORNERS.map(|at| Diagram::on_cube(face.direction(at.into())).as_vec3()));
        triangles.extend([a, b, c, a, c, d]);
        edges.extend([[a, b], [b, c], [c, d], [d, a]]);
    }
    Ok([
        Geometry::new(gpu, &[Attribute::Floats(3)], &points, &triangles)?,
        line_geometry(gpu, &points, &edges)?,
    ])
}
