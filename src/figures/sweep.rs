//! The time of the plain cube update against density, for each mapping.

use super::curves::{LogAxis, MESHES};
use super::timing::{Effort, FACE_SIZE, Timer, witness_of};
use crate::gl::Gpu;
use crate::mapping::{Mapping, PAPER_DENSITY};
use crate::sky::{Auto, Images, Options, Sky, SkySettings, Viewer};
use anyhow::Result;

/// One mapping's time at one density.
#[derive(Clone, Copy, Debug)]
pub struct Timed {
    pub mapping: Mapping,
    /// The exact mapping has 0.
    pub density: u32,
    /// The median, in milliseconds.
    pub ms: f64,
}

/// The result of a [`Sweep`].
#[derive(Clone, Debug)]
pub struct Times {
    pub face_size: u32,
    /// The paper's mapping at each density, then ours, then the exact one.
    pub cases: Vec<Timed>,
}

impl Times {
    /// The times of one mapping, in the order of the densities.
    pub fn of(&self, mapping: Mapping) -> impl Iterator<Item = f64> {
        self.cases.iter().filter(move |case| case.mapping == mapping).map(|case| case.ms)
    }

    /// An axis in milliseconds that holds them all.
    pub fn axis(&self) -> LogAxis {
        LogAxis::around(self.cases.iter().map(|case| case.ms), " ms")
    }
}

/// Times the update in a cube map of its own.
pub struct Sweep {
    sky: Sky,
    cases: Vec<(Mapping, u32)>,
    timer: Timer,
    /// Whether the cube map is read back, to refuse a time in which the picture did not change.
    pub witnessed: bool,
}

impl Sweep {
    /// The sky that is timed for `settings`, apart from its mapping and density.
    pub fn subject(settings: &SkySettings) -> SkySettings {
        SkySettings {
            size: Auto::Fixed(settings.size.fixed().unwrap_or(FACE_SIZE)),
            ratio: settings.ratio,
            grid: settings.grid,
            fill: settings.fill,
            plain: true,
            layers: vec![settings.first_layer()],
            ..SkySettings::default()
        }
    }

    pub fn new(
        gpu: &Gpu,
        settings: &SkySettings,
        images: &Images,
        viewer: Viewer,
        densities: &[u32],
        effort: Effort,
    ) -> Result<Self> {
        let mut cases = Vec::new();
        for mapping in MESHES {
            cases.extend(densities.iter().map(|&density| (mapping, density)));
        }
        cases.push((Mapping::Exact, 0));
        let names =
            cases.iter().map(|(mapping, _)| format!("the {} mapping's update", mapping.name())).collect();
        Ok(Self {
            sky: Sky::new(gpu, &Self::subject(settings), images, Options::default())?,
            cases,
            timer: Timer::new(names, effort, viewer),
            witnessed: false,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.timer.progress()
    }

    /// Takes one sample, and returns the times if that was the last.
    pub fn step(&mut self, gpu: &Gpu, images: &Images) -> Result<Option<Times>> {
        self.timer.step(gpu, |case, viewer, untimed| {
            if untimed {
                let (mapping, density) = self.cases[case];
                let density = Auto::Fixed(if mapping == Mapping::Exact { PAPER_DENSITY } else { density });
                let settings = SkySettings { mapping, density, ..self.sky.settings().clone() };
                self.sky.configure(&settings, images, Options::default())?;
            }
            self.sky.redraw(&viewer)?;
            Ok((untimed && self.witnessed).then(|| witness_of(&self.sky)))
        })?;
        if !self.timer.is_done() {
            return Ok(None);
        }
        let medians = self.cases.iter().zip(self.timer.medians());
        let cases = medians.map(|(&(mapping, density), ms)| Timed { mapping, density, ms }).collect();
        Ok(Some(Times { face_size: self.sky.size(), cases }))
    }

    /// Takes every sample.
    pub fn finish(mut self, gpu: &Gpu, images: &Images) -> Result<Times> {
        loop {
            if let Some(times) = self.step(gpu, images)? {
                return Ok(times);
            }
        }
    }
}
