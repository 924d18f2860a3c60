//! The command line. Every subcommand runs with no display.

mod bake;
mod bench;
mod clouds;
mod figures;
mod flags;
mod info;
mod mesh;
mod render;

use crate::app::{self, Headless, scaling_notes};
use crate::files::{self, Output};
use crate::scene::Settings;
use crate::sky::Images;
use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use flags::Flags;
use std::io::Write;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  skycube                                       the window
  skycube --sky photo.jpg --velocity 250,0      fly east under your own sky
  skycube --paper                               the paper's own set-up
  skycube render --preset sunset -o sunset.png  one picture
  skycube bake --sky photo.jpg -o sky.dds       a cube map for an engine
  skycube bake --frames 100 --velocity 250,0 -o flight
  skycube figures -o figures                    the paper's figures
  skycube mesh --mapping paper --density 8      keypoints and error";

/// A sky cube map that is regenerated from 2D cloud images as the viewer travels. With no command it opens a
/// window.
#[derive(Parser)]
#[command(name = "skycube", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Draw the window's scene to a PNG
    Render(render::Args),
    /// Write the cube map as six PNGs, one PNG, a DDS or a KTX2
    Bake(bake::Args),
    /// Draw the paper's figures, and a page that shows them
    Figures(figures::Args),
    /// Print the first layer's keypoints and error
    Mesh(mesh::Args),
    /// Generate a tileable cloud image
    Clouds(clouds::Args),
    /// Time the cube update and a whole frame on this GPU
    Bench(bench::Args),
    /// Print the renderer, its limits, and the paths chosen for them
    Info,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let filter = env_logger::Env::new().filter_or("SKYCUBE_LOG", "skycube=warn");
    env_logger::Builder::from_env(filter)
        .format(|out, record| writeln!(out, "skycube: {}", record.args()))
        .init();
    if let Err(error) = ctrlc::set_handler(|| files::abandon_writes(130)) {
        log::warn!("Ctrl-C may leave a temporary file: {error}");
    }
    let (message, code) = match parse() {
        Ok(cli) => match run(cli) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (format!("error: {error:#}"), 1),
        },
        // A bad value needs one line. Help, and mistakes in usage, keep clap's whole text.
        Err(error) if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) => (
            error
                .to_string()
                .lines()
                .take_while(|line| !line.is_empty())
                .map(str::trim)
                .collect::<Vec<_>>()
                .join(" "),
            2,
        ),
        Err(error) => error.exit(),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}

fn parse() -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    command.build();
    // The shared flags say nothing about a generated image, apart from those that `clouds` describes itself.
    let hide_shared =
        |argument: clap::Arg| if argument.is_global_set() { argument.hide(true) } else { argument };
    Cli::from_arg_matches(
        &command.mut_subcommand("clouds", |clouds| clouds.mut_args(hide_shared)).try_get_matches()?,
    )
}

fn run(Cli { command, flags }: Cli) -> Result<()> {
    match command {
        None if app::has_display() => {
            let (settings, images) = load(&flags)?;
            app::run_window(settings, images, &flags.request())
        }
        None => render::instead_of_window(&flags),
        Some(Command::Render(args)) => render::run(&args, &flags),
        Some(Command::Bake(args)) => bake::run(&args, &flags),
        Some(Command::Figures(args)) => figures::run(&args, &flags),
        Some(Command::Mesh(args)) => mesh::run(&args, &flags),
        Some(Command::Clouds(args)) => clouds::run(&args, &flags),
        Some(Command::Bench(args)) => bench::run(&args, &flags),
        Some(Command::Info) => info::run(&flags),
    }
}

fn load(flags: &Flags) -> Result<(Settings, Images)> {
    let (settings, mut images) = (flags.settings()?, Images::default());
    files::load_images(&settings.sky, &mut images)?;
    Ok((settings, images))
}

/// What every command that draws starts from.
struct Start {
    settings: Settings,
    images: Images,
    output: Output,
    context: Headless,
}

impl Start {
    fn new(flags: &Flags) -> Result<Self> {
        let (settings, images) = load(flags)?;
        let context = Headless::new(&flags.request())?;
        scaling_notes(&settings.sky, &images, context.gpu().caps())
            .iter()
            .for_each(|note| log::warn!("{note}"));
        Ok(Self { output: flags.output(&settings), settings, images, context })
    }
}

/// Prints a line. A reader that has seen enough and closed the pipe is no error.
fn say(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(anyhow::anyhow!("cannot print: {error}"))
        }
        _ => Ok(()),
    }
}

/// Accepts only the name of a PNG, so that no file is written with contents that its name belies.
fn png_path(text: &str) -> Result<std::path::PathBuf, String> {
    let is_png =
        std::path::Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    is_png.then(|| text.into()).ok_or_else(|| "the name must end in .png".into())
}
