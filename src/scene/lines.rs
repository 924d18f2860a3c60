//! Lines and dots of a fixed size on screen.

use crate::gl::{Attribute, Blend, Draw, Geometry, GlError, Gpu, Pass, Shader, shader, uniforms};
use glam::{Mat4, Vec2, Vec3, Vec4};

uniforms! {
    pub(crate) struct Lines {
        pub camera: Mat4,
        pub aside: Vec2,
        pub colour: Vec4,
    }
}

uniforms! {
    struct Dots {
        camera: Mat4,
        radius: Vec2,
        pixels: f32,
        colour: Vec4,
    }
}

pub(crate) const LINES: Shader<Lines> = shader!(=> "lines");
const DOTS: Shader<Dots> = shader!(=> "dots");

/// A triangle around the unit circle.
const DOT_CORNERS: [[f32; 2]; 3] = [[0.0, 2.0], [-1.733, -1.0], [1.733, -1.0]];

/// `edges` are indices into `points`.
pub(super) fn line_geometry(gpu: &Gpu, points: &[Vec3], edges: &[[u32; 2]]) -> Result<Geometry, GlError> {
    Geometry::new(gpu, &[Attribute::Floats(3)], points, edges.as_flattened())
}

pub(super) fn dot_geometry(gpu: &Gpu, points: &[Vec3]) -> Result<Geometry, GlError> {
    let vertices: Vec<[f32; 5]> =
        points.iter().flat_map(|p| DOT_CORNERS.map(|[x, y]| [p.x, p.y, p.z, x, y])).collect();
    let indices: Vec<u32> = (0..vertices.len() as u32).collect();
    Geometry::new(gpu, &[Attribute::Floats(3), Attribute::Floats(2)], &vertices, &indices)
}

/// Draws through `camera` into a pass whose viewport is `size` pixels. Colours are premultiplied.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub pass: Pass<'a>,
    pub camera: Mat4,
    pub size: Vec2,
}

impl Pen<'_> {
    /// The lines are moved `aside` pixels up and to the right.
    pub fn lines(self, geometry: &Geometry, colour: Vec4, aside: f32) -> Result<(), GlError> {
        let uniforms = Lines { camera: self.camera, aside: 2.0 * aside / self.size, colour };
        self.pass.draw(Draw::new(&LINES, geometry, &uniforms).blend(Blend::Over).lines())
    }

    pub fn dots(self, geometry: &Geometry, colour: Vec4, pixels: f32) -> Result<(), GlError> {
        self.pass.draw(Draw::new(&DOTS, geometry, &self.dot(colour, pixels)).blend(Blend::Over))
    }

    /// Dots that test depth.
    pub fn solid_dots(self, geometry: &Geometry, colour: Vec4, pixels: f32) -> Result<(), GlError> {
        self.pass
            .draw(Draw::new(&DOTS, geometry, &self.dot(colour, pixels)).blend(Blend::Over).behind_solids())
    }

    fn dot(self, colour: Vec4, pixels: f32) -> Dots {
        Dots { camera: self.camera, radius: 2.0 * pixels / self.size, pixels, colour }
    }

    /// Lines that test depth, and are about `width` pixels wide. OpenGL promises only a width of 1, so wider
    /// ones are drawn again beside themselves.
    pub fn solid_lines(self, geometry: &Geometry, colour: Vec4, width: f32) -> Result<(), GlError> {
        let spread = (width - 1.0).max(0.0);
        let steps = spread.ceil() as u32;
        for step in 0..=steps {
            let ways: &[Vec2] = if step == 0 { &[Vec2::ZERO] } else { &Vec2::AXES };
            let pixels = spread * step as f32 / steps.max(1) as f32;
            for way in ways {
                let aside = 2.0 * (way * pixels - spread / 2.0) / self.size;
                let uniforms = Lines { camera: self.camera, aside, colour };
                self.pass.draw(
                    Draw::new(&LINES, geometry, &uniforms).blend(Blend::Over).lines().behind_solids(),
                )?;
            }
        }
        Ok(())
    }

    /// Triangles in one colour.
    pub fn fill(self, geometry: &Geometry, colour: Vec4) -> Result<(), GlError> {
        let uniforms = Lines { camera: self.camera, aside: Vec2::ZERO, colour };
        self.pass.draw(Draw::new(&LINES, geometry, &uniforms).blend(Blend::Over).behind_solids())
    }
}
