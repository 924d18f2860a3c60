//! The frame and cube update timings that the panel shows.

use std::time::{Duration, Instant};

/// Figures are averaged over this long, so that they can be read.
pub(super) const PERIOD: Duration = Duration::from_millis(500);
/// Updates draw different parts of the cube map, so their time is the mean of up to this many in each period.
const TIMED_UPDATES: u32 = 4;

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
    updates_timed: u32,
    updating: Duration,
}

impl Meter {
    /// Whether to wait for the GPU around this frame's cube update, to time it. Old GPUs have no timer
    /// queries and waiting stalls them, so it is done only a few times in a period.
    pub fn wants_update_timed(&self) -> bool {
        self.updates_timed < TIMED_UPDATES
    }

    /// Counts a cube update, with its cost if that was measured.
    pub fn count_update(&mut self, cost: Option<Duration>) {
        self.updates += 1;
        if let Some(cost) = cost {
            self.updates_timed += 1;
            self.updating += cost;
        }
    }

    fn mean_update_ms(&self) -> Option<f64> {
        self.updating.checked_div(self.updates_timed).map(milliseconds)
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
                update_ms: self.mean_update_ms().or(self.shown.update_ms),
            };
            *self = Self { shown, start: Some(Instant::now()), ..Self::default() };
        }
    }
}
