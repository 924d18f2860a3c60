//! Layers and a viewer in, a cube map out.

use super::cube::{Cube, Part, Work};
use super::deck::{Deck, MOST_COPIES};
use super::dome::Dome;
use super::{Images, Invalid, Layer, Light, Options, SkySettings, Viewer, heat, texels};
use crate::gl::{Blend, Class, Draw, GlError, Gpu, Shader, Texture, Uniform, shader};
use crate::mapping::{Face, Mapping};
use glam::Vec4;
use image::{DynamicImage, RgbImage};
use std::path::PathBuf;
use std::sync::Arc;

/// [`Sky::update`] redraws once any cloud would have moved this many texels.
pub const STALE_TEXELS: f64 = 1.0 / 16.0;

/// A mip level whose texels are this many radians wide shows each layer's mean colour, by shrinking its image
/// to nothing. Left alone, neighbouring faces would choose different levels of the image, and show a seam.
const AVERAGING_TEXEL: f32 = 0.25;

const CLEAR_SKY: Shader = shader!("common" => "clear_sky");
const GROUND: Shader = shader!("common" => "clear_sky" "GROUND");

/// Why a sky could not be made or drawn.
#[derive(Debug, thiserror::Error)]
pub enum SkyError {
    /// A setting is out of range.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The GPU refused.
    #[error(transparent)]
    Gl(#[from] GlError),
    /// The images are too large for the memory.
    #[error(transparent)]
    Memory(#[from] super::OutOfMemory),
    /// A layer names an image that [`Images`] does not hold.
    #[error("the image {} has not been loaded", .0.display())]
    NotLoaded(PathBuf),
}

/// A cube map that follows a viewer. Every method leaves the host's OpenGL state as it found it.
pub struct Sky {
    pub(super) gpu: Gpu,
    /// The settings as given, and as drawn after [`Options::paint`].
    settings: SkySettings,
    pub(super) drawn: SkySettings,
    options: Options,
    light: Light,
    pub(super) cube: Cube,
    /// Highest first.
    pub(super) decks: Vec<Deck>,
    pub(super) above: Dome,
    pub(super) below: Dome,
    drawn_for: Option<Viewer>,
    /// Whether the parts that do not move must be drawn again.
    relit: bool,
}

impl Sky {
    /// Makes the cube map and uploads the images. It holds no picture until the first [`update`](Self::update).
    pub fn new(
        gpu: &Gpu,
        settings: &SkySettings,
        images: &Images,
        options: Options,
    ) -> Result<Self, SkyError> {
        settings.validate()?;
        let _host = gpu.borrow_state();
        let mut sky = Self {
            gpu: gpu.clone(),
            settings: settings.clone(),
            drawn: settings.clone(),
            options,
            light: Light::of(settings),
            cube: Cube::placeholder(gpu)?,
            decks: Vec::new(),
            above: Dome::half(gpu, 1.0)?,
            below: Dome::half(gpu, -1.0)?,
            drawn_for: None,
            relit: true,
        };
        sky.configure(settings, images, options)?;
        Ok(sky)
    }

    /// Changes the settings, remaking only what they touch; with no change it costs almost nothing. After an
    /// error the sky is as it was. A new size or set of mips gives a new [`texture`](Self::texture).
    pub fn configure(
        &mut self,
        given: &SkySettings,
        images: &Images,
        options: Options,
    ) -> Result<(), SkyError> {
        let same_images = self.decks.iter().all(|deck| deck.is_from(images, &self.drawn, &self.gpu));
        if *given == self.settings && options == self.options && same_images && !self.decks.is_empty() {
            return Ok(());
        }
        given.validate()?;
        let _host = self.gpu.borrow_state();
        let settings = options.paint.applied_to(given);
        if !images.are_prepared(&settings, self.gpu.caps()) {
            images.prepare(&settings, self.gpu.caps())?;
        }
        let mut layers: Vec<_> = settings.drawn_layers().iter().collect();
        layers.sort_by(|a, b| b.height.total_cmp(&a.height));
        let earlier = |layer: &Layer| self.decks.iter().find(|deck| deck.layer.height == layer.height);
        let deck = |layer| Deck::new(&self.gpu, &settings, layer, options.paint, images, earlier(layer));
        let decks: Vec<Deck> = layers
            .into_iter()
            .map(deck)
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flat_map(Deck::with_copies)
            .collect();
        let shape = options.shape(settings.face_size(), self.gpu.caps());
        if shape != self.cube.shape {
            (self.cube, self.relit) = (Cube::new(&self.gpu, shape)?, true);
        }
        let light = decks.iter().filter_map(|deck| deck.own_colour).fold(Light::of(&settings), Light::under);
        // The paper's mesh reaches below the horizon, so leaving it uncovers some of the fill.
        let fill_from = |sky: &SkySettings, light, options: Options| {
            (light, sky.plain, sky.mapping, options.glare_in_alpha)
        };
        self.relit |=
            fill_from(&settings, light, options) != fill_from(&self.drawn, self.light, self.options);
        (self.settings, self.drawn, self.options) = (given.clone(), settings, options);
        (self.light, self.decks, self.drawn_for) = (light, decks, None);
        Ok(())
    }

    /// Redraws the cube map if a setting has changed, or if a cloud has moved by [`STALE_TEXELS`]. Returns
    /// whether it did.
    pub fn update(&mut self, viewer: &Viewer) -> Result<bool, SkyError> {
        viewer.validate(&self.drawn)?;
        let limit = STALE_TEXELS * 2.0 / f64::from(self.size());
        let fresh = self.drawn_for.is_some_and(|drawn| {
            self.decks.iter().all(|deck| deck.movement(&self.drawn, &drawn, viewer) < limit)
        });
        if !fresh {
            self.redraw(viewer)?;
        }
        Ok(!fresh)
    }

    /// Redraws the cube map for exactly this viewer.
    pub fn redraw(&mut self, viewer: &Viewer) -> Result<(), SkyError> {
        viewer.validate(&self.drawn)?;
        let _host = self.gpu.borrow_state();
        self.drawn_for = None;
        self.decks.iter_mut().try_for_each(|deck| deck.fit_mesh(&self.gpu, &self.drawn, viewer.altitude))?;
        let placed: [_; SkySettings::LAYERS.max as usize * (1 + MOST_COPIES)] =
            std::array::from_fn(|index| {
                self.decks.get(index).map(|deck| (deck, deck.uniforms(&self.drawn, viewer)))
            });
        let (light, heat, plain) = (self.light.uniforms(), heat::uniforms(), self.drawn.plain);
        let software = self.gpu.caps().class == Class::Software;
        let low_clouds = plain && self.drawn.mapping == Mapping::Paper;

        self.cube.draw(Work { relit: self.relit, has_clear_sky: !plain, low_clouds }, |view, part| {
            let sun_shape = self.light.sun_shape(view.texel, self.options.glare_in_alpha);
            let camera = [
                ("u_camera", view.camera.into()),
                ("u_half_width", view.half_width.into()),
                ("u_sun_shape", sun_shape.into()),
            ];
            let blurred = [("u_place", Vec4::new(256.0, 256.0, 0.0, 0.0).into())];
            let draw = |shader, dome: &Dome, blend, own: &[(&str, Uniform)]| {
                let uniforms = [
                    &blurred[..usize::from(view.level > 0 && view.texel >= AVERAGING_TEXEL)],
                    own,
                    &camera,
                    &light,
                    &heat,
                ];
                view.pass.draw(
                    Draw::new(shader, &dome.geometry, &uniforms).part(dome.part(view.face)).blend(blend),
                )
            };
            match part {
                Part::Fill if plain => view.pass.clear(self.light.fill.extend(1.0)),
                Part::Fill => draw(&GROUND, &self.below, Blend::Replace, &[])?,
                Part::ClearSky => draw(&CLEAR_SKY, &self.above, Blend::Replace, &[])?,
                Part::Clouds => {
                    for (deck, own) in placed.iter().flatten() {
                        let draw = || draw(deck.shader, deck.dome().unwrap_or(&self.above), deck.blend, own);
                        let magnified =
                            view.face == Face::Py && deck.is_magnified_overhead(view.texel, viewer.altitude);
                        if software && magnified { deck.texture.without_mips(draw) } else { draw() }?;
                    }
                }
            }
            Ok(())
        })?;
        (self.drawn_for, self.relit) = (Some(*viewer), false);
        Ok(())
    }

    /// The OpenGL name of the `GL_TEXTURE_CUBE_MAP`. Look a world direction (east, north, up) up in it as
    /// (east, up, north). Its values are sRGB-encoded.
    pub fn texture(&self) -> u32 {
        self.cube.texture.id().0.get()
    }

    /// The width of a face of the texture. On a GPU without [`Feature::AnySize`](crate::gl::Feature), mips
    /// round it up to a power of two.
    pub fn size(&self) -> u32 {
        self.cube.shape.size
    }

    /// The colours of the present light, for a host that lights its scene to match.
    pub fn light(&self) -> &Light {
        &self.light
    }

    /// The settings last given.
    pub fn settings(&self) -> &SkySettings {
        &self.settings
    }

    /// Reads one face back, top row first, at the size that the settings give. [`Gpu::check`] reports a failure.
    pub fn read_face(&self, face: Face) -> RgbImage {
        let pixels = texels::resize(Arc::new(self.cube.read(face)), [self.drawn.face_size(); 2]);
        DynamicImage::from(Arc::unwrap_or_clone(pixels)).into_rgb8()
    }

    /// Reads the six faces back, in the order of [`Face::ALL`].
    pub fn read_faces(&self) -> [RgbImage; 6] {
        Face::ALL.map(|face| self.read_face(face))
    }

    pub(crate) fn cube_texture(&self) -> &Texture {
        &self.cube.texture
    }
}
