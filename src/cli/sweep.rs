//! `skycube sweep`

use super::{Flags, Start, say};
use crate::figures::timing::{Effort, FACE_SIZE};
use crate::figures::{Measured, Sweep, Timed, degrees, three_figures};
use crate::mapping::{MAX_DENSITY, Mapping, MeshError};
use anyhow::Result;
use std::time::Duration;

const EFFORT: Effort = Effort { rounds: 3, turn_samples: 12, turn_time: Duration::from_millis(80) };
/// The memory for each texel of one face, when the cube map is read back as floats.
const READ_BYTES: u64 = 100;
const CSV_HEADER: &str = "mapping,density,keypoints,triangles,max_error_deg,rms_error_deg,update_ms";
const TABLE_HEADER: [&str; 7] =
    ["mapping", "density", "keypoints", "triangles", "max error", "RMS error", "update ms"];
const COLUMN_WIDTH: usize = 12;

#[derive(clap::Args)]
#[command(after_help = format!("The time is the median of the plain cube update, as in bench. Faces are {FACE_SIZE} wide unless \
    --size says otherwise. Example: skycube sweep --densities 2,8,32 --middle-row 0 --csv"))]
pub struct Args {
    /// The densities to measure both meshes at
    #[arg(long, value_name = "N,…", default_value = "1,2,4,8", allow_hyphen_values = true)]
    #[arg(value_delimiter = ',', value_parser = density)]
    densities: Vec<u32>,
    /// Print CSV. The exact mapping has one row, with density 0
    #[arg(long)]
    csv: bool,
}

fn density(text: &str) -> Result<u32, String> {
    let density = text.trim().parse().ok().filter(|density| (1..=MAX_DENSITY).contains(density));
    density.ok_or_else(|| format!("give whole numbers from 1 to {MAX_DENSITY}, with commas between them"))
}

pub fn run(args: &Args, flags: &Flags) -> Result<()> {
    let (mut settings, _) = flags.read()?;
    settings.sky.check_meshed(&settings.viewer)?;
    settings.sky = Sweep::subject(&settings.sky);
    let start = Start::new(settings, flags)?;
    let gpu = start.context.gpu();
    let sky = &start.settings.sky;
    let viewer = start.settings.viewer;
    let size = sky.face_size();
    start.ensure_memory(
        &format!("timing faces of {size}×{size}"),
        READ_BYTES * u64::from(size).pow(2),
        1,
        size,
    )?;

    let mut sweep = Sweep::new(gpu, sky, &start.images, viewer, &args.densities, EFFORT)?;
    sweep.witnessed = true;
    let times = sweep.finish(gpu, &start.images)?;
    gpu.check()?;

    let shell = sky.shell(&sky.first_layer(), viewer.altitude);
    let mut lines = Vec::new();
    if args.csv {
        lines.push(CSV_HEADER.into());
    } else {
        lines.push(gpu.caps().renderer.clone());
        lines.push(format!("Faces of {size}×{size}, R/r = {:.6}\n", shell.ratio()));
        lines.push(columns(TABLE_HEADER.map(String::from)));
    }
    for case in times.cases {
        let mesh = Measured::new(case.mapping, shell, case.density, sky.grid);
        lines.push(if args.csv { csv_row(case, mesh) } else { table_row(case, mesh) });
    }
    say(lines.join("\n"))
}

fn csv_row(case: Timed, mesh: Measured) -> String {
    let Measured { density, keypoints, triangles, error: MeshError { max_deg, rms_deg } } = mesh;
    format!("{},{density},{keypoints},{triangles},{max_deg},{rms_deg},{:.4}", case.mapping.name(), case.ms)
}

fn table_row(case: Timed, mesh: Measured) -> String {
    let count = |number: usize| if case.mapping == Mapping::Exact { "-".into() } else { number.to_string() };
    columns([
        case.mapping.name().into(),
        count(mesh.density as usize),
        count(mesh.keypoints),
        count(mesh.triangles),
        degrees(mesh.error.max_deg),
        degrees(mesh.error.rms_deg),
        three_figures(case.ms),
    ])
}

fn columns([name, numbers @ ..]: [String; 7]) -> String {
    let numbers = numbers.map(|number| format!("{number:>COLUMN_WIDTH$}")).concat();
    format!("{name:<8}{numbers}")
}
