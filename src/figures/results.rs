//! Figures 1 and 6: the faces themselves.

use super::canvas::{Align, Area, Canvas, GREY, LABEL, LEADING, WHITE};
use super::material::{Faces, Material};
use crate::mapping::Face;
use glam::{UVec2, Vec2};

/// What one picture of figure 6 shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The cloud image, m.
    Image,
    /// A face of the cube map.
    Face(Face),
    /// The top face after [travelling](super::travelled).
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

/// Draws `faces` as a cross of squares `side` wide, and returns where each is.
pub(super) fn cross(canvas: &mut Canvas, faces: &Faces, corner: Vec2, side: f32) -> [Area; 6] {
    Face::ALL.map(|face| {
        let cell = UVec2::from(face.cross_cell()).as_vec2();
        canvas.framed(&faces[face as usize], Area::square(corner + cell * side, side))
    })
}

/// The way that a face lies in the paper's axes, where z is up.
fn axis_of(face: Face) -> String {
    let centre = face.basis().z_axis;
    let axis = centre.abs().max_position();
    let sign = if centre[axis] < 0.0 { '−' } else { '+' };
    format!("{sign}{}", ['x', 'y', 'z'][axis])
}

pub(super) fn unfolded(material: &Material) -> Canvas {
    const SIZE: Vec2 = Vec2::new(1600.0, 1220.0);
    const MARGIN: f32 = 40.0;
    const SIDE: f32 = 380.0;
    /// The white plate under a face's name, and how far its middle is above the face's bottom.
    const PLATE: Vec2 = Vec2::new(170.0, 40.0);
    const PLATE_RISE: f32 = 36.0;
    const KEY_START: Vec2 = Vec2::new(850.0, 1090.0);
    const KEY: [&str; 3] = [
        "The axes are the paper's, with z up.",
        "OpenGL's cube map has y up: its +Y face is",
        "the top, and its +Z face is the north.",
    ];
    let mut canvas = Canvas::new(SIZE);
    let areas = cross(&mut canvas, &material.faces, Vec2::splat(MARGIN), SIDE);
    for (face, area) in Face::ALL.into_iter().zip(areas) {
        let at = area.below(-PLATE_RISE);
        canvas.polygon(&Area { corner: at - PLATE / 2.0, size: PLATE }.outline(), WHITE);
        canvas.label(&format!("{} {}", axis_of(face), face.heading()), at);
    }
    for (row, line) in KEY.into_iter().enumerate() {
        canvas.text(line, KEY_START + Vec2::Y * LEADING * row as f32, LABEL, Align::Left, GREY);
    }
    canvas
}

pub(super) fn results(material: &Material) -> Canvas {
    const SIZE: Vec2 = Vec2::new(1600.0, 900.0);
    const MARGIN: f32 = 30.0;
    const SIDE: f32 = 370.0;
    /// From one picture to the next, across and down.
    const STEP: Vec2 = Vec2::new(390.0, 432.0);
    const CAPTION_GAP: f32 = 26.0;
    let mut canvas = Canvas::new(SIZE);
    for (part, caption, place) in FIGURE_6 {
        let room = Area::square(MARGIN + Vec2::from(place) * STEP, SIDE);
        let picture = match part {
            Part::Image => &material.image,
            Part::Face(face) => &material.faces[face as usize],
            Part::Travelled => &material.travelled_top,
        };
        canvas.framed(picture, room);
        canvas.label(caption, room.below(CAPTION_GAP));
    }
    canvas
}
