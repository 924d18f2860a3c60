//! `skycube bake`

use super::{Flags, Start, say};
use crate::files::{Export, Format, Layout};
use crate::scene::Camera;
use crate::sky::{Options, Range, Sky};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::path::PathBuf;

const FRAMES: Range = Range::new("the number of frames", 1.0, 1e6, "");
const FPS: Range = Range::new("the frame rate", 1e-6, 1e4, " a second");
/// About how many bytes of frames may be with the encoders at once.
const BYTES_IN_FLIGHT: usize = 400 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  skycube bake --sky photo.jpg -o faces
  skycube bake --layout equirect --yaw 90 -o sky.png
  skycube bake --frames 120 --fps 30 --velocity 250,0 -o flight/sky.ktx2")]
pub struct Args {
    /// A folder for px.png to nz.png, a .dds, a .ktx2 or a .png
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// How the faces are arranged in a .png [default: cross]
    #[arg(long)]
    layout: Option<Layout>,
    /// The bearing at the middle of an equirect image, in degrees [default: 0]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    yaw: Option<f64>,
    /// Bake a flight at --velocity as this many numbered outputs
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    frames: Option<u32>,
    /// Frames for each second of the flight
    #[arg(long, value_name = "F", default_value_t = 30.0, allow_hyphen_values = true)]
    fps: f64,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let export = Export { yaw: args.yaw.unwrap_or(0.0), ..Export::new(&args.output, args.layout)? };
    ensure!(
        args.yaw.is_none() || export.format == Format::Png(Layout::Equirect),
        "--yaw needs --layout equirect"
    );
    let count = args.frames.unwrap_or(1);
    Camera::YAW.check("", export.yaw).and(FRAMES.check("", count)).and(FPS.check("", args.fps))?;
    let start = Start::new(flags)?;
    let (settings, output, gpu) = (&start.settings, &start.output, start.context.gpu());
    let viewer =
        |frame: u32| settings.sky_viewer().after(f64::from(frame) / args.fps, settings.travel.velocity);
    let export_of =
        |frame| if args.frames.is_some() { export.numbered(frame, count) } else { export.clone() };
    // Whatever would stop the flight halfway stops it now.
    viewer(count - 1).validate(&settings.sky)?;
    (0..count)
        .flat_map(|frame| export_of(frame).paths())
        .try_for_each(|path| output.target(&path).map(drop))?;

    let mut sky = Sky::new(
        gpu,
        &settings.sky,
        &start.images,
        Options { paint: settings.compare.paint, ..Options::default() },
    )?;
    let progress = if count > 1 { ProgressBar::new(count.into()) } else { ProgressBar::hidden() };
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?);
    // A frame is held as faces, as a laid-out picture and as a file.
    let batch =
        (BYTES_IN_FLIGHT / (80 * (sky.size() as usize).pow(2))).clamp(1, rayon::current_num_threads());
    std::thread::scope(|scope| {
        // The channel holds nothing, so the GPU draws one batch ahead of the encoders and no further.
        let (sender, receiver) = std::sync::mpsc::sync_channel::<Vec<_>>(0);
        let write = |(frame, faces)| export_of(frame).write(&faces, output).map(|()| progress.inc(1));
        let encoder = scope
            .spawn(move || receiver.iter().try_for_each(|frames| frames.into_par_iter().try_for_each(write)));
        for first in (0..count).step_by(batch) {
            let draw = |frame| sky.redraw(&viewer(frame)).map(|()| (frame, sky.read_faces()));
            let frames = (first..count).take(batch).map(draw).collect::<Result<_, _>>()?;
            gpu.check()?;
            if sender.send(frames).is_err() {
                break;
            }
        }
        drop(sender);
        anyhow::Ok(encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })?;
    progress.finish_and_clear();
    let last = if count > 1 { format!(" to {}", export_of(count - 1).path.display()) } else { String::new() };
    say(format!("Wrote {}{last}: {1}×{1} faces", export_of(0).path.display(), settings.sky.face_size()))
}
