//! The diffuse light at any point of the air: sunlight that has been scattered any number of times.
//!
//! It is kept as spherical harmonics up to degree 2, which is all that Rayleigh scattering can see, and all that
//! the aerosol can once its forward peak is taken out. Hillaire's method (EGSR 2020) is the same with degree 0.
//! Light scattered once is gathered along true lines of sight. Later bounces take the air around a point to be
//! lit as the air above and below it is, which makes them one linear map, whatever the sun's elevation.

use super::medium::{AEROSOL_MOMENTS, AIR_MOMENTS, Medium, smooth_phase};
use super::path::{Between, TOP, horizon};
use super::sight::{Bearing, Sight, Step, cosine_of};
use super::spectrum::Spectrum;
use super::sunlight::Sunlight;
use rayon::prelude::*;
use std::f32::consts::PI;

/// The altitudes that are solved. They are spaced as cubes.
const STOREYS: usize = 14;
/// The sun's rises that are solved below the horizon, evenly down to [`LOWEST_RISE`], and above it, as squares.
const SUNS_BELOW: usize = 26;
const SUNS_ABOVE: usize = 14;
const SUNS: usize = SUNS_BELOW + 1 + SUNS_ABOVE;
/// With the sun lower than this, 20° down, no light is left.
pub const LOWEST_RISE: f32 = -0.342;

/// The lines of sight over which a point gathers light, and the steps along each.
const RISES_ABOVE: usize = 7;
const RISES_BELOW: usize = 4;
const AZIMUTHS: usize = 4;
const STEPS: usize = 10;
/// Each bounce keeps a third of the blue at most.
const BOUNCES: usize = 6;

/// The harmonics that are symmetric about the sun's vertical plane. With μ a direction's rise, s the cosine of
/// its elevation and φ its azimuth from the sun, they are 1, μ, (3μ² − 1)/2, s·cos φ, μs·cos φ and s²·cos 2φ.
const TERMS: usize = 6;
const DEGREE: [usize; TERMS] = [0, 1, 2, 1, 2, 2];
const ORDER: [usize; TERMS] = [0, 0, 0, 1, 1, 2];
/// The mean square of each over the sphere.
const MEAN_SQUARE: [f32; TERMS] = [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 3.0, 1.0 / 15.0, 4.0 / 15.0];
/// The illuminance that each gives a level surface that faces up. On one that faces down, μ changes sign.
const ON_LEVEL: [f32; TERMS] = [PI, 2.0 * PI / 3.0, PI / 4.0, 0.0, 0.0, 0.0];

pub(super) type Harmonics = [Spectrum; TERMS];
/// The light at every storey under one sun.
type Column = [Harmonics; STOREYS];
const DARK: Column = [[Spectrum::ZERO; TERMS]; STOREYS];

/// The harmonics' factors that depend on the rise.
fn by_rise(rise: f32) -> [f32; TERMS] {
    let level = cosine_of(rise);
    [1.0, rise, 1.5 * rise * rise - 0.5, level, rise * level, level * level]
}

/// The factors that depend on the azimuth, from its cosine.
fn by_azimuth(cosine: f32) -> [f32; TERMS] {
    [1.0, 1.0, 1.0, cosine, cosine, 2.0 * cosine * cosine - 1.0]
}

/// An altitude's place among the storeys.
pub(super) fn storey(altitude: f32) -> Between {
    Between::new((altitude / TOP).cbrt(), STOREYS)
}

/// What each harmonic of the light at `step` sends along its line of sight, but for the factor of azimuth.
pub(super) fn gains(step: &Step) -> Harmonics {
    let shape = by_rise(step.rise);
    std::array::from_fn(|term| {
        (step.air * AIR_MOMENTS[DEGREE[term]] + step.aerosol * AEROSOL_MOMENTS[DEGREE[term]]) * shape[term]
    })
}

/// A line of sight from one storey, and what it adds to each harmonic there for each unit of its radiance.
struct Gatherer {
    storey: usize,
    sight: Sight,
    weights: [f32; TERMS],
}

/// Lines of sight from every storey. They crowd toward its horizon, where the light changes fastest.
fn gatherers(medium: &Medium) -> Vec<Gatherer> {
    let from_storey = |storey: usize| {
        let altitude = TOP * (storey as f32 / (STOREYS - 1) as f32).powi(3);
        let horizon = horizon(altitude);
        let toward = move |pole: f32, count: usize| {
            (0..count).map(move |index| {
                let [inner, outer] = [index, index + 1].map(|edge| (edge as f32 / count as f32).powi(2));
                let rise = horizon + (pole - horizon) * (inner + outer) / 2.0;
                let share_of_sphere = (pole - horizon).abs() * (outer - inner) / 2.0;
                let shape = by_rise(rise);
                let weights = std::array::from_fn(|term| share_of_sphere * shape[term] / MEAN_SQUARE[term]);
                Gatherer { storey, sight: Sight::new(medium, altitude, rise, STEPS), weights }
            })
        };
        toward(1.0, RISES_ABOVE).chain(toward(-1.0, RISES_BELOW))
    };
    (0..STOREYS).flat_map(from_storey).collect()
}

/// The sunlight that has been scattered once, or has bounced off the ground.
fn first_bounce(gatherers: &[Gatherer], sunlight: &Sunlight, rise: f32) -> Column {
    let mut column = DARK;
    for azimuth in 0..AZIMUTHS {
        let sun = Bearing::new(rise, (PI * (azimuth as f32 + 0.5) / AZIMUTHS as f32).cos());
        let around = by_azimuth(sun.cosine).map(|factor| factor / AZIMUTHS as f32);
        for Gatherer { storey, sight, weights } in gatherers {
            let phases =
                [AIR_MOMENTS, AEROSOL_MOMENTS].map(|moments| smooth_phase(moments, sight.cosine_to(sun)));
            let from_ground = sight.sun_on_ground(sunlight, sun) * sight.ground_gain();
            let radiance = sight.scattered_once(sunlight, sun, phases) + from_ground;
            for term in 0..TERMS {
                column[*storey][term] += radiance * (weights[term] * around[term]);
            }
        }
    }
    column
}

/// The linear map from the light of one bounce to that of the next.
struct Bounce(Vec<Link>);

/// What one harmonic of one storey adds to another.
struct Link {
    from: (usize, usize),
    to: (usize, usize),
    gain: Spectrum,
}

impl Bounce {
    fn new(gatherers: &[Gatherer]) -> Self {
        let mut links = Vec::new();
        for of_storey in gatherers.chunk_by(|a, b| a.storey == b.storey) {
            let seen: Vec<Column> = of_storey.iter().map(|gatherer| seen_along(&gatherer.sight)).collect();
            let pairs = (0..TERMS).flat_map(|to| (0..TERMS).map(move |from| (from, to)));
            // Harmonics of different orders do not mix, and the mean of cos² is a half.
            for (from, to) in pairs.filter(|&(from, to)| ORDER[from] == ORDER[to]) {
                let around = if ORDER[to] == 0 { 1.0 } else { 0.5 };
                links.extend((0..STOREYS).map(|source| {
                    let each =
                        of_storey.iter().zip(&seen).map(|(line, seen)| seen[source][from] * line.weights[to]);
                    Link {
                        from: (source, from),
                        to: (of_storey[0].storey, to),
                        gain: around * each.sum::<Spectrum>(),
                    }
                }));
            }
        }
        Self(links)
    }

    /// The light of `first` and of all the bounces that follow from it.
    fn sum(&self, first: Column) -> Column {
        let mut total = first;
        for _ in 1..BOUNCES {
            let mut next = first;
            for Link { from, to, gain } in &self.0 {
                next[to.0][to.1] += total[from.0][from.1] * *gain;
            }
            total = next;
        }
        total
    }
}

/// The radiance along `sight` for each unit of each harmonic of each storey.
fn seen_along(sight: &Sight) -> Column {
    let mut seen = DARK;
    for step in &sight.steps {
        let Between { first, part } = step.storey;
        for (term, gain) in gains(step).into_iter().enumerate() {
            seen[first][term] += gain * (1.0 - part);
            seen[first + 1][term] += gain * part;
        }
    }
    for term in 0..TERMS {
        seen[0][term] += sight.ground_gain() * ON_LEVEL[term];
    }
    seen
}

/// The diffuse light at every altitude and under every sun.
pub(super) struct Skylight(Vec<Column>);

impl Skylight {
    pub fn new(medium: &Medium, sunlight: &Sunlight) -> Self {
        let gatherers = gatherers(medium);
        let bounce = Bounce::new(&gatherers);
        let column = |index: usize| {
            let past_horizon = index as f32 - SUNS_BELOW as f32;
            let rise = if past_horizon < 0.0 {
                -LOWEST_RISE * past_horizon / SUNS_BELOW as f32
            } else {
                (past_horizon / SUNS_ABOVE as f32).powi(2)
            };
            bounce.sum(first_bounce(&gatherers, sunlight, rise))
        };
        Self((0..SUNS).into_par_iter().map(column).collect())
    }

    fn at(&self, storey: Between, sun_rise: f32) -> Harmonics {
        let past_horizon = if sun_rise < 0.0 {
            sun_rise / -LOWEST_RISE * SUNS_BELOW as f32
        } else {
            sun_rise.sqrt() * SUNS_ABOVE as f32
        };
        let sun = Between::new((SUNS_BELOW as f32 + past_horizon) / (SUNS - 1) as f32, SUNS);
        let [lower, higher] = [&self.0[sun.first], &self.0[sun.first + 1]];
        std::array::from_fn(|term| {
            let between = |column: &Column| {
                column[storey.first][term].lerp(column[storey.first + 1][term], storey.part)
            };
            between(lower).lerp(between(higher), sun.part)
        })
    }

    /// The diffuse light that `step`, whose [`gains`] are given, scatters along its line of sight.
    pub fn scattered(&self, step: &Step, gains: &Harmonics, sun: Bearing) -> Spectrum {
        let light = self.at(step.storey, step.sun_rise(sun));
        let around = by_azimuth(sun.cosine);
        (0..TERMS).map(|term| light[term] * gains[term] * around[term]).sum()
    }

    /// The illuminance on a level surface from above it, and from below.
    pub fn on_level(&self, storey: Between, sun_rise: f32) -> [Spectrum; 2] {
        let light = self.at(storey, sun_rise);
        let even = light[0] * ON_LEVEL[0] + light[2] * ON_LEVEL[2];
        let odd = light[1] * ON_LEVEL[1];
        [even + odd, even - odd]
    }
}
