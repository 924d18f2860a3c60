//! The page that shows the figures. It needs nothing but the files beside it.

use super::{FIGURES, Material, Measured, degrees};
use crate::sky::{Colour, Light};
use html_escape::encode_safe;

pub(super) fn html(material: &Material) -> String {
    let figures: String = FIGURES
        .iter()
        .map(|figure| {
            let (file, title, caption) = (figure.file, figure.title, figure.caption);
            format!("<figure><img src=\"{file}\" alt=\"{title}\"><figcaption><b>{title}.</b> {caption}</figcaption></figure>\n")
        })
        .collect();

    let (sky, layer, viewer) = (&material.sky, &material.sky.layers[0], material.viewer);
    let settings = [
        ("Image", layer.image.to_string()),
        ("Mapping", "the paper's 25 keypoints, with the image alone".into()),
        ("R/r", format!("{:.6}", sky.ratio)),
        ("Cloud height", format!("{} m", layer.height)),
        ("Tile size", format!("{} m", layer.tile)),
        ("Face size", format!("{} pixels", sky.face_size())),
        ("Fill colour", Colour::from_vec3(Light::of(sky).fill).to_string()),
        (
            "Viewer",
            format!(
                "{} m east, {} m north, {} m up, at {} s",
                viewer.position.x, viewer.position.y, viewer.altitude, viewer.time
            ),
        ),
    ];
    let settings: String =
        settings.iter().map(|(name, value)| format!("<tr><th>{name}<td>{}\n", encode_safe(value))).collect();

    let curves: Vec<&[Measured]> = material.curves.each().map(|(_, points)| points).collect();
    let cells = |mesh: &Measured| {
        format!(
            "<td>{}<td>{}<td>{}",
            mesh.keypoints,
            degrees(mesh.error.max_deg),
            degrees(mesh.error.rms_deg)
        )
    };
    let row = |(paper, ours): (&Measured, &Measured)| {
        format!(
            "<tr><td>{}{}{}<td>{:.0}×\n",
            paper.density,
            cells(paper),
            cells(ours),
            paper.error.max_deg / ours.error.max_deg
        )
    };
    let errors: String = curves[0].iter().zip(curves[1]).map(row).collect();
    format!(
        include_str!("../../assets/figures.html"),
        figures = figures,
        settings = settings,
        errors = errors
    )
}
