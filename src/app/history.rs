//! Undo and redo. A step is a change made in the panel or by a file, and flying is never one.

use crate::scene::Settings;

/// How many steps can be undone.
const DEPTH: usize = 1000;

/// Each of these copies one setting that flying or looking changes, from its first argument to its second.
/// Undoing a step leaves such a setting alone, unless the step itself changed it.
const FLIGHT: [fn(&Settings, &mut Settings); 12] = [
    |from, to| to.viewer.position = from.viewer.position,
    |from, to| to.viewer.altitude = from.viewer.altitude,
    |from, to| to.viewer.time = from.viewer.time,
    |from, to| to.camera.yaw = from.camera.yaw,
    |from, to| to.camera.pitch = from.camera.pitch,
    |from, to| to.travel.speed = from.travel.speed,
    |from, to| to.travel.velocity = from.travel.velocity,
    |from, to| to.travel.paused = from.travel.paused,
    |from, to| to.outside.shown = from.outside.shown,
    |from, to| to.outside.yaw = from.outside.yaw,
    |from, to| to.outside.pitch = from.outside.pitch,
    |from, to| to.outside.zoom = from.outside.zoom,
];

/// Names the settings between two steps. Undo and redo bring a name back with its settings.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Revision(u64);

/// The way to the other side of one change.
struct Step {
    settings: Settings,
    revision: Revision,
    /// Which of [`FLIGHT`] the change touched.
    touched: [bool; FLIGHT.len()],
}

impl Step {
    /// The settings after taking this step from `present`.
    fn taken_from(&self, present: &Settings) -> Settings {
        let mut settings = self.settings.clone();
        for (copy, touched) in FLIGHT.into_iter().zip(self.touched) {
            if !touched {
                copy(present, &mut settings);
            }
        }
        settings
    }
}

#[derive(Default)]
pub(super) struct History {
    past: Vec<Step>,
    future: Vec<Step>,
    revision: Revision,
    newest: Revision,
    /// Whether further changes join the last step, as they do during a drag.
    open: bool,
    /// How many steps of the past have reached the screen.
    accepted: usize,
    accepted_revision: Revision,
}

impl History {
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The revision that is on screen.
    pub fn accepted_revision(&self) -> Revision {
        self.accepted_revision
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Adds a change, if there is one, to the open step or to a new one.
    pub fn record(&mut self, before: &Settings, after: &Settings) {
        if before == after {
            return;
        }
        if !self.open {
            let touched = [false; FLIGHT.len()];
            self.past.push(Step { settings: before.clone(), revision: self.revision, touched });
            self.future.clear();
            self.newest.0 += 1;
            self.revision = self.newest;
            self.open = true;
        }
        let Some(step) = self.past.last_mut() else { return };
        for (copy, touched) in FLIGHT.into_iter().zip(&mut step.touched) {
            let mut probe = before.clone();
            copy(after, &mut probe);
            *touched |= probe != *before;
        }
    }

    /// Ends the open step. One that came back to where it began is no step.
    pub fn close(&mut self, present: &Settings) {
        if !std::mem::take(&mut self.open) {
            return;
        }
        if let Some(step) = self.past.pop_if(|step| step.taken_from(present) == *present) {
            self.revision = step.revision;
        }
    }

    pub fn undo(&mut self, settings: &mut Settings) {
        self.close(settings);
        if let Some(step) = self.past.pop() {
            let way_back = self.take(step, settings);
            self.future.push(way_back);
        }
    }

    pub fn redo(&mut self, settings: &mut Settings) {
        self.close(settings);
        if let Some(step) = self.future.pop() {
            let way_back = self.take(step, settings);
            self.past.push(way_back);
        }
    }

    /// Takes `step`, and returns the step that leads back.
    fn take(&mut self, step: Step, settings: &mut Settings) -> Step {
        let way_back = Step { settings: settings.clone(), revision: self.revision, touched: step.touched };
        *settings = step.taken_from(settings);
        self.revision = step.revision;
        way_back
    }

    /// Notes that every step so far is on screen.
    pub fn accept(&mut self) {
        self.past.drain(..self.past.len().saturating_sub(DEPTH));
        self.accepted = self.past.len();
        self.accepted_revision = self.revision;
    }

    /// Forgets the steps that could not be shown. The `settings` are the last good ones, apart from any move
    /// that those steps made, which is taken back here.
    pub fn refuse(&mut self, settings: &mut Settings) {
        self.open = false;
        let refused = self.past.split_off(self.accepted.min(self.past.len()));
        // An undo that failed has left a redo which leads nowhere.
        let failed_undo = self.future.pop_if(|step| step.revision == self.accepted_revision);
        for step in refused.iter().rev().chain(&failed_undo) {
            for (copy, touched) in FLIGHT.into_iter().zip(step.touched) {
                if touched {
                    copy(&step.settings, settings);
                }
            }
        }
        self.revision = self.accepted_revision;
    }
}
