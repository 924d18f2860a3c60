//! The sky that a host holds. It plans, asks the schedule what is stale, and has the look draw it.

use super::blend::Blend;
use super::gaze::Focus;
use super::host::Services;
use super::look::backdrop::Backdrop;
use super::look::lit::Lit;
use super::look::shadows::Shadows;
use super::painter::Painter;
use super::plan::{Look, Plan};
use super::schedule::Schedule;
use super::textures::LayerTexture;
use super::{Images, Options, Range, SkyError, SkySettings, Viewer, Volume};
use crate::gl::{Feature, GlError, Gpu};
use crate::images::Summary;
use crate::light::Heavens;
use glam::Mat3;

/// A cube map that follows a viewer. Every method leaves the host's OpenGL state as it found it.
pub struct Sky {
    settings: SkySettings,
    /// The images that they name, which a blend will need after the host has let go of them.
    images: Images,
    blend: Option<Blend>,
    /// What is drawn: the settings so far in any blend, after [`Options::paint`].
    pub(super) painted: SkySettings,
    /// The last one given.
    pub(super) viewer: Viewer,
    pub(super) schedule: Schedule,
    /// What the last update looked at, if not everything, and whether the settings are still those that it had.
    focus: Option<(Focus, bool)>,
    pub(crate) painter: Painter,
    pub(super) services: Services,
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
        let mut sky = Self {
            settings: settings.clone(),
            images: Images::default(),
            blend: None,
            painted: settings.clone(),
            viewer: Viewer::default(),
            schedule: Schedule::default(),
            focus: None,
            painter: Painter::new(gpu, options)?,
            services: Services::default(),
        };
        sky.change(settings, images, options)?;
        Ok(sky)
    }

    /// Changes the settings, remaking only what they touch; with no change it costs almost nothing. After an
    /// error the sky is as it was. A new size or set of mips gives a new [`texture`](Self::texture). A change ends any
    /// blend.
    pub fn configure(
        &mut self,
        settings: &SkySettings,
        images: &Images,
        options: Options,
    ) -> Result<(), SkyError> {
        let Painter { gpu, textures, .. } = &self.painter;
        let unchanged = *settings == self.settings && options == self.painter.options;
        if unchanged
            && (self.is_blending() || LayerTexture::still_fit(textures, &self.painted, images, gpu.caps()))
        {
            return Ok(());
        }
        self.change(settings, images, options)
    }

    fn change(&mut self, settings: &SkySettings, images: &Images, options: Options) -> Result<(), SkyError> {
        settings.validate()?;
        self.show(settings, images, options)?;
        self.settings.clone_from(settings);
        self.images.clone_from(images);
        self.images.retain(|path| settings.names(path));
        self.blend = None;
        self.services.forget_light();
        Ok(())
    }

    /// Begins a gradual change to `settings`, from the sky as it is, even if that is partway through another. Nothing
    /// changes until [`set_blend`](Self::set_blend).
    ///
    /// A layer that has the same image in the same place at both ends changes its cover and its height. Any other
    /// thins away or grows. The mapping and the sizes change at once, and so does a plain sky.
    pub fn blend_to(&mut self, settings: &SkySettings, images: &Images) -> Result<(), SkyError> {
        let options = self.painter.options;
        if settings.plain || self.settings.plain {
            return self.change(settings, images, options);
        }
        settings.validate()?;
        let images = images.with(&self.images);
        images.prepare(settings, self.painter.gpu.caps())?;
        let blend = Blend::new(self.blend.as_ref(), &self.settings, settings, &self.viewer);
        self.show(&blend.settings(), &images, options)?;
        self.settings.clone_from(settings);
        self.images = images;
        self.blend = Some(blend);
        Ok(())
    }

    /// Goes to `share` of the way through the blend, from 0 to 1. At 1 it is over, and further calls do nothing.
    pub fn set_blend(&mut self, share: f64) -> Result<(), SkyError> {
        Range::FRACTION.check("the share of a blend", share)?;
        let Some(blend) = self.blend.as_mut().filter(|blend| blend.share != share) else { return Ok(()) };
        let before = std::mem::replace(&mut blend.share, share);
        let images = self.images.clone();
        let shown = if share < 1.0 {
            let settings = blend.settings();
            self.show(&settings, &images, self.painter.options)
        } else {
            self.change(&self.settings.clone(), &images, self.painter.options)
        };
        if let (Err(_), Some(blend)) = (&shown, &mut self.blend) {
            blend.share = before;
        }
        shown
    }

    /// Whether a blend has begun, and has not come to 1.
    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    pub(super) fn blend_share(&self) -> Option<f64> {
        self.blend.as_ref().map(|blend| blend.share)
    }

    /// Makes what `settings` are drawn with.
    fn show(&mut self, settings: &SkySettings, images: &Images, options: Options) -> Result<(), SkyError> {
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
                painter.reshape(shape)?;
                self.schedule = Schedule::default();
            }
            painter.textures = textures;
        }
        if options != painter.options {
            painter.options = options;
            self.schedule = Schedule::default();
        }
        self.painted = painted;
        self.focus = self.focus.map(|(focus, _)| (focus, false));
        Ok(())
    }

    /// What there is to draw for `viewer`.
    pub(crate) fn plan(&self, viewer: &Viewer) -> Plan {
        let mut plan = Plan::new(&self.painted, self.painter.options.paint, self.summaries(), viewer);
        if let (Some(blend), Look::Lit(conditions)) = (&self.blend, &mut plan.look) {
            blend.light(conditions, viewer.time);
        }
        plan
    }

    /// Of each layer's image.
    pub(super) fn summaries(&self) -> impl Iterator<Item = Summary> {
        self.painter.textures.iter().map(|layer| layer.texels.summary)
    }

    /// At the last viewer's time.
    pub(super) fn heavens(&self) -> Heavens {
        let time = self.viewer.time;
        self.blend.as_ref().map_or_else(|| self.settings.heavens(time), |blend| blend.heavens(time))
    }

    /// Redraws the cube map if a setting has changed, or if a cloud has moved by a sixteenth of a texel or
    /// the sun by a quarter. Returns whether it did.
    pub fn update(&mut self, viewer: &Viewer) -> Result<bool, SkyError> {
        viewer.validate()?;
        self.viewer = *viewer;
        self.focus = None;
        let plan = self.plan(viewer);
        let Some(work) = self.schedule.due(&plan, self.size()) else { return Ok(false) };
        self.schedule.record(plan, work, |plan| self.painter.draw(plan, work))?;
        Ok(true)
    }

    /// As [`update_for`](Self::update_for).
    pub(crate) fn update_within(&mut self, viewer: &Viewer, focus: Focus) -> Result<bool, SkyError> {
        viewer.validate()?;
        self.viewer = *viewer;
        let levels = self.painter.cube.levels(focus.rest);
        let plan = self.plan(viewer);
        let drew = self
            .schedule
            .follow(plan, focus, levels, |plan, jobs| self.painter.draw_parts(plan, jobs, levels))?;
        self.focus = Some((focus, true));
        Ok(drew)
    }

    /// Updates it for the last viewer and gaze given. That does not spend a budget twice.
    pub(super) fn refresh(&mut self) -> Result<(), SkyError> {
        let viewer = self.viewer;
        match self.focus {
            Some((_, true)) if self.schedule.drawn().is_some() => Ok(()),
            Some((focus, _)) => self.update_within(&viewer, focus).map(drop),
            None => self.update(&viewer).map(drop),
        }
    }

    /// Redraws the cube map for exactly this viewer.
    pub fn redraw(&mut self, viewer: &Viewer) -> Result<(), SkyError> {
        viewer.validate()?;
        self.viewer = *viewer;
        self.focus = None;
        let plan = self.plan(viewer);
        let work = self.schedule.exact(&plan);
        Ok(self.schedule.record(plan, work, |plan| self.painter.draw(plan, work))?)
    }

    /// The OpenGL name of the `GL_TEXTURE_CUBE_MAP`. Look a world direction (east, north, up) up in it as
    /// (east, up, north). Its values are sRGB-encoded, or linear with [`Options::half_float`].
    pub fn texture(&self) -> u32 {
        self.painter.cube.texture.name()
    }

    /// The width of a face of the texture. On a GPU whose mips need it, that is rounded up to a power of two.
    pub fn size(&self) -> u32 {
        self.painter.cube.shape.size
    }

    /// The settings last given, which in a blend are those at its end.
    pub fn settings(&self) -> &SkySettings {
        &self.settings
    }
}

impl Sky {
    /// From the next update on, leaves the sun, the moon and the stars to a [`Backdrop`].
    pub(crate) fn overlay(&mut self) {
        if !self.painter.overlaid {
            self.painter.overlaid = true;
            self.schedule = Schedule::default();
        }
    }

    /// The sky in display values along `rays`, which takes clip space to world directions.
    pub(crate) fn backdrop(&self, rays: Mat3) -> Backdrop<'_> {
        let Painter { cube, quad, .. } = &self.painter;
        Backdrop { cube, lit: self.lit(), heavens: self.heavens(), quad, rays, linear: false }
    }

    /// The light that the cube map was last drawn in, if it is lit.
    pub(crate) fn lit(&self) -> Option<&Lit> {
        self.shadows().map(|shadows| shadows.lit)
    }

    /// Whether the cube map holds a layer that is under the viewer.
    pub(crate) fn has_floor(&self) -> bool {
        self.schedule.drawn().is_some_and(Plan::has_floor)
    }

    /// The shadows of the clouds that the cube map was last drawn with, if it is lit.
    pub(crate) fn shadows(&self) -> Option<Shadows<'_>> {
        self.painter.shadows(self.schedule.drawn()?)
    }

    /// Reads the cube map back. [`Gpu::check`] reports a failure.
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
