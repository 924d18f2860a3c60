//! The light at the viewer, worked out on the CPU from the same plan that the picture is drawn from.

use super::look::clouds::Clouds;
use super::look::mist::Mist;
use super::look::shading::Shading;
use super::look::weather::shifted_texel;
use super::plan::{Look, Plan, weather};
use super::textures::LayerTexture;
use crate::images::sample;
use crate::light::{Daylight, Heavens, luminance};
use crate::mapping::{decode_srgb, spiral_on_sphere};
use glam::{Vec3, Vec4};
use std::f32::consts::PI;

/// The directions over which the sky is summed.
const DIRECTIONS: usize = 4096;
/// A plain sky has no light of its own. Its white is taken for this luminance, which is about a day's.
const PLAIN_NITS: f32 = 10_000.0;

/// The sun or the moon, as the viewer has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The unit vector toward it: east, north and up. It is geometric, without refraction.
    pub direction: Vec3,
    /// Its illuminance on a surface that faces it, through the air and any fog but before the clouds.
    pub lux: f32,
    /// The colour of that light in linear Rec. 709, with a luminance of 1.
    pub colour: Vec3,
    /// The share of it that the clouds let through, from 0 to 1.
    pub visibility: f32,
}

/// The light at the viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The sun.
    pub sun: Body,
    /// The moon.
    pub moon: Body,
    /// The share of the moon's disc that is lit.
    pub moon_lit_fraction: f32,
    /// The illuminance on a level surface from the sky and its clouds, without the two discs.
    pub sky_lux: f32,
    /// The luminance, in cd/m², of 1 in a half-float cube map. It follows the exposure.
    pub nits_per_unit: f32,
    /// The radiance from all around but the two discs, in linear Rec. 709 and the cube map's unit. These are the
    /// coefficients of the orthonormal real spherical harmonics in the order 1, y, z, x, xy, yz, 3z² − 1, xz,
    /// x² − y², each with a positive sign, where x is east, y north and z up.
    pub ambient_sh9: [Vec3; 9],
}

impl Body {
    /// Degrees clockwise from north, from 0 to 360.
    pub fn azimuth(&self) -> f32 {
        self.direction.x.atan2(self.direction.y).to_degrees().rem_euclid(360.0)
    }

    /// Degrees above the level.
    pub fn elevation(&self) -> f32 {
        self.direction.z.atan2(self.direction.truncate().length()).to_degrees()
    }
}

/// The harmonics of [`Light::ambient_sh9`].
fn harmonics(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    let [zeroth, first, second] = [1.0, 3.0, 15.0].map(|factor| (factor / (4.0 * PI)).sqrt());
    let zonal = second * (3.0 * z * z - 1.0) / 12_f32.sqrt();
    [
        zeroth,
        first * y,
        first * z,
        first * x,
        second * x * y,
        second * y * z,
        zonal,
        second * x * z,
        second * (x * x - y * y) / 2.0,
    ]
}

/// A plan, and all that is needed to look along any direction in it.
pub(super) struct Survey<'a> {
    plan: &'a Plan,
    textures: &'a [LayerTexture],
    /// For a lit sky, with each sheet's shading.
    lit: Option<(&'a Daylight, Vec<Shading>)>,
    mists: Vec<Mist>,
}

impl<'a> Survey<'a> {
    pub fn new(plan: &'a Plan, textures: &'a [LayerTexture], daylight: Option<&'a Daylight>) -> Self {
        let shadings = |light: &Daylight| {
            plan.sheets.iter().map(|sheet| Shading::new(sheet, light, &light.tone)).collect()
        };
        let mists = |light: &Daylight| {
            Mist::all(Clouds { sheets: &plan.sheets, textures, daylight: light }, &light.tone).collect()
        };
        let lit = daylight.map(|light| (light, shadings(light)));
        Self { plan, textures, lit, mists: daylight.map(mists).unwrap_or_default() }
    }

    pub fn light(&self, heavens: &Heavens) -> Light {
        let daylight = self.lit.as_ref().map(|&(daylight, _)| daylight);
        let nits_per_unit = daylight.map_or(PLAIN_NITS, |light| light.shown().nits_per_unit);
        let each = 4.0 * PI / DIRECTIONS as f32;
        let mut sky_lux = 0.0;
        let mut ambient_sh9 = [Vec3::ZERO; 9];
        for direction in spiral_on_sphere(DIRECTIONS).map(|direction| direction.as_vec3()) {
            let lux = self.through_mists(self.radiance(direction)) * each;
            sky_lux += luminance(lux) * direction.z.max(0.0);
            for (sum, harmonic) in ambient_sh9.iter_mut().zip(harmonics(direction)) {
                *sum += lux * (harmonic / nits_per_unit);
            }
        }
        Light {
            sun: self.body(heavens.sun, daylight.map_or(Vec3::ZERO, |light| light.sun.lux)),
            moon: self.body(heavens.moon, daylight.map_or(Vec3::ZERO, |light| light.moon.lux)),
            moon_lit_fraction: heavens.lit_fraction(),
            sky_lux,
            nits_per_unit,
            ambient_sh9,
        }
    }

    fn body(&self, direction: Vec3, light: Vec3) -> Body {
        let lux = luminance(light);
        let clouds = |daylight| Clouds { sheets: &self.plan.sheets, textures: self.textures, daylight };
        let visibility = self.lit.as_ref().map_or(0.0, |&(daylight, _)| {
            (1.0 - daylight.conditions.gloom) * clouds(daylight).let_through(direction)
        });
        Body { direction, lux, colour: if lux > 0.0 { light / lux } else { Vec3::ONE }, visibility }
    }

    fn through_mists(&self, radiance: Vec3) -> Vec3 {
        self.mists.iter().fold(radiance, |behind, mist| behind * (1.0 - mist.strength()) + mist.radiance)
    }

    fn radiance(&self, direction: Vec3) -> Vec3 {
        let as_it_is = |display: Vec3| display.map(decode_srgb) * PLAIN_NITS;
        let behind = match (&self.lit, self.plan.look) {
            (Some((daylight, _)), _) => daylight.toward(direction),
            (None, Look::Plain { fill } | Look::Diagnostic { fill }) => as_it_is(fill),
            (None, Look::Lit(_)) => Vec3::ZERO,
        };
        self.clouds(direction).filter(|(_, cloud)| cloud.w > 0.0).fold(behind, |behind, (index, cloud)| {
            let added = match &self.lit {
                Some((daylight, shadings)) => shadings[index].light_of(cloud, &daylight.tone),
                None => as_it_is(cloud.truncate()),
            };
            behind * (1.0 - cloud.w) + added
        })
    }

    /// The index and the premultiplied display colour of each sheet that lies toward `direction`, farthest first.
    fn clouds(&self, direction: Vec3) -> impl Iterator<Item = (usize, Vec4)> {
        self.plan.sheets.iter().enumerate().filter_map(move |(index, sheet)| {
            let place = sheet.place_toward(direction)? / sheet.tile;
            let texels = &self.textures[sheet.layer].texels;
            let cloud = match &self.lit {
                Some((_, shadings)) => {
                    let texel = shifted_texel(sheet, texels, place);
                    shadings[index].cloud(sheet.image.form, texel, weather::waves(place), direction)
                }
                None => sample(&texels.image, sheet.coordinates(place)),
            };
            Some((index, cloud))
        })
    }
}
