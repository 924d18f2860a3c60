//! `skycube clouds`

use super::{Flags, say};
use crate::files::encode_small_png;
use crate::images::generator::{Style, generate};
use crate::memory;
use crate::scene::Settings;
use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::path::PathBuf;

const COVER: f64 = 0.3;
const SIZE: u32 = 1024;
/// The memory for each pixel: the image, and its PNG while that grows.
const PIXEL_BYTES: u64 = 6;

#[derive(clap::Args)]
#[command(after_help = format!("\
Also:
      --cover <COVER>  The share of the sky that has cloud, from 0 to 1 [default: {COVER}]
      --size <PX>      The image's width and height [default: {SIZE}]

Example: skycube clouds --seed 7 --cover 0.5 -o clouds.png"))]
pub struct Args {
    /// The image to write: shading in grey, with the clouds in alpha
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path())]
    output: PathBuf,
    /// The same seed gives the same clouds
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The type of cloud
    #[arg(long, default_value = "cumulus")]
    style: Style,
}

/// Accepts only the name of a PNG, so that no file is written with contents that its name belies.
fn png_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if is_png { Ok(path) } else { Err("the name must end in .png") }
    })
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let mut defaults = Settings::default();
    defaults.sky.layers[0].cover = COVER;
    let (settings, output) = flags.read_over(defaults)?;
    output.check([&args.output])?;
    let size = settings.sky.size.fixed().unwrap_or(SIZE);
    memory::ensure(PIXEL_BYTES * u64::from(size).pow(2), || format!("an image of {size}×{size}"))?;
    let image = generate(args.style, args.seed, settings.sky.first_layer().cover, size);
    output.write(&[(args.output.clone(), encode_small_png(&image))])?;
    say(format!("Wrote {}", args.output.display()))
}
