//! The cube map's storage, with a framebuffer for each face, and the cheapest way to fill its mip levels.

use crate::gl::{
    Class, Draw, Feature, Framebuffer, Geometry, GlError, Gpu, Pass, Rect, Shader, Texture, shader,
};
use crate::mapping::Face;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use image::RgbaImage;
use std::rc::Rc;

/// The smallest level that shares its edge texels.
const SMALLEST_SHARED: u32 = 4;
/// How far past its face any level sees: that of the smallest with shared edges.
pub(super) const REACH: f64 = SMALLEST_SHARED as f64 / (SMALLEST_SHARED - 1) as f64;
/// The faces of a level this small are drawn side by side and copied in, since changing framebuffer costs more
/// than they do. So are those of any level that is made by halving, which cannot read and draw one texture.
const LARGEST_COPIED: u32 = 64;
/// The six faces of a level this small are halved in one draw, since a draw costs more than their texels do.
const LARGEST_HALVED_AT_ONCE: u32 = 32;

/// From an even width, and from an odd one.
const HALVE: [Shader; 2] = [shader!("common" => "halve"), shader!("common" => "halve" "ODD")];
const HALVE_CUBE: [Shader; 2] =
    [shader!("common" => "halve" "CUBE"), shader!("common" => "halve" "CUBE" "ODD")];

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
    pub level: usize,
    /// From the world to clip space.
    pub camera: Mat4,
    /// The angle across a texel at the face's centre, in radians.
    pub texel: f32,
    /// In texels.
    pub half_width: f32,
}

/// The three parts of a face, in the order in which they are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    /// What lies below the horizon, which nothing draws over.
    Fill,
    /// What lies behind the clouds, which does not move.
    ClearSky,
    Clouds,
}

/// What one redraw must cover.
#[derive(Clone, Copy)]
pub(super) struct Work {
    /// Whether the fill or the clear sky has changed.
    pub relit: bool,
    pub has_clear_sky: bool,
    /// Whether clouds are drawn below the horizon too.
    pub low_clouds: bool,
}

/// Where one level of one face is drawn.
struct Slot {
    framebuffer: Rc<Framebuffer>,
    area: Rect,
    /// Whether that is somewhere else than the cube map, to be copied into it.
    aside: bool,
}

pub(super) struct Cube {
    /// Six for each level.
    slots: Vec<Slot>,
    /// Each face's clear sky, on renderers that copy much faster than they shade.
    clear_skies: Vec<Framebuffer>,
    pub texture: Texture,
    pub shape: Shape,
    cover: Geometry,
    gpu: Gpu,
}

/// The camera that sees `face` with its top row first, taking in `reach` times its width.
pub(crate) fn face_camera(face: Face, reach: f32) -> Mat4 {
    // Depth is unused, but z = w − 0.1 puts a near plane in front of the viewer for the clipper.
    let lens = Mat4::from_cols(Vec4::X / reach, Vec4::Y / reach, Vec3::Z.extend(1.0), -0.1 * Vec4::Z);
    lens * Mat4::from_mat3(face.basis().transpose().as_mat3())
}

/// The rows of a face's `area` that are above the horizon.
fn above_horizon(face: Face, area: Rect) -> Rect {
    Rect { height: if face == Face::Py { area.height } else { (area.height + 1) / 2 }, ..area }
}

/// From clip space to `area` of `texture`, which is as high as it.
fn lookup_of(area: Rect, texture: &Texture) -> Mat3 {
    let texture_width = texture.size()[0] as f32;
    let half_width = 0.5 * area.width as f32 / texture_width;
    let centre = Vec2::new(half_width + area.x as f32 / texture_width, 0.5);
    Mat3::from_scale_angle_translation(Vec2::new(half_width, 0.5), 0.0, centre)
}

impl Cube {
    pub fn new(gpu: &Gpu, shape: Shape) -> Result<Self, GlError> {
        let texture = Texture::cube(gpu, shape.size, shape.levels)?;
        let mut slots: Vec<Slot> = Vec::new();
        for level in 0..shape.levels {
            let size = shape.size >> level;
            let aside = level > 0
                && (!shape.shared_edges || size <= LARGEST_COPIED || !gpu.caps().has(Feature::RenderToMips));
            let sharing = [6, 3, 2]
                .into_iter()
                .find(|count| aside && count * size <= gpu.caps().max_target)
                .unwrap_or(1);
            for face in Face::ALL {
                let column = face as u32 % sharing;
                let framebuffer = match slots.last() {
                    Some(neighbour) if column > 0 => neighbour.framebuffer.clone(),
                    _ if aside => {
                        let framebuffer = Framebuffer::offscreen(gpu, [sharing * size, size])?;
                        framebuffer.texture().stop_filtering();
                        Rc::new(framebuffer)
                    }
                    _ => Rc::new(Framebuffer::cube_face(gpu, &texture, face, level)?),
                };
                slots.push(Slot {
                    framebuffer,
                    area: Rect { x: (column * size) as i32, ..Rect::of([size; 2]) },
                    aside,
                });
            }
        }
        Ok(Self {
            slots,
            clear_skies: Vec::new(),
            texture,
            shape,
            cover: Geometry::cover(gpu)?,
            gpu: gpu.clone(),
        })
    }

    /// One texel a face, to stand in until there are settings. It is cleared because Mesa's GeForce 6 driver
    /// crashes if a large allocation is the first thing that it is asked for.
    pub fn placeholder(gpu: &Gpu) -> Result<Self, GlError> {
        let cube = Self::new(gpu, Shape { size: 1, levels: 1, shared_edges: false })?;
        cube.slots[0].framebuffer.pass().clear(Vec4::W);
        Ok(cube)
    }

    /// Brings every level of every face up to date, calling `draw` for the parts that must be drawn.
    pub fn draw(
        &mut self,
        work: Work,
        draw: impl Fn(&View, Part) -> Result<(), GlError>,
    ) -> Result<(), GlError> {
        let caps = self.gpu.caps();
        let keeps_clear_sky =
            work.has_clear_sky && caps.blits() && caps.class != Class::Modern && self.shape.size <= 2048;
        if keeps_clear_sky && self.clear_skies.is_empty() {
            let store =
                |face| above_horizon(face, Rect::of([self.shape.size; 2])).end().map(|side| side as u32);
            let stores = Face::ALL.map(|face| {
                Framebuffer::offscreen(&self.gpu, if face == Face::Ny { [1; 2] } else { store(face) })
            });
            self.clear_skies = stores.into_iter().collect::<Result<_, _>>()?;
        }
        // The bottom face is all fill.
        let slots = || {
            let placed =
                self.slots.iter().enumerate().map(|(index, slot)| (index, Face::ALL[index % 6], slot));
            placed.filter(|(_, face, _)| work.relit || *face != Face::Ny)
        };

        for (index, face, slot) in slots() {
            // Halving the level above is far cheaper than drawing, but would not keep edge texels on the edges.
            if index >= 6 && !self.shape.shared_edges {
                self.halve(index, self.changed(index, work))?;
                continue;
            }
            let (view, sky) = (self.view(face, index / 6, slot), above_horizon(face, slot.area));
            let kept = self.clear_skies.get(index).filter(|_| keeps_clear_sky && face != Face::Ny);
            if work.relit {
                draw(&view, Part::Fill)?;
            }
            match kept {
                Some(kept) if !work.relit => kept.blit(sky, &slot.framebuffer)?,
                _ if work.has_clear_sky => {
                    draw(&view, Part::ClearSky)?;
                    if let Some(kept) = kept {
                        slot.framebuffer.blit(sky, kept)?;
                    }
                }
                _ => {}
            }
            draw(&view, Part::Clouds)?;
            // A driver holds commands back. This lets the GPU draw while the rest are being issued.
            if index == 0 || (index == 5 && self.shape.levels > 1) {
                self.gpu.flush();
            }
        }
        for (index, face, slot) in slots().filter(|(_, _, slot)| slot.aside) {
            slot.framebuffer.copy_to_face(
                self.changed(index, work),
                &self.texture,
                face,
                index as u32 / 6,
            )?;
        }
        Ok(())
    }

    /// The part of the slot at `index` that `work` changes: all of it, or only its sky.
    fn changed(&self, index: usize, work: Work) -> Rect {
        let area = self.slots[index].area;
        // Halving an odd width carries some of the sky below the horizon.
        let halved_evenly = self.shape.size.trailing_zeros() as usize >= index / 6;
        if work.relit || work.low_clouds || !halved_evenly {
            area
        } else {
            above_horizon(Face::ALL[index % 6], area)
        }
    }

    /// Fills `area` of the slot at `index` from the same face of the level above.
    fn halve(&self, index: usize, area: Rect) -> Result<(), GlError> {
        let face = Face::ALL[index % 6];
        let slot = &self.slots[index];
        let larger = &self.slots[index - 6];
        let odd = larger.area.width as usize % 2;
        let pass = slot.framebuffer.pass().viewport(slot.area).clip(area);
        let source_texel = 2.0 / larger.area.width as f32;
        let width = slot.area.width as f32;
        let draw = |pass: Pass, shader, source: &Texture, lookup: Mat3, face_lookup: Mat3| {
            let uniforms = [
                ("u_source", source.into()),
                ("u_lookup", lookup.into()),
                ("u_across", (face_lookup.x_axis * source_texel).into()),
                ("u_down", (face_lookup.y_axis * source_texel).into()),
                ("u_width", width.into()),
                ("u_half_width", (width / 2.0).into()),
            ];
            pass.draw(Draw::new(shader, &self.cover, &[&uniforms]))
        };
        if !larger.aside {
            let lookup = face.basis().as_mat3();
            return self.texture.unfiltered(|| draw(pass, &HALVE_CUBE[odd], &self.texture, lookup, lookup));
        }

        let source = larger.framebuffer.texture();
        let lookup = lookup_of(larger.area, source);
        if odd == 1 || slot.area.width as u32 > LARGEST_HALVED_AT_ONCE {
            draw(pass, &HALVE[odd], source, lookup, lookup)
        } else if face == Face::ALL[0] {
            let all_faces = lookup_of(Rect::of(source.size()), source);
            draw(slot.framebuffer.pass(), &HALVE[0], source, all_faces, lookup)
        } else {
            Ok(())
        }
    }

    fn view<'a>(&self, face: Face, level: usize, slot: &'a Slot) -> View<'a> {
        let size = slot.area.width as f32;
        // With the outermost texels' centres on the cube's edges, two faces hold the same colours there.
        let shared = self.shape.shared_edges && size >= SMALLEST_SHARED as f32;
        let camera = face_camera(face, if shared { size / (size - 1.0) } else { 1.0 });
        View {
            pass: slot.framebuffer.pass().viewport(slot.area),
            face,
            level,
            camera,
            texel: 2.0 / size,
            half_width: size / 2.0,
        }
    }

    pub fn read(&self, face: Face) -> RgbaImage {
        self.slots[face as usize].framebuffer.read_rows()
    }
}
