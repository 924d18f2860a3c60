//! A white page to draw a figure on, anti-aliased, in pixels from the top left.

use crate::sky::Colour;
use ab_glyph::{Font, FontRef, OutlineCurve};
use glam::Vec2;
use image::{DynamicImage, RgbImage, RgbaImage};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke,
    StrokeDash, Transform,
};

pub const INK: Colour = Colour([0x1c, 0x22, 0x2e]);
pub const GREY: Colour = Colour([0x78, 0x80, 0x8e]);
pub const FAINT: Colour = Colour([0xd9, 0xde, 0xe6]);
pub const WHITE: Colour = Colour([0xff; 3]);
pub const RED: Colour = Colour([0xdc, 0x1e, 0x1e]);
pub const BLUE: Colour = Colour([0x1f, 0x66, 0xc8]);

/// Which point of a text lies at the place given. All are halfway up it.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas {
    pixmap: Pixmap,
    font: FontRef<'static>,
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn path(points: &[Vec2]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    builder.move_to(points.first()?.x, points[0].y);
    points[1..].iter().for_each(|point| builder.line_to(point.x, point.y));
    builder.finish()
}

/// The outline of a rectangle, ending where it starts.
pub fn rectangle(corner: Vec2, size: Vec2) -> [Vec2; 5] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO].map(|part| corner + part * size)
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        let mut pixmap = Pixmap::new(width, height).expect("figures have a size");
        pixmap.fill(tiny_skia::Color::WHITE);
        Self {
            pixmap,
            font: FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid"),
        }
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.stroke(points, width, colour, None);
    }

    pub fn dashed(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.stroke(points, width, colour, StrokeDash::new(vec![8.0, 8.0], 0.0));
    }

    fn stroke(&mut self, points: &[Vec2], width: f32, colour: Colour, dash: Option<StrokeDash>) {
        let stroke =
            Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path(points) {
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let back = (from - to).normalize_or_zero() * (5.0 * width + 6.0);
        self.line(&[from, to + 0.8 * back], width, colour);
        self.polygon(&[to, to + back + 0.36 * back.perp(), to + back - 0.36 * back.perp()], colour);
    }

    pub fn polygon(&mut self, points: &[Vec2], colour: Colour) {
        self.fill(path(points), colour);
    }

    pub fn dot(&mut self, at: Vec2, radius: f32, colour: Colour) {
        self.fill(PathBuilder::from_circle(at.x, at.y, radius), colour);
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    /// One line of text whose em is `size`.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, align: Align, colour: Colour) {
        let scale = size / self.font.units_per_em().unwrap_or(2048.0);
        let glyphs = || text.chars().map(|character| self.font.glyph_id(character));
        let width = scale * glyphs().map(|glyph| self.font.h_advance_unscaled(glyph)).sum::<f32>();
        let (mut pen, mut builder) =
            (at + Vec2::new(-width * f32::from(align as u8) / 2.0, 0.36 * size), PathBuilder::new());
        for glyph in glyphs() {
            let place = |point: ab_glyph::Point| pen + Vec2::new(point.x, -point.y) * scale;
            for curve in self.font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
                // TrueType has no cubic curves.
                let [from, control, to] = match curve {
                    OutlineCurve::Line(from, to) => [from, from, to],
                    OutlineCurve::Quad(from, control, to) | OutlineCurve::Cubic(from, control, _, to) => {
                        [from, control, to]
                    }
                }
                .map(place);
                if builder.last_point().is_none_or(|last| (last.x, last.y) != (from.x, from.y)) {
                    builder.move_to(from.x, from.y);
                }
                builder.quad_to(control.x, control.y, to.x, to.y);
            }
            pen.x += scale * self.font.h_advance_unscaled(glyph);
        }
        self.fill(builder.finish(), colour);
    }

    /// Centred text at the size of a label.
    pub fn label(&mut self, text: &str, at: Vec2) {
        self.text(text, at, 24.0, Align::Centre, INK);
    }

    /// Draws `image`, as large as fits, in the middle of a square, and returns its corner and size.
    pub fn image(&mut self, image: impl Into<DynamicImage>, corner: Vec2, side: f32) -> (Vec2, Vec2) {
        let resized = image
            .into()
            .resize(side as u32, side as u32, image::imageops::FilterType::CatmullRom)
            .into_rgba8();
        let size = Vec2::new(resized.width() as f32, resized.height() as f32);
        let corner = (corner + (side - size) / 2.0).round();
        if let Some(pixels) = PixmapRef::from_bytes(&resized, resized.width(), resized.height()) {
            self.pixmap.draw_pixmap(
                corner.x as i32,
                corner.y as i32,
                pixels,
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        }
        (corner, size)
    }

    /// As [`image`](Self::image), with a thin frame.
    pub fn framed(&mut self, image: impl Into<DynamicImage>, corner: Vec2, side: f32) -> (Vec2, Vec2) {
        let (corner, size) = self.image(image, corner, side);
        self.line(&rectangle(corner, size), 1.5, INK);
        (corner, size)
    }

    pub fn finish(self) -> RgbImage {
        let pixels = RgbaImage::from_raw(self.pixmap.width(), self.pixmap.height(), self.pixmap.take());
        DynamicImage::from(pixels.expect("a pixmap is RGBA8")).into_rgb8()
    }
}
