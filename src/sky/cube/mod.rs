//! The cube map's storage: a texture, and a place to draw each face of each of its levels.

mod enlarge;
mod ggx;
mod kept;
mod lobe;
mod mips;

use ggx::Lobes;
pub(super) use ggx::Spot;
pub(super) use kept::Kept;
pub(super) use lobe::NARROWEST_SOURCE;
pub(super) use mips::Halver;

use super::MipFilter;
use crate::gl::{Feature, Framebuffer, GlError, Gpu, Pass, Precision, Rect, Texture};
use crate::mapping::{CubeImage, Face, from_srgb};
use glam::{Mat3, Mat4, Vec3, Vec3Swizzles, Vec4};
use image::DynamicImage;
use std::rc::Rc;

/// The smallest level that shares its edge texels.
const SMALLEST_SHARED: u32 = 4;
/// How far past its face any level sees: that of the smallest with shared edges.
pub(super) const REACH: f64 = SMALLEST_SHARED as f64 / (SMALLEST_SHARED - 1) as f64;
/// The faces of a level this small are drawn side by side and copied in, since changing framebuffer costs more
/// than they do. So are those of any level that is made by halving, which cannot read and draw one texture.
const LARGEST_COPIED: u32 = 128;
/// A narrower level has lost the clouds' shapes.
const NARROWEST_COARSE: u32 = 16;
/// Depth is unused, but the clipper needs a near plane in front of the viewer.
const NEAR: f32 = 0.05;

/// The form of a cube map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub size: u32,
    pub levels: u32,
    pub shared_edges: bool,
    pub precision: Precision,
    pub filter: MipFilter,
}

impl Shape {
    /// One level of bytes.
    pub fn simple(size: u32) -> Self {
        Self { size, levels: 1, shared_edges: false, precision: Precision::Byte, filter: MipFilter::Box }
    }

    /// Whether the sky is drawn into each level. Halving is far cheaper, but would not keep edge texels on the edges.
    fn draws_each_level(self) -> bool {
        self.shared_edges && self.filter == MipFilter::Box
    }
}

/// How much of each face a redraw covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    AboveHorizon,
    Whole,
}

/// Which levels are shaded when only a part of the sky is looked at.
#[derive(Clone, Copy)]
pub(super) struct Levels {
    pub size: u32,
    pub count: u32,
    /// How many are shaded. The others are filtered from those.
    pub shaded: u32,
    /// The one that holds the whole sky, if larger ones can be filled from it.
    pub coarse: Option<u32>,
}

/// One level of one face.
#[derive(Clone)]
pub(crate) struct Slot {
    pub face: Face,
    pub level: u32,
    pub precision: Precision,
    framebuffer: Rc<Framebuffer>,
    area: Rect,
    /// The part of that which is to be drawn.
    clip: Rect,
    /// Whether it is drawn somewhere else than the cube map, to be copied into it.
    aside: bool,
    /// How many times its face's width it sees.
    pub reach: f32,
}

impl Slot {
    pub fn pass(&self) -> Pass<'_> {
        self.framebuffer.pass().viewport(self.area).clip(self.clip)
    }

    /// The same slot, of which only the texels in `part` are drawn.
    pub(super) fn within(&self, part: Rect) -> Self {
        Self { clip: Rect { x: self.area.x + part.x, ..part }, ..self.clone() }
    }

    /// Brings what was drawn into `cube`, if it was drawn aside.
    pub(super) fn bring_in(&self, cube: &Cube) -> Result<(), GlError> {
        if self.aside { self.copy_into(cube, self.clip) } else { Ok(()) }
    }

    /// The part of its framebuffer that is drawn for `extent`.
    fn drawn(&self, extent: Extent) -> Rect {
        self.covered(extent).intersect(self.clip)
    }

    /// A pass that draws only `extent`.
    pub fn pass_over(&self, extent: Extent) -> Pass<'_> {
        self.pass().clip(self.covered(extent))
    }

    /// A pass that draws what [`Extent::AboveHorizon`] leaves.
    pub fn pass_below_horizon(&self) -> Pass<'_> {
        let [_, horizon] = self.covered(Extent::AboveHorizon).end();
        self.pass().clip(Rect::between([self.area.x, horizon], self.area.end()))
    }

    /// Its width in texels.
    pub fn size(&self) -> u32 {
        self.area.width as u32
    }

    /// How many texels are to be drawn.
    pub(super) fn texels(&self) -> u32 {
        self.clip.pixels()
    }

    /// The left and right edges of what is to be drawn, in half-widths of the face from its middle.
    pub fn span(&self) -> [f32; 2] {
        let edges = [self.clip.x, self.clip.end()[0]];
        edges.map(|x| ((x - self.area.x) as f32 * self.texel() - 1.0) * self.reach)
    }

    /// The angle across a texel at the face's centre, in radians.
    pub fn texel(&self) -> f32 {
        2.0 / self.size() as f32
    }

    /// From a direction to clip space.
    pub fn camera(&self) -> Mat4 {
        face_camera(self.face, self.reach)
    }

    /// Copies `area` of one that is drawn aside.
    fn copy_into(&self, cube: &Cube, area: Rect) -> Result<(), GlError> {
        self.framebuffer.copy_to_face(
            area,
            &cube.texture,
            self.face,
            self.level,
            [area.x - self.area.x, area.y],
        )
    }

    /// From its clip space, as (x, y, 1), to a world direction.
    pub fn rays(&self) -> Mat3 {
        self.face.basis().as_mat3() * Mat3::from_diagonal(Vec3::new(self.reach, self.reach, 1.0))
    }

    /// The part of its framebuffer that `extent` covers.
    fn covered(&self, extent: Extent) -> Rect {
        let height = match (extent, self.face) {
            (Extent::Whole, _) | (_, Face::Py) => self.area.height,
            (_, Face::Ny) => 0,
            _ => (self.area.height + 1) / 2,
        };
        Rect { height, ..self.area }
    }
}

/// The same map to directions, with those in the cube map's axes.
pub(super) fn in_cube(map: Mat3) -> Mat3 {
    Mat3::from_cols(map.x_axis.xzy(), map.y_axis.xzy(), map.z_axis.xzy())
}

/// The camera that sees `face` with its top row first, taking in `reach` times its width.
pub(crate) fn face_camera(face: Face, reach: f32) -> Mat4 {
    let lens = Mat4::from_cols(Vec4::X / reach, Vec4::Y / reach, Vec3::Z.extend(1.0), -2.0 * NEAR * Vec4::Z);
    lens * Mat4::from_mat3(face.basis().transpose().as_mat3())
}

pub(crate) struct Cube {
    /// Six for each level. They are declared first, so that they go before the texture.
    slots: Vec<Slot>,
    pub texture: Texture,
    pub shape: Shape,
    lobes: Option<Lobes>,
}

impl Cube {
    pub fn new(gpu: &Gpu, shape: Shape) -> Result<Self, GlError> {
        if shape.precision == Precision::Half && !gpu.caps().has(Feature::HalfFloat) {
            return Err(GlError::NoHalfFloat);
        }
        let texture = Texture::cube(gpu, shape.size, shape.levels, shape.precision)?;
        let lobes = (shape.filter == MipFilter::Ggx).then(|| Lobes::new(gpu, shape)).transpose()?;
        let mut cube = Self { slots: Vec::new(), texture, shape, lobes };
        for level in 0..shape.levels {
            cube.add_level(gpu, level)?;
        }
        Ok(cube)
    }

    fn add_level(&mut self, gpu: &Gpu, level: u32) -> Result<(), GlError> {
        let size = self.shape.size >> level;
        let in_place =
            self.shape.draws_each_level() && size > LARGEST_COPIED && gpu.caps().has(Feature::RenderToMips);
        let aside = level > 0 && !in_place;
        let fits = |count: &u32| aside && count * size <= gpu.caps().max_target;
        let side_by_side = [6, 3, 2].into_iter().find(fits).unwrap_or(1);
        // With the outermost texels' centres on the cube's edges, two faces hold the same colours there.
        let shares_edges = self.shape.shared_edges && size >= SMALLEST_SHARED;
        let reach = if shares_edges { size as f32 / (size - 1) as f32 } else { 1.0 };
        for face in Face::ALL {
            let column = face as u32 % side_by_side;
            let framebuffer = match self.slots.last() {
                Some(neighbour) if column > 0 => neighbour.framebuffer.clone(),
                _ if aside => {
                    let framebuffer =
                        Framebuffer::offscreen_of(gpu, [side_by_side * size, size], self.shape.precision)?;
                    framebuffer.texture().stop_filtering();
                    Rc::new(framebuffer)
                }
                _ => Rc::new(Framebuffer::cube_face(gpu, &self.texture, face, level)?),
            };
            let area = Rect { x: (column * size) as i32, ..Rect::of([size; 2]) };
            self.slots.push(Slot {
                face,
                level,
                precision: self.shape.precision,
                framebuffer,
                area,
                clip: area,
                aside,
                reach,
            });
        }
        Ok(())
    }

    /// One texel a face, to stand in until there are settings. It is cleared because Mesa's GeForce 6 driver
    /// crashes if a large allocation is the first thing that it is asked for.
    pub fn placeholder(gpu: &Gpu) -> Result<Self, GlError> {
        let cube = Self::new(gpu, Shape::simple(1))?;
        cube.slots[0].pass().clear(Vec4::W);
        Ok(cube)
    }

    /// The slots that the sky is drawn into.
    pub fn drawn_slots(&self, extent: Extent) -> impl Iterator<Item = &Slot> + Clone {
        let is_drawn = |slot: &&Slot| slot.level == 0 || self.shape.draws_each_level();
        self.slots.iter().filter(is_drawn).filter(move |slot| !slot.covered(extent).is_empty())
    }

    /// How it is drawn if the whole sky is needed only `rest` wide.
    pub(super) fn levels(&self, rest: u32) -> Levels {
        let Shape { size, levels: count, filter, .. } = self.shape;
        let narrowest = (1..count).rfind(|level| size >> level >= rest.max(NARROWEST_COARSE));
        let coarse = narrowest.filter(|&level| filter == MipFilter::Box && self.slot(Face::Px, level).aside);
        let shaded = if self.shape.draws_each_level() { count } else { coarse.unwrap_or(0) + 1 };
        Levels { size, count, shaded, coarse }
    }

    pub(super) fn slot(&self, face: Face, level: u32) -> &Slot {
        &self.slots[level as usize * Face::ALL.len() + face as usize]
    }

    /// Reads the largest level back, and any others that do not follow from it by halving.
    pub fn read(&self) -> CubeImage {
        let filtered = (1..self.shape.levels).filter(|_| self.lobes.is_some());
        self.read_level(0).with_mips(filtered.map(|level| self.read_level(level)).collect())
    }

    fn read_level(&self, level: u32) -> CubeImage {
        CubeImage::new(|face| {
            let Slot { framebuffer, area, .. } = self.slot(face, level);
            match self.shape.precision {
                Precision::Byte => from_srgb(&framebuffer.read_area(*area)),
                Precision::Half => DynamicImage::from(framebuffer.read_float_area(*area)).into_rgb32f(),
            }
        })
    }
}
