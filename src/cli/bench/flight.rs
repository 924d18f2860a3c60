//! The cases that time the default scene in flight.

use super::{Case, Start};
use crate::app::DEFAULT_VIEW;
use crate::figures::timing::{FACE_SIZE, STEP, VELOCITY};
use crate::gl::Framebuffer;
use crate::scene::{Pace, Settings, Stage};
use crate::sky::{Auto, Volume};
use anyhow::{Result, ensure};

/// Parts of the cube map are drawn on different frames, so a sample is the mean of this many.
const FRAMES: u32 = 8;

pub(super) fn cases(start: &Start, size: Auto<u32>) -> Result<[Case<'_>; 3]> {
    let gpu = start.context.gpu();
    let case = |name, about, volume, draws: bool| -> Result<Case> {
        let mut stage = Stage::new(gpu, Pace::Live)?;
        let target = Framebuffer::offscreen(gpu, DEFAULT_VIEW)?;
        let mut scene = Settings::default();
        scene.sky.size = size;
        scene.sky.volume = volume;
        let sample = move |_, witness: bool| {
            for _ in 0..FRAMES {
                scene.viewer = scene.viewer.after(STEP, VELOCITY);
                let redrew = stage.update(&scene, &start.images, DEFAULT_VIEW)?;
                ensure!(redrew || size.fixed() < Some(FACE_SIZE), "a frame skipped its cube update");
                if draws || witness {
                    stage.draw(&scene, &target)?;
                }
                gpu.finish();
            }
            Ok(witness.then(|| target.read_picture().into_raw()))
        };
        Ok(Case { frames: FRAMES, ..Case::new(name, about, Box::new(sample)) })
    };
    Ok([
        case("update-view", "all that the default frame needs of the cube map, flat", Volume::Off, false)?,
        case("frame-flat", "frame, with flat clouds on any renderer", Volume::Off, true)?,
        case("frame", "the default scene at 1280×720, flying at 250 m/s", Volume::Auto, true)?,
    ])
}
