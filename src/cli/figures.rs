//! `skycube figures`

use super::{Flags, Start, say};
use anyhow::Result;
use std::path::PathBuf;

/// The memory for each texel of one face: five cubes read back, and copies of the faces being scaled.
const TEXEL_BYTES: u64 = 120;

#[derive(clap::Args)]
#[command(after_help = "Example: skycube figures --sky photo.jpg -o figures")]
pub struct Args {
    /// The folder for fig1.png to fig6.png, accuracy.png and index.html
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let (settings, output) = flags.read()?;
    output.check(crate::figures::file_names().map(|name| args.output.join(name)))?;
    let start = Start::new(settings, flags)?;
    let size = start.settings.sky.size.fixed().unwrap_or(0);
    let bytes = TEXEL_BYTES * u64::from(size).pow(2);
    start.ensure_memory(&format!("drawing figures from faces of {size}×{size}"), bytes, 1, size)?;
    let figures = crate::figures::draw_all(
        start.context.gpu(),
        &start.settings.sky,
        start.settings.viewer,
        &start.images,
    )?;
    start.context.gpu().check()?;
    output.write(
        &figures.into_iter().map(|(name, bytes)| (args.output.join(name), bytes)).collect::<Vec<_>>(),
    )?;
    say(format!("Wrote the figures; open {}", args.output.join("index.html").display()))
}
