//! The frame and cube update timings that the panel shows.

use std::time::{Duration, Instant};

/// Figures are averaged over this long, so that they can be read.
pub(super) const PERIOD: Duration = Duration::from_millis(500);

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// The figures of the last period.
#[derive(Clone, Copy, Default)]
pub(super) struct Timings {
    pub frames_per_second: f64,
    pub frame_ms: f64,
    pub updates_per_second: f64,
    pub update_ms: Option<f64>,
}

#[derive(Default)]
pub(super) struct Meter {
    pub shown: Timings,
    start: Option<Instant>,
    frames: u32,
    updates: u32,
    working: Duration,
    update_timed: bool,
}

impl Meter {
    /// Whether to wait for the GPU around this frame's cube update, to time it. Old GPUs have no timer
    /// queries and waiting stalls them, so it is done once in a period.
    pub fn wants_update_timed(&self) -> bool {
        !self.update_timed
    }

    /// Counts a cube update, with its cost if that was measured.
    pub fn count_update(&mut self, cost: Option<Duration>) {
        self.updates += 1;
        if let Some(cost) = cost {
            self.shown.update_ms = Some(milliseconds(cost));
            self.update_timed = true;
        }
    }

    /// Forgets the period so far, so that the next frame's figures show at once.
    pub fn restart(&mut self) {
        *self = Self { shown: self.shown, ..Self::default() };
    }

    /// Counts a frame that began at `began` and has just been shown.
    pub fn count_frame(&mut self, began: Instant) {
        self.frames += 1;
        self.working += began.elapsed();
        let first = self.start.is_none();
        let elapsed = self.start.get_or_insert(began).elapsed();
        if first || elapsed >= PERIOD {
            let shown = Timings {
                frames_per_second: f64::from(self.frames) / elapsed.as_secs_f64(),
                frame_ms: milliseconds(self.working) / f64::from(self.frames),
                updates_per_second: f64::from(self.updates) / elapsed.as_secs_f64(),
                ..self.shown
            };
            *self = Self { shown, start: Some(Instant::now()), ..Self::default() };
        }
    }
}
