//! `skycube render`

use super::frames::{DEFAULT_FPS, Frames, encode_meanwhile};
use super::progress::{frames_bar, show_volumes_progress};
use super::{Flags, Start, say};
use crate::app::{DEFAULT_VIEW, Session, has_overlays, use_papers_set_up};
use crate::files::{Clip, ClipFormat, encode_png, write_new};
use crate::gl::Framebuffer;
use crate::scene::{Pace, Settings, Stage};
use crate::sky::{Range, Viewer};
use anyhow::{Result, bail, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use image::RgbImage;
use std::path::PathBuf;

const SCALE: Range = Range::new(0.5, 4.0, "");
/// The outside view's labels grow with a picture that is taller than this.
const LABELLED_HEIGHT: f64 = 520.0;
/// An animated PNG's delays are from a millisecond to about a minute.
const FPS: Range = Range::new(0.02, 1000.0, " a second");

/// The memory for each pixel of the picture: the target, the objects' samples, the copy read back and the PNG.
const PIXEL_BYTES: u64 = 28;
/// The outside view has four samples of colour and depth all over the picture.
const OUTSIDE_PIXEL_BYTES: u64 = 52;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  skycube render --preset sunset --look -20,10 --view 1920x1080 -o sunset.png
  skycube render --frames 100 --fps 25 --velocity 250,0 --view 640x360 -o flight.gif")]
pub struct Args {
    /// The picture or clip to write: a .png or a .gif
    #[arg(short, long, value_name = "FILE", value_parser = picture_path())]
    output: PathBuf,
    /// Its size in pixels [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = view)]
    view: Option<[u32; 2]>,
    /// Draw a clip of this many frames, flying at --velocity with the clock running
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    frames: Option<u32>,
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    #[arg(help = format!("Frames for each second of the clip [default: {DEFAULT_FPS}]"))]
    fps: Option<f64>,
    /// Draw the panel too
    #[arg(long)]
    panel: bool,
    /// Draw the panel with its view of the paper's figure 6 open, starting from the paper's set-up
    #[arg(long)]
    figure6: bool,
    /// Pixels for each unit of the panel, the labels and the legend, as on a high-density screen [default: 1]
    #[arg(long)]
    scale: Option<f64>,
}

/// What is drawn over the scene.
#[derive(Clone, Copy)]
struct Panel {
    shown: bool,
    scale: f32,
    figure6: bool,
}

fn picture_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match ClipFormat::of(&path) {
        Some(_) => Ok(path),
        None => Err("the name must end in .png or .gif"),
    })
}

fn view(text: &str) -> Result<[u32; 2], String> {
    let side = |part: &str| part.trim().parse().ok().filter(|&pixels| pixels > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "give a size such as 1280x720, of 1 pixel or more each way".into())
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    SCALE.check("the panel's scale", args.scale.unwrap_or(1.0))?;
    let Frames { count: asked_frames, fps } = Frames::new(args.frames, args.fps, FPS, flags)?;

    let mut defaults = Settings::default();
    if args.figure6 {
        use_papers_set_up(&mut defaults);
    }
    let (settings, output) = flags.read_over(defaults)?;
    let shown = args.panel || args.figure6;
    let size = args.view.unwrap_or(DEFAULT_VIEW);
    let for_labels = (f64::from(size[1]) / LABELLED_HEIGHT).clamp(1.0, SCALE.max);
    let scale = args.scale.unwrap_or(if settings.outside.shown && !shown { for_labels } else { 1.0 });
    let panel = if shown || has_overlays(&settings) {
        Some(Panel { shown, scale: scale as f32, figure6: args.figure6 })
    } else {
        None
    };
    ensure!(
        panel.is_some() || args.scale.is_none(),
        "--scale has no effect without --panel, --outside, a split or the heat map"
    );
    output.check([&args.output])?;
    let format = ClipFormat::of(&args.output).unwrap_or(ClipFormat::Png);
    let seconds = f64::from(asked_frames) / fps;
    let flight = Flight { frames: asked_frames.min(format.most_frames(seconds)), seconds };
    flight.viewer(&settings, flight.frames - 1).validate()?;

    let start = Start::new(settings, flags)?;
    let mut easel = Easel::new(&start, size, panel)?;
    let name = args.output.display();
    let clip = match format {
        ClipFormat::Gif => Clip::gif(output.stream(&args.output)?, size)?,
        ClipFormat::Png if args.frames.is_some() => {
            Clip::png(output.stream(&args.output)?, size, flight.frames)?
        }
        ClipFormat::Png => {
            show_volumes_progress(start.context.gpu())?;
            let png = encode_png(&easel.draw(start.settings.viewer)?);
            output.write(&[(args.output.clone(), png)])?;
            return say(format!("Wrote {name}"));
        }
    };
    flight.film(&mut easel, clip)?;
    if flight.frames < asked_frames {
        log::warn!("a GIF cannot play {fps} frames a second, so fewer frames share the same time");
    }
    say(format!("Wrote {name}: {seconds:.2} s at {:.2} frames a second", f64::from(flight.frames) / seconds))
}

/// What plain `skycube` does where there is no display.
pub fn instead_of_window(flags: &Flags) -> Result<()> {
    let start = Start::new(flags.read()?.0, flags)?;
    let panel = Panel { shown: true, scale: 1.0, figure6: false };
    let picture = Easel::new(&start, DEFAULT_VIEW, Some(panel))?.draw(start.settings.viewer)?;
    let path = write_new("skycube", "png", &encode_png(&picture))?;
    say(format!("There is no display, so one frame was drawn to {} instead.", path.display()))
}

/// Frames that share some time evenly.
#[derive(Clone, Copy)]
struct Flight {
    frames: u32,
    seconds: f64,
}

impl Flight {
    fn start_of(self, frame: u32) -> f64 {
        self.seconds * f64::from(frame) / f64::from(self.frames)
    }

    fn viewer(self, settings: &Settings, frame: u32) -> Viewer {
        settings.viewer.after(self.start_of(frame), settings.travel.velocity)
    }

    fn film(self, easel: &mut Easel, mut clip: Clip) -> Result<()> {
        let progress = frames_bar(self.frames)?;
        let draw = |frame| {
            let picture = easel.draw(self.viewer(&easel.start.settings, frame))?;
            Ok((picture, self.start_of(frame + 1)))
        };
        encode_meanwhile((0..self.frames).map(draw), |(picture, end)| {
            clip.add(&picture, end)?;
            progress.inc(1);
            Ok(())
        })?;
        progress.finish_and_clear();
        clip.finish()?;
        Ok(())
    }
}

/// Draws pictures of one scene, for stills and clips alike.
struct Easel<'a> {
    start: &'a Start,
    target: Framebuffer,
    drawer: Drawer,
}

enum Drawer {
    Bare(Box<Stage>),
    /// With the panel's scale.
    Overlaid(Box<Session>, f32),
}

impl<'a> Easel<'a> {
    fn new(start: &'a Start, size: [u32; 2], panel: Option<Panel>) -> Result<Self> {
        let Start { settings, images, context } = start;
        let gpu = context.gpu();
        let automatic = Pace::Still.face_size(gpu.caps(), settings.camera.focal_length(size));
        let face = settings.sky.size.fixed().unwrap_or(automatic);
        let [width, height] = size.map(|side| u64::from(side.min(gpu.caps().max_target)));
        let what = format!("a picture of {width}×{height} with faces of {face}×{face}");
        let pixel_bytes = if settings.outside.shown { OUTSIDE_PIXEL_BYTES } else { PIXEL_BYTES };
        start.ensure_memory(&what, pixel_bytes * width * height, settings.sides().count() as u64, face)?;
        let target = Framebuffer::offscreen(gpu, size)?;
        let drawer = if let Some(Panel { shown, scale, figure6 }) = panel {
            let mut session = Session::new(gpu, settings.clone(), images.clone(), Pace::Still, size)?;
            session.show_panel(shown);
            session.show_figure_6(figure6);
            Drawer::Overlaid(Box::new(session), scale)
        } else {
            let mut stage = Stage::new(gpu, Pace::Still)?;
            stage.shows_whole_cube = false;
            Drawer::Bare(Box::new(stage))
        };
        Ok(Self { start, target, drawer })
    }

    fn draw(&mut self, viewer: Viewer) -> Result<RgbImage> {
        match &mut self.drawer {
            Drawer::Bare(stage) => {
                let settings = Settings { viewer, ..self.start.settings.clone() };
                stage.update(&settings, &self.start.images, self.target.size())?;
                stage.draw(&settings, &self.target)?;
            }
            Drawer::Overlaid(session, scale) => {
                session.settings.viewer = viewer;
                session.draw_still(&self.target, *scale)?;
                if let Some(fault) = session.fault() {
                    bail!("{fault}");
                }
            }
        }
        let picture = self.target.read_picture();
        self.start.context.gpu().check()?;
        Ok(picture)
    }
}
