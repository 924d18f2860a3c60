//! `skycube bake`

use super::frames::{DEFAULT_FPS, Frames, encode_meanwhile};
use super::progress::{frames_bar, show_volumes_progress};
use super::{Flags, Start, say};
use crate::files::{Export, Flight, Layout, Samples};
use crate::gl::Gpu;
use crate::scene::Camera;
use crate::setting::Declared;
use crate::sky::{MipFilter, Options, Range, Sky, SkySettings, Viewer};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::path::PathBuf;

const FPS: Range = Range::new(1e-6, 1e4, " a second");
/// About how many bytes of frames may be with the encoders at once.
const BYTES_IN_FLIGHT: u64 = 400 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  skycube bake --sky photo.jpg -o faces
  skycube bake --layout equirect --yaw 90 -o sky.png
  skycube bake --preset sunset --no-sun -o sky.exr
  skycube bake --format half --mips ggx --size 256 -o rough.ktx2
  skycube bake --frames 120 --fps 30 --velocity 250,0 -o flight/sky.ktx2")]
pub struct Args {
    /// A folder for px.png to nz.png, a .dds, a .ktx2, a .png, or linear light as an .exr or an .hdr
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// How the faces are arranged in one picture [default: cross for .png, equirect for .exr and .hdr]
    #[arg(long)]
    layout: Option<Layout>,
    /// What a .dds or a .ktx2 holds [default: srgb8]
    #[arg(long)]
    format: Option<Samples>,
    /// How the mip levels of a .dds or a .ktx2 are made [default: box]
    #[arg(long)]
    mips: Option<MipFilter>,
    /// Leave out the discs of the sun and the moon, for a host that adds them as lights
    #[arg(long)]
    no_sun: bool,
    /// The bearing at the middle of an equirect image, in degrees [default: 0]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    yaw: Option<f64>,
    /// Bake a flight at --velocity as this many numbered outputs
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    frames: Option<u32>,
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    #[arg(help = format!("Frames for each second of the flight [default: {DEFAULT_FPS}]"))]
    fps: Option<f64>,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let mut export = Export { yaw: args.yaw.unwrap_or(0.0), ..Export::new(&args.output, args.layout)? };
    if let Some(samples) = args.format {
        export = export.holding(samples)?;
    }
    ensure!(
        args.yaw.is_none() || export.format.layout() == Some(Layout::Equirect),
        "--yaw needs --layout equirect"
    );
    ensure!(
        args.mips.is_none() || export.format.is_texture(),
        "--mips needs a name that ends in .dds or .ktx2"
    );
    Camera::range("yaw").check("yaw", export.yaw)?;
    let Frames { count, fps } = Frames::new(args.frames, args.fps, FPS, flags)?;

    let (settings, output) = flags.read()?;
    let flight = args.frames.map(|count| Flight::begin(&export, count, &output)).transpose()?;
    if flight.is_none() {
        output.check(export.paths())?;
    }
    let first = settings.sky_viewer();
    let velocity = settings.travel.velocity;
    let viewer = |frame: u32| first.after(f64::from(frame) / fps, velocity);
    viewer(count - 1).validate()?;

    let start = Start::new(settings, flags)?;
    let settings = &start.settings;
    let gpu = start.context.gpu();
    let size = settings.sky.face_size();
    let frame_bytes = export.working_bytes(size);
    let at_once = (BYTES_IN_FLIGHT / frame_bytes).clamp(1, rayon::current_num_threads() as u64);
    // One batch is being drawn while the last is encoded.
    let held = (2 * at_once).min(count.into());
    start.ensure_memory(&format!("baking faces of {size}×{size}"), held * frame_bytes, 1, size)?;
    let options = Options {
        paint: settings.compare.paint,
        half_float: export.format.is_hdr(),
        without_discs: args.no_sun,
        mip_filter: args.mips.unwrap_or_default(),
        ..Options::default()
    };
    let volume = settings.sky.volume.when_still(gpu.caps());
    let mut sky = Sky::new(gpu, &SkySettings { volume, ..settings.sky.clone() }, &start.images, options)?;

    // A GPU may round a face up to make its mips.
    let size = sky.size();
    let Some(flight) = flight else {
        show_volumes_progress(gpu)?;
        sky.redraw(&first)?;
        let faces = sky.read();
        gpu.check()?;
        export.write(&faces, &output)?;
        say(format!("Wrote {}: {size}×{size} faces", export.path.display()))?;
        return if options.half_float { say(super::light::unit(&sky.light())) } else { Ok(()) };
    };
    fly(gpu, &mut sky, &flight, count, at_once as usize, viewer)?;
    let [from, to] = [0, count - 1].map(|frame| flight.frame(frame).path);
    flight.finish()?;
    say(format!("Wrote {} to {}: {size}×{size} faces", from.display(), to.display()))
}

/// Draws `count` frames, and encodes them `at_once` at a time on other threads.
fn fly(
    gpu: &Gpu,
    sky: &mut Sky,
    flight: &Flight,
    count: u32,
    at_once: usize,
    viewer: impl Fn(u32) -> Viewer,
) -> Result<()> {
    let progress = frames_bar(count)?;
    let draw_batch = |first: u32| {
        let mut batch = Vec::new();
        for frame in (first..count).take(at_once) {
            sky.redraw(&viewer(frame))?;
            batch.push((frame, sky.read()));
        }
        gpu.check()?;
        Ok(batch)
    };
    let write = |(frame, faces)| {
        flight.write(frame, &faces)?;
        progress.inc(1);
        Ok(())
    };
    let batches = (0..count).step_by(at_once).map(draw_batch);
    encode_meanwhile(batches, |batch| batch.into_par_iter().try_for_each(write))?;
    progress.finish_and_clear();
    Ok(())
}
