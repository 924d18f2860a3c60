//! The sky that a host holds. It plans, asks the schedule what is stale, and has the look draw it.

use super::cube::{Cube, Extent, Halver, Kept, Slot};
use super::dome::Halves;
use super::look::placing::Placed;
use super::meshes::Meshes;
use super::plan::{Look, Plan};
use super::schedule::{Schedule, Work};
use super::textures::LayerTexture;
use super::{Images, Light, Options, SkyError, SkySettings, Viewer};
use crate::gl::{Class, GlError, Gpu};
use crate::mapping::Face;

/// A cube map that follows a viewer. Every method leaves the host's OpenGL state as it found it.
pub struct Sky {
    settings: SkySettings,
    /// The same after [`Options::paint`].
    painted: SkySettings,
    light: Light,
    schedule: Schedule,
    pub(crate) painter: Painter,
}

/// All that is on the GPU.
pub(crate) struct Painter {
    gpu: Gpu,
    options: Options,
    pub cube: Cube,
    kept: Kept,
    halver: Halver,
    pub textures: Vec<LayerTexture>,
    meshes: Meshes,
    pub halves: Halves,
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
            cube: Cube::placeholder(gpu)?,
            kept: Kept::default(),
            halver: Halver::new(gpu)?,
            textures: Vec::new(),
            meshes: Meshes::default(),
            halves: Halves::new(gpu)?,
        };
        let light = Light::of(settings);
        let mut sky = Self {
            settings: settings.clone(),
            painted: settings.clone(),
            light,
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
        let painted = options.paint.applied_to(settings);
        let painter = &mut self.painter;
        let gpu = &painter.gpu;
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
        self.light = match self.plan(&Viewer::default()).look {
            Look::Lit(light) => light,
            _ => Light { haze: Light::of(settings).haze, ..Light::of(&self.painted) },
        };
        Ok(())
    }

    /// What there is to draw for `viewer`.
    pub(crate) fn plan(&self, viewer: &Viewer) -> Plan {
        let images = self.painter.textures.iter().map(|layer| layer.texels.summary);
        Plan::new(&self.painted, self.painter.options.paint, images, viewer)
    }

    /// Redraws the cube map if a setting has changed, or if a cloud or the sun has moved by a sixteenth of a
    /// texel. Returns whether it did.
    pub fn update(&mut self, viewer: &Viewer) -> Result<bool, SkyError> {
        viewer.validate(&self.painted)?;
        let plan = self.plan(viewer);
        let Some(work) = self.schedule.due(&plan, self.size()) else { return Ok(false) };
        self.schedule.record(plan, work, |plan| self.painter.draw(plan, work))?;
        Ok(true)
    }

    /// Redraws the cube map for exactly this viewer.
    pub fn redraw(&mut self, viewer: &Viewer) -> Result<(), SkyError> {
        viewer.validate(&self.painted)?;
        let plan = self.plan(viewer);
        let work = self.schedule.exact(&plan);
        Ok(self.schedule.record(plan, work, |plan| self.painter.draw(plan, work))?)
    }

    /// The OpenGL name of the `GL_TEXTURE_CUBE_MAP`. Look a world direction (east, north, up) up in it as
    /// (east, up, north). Its values are sRGB-encoded.
    pub fn texture(&self) -> u32 {
        self.painter.cube.texture.id().0.get()
    }

    /// The width of a face of the texture. On a GPU whose mips need it, that is rounded up to a power of two.
    pub fn size(&self) -> u32 {
        self.painter.cube.shape.size
    }

    /// The colours of the present light, for a host that lights its scene to match.
    pub fn light(&self) -> &Light {
        &self.light
    }

    /// The settings last given.
    pub fn settings(&self) -> &SkySettings {
        &self.settings
    }
}

impl Sky {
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
    fn draw(&mut self, plan: &Plan, work: Work) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        self.meshes.fit(&self.gpu, &plan.sheets)?;
        let clouds = if plan.reaches_below_horizon() { Extent::Whole } else { Extent::AboveHorizon };
        let extent = if work == Work::Everything { Extent::Whole } else { clouds };
        let keeps = plan.look.has_clear_sky() && Kept::is_worthwhile(self.gpu.caps(), self.cube.shape);
        for slot in self.cube.drawn_slots(extent) {
            if work == Work::Everything {
                plan.look.draw_ground(slot, &self.halves)?;
            }
            let restored = keeps && work == Work::Clouds && self.kept.restore(slot, clouds)?;
            if !restored {
                plan.look.draw_clear_sky(slot, &self.halves, self.options.glare_in_alpha)?;
            }
            if keeps && !restored {
                self.kept.save(&self.gpu, slot, clouds)?;
            }
            self.draw_sheets(plan, slot)?;
            // A driver holds commands back. This lets the GPU draw while the rest are being issued.
            let is_last_before_mips = slot.face == Face::Nz && self.cube.shape.levels > 1;
            if slot.level == 0 && (slot.face == Face::Px || is_last_before_mips) {
                self.gpu.flush();
            }
        }
        self.halver.finish(&self.cube, extent)
    }

    fn draw_sheets(&self, plan: &Plan, slot: &Slot) -> Result<(), GlError> {
        let in_software = self.gpu.caps().class == Class::Software;
        for sheet in &plan.sheets {
            let mesh = self.meshes.of(sheet);
            let placed = Placed {
                sheet,
                slot,
                texture: &self.textures[sheet.layer].texture,
                dome: mesh.map_or(&self.halves.above, |mesh| mesh.dome),
                stretch: mesh.map_or(1.0, |mesh| mesh.stretch),
            };
            if in_software && placed.is_magnified() {
                placed.texture.without_mips(|| plan.look.draw_sheet(&placed))?;
            } else {
                plan.look.draw_sheet(&placed)?;
            }
        }
        Ok(())
    }
}
