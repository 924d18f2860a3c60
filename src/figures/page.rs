//! The page that shows the figures. It needs nothing but the files beside it.

use super::curves::{Measured, degrees, three_figures};
use super::keypoints::spell_height;
use super::list::{FIGURES, Figure};
use super::material::Material;
use crate::mapping::{Mapping, keypoint_budget};
use crate::setting::Chosen;
use crate::sky::Viewer;
use glam::DVec3;
use html_escape::encode_safe;

pub(super) fn html(material: &Material) -> String {
    format!(
        include_str!("../../assets/figures.html"),
        figures = FIGURES.iter().map(figure).collect::<String>(),
        settings = settings(material),
        timing = encode_safe(&timing(material)),
        errors = errors(material),
    )
}

fn figure(figure: &Figure) -> String {
    let Figure { title, caption, .. } = figure;
    let png = figure.png();
    let svg = figure.svg();
    format!(
        "<figure><img src=\"{png}\" alt=\"{title}\"><figcaption><b>{title}.</b> {caption} \
         <a href=\"{png}\">PNG</a> <a href=\"{svg}\">SVG</a></figcaption></figure>\n"
    )
}

fn settings(material: &Material) -> String {
    let Material { sky, layer, density, .. } = material;
    let Viewer { position, altitude, time } = material.viewer;
    let keypoints = keypoint_budget(*density);
    let rows = [
        ("Image", layer.image.to_string()),
        (
            "Mapping",
            format!("the paper's, at density {density} with {keypoints} keypoints, and the image alone"),
        ),
        ("Middle row", spell_height(sky.grid.middle_row)),
        ("Top diagonals", sky.grid.top_diagonals.name().into()),
        ("Side diagonals", sky.grid.side_diagonals.name().into()),
        ("R/r", format!("{:.6}", sky.shell(layer, 0.0).ratio())),
        ("Cloud height", format!("{} m", layer.height)),
        ("Tile size", format!("{} m", layer.tile)),
        ("Face size", format!("{} pixels", sky.face_size())),
        ("Fill colour", material.cube_colour(DVec3::NEG_Z).to_string()),
        ("Viewer", format!("{} m east, {} m north, {altitude} m up, at {time} s", position.x, position.y)),
    ];
    rows.iter().map(|(name, value)| format!("<tr><th>{name}<td>{}\n", encode_safe(value))).collect()
}

fn timing(material: &Material) -> String {
    let exact: String = material.times.of(Mapping::Exact).map(three_figures).collect();
    let size = material.times.face_size;
    format!(
        "The time is that of one plain cube update on {}, with faces of {size}×{size}. The exact mapping has no error \
         and takes {exact} ms.",
        material.renderer
    )
}

/// A row for each density.
fn errors(material: &Material) -> String {
    let mut curves =
        material.curves.each().map(|(mapping, meshes)| meshes.iter().zip(material.times.of(mapping)));
    let paper = curves.next().expect("the paper's mesh has a curve");
    let ours = curves.next().expect("the adaptive mesh has a curve");
    let mut rows = String::new();
    for ((paper, paper_ms), (ours, our_ms)) in paper.zip(ours) {
        let gain = (paper.error.max_deg / ours.error.max_deg).floor();
        rows += &format!(
            "<tr><td>{}{}{}<td>{gain}×\n",
            paper.density,
            cells(paper, paper_ms),
            cells(ours, our_ms)
        );
    }
    rows
}

fn cells(mesh: &Measured, ms: f64) -> String {
    let max = degrees(mesh.error.max_deg);
    let rms = degrees(mesh.error.rms_deg);
    format!("<td>{}<td>{max}<td>{rms}<td>{}", mesh.keypoints, three_figures(ms))
}
