//! The flags that the commands share, and how they become settings.
//!
//! A setting's own flag comes from its declaration. Those here stand for several settings at once, or for none.

use super::setting_flags::{self, heading};
use crate::app::{Api, Request};
use crate::files::{Output, load_scene};
use crate::gl::Feature;
use crate::scene::{Camera, Settings, Source, Split};
use crate::setting::{Bearing, Choice, numbers};
use crate::sky::{Auto, Preset, Sun};
use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, FromArgMatches};
use std::path::PathBuf;

fn pair(text: &str) -> Result<[f64; 2], String> {
    numbers(text)?.try_into().map_err(|_| "give two numbers with a comma between them".into())
}

fn hour(text: &str) -> Result<f64, String> {
    let hours = Sun::parse_hour(text)?;
    Sun::HOUR.check(Sun::HOUR_NAME, hours).map_err(|fault| fault.message)?;
    Ok(hours)
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    let mut values = Vec::new();
    for &(preset, name) in Preset::NAMED {
        let aliases = Preset::ALIASES.iter().filter(|(other, _)| *other == preset).map(|&(_, alias)| alias);
        values.push(PossibleValue::new(name).aliases(aliases).help(preset.help()));
    }
    PossibleValuesParser::new(values).try_map(|name| Preset::named(&name))
}

fn split(text: &str) -> Result<Split, String> {
    let (left, right) = text.split_once(',').ok_or("give two skies with a comma between them")?;
    Ok(Split { left: Source::named(left)?, right: Source::named(right)?, ..Split::default() })
}

// These only set values. The tables check the ranges afterwards, as they do for every flag.
#[derive(Args)]
struct Shorthands {
    /// Take all settings from a scene file; other flags override it
    #[arg(long, value_name = "FILE.toml")]
    scene: Option<PathBuf>,
    /// Ready-made weather [default: fair]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// Short for --mapping paper --density 2 --plain
    #[arg(long)]
    paper: bool,
    /// Replace the layers by this one image
    #[arg(long, value_name = "IMAGE")]
    sky: Option<PathBuf>,
    /// Put the sun where it is at this time, such as 17:30; it rises at 6 and sets at 18
    #[arg(long, value_name = "HOUR", allow_hyphen_values = true, value_parser = hour)]
    time_of_day: Option<f64>,
    #[arg(long, value_name = "AZIMUTH,ELEVATION", allow_hyphen_values = true, value_parser = pair)]
    #[arg(conflicts_with = "time_of_day")]
    #[arg(help = format!("Degrees clockwise from north, and above the horizon [default: {},{}]", Sun::default().azimuth, Sun::default().elevation))]
    sun: Option<[f64; 2]>,
    /// Show two of static, paper, adaptive and exact side by side
    #[arg(long, value_name = "LEFT,RIGHT", value_parser = split)]
    split: Option<Split>,
    #[arg(long, value_name = "YAW,PITCH", allow_hyphen_values = true, value_parser = pair)]
    #[arg(help = format!("Degrees clockwise from north, and up [default: {},{}]", Camera::default().yaw, Camera::default().pitch))]
    look: Option<[f64; 2]>,
    /// The kind of OpenGL context to ask for
    #[arg(long, default_value = "auto")]
    gl: Api,
    /// Leave these OpenGL features unused, so that their fallbacks run
    #[arg(long, value_name = "FEATURE,…", value_delimiter = ',')]
    without: Vec<Feature>,
    /// Replace files that skycube did not write, and read-only ones. An input is never replaced
    #[arg(long)]
    force: bool,
}

/// The first thing that the flag `name` bears on.
fn bearing(name: &str) -> Bearing {
    setting_flags::bearing(name).unwrap_or(match name {
        "sky" | "gl" | "without" => Bearing::PlainSky,
        "time-of-day" | "sun" => Bearing::LitSky,
        "split" | "look" => Bearing::Scene,
        _ => Bearing::Mesh,
    })
}

/// The shared flags that have an effect on one command.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The last thing that the command makes, if it makes a sky at all.
    pub makes: Option<Bearing>,
    /// Flags that bear on that and which the command ignores all the same, or the other way round.
    pub except: &'static [&'static str],
}

impl Scope {
    pub fn takes(self, name: &str) -> bool {
        let bears_on_it = self.makes.is_some_and(|last| bearing(name) <= last);
        if self.except.contains(&name) { !bears_on_it } else { bears_on_it }
    }
}

pub struct Flags {
    shorthands: Shorthands,
    matches: ArgMatches,
}

impl Flags {
    /// Every shared flag. Each may stand before the command or after it.
    pub fn arguments() -> Vec<clap::Arg> {
        let shorthands = Shorthands::augment_args(clap::Command::new(""));
        let all = shorthands.get_arguments().cloned().chain(setting_flags::arguments());
        let placed = all.map(|argument| {
            let title = match argument.get_long().unwrap_or_default() {
                "gl" | "without" => "OpenGL",
                name => heading(bearing(name)),
            };
            argument.global(true).help_heading(title).display_order(0)
        });
        placed.collect()
    }

    pub fn new(matches: ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { shorthands: Shorthands::from_arg_matches(&matches)?, matches })
    }

    /// The names of the shared flags that the user gave.
    pub fn given(&self) -> impl Iterator<Item = String> {
        let is_given = |argument: &clap::Arg| {
            self.matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        Self::arguments()
            .into_iter()
            .filter(is_given)
            .filter_map(|argument| argument.get_long().map(String::from))
    }

    /// Refuses a flag that would have no effect on `command`.
    pub fn keep_within(&self, scope: Scope, command: &str) -> Result<()> {
        match self.given().find(|name| !scope.takes(name)) {
            Some(name) => bail!("--{name} has no effect on {command}; leave it out"),
            None => Ok(()),
        }
    }

    /// Whether any of them says where the sun is.
    pub fn place_the_sun(&self) -> bool {
        self.shorthands.sun.is_some() || self.shorthands.time_of_day.is_some()
    }

    pub fn request(&self) -> Request {
        Request { api: self.shorthands.gl, without: self.shorthands.without.clone() }
    }

    /// The settings, and an output that spares every file that the flags or their scene name.
    pub fn read(&self) -> Result<(Settings, Output)> {
        self.read_over(Settings::default())
    }

    /// As [`read`](Self::read), for a command that has `defaults` of its own.
    pub fn read_over(&self, defaults: Settings) -> Result<(Settings, Output)> {
        let Shorthands { scene, sky, force, .. } = &self.shorthands;
        let mut settings = match scene {
            Some(path) => load_scene(path)?,
            None => defaults,
        };
        let named = [scene, sky].into_iter().filter_map(Option::as_deref);
        let output = Output::sparing(&settings.sky).also_sparing(named).forced(*force);
        self.shorthands.apply(&mut settings);
        setting_flags::apply(&mut settings, &self.matches)?;
        self.aim_outside(&mut settings)?;
        settings.validate()?;
        self.keep_to_one_sun(&settings)?;
        Ok((settings, output))
    }

    /// Lets `--look` orbit the outside view, and refuses that view's own flags without it.
    fn aim_outside(&self, settings: &mut Settings) -> Result<()> {
        let outside = &mut settings.outside;
        if !outside.shown {
            if let Some(name) = self.given().find(|name| name == "zoom" || name == "true-scale") {
                bail!("--{name} has no effect without --outside");
            }
        } else if self.shorthands.look.is_some() {
            outside.yaw = settings.camera.yaw;
            outside.pitch = settings.camera.pitch;
        }
        Ok(())
    }

    /// Refuses a flag for the real sun without a date, and one that puts the sun elsewhere with a date.
    fn keep_to_one_sun(&self, settings: &Settings) -> Result<()> {
        let (idle, state) = match settings.sky.date {
            Auto::Auto => (["place", "clock-rate"], "without"),
            Auto::Fixed(_) => (["sun", "time-of-day"], "with"),
        };
        match self.given().find(|name| idle.contains(&name.as_str())) {
            Some(name) => bail!("--{name} has no effect {state} --date"),
            None => Ok(()),
        }
    }
}

impl Shorthands {
    fn apply(&self, settings: &mut Settings) {
        let sky = &mut settings.sky;
        if let Some(preset) = self.preset {
            preset.apply(sky);
        }
        if let Some(image) = &self.sky {
            sky.show_only(image.clone().into());
        }
        if self.paper {
            sky.use_paper();
        }
        if let Some(hour) = self.time_of_day {
            sky.sun = Sun::at_hour(hour);
            sky.date = Auto::Auto;
        }
        if let Some([azimuth, elevation]) = self.sun {
            sky.sun = Sun { azimuth, elevation };
            sky.date = Auto::Auto;
        }
        if let Some([yaw, pitch]) = self.look {
            settings.camera = Camera { yaw: yaw % 360.0, pitch, ..settings.camera };
        }
        if self.split.is_some() {
            settings.compare.split = self.split;
        }
    }
}
