//! The cube map's storage, with a framebuffer for each face, and the cameras that draw into it.

use crate::gl::{Feature, Framebuffer, GlError, Gpu, Pass, Rect, Texture};
use crate::mapping::Face;
use glam::{Mat4, Vec3, Vec4};
use image::RgbaImage;

/// The smallest level that shares its edge texels.
const SMALLEST_SHARED: u32 = 4;
/// How far past its face any level sees: that of the smallest with shared edges.
pub(super) const REACH: f64 = SMALLEST_SHARED as f64 / (SMALLEST_SHARED - 1) as f64;
/// Levels this small are drawn together and copied, since changing framebuffer costs more than they do.
const LARGEST_COPIED: u32 = 32;

/// The form of a cube map.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub size: u32,
    pub levels: u32,
    pub shared_edges: bool,
}

/// One level of one face, ready to be drawn.
pub(super) struct View<'a> {
    pub pass: Pass<'a>,
    pub face: Face,
    /// From the world to clip space.
    pub camera: Mat4,
    /// The angle across a texel at the face's centre, in radians.
    pub texel: f32,
    /// Whether the part below the horizon must be drawn too.
    pub needs_fill: bool,
}

pub(super) struct Cube {
    /// Six for each level that is drawn in place.
    faces: Vec<Framebuffer>,
    /// Holds all the other levels of one face, side by side.
    scratch: Option<Framebuffer>,
    pub texture: Texture,
    pub shape: Shape,
}

/// The camera that sees `face` with its top row first, taking in `reach` times its width.
pub(crate) fn face_camera(face: Face, reach: f32) -> Mat4 {
    // Depth is unused, but z = w − 0.1 puts a near plane in front of the viewer for the clipper.
    let lens = Mat4::from_cols(Vec4::X / reach, Vec4::Y / reach, Vec3::Z.extend(1.0), -0.1 * Vec4::Z);
    lens * Mat4::from_mat3(face.basis().transpose().as_mat3())
}

impl Cube {
    pub fn new(gpu: &Gpu, shape: Shape) -> Result<Self, GlError> {
        let texture = Texture::cube(gpu, shape.size, shape.levels)?;
        let worth_a_framebuffer =
            |level: &u32| gpu.caps().has(Feature::RenderToMips) && shape.size >> level > LARGEST_COPIED;
        let in_place = 1 + (1..shape.levels).take_while(worth_a_framebuffer).count() as u32;
        let slots = (0..in_place).flat_map(|level| Face::ALL.map(|face| (face, level)));
        let faces = slots
            .map(|(face, level)| Framebuffer::cube_face(gpu, &texture, face, level))
            .collect::<Result<_, _>>()?;
        let largest = (shape.size >> in_place).next_power_of_two();
        let scratch = (in_place < shape.levels)
            .then(|| Framebuffer::offscreen(gpu, [2 * largest, largest]))
            .transpose()?;
        Ok(Self { faces, scratch, texture, shape })
    }

    /// Calls `draw` for every level of every face. The bottom face is all fill, so it is left out unless
    /// `needs_fill`.
    pub fn draw(&self, needs_fill: bool, draw: impl Fn(&View) -> Result<(), GlError>) -> Result<(), GlError> {
        let wanted = |face: &Face| needs_fill || *face != Face::Ny;
        let in_place = (self.faces.len() / 6) as u32;
        if let Some(scratch) = &self.scratch {
            let areas = || {
                (in_place..self.shape.levels).scan(0, |x, level| {
                    let area = Rect { x: *x, ..Rect::of([self.shape.size >> level; 2]) };
                    *x += area.width;
                    Some((level, area))
                })
            };
            for face in Face::ALL.into_iter().filter(wanted) {
                areas().try_for_each(|(level, area)| {
                    draw(&self.view(scratch.pass().viewport(area), face, level, true))
                })?;
                areas().for_each(|(level, area)| scratch.copy_to_face(area, &self.texture, face, level));
            }
        }
        for (level, framebuffers) in (0..).zip(self.faces.chunks(6)) {
            for face in Face::ALL.into_iter().filter(wanted) {
                draw(&self.view(framebuffers[face as usize].pass(), face, level, needs_fill))?;
            }
        }
        Ok(())
    }

    fn view<'a>(&self, pass: Pass<'a>, face: Face, level: u32, needs_fill: bool) -> View<'a> {
        let size = self.shape.size >> level;
        // With the outermost texels' centres on the cube's edges, two faces hold the same colours there.
        let shared = self.shape.shared_edges && size >= SMALLEST_SHARED;
        let reach = if shared { size as f32 / (size - 1) as f32 } else { 1.0 };
        View { pass, face, camera: face_camera(face, reach), texel: 2.0 / size as f32, needs_fill }
    }

    pub fn read(&self, face: Face) -> RgbaImage {
        self.faces[face as usize].read_rows()
    }
}
