//! The whole scene. The window and the headless commands both draw through this.

use super::objects::{Meshes, Sight, Surroundings};
use super::quad::Quad;
use super::sea::{Surface, WOBBLE};
use super::sprite::{Role, Sprite};
use super::wire::Wire;
use super::{Settings, Unfolded, waves};
use crate::gl::{Caps, Class, Feature, Framebuffer, GlError, Gpu, Rect, Texture};
use crate::sky::{Auto, Images, Options, Sky, SkyError, SkySettings};
use glam::{UVec2, Vec2};

/// Polished surfaces and the sea sample no mip level narrower than this.
const SMALLEST_MIP: f32 = 64.0;

/// Whether frames must follow each other quickly, which decides the automatic face size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A window.
    Live,
    /// One picture, for which a software renderer can take its time.
    Still,
}

/// One sky on screen.
struct Side {
    sky: Sky,
    wire: Option<Wire>,
}

/// Draws [`Settings`]: one or two skies, the sea and the objects.
pub struct Stage {
    gpu: Gpu,
    pace: Pace,
    sides: Vec<Side>,
    /// The settings of the side being configured, kept so that a frame allocates nothing.
    scratch: SkySettings,
    quad: Quad,
    meshes: Meshes,
    waves: Texture,
    direct: Option<Sprite>,
    mirrored: Option<Sprite>,
}

impl Pace {
    /// The face size that puts about one texel on each pixel at `focal_length`, if the renderer can afford it.
    pub fn face_size(self, caps: &Caps, focal_length: f32) -> u32 {
        let (sharpness, affordable) = match (caps.class, self) {
            (Class::Legacy, _) | (Class::Software, Self::Live) => (1.6, 512),
            (_, Self::Live) => (1.6, 2048),
            (_, Self::Still) => (2.4, 2048),
        };
        ((sharpness * focal_length) as u32).clamp(1, affordable).next_multiple_of(256).min(caps.max_face)
    }
}

impl Stage {
    /// Makes the meshes and the waves. The skies come with the first [`update`](Self::update).
    pub fn new(gpu: &Gpu, pace: Pace) -> Result<Self, GlError> {
        let _host = gpu.borrow_state();
        Ok(Self {
            gpu: gpu.clone(),
            pace,
            sides: Vec::new(),
            scratch: SkySettings::default(),
            quad: Quad::new(gpu)?,
            meshes: Meshes::new(gpu)?,
            waves: Texture::tiled(gpu, &waves::patch(), &[])?,
            direct: None,
            mirrored: None,
        })
    }

    /// Brings the cube maps up to date for a picture of `size`, and returns whether any was redrawn. After an
    /// error, calling it with the last good settings restores their picture.
    pub fn update(&mut self, settings: &Settings, images: &Images, size: [u32; 2]) -> Result<bool, SkyError> {
        settings.validate()?;
        let caps = self.gpu.caps();
        let blurriest = settings.objects.iter().map(super::Object::blur_size).fold(SMALLEST_MIP, f32::min);
        let options = Options {
            smallest_mip: Some(1 << (blurriest as u32).ilog2()),
            shared_edges: !caps.has(Feature::Seamless),
            glare_in_alpha: true,
            paint: settings.compare.paint,
        };
        let automatic = self.pace.face_size(caps, settings.camera.focal_length(size));
        let mut layers = std::mem::take(&mut self.scratch.layers);
        layers.clone_from(&settings.sky.layers);
        self.scratch = SkySettings {
            layers,
            density: settings.density(),
            size: Auto::Fixed(settings.sky.size.fixed().unwrap_or(automatic)),
            ..settings.sky
        };

        let mut redrawn = false;
        for (index, (mapping, viewer)) in settings.sides().enumerate() {
            self.scratch.mapping = mapping;
            match self.sides.get_mut(index) {
                Some(side) => side.sky.configure(&self.scratch, images, options)?,
                None => self
                    .sides
                    .push(Side { sky: Sky::new(&self.gpu, &self.scratch, images, options)?, wire: None }),
            }
            redrawn |= self.sides[index].sky.update(&viewer)?;
        }
        self.sides.truncate(settings.sides().count());
        Ok(redrawn)
    }

    /// The skies of the last [`update`](Self::update), from left to right.
    pub fn skies(&self) -> impl Iterator<Item = &Sky> {
        self.sides.iter().map(|side| &side.sky)
    }

    /// Draws the scene over all of `target`, with the settings of the last [`update`](Self::update).
    pub fn draw(&mut self, settings: &Settings, target: &Framebuffer) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        let (size, whole) = (target.size(), Rect::of(target.size()));
        let divide = settings
            .compare
            .split
            .map_or(whole.width, |split| (split.at * f64::from(size[0])).round() as i32);
        let areas = [Rect { width: divide, ..whole }, Rect::between([divide, 0], whole.end())];
        for (index, (_, viewer)) in settings.sides().enumerate().take(self.sides.len()) {
            self.draw_side(index, settings, target, areas[index])?;
            if settings.compare.mesh {
                let Side { sky, wire } = &mut self.sides[index];
                let (camera, focal_length) =
                    (settings.camera.projection(size, 0.01, 2.0), settings.camera.focal_length(size));
                let wire = Wire::fit(wire, sky.settings(), viewer.altitude);
                wire.draw(
                    &self.gpu,
                    target.pass().clip(areas[index]),
                    camera,
                    UVec2::from(size).as_vec2(),
                    focal_length,
                )?;
            }
        }
        Ok(())
    }

    fn draw_side(
        &mut self,
        index: usize,
        settings: &Settings,
        target: &Framebuffer,
        area: Rect,
    ) -> Result<(), GlError> {
        let (size, camera, sky) = (target.size(), settings.camera, &self.sides[index].sky);
        let (rays, focal_length) = (camera.rays(size), camera.focal_length(size));
        let shared = [
            ("u_sky", sky.cube_texture().into()),
            ("u_waves", (&self.waves).into()),
            ("u_rays", rays.into()),
            ("u_sunlight", sky.light().sunlight.into()),
            ("u_sun", sky.light().sun.into()),
            ("u_fill", sky.light().fill.into()),
        ];
        let sea = settings.sea.shown.then(|| Surface::new(settings, sky.light(), rays));
        let horizon = if sea.is_some() { camera.rows_below_horizon(size) } else { 0 };
        let water = Rect { height: horizon, ..area };

        // Everything off screen comes first, so that the picture is drawn in one go.
        let around =
            Surroundings { shared: &shared, sea: sea.as_ref(), face_size: sky.size() as f32, focal_length };
        let objects = |slot, role, mirror_depth: Option<f32>, margin, within: Rect| {
            let far = 40.0 + 2.0 * mirror_depth.unwrap_or(0.0);
            let sight = Sight {
                objects: &settings.objects,
                projection: camera.projection(size, far / 8.0, far),
                mirror_depth,
            };
            let bounds = sight.bounds(size, margin);
            if bounds.intersect(within).is_empty() {
                return Ok(None);
            }
            let sprite = Sprite::fit(slot, &self.gpu, role, size, bounds)?;
            sprite.draw(|pass, crop| self.meshes.draw(pass, crop, &sight, &around)).map(|()| Some(sprite))
        };
        let direct = objects(&mut self.direct, Role::Direct, None, Vec2::ONE, area)?;
        let wobble = WOBBLE * focal_length * (0.5 * settings.sea.waves as f32) + 2.0;
        let depth = sea.as_ref().map(|sea| sea.depth as f32);
        let mirrored = objects(&mut self.mirrored, Role::Mirrored, depth, wobble, water)?;

        let pass = target.pass().clip(area);
        self.quad.draw_sky(
            pass.clip(Rect::between([area.x, horizon], area.end())),
            sky.cube_texture(),
            rays,
        )?;
        if let Some(sea) = &sea {
            sea.draw(pass, water, &self.quad, &shared, mirrored.map(|sprite| (sprite, focal_length)))?;
        }
        direct.map_or(Ok(()), |sprite| {
            self.quad.draw_image(pass.viewport(sprite.area()), sprite.texture(), sprite.extent())
        })
    }

    /// Draws the faces of sky `index` into `unfolded`, with the mesh over them if `mesh`.
    pub fn unfold(
        &mut self,
        index: usize,
        settings: &Settings,
        mesh: bool,
        unfolded: &Unfolded,
    ) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        let Some((Side { sky, wire }, (_, viewer))) =
            self.sides.get_mut(index).zip(settings.sides().nth(index))
        else {
            return Ok(());
        };
        let wire = mesh.then(|| Wire::fit(wire, sky.settings(), viewer.altitude));
        unfolded.draw(sky, wire)
    }
}
