//! The stars to magnitude 5.5. `assets/README.md` credits the catalogue.

use super::almanac::{equatorial, lux_of};
use glam::Vec3;

pub(crate) struct Star {
    /// In equatorial axes of the year 2000.
    pub direction: Vec3,
    /// Above the air.
    pub lux: f32,
}

/// Every star, brightest first.
pub(crate) fn catalogue() -> impl Iterator<Item = Star> {
    let rows = include_str!("../../assets/stars.txt").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| {
        let mut numbers = row.split(' ').flat_map(str::parse);
        let [ascension, declination, magnitude] =
            [(); 3].map(|()| numbers.next().expect("a row has three numbers"));
        Star { direction: equatorial([ascension, declination]).as_vec3(), lux: lux_of(magnitude) as f32 }
    })
}
