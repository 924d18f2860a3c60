//! Everything that decides what the cube map holds, with each default and range.

use super::{Auto, Builtin, Colour, ImageSource, Invalid, Kind, MeshChoice, Range, Sun, Wrap, weather};
use crate::mapping::{MAX_DENSITY, Mapping, PAPER_DENSITY, PAPER_RATIO, Shell};
use crate::setting::Declared;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The sky, apart from where and when it is seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkySettings {
    /// How directions find their place in the images.
    pub mapping: Mapping,
    /// The keypoint density; see [`Mapping::auto_density`].
    pub density: Auto<u32>,
    /// The width of a face in pixels. Left to the library, it is [`DEFAULT_SIZE`](Self::DEFAULT_SIZE).
    pub size: Auto<u32>,
    /// R/r for the lowest layer that is drawn. With that layer's height it fixes the planet under all of them.
    pub ratio: f64,
    /// Draw the first layer's image alone, as the paper does: no sun, haze, dither or anti-tiling.
    pub plain: bool,
    /// The colour below the horizon. Left alone, it is that of the sea in the present light.
    pub fill: Auto<Colour>,
    /// How soon clouds fade with distance.
    pub haze: f64,
    /// Where the sun is.
    pub sun: Sun,
    /// The cloud layers, in any order of height.
    pub layers: Vec<Layer>,
}

/// One image of clouds, spread over one shell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    /// The image.
    pub image: ImageSource,
    /// What the image's pixels mean.
    pub kind: Kind,
    /// How the image is extended.
    pub wrap: Wrap,
    /// Metres above the sea.
    pub height: f64,
    /// The image's width on the sky, in metres.
    pub tile: f64,
    /// Metres a second, east and north.
    pub wind: DVec2,
    /// Metres added to the viewer's place in the image; see [`keep_in_place`](Self::keep_in_place).
    pub offset: DVec2,
    /// 0 is a clear sky, 0.5 the image's own clouds and 1 a closed deck.
    pub cover: f64,
    /// 0 is invisible and 1 as opaque as the image.
    pub opacity: f64,
}

/// Where and when the sky is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewer {
    /// Metres east and north.
    pub position: DVec2,
    /// Metres above the sea.
    pub altitude: f64,
    /// Seconds for which the wind has blown.
    pub time: f64,
}

impl Default for SkySettings {
    fn default() -> Self {
        Self {
            mapping: Mapping::default(),
            density: Auto::Auto,
            size: Auto::Auto,
            ratio: PAPER_RATIO,
            plain: false,
            fill: Auto::Auto,
            haze: 0.3,
            sun: Sun::default(),
            layers: vec![Layer::default(), Layer::cirrus()],
        }
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            image: ImageSource::Builtin(Builtin::Cumulus),
            kind: Kind::Auto,
            wrap: Wrap::Auto,
            height: 2000.0,
            tile: 12_000.0,
            wind: DVec2::new(3.0, 1.0),
            offset: DVec2::ZERO,
            cover: 0.5,
            opacity: 1.0,
        }
    }
}

impl SkySettings {
    /// The face size when nothing else chooses one.
    pub const DEFAULT_SIZE: u32 = 1024;
    /// The range of [`density`](Self::density).
    pub const DENSITY: Range = Range::new("density", 1.0, MAX_DENSITY as f64, "");
    /// The range of [`size`](Self::size). The GPU may have a lower limit.
    pub const SIZE: Range = Range::new("face size", 1.0, 8192.0, " pixels");
    /// The range of [`ratio`](Self::ratio).
    pub const RATIO: Range = Range::new("ratio", 1.0001, 2.0, "");
    /// The range of [`haze`](Self::haze).
    pub const HAZE: Range = Range::new("haze", 0.0, 1.0, "");
    /// How many [`layers`](Self::layers) there may be.
    pub const LAYERS: Range = Range::new("the number of layers", 1.0, 4.0, "");
    /// How close to the lowest layer the viewer may climb, in metres.
    const HEADROOM: f64 = 10.0;

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.check()?;
        // The planet may be as large as the range allows under any of the layers.
        let highest = self.layers.iter().map(|layer| layer.height).fold(0.0, f64::max);
        let least = self.ratio_of_lowest(Self::RATIO.min, highest);
        if (least..=Self::RATIO.max).contains(&self.ratio) {
            Ok(())
        } else {
            Self::RATIO.check("ratio", self.ratio)
        }
    }

    /// Chooses the paper's own set-up: its 25 keypoints, and the image alone.
    pub fn use_paper(&mut self) {
        (self.mapping, self.density, self.plain) = (Mapping::Paper, Auto::Fixed(PAPER_DENSITY), true);
    }

    /// Replaces all layers by one with `image`, at the height, size and wind of the first.
    pub fn show_only(&mut self, image: ImageSource) {
        let Layer { height, tile, wind, offset, .. } = self.layers.first().cloned().unwrap_or_default();
        self.layers = vec![Layer { image, height, tile, wind, offset, ..Layer::default() }];
    }

    /// The layers that are drawn: all of them, or the first if the sky is plain.
    pub fn drawn_layers(&self) -> &[Layer] {
        if self.plain { &self.layers[..self.layers.len().min(1)] } else { &self.layers }
    }

    /// How overcast it is, from 0 to 1. Cover beyond the images' own shuts out the sun.
    pub(super) fn gloom(&self) -> f64 {
        let closed = |layer: &Layer| layer.excess_cover().max(0.0).powi(3) * layer.opacity;
        if self.plain { 0.0 } else { self.layers.iter().map(closed).fold(0.0, f64::max) }
    }

    /// The face size in pixels.
    pub fn face_size(&self) -> u32 {
        self.size.fixed().unwrap_or(Self::DEFAULT_SIZE)
    }

    /// The shell of `layer` as seen from `altitude`.
    pub fn shell(&self, layer: &Layer, altitude: f64) -> Shell {
        Shell::over_planet(self.lowest_height() / (self.ratio - 1.0), layer.height, altitude)
    }

    /// The height of the lowest layer that is drawn.
    fn lowest_height(&self) -> f64 {
        self.drawn_layers().iter().map(|layer| layer.height).fold(Layer::HEIGHT.max, f64::min)
    }

    /// The lowest layer's R/r over the planet on which a layer at `height` has `ratio`.
    pub(crate) fn ratio_of_lowest(&self, ratio: f64, height: f64) -> f64 {
        1.0 + (ratio - 1.0) * (self.lowest_height() / height)
    }

    /// The point of the image of `layer` that is drawn overhead, in metres from the image's centre.
    pub fn overhead(&self, layer: &Layer, viewer: &Viewer) -> DVec2 {
        let place = layer.place(viewer);
        if self.plain { place } else { place + weather::shift(place / layer.tile) * layer.tile }
    }

    /// The mesh that `layer` is drawn with from `altitude`.
    pub fn mesh_choice(&self, layer: &Layer, altitude: f64) -> MeshChoice {
        let shell = self.shell(layer, altitude);
        MeshChoice { shell, mapping: self.mapping, density: self.density, face_size: self.face_size() }
    }

    /// The altitudes that the viewer may have under these layers.
    pub fn altitudes(&self) -> Range {
        Range::new(
            "altitude",
            0.0,
            self.lowest_height() - Self::HEADROOM,
            " m (just below the lowest clouds)",
        )
    }
}

impl Layer {
    /// The range of [`height`](Self::height).
    pub const HEIGHT: Range = Range::new("cloud height", 50.0, 20_000.0, " m");
    /// The range of [`tile`](Self::tile).
    pub const TILE: Range = Range::new("tile size", 100.0, 50_000_000.0, " m");
    /// The range of each part of [`wind`](Self::wind).
    pub const WIND: Range = Range::new("wind", -1000.0, 1000.0, " m/s");
    /// The range of each part of [`offset`](Self::offset).
    pub const OFFSET: Range = Range::new("offset", -1e18, 1e18, " m");
    /// The range of [`cover`](Self::cover).
    pub const COVER: Range = Range::new("cover", 0.0, 1.0, "");
    /// The range of [`opacity`](Self::opacity).
    pub const OPACITY: Range = Range::new("opacity", 0.0, 1.0, "");

    /// The built-in high, thin layer.
    pub fn cirrus() -> Self {
        Self {
            image: ImageSource::Builtin(Builtin::Cirrus),
            height: 8000.0,
            tile: 40_000.0,
            wind: DVec2::new(12.0, -4.0),
            opacity: 0.5,
            ..Self::default()
        }
    }

    /// The cover beyond the image's own, from −1 for a clear sky to 1 for a closed deck.
    pub(super) fn excess_cover(&self) -> f64 {
        2.0 * self.cover - 1.0
    }

    /// The viewer's place among the drifting clouds, in metres from the image's centre. Anti-tiling shifts the
    /// image about it; see [`SkySettings::overhead`].
    pub fn place(&self, viewer: &Viewer) -> DVec2 {
        viewer.position - self.wind * viewer.time + self.offset
    }

    /// Call after changing the wind or tile size from those of `before`. It sets [`offset`](Self::offset) so
    /// that the clouds over `viewer` do not jump.
    pub fn keep_in_place(&mut self, before: &Self, viewer: &Viewer) {
        self.offset += before.place(viewer) * (self.tile / before.tile) - self.place(viewer);
    }
}

impl Viewer {
    /// The range of each part of [`position`](Self::position).
    pub const POSITION: Range = Range::new("position", -1e12, 1e12, " m");
    /// The range of [`time`](Self::time).
    pub const TIME: Range = Range::new("time", -1e10, 1e10, " s");

    /// Refuses a viewer who is out of range, or above the lowest layer of `sky`.
    pub fn validate(&self, sky: &SkySettings) -> Result<(), Invalid> {
        sky.altitudes().check("altitude", self.altitude)?;
        self.check()
    }

    /// The viewer after `seconds` at `velocity`, in metres a second.
    pub fn after(self, seconds: f64, velocity: DVec2) -> Self {
        Self { position: self.position + velocity * seconds, time: self.time + seconds, ..self }
    }
}
