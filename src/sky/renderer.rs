//! The sky that a host holds. It plans, asks the schedule what is stale, and has the look draw it.

use super::cube::{Cube, Extent, Halver, Kept};
use super::dome::Halves;
use super::look::casters::Casters;
use super::look::clouds::Clouds;
use super::look::lit::Lit;
use super::look::placing::Placed;
use super::look::shadows::Shadows;
use super::look::volume::Bodies;
use super::look::{Brush, Use};
use super::meshes::Meshes;
use super::plan::{Look, Plan};
use super::schedule::{Schedule, Work};
use super::survey::Survey;
use super::textures::LayerTexture;
use super::{Images, Light, Options, SkyError, SkySettings, Viewer, Volume};
use crate::gl::{Class, Feature, Geometry, GlError, Gpu};
use crate::light::Daylight;
use crate::mapping::Face;

/// A cube map that follows a viewer. Every method leaves the host's OpenGL state as it found it.
pub struct Sky {
    settings: SkySettings,
    /// The same after [`Options::paint`].
    painted: SkySettings,
    /// The last one given.
    viewer: Viewer,
    schedule: Schedule,
    pub(crate) painter: Painter,
}

/// All that is on the GPU.
pub(crate) struct Painter {
    gpu: Gpu,
    options: Options,
    /// See [`Use::on_stage`].
    on_stage: bool,
    lit: Option<Lit>,
    pub cube: Cube,
    kept: Kept,
    halver: Halver,
    pub textures: Vec<LayerTexture>,
    meshes: Meshes,
    bodies: Bodies,
    pub halves: Halves,
    quad: Geometry,
}

impl Sky {
    /// Makes the cube map and uploads the images. It holds no picture until the first [`update`](Self::update).
    pub fn new(
        gpu: &Gpu,
        settings: &SkySettings,
        images: &Images,
        options: Options,
    ) -> Result<Self, SkyError> {
        let _host = gpu.borrow_state();
        let painter = Painter {
            gpu: gpu.clone(),
            options,
            on_stage: false,
            lit: None,
            cube: Cube::placeholder(gpu)?,
            kept: Kept::default(),
            halver: Halver::new(gpu)?,
            textures: Vec::new(),
            meshes: Meshes::default(),
            bodies: Bodies::default(),
            halves: Halves::new(gpu)?,
            quad: Geometry::whole_viewport(gpu)?,
        };
        let mut sky = Self {
            settings: settings.clone(),
            painted: settings.clone(),
            viewer: Viewer::default(),
            schedule: Schedule::default(),
            painter,
        };
        sky.change(settings, images, options)?;
        Ok(sky)
    }

    /// Changes the settings, remaking only what they touch; with no change it costs almost nothing. After an
    /// error the sky is as it was. A new size or set of mips gives a new [`texture`](Self::texture).
    pub fn configure(
        &mut self,
        settings: &SkySettings,
        images: &Images,
        options: Options,
    ) -> Result<(), SkyError> {
        let Painter { gpu, textures, .. } = &self.painter;
        let unchanged = *settings == self.settings && options == self.painter.options;
        if unchanged && LayerTexture::still_fit(textures, &self.painted, images, gpu.caps()) {
            return Ok(());
        }
        self.change(settings, images, options)
    }

    fn change(&mut self, settings: &SkySettings, images: &Images, options: Options) -> Result<(), SkyError> {
        settings.validate()?;
        let painter = &mut self.painter;
        let gpu = &painter.gpu;
        let mut painted = options.paint.applied_to(settings);
        painted.volume = settings.volume.when_live(gpu.caps());
        if painted.volume == Volume::On && !gpu.caps().has(Feature::Volume) {
            return Err(GlError::NoVolume.into());
        }
        let shape = options.shape(painted.face_size(), gpu.caps());
        if shape != painter.cube.shape
            || !LayerTexture::still_fit(&painter.textures, &painted, images, gpu.caps())
        {
            let _host = gpu.borrow_state();
            let textures = LayerTexture::for_sky(gpu, &painted, images)?;
            if shape != painter.cube.shape {
                painter.cube = Cube::new(gpu, shape)?;
                painter.kept = Kept::default();
                self.schedule = Schedule::default();
            }
            painter.textures = textures;
        }
        if options != painter.options {
            painter.options = options;
            self.schedule = Schedule::default();
        }
        self.settings.clone_from(settings);
        self.painted = painted;
        Ok(())
    }

    /// What there is to draw for `viewer`.
    pub(crate) fn plan(&self, viewer: &Viewer) -> Plan {
        let images = self.painter.textures.iter().map(|layer| layer.texels.summary);
        Plan::new(&self.painted, self.painter.options.paint, images, viewer)
    }

    /// Redraws the cube map if a setting has changed, or if a cloud has moved by a sixteenth of a texel or
    /// the sun by a quarter. Returns whether it did.
    pub fn update(&mut self, viewer: &Viewer) -> Result<bool, SkyError> {
        viewer.validate()?;
        self.viewer = *viewer;
        let plan = self.plan(viewer);
        let Some(work) = self.schedule.due(&plan, self.size()) else { return Ok(false) };
        self.schedule.record(plan, work, |plan| self.painter.draw(plan, work))?;
        Ok(true)
    }

    /// Redraws the cube map for exactly this viewer.
    pub fn redraw(&mut self, viewer: &Viewer) -> Result<(), SkyError> {
        viewer.validate()?;
        self.viewer = *viewer;
        let plan = self.plan(viewer);
        let work = self.schedule.exact(&plan);
        Ok(self.schedule.record(plan, work, |plan| self.painter.draw(plan, work))?)
    }

    /// The OpenGL name of the `GL_TEXTURE_CUBE_MAP`. Look a world direction (east, north, up) up in it as
    /// (east, up, north). Its values are sRGB-encoded, or linear with [`Options::half_float`].
    pub fn texture(&self) -> u32 {
        self.painter.cube.texture.id().0.get()
    }

    /// The width of a face of the texture. On a GPU whose mips need it, that is rounded up to a power of two.
    pub fn size(&self) -> u32 {
        self.painter.cube.shape.size
    }

    /// The light at the last viewer given, for a host that lights its scene to match. It is worked out on the CPU
    /// at each call, which takes about a millisecond.
    pub fn light(&self) -> Light {
        let plan = self.plan(&self.viewer);
        let fresh;
        let daylight = match (&plan.look, self.lit()) {
            // That of the cube map, so that the unit is exactly its own.
            (Look::Lit(_), Some(lit)) if self.schedule.due(&plan, self.size()) != Some(Work::Everything) => {
                Some(&lit.daylight)
            }
            (Look::Lit(conditions), _) => {
                fresh = Daylight::new(*conditions);
                Some(&fresh)
            }
            _ => None,
        };
        Survey::new(&plan, &self.painter.textures, daylight).light(&self.settings.heavens(self.viewer.time))
    }

    /// The settings last given.
    pub fn settings(&self) -> &SkySettings {
        &self.settings
    }
}

impl Sky {
    /// The same sky for a stage, which draws the moon and the stars over it. It must not have been drawn yet.
    pub(crate) fn on_stage(mut self) -> Self {
        self.painter.on_stage = true;
        self
    }

    /// The light that the cube map was last drawn in, if it is lit.
    pub(crate) fn lit(&self) -> Option<&Lit> {
        self.painter
            .lit
            .as_ref()
            .filter(|_| matches!(self.schedule.drawn(), Some(Plan { look: Look::Lit(_), .. })))
    }

    /// Whether the cube map holds a layer that is under the viewer.
    pub(crate) fn has_floor(&self) -> bool {
        self.schedule.drawn().is_some_and(Plan::has_floor)
    }

    /// The shadows of the clouds that the cube map was last drawn with, if it is lit.
    pub(crate) fn shadows(&self) -> Option<Shadows<'_>> {
        Some(self.painter.shadows(self.schedule.drawn()?, self.lit()?))
    }

    /// Reads the largest level back. [`Gpu::check`] reports a failure.
    pub(crate) fn read(&self) -> crate::mapping::CubeImage {
        self.painter.cube.read()
    }

    pub(crate) fn cube_texture(&self) -> &crate::gl::Texture {
        &self.painter.cube.texture
    }

    /// The mesh that the first layer was last drawn with, if it has one.
    pub(crate) fn first_mesh(&self) -> Option<super::meshes::InUse<'_>> {
        let first = self.schedule.drawn()?.sheets.iter().find(|sheet| sheet.layer == 0)?;
        self.painter.meshes.of(first)
    }
}

impl Painter {
    fn shadows<'a>(&'a self, plan: &'a Plan, lit: &'a Lit) -> Shadows<'a> {
        let clouds = Clouds { sheets: &plan.sheets, textures: &self.textures, daylight: &lit.daylight };
        Shadows { plan, lit, casters: Casters { clouds, bodies: &self.bodies, quad: &self.quad } }
    }

    fn draw(&mut self, plan: &Plan, work: Work) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        self.meshes.fit(&self.gpu, &plan.sheets)?;
        self.bodies.fit(&self.gpu, &plan.sheets, &self.textures)?;
        let usage = Use {
            linear: self.options.half_float,
            discs: !self.options.without_discs,
            glare: self.options.glare_in_alpha,
            on_stage: self.on_stage,
        };
        let brush = match &plan.look {
            &Look::Plain { fill } => Brush::Plain { fill },
            &Look::Diagnostic { fill } => Brush::Diagnostic { fill },
            Look::Lit(conditions) => Brush::Lit(Lit::fit(
                &mut self.lit,
                &self.gpu,
                conditions,
                &plan.sheets,
                &self.textures,
                usage,
            )?),
        };
        let shadows = match brush {
            Brush::Lit(lit) => {
                let clouds =
                    Clouds { sheets: &plan.sheets, textures: &self.textures, daylight: &lit.daylight };
                Some(Shadows {
                    plan,
                    lit,
                    casters: Casters { clouds, bodies: &self.bodies, quad: &self.quad },
                })
            }
            _ => None,
        };
        shadows.map_or(Ok(()), |shadows| shadows.prepare(&self.gpu))?;
        let clouds = if plan.reaches_below_horizon() { Extent::Whole } else { Extent::AboveHorizon };
        let extent = if work == Work::Everything { Extent::Whole } else { clouds };
        // Only lit sheets and floors let the background through, which must then be there before each drawing of them.
        let shows_through = matches!(brush, Brush::Lit(_)) || plan.has_floor();
        let is_drawn_over = shows_through && !plan.sheets.is_empty();
        let keeps = is_drawn_over && Kept::is_worthwhile(self.gpu.caps(), self.cube.shape);
        for slot in self.cube.drawn_slots(extent) {
            let is_there =
                work == Work::Clouds && (!shows_through || (keeps && self.kept.restore(slot, clouds)?));
            if !is_there {
                brush.draw_background(slot, extent, &self.cube.texture)?;
            }
            if keeps && !is_there {
                self.kept.save(&self.gpu, slot, clouds)?;
            }
            if let Some(shadows) = shadows {
                shadows.draw_on_sea(slot)?;
            }
            for (index, sheet) in plan.sheets.iter().enumerate() {
                let mesh = self.meshes.of(sheet);
                let half = if sheet.is_floor() { &self.halves.below } else { &self.halves.above };
                let placed = Placed {
                    sheet,
                    slot,
                    texture: &self.textures[sheet.layer].texture,
                    dome: mesh.map_or(half, |mesh| mesh.dome),
                    stretch: mesh.map_or(1.0, |mesh| mesh.stretch),
                };
                if let Some(shadows) = shadows.filter(|_| sheet.has_volume) {
                    self.bodies.draw(&placed, &self.halves, plan, index, shadows.casters.clouds)?;
                } else if self.gpu.caps().class == Class::Software && placed.is_magnified() {
                    placed.texture.without_mips(|| brush.draw_sheet(&placed, index))?;
                } else {
                    brush.draw_sheet(&placed, index)?;
                }
                if let Some(shadows) = shadows {
                    shadows.draw_on_layer(slot, index)?;
                }
            }
            if slot.level == 0 && plan.sheets.iter().any(|sheet| sheet.has_volume) {
                self.gpu.report_progress((slot.face as usize + 1) as f64 / Face::ALL.len() as f64);
            }
            if let Brush::Lit(lit) = brush {
                lit.draw_mists(slot, &self.halves)?;
            }
            // A driver holds commands back. This lets the GPU draw while the rest are being issued.
            let is_last_before_mips = slot.face == Face::Nz && self.cube.shape.levels > 1;
            if slot.level == 0 && (slot.face == Face::Px || is_last_before_mips) {
                self.gpu.flush();
            }
        }
        self.halver.finish(&self.cube, extent)
    }
}
