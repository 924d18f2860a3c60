//! `skycube figures`

use super::{Flags, Start, say};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example: skycube figures --sky photo.jpg -o figures")]
pub struct Args {
    /// The folder for fig1.png to fig6.png, accuracy.png and index.html
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let start = Start::new(flags)?;
    let figures = crate::figures::draw_all(
        start.context.gpu(),
        &start.settings.sky,
        start.settings.viewer,
        &start.images,
    )?;
    start.context.gpu().check()?;
    start.output.write(
        &figures.into_iter().map(|(name, bytes)| (args.output.join(name), bytes)).collect::<Vec<_>>(),
    )?;
    say(format!("Wrote the figures; open {}", args.output.join("index.html").display()))
}
