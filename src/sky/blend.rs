//! A gradual change from one weather to another. Clouds grow and thin, and are never faded into each other.

use super::{Auto, Layer, Projection, Ratio, SkySettings, Viewer};
use crate::light::{Conditions, Heavens};
use crate::mapping::Planet;
use glam::{FloatExt, Vec4};

/// Two layers have the same clouds if their images lie within this many tiles of each other.
const SAME_PLACE: f64 = 0.02;
/// Each new haze solves the atmosphere again, so it goes in steps of this.
const HAZE_STEP: f64 = 0.005;
/// Fog thickens by this power of the share, since the first of it hides the most.
const FOG_POWER: f64 = 3.0;

/// What becomes of one layer.
enum Track {
    Stays([Layer; 2]),
    Leaves(Layer),
    Comes(Layer),
}

pub(super) struct Blend {
    from: SkySettings,
    /// Where the lights stood, if this blend cut another short.
    held: Option<Heavens>,
    first_fill: Vec4,
    to: SkySettings,
    tracks: Vec<Track>,
    /// From 0 to 1.
    pub share: f64,
}

fn are_same_clouds(one: &Layer, other: &Layer, viewer: &Viewer) -> bool {
    let look = |layer: &Layer| {
        (layer.projection, layer.crop, layer.channel, layer.kind, layer.wrap, layer.thickness > 0.0)
    };
    // A panorama gives other clouds at another height.
    let is_flat = one.image.path().is_none() || one.projection == Projection::Flat;
    let [here, there] = [one, other].map(|layer| layer.place(viewer) / layer.tile);
    one.image == other.image
        && look(one) == look(other)
        && one.tile == other.tile
        && (is_flat || one.height == other.height)
        && here.distance(there) < SAME_PLACE
}

impl Blend {
    /// From the settings `from`, or from where `earlier` has come to.
    pub fn new(earlier: Option<&Self>, from: &SkySettings, to: &SkySettings, viewer: &Viewer) -> Self {
        let from = earlier.map_or_else(|| from.clone(), Self::settings);
        let mut leaving = from.layers.clone();
        let mut tracks = Vec::new();
        for layer in &to.layers {
            tracks.push(match leaving.iter().position(|old| are_same_clouds(old, layer, viewer)) {
                Some(index) => Track::Stays([leaving.remove(index), layer.clone()]),
                None => Track::Comes(layer.clone()),
            });
        }
        tracks.extend(leaving.into_iter().map(Track::Leaves));
        Self {
            held: earlier.map(|earlier| earlier.heavens(viewer.time)),
            first_fill: earlier.map_or(from.weighted_fill(), Self::fill),
            from,
            to: to.clone(),
            tracks,
            share: 0.0,
        }
    }

    /// The settings so far. Their sun and fill are the last, which [`light`](Self::light) puts right.
    pub fn settings(&self) -> SkySettings {
        let between = |value: fn(&SkySettings) -> f64| value(&self.from).lerp(value(&self.to), self.share);
        let haze_steps = ((self.to.haze - self.from.haze).abs() / HAZE_STEP).ceil().max(1.0);
        let fog = between(|sky| sky.visibility.fixed().map_or(0.0, |metres| metres.powf(-1.0 / FOG_POWER)));
        let mut sky = SkySettings {
            haze: self.from.haze.lerp(self.to.haze, (self.share * haze_steps).round() / haze_steps),
            visibility: if fog > 0.0 { Auto::Fixed(fog.powf(-FOG_POWER)) } else { Auto::Auto },
            exposure: between(|sky| sky.exposure),
            layers: self.tracks.iter().filter_map(|track| self.layer(track)).collect(),
            ..self.to.clone()
        };
        // A ratio is of the lowest layer, which changes on the way.
        let [first, last] = [&self.from, &self.to].map(SkySettings::planet);
        sky.ratio = if [first, last] == [Planet::EARTH; 2] {
            Ratio::Earth
        } else {
            Ratio::Fixed(
                1.0 + sky.lowest_height() / first.radius.ln().lerp(last.radius.ln(), self.share).exp(),
            )
        };
        sky
    }

    fn layer(&self, track: &Track) -> Option<Layer> {
        // With too many layers to draw at once, the old ones go before the new ones come.
        let pace = if self.tracks.len() > SkySettings::LAYERS.max as usize { 2.0 } else { 1.0 };
        let grown = |layer: &Layer, left: f64| {
            let part = 1.0 - pace * left;
            (pace == 1.0 || part > 0.0).then(|| Layer { cover: layer.cover * part, ..layer.clone() })
        };
        match track {
            Track::Leaves(layer) => grown(layer, self.share),
            Track::Comes(layer) => grown(layer, 1.0 - self.share),
            Track::Stays([from, to]) => Some(Layer {
                height: from.height.lerp(to.height, self.share),
                thickness: from.thickness.lerp(to.thickness, self.share),
                wind: from.wind.lerp(to.wind, self.share),
                offset: from.offset.lerp(to.offset, self.share),
                cover: from.cover.lerp(to.cover, self.share),
                opacity: from.opacity.lerp(to.opacity, self.share),
                ..to.clone()
            }),
        }
    }

    pub fn heavens(&self, time: f64) -> Heavens {
        let first = self.held.unwrap_or_else(|| self.from.heavens(time));
        let last = self.to.heavens(time);
        if first == last { last } else { first.toward(&last, self.share as f32) }
    }

    fn fill(&self) -> Vec4 {
        let ends = [self.first_fill, self.to.weighted_fill()];
        let weight = ends[0].w.lerp(ends[1].w, self.share as f32);
        let [first, last] = ends.map(|fill| fill.truncate() * fill.w);
        (first.lerp(last, self.share as f32) / weight.max(f32::MIN_POSITIVE)).extend(weight)
    }

    /// Gives the light of [`settings`](Self::settings) what those cannot say.
    pub fn light(&self, conditions: &mut Conditions, time: f64) {
        conditions.heavens = self.heavens(time);
        conditions.fill = self.fill();
    }
}
