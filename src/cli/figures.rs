//! `skycube figures`

use super::{Flags, Start, say};
use crate::figures;
use crate::sky::Range;
use anyhow::Result;
use std::path::PathBuf;

const SCALE: Range = Range::new(0.5, 4.0, "");
/// The memory for each texel of one face: five cubes read back, and the copies that the figures hold.
const TEXEL_BYTES: u64 = 200;
/// The memory for painting and encoding the largest figure at scale 1.
const FIGURE_BYTES: f64 = 24e6;

#[derive(clap::Args)]
#[command(after_help = "Example: skycube figures --sky photo.jpg --scale 2 -o figures")]
pub struct Args {
    /// The folder for index.html, and for each figure as a PNG and an SVG
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How large the PNGs are, from 0.5 to 4; at 1 they are up to 1900 pixels wide. An automatic face size
    /// grows to match
    #[arg(long, value_name = "N", default_value_t = 1.0, allow_hyphen_values = true)]
    scale: f64,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    SCALE.check("the figures' scale", args.scale)?;
    let scale = args.scale as f32;
    let (settings, output) = flags.read()?;
    settings.sky.check_meshed(&settings.viewer)?;
    output.check(figures::file_names().map(|name| args.output.join(name)))?;
    let start = Start::new(settings, flags)?;
    let gpu = start.context.gpu();
    let sky = &start.settings.sky;

    let size = figures::face_size(sky, scale, gpu.caps());
    let at_once = rayon::current_num_threads().min(figures::COUNT);
    let painting = FIGURE_BYTES * args.scale.powi(2) * at_once as f64;
    let bytes = TEXEL_BYTES * u64::from(size).pow(2) + painting as u64;
    start.ensure_memory(&format!("drawing figures from faces of {size}×{size}"), bytes, 1, size)?;
    let drawn = figures::draw_all(gpu, sky, start.settings.viewer, &start.images, scale)?;
    gpu.check()?;
    let files: Vec<_> = drawn.into_iter().map(|(name, bytes)| (args.output.join(name), bytes)).collect();
    output.write(&files)?;
    say(format!("Wrote the figures; open {}", args.output.join("index.html").display()))
}
