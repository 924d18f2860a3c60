//! `skycube light`

use super::{Flags, Start, say};
use crate::sky::{Auto, Body, Light, Options, Sky, SkySettings};
use anyhow::Result;
use serde_json::json;

/// The flags that bear on a lit sky and not on its light.
pub const IGNORED: &[&str] = &[
    "mapping",
    "density",
    "middle-row",
    "top-diagonals",
    "side-diagonals",
    "size",
    "paint",
    "velocity",
    "force",
];

#[derive(clap::Args)]
#[command(after_help = "Example: skycube light --date 2027-06-21T18:00:00Z --place 51.5,-0.1")]
pub struct Args {
    /// Print JSON, with the ambient light as nine spherical harmonics too
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let start = Start::new(flags.read()?.0, flags)?;
    // The light is worked out on the CPU, so the smallest cube map will do.
    let volume = start.settings.sky.volume.when_still(start.context.gpu().caps());
    let settings = SkySettings { size: Auto::Fixed(1), volume, ..start.settings.sky.clone() };
    let mut sky = Sky::new(start.context.gpu(), &settings, &start.images, Options::default())?;
    sky.update(&start.settings.sky_viewer())?;
    let light = sky.light();
    if args.json { say(as_json(&light)) } else { say(as_table(&light)) }
}

fn as_json(light: &Light) -> serde_json::Value {
    let body = |body: &Body| {
        json!({
            "azimuth": body.azimuth(),
            "elevation": body.elevation(),
            "lux": body.lux,
            "colour": body.colour.to_array(),
            "visibility": body.visibility,
        })
    };
    let mut moon = body(&light.moon);
    moon["lit_fraction"] = light.moon_lit_fraction.into();
    json!({
        "sun": body(&light.sun),
        "moon": moon,
        "sky_lux": light.sky_lux,
        "nits_per_unit": light.nits_per_unit,
        "ambient_sh9": light.ambient_sh9.map(|coefficient| coefficient.to_array()),
    })
}

/// To three significant figures, or all of its whole ones.
fn rounded(value: f32) -> String {
    let places = if value > 0.0 { (2.0 - value.log10().floor()).clamp(0.0, 8.0) as usize } else { 0 };
    format!("{value:.places$}")
}

pub fn unit(light: &Light) -> String {
    format!("1 in an HDR cube map is {} cd/m²", rounded(light.nits_per_unit))
}

fn as_table(light: &Light) -> String {
    let body = |body: &Body| {
        let through = 100.0 * body.visibility;
        let place = format!("azimuth {:.2}°, elevation {:.2}°", body.azimuth(), body.elevation());
        format!("{place}, {} lux, {through:.0}% through the clouds", rounded(body.lux))
    };
    let lines = [
        format!("sun   {}", body(&light.sun)),
        format!("moon  {}, {:.0}% lit", body(&light.moon), 100.0 * light.moon_lit_fraction),
        format!("sky   {} lux on a level surface", rounded(light.sky_lux)),
        format!("unit  {}", unit(light)),
    ];
    lines.join("\n")
}
