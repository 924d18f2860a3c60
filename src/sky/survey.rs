//! The ambient light at the viewer, worked out on the CPU from the same plan that the picture is drawn from.

use super::Axes;
use super::look::body::Solid;
use super::look::clouds::Clouds;
use super::look::illumination::Illumination;
use super::look::mist::Mist;
use super::look::shading::Shading;
use super::look::weather::shifted_texel;
use super::plan::{Look, Plan, Sheet, weather};
use super::textures::LayerTexture;
use crate::images::sample;
use crate::light::{Daylight, luminance};
use crate::mapping::{decode_srgb, spiral_on_sphere};
use glam::{Vec3, Vec4};
use std::f32::consts::PI;

/// The directions over which the sky is summed, and the slices into which they are dealt.
const DIRECTIONS: usize = 4096;
pub(super) const SLICES: usize = 7;
/// A smaller cube map is too blurred a picture to follow.
const LEAST_FACE: u32 = 256;
/// A plain sky has no light of its own. Its white is taken for this luminance, which is about a day's.
pub(super) const PLAIN_NITS: f32 = 10_000.0;

/// The light from all around but the discs of the sun and the moon.
#[derive(Clone, Copy, Default)]
pub(super) struct Ambient {
    /// On a level surface.
    pub lux: f32,
    /// The radiance, in cd/m², by [`harmonics`] of the host's axes.
    pub sh9: [Vec3; 9],
}

/// What makes each of the [`harmonics`] of its polynomial.
pub(super) fn harmonic_factors() -> [f32; 9] {
    [1.0, 3.0, 3.0, 3.0, 15.0, 15.0, 1.25, 15.0, 3.75].map(|square| (square / (4.0 * PI)).sqrt())
}

/// The harmonics of [`Light::ambient_sh9`](super::Light::ambient_sh9).
fn harmonics(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    let polynomials = [1.0, y, z, x, x * y, y * z, 3.0 * z * z - 1.0, x * z, x * x - y * y];
    let factors = harmonic_factors();
    std::array::from_fn(|index| factors[index] * polynomials[index])
}

impl std::iter::Sum for Ambient {
    fn sum<Parts: Iterator<Item = Self>>(parts: Parts) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            lux: sum.lux + part.lux,
            sh9: std::array::from_fn(|index| sum.sh9[index] + part.sh9[index]),
        })
    }
}

/// What gives one sheet's light.
enum Painted<'a> {
    Plain,
    Flat(&'a Daylight, Box<Shading>),
    /// With the cube map's unit.
    Body(f32, Box<(Solid<'a>, Illumination)>),
}

/// A plan, and all that is needed to look along any direction in it.
pub(super) struct Survey<'a> {
    look: Look,
    /// The angle across a texel of the cube map, on which a body's softness depends.
    pixel: f32,
    textures: &'a [LayerTexture],
    daylight: Option<&'a Daylight>,
    /// Farthest first.
    sheets: Vec<(&'a Sheet, Painted<'a>)>,
    mists: Vec<Mist>,
}

impl<'a> Survey<'a> {
    pub fn new(
        plan: &'a Plan,
        textures: &'a [LayerTexture],
        daylight: Option<&'a Daylight>,
        face_size: u32,
    ) -> Self {
        let clouds = daylight.map(|daylight| Clouds { sheets: &plan.sheets, textures, daylight });
        let painted = |sheet: &'a Sheet| match clouds {
            None => Painted::Plain,
            Some(clouds @ Clouds { daylight, .. }) if sheet.has_volume => {
                let illumination = Illumination::of(sheet.first_in(&plan.sheets), daylight);
                Painted::Body(daylight.shown().nits_per_unit, Box::new((clouds.solid(sheet), illumination)))
            }
            Some(Clouds { daylight, .. }) => {
                Painted::Flat(daylight, Box::new(Shading::new(sheet, daylight, &daylight.tone)))
            }
        };
        let drawn = plan.sheets.iter().filter(|sheet| !sheet.has_volume || sheet.is_last_in(&plan.sheets));
        Self {
            look: plan.look,
            pixel: 2.0 / face_size.max(LEAST_FACE) as f32,
            textures,
            daylight,
            sheets: drawn.map(|sheet| (sheet, painted(sheet))).collect(),
            mists: clouds.into_iter().flat_map(|clouds| Mist::all(clouds, &clouds.daylight.tone)).collect(),
        }
    }

    /// The part of the light that comes from one of the [`SLICES`], each of which is spread over the whole sphere.
    pub fn ambient(&self, axes: Axes, slice: usize) -> Ambient {
        let directions = spiral_on_sphere(DIRECTIONS).skip(slice).step_by(SLICES);
        let from = |direction: Vec3| {
            let lux = self.radiance(direction) * (4.0 * PI / DIRECTIONS as f32);
            let sh9 = harmonics(axes.of_world() * direction).map(|harmonic| lux * harmonic);
            Ambient { lux: luminance(lux) * direction.z.max(0.0), sh9 }
        };
        directions.map(|direction| from(direction.as_vec3())).sum()
    }

    fn radiance(&self, direction: Vec3) -> Vec3 {
        let behind = match (self.daylight, self.look) {
            (Some(daylight), _) => daylight.toward(direction),
            (None, Look::Plain { fill } | Look::Diagnostic { fill }) => as_it_is(fill),
            (None, Look::Lit(_)) => Vec3::ZERO,
        };
        let clouds = self.sheets.iter().filter_map(|(sheet, painted)| self.cloud(sheet, painted, direction));
        let mists = self.mists.iter().map(|mist| mist.radiance.extend(mist.strength()));
        clouds.chain(mists).fold(behind, |behind, cloud| behind * (1.0 - cloud.w) + cloud.truncate())
    }

    /// The premultiplied radiance of `sheet` toward `direction`.
    fn cloud(&self, sheet: &Sheet, painted: &Painted, direction: Vec3) -> Option<Vec4> {
        let texels = &self.textures[sheet.layer].texels;
        let place = || Some(sheet.place_toward(direction)? / sheet.tile);
        match painted {
            Painted::Plain => {
                Some(as_it_is(sample(&texels.image, sheet.coordinates(place()?)).truncate()).extend(1.0))
            }
            Painted::Flat(daylight, shading) => {
                let place = place()?;
                let texel = shifted_texel(sheet, texels, place);
                let cloud = shading.cloud(sheet.image.form, texel, weather::waves(place), direction);
                (cloud.w > 0.0).then(|| shading.light_of(cloud, &daylight.tone).extend(cloud.w))
            }
            Painted::Body(unit, body) => {
                Some(body.1.march(&body.0, sheet, direction, self.pixel) * Vec3::splat(*unit).extend(1.0))
            }
        }
    }
}

/// The radiance of a plain sky's `display` values.
fn as_it_is(display: Vec3) -> Vec3 {
    display.map(decode_srgb) * PLAIN_NITS
}
