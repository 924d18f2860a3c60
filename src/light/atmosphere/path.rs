//! Straight paths through the atmosphere. A direction is given by its rise: the sine of its elevation.

use super::medium::densities;
use crate::mapping::{Planet, Ray};
use arrayvec::ArrayVec;
use glam::Vec3;

/// The altitude above which there is no air, in metres.
pub(super) const TOP: f32 = 100_000.0;

/// Points crowd toward a path's lowest, where the air is densest: the i-th is this power of i from it.
const CROWDING: f64 = 2.5;

/// The most points that a path has.
pub(super) const MOST_POINTS: usize = 32;

/// One point of a path, standing for the stretch around it.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub altitude: f32,
    /// The cosine and sine of the angle at the Earth's centre between here and the path's start.
    pub turn: [f32; 2],
    /// The [`densities`] here, times the stretch's length.
    pub amounts: Vec3,
}

/// A path from inside the atmosphere to its top or to the ground.
pub(super) struct Path {
    pub points: ArrayVec<Point, MOST_POINTS>,
    /// Where it meets the ground, if it does.
    pub ground: Option<Point>,
}

impl Path {
    /// A path with `count` points on each side of its lowest.
    pub fn new(altitude: f32, rise: f32, count: usize) -> Self {
        let ray = Ray { altitude: altitude.into(), rise: rise.into() };
        let to_ground = Planet::EARTH.distance_to_ground(ray);
        let end = to_ground.or(Planet::EARTH.crossings(ray, TOP.into()).map(|[_, out]| out)).unwrap_or(0.0);
        let lowest = Planet::EARTH.distance_to_lowest(ray).clamp(0.0, end.max(0.0));
        let point = |distance: f64, length: f64| {
            let (altitude, turn) = Planet::EARTH.along(ray, distance);
            let altitude = altitude.max(0.0) as f32;
            Point { altitude, turn: turn.as_vec2().into(), amounts: densities(altitude) * length as f32 }
        };
        // The midpoint rule in u, where the distance from the lowest point is reach·uⁿ.
        let stretch = |reach: f64, index: usize| {
            let u = (index as f64 + 0.5) / count as f64;
            let offset = reach * u.powf(CROWDING);
            point(lowest + offset, CROWDING * offset.abs() / u / count as f64)
        };
        let mut points = ArrayVec::new();
        if lowest > 0.0 {
            points.extend((0..count).rev().map(|index| stretch(-lowest, index)));
        }
        if end > lowest {
            points.extend((0..count).map(|index| stretch(end - lowest, index)));
        }
        Self { points, ground: to_ground.map(|distance| point(distance, 0.0)) }
    }

    /// How much air, aerosol and ozone lie along it.
    pub fn amounts(&self) -> Vec3 {
        self.points.iter().map(|point| point.amounts).sum()
    }
}

/// The rise of the horizon at `altitude`.
pub(super) fn horizon(altitude: f32) -> f32 {
    Planet::EARTH.horizon_rise(altitude.into()) as f32
}

/// A place between two neighbouring entries of a table.
#[derive(Clone, Copy)]
pub(super) struct Between {
    pub first: usize,
    /// From 0 at the first to 1 at the next.
    pub part: f32,
}

impl Between {
    /// `place` runs from 0 to 1 over `count` entries, and is held to that.
    pub fn new(place: f32, count: usize) -> Self {
        let place = place.clamp(0.0, 1.0) * (count - 1) as f32;
        let first = (place as usize).min(count - 2);
        Self { first, part: place - first as f32 }
    }
}
