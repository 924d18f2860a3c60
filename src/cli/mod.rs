//! The command line. Every subcommand runs with no display.

mod bake;
mod bench;
mod clouds;
mod figures;
mod flags;
mod frames;
mod info;
mod light;
mod mesh;
mod progress;
mod render;
mod setting_flags;
mod signals;
mod start;
mod sweep;

use crate::app;
use crate::setting::Bearing;
use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use flags::{Flags, Scope};
use start::{Start, load_images};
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
  skycube sweep --csv                           error and time against density
  skycube mesh --mapping paper --density 8      keypoints and error";

/// A sky cube map that is regenerated from 2D cloud images as the viewer travels. With no command it opens a
/// window.
#[derive(Parser)]
#[command(name = "skycube", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw the window's scene to a PNG, or a flight to a GIF or an animated PNG
    Render(render::Args),
    /// Write the cube map as six PNGs, one PNG, a DDS, a KTX2, an EXR or a Radiance HDR
    Bake(bake::Args),
    /// Draw the paper's figures, and a page that shows them
    Figures(figures::Args),
    /// Print the first layer's keypoints and error
    Mesh(mesh::Args),
    /// Print keypoints, error and update time against density, for each mapping
    Sweep(sweep::Args),
    /// Print where the sun and the moon are, and how much light there is
    Light(light::Args),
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
    signals::handle();
    let (name, command, flags) = match parse() {
        Ok(parsed) => parsed,
        Err(error) => return refuse_usage(&error),
    };
    if let Err(error) = run(name.as_deref(), command, &flags) {
        eprintln!("error: {}", app::one_line(&error));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// A bad value needs one line. Help, and other mistakes in usage, keep clap's whole text.
fn refuse_usage(error: &clap::Error) -> ExitCode {
    /// The status that clap gives to a mistake in usage.
    const BAD_USAGE: u8 = 2;
    if !matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) {
        error.exit();
    }
    let text = error.to_string();
    let first_paragraph: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    eprintln!("{}", first_paragraph.join(" "));
    ExitCode::from(BAD_USAGE)
}

/// The shared flags that have an effect on the command `name`, or on the window.
fn scope(name: Option<&str>) -> Scope {
    let (makes, except): (_, &[&str]) = match name {
        Some("render") => (Some(Bearing::Scene), &[]),
        Some("bake") => (Some(Bearing::LitSky), &[]),
        Some("figures") => (Some(Bearing::PlainSky), &["mapping"]),
        Some("sweep") => (Some(Bearing::PlainSky), &["mapping", "density", "paper", "plain", "force"]),
        Some("mesh") => (Some(Bearing::Mesh), &["force"]),
        Some("light") => (Some(Bearing::LitSky), light::IGNORED),
        Some("clouds") => (None, &["cover", "size", "force"]),
        Some("bench") => (Some(Bearing::LitSky), &["paint", "velocity", "force"]),
        Some(_) => (Some(Bearing::Scene), &["velocity", "force"]),
        None => (Some(Bearing::Scene), &["force"]),
    };
    Scope { makes, except }
}

/// The command with its name, and the shared flags.
fn parse() -> Result<(Option<String>, Option<Command>, Flags), clap::Error> {
    let in_any_case = |argument: clap::Arg| {
        let takes_a_value = argument.get_action().takes_values();
        argument.ignore_case(takes_a_value)
    };
    let mut program = Cli::command().args(Flags::arguments().into_iter().map(in_any_case));
    program = program.mut_subcommands(|command| command.mut_args(in_any_case));
    program.build();
    program = program.mut_subcommands(|command| {
        // `clouds` gives its flags another meaning, and describes them itself.
        let scope = scope(Some(command.get_name()));
        let describes_its_own = command.get_name() == "clouds";
        command.mut_args(|argument| {
            let name = argument.get_long().unwrap_or_default();
            let shown = scope.takes(name) && (!describes_its_own || name == "force");
            if argument.is_global_set() { argument.hide(!shown) } else { argument }
        })
    });
    let matches = program.try_get_matches()?;
    let name = matches.subcommand_name().map(String::from);
    Ok((name, Cli::from_arg_matches(&matches)?.command, Flags::new(matches)?))
}

fn run(name: Option<&str>, command: Option<Command>, flags: &Flags) -> Result<()> {
    flags.keep_within(scope(name), name.unwrap_or("the window"))?;
    match command {
        None if app::has_display() => {
            let (mut settings, _) = flags.read()?;
            let images = load_images(&mut settings, flags)?;
            app::run_window(settings, images, &flags.request())
        }
        None => render::instead_of_window(flags),
        Some(Command::Render(args)) => render::run(&args, flags),
        Some(Command::Bake(args)) => bake::run(&args, flags),
        Some(Command::Figures(args)) => figures::run(&args, flags),
        Some(Command::Mesh(args)) => mesh::run(&args, flags),
        Some(Command::Sweep(args)) => sweep::run(&args, flags),
        Some(Command::Light(args)) => light::run(&args, flags),
        Some(Command::Clouds(args)) => clouds::run(&args, flags),
        Some(Command::Bench(args)) => bench::run(&args, flags),
        Some(Command::Info) => info::run(flags),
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
