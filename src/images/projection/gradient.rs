//! The paling of the sky toward the horizon, which would show each tile's edges.

use super::raster::Raster;
use super::sun::WHITE;
use crate::images::Air;
use crate::statistics::mean;
use glam::{DMat4, DVec4, Vec2, Vec3, Vec4, Vec4Swizzles};

/// The clear sky is the surface that has this share of the picture's red below it. Clouds are redder.
const CLEAR_SHARE: f32 = 0.25;
const ROUNDS: usize = 12;
/// Closer samples all count the same.
const CLOSE: f32 = 0.01;
/// It keeps a fit to a sliver of sky from running wild.
const STIFFNESS: f64 = 2e-4;
/// No contrast is raised by more than this factor.
const MOST_GAIN: f32 = 2.5;

/// A cell is surely clear if it differs from its neighbours by less than this, and is redder than the plane by less
/// than this.
const SMOOTH: f32 = 0.0035;
const PALE: f32 = 0.22;
/// What the plane misses of such cells is spread over these many cells, in turn.
const REACHES: [usize; 3] = [6, 3, 2];
/// It is not spread to where a smaller share of the cells than this is clear.
const SPARSE: f32 = 0.08;
/// Limits on what is made of a gradient beyond the picture: the zenith against its highest sky, and the horizon.
const DARKEST_ZENITH: f32 = 0.7;
const MOST_PALING: f32 = 0.6;

/// A known cell of the tile.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub place: Vec2,
    pub rise: f32,
    pub colour: Vec3,
}

impl Sample {
    fn terms(&self) -> Vec4 {
        Vec4::new(1.0, self.place.x - 0.5, self.place.y - 0.5, self.rise - 0.5)
    }
}

/// The clear sky's colour, as a sum of a sample's terms.
struct Plane([Vec4; 3]);

impl Plane {
    /// Quantile regression, by least squares that are weighted again in each round.
    fn fit(samples: &[Sample]) -> Self {
        let mut plane = Self([Vec4::ZERO; 3]);
        for round in 0..ROUNDS {
            let mut normal = DMat4::ZERO;
            let mut sums = [DVec4::ZERO; 3];
            for sample in samples {
                let above = sample.colour.x - plane.at(sample).x;
                let side = if above > 0.0 { CLEAR_SHARE } else { 1.0 - CLEAR_SHARE };
                let weight = if round == 0 { 1.0 } else { side / above.abs().max(CLOSE) };
                let weighted = (sample.terms() * weight).as_dvec4();
                normal += DMat4::from_cols_array_2d(
                    &sample.terms().to_array().map(|term| (weighted * f64::from(term)).into()),
                );
                for (sum, channel) in sums.iter_mut().zip(sample.colour.to_array()) {
                    *sum += weighted * f64::from(channel);
                }
            }
            let stiffness = DVec4::new(0.0, 1.0, 1.0, 1.0) * STIFFNESS * normal.x_axis.x + f64::EPSILON;
            let inverse = (normal + DMat4::from_diagonal(stiffness)).inverse();
            plane = Self(sums.map(|sum| (inverse * sum).as_vec4()));
        }
        plane
    }

    fn at(&self, sample: &Sample) -> Vec3 {
        Vec3::from(self.0.map(|channel| channel.dot(sample.terms()))).clamp(Vec3::ZERO, Vec3::ONE)
    }
}

/// 1 well below `limit`, and 0 well above it.
fn below(value: f32, limit: f32) -> f32 {
    1.0 / (1.0 + (value.max(0.0) / limit).powi(4))
}

pub(super) struct Gradient {
    /// The clear sky behind each cell.
    clear: Raster<Vec3>,
    /// That at the zenith, which the rest is made like.
    wanted: Vec3,
    /// How far that goes toward white at the horizon.
    pub paling: Vec3,
}

impl Gradient {
    /// A plane through the clear sky, bent to meet it wherever it is smooth. `known` is 1 for the cells that count.
    pub fn fit(cells: &Raster<Sample>, known: &Raster<f32>) -> Self {
        let counts = |index: &usize| known.values[*index] > 0.0;
        let samples: Vec<Sample> =
            (0..cells.values.len()).filter(counts).map(|index| cells.values[index]).collect();
        let plane = Plane::fit(&samples);
        let mut clear = cells.map(|sample| plane.at(&sample));

        let around = cells.map(|sample| sample.colour).blurred(1);
        let inner = known.eroded(1);
        let bumps = Raster::from_cells(cells.size(), |x, y| {
            inner.get(x, y) * (cells.get(x, y).colour - around.get(x, y)).x.abs()
        })
        .blurred(2);
        let weights = Raster::from_cells(cells.size(), |x, y| {
            known.get(x, y)
                * below(bumps.get(x, y), SMOOTH)
                * below((cells.get(x, y).colour - clear.get(x, y)).x, PALE)
        });
        for reach in REACHES {
            let missed = Raster::from_cells(cells.size(), |x, y| {
                (cells.get(x, y).colour - clear.get(x, y)).extend(1.0) * weights.get(x, y)
            });
            let missed = missed.blurred(reach).blurred(reach);
            clear = Raster::from_cells(cells.size(), |x, y| {
                clear.get(x, y) + missed.get(x, y).xyz() / (missed.get(x, y).w + SPARSE)
            });
        }

        let rises = || samples.iter().map(|sample| sample.rise);
        let high = mean(rises()).midpoint(rises().fold(0.0, f32::max));
        let highest = samples.iter().filter(|sample| sample.rise >= high);
        let high_lowness = mean(highest.clone().map(|sample| Air::lowness(sample.rise)));
        let sum: Vec4 = highest.map(|sample| clear.at(sample.place).extend(1.0)).sum();
        let high_sky = sum.xyz() / sum.w.max(1.0);

        let moments = |sample: &Sample| {
            let lower = Air::lowness(sample.rise) - high_lowness;
            (clear.at(sample.place) - high_sky).extend(lower) * lower
        };
        let moments: Vec4 = samples.iter().map(moments).sum();
        let slope = moments.xyz() / moments.w.max(f32::EPSILON);
        let wanted = (high_sky - slope.max(Vec3::ZERO) * high_lowness).max(high_sky * DARKEST_ZENITH);
        let paling = (slope / (WHITE - wanted)).clamp(Vec3::ZERO, Vec3::splat(MOST_PALING));
        Self { clear, wanted, paling }
    }

    /// The `colour` at `place`, before an even sky. White stays nearly as it is.
    pub fn evened(&self, colour: Vec3, place: Vec2) -> Vec3 {
        let clear = self.clear.at(place).min(Vec3::ONE);
        // Red alone tells how cloudy it is, so that no channel that has burnt out gives a false hue.
        let room = (WHITE - clear.x).max((WHITE - self.wanted.x) / MOST_GAIN);
        let cloudiness = ((colour.x - clear.x) / room).clamp(0.0, 1.0);
        let own_hue = colour - clear.lerp(Vec3::splat(WHITE), cloudiness);
        self.wanted.lerp(Vec3::splat(WHITE), cloudiness) + own_hue
    }
}
