//! What the figures are drawn from: cube maps that OpenGL drew, the image, and measurements.

use super::curves::{DENSITIES, ErrorCurves, Measured};
use super::sweep::{Sweep, Times};
use super::timing::Effort;
use crate::gl::{Caps, Gpu};
use crate::images::PLAIN_SKY;
use crate::mapping::{Face, Mapping, Mesh, PAPER_DENSITY, Shell, to_srgb};
use crate::sky::{Auto, Colour, Images, Layer, Options, Paint, Sky, SkySettings, Viewer, Wrap};
use anyhow::Result;
use glam::{DVec2, DVec3, UVec2};
use image::{DynamicImage, RgbImage};
use std::time::Duration;

/// The face size of the figures unless the settings give one, or their scale needs more.
const FACE_SIZE: u32 = 512;
/// No face or image is drawn wider than this at scale 1.
const WIDEST_PICTURE: f32 = 384.0;
/// The image m is kept at this many pixels, or at more if the scale needs them.
const IMAGE_SIZE: u32 = 1024;
/// How far figure 3 shifts the image, as a part of its width.
const SHIFT: f64 = 0.3;
const EFFORT: Effort = Effort { rounds: 2, turn_samples: 4, turn_time: Duration::from_millis(25) };

/// The faces' size in figures that are drawn at `scale`.
pub fn face_size(settings: &SkySettings, scale: f32, caps: &Caps) -> u32 {
    let sharp = ((WIDEST_PICTURE * scale) as u32).max(FACE_SIZE).min(caps.max_face);
    settings.size.fixed().unwrap_or(sharp)
}

/// The viewer of figure 6 (g): far enough east for the clouds to cross a quarter of the top face.
pub fn travelled(sky: &SkySettings, viewer: Viewer) -> Viewer {
    moved_east(viewer, (sky.first_layer().height - viewer.altitude).abs() / 2.0)
}

pub(super) fn moved_east(viewer: Viewer, metres: f64) -> Viewer {
    let position = viewer.position.with_x(Viewer::POSITION.clamp(viewer.position.x + metres));
    Viewer { position, ..viewer }
}

/// In the order of [`Face::ALL`].
pub(super) type Faces = [RgbImage; 6];

pub(super) struct Material {
    pub sky: SkySettings,
    pub layer: Layer,
    pub viewer: Viewer,
    pub shell: Shell,
    pub density: u32,
    /// Pixels to a unit of the canvas.
    pub scale: f32,
    /// The paper's m.
    pub image: RgbImage,
    pub faces: Faces,
    /// The top face of figure 6 (g).
    pub travelled_top: RgbImage,
    /// The viewer of figure 3, and that viewer's cube.
    pub shifted: Viewer,
    pub shifted_faces: Faces,
    /// One cube for each of [`Mapping::ALL`].
    pub checkered: Vec<Faces>,
    pub curves: ErrorCurves,
    pub times: Times,
    pub renderer: String,
}

impl Material {
    pub fn new(
        gpu: &Gpu,
        settings: &SkySettings,
        viewer: Viewer,
        images: &Images,
        scale: f32,
    ) -> Result<Self> {
        let times = Sweep::new(gpu, settings, images, viewer, &DENSITIES, EFFORT)?.finish(gpu, images)?;
        let density = settings.density.fixed().unwrap_or(PAPER_DENSITY);
        let paper = SkySettings {
            mapping: Mapping::Paper,
            density: Auto::Fixed(density),
            size: Auto::Fixed(face_size(settings, scale, gpu.caps())),
            ..Sweep::subject(settings)
        };
        let layer = paper.first_layer();
        let shell = paper.shell(&layer, viewer.altitude);
        let image_size = IMAGE_SIZE.max((WIDEST_PICTURE * scale) as u32);
        let image =
            DynamicImage::from(images.of(&layer, &paper)?.picture.preview(image_size, PLAIN_SKY)).into_rgb8();
        // Figure 3's viewer goes to the far side of the image's centre, wherever the travel starts.
        let start = (layer.place(&viewer).x / layer.tile + 0.5).rem_euclid(1.0) - 0.5;
        let end = if start > 0.0 { -SHIFT } else { SHIFT };
        let shifted = moved_east(viewer, (end - start) * layer.tile);

        let mut sky = Sky::new(gpu, &paper, images, Options::default())?;
        let mut draw = |mapping, paint, viewer: Viewer| -> Result<Faces> {
            sky.configure(
                &SkySettings { mapping, ..paper.clone() },
                images,
                Options { paint, ..Options::default() },
            )?;
            sky.redraw(&viewer)?;
            let cube = sky.read();
            Ok(Face::ALL.map(|face| to_srgb(cube.face(face))))
        };
        let faces = draw(Mapping::Paper, Paint::Clouds, viewer)?;
        let travelled_top =
            draw(Mapping::Paper, Paint::Clouds, travelled(&paper, viewer))?[Face::Py as usize].clone();
        let shifted_faces = draw(Mapping::Paper, Paint::Clouds, shifted)?;
        let mut checkered = Vec::new();
        for mapping in Mapping::ALL {
            checkered.push(draw(mapping, Paint::Checker, viewer)?);
        }
        Ok(Self {
            curves: ErrorCurves::new(shell, paper.grid),
            renderer: gpu.caps().renderer.clone(),
            sky: paper,
            layer,
            viewer,
            shell,
            density,
            scale,
            image,
            faces,
            travelled_top,
            shifted,
            shifted_faces,
            checkered,
            times,
        })
    }

    /// The mesh of `mapping` at the figures' density.
    pub fn mesh(&self, mapping: Mapping) -> Mesh {
        mapping.mesh(self.shell, self.density, self.sky.grid)
    }

    pub fn measure(&self, mapping: Mapping) -> Measured {
        Measured::new(mapping, self.shell, self.density, self.sky.grid)
    }

    /// The metres in one of the shell's units.
    pub fn cloud_height(&self) -> f64 {
        self.layer.height - self.viewer.altitude
    }

    /// Where a point of the shell is in the image m, from 0 to 1 across and down, for `viewer`.
    pub fn place_in_image(&self, viewer: &Viewer, ground: DVec2) -> DVec2 {
        let pixels = UVec2::from(self.image.dimensions()).as_dvec2();
        let extent = self.layer.tile * pixels / pixels.x;
        0.5 + (self.layer.place(viewer) + ground * self.cloud_height()) / extent
    }

    /// The place within m that is shown at `place`, since m is repeated or mirrored past its edges.
    pub fn wrapped(&self, place: DVec2) -> DVec2 {
        if self.layer.wrap == Wrap::Mirror {
            1.0 - (place.rem_euclid(DVec2::splat(2.0)) - 1.0).abs()
        } else {
            place.rem_euclid(DVec2::ONE)
        }
    }

    pub fn image_colour(&self, place: DVec2) -> Colour {
        texel(&self.image, self.wrapped(place))
    }

    pub fn cube_colour(&self, direction: DVec3) -> Colour {
        let (face, at) = Face::locate(direction);
        texel(&self.faces[face as usize], (at + 1.0) / 2.0)
    }
}

/// The colour at `place`, from 0 to 1 across and down.
fn texel(picture: &RgbImage, place: DVec2) -> Colour {
    let size = UVec2::from(picture.dimensions());
    let texel = (place * size.as_dvec2()).as_uvec2().min(size - 1);
    Colour(picture[(texel.x, texel.y)].0)
}

/// A picture of `size` with the colours of `colour`, which takes places from 0 to 1 across and down.
pub(super) fn painted(size: UVec2, colour: impl Fn(DVec2) -> Colour) -> RgbImage {
    RgbImage::from_fn(size.x, size.y, |x, y| {
        colour((UVec2::new(x, y).as_dvec2() + 0.5) / size.as_dvec2()).0.into()
    })
}
