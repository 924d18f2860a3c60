//! How a viewer passes through a flat layer: under a ceiling, then over a floor. Lengths are in metres.
//!
//! A sheet at the viewer's own height would be a line. So in a lit sky the ceiling slides up ahead of a climb and
//! fades out, while a floor follows from below and fades in, to stop halfway up the layer's thickness.

use crate::light::smoothstep;
use crate::mapping::Side;
use crate::sky::Layer;

/// A lit sheet keeps this far from the viewer, or this part of its layer's thickness if that is more.
const CLEARANCE: f64 = 150.0;
const CLEARANCE_OF_THICKNESS: f64 = 0.35;
/// A plain sheet stays where it is, but for the gap that keeps its distance from being 0.
const PLAIN_CLEARANCE: f64 = 0.1;
/// Its keypoints serve until it is this near.
const PLAIN_HEADROOM: f64 = 10.0;
/// The climb over which cloud closes around the viewer, and over which it opens again.
const CLOSING: f64 = 150.0;
/// The part of the passage over which a sheet fades.
const FADING: f32 = 0.6;

/// Where one of a layer's sheets is drawn.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// The viewer's side of it, which is never `Inside`.
    pub side: Side,
    pub height: f64,
    /// How far it has faded in, from 0 to 1.
    pub presence: f64,
}

/// The altitudes at which the picture of one layer changes.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    /// Where the ceiling and the floor are from afar.
    ceiling: f64,
    floor: f64,
    clearance: f64,
    /// The viewer is inside the layer between these.
    entry: f64,
    exit: f64,
}

impl Passage {
    pub fn new(layer: &Layer, plain: bool) -> Self {
        let base = layer.height;
        if plain {
            return Self { ceiling: base, floor: base, clearance: PLAIN_CLEARANCE, entry: base, exit: base };
        }
        let middle = base + layer.thickness / 2.0;
        let length = layer.thickness.max(2.0 * CLOSING);
        // However low the layer, nothing changes in the lower half of the air under it.
        let room = base / 2.0;
        let entry = (middle - length / 2.0).max(room);
        let clearance = CLEARANCE.max(CLEARANCE_OF_THICKNESS * layer.thickness).min(room);
        Self { ceiling: base, floor: middle, clearance, entry, exit: entry + length }
    }

    /// The highest altitude from which keypoints place the layer. Above it each pixel is solved.
    pub fn highest_meshed(self) -> f64 {
        self.ceiling - self.clearance.max(PLAIN_HEADROOM)
    }

    /// How far `altitude` is through the layer, from 0 to 1.
    pub fn progress(self, altitude: f64) -> f64 {
        match Side::of(altitude, [self.entry, self.exit]) {
            Side::Below => 0.0,
            Side::Inside if altitude < self.exit => (altitude - self.entry) / (self.exit - self.entry),
            Side::Inside | Side::Above => 1.0,
        }
    }

    /// The share of the layer that is still overhead at `altitude`.
    pub fn overhead(self, altitude: f64) -> f64 {
        fade_in(1.0 - self.progress(altitude))
    }

    /// How much a viewer at `altitude` would lose to a solid cloud, from 0 to 1.
    pub(super) fn immersion(self, altitude: f64) -> f64 {
        let depth = (altitude - self.entry).min(self.exit - altitude);
        smoothstep(0.0, CLOSING as f32, depth as f32).into()
    }

    /// The ceiling, the floor or both.
    pub(super) fn levels(self, altitude: f64) -> impl Iterator<Item = Level> {
        let ceiling = Level {
            side: Side::Below,
            height: self.ceiling.max(altitude + self.clearance),
            presence: self.overhead(altitude),
        };
        let floor = Level {
            side: Side::Above,
            height: self.floor.min(altitude - self.clearance),
            presence: fade_in(self.progress(altitude)),
        };
        [ceiling, floor].into_iter().filter(|level| level.presence > 0.0)
    }
}

fn fade_in(progress: f64) -> f64 {
    smoothstep(0.0, FADING, progress as f32).into()
}
