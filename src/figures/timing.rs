//! How work on the GPU is timed: for `bench`, `sweep`, the figures and the panel alike.

use crate::gl::Gpu;
use crate::mapping::{Face, to_srgb};
use crate::sky::{Sky, Viewer};
use crate::statistics::median;
use anyhow::{Result, ensure};
use glam::DVec2;
use std::time::{Duration, Instant};

/// The face size that is timed unless the settings give one.
pub const FACE_SIZE: u32 = 512;
/// Between samples the viewer flies for this many seconds at this velocity, which is 250 m/s.
pub const STEP: f64 = 1.0 / 30.0;
pub const VELOCITY: DVec2 = DVec2::new(200.0, 150.0);

/// How many samples are taken.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The cases take turns this many times, so that a busy spell on the machine falls on all of them.
    pub rounds: usize,
    /// A turn is this many samples, or as many as fit in `turn_time`, after one that is thrown away.
    pub turn_samples: usize,
    pub turn_time: Duration,
}

/// Pixels that travel must change, if a case has any to show.
pub type Witness = Option<Vec<u8>>;

/// A cube map's witness.
pub fn witness_of(sky: &Sky) -> Vec<u8> {
    to_srgb(sky.read().face(Face::Py)).into_raw()
}

struct Turn {
    before: Witness,
    samples: usize,
    spent: Duration,
}

/// Times several cases, a sample at a time, so that a window can draw its frames in between.
pub struct Timer {
    names: Vec<String>,
    effort: Effort,
    viewer: Viewer,
    /// Each case's samples.
    times: Vec<Vec<Duration>>,
    turns_done: usize,
    turn: Option<Turn>,
}

impl Timer {
    pub fn new(names: Vec<String>, effort: Effort, viewer: Viewer) -> Self {
        Self { times: vec![Vec::new(); names.len()], names, effort, viewer, turns_done: 0, turn: None }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.turns_done as f64 / self.turns() as f64
    }

    pub fn is_done(&self) -> bool {
        self.turns_done >= self.turns()
    }

    fn turns(&self) -> usize {
        self.effort.rounds * self.names.len()
    }

    /// Takes the next sample. `sample` runs one case for a viewer. When its flag is set it is not being timed, and
    /// may return a witness.
    pub fn step(
        &mut self,
        gpu: &Gpu,
        mut sample: impl FnMut(usize, Viewer, bool) -> Result<Witness>,
    ) -> Result<()> {
        let case = self.turns_done % self.names.len();
        let mut fly = |untimed| {
            self.viewer = self.viewer.after(STEP, VELOCITY);
            sample(case, self.viewer, untimed)
        };
        let Some(turn) = &mut self.turn else {
            self.turn = Some(Turn { before: fly(true)?, samples: 0, spent: Duration::ZERO });
            return Ok(());
        };

        gpu.finish();
        let clock = Instant::now();
        fly(false)?;
        gpu.finish();
        let time = clock.elapsed();

        self.times[case].push(time);
        turn.samples += 1;
        turn.spent += time;
        if turn.samples < self.effort.turn_samples && turn.spent < self.effort.turn_time {
            return Ok(());
        }
        let changed = turn.before.is_none() || turn.before != fly(true)?;
        ensure!(changed, "the picture did not change during {}, so its time means nothing", self.names[case]);
        self.turn = None;
        self.turns_done += 1;
        Ok(())
    }

    /// Each case's median in milliseconds, once the timer [is done](Self::is_done).
    pub fn medians(&self) -> Vec<f64> {
        let in_ms = |times: &Vec<Duration>| median(times.iter().map(|time| time.as_secs_f64() * 1e3));
        self.times.iter().filter_map(in_ms).collect()
    }
}
