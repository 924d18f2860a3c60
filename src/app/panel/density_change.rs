//! What the last change of density cost and gained on this GPU.

use crate::app::pacing::{PERIOD, Timings};
use crate::figures::{Measured, degrees};
use crate::sky::{Auto, SkySettings};
use crate::statistics::median;
use std::collections::VecDeque;
use std::time::Instant;

/// The timings on show are all a mesh's own once it has been on screen for this many periods.
const PERIODS_MIXED: u32 = 2;
/// A density's times are the medians of its last periods, up to this many, so that a hitch does not count.
const PERIODS_KEPT: usize = 9;

/// What a density gave.
#[derive(Clone, Copy)]
struct Outcome {
    density: u32,
    face_size: u32,
    error: f64,
    frame_ms: f64,
    update_ms: f64,
}

/// The density that is on screen, at one face size.
struct Trial {
    density: u32,
    face_size: u32,
    error: f64,
    next_period: Instant,
    periods: VecDeque<Timings>,
}

impl Trial {
    fn new(density: u32, face_size: u32, time: Instant) -> Self {
        let next_period = time + PERIODS_MIXED * PERIOD;
        Self { density, face_size, error: 0.0, next_period, periods: VecDeque::new() }
    }

    fn is_full(&self) -> bool {
        self.periods.len() == PERIODS_KEPT
    }

    /// Keeps the `timings` on show at `time`, once in each period.
    fn note(&mut self, timings: Timings, time: Instant) {
        if time < self.next_period {
            return;
        }
        if self.is_full() {
            self.periods.pop_front();
        }
        self.periods.push_back(timings);
        self.next_period = time + PERIOD;
    }

    /// Once it has been timed.
    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome {
            density: self.density,
            face_size: self.face_size,
            error: self.error,
            frame_ms: median(self.periods.iter().map(|period| period.frame_ms))?,
            update_ms: median(self.periods.iter().filter_map(|period| period.update_ms))?,
        })
    }
}

#[derive(Default)]
pub struct DensityChange {
    /// The sky that is compared, with its density left automatic.
    sky: Option<SkySettings>,
    trial: Option<Trial>,
    /// Of the last density that was timed.
    latest: Option<Outcome>,
    /// Of the one before, until the latest has all its periods. What changes after that is not the density's doing.
    before: Option<Outcome>,
    compared: Option<[Outcome; 2]>,
}

impl DensityChange {
    /// Notes the `mesh` that is on screen at `time`. The densities that a drag passes through are not timed, and so are
    /// forgotten. So is everything, when anything else in `sky` changes.
    pub fn follow(
        &mut self,
        sky: &SkySettings,
        mesh: &Measured,
        face_size: u32,
        timings: Timings,
        time: Instant,
    ) {
        let sky = Some(SkySettings { density: Auto::Auto, ..sky.clone() });
        if sky != self.sky {
            *self = Self { sky, ..Self::default() };
        }
        self.trial.take_if(|trial| trial.density != mesh.density || trial.face_size != face_size);
        let trial = self.trial.get_or_insert_with(|| Trial::new(mesh.density, face_size, time));
        trial.error = mesh.error.rms_deg;
        trial.note(timings, time);
        let Some(now) = trial.outcome() else { return };
        if let Some(other) = self.latest.replace(now).filter(|latest| latest.density != now.density) {
            self.before = Some(other);
        }
        if let Some(before) = self.before {
            self.compared = Some([before, now]);
        }
        if trial.is_full() {
            self.before = None;
        }
    }

    /// Before and after, once both are known.
    pub fn lines(&self) -> Vec<String> {
        let Some([old, new]) = self.compared else { return Vec::new() };
        let mut lines = vec![
            format!("Density {} to {}", old.density, new.density),
            format!("  RMS error {} to {}", degrees(old.error), degrees(new.error)),
            format!("  Frame {:.1} to {:.1} ms", old.frame_ms, new.frame_ms),
            format!("  Update {:.1} to {:.1} ms", old.update_ms, new.update_ms),
        ];
        if old.face_size != new.face_size {
            lines.push(format!("  Faces {} to {} px", old.face_size, new.face_size));
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mapping::MeshError;

    /// Enough periods for all of a density's times to be taken, for its first, and for none.
    const HELD: u32 = PERIODS_MIXED + PERIODS_KEPT as u32;
    const PAUSED: u32 = PERIODS_MIXED + 1;
    const PASSED: u32 = PERIODS_MIXED;
    const FROM_2_TO_8: [&str; 4] =
        ["Density 2 to 8", "  RMS error 4.00° to 1.00°", "  Frame 10.0 to 16.0 ms", "  Update 5.0 to 8.0 ms"];
    /// Frames that take this many milliseconds have the smaller faces.
    const AT_SMALLER_FACES: f64 = 12.0;

    /// The read-out after each density has been on screen for some periods, with frames of some milliseconds.
    fn read_out(spells: &[(u32, u32, f64)]) -> Vec<String> {
        read_out_under(spells, |_| {})
    }

    /// The same, with `alter` changing the sky for each density.
    fn read_out_under(spells: &[(u32, u32, f64)], alter: impl Fn(&mut SkySettings)) -> Vec<String> {
        let mut change = DensityChange::default();
        let mut time = Instant::now();
        let mut sky = SkySettings::default();
        for &(density, periods, frame_ms) in spells {
            sky.density = Auto::Fixed(density);
            alter(&mut sky);
            let error = MeshError { rms_deg: 8.0 / f64::from(density), max_deg: 20.0 };
            let mesh = Measured { density, keypoints: 0, triangles: 0, error };
            let face_size = if frame_ms == AT_SMALLER_FACES { 256 } else { 512 };
            let timings = Timings { frame_ms, update_ms: Some(frame_ms / 2.0), ..Timings::default() };
            for _ in 0..periods {
                change.follow(&sky, &mesh, face_size, timings, time);
                time += PERIOD;
            }
        }
        change.lines()
    }

    #[test]
    fn a_change_is_read_out_once_both_densities_are_timed() {
        assert!(read_out(&[(2, HELD, 10.0)]).is_empty());
        assert!(read_out(&[(2, HELD, 10.0), (8, PASSED, 16.0)]).is_empty());
        assert!(read_out(&[(2, PASSED, 10.0), (8, HELD, 16.0)]).is_empty());
        assert_eq!(read_out(&[(2, PAUSED, 10.0), (8, PAUSED, 16.0)]), FROM_2_TO_8);
    }

    #[test]
    fn the_densities_that_a_drag_passes_through_do_not_count() {
        let drag = [(2, HELD, 10.0), (3, PASSED, 99.0), (5, PASSED, 99.0), (8, HELD, 16.0)];
        assert_eq!(read_out(&drag), FROM_2_TO_8);
        assert!(read_out(&[(2, HELD, 10.0), (8, PASSED, 16.0), (2, HELD, 11.0)]).is_empty());
    }

    #[test]
    fn a_hitch_on_either_side_of_the_change_does_not_count() {
        assert_eq!(
            read_out(&[(2, HELD, 10.0), (2, 2, 99.0), (8, PAUSED, 99.0), (8, HELD, 16.0)]),
            FROM_2_TO_8
        );
    }

    #[test]
    fn density_is_not_blamed_for_another_change() {
        assert!(read_out_under(&[(2, HELD, 10.0), (8, HELD, 16.0)], |sky| sky.plain = !sky.plain).is_empty());
    }

    #[test]
    fn a_density_that_makes_the_faces_shrink_is_timed_with_them_and_says_so() {
        let lines = read_out(&[(2, HELD, 10.0), (8, PAUSED, 40.0), (8, PAUSED, AT_SMALLER_FACES)]);
        assert_eq!(
            lines[2..],
            ["  Frame 10.0 to 12.0 ms", "  Update 5.0 to 6.0 ms", "  Faces 512 to 256 px"]
        );
    }

    #[test]
    fn later_frames_leave_it_as_it_is_until_another_density_is_timed() {
        let slowed = [(2, HELD, 10.0), (8, HELD, 16.0), (8, HELD, 40.0)];
        assert_eq!(read_out(&slowed), FROM_2_TO_8);
        let lowered = [&slowed[..], &[(4, HELD, 30.0)]].concat();
        assert_eq!(
            read_out(&lowered),
            [
                "Density 8 to 4",
                "  RMS error 1.00° to 2.00°",
                "  Frame 40.0 to 30.0 ms",
                "  Update 20.0 to 15.0 ms"
            ]
        );
    }
}
