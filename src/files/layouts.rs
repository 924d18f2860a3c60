//! Six faces in one flat picture.

use crate::mapping::{CubeImage, Face, Picture, paint};
use crate::sky::compass_direction;
use glam::DVec3;
use image::{Pixel, Primitive, Rgb};

/// How six faces are arranged in one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// One face wide and six high: px, nx, py, ny, pz, nz
    Strip,
    /// A horizontal cross, four faces wide and three high
    Cross,
    /// Longitude and latitude, four faces wide and two high
    Equirect,
}

impl Layout {
    /// `cube` in this layout, with each sample of light passed through `encode`. An equirectangular picture has
    /// the bearing `yaw` in the middle, and bearings growing to the right.
    pub(super) fn arrange<T>(self, cube: &CubeImage, yaw: f64, encode: impl Fn(f32) -> T + Sync) -> Picture<T>
    where
        T: Primitive + Send,
        Rgb<T>: Pixel<Subpixel = T>,
    {
        let size = cube.size();
        let grid = |[columns, rows]: [u32; 2], cell: fn(Face) -> [u32; 2]| {
            paint(columns * size, rows * size, |x, y| {
                let face = Face::ALL.into_iter().find(|&face| cell(face) == [x / size, y / size]);
                face.map_or([0.0; 3], |face| cube.face(face)[(x % size, y % size)].0).map(&encode)
            })
        };
        match self {
            Self::Strip => grid([1, 6], |face| [0, face as u32]),
            Self::Cross => grid([4, 3], Face::cross_cell),
            Self::Equirect => {
                let degrees = |index: u32| (f64::from(index) + 0.5) * 90.0 / f64::from(size);
                let bearing = |x| compass_direction(yaw - 180.0 + degrees(x), 0.0);
                let bearings: Vec<DVec3> = (0..4 * size).map(bearing).collect();
                let from_zenith: Vec<_> = (0..2 * size).map(|y| degrees(y).to_radians().sin_cos()).collect();
                paint(4 * size, 2 * size, |x, y| {
                    let (level, up) = from_zenith[y as usize];
                    cube.sample((bearings[x as usize] * level).with_z(up)).to_array().map(&encode)
                })
            }
        }
    }
}
