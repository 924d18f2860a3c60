//! The flags that every command shares, and how they become settings.

use crate::app::{Api, Request};
use crate::files::{Output, load_scene};
use crate::gl::Feature;
use crate::mapping::Mapping;
use crate::scene::{Camera, Sea, Settings, Source, Split, Travel};
use crate::sky::{Auto, Colour, Kind, Layer, Paint, Preset, Range, SkySettings, Sun, Wrap, parse_ratio};
use anyhow::Result;
use clap::ValueEnum;
use glam::DVec2;
use std::fmt::Display;
use std::path::PathBuf;

/// A flag's help, with the range and the default that the settings give it.
fn ranged(text: &str, range: Range, default: impl Display) -> String {
    format!("{text}; {} to {}{} [default: {default}]", range.min, range.max, range.unit)
}

fn both(pair: impl Into<[f64; 2]>) -> String {
    pair.into().map(|part| part.to_string()).join(",")
}

fn numbers(text: &str) -> Result<Vec<f64>, String> {
    text.split(',').map(|part| part.trim().parse().map_err(|_| format!("{part:?} is not a number"))).collect()
}

fn pair(text: &str) -> Result<DVec2, String> {
    <[f64; 2]>::try_from(numbers(text)?)
        .map(DVec2::from)
        .map_err(|_| "give two numbers with a comma between them".into())
}

fn position(text: &str) -> Result<(DVec2, Option<f64>), String> {
    match numbers(text)?[..] {
        [x, y] => Ok((DVec2::new(x, y), None)),
        [x, y, altitude] => Ok((DVec2::new(x, y), Some(altitude))),
        _ => Err("give two or three numbers with commas between them".into()),
    }
}

fn whole_or_auto(range: Range) -> impl Fn(&str) -> Result<Auto<u32>, String> + Clone {
    move |text| {
        text.parse().map_err(|_| format!("give auto, or a whole number from {} to {}", range.min, range.max))
    }
}

fn hour(text: &str) -> Result<f64, String> {
    let hours = match numbers(&text.replace(':', ","))?[..] {
        [hours] => hours,
        [hours, minutes] if text.contains(':') && (0.0..60.0).contains(&minutes) => hours + minutes / 60.0,
        _ => return Err("give a time such as 17:30 or 17.5".into()),
    };
    Sun::HOUR.check("", hours).map(|()| hours).map_err(|fault| fault.message)
}

fn split(text: &str) -> Result<Split, String> {
    let advice = || "give two of static, paper, adaptive and exact with a comma between them".to_owned();
    let (left, right) = text.split_once(',').ok_or_else(advice)?;
    let source = |name: &str| Source::from_str(name.trim(), true).map_err(|_| advice());
    Ok(Split { left: source(left)?, right: source(right)?, ..Split::default() })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sky")]
pub struct Flags {
    /// Take all settings from a scene file; other flags override it
    #[arg(long, global = true, value_name = "FILE.toml")]
    scene: Option<PathBuf>,
    /// Ready-made weather [default: fair]
    #[arg(long, global = true)]
    preset: Option<Preset>,
    /// Replace the built-in layers by this one image
    #[arg(long, global = true, value_name = "IMAGE")]
    pub sky: Option<PathBuf>,
    /// What the image's pixels mean [default: auto]
    #[arg(long, global = true)]
    kind: Option<Kind>,
    /// How the image is extended [default: auto]
    #[arg(long, global = true)]
    wrap: Option<Wrap>,
    #[arg(long, global = true, value_name = "M", allow_hyphen_values = true)]
    #[arg(help = ranged("The first layer's height", Layer::HEIGHT, Layer::default().height))]
    cloud_height: Option<f64>,
    #[arg(long, global = true, value_name = "M", allow_hyphen_values = true)]
    #[arg(help = ranged("The first image's width on the sky", Layer::TILE, Layer::default().tile))]
    tile: Option<f64>,
    #[arg(long, global = true, allow_hyphen_values = true)]
    #[arg(help = ranged("The first layer's cover, where 0.5 is the image's own", Layer::COVER, Layer::default().cover))]
    pub cover: Option<f64>,
    #[arg(long, global = true, value_name = "X,Y", allow_hyphen_values = true, value_parser = pair)]
    #[arg(help = ranged("Every layer's wind, east and north", Layer::WIND, both(Layer::default().wind) + " for the first"))]
    wind: Option<DVec2>,
    /// Put the sun where it is at this time, such as 17:30; it rises at 6 and sets at 18
    #[arg(long, global = true, value_name = "HOUR", allow_hyphen_values = true, value_parser = hour)]
    time_of_day: Option<f64>,
    #[arg(long, global = true, value_name = "AZIMUTH,ELEVATION", allow_hyphen_values = true, value_parser = pair)]
    #[arg(conflicts_with = "time_of_day")]
    #[arg(help = format!("Degrees clockwise from north, and above the horizon [default: {}]", both([Sun::default().azimuth, Sun::default().elevation])))]
    sun: Option<DVec2>,
    #[arg(long, global = true, allow_hyphen_values = true)]
    #[arg(help = ranged("How soon clouds fade with distance", SkySettings::HAZE, SkySettings::default().haze))]
    haze: Option<f64>,
    /// The colour below the horizon, as in CSS [default: auto, the sea's]
    #[arg(long, global = true, value_name = "COLOUR")]
    fill: Option<Auto<Colour>>,
    /// The image alone, as in the paper: no sun, haze, dither or anti-tiling
    #[arg(long, global = true)]
    plain: bool,

    /// How directions find their place in the image [default: adaptive]
    #[arg(long, global = true, help_heading = "Mapping")]
    mapping: Option<Mapping>,
    #[arg(long, global = true, help_heading = "Mapping", value_name = "N|auto", allow_hyphen_values = true)]
    #[arg(value_parser = whole_or_auto(SkySettings::DENSITY))]
    #[arg(help = ranged("Keypoint density; auto is 2 for paper, and for adaptive the least with error ≤ 45°/size", SkySettings::DENSITY, "auto"))]
    density: Option<Auto<u32>>,
    #[arg(long, global = true, help_heading = "Mapping", value_name = "PX", allow_hyphen_values = true)]
    #[arg(value_parser = whole_or_auto(SkySettings::SIZE))]
    #[arg(help = ranged("The width of a face", SkySettings::SIZE, format!("{} for bake and mesh; a view gets what suits it", SkySettings::DEFAULT_SIZE)))]
    pub size: Option<Auto<u32>>,
    #[arg(long, global = true, help_heading = "Mapping", allow_hyphen_values = true, value_parser = parse_ratio)]
    #[arg(help = ranged("R/r, the shell's radius over the planet's, as a fraction or a decimal", SkySettings::RATIO, "61/60"))]
    ratio: Option<f64>,
    /// Short for --mapping paper --density 2 --plain
    #[arg(long, global = true, help_heading = "Mapping")]
    paper: bool,
    /// What the mapping carries onto the cube [default: clouds]
    #[arg(long, global = true, help_heading = "Mapping")]
    paint: Option<Paint>,
    /// Draw the mesh and its keypoints over the sky
    #[arg(long, global = true, help_heading = "Mapping")]
    show_mesh: bool,
    /// Show two of static, paper, adaptive and exact side by side
    #[arg(long, global = true, help_heading = "Mapping", value_name = "LEFT,RIGHT", value_parser = split)]
    split: Option<Split>,

    /// Metres east, north and up [default: 0,0,0]
    #[arg(long, global = true, help_heading = "Viewer", value_name = "X,Y[,ALTITUDE]", allow_hyphen_values = true, value_parser = position)]
    position: Option<(DVec2, Option<f64>)>,
    #[arg(long, global = true, help_heading = "Viewer", value_name = "X,Y", allow_hyphen_values = true, value_parser = pair)]
    #[arg(help = ranged("Cruise east and north, in the window and between baked frames", Travel::VELOCITY, "0,0"))]
    velocity: Option<DVec2>,
    /// Seconds for which the wind has blown [default: 0]
    #[arg(long, global = true, help_heading = "Viewer", value_name = "S", allow_hyphen_values = true)]
    time: Option<f64>,
    #[arg(long, global = true, help_heading = "Viewer", value_name = "YAW,PITCH", allow_hyphen_values = true, value_parser = pair)]
    #[arg(help = format!("Degrees clockwise from north, and up [default: {}]", both([Camera::default().yaw, Camera::default().pitch])))]
    look: Option<DVec2>,
    #[arg(long, global = true, help_heading = "Viewer", allow_hyphen_values = true)]
    #[arg(help = ranged("The sea, from a mirror to rough", Sea::WAVES, Sea::default().waves))]
    waves: Option<f64>,

    /// The kind of context to ask for
    #[arg(long, global = true, help_heading = "OpenGL", default_value = "auto")]
    gl: Api,
    /// Leave these features unused, so that their fallbacks run
    #[arg(long, global = true, help_heading = "OpenGL", value_name = "FEATURE,…", value_delimiter = ',')]
    without: Vec<Feature>,
}

fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}

impl Flags {
    pub fn request(&self) -> Request {
        Request { api: self.gl, without: self.without.clone() }
    }

    /// An output that spares every file that these flags read.
    pub fn output(&self, settings: &Settings) -> Output {
        self.scene.iter().fold(Output::sparing(&settings.sky), |output, scene| output.also_sparing(scene))
    }

    /// The scene file or the defaults, then the preset, then the other flags.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = self.scene.as_deref().map(load_scene).transpose()?.unwrap_or_default();
        self.apply_to_sky(&mut settings.sky);
        let Settings { viewer, camera, compare, .. } = &mut settings;
        set(&mut viewer.position, self.position.map(|(position, _)| position));
        set(&mut viewer.altitude, self.position.and_then(|(_, altitude)| altitude));
        set(&mut viewer.time, self.time);
        set(camera, self.look.map(|look| Camera { yaw: look.x % 360.0, pitch: look.y, ..*camera }));
        set(&mut compare.paint, self.paint);
        set(&mut compare.split, self.split.map(Some));
        compare.mesh |= self.show_mesh;
        set(&mut settings.travel.velocity, self.velocity);
        set(&mut settings.sea.waves, self.waves);
        settings.validate()?;
        Ok(settings)
    }

    fn apply_to_sky(&self, sky: &mut SkySettings) {
        if let Some(preset) = self.preset {
            preset.apply(sky);
        }
        if let Some(image) = &self.sky {
            sky.show_only(image.clone().into());
        }
        if self.paper {
            sky.use_paper();
        }
        sky.plain |= self.plain;
        set(&mut sky.mapping, self.mapping);
        set(&mut sky.density, self.density);
        set(&mut sky.size, self.size);
        set(&mut sky.ratio, self.ratio);
        set(&mut sky.fill, self.fill);
        set(&mut sky.haze, self.haze);
        set(&mut sky.sun, self.time_of_day.map(Sun::at_hour));
        set(&mut sky.sun, self.sun.map(|sun| Sun { azimuth: sun.x, elevation: sun.y }));
        sky.layers.iter_mut().for_each(|layer| set(&mut layer.wind, self.wind));
        let first = &mut sky.layers[0];
        set(&mut first.kind, self.kind);
        set(&mut first.wrap, self.wrap);
        set(&mut first.height, self.cloud_height);
        set(&mut first.tile, self.tile);
        set(&mut first.cover, self.cover);
    }
}
