//! `skycube bench`

mod baseline;
mod conditions;
mod flight;
mod host;
mod light;

use super::{Flags, Start, say};
use crate::figures::timing::{Effort, FACE_SIZE, Timer, witness_of};
use crate::gl::Feature;
use crate::mapping::{MAX_DENSITY, Mapping};
use crate::sky::{Auto, Options, Sky, SkySettings, Viewer, Volume};
use anyhow::{Result, bail};
use baseline::Baseline;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

/// How many cube maps the cases hold between them.
const CUBES: u64 = 19;
const EFFORT: Effort = Effort { rounds: 5, turn_samples: 24, turn_time: Duration::from_millis(250) };

#[derive(clap::Args)]
#[command(after_help = format!("Faces are {FACE_SIZE} wide unless --size says otherwise. Example: skycube bench --sky photo.jpg --json"))]
pub struct Args {
    /// Print JSON: the renderer, the settings, and each case's median in milliseconds
    #[arg(long)]
    json: bool,
    /// Run only these cases
    #[arg(long, value_name = "CASE,…", value_delimiter = ',')]
    only: Vec<String>,
}

/// Runs one sample for a viewer. If the flag is set it also returns a witness: pixels that travel must change.
type Sample<'a> = Box<dyn FnMut(Viewer, bool) -> Result<Option<Vec<u8>>> + 'a>;

struct Case<'a> {
    name: &'static str,
    about: &'static str,
    /// How many frames a sample has. The time is that of one.
    frames: u32,
    sample: Sample<'a>,
}

impl<'a> Case<'a> {
    fn new(name: &'static str, about: &'static str, sample: Sample<'a>) -> Self {
        Self { name, about, frames: 1, sample }
    }
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let (settings, _) = flags.read()?;
    settings.sky.check_meshed(&settings.viewer)?;
    let start = Start::new(settings, flags)?;
    let size = start.settings.sky.size.fixed().unwrap_or(FACE_SIZE);
    start.ensure_memory(&format!("timing faces of {size}×{size}"), 0, CUBES, size)?;
    let gpu = start.context.gpu();
    let mut cases = cases(&start)?;
    let known: Vec<_> = cases.iter().map(|case| case.name).collect();
    if let Some(name) = args.only.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no case {name}; the cases are {}", known.join(", "));
    }
    cases.retain(|case| args.only.is_empty() || args.only.iter().any(|name| name == case.name));
    let names = cases.iter().map(|case| case.name.to_owned()).collect();
    let mut timer = Timer::new(names, EFFORT, start.settings.viewer);
    while !timer.is_done() {
        timer.step(gpu, |case, viewer, witness| (cases[case].sample)(viewer, witness))?;
    }
    gpu.check()?;

    let medians = cases
        .iter()
        .zip(timer.medians())
        .map(|(case, ms)| (case.name, case.about, ms / f64::from(case.frames)));
    let renderer = &gpu.caps().renderer;
    if args.json {
        let ms: BTreeMap<_, _> = medians.map(|(name, _, ms)| (name, (ms * 1e4).round() / 1e4)).collect();
        let settings = conditions::describe(&start.settings, size);
        say(serde_json::json!({ "renderer": renderer, "settings": settings, "ms": ms }))
    } else {
        let rows: Vec<_> = medians.map(|(name, about, ms)| format!("{name:<16}{ms:>9.3}  {about}")).collect();
        say(format!("{renderer}\n\n{:<16}{:>9}\n{}", "case", "median ms", rows.join("\n")))
    }
}

fn cases(start: &Start) -> Result<Vec<Case<'_>>> {
    let gpu = start.context.gpu();
    let images = &start.images;
    let size = Auto::Fixed(start.settings.sky.size.fixed().unwrap_or(FACE_SIZE));
    let lit = SkySettings { size, volume: Volume::Off, ..start.settings.sky.clone() };
    let plain =
        |mapping| SkySettings { mapping, plain: true, layers: vec![lit.first_layer()], ..lit.clone() };
    let cube = |settings: &SkySettings, smallest_mip, baseline: Option<Baseline>| -> Result<Sample> {
        let mut sky = Sky::new(gpu, settings, images, Options { smallest_mip, ..Options::default() })?;
        Ok(Box::new(move |viewer, witness| {
            match baseline {
                Some(baseline) => baseline(gpu, &sky, &viewer)?,
                None => sky.redraw(&viewer)?,
            }
            Ok(witness.then(|| witness_of(&sky)))
        }))
    };

    let ours = plain(Mapping::default());
    let choice = ours.mesh_choice(&ours.first_layer(), start.settings.viewer.altitude);
    let cpu = |work: Box<dyn Fn()>| -> Sample {
        Box::new(move |_, _| {
            work();
            Ok(None)
        })
    };
    let densest = move || choice.mapping.mesh(choice.shell, MAX_DENSITY, choice.grid);
    let measured = densest();
    let rows = [
        ("update", "move, and redraw the plain sky", cube(&ours, None, None)?),
        ("update-mips", "the same, with every mip level", cube(&ours, Some(1), None)?),
        ("update-paper", "update with the paper's mapping", cube(&plain(Mapping::Paper), None, None)?),
        ("update-exact", "update with the exact mapping", cube(&plain(Mapping::Exact), None, None)?),
        ("update-lit", "update with the sun, haze and every layer, flat", cube(&lit, None, None)?),
        (
            "six-pass",
            "the textbook way: clear and shade six faces per pixel",
            cube(&plain(Mapping::Exact), None, Some(baseline::six_pass))?,
        ),
        (
            "flat-fill",
            "the floor: the pixels of update in one colour",
            cube(&plain(Mapping::Exact), None, Some(baseline::flat_fill))?,
        ),
        (
            "mesh",
            "choose the density and build the adaptive mesh (CPU)",
            cpu(Box::new(move || drop(black_box(choice.build())))),
        ),
        ("mesh-128", "build it at density 128 (CPU)", cpu(Box::new(move || drop(black_box(densest()))))),
        (
            "error-128",
            "measure that mesh's error (CPU)",
            cpu(Box::new(move || _ = black_box(measured.error(choice.shell)))),
        ),
    ];
    let cases = rows.into_iter().map(|(name, about, sample)| Case::new(name, about, sample));
    let raised = SkySettings { volume: Volume::On, ..lit.clone() };
    let volume = gpu.caps().has(Feature::Volume).then(|| cube(&raised, None, None)).transpose()?;
    let volume = volume.map(|sample| Case::new("update-volume", "update-lit with volume", sample));
    Ok(cases
        .chain(flight::cases(start, size)?)
        .chain(volume)
        .chain(light::cases(start, &lit)?)
        .chain(host::cases(start, &lit)?)
        .collect())
}
