//! A canvas as an SVG, with real text and lines, and its pictures inside it.

use super::{Align, Area, Canvas, DASH, Shape, WHITE};
use crate::files::encode_png;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{UVec2, Vec2};
use image::RgbImage;
use image::imageops::{self, FilterType};
use svg::node::element::path::Data;
use svg::node::element::{Circle, Image, Path, Rectangle, Text, Title};
use svg::{Document, Node};

/// The PNGs' font, and then one of much the same widths that most systems have.
const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";
/// A picture keeps up to this many of its pixels to the unit, or more at a larger scale.
const SHARPNESS: f32 = 2.0;
/// Points are written to this many parts of a unit.
const PRECISION: f32 = 100.0;

impl Canvas {
    /// The shapes as a document, whose pictures are sharp at `scale`.
    pub fn to_svg(&self, title: &str, scale: f32) -> Document {
        let Vec2 { x: width, y: height } = self.size;
        let mut document = Document::new()
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("width", width)
            .set("height", height)
            .set("viewBox", (0.0, 0.0, width, height))
            .set("font-family", FONTS)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .add(Title::new(title))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", WHITE.to_string()));
        for shape in &self.shapes {
            document.append(element(shape, scale));
        }
        document
    }
}

fn element(shape: &Shape, scale: f32) -> Box<dyn Node> {
    match *shape {
        Shape::Lines { ref lines, width, dashed, colour } => {
            let mut path = path_of(lines)
                .set("fill", "none")
                .set("stroke", colour.to_string())
                .set("stroke-width", width);
            if dashed {
                path.assign("stroke-dasharray", DASH);
            }
            path.into()
        }
        Shape::Polygon { ref points, colour } => {
            path_of(std::slice::from_ref(points)).set("fill", colour.to_string()).into()
        }
        Shape::Dot { at, radius, colour } => Circle::new()
            .set("cx", at.x)
            .set("cy", at.y)
            .set("r", radius)
            .set("fill", colour.to_string())
            .into(),
        Shape::Text { ref text, baseline, size, align, colour } => {
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            let placed = Text::new(text).set("x", baseline.x).set("y", baseline.y).set("text-anchor", anchor);
            placed.set("font-size", size).set("fill", colour.to_string()).into()
        }
        Shape::Picture { ref pixels, area } => picture(pixels, area, scale).into(),
    }
}

fn path_of(lines: &[Vec<Vec2>]) -> Path {
    let pair = |point: &Vec2| <(f32, f32)>::from((point * PRECISION).round() / PRECISION);
    let mut data = Data::new();
    for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
        data = data.move_to(pair(first));
        for point in rest {
            data = data.line_to(pair(point));
        }
    }
    Path::new().set("d", data)
}

fn picture(pixels: &RgbImage, area: Area, scale: f32) -> Image {
    let largest = (area.size * SHARPNESS.max(scale)).ceil().as_uvec2();
    let size = largest.clamp(UVec2::ONE, pixels.dimensions().into());
    let png = encode_png(&imageops::resize(pixels, size.x, size.y, FilterType::CatmullRom));
    Image::new()
        .set("x", area.corner.x)
        .set("y", area.corner.y)
        .set("width", area.size.x)
        .set("height", area.size.y)
        .set("preserveAspectRatio", "none")
        .set("xlink:href", format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}
