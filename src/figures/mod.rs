//! The paper's figures, reconstructed from its text and drawn from the real mesh, maths and OpenGL output, and
//! the measurements of its trade-off.

mod accuracy;
mod canvas;
mod curves;
mod equations;
mod keypoints;
mod list;
mod material;
mod meshes;
mod page;
mod pipeline;
mod plot;
mod reflection;
mod results;
mod section;
mod sweep;
pub mod timing;

pub use curves::{
    DENSITIES, ErrorCurves, KEYPOINT_TICKS, LogAxis, Measured, colour_of, degrees, keypoint_place,
    three_figures,
};
pub use material::{face_size, travelled};
pub use results::{FIGURE_6, Part};
pub use sweep::{Sweep, Timed, Times};

use crate::files::{encode_png, encode_svg};
use crate::gl::Gpu;
use crate::sky::{Images, SkySettings, Viewer};
use anyhow::Result;
use list::{FIGURES, Figure};
use material::Material;
use rayon::prelude::*;

/// How many figures there are.
pub const COUNT: usize = FIGURES.len();

const PAGE: &str = "index.html";

/// Draws every figure and the page that shows them, as file names and contents. The paper's mapping and plain
/// look replace those of `settings`, and an automatic density is the paper's. The PNGs are drawn at `scale`.
pub fn draw_all(
    gpu: &Gpu,
    settings: &SkySettings,
    viewer: Viewer,
    images: &Images,
    scale: f32,
) -> Result<Vec<(String, Vec<u8>)>> {
    let material = Material::new(gpu, settings, viewer, images, scale)?;
    let draw = |figure: &Figure| {
        let canvas = (figure.draw)(&material);
        let png = encode_png(&canvas.to_pixels(scale));
        let svg = encode_svg(&canvas.to_svg(figure.title, scale));
        [(figure.png(), png), (figure.svg(), svg)]
    };
    let mut files: Vec<_> = FIGURES.par_iter().flat_map_iter(draw).collect();
    files.push((PAGE.into(), page::html(&material).into_bytes()));
    Ok(files)
}

/// The names of the files that [`draw_all`] gives.
pub fn file_names() -> impl Iterator<Item = String> {
    FIGURES.iter().flat_map(|figure| [figure.png(), figure.svg()]).chain([PAGE.into()])
}
