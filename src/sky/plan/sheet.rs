//! One drawing of one layer's image.

use super::MeshChoice;
use crate::images::{Form, Summary};
use crate::mapping::{Mapping, Planet, Ray, Side};
use crate::sky::{Layer, SkySettings, Viewer, Volume};
use glam::{DVec2, Vec2, Vec3, Vec4};

/// How often a layer is drawn at most, to raise its cover.
pub(super) const MOST_COPIES: usize = 3;
/// The tiles by which each copy is shifted from the last.
const COPY_SHIFT: DVec2 = DVec2::new(7.43, 3.31);
/// The copies that are added for a closed deck, were there no limit.
const COPIES_FOR_CLOSED: f64 = 3.1;
/// Thick cloud is rare, so a copy comes in quickly at first: by this power of its share.
const COPY_POWER: f64 = 0.6;
/// An image that is cloudier than this has no gaps for copies to fill.
const CLOSED_IMAGE: f64 = 0.8;
/// A level step of one cloud height moves a point of a face by up to this many half-widths, at the top corners of
/// the sides. It is the golden ratio. A climb of one moves it by up to 1.
const STEP_TO_FACE: f64 = 1.62;

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sheet {
    /// Which of the layers that are drawn.
    pub layer: usize,
    pub image: Summary,
    pub planet: Planet,
    /// Where it is drawn, which near the viewer is not where its layer is.
    pub height: f64,
    /// The layer's own height and thickness.
    pub base: f64,
    pub thickness: f64,
    /// The viewer's.
    pub altitude: f64,
    /// The viewer is `Below` a ceiling or `Above` a floor.
    pub side: Side,
    /// How far the viewer is through the layer, and how much a solid cloud there hides, each from 0 to 1.
    pub progress: f64,
    pub immersion: f64,
    /// The keypoints that place it. With none, each pixel is solved.
    pub mesh: Option<MeshChoice>,
    /// The viewer's place in the image, from its centre.
    pub place: DVec2,
    pub tile: f64,
    pub cover: f64,
    /// The layer's, less what it has faded by.
    pub opacity: f64,
    pub layer_opacity: f64,
    /// Whether its layer is drawn as a body instead.
    pub has_volume: bool,
}

impl Sheet {
    /// The ceiling of layer `index`, its floor, or both.
    pub(super) fn all_of(
        settings: &SkySettings,
        index: usize,
        image: Summary,
        viewer: &Viewer,
    ) -> impl Iterator<Item = Self> {
        let layer = &settings.layers[index];
        let planet = settings.planet();
        let altitude = planet.reachable(viewer.altitude);
        let passage = settings.passage(layer);
        let has_keypoints = altitude <= passage.highest_meshed() && settings.mapping != Mapping::Exact;
        passage.levels(altitude).map(move |level| Self {
            layer: index,
            image,
            planet,
            height: level.height,
            base: layer.height,
            thickness: layer.thickness,
            altitude,
            side: level.side,
            progress: passage.progress(altitude),
            immersion: passage.immersion(altitude) * layer.opacity,
            mesh: has_keypoints.then(|| settings.mesh_choice(layer, altitude)),
            place: layer.place(viewer),
            tile: layer.tile,
            cover: layer.cover,
            opacity: layer.opacity * level.presence,
            layer_opacity: layer.opacity,
            has_volume: settings.volume == Volume::On
                && layer.thickness > 0.0
                && matches!(image.form, Form::Relief { .. }),
        })
    }

    /// This sheet, then the shifted copies of it that give a cover above the image's own. They come in one
    /// after the other, and then all grow together. Only the first, which is drawn behind them, gets a veil.
    pub(super) fn with_copies(self) -> impl Iterator<Item = Self> {
        let has_gaps =
            matches!(self.image.form, Form::Relief { .. }) && self.image.cloudiness() < CLOSED_IMAGE;
        let wanted = if has_gaps { COPIES_FOR_CLOSED * self.excess_cover() } else { 0.0 };
        let whole = self.cover.min(Layer::NEARLY_CLOSED);
        let copies = (1..MOST_COPIES).map(move |copy| {
            let share = (wanted + 1.0 - copy as f64).clamp(0.0, 1.0);
            Self {
                cover: whole * share.powf(COPY_POWER),
                place: self.place + COPY_SHIFT * copy as f64 * self.tile,
                ..self
            }
        });
        std::iter::once(self).chain(copies.take_while(|copy| copy.cover > 0.0))
    }

    /// How far it is straight up or down.
    pub fn distance(&self) -> f64 {
        (self.height - self.altitude).abs()
    }

    /// Those of `sheets` that draw its layer on its side of the viewer, the original first.
    pub fn copies_in<'a>(&self, sheets: &'a [Self]) -> impl Iterator<Item = &'a Self> + Clone + use<'a> {
        let Self { layer, side, .. } = *self;
        sheets.iter().filter(move |other| other.layer == layer && other.side == side)
    }

    /// The first of `sheets` that draws its layer.
    pub fn first_in<'a>(&'a self, sheets: &'a [Self]) -> &'a Self {
        sheets.iter().find(|first| first.layer == self.layer).unwrap_or(self)
    }

    /// Whether it is the last of `sheets` that draws its layer, in whose turn a body is drawn.
    pub fn is_last_in(&self, sheets: &[Self]) -> bool {
        sheets.iter().rfind(|last| last.layer == self.layer).is_some_and(|last| std::ptr::eq(last, self))
    }

    /// Where a line of sight meets it, in metres from the image's centre.
    pub fn place_toward(&self, direction: Vec3) -> Option<DVec2> {
        let ray = Ray { altitude: self.altitude, rise: direction.z.into() };
        let distance =
            self.planet.distance_to(ray, self.height).filter(|_| self.is_floor() || direction.z > 0.0)?;
        Some(self.place + direction.truncate().as_dvec2() * distance)
    }

    /// Whether it is seen from above.
    pub fn is_floor(&self) -> bool {
        self.side == Side::Above
    }

    /// With r the viewer's distance from the planet's centre and R the sheet's, (R² − r²) / r². For a floor that
    /// is minus the squared sine of its limb's dip.
    pub fn curvature(&self) -> f64 {
        let r = self.planet.radius + self.altitude;
        let rise = self.height - self.altitude;
        rise * (2.0 * r + rise) / (r * r)
    }

    pub fn mapping(&self) -> Mapping {
        self.mesh.map_or(Mapping::Exact, |mesh| mesh.mapping)
    }

    /// The cover beyond the image's own, from −1 for a clear sky to 1 for a closed deck.
    pub fn excess_cover(&self) -> f64 {
        self.cover / Layer::OWN_COVER - 1.0
    }

    /// The mean premultiplied colour of an image that brings its own.
    pub(super) fn mean_colour(&self) -> Vec4 {
        self.image.mean * (self.opacity * (self.cover / Layer::OWN_COVER).min(1.0)) as f32
    }

    /// The texture coordinates that one tile spans.
    pub fn texture_per_tile(&self) -> DVec2 {
        DVec2::new(1.0, 1.0 / self.image.aspect) / self.image.copies
    }

    /// The texture coordinates of `place`, which is in tiles from the image's centre.
    pub fn coordinates(&self, place: DVec2) -> DVec2 {
        0.5 / self.image.copies + place * self.texture_per_tile()
    }

    /// The same for a place in metres, wrapped from 0 to 1 so that a shader can start from it.
    pub fn origin_at(&self, place: DVec2) -> Vec2 {
        self.coordinates(place / self.tile).rem_euclid(DVec2::ONE).as_vec2()
    }

    /// The most that any cloud has moved since `earlier`, in half-widths of a face. It is `None` if that differs
    /// by more than the viewer's travel.
    pub fn movement_since(&self, earlier: &Self) -> Option<f64> {
        let mesh = self.mesh.zip(earlier.mesh).map(|(now, then)| MeshChoice { shell: then.shell, ..now });
        let moved_back = Self { place: earlier.place, altitude: earlier.altitude, mesh, ..*self };
        if moved_back != *earlier || self.mapping() != earlier.mapping() {
            return None;
        }
        let travel =
            STEP_TO_FACE * self.place.distance(earlier.place) + (self.altitude - earlier.altitude).abs();
        // A small planet's steep shell adds 1/r.
        let steepness = self.planet.shell(self.height, 0.0).ratio();
        Some(steepness * travel / self.distance().min(earlier.distance()))
    }
}
