//! A canvas as anti-aliased pixels.

use super::{Align, Area, Canvas, DASH, Shape};
use crate::sky::Colour;
use ab_glyph::{Font, FontRef, OutlineCurve};
use glam::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbImage, RgbaImage};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke,
    StrokeDash, Transform,
};

impl Canvas {
    /// Paints the shapes with `scale` pixels to the unit.
    pub fn to_pixels(&self, scale: f32) -> RgbImage {
        let size = (self.size * scale).round().as_uvec2();
        let mut pixmap = Pixmap::new(size.x, size.y).expect("figures have a size");
        pixmap.fill(tiny_skia::Color::WHITE);
        for shape in &self.shapes {
            draw(&mut pixmap, shape, scale);
        }
        let pixels = RgbaImage::from_raw(size.x, size.y, pixmap.take()).expect("a pixmap is RGBA8");
        DynamicImage::from(pixels).into_rgb8()
    }
}

fn draw(pixmap: &mut Pixmap, shape: &Shape, scale: f32) {
    let transform = Transform::from_scale(scale, scale);
    let mut fill = |path: Option<Path>, colour| {
        if let Some(path) = path {
            pixmap.fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
        }
    };
    match *shape {
        Shape::Polygon { ref points, colour } => fill(path_of(std::slice::from_ref(points)), colour),
        Shape::Dot { at, radius, colour } => fill(PathBuilder::from_circle(at.x, at.y, radius), colour),
        Shape::Text { ref text, baseline, size, align, colour } => {
            fill(glyphs(text, baseline, size, align), colour)
        }
        Shape::Lines { ref lines, width, dashed, colour } => {
            let dash = if dashed { StrokeDash::new(vec![DASH; 2], 0.0) } else { None };
            let stroke = Stroke {
                width,
                dash,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            if let Some(path) = path_of(lines) {
                pixmap.stroke_path(&path, &paint(colour), &stroke, transform, None);
            }
        }
        Shape::Picture { ref pixels, area } => paste(pixmap, pixels, area, scale),
    }
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn path_of(lines: &[Vec<Vec2>]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
        builder.move_to(first.x, first.y);
        for point in rest {
            builder.line_to(point.x, point.y);
        }
    }
    builder.finish()
}

/// Resamples a picture once, to the very pixels that it covers.
fn paste(pixmap: &mut Pixmap, pixels: &RgbImage, area: Area, scale: f32) {
    let start = (area.corner * scale).round();
    let end = (area.at(Vec2::ONE) * scale).round();
    let size = (end - start).as_uvec2().max(UVec2::ONE);
    let resized =
        DynamicImage::from(imageops::resize(pixels, size.x, size.y, FilterType::CatmullRom)).into_rgba8();
    let source = PixmapRef::from_bytes(&resized, size.x, size.y).expect("the picture has pixels");
    let start = start.as_ivec2();
    pixmap.draw_pixmap(start.x, start.y, source, &PixmapPaint::default(), Transform::identity(), None);
}

/// The outlines of one line of text.
fn glyphs(text: &str, baseline: Vec2, size: f32, align: Align) -> Option<Path> {
    let font = FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid");
    let scale = size / font.units_per_em()?;
    let glyphs: Vec<_> = text.chars().map(|character| font.glyph_id(character)).collect();
    let width: f32 = glyphs.iter().map(|&glyph| scale * font.h_advance_unscaled(glyph)).sum();
    let lead = match align {
        Align::Left => 0.0,
        Align::Centre => width / 2.0,
        Align::Right => width,
    };
    let mut pen = baseline - Vec2::X * lead;
    let mut builder = PathBuilder::new();
    for glyph in glyphs {
        let place = |point: ab_glyph::Point| pen + Vec2::new(point.x, -point.y) * scale;
        for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
            // TrueType has no cubic curves.
            let points = match curve {
                OutlineCurve::Line(from, to) => [from, from, to],
                OutlineCurve::Quad(from, control, to) | OutlineCurve::Cubic(from, control, _, to) => {
                    [from, control, to]
                }
            };
            let [from, control, to] = points.map(place);
            let continues = builder.last_point().is_some_and(|last| Vec2::new(last.x, last.y) == from);
            if !continues {
                builder.move_to(from.x, from.y);
            }
            builder.quad_to(control.x, control.y, to.x, to.y);
        }
        pen.x += scale * font.h_advance_unscaled(glyph);
    }
    builder.finish()
}
