//! The spherical shell that the clouds lie on (the paper's section 3.2).

use super::{Planet, Ray};
use glam::{DVec2, DVec3};

/// A sphere of radius R = r + 1 centred at (0, 0, −r), in cloud heights (equation 2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell {
    r: f64,
}

impl Shell {
    /// The shell whose centre is `r` below the viewer.
    pub(super) fn with_depth(r: f64) -> Self {
        Self { r }
    }

    /// r: the distance from the viewer down to the shell's centre.
    pub fn depth(self) -> f64 {
        self.r
    }

    /// R/r.
    pub fn ratio(self) -> f64 {
        1.0 + 1.0 / self.r
    }

    /// The distance to the shell along the horizon, √(R² − r²).
    pub fn horizon(self) -> f64 {
        (2.0 * self.r + 1.0).sqrt()
    }

    /// Where the ray along `p` meets the shell (equations 2 to 5). `p` may have any length but zero.
    pub fn hit(self, p: DVec3) -> DVec3 {
        let direction = p.normalize();
        let distance = Planet { radius: self.r }.distance_to(Ray { altitude: 0.0, rise: direction.z }, 1.0);
        direction * distance.expect("a ray from inside a sphere meets it")
    }

    /// The (x, y) of [`hit`](Self::hit): the place in the cloud image, relative to the viewer.
    pub fn ground(self, p: DVec3) -> DVec2 {
        self.hit(p).truncate()
    }

    /// The shell point above `ground`: the inverse of [`ground`](Self::ground).
    pub fn lift(self, ground: DVec2) -> DVec3 {
        ground.extend(self.height(ground.length_squared()))
    }

    /// The shell's z at a squared ground distance. Past the shell's rim it stays at the rim's.
    pub(super) fn height(self, distance_squared: f64) -> f64 {
        ((self.r + 1.0).powi(2) - distance_squared).max(0.0).sqrt() - self.r
    }
}
