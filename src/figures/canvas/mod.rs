//! A white page to draw a figure on. It keeps shapes, which become either pixels or an SVG.
//!
//! Lengths are in the pixels of a PNG at scale 1, from the top left.

mod raster;
mod vector;

use crate::sky::Colour;
use glam::Vec2;
use image::RgbImage;

pub const INK: Colour = Colour([0x1c, 0x22, 0x2e]);
pub const GREY: Colour = Colour([0x66, 0x6e, 0x7c]);
pub const FAINT: Colour = Colour([0xd9, 0xde, 0xe6]);
pub const WHITE: Colour = Colour([0xff; 3]);
pub const RED: Colour = Colour([0xdc, 0x1e, 0x1e]);
pub const BLUE: Colour = Colour([0x1f, 0x66, 0xc8]);

/// The widths of lines.
pub const THIN: f32 = 1.5;
pub const MEDIUM: f32 = 2.0;
pub const THICK: f32 = 3.0;
/// The radius of a marked point.
pub const POINT: f32 = 7.0;
/// The em of each kind of text.
pub const SYMBOL: f32 = 30.0;
pub const TITLE: f32 = 28.0;
pub const LABEL: f32 = 24.0;
pub const NOTE: f32 = 21.0;
/// From one line of labels to the next.
pub const LEADING: f32 = 34.0;

/// The length of a dash, and of the gap after it.
const DASH: f32 = 8.0;
/// A text's baseline is this many ems below its middle.
const BASELINE: f32 = 0.36;
/// An arrow's head is this long, and this many line widths more.
const HEAD_LENGTH: f32 = 6.0;
const HEAD_WIDTHS: f32 = 5.0;
/// Half of the head's width, and how far its line reaches into it, as parts of its length.
const HEAD_SPREAD: f32 = 0.36;
const HEAD_OVERLAP: f32 = 0.2;

/// Which point of a text lies at the place given. All are halfway up it.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// An upright rectangle.
#[derive(Clone, Copy)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn square(corner: Vec2, side: f32) -> Self {
        Self { corner, size: Vec2::splat(side) }
    }

    /// The one with these opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { corner: a.min(b), size: (a - b).abs() }
    }

    /// The point at `part`, from (0, 0) at the top left to (1, 1).
    pub fn at(self, part: Vec2) -> Vec2 {
        self.corner + part * self.size
    }

    /// The point that is `gap` below the middle of the bottom edge.
    pub fn below(self, gap: f32) -> Vec2 {
        self.at(Vec2::new(0.5, 1.0)) + Vec2::Y * gap
    }

    /// The point that is `gap` above the middle of the top edge.
    pub fn above(self, gap: f32) -> Vec2 {
        self.at(Vec2::new(0.5, 0.0)) - Vec2::Y * gap
    }

    /// Its outline, ending where it starts.
    pub fn outline(self) -> [Vec2; 5] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO].map(|part| self.at(part))
    }
}

/// The points of `curve` from 0 to 1, in `steps`.
pub fn trace(steps: u32, curve: impl Fn(f64) -> Vec2) -> Vec<Vec2> {
    (0..=steps).map(|step| curve(f64::from(step) / f64::from(steps))).collect()
}

enum Shape {
    Lines { lines: Vec<Vec<Vec2>>, width: f32, dashed: bool, colour: Colour },
    Polygon { points: Vec<Vec2>, colour: Colour },
    Dot { at: Vec2, radius: f32, colour: Colour },
    Text { text: String, baseline: Vec2, size: f32, align: Align, colour: Colour },
    Picture { pixels: RgbImage, area: Area },
}

pub struct Canvas {
    size: Vec2,
    /// From the back to the front.
    shapes: Vec<Shape>,
}

impl Canvas {
    pub fn new(size: Vec2) -> Self {
        Self { size, shapes: Vec::new() }
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.lines(vec![points.into()], width, colour);
    }

    /// Many lines as one shape.
    pub fn lines(&mut self, lines: Vec<Vec<Vec2>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Lines { lines, width, dashed: false, colour });
    }

    pub fn dashed(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.shapes.push(Shape::Lines { lines: vec![points.into()], width, dashed: true, colour });
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let back = (from - to).normalize_or_zero() * (HEAD_LENGTH + HEAD_WIDTHS * width);
        let aside = HEAD_SPREAD * back.perp();
        self.line(&[from, to + (1.0 - HEAD_OVERLAP) * back], width, colour);
        self.polygon(&[to, to + back + aside, to + back - aside], colour);
    }

    pub fn polygon(&mut self, points: &[Vec2], colour: Colour) {
        self.shapes.push(Shape::Polygon { points: points.into(), colour });
    }

    pub fn dot(&mut self, at: Vec2, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Dot { at, radius, colour });
    }

    /// One line of text whose em is `size`.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, align: Align, colour: Colour) {
        let baseline = at + Vec2::Y * BASELINE * size;
        self.shapes.push(Shape::Text { text: text.into(), baseline, size, align, colour });
    }

    /// Centred text at the size of a label.
    pub fn label(&mut self, text: &str, at: Vec2) {
        self.text(text, at, LABEL, Align::Centre, INK);
    }

    /// Small, grey and centred text.
    pub fn note(&mut self, text: &str, at: Vec2) {
        self.text(text, at, NOTE, Align::Centre, GREY);
    }

    /// The centred name of a point or a line.
    pub fn symbol(&mut self, text: &str, at: Vec2, colour: Colour) {
        self.text(text, at, SYMBOL, Align::Centre, colour);
    }

    /// Stretches `pixels` over `area`.
    pub fn picture(&mut self, pixels: RgbImage, area: Area) {
        self.shapes.push(Shape::Picture { pixels, area });
    }

    /// Draws `pixels` with a thin frame, as large as fits in the middle of `room`, and returns where.
    pub fn framed(&mut self, pixels: &RgbImage, room: Area) -> Area {
        let shape = glam::UVec2::from(pixels.dimensions()).as_vec2();
        let size = shape * (room.size / shape).min_element();
        let area = Area { corner: room.corner + (room.size - size) / 2.0, size };
        self.picture(pixels.clone(), area);
        self.line(&area.outline(), THIN, INK);
        area
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_in_an_svg_is_never_markup() {
        let mut canvas = Canvas::new(Vec2::splat(10.0));
        canvas.label("<script>&</script>", Vec2::ZERO);
        let svg = canvas.to_svg("<b>", 1.0).to_string();
        assert!(svg.contains("&lt;script&gt;&amp;&lt;/script&gt;") && svg.contains("&lt;b&gt;"), "{svg}");
    }
}
