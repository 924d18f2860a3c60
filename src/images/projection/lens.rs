//! Between directions and the places in a picture that show them. A place runs from 0 to 1 across and down.

use crate::images::Projection;
use crate::mapping::Face;
use glam::{Mat3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// How six faces share one picture.
#[derive(Clone, Copy)]
pub(super) struct Net {
    /// Its columns and rows.
    pub grid: [u32; 2],
    /// Each face's cell, in OpenGL's order.
    pub cells: [[u32; 2]; 6],
}

impl Net {
    pub const STRIP: Self = Self { grid: [1, 6], cells: [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]] };
    const ROW: Self = Self { grid: [6, 1], cells: [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]] };
    /// Its last face is upside down.
    const UPRIGHT_CROSS: Self =
        Self { grid: [3, 4], cells: [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [1, 3]] };

    /// The one whose proportions are nearest to `aspect`, which is width over height.
    pub fn nearest(aspect: f32) -> Self {
        let cross = Self { grid: [4, 3], cells: Face::ALL.map(Face::cross_cell) };
        let misfit = |net: &Self| (net.aspect() / aspect).ln().abs();
        let all = [cross, Self::STRIP, Self::ROW, Self::UPRIGHT_CROSS];
        all.into_iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(cross)
    }

    pub fn aspect(self) -> f32 {
        self.grid[0] as f32 / self.grid[1] as f32
    }

    fn turn(self, face: Face) -> f32 {
        if self.grid == Self::UPRIGHT_CROSS.grid && face == Face::Nz { -1.0 } else { 1.0 }
    }
}

fn floats(pair: [u32; 2]) -> Vec2 {
    Vec2::from(pair.map(|number| number as f32))
}

#[derive(Clone, Copy)]
pub(super) enum Lens {
    /// The picture reaches this far from the zenith, in radians.
    Equirect { reach: f32 },
    /// The circle of the horizon.
    Fisheye { centre: Vec2, radius: Vec2 },
    /// With the part of a face's half-width that its outermost texels' centres span.
    Cube { net: Net, inset: f32 },
    /// From (x, y, 1) to a direction.
    Pinhole { rays: Mat3, to_picture: Mat3 },
}

impl Lens {
    /// For a picture whose width is `aspect` times its height. One that is lower than a half of that ends early.
    pub fn equirect(aspect: f32) -> Self {
        Self::Equirect { reach: (TAU / aspect).min(PI) }
    }

    pub fn cube(net: Net, size: [u32; 2]) -> Self {
        Self::Cube { net, inset: 1.0 - (net.grid[0] as f32 / size[0] as f32).min(1.0) }
    }

    /// A camera that faces north, and has the horizon this far down its picture.
    pub fn pinhole(aspect: f32, horizon: f32) -> Self {
        /// The tangent of half the view along the longer side: of a sky box's side, which is square, and of a phone.
        const OF_SQUARE: f32 = 1.0;
        const OF_PHOTO: f32 = 0.65;
        let tangent = if aspect == 1.0 { OF_SQUARE } else { OF_PHOTO };
        let tangents = Vec2::new(aspect, 1.0) * tangent / aspect.max(1.0);
        let pitch = ((2.0 * horizon - 1.0) * tangents.y).atan();
        let level = Mat3::from_cols(
            Vec3::X * 2.0 * tangents.x,
            Vec3::NEG_Z * 2.0 * tangents.y,
            Vec3::new(-tangents.x, 1.0, tangents.y),
        );
        let rays = Mat3::from_rotation_x(pitch) * level;
        Self::Pinhole { rays, to_picture: rays.inverse() }
    }

    pub fn projection(&self) -> Projection {
        match self {
            Self::Equirect { .. } => Projection::Equirect,
            Self::Fisheye { .. } => Projection::Fisheye,
            Self::Cube { .. } => Projection::Cube,
            Self::Pinhole { .. } => Projection::Photo,
        }
    }

    /// Where the unit vector `direction` is, if it is in the picture.
    pub fn place(&self, direction: Vec3) -> Option<Vec2> {
        let from_zenith = || direction.xy().length().atan2(direction.z);
        let place = match *self {
            Self::Equirect { reach } => {
                Vec2::new(0.5 + direction.x.atan2(direction.y) / TAU, from_zenith() / reach)
            }
            Self::Fisheye { centre, radius } => {
                let away = Some(from_zenith() / FRAC_PI_2).filter(|&away| away <= 1.0)?;
                centre - direction.xy().normalize_or_zero() * away * radius
            }
            Self::Cube { net, inset } => {
                let (face, at) = Face::locate(direction.as_dvec3());
                let at = at.as_vec2().clamp(Vec2::splat(-inset), Vec2::splat(inset)) * net.turn(face);
                (floats(net.cells[face as usize]) + (at + 1.0) / 2.0) / floats(net.grid)
            }
            Self::Pinhole { to_picture, .. } => {
                let point = Some(to_picture * direction).filter(|point| point.z > 0.0)?;
                point.xy() / point.z
            }
        };
        (place.min_element() >= 0.0 && place.max_element() <= 1.0).then_some(place)
    }

    /// The inverse, where `place` shows anything.
    pub fn direction(&self, place: Vec2) -> Option<Vec3> {
        let tilted =
            |heading: Vec2, from_zenith: f32| (heading * from_zenith.sin()).extend(from_zenith.cos());
        match *self {
            Self::Equirect { reach } => {
                Some(tilted(Vec2::from_angle(TAU * (place.x - 0.5)).yx(), place.y * reach))
            }
            Self::Fisheye { centre, radius } => {
                let away = Some((centre - place) / radius).filter(|away| away.length() <= 1.0)?;
                Some(tilted(away.normalize_or_zero(), away.length() * FRAC_PI_2))
            }
            Self::Cube { net, .. } => {
                let in_cells = place * floats(net.grid);
                let face = Face::ALL
                    .into_iter()
                    .find(|&face| floats(net.cells[face as usize]) == in_cells.floor())?;
                let at = (2.0 * in_cells.fract() - 1.0) * net.turn(face);
                Some(face.direction(at.as_dvec2()).normalize().as_vec3())
            }
            Self::Pinhole { rays, .. } => Some((rays * place.extend(1.0)).normalize()),
        }
    }
}
