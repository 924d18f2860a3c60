//! What a picture of the scene needs of the cube map.

use super::objects::{DISTANCE, Sight};
use super::sea::Surface;
use super::{Object, Pace, Settings};
use crate::sky::Focus;
use glam::{Mat3, Vec3};

/// However small the picture, the whole sky is kept this wide.
const NARROWEST_REST: u32 = 64;
/// A still picture keeps it this many times as wide as a window would.
const STILL_WIDENING: u32 = 4;
/// Waves show the sky this many times as far out as a flat sea would.
const WAVE_WIDENING: f32 = 1.15;
/// From this density on, drawing the mesh again for each flat mirror would cost more than the mirror's pixels.
const DENSE: u32 = 16;

/// For a picture of `size`.
pub(super) fn focus(settings: &Settings, size: [u32; 2], pace: Pace) -> Focus {
    let camera = settings.camera;
    // The middle of a mirror ball sweeps the sky least quickly.
    let enough = ((camera.focal_length(size) * Object::RADIUS / DISTANCE as f32) as u32).max(NARROWEST_REST);
    let mut rest = if pace == Pace::Still { STILL_WIDENING * enough } else { enough };
    let in_sea = if settings.sea.shown { Surface::blur_size(settings) } else { 0.0 };
    let sea_is_sharper = in_sea > rest as f32;
    if !sea_is_sharper {
        // A level that is shaded has less of the distant clouds than one that is halved.
        rest = rest.max(2 * in_sea as u32);
    }
    let mut focus = Focus::new(rest);
    let rays = camera.rays(size);
    focus.add(rays);
    if sea_is_sharper {
        let widened = rays * Mat3::from_diagonal(Vec3::new(WAVE_WIDENING, WAVE_WIDENING, 1.0));
        focus.add(Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0)) * widened);
    }
    if pace == Pace::Still || settings.density().fixed().is_none_or(|density| density < DENSE) {
        let projection = camera.projection(size, 1.0, 2.0);
        let sight = Sight { objects: &settings.objects, projection, mirror_depth: None };
        sight.in_flat_mirrors(rest).for_each(|rays| focus.add(rays));
    }
    focus
}
