//! The cases that time a change of light.

use super::{Case, Start};
use crate::figures::timing::witness_of;
use crate::sky::{Auto, Date, Options, Sky, SkySettings, Viewer};
use anyhow::Result;

/// A sample is this many frames of a sixtieth of a second, since most frames leave the light as it is.
const FRAMES: u32 = 60;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// 15:40 on the March equinox of 2027.
const START: Date = Date(1_805_557_200.0);
/// In metres a second.
const CLIMB_RATE: f64 = 50.0;

/// `lit` is the sky that the other cases time.
pub(super) fn cases<'a>(start: &'a Start, lit: &SkySettings) -> Result<[Case<'a>; 4]> {
    let new =
        |settings: &SkySettings| Sky::new(start.context.gpu(), settings, &start.images, Options::default());
    // Clouds are redrawn in flight whatever the light does, so these have none.
    let clear = SkySettings { layers: Vec::new(), plain: false, date: Auto::Auto, ..lit.clone() };
    let running = |name, about, settings: &SkySettings, climb_rate: f64| -> Result<Case> {
        let mut sky = new(settings)?;
        let mut viewer = Viewer::default();
        let sample = move |_, witness: bool| {
            for _ in 0..FRAMES {
                viewer.time += FRAME_SECONDS;
                viewer.altitude += climb_rate * FRAME_SECONDS;
                sky.update(&viewer)?;
            }
            Ok(witness.then(|| witness_of(&sky)))
        };
        Ok(Case { frames: FRAMES, ..Case::new(name, about, Box::new(sample)) })
    };
    let dated = |clock_rate| SkySettings { date: Auto::Fixed(START), clock_rate, ..clear.clone() };

    let mut settings = SkySettings { plain: false, ..lit.clone() };
    let mut sky = new(&settings)?;
    let jump = move |viewer, witness: bool| {
        // Steps that do not come round again.
        settings.haze = (settings.haze + 0.137) % 0.5;
        settings.sun.elevation = (settings.sun.elevation + 23.7) % 90.0;
        sky.configure(&settings, &start.images, Options::default())?;
        sky.update(&viewer)?;
        Ok(witness.then(|| witness_of(&sky)))
    };
    Ok([
        running("light-clock", "a frame's mean share of a clock at 10 times life", &dated(10.0), 0.0)?,
        running("light-clock-60", "the same at 60 times life", &dated(60.0), 0.0)?,
        running("light-climb", "a frame's mean share of a climb at 50 m/s", &clear, CLIMB_RATE)?,
        Case::new("light-jump", "update-lit with a new haze and sun", Box::new(jump)),
    ])
}
