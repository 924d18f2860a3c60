//! Where the sun, the moon and the stars are. The orbits and the Earth's turning are the IAU's, from SOFA.

use crate::mapping::Planet;
use glam::{DMat3, DVec3, FloatExt, Mat3, Quat, Vec3};
use sofars::{eph, erst, pnp};

const UNIX_EPOCH_JULIAN: f64 = 2_440_587.5;
const DAY: f64 = 86_400.0;
/// The days from 1970 over which the planetary theory holds: the years 1000 to 3000. A clock stops there.
const KNOWN_DAYS: [f64; 2] = [-354_000.0, 376_000.0];
/// How far the orbits' uniform time is ahead of the clock, in seconds. It was 29 in 1950, and a minute of error
/// moves the moon by 0.01°.
const TIME_AHEAD: f64 = 69.0;
/// The Earth and the moon's common centre, among SOFA's planets.
const EARTH_AND_MOON: i32 = 3;
const ASTRONOMICAL_UNIT: f64 = 1.495_978_707e11;
const MOON_MEAN_DISTANCE: f64 = 3.844e8;

/// The illuminance of a star of magnitude 0 above the air.
const MAGNITUDE_ZERO_LUX: f64 = 2.54e-6;
/// Allen's law for the moon's magnitude: when it is full, and the terms in its phase angle in degrees and in the
/// fourth power of that.
const FULL_MOON_MAGNITUDE: f64 = -12.73;
const MAGNITUDE_PER_DEGREE: f64 = 0.026;
const MAGNITUDE_QUARTIC: f64 = 4e-9;

/// With no date it is the March equinox, a day or so after the full moon, which then lights nearly all of the
/// night. These are its right ascension and declination in degrees.
const DATELESS_MOON: [f64; 2] = [195.0, -6.0];

/// The sky's lights at one moment. Directions are geometric, without refraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heavens {
    pub sun: Vec3,
    pub moon: Vec3,
    /// The moon's illuminance above the air.
    pub moon_lux: f32,
    /// From equatorial directions of the year 2000 to the world's.
    pub stars: Mat3,
}

/// The unit vector at a right ascension and a declination, in degrees.
pub(super) fn equatorial([ascension, declination]: [f64; 2]) -> DVec3 {
    DVec3::X.rotate_y(-declination.to_radians()).rotate_z(ascension.to_radians())
}

/// From equatorial directions to the world's, where the right ascension `overhead` is on the meridian. Both
/// angles are in radians.
fn to_horizon(latitude: f64, overhead: f64) -> DMat3 {
    let up = DVec3::X.rotate_y(-latitude).rotate_z(overhead);
    let east = DVec3::Y.rotate_z(overhead);
    DMat3::from_cols(east, up.cross(east), up).transpose()
}

impl Heavens {
    /// At `seconds` of Unix time, from a latitude and a longitude east in degrees.
    pub fn at(seconds: f64, [latitude, longitude]: [f64; 2]) -> Self {
        let days = (seconds / DAY).clamp(KNOWN_DAYS[0], KNOWN_DAYS[1]);
        let orbit_days = days + TIME_AHEAD / DAY;
        let precession = DMat3::from_cols_array_2d(&pnp::pmat76(UNIX_EPOCH_JULIAN, orbit_days)).transpose();
        let sidereal = erst::gmst82(UNIX_EPOCH_JULIAN, days) + longitude.to_radians();
        let to_world = to_horizon(latitude.to_radians(), sidereal) * precession;

        let ([earth, _], _) =
            eph::plan94(UNIX_EPOCH_JULIAN, orbit_days, EARTH_AND_MOON).expect("it is a planet");
        let [moon, _] = eph::moon98(UNIX_EPOCH_JULIAN, orbit_days);
        // The moon is near enough for the place on the Earth to move it by a degree.
        let moon = to_world * DVec3::from(moon) * ASTRONOMICAL_UNIT - DVec3::Z * Planet::EARTH.radius;
        Self::new(to_world * -DVec3::from(earth), moon, to_world)
    }

    /// With the sun in the direction `sun`, on a day that has it `hour_angle` past noon at `latitude`, with all
    /// bearings turned by `turn`. The angles are in degrees.
    pub fn around(sun: DVec3, hour_angle: f64, latitude: f64, turn: f64) -> Self {
        let unturned = to_horizon(latitude.to_radians(), hour_angle.to_radians());
        let to_world = DMat3::from_rotation_z(-turn.to_radians()) * unturned;
        Self::new(sun, to_world * equatorial(DATELESS_MOON) * MOON_MEAN_DISTANCE, to_world)
    }

    /// `moon` is in metres from the viewer.
    fn new(sun: DVec3, moon: DVec3, stars: DMat3) -> Self {
        let phase_angle = (-sun).angle_between(moon).to_degrees();
        let magnitude = FULL_MOON_MAGNITUDE
            + MAGNITUDE_PER_DEGREE * phase_angle
            + MAGNITUDE_QUARTIC * phase_angle.powi(4);
        let nearness = MOON_MEAN_DISTANCE / moon.length();
        Self {
            sun: sun.normalize().as_vec3(),
            moon: moon.normalize().as_vec3(),
            moon_lux: (lux_of(magnitude) * nearness * nearness) as f32,
            stars: stars.as_mat3(),
        }
    }

    /// The lights `share` of the way to those of `other`, each by its shortest turn.
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        let [from, to] = [self, other].map(|heavens| Quat::from_mat3(&heavens.stars));
        Self {
            sun: self.sun.slerp(other.sun, share).normalize(),
            moon: self.moon.slerp(other.moon, share).normalize(),
            moon_lux: self.moon_lux.lerp(other.moon_lux, share),
            stars: Mat3::from_quat(from.slerp(to, share)),
        }
    }

    /// The share of the moon's disc that is lit.
    pub fn lit_fraction(&self) -> f32 {
        (1.0 - self.sun.dot(self.moon)) / 2.0
    }

    /// The most that any of the lights has moved since `earlier`, in radians.
    pub fn movement_since(&self, earlier: &Self) -> f32 {
        let marks = |heavens: &Self| [heavens.sun, heavens.moon, heavens.stars.x_axis, heavens.stars.y_axis];
        marks(self).into_iter().zip(marks(earlier)).map(|(now, then)| now.distance(then)).fold(0.0, f32::max)
    }
}

/// The illuminance above the air of a light of this visual magnitude.
pub(super) fn lux_of(magnitude: f64) -> f64 {
    MAGNITUDE_ZERO_LUX * 10_f64.powf(-0.4 * magnitude)
}
