//! `skycube mesh`

use super::{Flags, say};
use crate::figures::degrees;
use crate::mapping::{Keypoint, Mapping, PAPER_RATIO};
use crate::sky::Ratio;
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Example: skycube mesh --mapping paper --density 8 --ratio 9/8")]
pub struct Args {
    /// Print JSON, with each triangle as three [px, py, pz, gx, gy] in cloud heights above the viewer
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    keypoints: usize,
    max_error_deg: f64,
    rms_error_deg: f64,
    density: u32,
    /// R/r as the viewer sees it, which altitude lowers.
    ratio: f64,
    triangles: Vec<[[f64; 5]; 3]>,
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let (mut settings, _) = flags.read()?;
    settings.sky.check_meshed(&settings.viewer)?;
    settings.sky.ratio = settings.sky.ratio.or(Ratio::Fixed(PAPER_RATIO));
    if settings.sky.layers.is_empty() {
        // The ratio is that of the lowest layer, so there must be one.
        settings.sky.layers.push(settings.sky.first_layer());
    }
    let choice = settings.sky.mesh_choice(&settings.sky.first_layer(), settings.viewer.altitude);
    let density = choice.density();
    let ratio = choice.shell.ratio();
    let mesh = choice.mapping.mesh(choice.shell, density, choice.grid);
    let error = mesh.error(choice.shell);
    let keypoints = mesh.keypoints.len();
    if args.json {
        let row = |Keypoint { position: p, ground: g }| [p.x, p.y, p.z, g.x, g.y];
        let triangles = mesh.triangles.iter().map(|&triangle| mesh.corners(triangle).map(row)).collect();

        say(serde_json::to_string(&Report {
            keypoints,
            max_error_deg: error.max_deg,
            rms_error_deg: error.rms_deg,
            density,
            ratio,
            triangles,
        })?)
    } else if choice.mapping == Mapping::Exact {
        say("The exact mapping has no keypoints and no error: it is solved for each pixel.")
    } else {
        say(format!(
            "mapping    {}\nR/r        {ratio:.6}\ndensity    {density}\nkeypoints  {keypoints}\ntriangles  {}\nmax error  {}\nRMS error  {}",
            choice.mapping.name(),
            mesh.triangles.len(),
            degrees(error.max_deg),
            degrees(error.rms_deg),
        ))
    }
}
