//! Times the cube update for the panel's plot when asked to: one sample a frame, in a spare cube map.

use super::loading::{self, Job};
use crate::figures::timing::Effort;
use crate::figures::{DENSITIES, Sweep, Times};
use crate::gl::Gpu;
use crate::sky::{Images, SkySettings, Viewer};
use anyhow::Result;
use std::time::Duration;

const EFFORT: Effort = Effort { rounds: 1, turn_samples: 5, turn_time: Duration::from_millis(120) };

/// The later states hold the sky that is timed. A change to it makes the times void.
#[derive(Default)]
pub(super) enum UpdateTimes {
    #[default]
    Unknown,
    Wanted,
    /// The image is being made ready for a plain sky, off the window's thread.
    Preparing(SkySettings, Option<Job<Images>>),
    Running(SkySettings, Box<Sweep>),
    Known(SkySettings, Times),
}

impl UpdateTimes {
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Wanted | Self::Preparing(..) | Self::Running(..))
    }

    /// Does one frame's share of the work for the sky on screen. After an error the times are unknown.
    pub fn step(&mut self, gpu: &Gpu, shown: &SkySettings, images: &Images, viewer: Viewer) -> Result<()> {
        *self = match std::mem::take(self) {
            Self::Wanted => {
                let timed = Sweep::subject(shown);
                let job = loading::prepare(&timed, images.clone(), gpu.caps());
                Self::Preparing(timed, Some(job))
            }
            Self::Preparing(timed, mut job) => match Job::finish(&mut job, Duration::ZERO) {
                Some(prepared) => {
                    let sweep = Sweep::new(gpu, &timed, &prepared?, viewer, &DENSITIES, EFFORT)?;
                    Self::Running(timed, Box::new(sweep))
                }
                None => Self::Preparing(timed, job),
            },
            Self::Running(timed, mut sweep) if timed == Sweep::subject(shown) => {
                match sweep.step(gpu, images)? {
                    Some(times) => Self::Known(timed, times),
                    None => Self::Running(timed, sweep),
                }
            }
            Self::Known(timed, times) if timed == Sweep::subject(shown) => Self::Known(timed, times),
            _ => Self::Unknown,
        };
        Ok(())
    }
}
