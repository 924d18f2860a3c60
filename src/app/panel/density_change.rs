//! What the last change of density cost and gained on this GPU.

use crate::app::pacing::{PERIOD, Timings};
use crate::figures::{Measured, degrees};
use crate::sky::{Auto, SkySettings};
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
    /// The sky that is compared, with its density left automatic.
    sky: Option<SkySettings>,
    before: Option<Trial>,
    now: Option<Trial>,
    /// The two as they were when the later was first timed, since what changes after that is not the density's doing.
    compared: Option<[Trial; 2]>,
}

impl DensityChange {
    /// Notes the `mesh` that is on screen at `time`. The densities that a drag passes through are not timed, and so are
    /// forgotten. So is everything, when anything else in `sky` changes.
    pub fn follow(&mut self, sky: &SkySettings, mesh: &Measured, timings: Timings, time: Instant) {
        let sky = Some(SkySettings { density: Auto::Auto, ..sky.clone() });
        if sky != self.sky {
            *self = Self { sky, ..Self::default() };
        }
        let left = self.now.take_if(|now| now.density != mesh.density);
        if left.is_some_and(|left| left.timings.is_some()) {
            self.before = left;
        }
        let now =
            self.now.get_or_insert(Trial { density: mesh.density, error: 0.0, since: time, timings: None });
        now.error = mesh.error.rms_deg;
        now.timings = (time - now.since > 2 * PERIOD).then_some(timings);
        if now.timings.is_some()
            && let Some(before) = self.before.take()
        {
            self.compared = Some([before, *now]);
        }
    }

    /// Before and after, once both are known.
    pub fn lines(&self) -> Option<[String; 3]> {
        let [before, now] = self.compared.filter(|[before, now]| before.density != now.density)?;
        let old = before.timings?;
        let new = now.timings?;
        Some([
            format!("Density {} to {}", before.density, now.density),
            format!("  RMS error {} to {}", degrees(before.error), degrees(now.error)),
            format!(
                "  Frame {:.1} to {:.1} ms, update {:.1} to {:.1}",
                old.frame_ms, new.frame_ms, old.update_ms?, new.update_ms?
            ),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mapping::MeshError;

    /// Enough periods for a density to be timed, and too few.
    const HELD: u32 = 4;
    const PASSED: u32 = 2;
    const FROM_2_TO_8: [&str; 3] =
        ["Density 2 to 8", "  RMS error 4.00° to 1.00°", "  Frame 10.0 to 16.0 ms, update 5.0 to 8.0"];

    /// The read-out after each density has been on screen for some periods, with frames of some milliseconds.
    fn read_out(spells: &[(u32, u32, f64)]) -> Option<[String; 3]> {
        read_out_under(spells, |_| {})
    }

    /// The same, with `alter` changing the sky for each density.
    fn read_out_under(spells: &[(u32, u32, f64)], alter: impl Fn(&mut SkySettings)) -> Option<[String; 3]> {
        let mut change = DensityChange::default();
        let mut time = Instant::now();
        let mut sky = SkySettings::default();
        for &(density, periods, frame_ms) in spells {
            sky.density = Auto::Fixed(density);
            alter(&mut sky);
            let error = MeshError { rms_deg: 8.0 / f64::from(density), max_deg: 20.0 };
            let mesh = Measured { density, keypoints: 0, triangles: 0, error };
            let timings = Timings { frame_ms, update_ms: Some(frame_ms / 2.0), ..Timings::default() };
            for _ in 0..periods {
                change.follow(&sky, &mesh, timings, time);
                time += PERIOD;
            }
        }
        change.lines()
    }

    #[test]
    fn a_change_is_read_out_once_both_densities_are_timed() {
        assert_eq!(read_out(&[(2, HELD, 10.0)]), None);
        assert_eq!(read_out(&[(2, HELD, 10.0), (8, PASSED, 16.0)]), None);
        assert_eq!(read_out(&[(2, PASSED, 10.0), (8, HELD, 16.0)]), None);
        assert_eq!(read_out(&[(2, HELD, 10.0), (8, HELD, 16.0)]).unwrap(), FROM_2_TO_8);
    }

    #[test]
    fn the_densities_that_a_drag_passes_through_do_not_count() {
        let drag = [(2, HELD, 10.0), (3, PASSED, 99.0), (5, PASSED, 99.0), (8, HELD, 16.0)];
        assert_eq!(read_out(&drag).unwrap(), FROM_2_TO_8);
        assert_eq!(read_out(&[(2, HELD, 10.0), (8, PASSED, 16.0), (2, HELD, 11.0)]), None);
    }

    #[test]
    fn density_is_not_blamed_for_another_change() {
        assert_eq!(read_out_under(&[(2, HELD, 10.0), (8, HELD, 16.0)], |sky| sky.plain = !sky.plain), None);
    }

    #[test]
    fn later_frames_leave_it_as_it_is_until_another_density_is_timed() {
        let slowed = [(2, HELD, 10.0), (8, HELD, 16.0), (8, HELD, 40.0)];
        assert_eq!(read_out(&slowed).unwrap(), FROM_2_TO_8);
        let lowered = [&slowed[..], &[(4, HELD, 30.0)]].concat();
        assert_eq!(
            read_out(&lowered).unwrap(),
            ["Density 8 to 4", "  RMS error 1.00° to 2.00°", "  Frame 40.0 to 30.0 ms, update 20.0 to 15.0"]
        );
    }
}
