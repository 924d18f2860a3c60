//! Figures 1 and 6: the faces themselves.

use super::Material;
use super::canvas::{Align, Canvas, INK, WHITE, rectangle};
use crate::mapping::Face;
use crate::sky::{SkySettings, Viewer};
use glam::{DVec2, UVec2, Vec2};
use image::RgbImage;

/// What one picture of figure 6 shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The cloud image, m.
    Image,
    /// A face of the cube map.
    Face(Face),
    /// The top face after [travelling](travelled).
    Travelled,
}

/// Figure 6's pictures with their captions, and their columns and rows in a grid of four by two.
pub const FIGURE_6: [(Part, &str, [f32; 2]); 7] = [
    (Part::Image, "(a) image m", [0.0, 0.0]),
    (Part::Face(Face::SIDES[0]), "(b) west", [1.0, 0.0]),
    (Part::Face(Face::SIDES[1]), "(c) north", [2.0, 0.0]),
    (Part::Face(Face::SIDES[2]), "(d) east", [3.0, 0.0]),
    (Part::Face(Face::SIDES[3]), "(e) south", [0.5, 1.0]),
    (Part::Face(Face::Py), "(f) top", [1.5, 1.0]),
    (Part::Travelled, "(g) top, after travel", [2.5, 1.0]),
];

/// The viewer of figure 6 (g): far enough east for the clouds to cross a quarter of the top face.
pub fn travelled(sky: &SkySettings, viewer: Viewer) -> Viewer {
    let position = viewer.position + DVec2::X * (sky.layers[0].height - viewer.altitude) / 2.0;
    Viewer { position: position.min(DVec2::splat(Viewer::POSITION.max)), ..viewer }
}

/// Draws `faces` as a cross of squares `side` wide, and returns each face's corner.
pub(super) fn cross(canvas: &mut Canvas, faces: &[RgbImage; 6], corner: Vec2, side: f32) -> [Vec2; 6] {
    Face::ALL.map(|face| {
        canvas
            .framed(
                faces[face as usize].clone(),
                corner + UVec2::from(face.cross_cell()).as_vec2() * side,
                side,
            )
            .0
    })
}

pub(super) fn unfolded(material: &Material) -> Canvas {
    const SIDE: f32 = 380.0;
    let mut canvas = Canvas::new(1600, 1220);
    let corners = cross(&mut canvas, &material.faces, Vec2::splat(40.0), SIDE);
    for ((face, corner), axis) in Face::ALL.into_iter().zip(corners).zip(["+X", "−X", "+Y", "−Y", "+Z", "−Z"])
    {
        let at = corner + Vec2::new(SIDE / 2.0, SIDE - 36.0);
        canvas.polygon(&rectangle(at - Vec2::new(115.0, 20.0), Vec2::new(230.0, 40.0)), WHITE);
        canvas.text(&format!("{axis} {} ({})", face.heading(), face.name()), at, 24.0, Align::Centre, INK);
    }
    canvas
}

pub(super) fn results(material: &Material) -> Canvas {
    const SIDE: f32 = 370.0;
    let mut canvas = Canvas::new(1600, 900);
    for (part, caption, place) in FIGURE_6 {
        let corner = Vec2::splat(30.0) + Vec2::from(place) * Vec2::new(SIDE + 20.0, SIDE + 62.0);
        match part {
            Part::Image => canvas.framed(material.image.clone(), corner, SIDE),
            Part::Face(face) => canvas.framed(material.faces[face as usize].clone(), corner, SIDE),
            Part::Travelled => {
                canvas.framed(material.travelled_faces[Face::Py as usize].clone(), corner, SIDE)
            }
        };
        canvas.label(caption, corner + Vec2::new(SIDE / 2.0, SIDE + 26.0));
    }
    canvas
}
