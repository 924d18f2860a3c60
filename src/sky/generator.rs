//! Layers and a viewer in, a cube map out.

use super::cube::{Cube, View};
use super::deck::Deck;
use super::dome::Dome;
use super::{Images, Invalid, Light, Options, PLAIN_SKY, SkySettings, Viewer, heat};
use crate::gl::{Blend, Draw, GlError, Gpu, Shader, Texture, Uniform, shader};
use crate::mapping::Face;
use glam::{Vec3, Vec4};
use image::{DynamicImage, RgbImage};
use std::path::PathBuf;

/// [`Sky::update`] redraws once any cloud would have moved this many texels.
pub const STALE_TEXELS: f64 = 1.0 / 16.0;
/// The angular radii of the sun's disc and of its glare, in radians. The disc is drawn larger than life.
const SUN_RADII: [f32; 2] = [0.016, 0.1];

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
    /// A layer names an image that [`Images`] does not hold.
    #[error("the image {} has not been loaded", .0.display())]
    NotLoaded(PathBuf),
}

/// A cube map that follows a viewer. Every method leaves the host's OpenGL state as it found it.
pub struct Sky {
    pub(super) gpu: Gpu,
    /// The settings as given, and as drawn after [`Options::paint`].
    given: SkySettings,
    pub(super) settings: SkySettings,
    options: Options,
    light: Light,
    pub(super) cube: Cube,
    /// Highest first.
    pub(super) decks: Vec<Deck>,
    pub(super) above: Dome,
    pub(super) below: Dome,
    drawn_for: Option<Viewer>,
    needs_fill: bool,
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
            given: settings.clone(),
            settings: settings.clone(),
            options,
            light: Light::of(settings),
            cube: Cube::new(gpu, options.shape(settings.face_size(), gpu.caps()))?,
            decks: Vec::new(),
            above: Dome::half(gpu, 1.0)?,
            below: Dome::half(gpu, -1.0)?,
            drawn_for: None,
            needs_fill: true,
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
        let same_images = self.decks.iter().all(|deck| deck.is_from(images, &self.settings, &self.gpu));
        if *given == self.given && options == self.options && same_images && !self.decks.is_empty() {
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
        let deck = |(index, layer)| {
            Deck::new(&self.gpu, &settings, layer, options.paint, images, self.decks.get(index))
        };
        let decks = layers.into_iter().enumerate().map(deck).collect::<Result<_, _>>()?;
        let shape = options.shape(settings.face_size(), self.gpu.caps());
        if shape != self.cube.shape {
            (self.cube, self.needs_fill) = (Cube::new(&self.gpu, shape)?, true);
        }
        let light = Light::of(&settings);
        // The paper's mesh reaches below the horizon, so leaving it uncovers some of the fill.
        let fill_from = |sky: &SkySettings, light| (light, sky.plain, sky.mapping);
        self.needs_fill |= fill_from(&settings, light) != fill_from(&self.settings, self.light);
        (self.given, self.settings, self.options) = (given.clone(), settings, options);
        (self.light, self.decks, self.drawn_for) = (light, decks, None);
        Ok(())
    }

    /// Redraws the cube map if a setting has changed, or if a cloud has moved by [`STALE_TEXELS`]. Returns
    /// whether it did.
    pub fn update(&mut self, viewer: &Viewer) -> Result<bool, SkyError> {
        viewer.validate(&self.settings)?;
        let limit = STALE_TEXELS * 2.0 / f64::from(self.size());
        let fresh = self
            .drawn_for
            .is_some_and(|drawn| self.decks.iter().all(|deck| deck.movement(&drawn, viewer) < limit));
        if !fresh {
            self.redraw(viewer)?;
        }
        Ok(!fresh)
    }

    /// Redraws the cube map for exactly this viewer.
    pub fn redraw(&mut self, viewer: &Viewer) -> Result<(), SkyError> {
        viewer.validate(&self.settings)?;
        let _host = self.gpu.borrow_state();
        self.decks
            .iter_mut()
            .try_for_each(|deck| deck.fit_mesh(&self.gpu, &self.settings, viewer.altitude))?;
        let placed: [_; SkySettings::LAYERS.max as usize] = std::array::from_fn(|index| {
            self.decks.get(index).map(|deck| (deck, deck.uniforms(&self.settings, viewer)))
        });
        let (light, heat) = (self.light_uniforms(), heat::uniforms());

        self.cube.draw(self.needs_fill, |view| {
            let camera = [("u_camera", view.camera.into()), ("u_sun_shape", self.sun_shape(view).into())];
            let draw = |shader, dome: &Dome, blend, own: &[(&str, Uniform)]| {
                let uniforms = [own, &camera, &light, &heat];
                view.pass.draw(
                    Draw::new(shader, &dome.geometry, &uniforms).part(dome.part(view.face)).blend(blend),
                )
            };
            if view.needs_fill && (self.settings.plain || view.texel > 0.9) {
                view.pass.clear(self.light.fill.extend(1.0));
            }
            if !self.settings.plain {
                if view.needs_fill {
                    draw(&GROUND, &self.below, Blend::Replace, &[])?;
                }
                draw(&CLEAR_SKY, &self.above, Blend::Replace, &[])?;
            }
            let mut decks = placed.iter().flatten();
            decks.try_for_each(|(deck, own)| {
                draw(deck.shader, deck.dome().unwrap_or(&self.above), deck.blend, own)
            })
        })?;
        (self.drawn_for, self.needs_fill) = (Some(*viewer), false);
        Ok(())
    }

    pub(super) fn light_uniforms(&self) -> [(&'static str, Uniform<'static>); 12] {
        let Light { sun, zenith, low_sky, horizon, sunlight, lit, shade, fill } = self.light;
        let colours: [(_, Vec3); 12] = [
            ("u_sun", sun),
            ("u_zenith", zenith),
            ("u_low_sky", low_sky[0]),
            ("u_low_sky_sunward", low_sky[1]),
            ("u_horizon", horizon[0]),
            ("u_horizon_sunward", horizon[1]),
            ("u_sunlight", sunlight),
            ("u_lit", lit[0]),
            ("u_lit_sunward", lit[1]),
            ("u_shade", shade),
            ("u_fill", fill),
            ("u_plain_sky", PLAIN_SKY.to_vec3()),
        ];
        colours.map(|(name, colour)| (name, colour.into()))
    }

    /// One over the squared radius, then the strength, of the disc and of the glare. On a coarse level both
    /// spread over a texel and dim, or they would fall between texels.
    fn sun_shape(&self, view: &View) -> Vec4 {
        let [disc, glare] = SUN_RADII.map(|radius| radius / radius.max(1.2 * view.texel));
        let inverse_square = |part: f32, radius: f32| (part / radius).powi(2);
        let risen =
            (self.light.sun.z / SUN_RADII[0] + 1.0).clamp(0.0, 1.0) * self.light.sunlight.max_element();
        let glare_strength = if self.options.glare_in_alpha { glare * risen } else { 0.0 };
        Vec4::new(
            inverse_square(disc, SUN_RADII[0]),
            3.0 * disc * disc * risen,
            inverse_square(glare, SUN_RADII[1]),
            glare_strength,
        )
    }

    /// The OpenGL name of the `GL_TEXTURE_CUBE_MAP`. Look a world direction (east, north, up) up in it as
    /// (east, up, north). Its values are sRGB-encoded.
    pub fn texture(&self) -> u32 {
        self.cube.texture.id().0.get()
    }

    /// The width of a face in pixels.
    pub fn size(&self) -> u32 {
        self.cube.shape.size
    }

    /// The colours of the present light, for a host that lights its scene to match.
    pub fn light(&self) -> &Light {
        &self.light
    }

    /// The settings last given.
    pub fn settings(&self) -> &SkySettings {
        &self.given
    }

    /// Reads one face back, top row first.
    pub fn read_face(&self, face: Face) -> RgbImage {
        DynamicImage::from(self.cube.read(face)).into_rgb8()
    }

    /// Reads the six faces back, in the order of [`Face::ALL`].
    pub fn read_faces(&self) -> [RgbImage; 6] {
        Face::ALL.map(|face| self.read_face(face))
    }

    pub(crate) fn cube_texture(&self) -> &Texture {
        &self.cube.texture
    }
}
