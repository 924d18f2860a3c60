//! What is stale, and so what to draw again.

use super::cube::Levels;
use super::gaze::Focus;
use super::plan::{Look, Plan};
use super::tiles::{Job, Tiles};

/// [`Sky::update`](super::Sky::update) redraws once any cloud would have moved this many texels.
pub const STALE_TEXELS: f64 = 1.0 / 16.0;
/// However coarse the texels, the light is renewed once the sun has moved this far, in radians: 0.02°.
const STALE_SUN: f32 = 3.5e-4;
/// Its disc is soft, and may move this many times as far as a cloud.
const SUN_SLACK: f64 = 4.0;

/// How much of the cube map to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    /// The clouds, over the same background as before.
    Clouds,
    Everything,
}

/// Remembers what the cube map holds.
#[derive(Default)]
pub(crate) struct Schedule {
    drawn: Option<Plan>,
    /// While only parts of it are kept up with that.
    tiles: Option<Tiles>,
}

impl Schedule {
    /// What must be drawn for the cube map to hold exactly `plan`.
    pub fn exact(&self, plan: &Plan) -> Work {
        if self.tiles.is_some() { Work::Everything } else { self.work(plan, |drawn| *drawn == plan.look) }
    }

    /// What must be drawn for a cube map with faces `size` wide to pass for `plan`, if anything.
    pub fn due(&self, plan: &Plan, size: u32) -> Option<Work> {
        if self.tiles.is_some() { Some(Work::Everything) } else { self.change(plan, size) }
    }

    /// The same, were all of the last plan drawn.
    fn change(&self, plan: &Plan, size: u32) -> Option<Work> {
        let limit = STALE_TEXELS * 2.0 / f64::from(size);
        let work =
            self.work(plan, |drawn| drawn.passes_for(&plan.look, STALE_SUN.min((SUN_SLACK * limit) as f32)));
        let in_place = self.drawn.as_ref().is_some_and(|drawn| plan.has_moved_less_than(limit, drawn));
        if work == Work::Clouds && in_place { None } else { Some(work) }
    }

    fn work(&self, plan: &Plan, look_passes: impl Fn(&Look) -> bool) -> Work {
        match &self.drawn {
            Some(drawn)
                if look_passes(&drawn.look)
                    && drawn.reaches_below_horizon() == plan.reaches_below_horizon() =>
            {
                let same_meshes = drawn
                    .sheets
                    .iter()
                    .map(|sheet| sheet.mapping())
                    .eq(plan.sheets.iter().map(|sheet| sheet.mapping()));
                // One mapping's mesh may leave a sliver of another's at the horizon.
                if same_meshes || matches!(plan.look, Look::Lit(_)) { Work::Clouds } else { Work::Everything }
            }
            _ => Work::Everything,
        }
    }

    /// Runs `draw`, which does `work` for the plan that it is given, and notes the outcome.
    pub fn record<E>(
        &mut self,
        mut plan: Plan,
        work: Work,
        draw: impl FnOnce(&Plan) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tiles = None;
        // After a failure nothing is known of the cube map.
        if let Some(drawn) = self.drawn.take().filter(|_| work == Work::Clouds) {
            // The background stays, so the clouds keep its light and the sun's small steps add up.
            plan.look = drawn.look;
        }
        draw(&plan)?;
        self.drawn = Some(plan);
        Ok(())
    }

    /// Runs `draw` with the parts that `focus` needs drawn for the cube map to pass for `plan`, and returns whether
    /// there were any.
    pub(super) fn follow<E>(
        &mut self,
        mut plan: Plan,
        mut focus: Focus,
        levels: Levels,
        draw: impl FnOnce(&Plan, &[Job]) -> Result<(), E>,
    ) -> Result<bool, E> {
        let change = self.change(&plan, levels.size);
        let drawn = self.drawn.take();
        let tiles = self.tiles.get_or_insert_with(|| Tiles::new(levels));
        if let Some(work) = change {
            // Inside a layer the clouds on the horizon are as near as any.
            let earlier = drawn.as_ref().filter(|_| !plan.is_among_clouds());
            tiles.advance(work, earlier.and_then(|earlier| plan.movement_since(earlier)));
        }
        // An empty cube map has no older parts to make do with.
        focus.budget = focus.budget.filter(|_| drawn.is_some());
        match (change, drawn) {
            (None, Some(drawn)) => plan = drawn,
            (Some(Work::Clouds), Some(drawn)) => plan.look = drawn.look,
            _ => {}
        }
        let jobs = tiles.jobs(&focus, levels, plan.reaches_below_horizon());
        if change.is_some() || !jobs.is_empty() {
            draw(&plan, jobs)?;
        }
        self.drawn = Some(plan);
        Ok(!jobs.is_empty())
    }

    /// What the cube map holds.
    pub fn drawn(&self) -> Option<&Plan> {
        self.drawn.as_ref()
    }
}
