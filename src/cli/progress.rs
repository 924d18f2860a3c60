//! Progress bars. They show only on a terminal.

use crate::gl::Gpu;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// A progress bar over `count` frames.
pub fn frames_bar(count: u32) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    Ok(ProgressBar::new(count.into()).with_style(style))
}

/// Shows a progress bar while `gpu` draws clouds with volume.
pub fn show_volumes_progress(gpu: &Gpu) -> Result<()> {
    const PER_CENT: u64 = 100;
    let style = ProgressStyle::with_template("Drawing the clouds {wide_bar} {pos}%")?;
    let bar = ProgressBar::new(PER_CENT).with_style(style);
    gpu.watch(Box::new(move |done| {
        bar.set_position((done * PER_CENT as f64) as u64);
        if done >= 1.0 {
            bar.finish_and_clear();
        }
    }));
    Ok(())
}
