//! `skycube clouds`

use super::{Flags, png_path, say};
use crate::clouds::{Style, generate};
use crate::files::{Output, encode_png};
use crate::sky::{Auto, Layer, SkySettings};
use anyhow::Result;
use std::path::PathBuf;

const COVER: f64 = 0.3;
const SIZE: u32 = 1024;

#[derive(clap::Args)]
#[command(after_help = format!("\
Also:
      --cover <COVER>  The share of the sky that has cloud, from 0 to 1 [default: {COVER}]
      --size <PX>      The image's width and height [default: {SIZE}]

Example: skycube clouds --seed 7 --cover 0.5 -o clouds.png"))]
pub struct Args {
    /// The image to write: shading in grey, with the clouds in alpha
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path)]
    output: PathBuf,
    /// The same seed gives the same clouds
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The type of cloud
    #[arg(long, default_value = "cumulus")]
    style: Style,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let (cover, size) = (flags.cover.unwrap_or(COVER), flags.size.and_then(Auto::fixed).unwrap_or(SIZE));
    Layer::COVER.check("", cover)?;
    crate::sky::Range { name: "the image's size", ..SkySettings::SIZE }.check("", size)?;
    let png = encode_png(&generate(args.style, args.seed, cover, size), true);
    Output::default().write(&[(args.output.clone(), png)])?;
    say(format!("Wrote {}", args.output.display()))
}
