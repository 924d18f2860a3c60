//! All the light around one viewer: the sky behind the clouds, the sea below, and what falls on a cloud.

use super::atmosphere::{Atmosphere, LOWEST_RISE};
use super::conditions::{Conditions, MOON_LEADS};
use super::fog::{self, Fog};
use super::panorama::{COLUMNS, Grid, MOST_ROWS, ROWS_BELOW, Row};
use super::{Heavens, Tone, luminance, smoothstep};
use crate::mapping::Planet;
use arrayvec::ArrayVec;
use glam::Vec3;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// The sun's illuminance above the air.
const SUN_LUX: f32 = 133_000.0;
/// The moon is a little redder than the sun. Its luminance is 1.
const MOON_COLOUR: Vec3 = Vec3::new(1.08, 0.99, 0.86);
/// The sky of a moonless night overhead, and how many times that is added toward the horizon.
const AIRGLOW: Vec3 = Vec3::new(2.2e-4, 3.0e-4, 4.2e-4);
const AIRGLOW_AT_HORIZON: f32 = 1.2;
/// With the sun's rise above this the moon adds nothing that shows.
const MOON_SHOWS: f32 = -0.05;
/// The light is that at this height over the viewer, in metres, so that there is air between it and the sea.
const ABOVE_SEA: f32 = 2.0;

/// The part of the light on a closed deck that comes through it, and the share of its colour that it loses.
const DECK_TRANSMITTANCE: f32 = 0.28;
const DECK_GREYING: f32 = 0.55;
/// The part of the light on the sea that comes back out of its depth.
const SEA_ALBEDO: Vec3 = Vec3::new(0.008, 0.028, 0.055);
/// Under a closed deck, what it reflects head on is grey.
const STORM_SEA_ALBEDO: Vec3 = Vec3::new(0.05, 0.062, 0.062);
/// The share of a white surface facing the sun, or the moon, in the metered luminance.
const METERED_BEAM: f32 = 0.08;

/// The sun or the moon.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub direction: Vec3,
    /// On a surface that faces it.
    pub lux: Vec3,
}

/// What falls on a cloud.
#[derive(Clone, Copy)]
pub(crate) struct CloudLight {
    /// The direct light, with the glow of the sky around a low sun. Its direction is the sun's or the moon's.
    pub beam: Source,
    /// The radiance of a white surface that sees only the diffuse light, from above and below alike.
    pub ambient: Vec3,
}

/// The light under one set of [`Conditions`].
#[derive(Clone)]
pub(crate) struct Daylight {
    pub conditions: Conditions,
    atmosphere: Arc<Atmosphere>,
    /// The sun and the moon at the viewer, through the air and any fog.
    pub sun: Source,
    pub moon: Source,
    pub fog: Fog,
    /// The rise of the horizon.
    pub horizon: f32,
    /// The automatic exposure alone.
    pub tone: Tone,
    pub grid: Grid,
    /// For each point of the grid, row by row, without the clouds and the discs of the sun and moon.
    pub radiance: Vec<Vec3>,
    /// For each row, that of the air to the row's end.
    transmittances: ArrayVec<Vec3, MOST_ROWS>,
    /// For each of the last rows, what the sea adds through that air.
    sea: ArrayVec<[Vec3; COLUMNS], { ROWS_BELOW + 1 }>,
}

/// Where the light is solved for a viewer at `altitude`.
fn solved_altitude(altitude: f32) -> f32 {
    altitude.max(0.0) + ABOVE_SEA
}

/// The sun and the moon above the air.
fn sources(heavens: &Heavens) -> [Source; 2] {
    let moon_lux = heavens.moon_lux * smoothstep(0.0, MOON_SHOWS, heavens.sun.z);
    [
        Source { direction: heavens.sun, lux: Vec3::splat(SUN_LUX) },
        Source { direction: heavens.moon, lux: MOON_COLOUR * moon_lux },
    ]
}

/// The same at `altitude`, under `fog`.
fn through_air(atmosphere: &Atmosphere, heavens: &Heavens, altitude: f32, fog: Fog) -> [Source; 2] {
    let above = [(heavens.sun, Vec3::splat(SUN_LUX)), (heavens.moon, MOON_COLOUR * heavens.moon_lux)];
    above.map(|(direction, lux)| Source {
        direction,
        lux: lux * atmosphere.beam(altitude, direction.z) * fog.through_above(direction.z),
    })
}

/// The CIE's overcast sky is three times as bright overhead as at the horizon. Ours is evener, as the deck's own
/// clouds are drawn over it. This is the radiance for each lux that comes through.
fn overcast(rise: f32) -> f32 {
    /// Weighted as a level surface weights them, these have a mean of 1.
    const AT_HORIZON: f32 = 0.85;
    const MORE_OVERHEAD: f32 = 0.225;
    (AT_HORIZON + MORE_OVERHEAD * rise.max(0.0)) / PI
}

impl Daylight {
    pub fn new(conditions: Conditions) -> Self {
        Self::solve(
            conditions,
            Arc::new(Atmosphere::new(conditions.haze)),
            Vec::with_capacity(MOST_ROWS * COLUMNS),
        )
    }

    /// The light under other conditions. With the same haze that is quick, and allocates nothing.
    pub fn renewed(self, conditions: Conditions) -> Self {
        let same_air = conditions.haze == self.conditions.haze;
        let atmosphere = if same_air { self.atmosphere } else { Arc::new(Atmosphere::new(conditions.haze)) };
        Self::solve(conditions, atmosphere, self.radiance)
    }

    fn solve(conditions: Conditions, atmosphere: Arc<Atmosphere>, mut radiance: Vec<Vec3>) -> Self {
        radiance.clear();
        let heavens = conditions.heavens;
        let altitude = solved_altitude(conditions.altitude);
        let fog = Fog::at(conditions.visibility, altitude);
        let [sun, moon] = through_air(&atmosphere, &heavens, altitude, fog);
        let horizon = Planet::EARTH.horizon_rise(altitude.into()) as f32;
        let moon_leads = heavens.sun.z < MOON_LEADS && heavens.moon.z > MOON_LEADS;
        let mut light = Self {
            conditions,
            sun,
            moon,
            atmosphere,
            fog,
            horizon,
            tone: Tone::NEUTRAL,
            grid: Grid::new(horizon, if moon_leads { heavens.moon } else { heavens.sun }),
            radiance,
            transmittances: ArrayVec::new(),
            sea: ArrayVec::new(),
        };
        for row in 0..light.grid.rows.len() {
            let (radiance, transmittance) = light.air(altitude, row);
            light.radiance.extend(radiance);
            light.transmittances.push(transmittance);
        }
        light.tone = Tone::automatic(light.metered(), conditions.dusk());
        light.tint_by_photograph();
        light.add_fog(|row| row.is_sky);
        light.add_sea();
        light.add_fog(|row| !row.is_sky);
        light
    }

    /// Whichever of the sun and the moon gives the viewer more light.
    pub fn key(&self) -> Source {
        if self.is_moonlit() { self.moon } else { self.sun }
    }

    /// The display colour of that light, as a white highlight has it. It is black under a closed deck.
    pub fn key_colour(&self) -> Vec3 {
        /// A highlight is as bright as the beam would be over this many steradians.
        const HIGHLIGHT_SOLID_ANGLE: f32 = 3.0;
        self.shown().display(self.key().lux / HIGHLIGHT_SOLID_ANGLE) * (1.0 - self.conditions.gloom)
    }

    pub fn is_moonlit(&self) -> bool {
        self.sun.direction.z < self.horizon + MOON_SHOWS
    }

    /// The fog as a viewer at `altitude` has it.
    pub fn fog_at(&self, altitude: f32) -> Fog {
        Fog::at(self.conditions.visibility, solved_altitude(altitude))
    }

    /// The sun and the moon of `heavens` as a viewer at `altitude` has them.
    pub fn sources_at(&self, heavens: &Heavens, altitude: f32) -> [Source; 2] {
        through_air(&self.atmosphere, heavens, solved_altitude(altitude), self.fog_at(altitude))
    }

    /// See [`Atmosphere::extinctions`].
    pub fn extinctions(&self) -> [Vec3; 2] {
        self.atmosphere.extinctions()
    }

    /// The tone with the user's exposure.
    pub fn shown(&self) -> Tone {
        self.tone.brightened(self.conditions.exposure)
    }

    /// The optical depth of the air above the viewer and of that below, with any fog.
    pub fn depths(&self) -> [f32; 2] {
        let depth_above = |altitude| -luminance(self.atmosphere.beam(altitude, 1.0)).ln();
        let above = depth_above(solved_altitude(self.conditions.altitude));
        [above + self.fog.above, depth_above(0.0) - above + self.fog.below]
    }

    /// The illuminance on a level surface at `altitude` under a clear sky.
    fn clear_level(&self, altitude: f32) -> Vec3 {
        let of = |source: Source| {
            let rise = source.direction.z;
            let [diffuse, _] = self.atmosphere.diffuse(altitude, rise);
            source.lux * (self.atmosphere.beam(altitude, rise) * rise.max(0.0) + diffuse)
        };
        sources(&self.conditions.heavens).map(of).into_iter().sum::<Vec3>() + PI * AIRGLOW
    }

    /// The illuminance that comes through a closed deck.
    fn under_deck(&self) -> Vec3 {
        /// About where the top of a deck is, in metres.
        const DECK_TOP: f32 = 2000.0;
        let on_top = self.clear_level(DECK_TOP);
        on_top.lerp(Vec3::splat(luminance(on_top)), DECK_GREYING) * DECK_TRANSMITTANCE
    }

    /// The illuminance on a level surface below the clouds and above any fog.
    pub fn level(&self) -> Vec3 {
        self.clear_level(0.0).lerp(self.under_deck(), self.conditions.gloom)
    }

    /// What the air adds along one row, and the transmittance to the row's end.
    fn air(&self, altitude: f32, row: usize) -> ([Vec3; COLUMNS], Vec3) {
        let row = self.grid.rows[row];
        let ring = self.atmosphere.ring(altitude, row.clear_rise());
        let transmittance = ring.transmittance();
        let glow = AIRGLOW * (1.0 + AIRGLOW_AT_HORIZON * (1.0 - row.rise.abs()).powi(4));
        let opacity = if row.is_sky { Vec3::ONE } else { 1.0 - transmittance };
        let mut radiance = [glow * opacity; COLUMNS];
        for source in sources(&self.conditions.heavens) {
            if source.direction.z < LOWEST_RISE || source.lux == Vec3::ZERO {
                continue;
            }
            let heading = source.direction.truncate().normalize_or(self.grid.headings[0]);
            let is_mirrored = heading.abs_diff_eq(self.grid.headings[0], f32::EPSILON);
            let mut added = [Vec3::ZERO; COLUMNS];
            for column in 0..COLUMNS {
                added[column] = if is_mirrored && column > COLUMNS / 2 {
                    added[COLUMNS - column]
                } else {
                    source.lux * ring.radiance(source.direction.z, heading.dot(self.grid.headings[column]))
                };
                radiance[column] += added[column];
            }
        }
        if self.conditions.gloom > 0.0 {
            let grey = self.under_deck() * overcast(row.rise) * opacity;
            radiance = radiance.map(|clear| clear.lerp(grey, self.conditions.gloom));
        }
        (radiance, transmittance)
    }

    /// The luminance that the exposure is set by. The mean is of square roots, so that the glow around a low sun
    /// does not darken all the rest.
    fn metered(&self) -> f32 {
        /// How far the viewer is inside fog is judged along this rise.
        const FOG_RISE: f32 = 0.5;
        let sky = (0..Grid::LEVEL_ROWS * COLUMNS).map(|index| {
            luminance(self.radiance[index]).sqrt() * self.grid.solid_angle(index / COLUMNS, index % COLUMNS)
        });
        let beams = self.cloud_light(self.conditions.altitude.max(0.0)).beam.lux;
        let clear = (sky.sum::<f32>() / TAU).powi(2) + METERED_BEAM * luminance(beams) / PI;
        // Inside fog it is the fog that fills the view.
        let fog = luminance(self.fog.radiance(Vec3::X, self.level(), Vec3::Z, Vec3::ZERO));
        let in_fog = 1.0 - self.fog.through_above(FOG_RISE);
        clear + (fog - clear) * in_fog
    }

    /// The sine of the angle at which a line of sight with this `rise` meets the sea.
    fn steepness(&self, rise: f32) -> f32 {
        ((rise * rise - self.horizon * self.horizon) / (1.0 - self.horizon * self.horizon)).max(0.0).sqrt()
    }

    /// Adds the sea's body, and the sky that it reflects, through each row's transmittance.
    fn add_sea(&mut self) {
        let albedo = SEA_ALBEDO.lerp(STORM_SEA_ALBEDO, self.conditions.gloom);
        let own = albedo * self.level() * self.fog.reaching_sea() / PI;
        let fill = self.conditions.fill;
        let body = own.lerp(self.shown().radiance(fill.truncate()), fill.w);
        for row in (0..self.grid.rows.len()).filter(|&row| !self.grid.rows[row].is_sky) {
            let steepness = self.steepness(self.grid.rows[row].rise);
            // Schlick's approximation. What is reflected head on is counted with the body.
            let reflectance = (1.0 - steepness).powi(5);
            let (mirrored, part) = self.grid.row_at(steepness);
            let added = std::array::from_fn(|column| {
                let [upper, lower] =
                    [mirrored, mirrored + 1].map(|row| self.radiance[row * COLUMNS + column]);
                body.lerp(upper.lerp(lower, part), reflectance) * self.transmittances[row]
            });
            for (radiance, added) in self.radiance[row * COLUMNS..].iter_mut().zip(added) {
                *radiance += added;
            }
            self.sea.push(added);
        }
    }

    fn through_fog(&self, row: &Row) -> f32 {
        if row.is_sky {
            self.fog.through_above(row.rise)
        } else {
            self.fog.through_below(self.steepness(row.rise))
        }
    }

    /// The radiance that the air and the fog toward point `index` of the grid would have if they were opaque.
    pub fn air_colour(&self, index: usize) -> Vec3 {
        /// Thinner air has a colour that is lost in rounding.
        const THINNEST: f32 = 1e-5;
        let row = index / COLUMNS;
        let through = self.through_fog(&self.grid.rows[row]);
        let sea_row = (row + self.sea.len()).checked_sub(self.grid.rows.len());
        let sea = sea_row.map_or(Vec3::ZERO, |row| self.sea[row][index % COLUMNS]);
        let opacity = 1.0 - self.transmittances[row] * through;
        (self.radiance[index] - sea * through).max(Vec3::ZERO) / opacity.max(Vec3::splat(THINNEST))
    }

    fn add_fog(&mut self, is_wanted: fn(&Row) -> bool) {
        if self.conditions.visibility.is_none() {
            return;
        }
        let on_top = self.level();
        let beam = self.cloud_light(fog::TOP).beam;
        for (index, row) in self.grid.rows.iter().enumerate().filter(|(_, row)| is_wanted(row)) {
            let through = self.through_fog(row);
            for column in 0..COLUMNS {
                let fog =
                    self.fog.radiance(self.grid.direction(index, column), on_top, beam.direction, beam.lux);
                let radiance = &mut self.radiance[index * COLUMNS + column];
                *radiance = fog.lerp(*radiance, through);
            }
        }
    }

    /// The radiance toward `direction`, without the clouds and the discs.
    pub fn toward(&self, direction: Vec3) -> Vec3 {
        let (row, part) = self.grid.row_at(direction.z);
        let column = self.grid.column_at(direction);
        self.radiance[row * COLUMNS + column].lerp(self.radiance[(row + 1) * COLUMNS + column], part)
    }

    /// The radiance of the sky away from both the sun and the horizon.
    pub fn usual_sky(&self) -> Vec3 {
        const USUAL_RISE: f32 = 0.35;
        let (row, _) = self.grid.row_at(USUAL_RISE);
        self.radiance[row * COLUMNS + COLUMNS / 3]
    }

    /// The mean extinction of the air between two heights, for each metre.
    pub fn extinction_between(&self, one: f32, other: f32) -> f32 {
        /// Heights are taken to be at least this far apart, in metres.
        const LEAST_SPAN: f32 = 500.0;
        let lower = one.min(other).max(0.0);
        let span = (one.max(other) - lower).max(LEAST_SPAN);
        let [below, above] = [lower, lower + span].map(|height| luminance(self.atmosphere.beam(height, 1.0)));
        (above / below).ln() / span
    }

    /// What falls on a cloud at `height`.
    pub fn cloud_light(&self, height: f32) -> CloudLight {
        self.cloud_light_under(height, self.conditions.gloom)
    }

    /// The same, under a deck that gives this `gloom`.
    pub fn cloud_light_under(&self, height: f32, gloom: f32) -> CloudLight {
        /// The glow over a low sun is taken at this rise, and to fill this many steradians.
        const GLOW_RISE: f32 = 0.02;
        const GLOW_SOLID_ANGLE: f32 = 3.5;
        /// It shrinks to this share of that as the sun sinks.
        const LEAST_GLOW: f32 = 0.2;
        let glow = self.atmosphere.ring(height, GLOW_RISE);
        let mut ambient = AIRGLOW / 2.0;
        let [sun, moon] = sources(&self.conditions.heavens).map(|source| {
            let rise = source.direction.z;
            let [from_above, from_below] = self.atmosphere.diffuse(height, rise);
            ambient += source.lux * (from_above + from_below) / TAU;
            let low =
                smoothstep(GLOW_RISE, 0.0, rise) * smoothstep(LOWEST_RISE / 2.0, 0.0, rise).max(LEAST_GLOW);
            let direct =
                self.atmosphere.beam(height, rise) + glow.radiance(rise, 1.0) * (GLOW_SOLID_ANGLE * low);
            Source { lux: source.lux * direct * (1.0 - gloom), ..source }
        });
        // The direction goes over from the sun's to the moon's as their shares do.
        let weighted = sun.direction * luminance(sun.lux) + moon.direction * luminance(moon.lux);
        CloudLight {
            beam: Source { direction: weighted.normalize_or(sun.direction), lux: sun.lux + moon.lux },
            ambient: ambient.lerp(self.under_deck() / PI, gloom),
        }
    }
}
