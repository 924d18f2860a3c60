//! What the last change of density cost and gained on this GPU.

use crate::app::pacing::{PERIOD, Timings};
use crate::figures::{Measured, degrees};
use std::time::Instant;

/// One density, as it was last seen.
#[derive(Clone, Copy)]
struct Trial {
    density: u32,
    error: f64,
    since: Instant,
    /// Once a whole period of them has been taken at this density.
    timings: Option<Timings>,
}

#[derive(Default)]
pub struct DensityChange {
    before: Option<Trial>,
    now: Option<Trial>,
    /// The two as they were when the later was first timed, since what changes after that is not the density's doing.
    compared: Option<[Trial; 2]>,
}

impl DensityChange {
    /// Notes the `mesh` on screen. The densities that a drag passes through are not timed, and so are forgotten.
    pub fn follow(&mut self, mesh: &Measured, timings: Timings) {
        if let Some(left) =
            self.now.take_if(|now| now.density != mesh.density).filter(|left| left.timings.is_some())
        {
            self.before = Some(left);
        }
        let now = self.now.get_or_insert(Trial {
            density: mesh.density,
            error: 0.0,
            since: Instant::now(),
            timings: None,
        });
        now.error = mesh.error.rms_deg;
        now.timings = (now.since.elapsed() > 2 * PERIOD).then_some(timings);
        if now.timings.is_some()
            && let Some(before) = self.before.take()
        {
            self.compared = Some([before, *now]);
        }
    }

    /// Before and after, once both are known.
    pub fn lines(&self) -> Option<[String; 3]> {
        let [before, now] = self.compared?;
        let [old, new] = [before.timings?, now.timings?];
        let lines = [
            format!("Density {} to {}", before.density, now.density),
            format!("  RMS error {} to {}", degrees(before.error), degrees(now.error)),
            format!(
                "  Frame {:.1} to {:.1} ms, update {:.1} to {:.1}",
                old.frame_ms, new.frame_ms, old.update_ms?, new.update_ms?
            ),
        ];
        (before.density != now.density).then_some(lines)
    }
}
