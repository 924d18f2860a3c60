//! All that a sky holds on the GPU, and the drawing of one plan with it.

use super::Options;
use super::cube::Slot;
use super::cube::{Cube, Extent, Halver, Kept, Levels, Shape, Spot};
use super::dome::Halves;
use super::look::casters::Casters;
use super::look::clear_sky::disc_radius;
use super::look::clouds::Clouds;
use super::look::lit::Lit;
use super::look::placing::Placed;
use super::look::shadows::Shadows;
use super::look::volume::Bodies;
use super::look::{Brush, Use};
use super::meshes::Meshes;
use super::plan::{Look, Plan};
use super::schedule::Work;
use super::textures::LayerTexture;
use super::tiles::{Job, Task};
use crate::gl::{Class, Geometry, GlError, Gpu};
use crate::mapping::Face;

pub(crate) struct Painter {
    pub(super) gpu: Gpu,
    pub(super) options: Options,
    /// See [`Use::overlaid`].
    pub(super) overlaid: bool,
    pub(super) lit: Option<Lit>,
    pub cube: Cube,
    kept: Kept,
    halver: Halver,
    pub textures: Vec<LayerTexture>,
    pub(super) meshes: Meshes,
    bodies: Bodies,
    pub halves: Halves,
    pub(super) quad: Geometry,
}

impl Painter {
    pub(super) fn new(gpu: &Gpu, options: Options) -> Result<Self, GlError> {
        Ok(Self {
            gpu: gpu.clone(),
            options,
            overlaid: false,
            lit: None,
            cube: Cube::placeholder(gpu)?,
            kept: Kept::default(),
            halver: Halver::new(gpu)?,
            textures: Vec::new(),
            meshes: Meshes::default(),
            bodies: Bodies::default(),
            halves: Halves::new(gpu)?,
            quad: Geometry::whole_viewport(gpu)?,
        })
    }

    pub(super) fn reshape(&mut self, shape: Shape) -> Result<(), GlError> {
        self.cube = Cube::new(&self.gpu, shape)?;
        self.kept = Kept::default();
        Ok(())
    }

    /// `plan` must be the one last fitted.
    fn brush(&self, plan: &Plan) -> Brush<'_> {
        match plan.look {
            Look::Plain { fill } => Brush::Plain { fill },
            Look::Diagnostic { fill } => Brush::Diagnostic { fill },
            Look::Lit(_) => Brush::Lit(self.lit.as_ref().expect("a lit plan has been fitted")),
        }
    }

    /// Those of the plan last drawn, if it is lit.
    pub(super) fn shadows<'a>(&'a self, plan: &'a Plan) -> Option<Shadows<'a>> {
        let Brush::Lit(lit) = self.brush(plan) else { return None };
        let clouds = Clouds { sheets: &plan.sheets, textures: &self.textures, daylight: &lit.daylight };
        Some(Shadows { plan, lit, casters: Casters { clouds, bodies: &self.bodies, quad: &self.quad } })
    }

    /// Makes all that `plan` is drawn with.
    fn fit(&mut self, plan: &Plan) -> Result<(), GlError> {
        // Only a legacy GPU is short of arithmetic. Any other would lose more by the triangles than it gained.
        let lights_keypoints = self.gpu.caps().class == Class::Legacy && matches!(plan.look, Look::Lit(_));
        self.meshes.fit(&self.gpu, &plan.sheets, lights_keypoints)?;
        self.bodies.fit(&self.gpu, &plan.sheets, &self.textures)?;
        let usage = Use {
            linear: self.options.half_float,
            discs: !self.options.without_discs,
            glare: self.options.glare_in_alpha,
            overlaid: self.overlaid,
        };
        if let Look::Lit(conditions) = &plan.look {
            Lit::fit(&mut self.lit, &self.gpu, conditions, &plan.sheets, &self.textures, usage)?;
        }
        self.shadows(plan).map_or(Ok(()), |shadows| shadows.prepare(&self.gpu))
    }

    /// Draws the whole cube map.
    pub(super) fn draw(&mut self, plan: &Plan, work: Work) -> Result<(), GlError> {
        self.fitted_to(plan, |painter, kept| painter.draw_slots(plan, work, kept))
    }

    /// Draws parts of it.
    pub(super) fn draw_parts(&mut self, plan: &Plan, jobs: &[Job], levels: Levels) -> Result<(), GlError> {
        self.fitted_to(plan, |painter, kept| painter.draw_jobs(plan, jobs, levels, kept))
    }

    fn fitted_to(
        &mut self,
        plan: &Plan,
        draw: impl FnOnce(&Self, &mut Kept) -> Result<(), GlError>,
    ) -> Result<(), GlError> {
        let _host = self.gpu.borrow_state();
        self.fit(plan)?;
        let mut kept = std::mem::take(&mut self.kept);
        let drawn = draw(self, &mut kept);
        self.kept = kept;
        drawn
    }

    fn draw_jobs(&self, plan: &Plan, jobs: &[Job], levels: Levels, kept: &mut Kept) -> Result<(), GlError> {
        let slot_of = |job: &Job| self.cube.slot(job.face, job.level).within(job.area);
        let shaded = || {
            jobs.iter().filter_map(|job| {
                if let Task::Shade(work) = job.task { Some((slot_of(job), work)) } else { None }
            })
        };
        for (slot, work) in shaded() {
            // A plain sky's fill may have been blurred over, and is cheap.
            let work = if self.shows_through(plan) { work } else { Work::Everything };
            self.lay_background(plan, &slot, work, [Extent::Whole; 2], kept)?;
        }
        self.draw_clouds_of(plan, shaded().map(|(slot, _)| slot))?;
        if let Some(coarse) = levels.coarse {
            self.cube.enlarge(
                coarse,
                jobs.iter().filter(|job| job.task == Task::Enlarge).map(slot_of),
                &self.quad,
            )?;
        }
        jobs.iter().try_for_each(|job| slot_of(job).bring_in(&self.cube))?;

        let of_smallest = || jobs.iter().filter(|job| job.level + 1 == levels.shaded);
        if levels.shaded == levels.count || of_smallest().next().is_none() {
            return Ok(());
        }
        let is_relit = of_smallest().any(|job| job.task == Task::Shade(Work::Everything));
        let extent =
            if is_relit || plan.reaches_below_horizon() { Extent::Whole } else { Extent::AboveHorizon };
        match levels.coarse {
            Some(_) => self.halver.finish_from(&self.cube, extent, levels.shaded),
            None => self.halver.finish(&self.cube, extent, self.spot(self.brush(plan))),
        }
    }

    /// Only lit sheets and floors let the background through, which must then be there before each drawing of them.
    fn shows_through(&self, plan: &Plan) -> bool {
        matches!(plan.look, Look::Lit(_)) || plan.has_floor()
    }

    /// Readies `slot` for its clouds. The extents are that of the work, and that of the clouds. A copy waits for all that
    /// was drawn before it, so every slot is readied before any has its clouds.
    fn lay_background(
        &self,
        plan: &Plan,
        slot: &Slot,
        work: Work,
        [extent, clouds]: [Extent; 2],
        kept: &mut Kept,
    ) -> Result<(), GlError> {
        let shows_through = self.shows_through(plan);
        let keeps = shows_through && Kept::is_worthwhile(self.gpu.caps(), self.cube.shape);
        let is_there = work == Work::Clouds && (!shows_through || (keeps && kept.restore(slot, clouds)?));
        if !is_there {
            self.brush(plan).draw_background(slot, extent, &self.cube.texture)?;
        }
        if keeps && !is_there {
            kept.save(&self.gpu, slot, clouds)?;
        }
        Ok(())
    }

    fn draw_slots(&self, plan: &Plan, work: Work, kept: &mut Kept) -> Result<(), GlError> {
        let brush = self.brush(plan);
        let clouds = if plan.reaches_below_horizon() { Extent::Whole } else { Extent::AboveHorizon };
        let extent = if work == Work::Everything { Extent::Whole } else { clouds };
        for slot in self.cube.drawn_slots(extent) {
            self.lay_background(plan, slot, work, [extent, clouds], kept)?;
        }
        self.draw_clouds_of(plan, self.cube.drawn_slots(extent).cloned())?;
        self.halver.finish(&self.cube, extent, self.spot(brush))
    }

    fn draw_clouds_of(&self, plan: &Plan, slots: impl Iterator<Item = Slot> + Clone) -> Result<(), GlError> {
        let is_slow = plan.sheets.iter().any(|sheet| sheet.has_volume);
        let all: f64 = slots.clone().map(|slot| f64::from(slot.texels())).sum();
        let mut done = 0.0;
        for slot in slots {
            self.draw_clouds(plan, &slot)?;
            done += f64::from(slot.texels());
            if is_slow {
                self.gpu.report_progress(done / all);
            }
            // A driver holds commands back. This lets the GPU draw while the rest are being issued.
            let is_last_before_mips = slot.face == Face::Nz && self.cube.shape.levels > 1;
            if slot.level == 0 && (slot.face == Face::Px || is_last_before_mips) {
                self.gpu.flush();
            }
        }
        Ok(())
    }

    /// Draws all that goes over the background.
    fn draw_clouds(&self, plan: &Plan, slot: &Slot) -> Result<(), GlError> {
        let brush = self.brush(plan);
        let shadows = self.shadows(plan);
        if let Some(shadows) = shadows {
            shadows.draw_on_sea(slot)?;
        }
        for (index, sheet) in plan.sheets.iter().enumerate() {
            let mesh = self.meshes.of(sheet).map(|mesh| mesh.for_level(slot.level));
            let half = if sheet.is_floor() { &self.halves.below } else { &self.halves.above };
            let placed = Placed {
                sheet,
                slot,
                texture: &self.textures[sheet.layer].texture,
                dome: mesh.map_or(half, |mesh| mesh.dome),
                stretch: mesh.map_or(1.0, |mesh| mesh.stretch),
            };
            if let Some(shadows) = shadows.filter(|_| sheet.has_volume) {
                self.bodies.draw(&placed, &self.halves, plan, shadows.casters.clouds)?;
            } else {
                brush.draw_sheet(&placed, index)?;
            }
            if let Some(shadows) = shadows {
                shadows.draw_on_layer(slot, index)?;
            }
        }
        if let Brush::Lit(lit) = brush {
            lit.draw_mists(slot, &self.halves)?;
        }
        Ok(())
    }

    /// The disc of the sun or the moon, if the cube map holds its light.
    fn spot(&self, brush: Brush) -> Option<Spot> {
        let Brush::Lit(Lit { daylight, .. }) = brush else { return None };
        let holds = self.options.half_float && !self.options.without_discs && !self.overlaid;
        holds.then(|| Spot {
            direction: daylight.key().direction,
            radius: disc_radius(daylight, true, 2.0 / self.cube.shape.size as f32),
            gain: daylight.conditions.exposure.exp2(),
        })
    }
}
