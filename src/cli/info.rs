//! `skycube info`

use super::{Flags, Start, say};
use crate::app::{DEFAULT_VIEW, Session};
use crate::gl::Framebuffer;
use crate::scene::Pace;
use anyhow::Result;

/// That of the first column, as the capabilities print it.
const NAME_WIDTH: usize = 19;
const FRONT_BUFFER_PIXEL_BYTES: usize = 4;
const BYTES_PER_MEGABYTE: f64 = 1e6;

pub fn run(flags: &Flags) -> Result<()> {
    let start = Start::new(flags.read()?.0, flags)?;
    let gpu = start.context.gpu();
    // The limits come first, so that a report has them even if drawing fails.
    let version =
        format!("{} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    say(format!("{:<NAME_WIDTH$}{version}\n{}", "skycube", gpu.caps().to_string().trim_end()))?;

    // The estimate is what a real frame allocates. The target stands for the window's back buffer.
    let target = Framebuffer::offscreen(gpu, DEFAULT_VIEW)?;
    let mut session =
        Session::new(gpu, start.settings.clone(), start.images.clone(), Pace::Live, DEFAULT_VIEW)?;
    session.draw_still(&target, 1.0)?;
    gpu.check()?;
    let [width, height] = DEFAULT_VIEW;
    let megabytes = (gpu.usage().bytes + FRONT_BUFFER_PIXEL_BYTES * (width * height) as usize) as f64
        / BYTES_PER_MEGABYTE;
    say(format!("{:<NAME_WIDTH$}{}", "face size", session.face_size()))?;
    say(format!(
        "{:<NAME_WIDTH$}{megabytes:.1} MB, estimated for a double-buffered {width}×{height} window",
        "video memory"
    ))
}
