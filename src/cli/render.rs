//! `skycube render`

use super::{Flags, Start, png_path, say};
use crate::app::{DEFAULT_VIEW, Session};
use crate::files::{encode_png, write_new};
use crate::gl::Framebuffer;
use crate::scene::{Pace, Stage};
use crate::sky::Range;
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;

const SCALE: Range = Range::new(0.5, 4.0, "");
/// The outside view's labels grow with a picture that is taller than this.
const LABELLED_HEIGHT: f32 = 520.0;

/// The memory for each pixel of the picture: the target, the objects' samples, the copy read back and the PNG.
const PIXEL_BYTES: u64 = 28;
/// The outside view has four samples of colour and depth all over the picture.
const OUTSIDE_PIXEL_BYTES: u64 = 52;

#[derive(clap::Args)]
#[command(
    after_help = "Example: skycube render --preset sunset --look -20,10 --view 1920x1080 -o sunset.png"
)]
pub struct Args {
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path())]
    output: PathBuf,
    /// Its size in pixels [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = view)]
    view: Option<[u32; 2]>,
    /// Draw the panel too
    #[arg(long)]
    panel: bool,
    /// Draw the panel with its view of the paper's figure 6 open
    #[arg(long)]
    figure6: bool,
    /// Pixels for each of the panel's units, as on a high-density screen [default: 1]
    #[arg(long)]
    scale: Option<f64>,
}

/// How the panel is drawn.
struct Panel {
    scale: f32,
    figure6: bool,
}

fn view(text: &str) -> Result<[u32; 2], String> {
    let side = |part: &str| part.trim().parse().ok().filter(|&pixels| pixels > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "give a size such as 1280x720, of 1 pixel or more each way".into())
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let scale = args.scale.unwrap_or(1.0);
    SCALE.check("the panel's scale", scale)?;
    let panel = if args.panel || args.figure6 {
        Some(Panel { scale: scale as f32, figure6: args.figure6 })
    } else {
        None
    };
    ensure!(panel.is_some() || args.scale.is_none(), "--scale has no effect without --panel");
    let (settings, output) = flags.read()?;
    output.check([&args.output])?;
    let png = draw(&Start::new(settings, flags)?, args.view.unwrap_or(DEFAULT_VIEW), panel)?;
    output.write(&[(args.output.clone(), png)])?;
    say(format!("Wrote {}", args.output.display()))
}

/// What plain `skycube` does where there is no display.
pub fn instead_of_window(flags: &Flags) -> Result<()> {
    let start = Start::new(flags.read()?.0, flags)?;
    let path = write_new(
        "skycube",
        "png",
        &draw(&start, DEFAULT_VIEW, Some(Panel { scale: 1.0, figure6: false }))?,
    )?;
    say(format!("There is no display, so one frame was drawn to {} instead.", path.display()))
}

fn draw(start: &Start, size: [u32; 2], panel: Option<Panel>) -> Result<Vec<u8>> {
    let Start { settings, images, context } = start;
    let gpu = context.gpu();
    let automatic = Pace::Still.face_size(gpu.caps(), settings.camera.focal_length(size));
    let face = settings.sky.size.fixed().unwrap_or(automatic);
    let [width, height] = size.map(|side| u64::from(side.min(gpu.caps().max_target)));
    let what = format!("a picture of {width}×{height} with faces of {face}×{face}");
    let pixel_bytes = if settings.outside.shown { OUTSIDE_PIXEL_BYTES } else { PIXEL_BYTES };
    start.ensure_memory(&what, pixel_bytes * width * height, settings.sides().count() as u64, face)?;
    let target = Framebuffer::offscreen(gpu, size)?;
    if panel.is_some() || settings.outside.shown {
        let mut session = Session::new(gpu, settings.clone(), images.clone(), Pace::Still, size)?;
        session.show_panel(panel.is_some());
        let for_labels =
            Panel { scale: (size[1] as f32 / LABELLED_HEIGHT).clamp(1.0, SCALE.max as f32), figure6: false };
        let Panel { scale, figure6 } = panel.unwrap_or(for_labels);
        session.show_figure_6(figure6);
        session.draw_still(&target, scale)?;
        if let Some(fault) = session.fault() {
            bail!("{fault}");
        }
    } else {
        let mut stage = Stage::new(gpu, Pace::Still)?;
        stage.update(settings, images, size)?;
        stage.draw(settings, &target)?;
    }
    let picture = target.read_picture();
    gpu.check()?;
    Ok(encode_png(&picture, false))
}
