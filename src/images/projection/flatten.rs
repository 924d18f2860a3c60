//! The paper's mapping run backward: from a view of the sky to the image m that gives it.

use super::gradient::{Gradient, Sample};
use super::lens::Lens;
use super::patchwork::Patchwork;
use super::raster::Raster;
use super::sun::Sun;
use super::view::View;
use crate::images::{Air, Laying, to_byte};
use crate::mapping::weather;
use crate::statistics::mean;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use image::RgbaImage;
use rayon::prelude::*;

/// The image's side, in pixels.
const SIDES: [u32; 2] = [256, 2048];
/// The cells in which its directions are solved, and in which it is known or not.
const CELLS: usize = 192;
/// The known part fades out over twice this many of those.
const FEATHER: usize = 4;
/// A panorama is used down to this rise. Lower clouds are seen from the side, and would be streaks.
const LOWEST_RISE: f32 = 0.2;
/// A photograph is used down to this part of the rise of its top.
const LOWEST_OF_PHOTO: f32 = 0.16;
/// Its perspective is undone as if every rise were greater by this. Undone wholly, distant clouds would be streaks.
const PHOTO_LIFT: f32 = 0.22;
/// The tile is about this many times as wide as the photograph.
const PHOTO_WIDTHS: f32 = 1.5;
/// A sky is at least this share of the tile.
const LEAST_KNOWN: f32 = 0.01;

/// Where a view's sky lies in the tile.
pub(super) struct Flattening<'a> {
    view: &'a View<'a>,
    sun: Option<&'a Sun>,
    directions: Raster<Vec3>,
    lowest_rise: f32,
    /// About how many of the picture's widths the tile is.
    widths: f32,
    /// From 0 to 1.
    known: Raster<f32>,
}

/// The direction at each place of a tile that holds a photograph's sky, and the lowest rise that is used.
fn of_photograph(view: &View) -> (Raster<Vec3>, f32) {
    let all = Raster::new([CELLS / 2; 2], |place| {
        view.lens.direction(place).filter(|&direction| view.is_open(direction))
    });
    let open = || all.values.iter().flatten();
    let lowest_rise = LOWEST_OF_PHOTO * open().map(|direction| direction.z).fold(0.0, f32::max);
    let ground = |direction: &Vec3| direction.xy() / (direction.z + PHOTO_LIFT);
    let grounds = || open().filter(|direction| direction.z > lowest_rise).map(ground);
    let least = grounds().fold(Vec2::MAX, Vec2::min);
    let most = grounds().fold(Vec2::MIN, Vec2::max).max(least);
    let direction = |place: Vec2| {
        // The inverse of `ground`: the sum of the squares of x, y and z is 1.
        let ground = least.midpoint(most) + (place - 0.5) * (most - least).max_element();
        let square = ground.length_squared();
        let lifted = (PHOTO_LIFT + (1.0 + square * (1.0 - PHOTO_LIFT * PHOTO_LIFT)).sqrt()) / (1.0 + square);
        (ground * lifted).extend(lifted - PHOTO_LIFT)
    };
    (Raster::new([CELLS; 2], direction), lowest_rise)
}

fn of_panorama(laying: Laying) -> Raster<Vec3> {
    Raster::new([CELLS; 2], |place| {
        let in_image = place.as_dvec2() - 0.5;
        let in_sky = if laying.is_sheared { weather::unshifted(in_image) } else { in_image };
        laying.shell.lift(in_sky * laying.span).normalize().as_vec3()
    })
}

impl<'a> Flattening<'a> {
    /// It is `None` if next to none of the tile is open sky.
    pub fn new(view: &'a View, sun: Option<&'a Sun>, laying: Laying) -> Option<Self> {
        // At the zenith a panorama has its width for each turn, and the tile its span for each radian.
        let turns = laying.span as f32 / std::f32::consts::TAU;
        let widths = match view.lens {
            Lens::Pinhole { .. } => PHOTO_WIDTHS,
            Lens::Equirect { .. } => turns,
            Lens::Fisheye { .. } => 2.0 * turns,
            Lens::Cube { net, .. } => 4.0 * turns / net.grid[0] as f32,
        };
        let (directions, lowest_rise) = match view.lens {
            Lens::Pinhole { .. } => of_photograph(view),
            _ => (of_panorama(laying), LOWEST_RISE),
        };
        let mut flattening =
            Self { view, sun, known: directions.map(|_| 0.0), directions, lowest_rise, widths };
        let is_inside = |cell: usize| (1..CELLS - 1).contains(&cell);
        let is_known =
            |x, y| is_inside(x) && is_inside(y) && flattening.uses(flattening.directions.get(x, y));
        let known = Raster::from_cells([CELLS; 2], |x, y| f32::from(is_known(x, y)));
        flattening.known = known.eroded(FEATHER).blurred(FEATHER / 2).blurred(FEATHER / 2);
        (mean(flattening.known.values.iter().copied()) > LEAST_KNOWN).then_some(flattening)
    }

    /// Whether the picture toward `direction` may go into the image.
    pub fn uses(&self, direction: Vec3) -> bool {
        direction.z > self.lowest_rise
            && self.view.is_open(direction)
            && !self.sun.is_some_and(|sun| sun.hides(direction))
    }

    /// The colour at a known place, with its direction.
    fn sunless(&self, place: Vec2) -> (Vec4, Vec3) {
        let direction = self.directions.at(place).normalize();
        let colour = self.view.colour(direction).unwrap_or(Vec4::ZERO);
        (self.sun.map_or(colour, |sun| sun.removed(colour.xyz(), direction).extend(colour.w)), direction)
    }

    /// The premultiplied image and what was taken out of it, for a picture that is `width` pixels wide. Only a photograph `has_gradient`.
    pub fn image(&self, width: u32, has_gradient: bool) -> (RgbaImage, Air) {
        let cells = Raster::new([CELLS / 2; 2], |place| {
            let (colour, direction) = self.sunless(place);
            Sample { place, rise: direction.z, colour: colour.xyz() }
        });
        let known = cells.map(|cell| f32::from(self.known.at(cell.place) > 0.0));
        let gradient = has_gradient.then(|| Gradient::fit(&cells, &known));
        let colour = |place: Vec2| {
            let (colour, _) = self.sunless(place);
            gradient.as_ref().map_or(colour, |gradient| gradient.evened(colour.xyz(), place).extend(colour.w))
        };
        let sum: Vec4 =
            cells.values.iter().zip(&known.values).map(|(cell, known)| colour(cell.place) * *known).sum();
        let usual = sum / known.values.iter().sum::<f32>().max(1.0);

        let patchwork = Patchwork::new(&self.known);
        let side = ((width as f32 * self.widths) as u32).clamp(SIDES[0], SIDES[1]).next_power_of_two();
        let mut image = RgbaImage::new(side, side);
        image.par_chunks_exact_mut(4).zip(0..side * side).for_each(|(pixel, index)| {
            let place = (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
            pixel.copy_from_slice(&patchwork.at(place, usual, colour).to_array().map(to_byte));
        });
        let air = Air {
            paling: gradient.map_or(Vec3::ZERO, |gradient| gradient.paling),
            glow: self.sun.map_or(0.0, Sun::wide_glow),
            sun_fall: self.sun.map_or(0.0, |sun| 1.0 - sun.direction.z),
        };
        (image, air)
    }
}
