//! The whole scene. The window and the headless commands both draw through this.

use super::lighting::Lighting;
use super::lines::Pen;
use super::outside::OutsideView;
use super::scenery::Scenery;
use super::sea::Surface;
use super::sharpness::{Load, Sharpness};
use super::specimen::{Specimen, Specimens};
use super::wire::Wire;
use super::{Object, Pace, Settings, Unfolded, attention};
use crate::gl::{Feature, Framebuffer, GlError, Gpu, Rect};
use crate::light::smoothstep;
use crate::sky::{Auto, Colour, Images, Options, Sky, SkyError, SkySettings, Volume};
use glam::UVec2;
use std::time::{Duration, Instant};

/// Polished surfaces sample no mip level narrower than this.
const SMALLEST_MIP: f32 = 64.0;
/// The mesh is drawn on the unit sphere, between these planes.
const WIRE_NEAR: f32 = 0.01;
const WIRE_FAR: f32 = 2.0;
/// How long a gradual change of weather takes.
const BLEND_SECONDS: f32 = 3.0;

/// The last gradual change of weather.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    Awaited,
    Since(Instant),
}

/// One sky on screen.
struct Side {
    sky: Sky,
    wire: Wire,
}

/// Draws [`Settings`]: one or two skies, the sea and the objects.
pub struct Stage {
    gpu: Gpu,
    pace: Pace,
    sides: Vec<Side>,
    /// The settings of the side being configured, kept so that a frame need not allocate them.
    scratch: SkySettings,
    change: Change,
    /// Whether all of each cube map is kept sharp, and not only what the picture shows.
    pub shows_whole_cube: bool,
    /// While a window chooses its own face size.
    sharpness: Option<Sharpness>,
    /// Whether the last update drew something and had no new settings to take in, so that its time is that of flight.
    is_typical: bool,
    scenery: Scenery,
    /// The side that the laboratory studies.
    studied: usize,
    specimens: Specimens,
    outside: Option<OutsideView>,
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
            change: Change::None,
            shows_whole_cube: pace == Pace::Still,
            sharpness: None,
            is_typical: false,
            scenery: Scenery::new(gpu, pace)?,
            studied: 0,
            specimens: Specimens::default(),
            outside: None,
        })
    }

    /// Brings the cube maps up to date for a picture of `size`, and returns whether any was redrawn. After an
    /// error, calling it with the last good settings restores their picture.
    pub fn update(&mut self, settings: &Settings, images: &Images, size: [u32; 2]) -> Result<bool, SkyError> {
        settings.validate()?;
        let caps = self.gpu.caps();
        let blurriest = settings.objects.iter().map(Object::blur_size).fold(SMALLEST_MIP, f32::min);
        let blurriest = blurriest.min(Surface::blur_size(settings));
        let options = Options {
            smallest_mip: Some(1 << (blurriest as u32).ilog2()),
            shared_edges: !caps.has(Feature::Seamless),
            glare_in_alpha: true,
            paint: settings.compare.paint,
            ..Options::default()
        };
        let volume = self.pace.volume(caps, settings.sky.volume);
        let face_size =
            self.face_size(settings, volume == Volume::On && settings.sky.has_thick_layer(), size);
        let mut layers = std::mem::take(&mut self.scratch.layers);
        layers.clone_from(&settings.sky.layers);
        self.scratch = SkySettings {
            layers,
            volume,
            density: settings.density(),
            ratio: settings.ratio(),
            size: Auto::Fixed(face_size),
            ..settings.sky
        };

        let focus = (!self.shows_whole_cube && !settings.outside.shown)
            .then(|| attention::focus(settings, size, self.pace));
        let mut redrawn = false;
        let mut reconfigured = false;
        for (index, (mapping, viewer)) in settings.sides().enumerate() {
            self.scratch.mapping = mapping;
            if let Some(side) = self.sides.get_mut(index) {
                let is_new = *side.sky.settings() != self.scratch;
                reconfigured |= is_new;
                if self.change == Change::Awaited && is_new {
                    side.sky.blend_to(&self.scratch, images)?;
                }
                side.sky.configure(&self.scratch, images, options)?;
                if let Change::Since(start) = self.change {
                    side.sky
                        .set_blend(smoothstep(0.0, BLEND_SECONDS, start.elapsed().as_secs_f32()).into())?;
                }
            } else {
                let mut sky = Sky::new(&self.gpu, &self.scratch, images, options)?;
                sky.overlay();
                self.sides.push(Side { sky, wire: Wire::default() });
            }
            let sky = &mut self.sides[index].sky;
            redrawn |= match focus {
                Some(focus) => sky.update_within(&viewer, focus)?,
                None => sky.update(&viewer)?,
            };
        }
        self.sides.truncate(settings.sides().count());
        if self.change == Change::Awaited && reconfigured {
            self.change = Change::Since(Instant::now());
        }
        self.is_typical = redrawn && !reconfigured;
        Ok(redrawn)
    }

    /// The user's face size, or the one that suits the renderer and a picture of `size`.
    fn face_size(&mut self, settings: &Settings, has_volume: bool, size: [u32; 2]) -> u32 {
        let caps = self.gpu.caps();
        let focal_length = settings.camera.focal_length(size);
        if self.pace == Pace::Still || settings.sky.size != Auto::Auto {
            self.sharpness = None;
            return settings.sky.size.fixed().unwrap_or_else(|| self.pace.face_size(caps, focal_length));
        }
        let bounds = Pace::live_bounds(caps, focal_length, has_volume);
        self.sharpness.take_if(|sharpness| sharpness.bounds != bounds);
        let sharpness = self.sharpness.get_or_insert_with(|| Sharpness::new(bounds));
        sharpness.bear(Load {
            density: settings.density(),
            mapping: settings.sky.mapping,
            layers: settings.sides().count() * settings.sky.drawn_layers().len(),
        });
        sharpness.size
    }

    /// Tells how long the last frame took to show, which the automatic face size follows.
    pub fn count_frame(&mut self, time: Duration) {
        if let Some(sharpness) = self.sharpness.as_mut().filter(|_| self.is_typical) {
            sharpness.count(time);
        }
    }

    /// Lets the weather of the next change of settings come gradually, if frames follow each other.
    pub fn blend_next_change(&mut self) {
        if self.pace == Pace::Live {
            self.change = Change::Awaited;
        }
    }

    /// Whether that is under way.
    pub fn is_blending(&self) -> bool {
        self.skies().any(Sky::is_blending)
    }

    /// The skies of the last [`update`](Self::update), from left to right.
    pub fn skies(&self) -> impl Iterator<Item = &Sky> {
        self.sides.iter().map(|side| &side.sky)
    }

    /// The colour of the sea's body under the first of them.
    pub fn fill(&self) -> Option<Colour> {
        self.skies().next().map(|sky| Colour::from_vec3(Lighting::of(sky).fill))
    }

    /// Draws the scene over all of `target`, with the settings of the last [`update`](Self::update).
    pub fn draw(&mut self, settings: &Settings, target: &Framebuffer) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        if settings.outside.shown {
            return self.draw_outside(settings, target);
        }
        self.outside = None;
        let size = target.size();
        let whole = Rect::of(size);
        let share = settings.compare.split.map_or(1.0, |split| split.at);
        let divide = (share * f64::from(size[0])).round() as i32;
        let areas = [Rect { width: divide, ..whole }, Rect::between([divide, 0], whole.end())];
        for (index, area) in areas.into_iter().enumerate().take(self.sides.len()) {
            self.scenery.draw(&self.sides[index].sky, settings, target, area)?;
            if settings.compare.mesh {
                let Side { sky, wire } = &mut self.sides[index];
                let camera = settings.camera.projection(size, WIRE_NEAR, WIRE_FAR);
                let pen = Pen { pass: target.pass().clip(area), camera, size: UVec2::from(size).as_vec2() };
                wire.draw(&self.gpu, sky, pen, settings.camera.focal_length(size))?;
            }
        }
        Ok(())
    }

    /// Chooses the side of a split screen that [`specimen`](Self::specimen) and the outside view show.
    pub fn study(&mut self, side: usize) {
        self.studied = side;
    }

    fn studied_side(&self) -> usize {
        self.studied.min(self.sides.len().saturating_sub(1))
    }

    /// The first layer of the studied sky, with the settings of the last [`update`](Self::update).
    pub fn specimen(&mut self, settings: &Settings) -> Option<Specimen> {
        let side = self.studied_side();
        let (_, viewer) = settings.sides().nth(side)?;
        self.specimens.of(&self.sides.get(side)?.sky, &viewer)
    }

    fn draw_outside(&mut self, settings: &Settings, target: &Framebuffer) -> Result<(), GlError> {
        let specimen = self.specimen(settings);
        let sky = self.sides.get(self.studied_side()).map(|side| &side.sky);
        let view = match &mut self.outside {
            Some(view) => view,
            empty => empty.insert(OutsideView::new(&self.gpu)?),
        };
        view.draw(&self.gpu, &self.scenery.quad, sky.zip(specimen), settings.outside, target)
    }

    /// Draws the faces of sky `index` into `unfolded`, with the mesh over them if `mesh`.
    pub fn unfold(&mut self, index: usize, mesh: bool, unfolded: &Unfolded) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        let Some(Side { sky, wire }) = self.sides.get_mut(index) else { return Ok(()) };
        unfolded.draw(sky, mesh.then_some(wire))
    }
}
