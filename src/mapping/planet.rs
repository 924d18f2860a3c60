//! The planet, and where rays meet the shells around it. Lengths are in metres.

use super::Shell;
use glam::DVec2;

/// The sphere that the sea lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planet {
    pub radius: f64,
}

/// A ray from a point above or below the sea. The planet looks the same at every bearing, so it needs none.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub altitude: f64,
    /// The sine of its elevation.
    pub rise: f64,
}

/// Where a viewer is, to a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Below,
    Inside,
    Above,
}

impl Side {
    /// For a layer that reaches from `base` up to `top`.
    pub fn of(altitude: f64, [base, top]: [f64; 2]) -> Self {
        if altitude < base {
            Self::Below
        } else if altitude <= top {
            Self::Inside
        } else {
            Self::Above
        }
    }
}

impl Planet {
    pub const EARTH: Self = Self { radius: 6_371_000.0 };

    /// The planet over which a shell at `height` has the R/r `ratio`.
    pub fn under(height: f64, ratio: f64) -> Self {
        Self { radius: height / (ratio - 1.0) }
    }

    /// The shell at `height` as the paper has it: seen from `altitude`, which is below it, and with the distance
    /// up to it as the unit of length.
    pub fn shell(self, height: f64, altitude: f64) -> Shell {
        let altitude = self.reachable(altitude);
        Shell::with_depth((self.radius + altitude) / (height - altitude))
    }

    /// The squared radius of the shell at `height`, less that of the one at `altitude`.
    pub fn gap(self, altitude: f64, height: f64) -> f64 {
        (height - altitude) * (2.0 * self.radius + height + altitude)
    }

    /// `altitude`, or on a tiny planet the one halfway to its centre if that is higher.
    pub fn reachable(self, altitude: f64) -> f64 {
        altitude.max(-self.radius / 2.0)
    }

    /// The distances along the line of `ray` at which it enters and leaves the shell at `height`, if it meets it.
    /// One that is behind the ray's start is negative.
    pub fn crossings(self, ray: Ray, height: f64) -> Option<[f64; 2]> {
        // Equations 2 to 5: t solves t² + 2b·t − c = 0, where c is the difference of the two radii's squares.
        // Taking c from the heights, and each root in the form that adds like signs, loses no precision.
        let b = (self.radius + ray.altitude) * ray.rise;
        let c = self.gap(ray.altitude, height);
        let discriminant = b * b + c;
        if discriminant < 0.0 {
            return None;
        }
        let far = -b - discriminant.sqrt().copysign(b);
        let near = if far == 0.0 { 0.0 } else { -c / far };
        Some([far.min(near), far.max(near)])
    }

    /// How far `ray` goes before it first meets the shell at `height`, from either side.
    pub fn distance_to(self, ray: Ray, height: f64) -> Option<f64> {
        self.crossings(ray, height)?.into_iter().find(|&distance| distance > 0.0)
    }

    /// How far `ray` goes before it meets the sea, if it does.
    pub fn distance_to_ground(self, ray: Ray) -> Option<f64> {
        self.crossings(ray, 0.0).filter(|_| ray.rise < 0.0).map(|[entering, _]| entering.max(0.0))
    }

    /// How far along `ray`'s line its lowest point is.
    pub fn distance_to_lowest(self, ray: Ray) -> f64 {
        -(self.radius + ray.altitude) * ray.rise
    }

    /// The altitude at `distance` along `ray`, with the cosine and sine of the angle at the planet's centre
    /// between there and the ray's start.
    pub fn along(self, ray: Ray, distance: f64) -> (f64, DVec2) {
        let level = (1.0 - ray.rise * ray.rise).max(0.0).sqrt();
        let from_centre = DVec2::new(self.radius + ray.altitude + distance * ray.rise, distance * level);
        let radius = from_centre.length();
        (radius - self.radius, from_centre / radius)
    }

    /// The rise of the horizon from `altitude`, which is 0 at the sea and below it.
    pub fn horizon_rise(self, altitude: f64) -> f64 {
        let altitude = altitude.max(0.0);
        -(altitude * (2.0 * self.radius + altitude)).sqrt() / (self.radius + altitude)
    }
}
