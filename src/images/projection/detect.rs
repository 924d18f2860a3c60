//! Telling a panorama, a fisheye and a cube from their outlines. The numbers are chosen by eye.

use super::lens::{Lens, Net};
use super::look::{grey, has_a_way_up};
use super::raster::Raster;
use crate::images::{Kind, Picture};
use crate::mapping::Face;
use crate::statistics::{mean, quantile, share};
use glam::{DVec2, Vec2, Vec3};
use std::ops::Range;

/// Proportions may be off by this part.
const SLACK: f32 = 0.02;
/// A frame is darker than this.
const FRAME_LEVEL: f32 = 0.07;

fn has_aspect(aspect: f32, wanted: f32) -> bool {
    (aspect / wanted - 1.0).abs() < SLACK
}

fn is_lit(colour: Vec3) -> bool {
    colour.max_element() > FRAME_LEVEL
}

/// How far `colours` are from their mean, on average.
fn spread(colours: &[Vec3]) -> f32 {
    let middle = colours.iter().sum::<Vec3>() / colours.len() as f32;
    mean(colours.iter().map(|colour| colour.distance(middle)))
}

/// A panorama closes on itself, and narrows to one point at its top and to another at its bottom. So does a map of the
/// world's clouds, but that is a mask, or has the same at both poles.
pub(super) fn is_equirect(picture: &Picture, small: &Raster<Vec3>) -> bool {
    /// A pole's row has at most this much of the spread of the rows that have most, and this much in any case.
    const PINCH: f32 = 0.5;
    const EVEN: f32 = 0.02;
    /// Those rows are the ones that this share of all rows is below.
    const WIDEST_SHARE: f32 = 0.9;
    if !has_aspect(picture.aspect(), 2.0) || picture.traits.kind == Kind::Alpha {
        return false;
    }
    if picture.origin.is_high_range && picture.traits.coloured {
        return true;
    }
    let spreads: Vec<f32> = small.values.chunks(small.width).map(spread).collect();
    let widest = quantile(spreads.iter().copied(), WIDEST_SHARE, |&spread| spread).unwrap_or(0.0);
    let is_pinched =
        [spreads[0], spreads[spreads.len() - 1]].iter().all(|&pole| pole < PINCH * widest + EVEN);
    let step = |left: usize| {
        mean((0..small.height).map(|y| small.get(left, y).distance(small.get((left + 1) % small.width, y))))
    };
    let closes = step(small.width - 1) < 2.0 * mean((0..small.width - 1).map(step)) + EVEN;
    is_pinched && closes && (picture.seams[1] || has_a_way_up(small)) && picture.traits.kind == Kind::Photo
}

/// Faces meet along the cube's edges.
pub(super) fn cube(picture: &Picture, small: &Raster<Vec3>) -> Option<Lens> {
    /// The step across an edge is at most this part of that to a place as far along the next one.
    const CONTINUITY: f32 = 0.45;
    const POINTS: u32 = 16;
    /// Just short of a face's edge and just past it, in half-widths from its middle.
    const INSIDE: f64 = 0.999;
    const OUTSIDE: f64 = 1.001;
    /// The cells that hold no face are of one colour, to within this.
    const BLANK: f32 = FRAME_LEVEL / 4.0;
    let net = Net::nearest(picture.aspect());
    let lens = Lens::cube(net, small.size().map(|side| side as u32 / 2));
    let colour = |face: Face, at: DVec2| {
        lens.place(face.direction(at).normalize().as_vec3()).map_or(Vec3::ZERO, |place| small.at(place))
    };
    let edges = Face::ALL
        .into_iter()
        .flat_map(|face| [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|outward| (face, outward)));
    let steps = |turned: fn(DVec2) -> DVec2| {
        mean(edges.clone().flat_map(|(face, outward)| {
            (0..POINTS).map(move |point| {
                let along = outward.perp() * (2.0 * (f64::from(point) + 0.5) / f64::from(POINTS) - 1.0);
                colour(face, INSIDE * outward + along)
                    .distance(colour(face, turned(OUTSIDE * outward + along)))
            })
        }))
    };
    let middle = |[x, y]: [u32; 2]| {
        (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::from(net.grid.map(|side| side as f32))
    };
    let cells = (0..net.grid[0]).flat_map(|x| (0..net.grid[1]).map(move |y| [x, y]));
    let unused: Vec<Vec3> =
        cells.filter(|cell| !net.cells.contains(cell)).map(|cell| small.at(middle(cell))).collect();
    let is_net = has_aspect(picture.aspect(), net.aspect()) && (unused.is_empty() || spread(&unused) < BLANK);
    (is_net && steps(|at| at) < CONTINUITY * steps(DVec2::perp))
        .then(|| Lens::cube(net, picture.pixels.dimensions().into()))
}

/// The circle around all that is not frame. It may be cut off by the picture's longer sides.
pub(super) fn circle(small: &Raster<Vec3>) -> Lens {
    /// A row or a column is in it if this share of it is lit, which a date in a corner is not.
    const LIT_SHARE: f32 = 0.12;
    let lit = small.map(is_lit);
    let extent = |count: usize, lit_share: &dyn Fn(usize) -> f32| {
        let inside: Vec<usize> = (0..count).filter(|&index| lit_share(index) > LIT_SHARE).collect();
        let start = inside.first().copied().unwrap_or(0);
        let end = inside.last().map_or(count, |&last| last + 1);
        [start as f32, end as f32]
    };
    let [left, right] = extent(lit.width, &|x| share((0..lit.height).map(|y| lit.get(x, y))));
    let [top, bottom] = extent(lit.height, &|y| share((0..lit.width).map(|x| lit.get(x, y))));
    let cells = Vec2::new(lit.width as f32, lit.height as f32);
    let diameter = (right - left).max(bottom - top);
    Lens::Fisheye {
        centre: Vec2::new(left + right, top + bottom) / 2.0 / cells,
        radius: diameter / 2.0 / cells,
    }
}

/// A fisheye is a large circle that is lit to its edge, in a dark frame.
pub(super) fn fisheye(small: &Raster<Vec3>) -> Option<Lens> {
    /// Parts of the picture, by their distance from the circle's centre in its radii.
    const MIDDLE: Range<f32> = 0.0..0.5;
    const DISC: Range<f32> = 0.0..0.8;
    const RIM: Range<f32> = 0.8..0.9;
    const FRAME: Range<f32> = 1.05..f32::MAX;
    /// A puff of cloud on black fades toward its rim, to less than this part of its middle.
    const FADED: f32 = 0.4;
    /// More than one cell in this many is frame.
    const CELLS_PER_FRAME_CELL: usize = 20;
    const MOST_LIT_IN_FRAME: f32 = 0.1;
    const LEAST_LIT_IN_DISC: f32 = 0.9;
    /// As a part of the picture's shorter side.
    const LEAST_RADIUS: f32 = 0.35;

    let lens @ Lens::Fisheye { centre, radius } = circle(small) else { return None };
    let cells = Raster::new(small.size(), |place| (((place - centre) / radius).length(), small.at(place)));
    let ring = |radii: Range<f32>| {
        cells.values.iter().filter(move |(distance, _)| radii.contains(distance)).map(|&(_, colour)| colour)
    };
    let has_edge = mean(ring(RIM).map(grey)) > FADED * mean(ring(MIDDLE).map(grey));
    let is_framed = ring(FRAME).count() > cells.values.len() / CELLS_PER_FRAME_CELL
        && share(ring(FRAME).map(is_lit)) < MOST_LIT_IN_FRAME;
    let is_filled = share(ring(DISC).map(is_lit)) > LEAST_LIT_IN_DISC;
    (radius.max_element() > LEAST_RADIUS && is_framed && is_filled && has_edge).then_some(lens)
}
