//! From any picture of the sky to the flat image that the paper starts from.

mod detect;
mod flatten;
mod gradient;
mod lens;
mod look;
mod obstacles;
mod patchwork;
mod raster;
mod skyline;
mod sun;
mod view;

use super::resize::{fit, resize};
use super::{Assumed, Channel, Kind, Laying, Picture, Projection, Reading};
use crate::statistics::share;
use flatten::Flattening;
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};
use lens::{Lens, Net};
use raster::Raster;
use skyline::Skyline;
use sun::Sun;
use view::View;

/// A smaller picture is too small to judge.
const LEAST_SIDE: usize = 12;
/// A panorama is scaled down to this many pixels for its image, and to this many for finding its skyline.
const LONGEST_USED: u32 = 6144;
const LONGEST_JUDGED: u32 = 720;
/// How much of its brightness an unused part keeps in the preview.
const DIMMED: f32 = 0.3;

/// `source` as `reading` has it.
pub(super) fn read(source: &Picture, reading: &Reading) -> Picture {
    let picture = source.part(reading.crop, reading.channel);
    let is_taken_as_it_is = picture.is_own || reading.channel != Channel::Auto;
    if reading.projection == Projection::Flat || (reading.projection == Projection::Auto && is_taken_as_it_is)
    {
        return picture;
    }
    let small = look::thumbnail(&picture);
    let Some((lens, open)) = lens_of(&picture, &small, reading.projection) else {
        let lacks_sky =
            picture.traits.kind == Kind::Photo && picture.traits.coloured && look::lacks_sky(&small);
        return picture.assuming(Assumed { lacks_sky, ..Assumed::default() });
    };
    match flattened(&picture, &small, lens, open, reading.laying) {
        Some(flattened) => flattened,
        None => picture.assuming(Assumed { lacks_sky: true, ..Assumed::default() }),
    }
}

/// How the picture was taken, and where it is sky. A flat one has no lens.
fn lens_of(picture: &Picture, small: &Raster<Vec3>, projection: Projection) -> Option<(Lens, Raster<f32>)> {
    let aspect = picture.aspect();
    let size = picture.pixels.dimensions().into();
    let whole = |lens| (lens, small.map(|_| 1.0));
    let over = |skyline: Skyline| (Lens::pinhole(aspect, skyline.horizon), skyline.open);
    match projection {
        Projection::Flat => None,
        Projection::Equirect => Some(whole(Lens::equirect(aspect))),
        Projection::Fisheye => Some(whole(detect::circle(small))),
        Projection::Cube => Some(whole(Lens::cube(Net::nearest(aspect), size))),
        Projection::Photo => Some(over(Skyline::find(small).unwrap_or_else(|| Skyline::beneath(small)))),
        Projection::Auto if picture.origin.is_cube => Some(whole(Lens::cube(Net::STRIP, size))),
        Projection::Auto if small.width.min(small.height) < LEAST_SIDE => None,
        Projection::Auto if detect::is_equirect(picture, small) => Some(whole(Lens::equirect(aspect))),
        Projection::Auto => {
            let outlined = detect::cube(picture, small).or_else(|| detect::fisheye(small));
            let may_have_ground = look::has_a_way_up(small) && picture.traits.kind != Kind::Alpha;
            match outlined {
                Some(lens) => Some(whole(lens)),
                None if may_have_ground => Skyline::find(small).map(over),
                None => None,
            }
        }
    }
}

/// Whether much of the high sky is black or transparent. A frame's black is no sign of a mask.
fn is_mask_overhead(view: &View) -> bool {
    /// The directions tried are those to a grid on a square of side 1, at this height.
    const CELLS: usize = 16;
    const HEIGHT: f32 = 0.4;
    const OPAQUE: f32 = 0.98;
    const BLACK: f32 = 0.03;
    const MUCH: f32 = 0.1;
    let overhead = Raster::new([CELLS; 2], |place| view.colour((place - 0.5).extend(HEIGHT).normalize()));
    let is_gap = |colour: &Vec4| colour.w < OPAQUE || colour.truncate().max_element() < BLACK;
    share(overhead.values.iter().flatten().map(is_gap)) >= MUCH
}

fn flattened(
    picture: &Picture,
    small: &Raster<Vec3>,
    lens: Lens,
    open: Raster<f32>,
    laying: Laying,
) -> Option<Picture> {
    let scaled = |longest| resize(picture.pixels.clone(), fit(picture.pixels.dimensions().into(), longest));
    let pixels = scaled(LONGEST_USED);
    let mut view = View::new(&pixels, lens, open);
    // Only what has the sky's own colours has a skyline, a sun and a gradient.
    let is_photograph = !lens.projection().is_panoramic()
        || !is_mask_overhead(&view)
        || (picture.traits.coloured && picture.traits.kind != Kind::Alpha);
    if is_photograph && lens.projection().is_panoramic() {
        view = view.without_obstacles(&scaled(LONGEST_JUDGED));
    }
    let glint = picture.origin.glint.and_then(|place| lens.direction(place));
    let sun = if is_photograph { Sun::find(&view, glint) } else { None };
    let flattening = Flattening::new(&view, sun.as_ref(), laying)?;
    let (image, air) = flattening.image(pixels.width(), is_photograph);

    let preview = Raster::new(small.size(), |place| {
        let is_used = lens.direction(place).is_some_and(|direction| flattening.uses(direction));
        small.at(place) * if is_used { 1.0 } else { DIMMED }
    });
    let preview = RgbaImage::from_fn(small.width as u32, small.height as u32, |x, y| {
        Rgba((preview.get(x as usize, y as usize).extend(1.0) * 255.0).to_array().map(|value| value as u8))
    });
    let assumed = Assumed {
        projection: Some(lens.projection()),
        sun: sun.as_ref().map(|sun| sun.direction),
        air,
        preview: Some(preview),
        lacks_sky: false,
    };
    Some(picture.flattened_to(image, is_photograph).assuming(assumed))
}
