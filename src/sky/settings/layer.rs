//! One layer of clouds.

use super::Viewer;
use crate::setting::{
    Bearing, Choice, Control, Declared, Field, Flag, Needs, Range, Scale, Section, Setting,
};
use crate::sky::{Builtin, Channel, Crop, ImageSource, Kind, Projection, Wrap};
use glam::DVec2;

/// One image of clouds, spread over one shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The image.
    pub image: ImageSource,
    /// What the image is a picture of.
    pub projection: Projection,
    /// The part of it that is used.
    pub crop: Crop,
    /// The channel that holds its clouds.
    pub channel: Channel,
    /// What the image's pixels mean.
    pub kind: Kind,
    /// How the image is extended.
    pub wrap: Wrap,
    /// Metres above the sea.
    pub height: f64,
    /// How far the tallest clouds reach above that, in metres. At 0 the layer is flat.
    pub thickness: f64,
    /// The image's width on the sky, in metres.
    pub tile: f64,
    /// Metres a second, east and north.
    pub wind: DVec2,
    /// Metres added to the viewer's place in the image; see [`keep_in_place`](Self::keep_in_place).
    pub offset: DVec2,
    /// From 0 to 1, where 0.5 is the image's own.
    pub cover: f64,
    /// From 0 to 1.
    pub opacity: f64,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            image: ImageSource::Builtin(Builtin::Cumulus),
            projection: Projection::Auto,
            crop: Crop::default(),
            channel: Channel::Auto,
            kind: Kind::Auto,
            wrap: Wrap::Auto,
            height: 2000.0,
            thickness: 800.0,
            tile: 12_000.0,
            wind: DVec2::new(3.0, 1.0),
            offset: DVec2::ZERO,
            cover: Self::OWN_COVER,
            opacity: 1.0,
        }
    }
}

impl Declared for Layer {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "image",
            name: "image",
            help: "The layer's image: a file, or builtin:cumulus, builtin:cirrus or builtin:stratus",
            flag: None,
            control: Control::NONE,
            field: |layer| Field::File(&mut layer.image),
        },
        Setting {
            key: "projection",
            name: "projection",
            help: "What the image is a picture of: flat clouds, an equirectangular panorama, an all-sky fisheye, a \
                   cube map, or a photo with a horizon",
            flag: Flag::new("projection", Bearing::PlainSky),
            control: Control::within(Section::LayerFile),
            field: |layer| Field::Choice(&mut layer.projection),
        },
        Setting {
            key: "crop",
            name: "crop",
            help: "The part of the image that is used: its left, top, right and bottom, each from 0 to 1",
            flag: Flag::new("crop", Bearing::PlainSky),
            control: Control::within(Section::LayerFile),
            field: |layer| Field::Spelt(&mut layer.crop),
        },
        Setting {
            key: "channel",
            name: "channel",
            help: "Take the clouds from one channel alone, as in a packed weather map",
            flag: Flag::new("channel", Bearing::PlainSky),
            control: Control::within(Section::LayerFile),
            field: |layer| Field::Choice(&mut layer.channel),
        },
        Setting {
            key: "kind",
            name: "kind",
            help: "What the image's pixels mean: a photo of the whole sky, clouds in the alpha channel, or a \
                   white-on-black mask",
            flag: Flag::new("kind", Bearing::LitSky),
            control: Control::within(Section::LayerImage),
            field: |layer| Field::Choice(&mut layer.kind),
        },
        Setting {
            key: "wrap",
            name: "wrap",
            help: "How the image is extended. Auto repeats it, and blends only edges that would show a seam",
            flag: Flag::new("wrap", Bearing::PlainSky),
            control: Control::within(Section::LayerImage),
            field: |layer| Field::Choice(&mut layer.wrap),
        },
        Setting {
            key: "height",
            name: "cloud height",
            help: "The layer's height above the sea. Lower clouds pass faster",
            flag: Flag::new("cloud-height", Bearing::Mesh),
            control: Control::within(Section::Layer).scale(Scale::logarithmic(0)),
            field: |layer| Field::Number(&mut layer.height, Self::HEIGHT),
        },
        Setting {
            key: "tile",
            name: "tile size",
            help: "The image's width on the sky",
            flag: Flag::new("tile", Bearing::PlainSky),
            control: Control::within(Section::Layer).scale(Scale::logarithmic(0).over(1000.0, 200_000.0)),
            field: |layer| Field::Number(&mut layer.tile, Range::new(100.0, 50_000_000.0, " m")),
        },
        Setting {
            key: "wind",
            name: "wind",
            help: "The way that the clouds drift, east and north",
            flag: Some(Flag { name: "wind", bearing: Bearing::PlainSky, sets_all: true }),
            control: Control::within(Section::Layer).scale(Scale::linear(1).over(-100.0, 100.0)),
            field: |layer| Field::Pair(&mut layer.wind, Range::new(-1000.0, 1000.0, " m/s")),
        },
        Setting {
            key: "offset",
            name: "offset",
            help: "Added to the viewer's place in the image",
            flag: None,
            control: Control::NONE,
            field: |layer| Field::Pair(&mut layer.offset, Range::new(-1e18, 1e18, " m")),
        },
        Setting {
            key: "cover",
            name: "cover",
            help: "0 is clear, 0.5 the image's own clouds and 1 a closed deck",
            flag: Flag::new("cover", Bearing::LitSky),
            control: Control::within(Section::Layer).needs(Needs::Light),
            field: |layer| Field::Number(&mut layer.cover, Range::FRACTION),
        },
        Setting {
            key: "opacity",
            name: "opacity",
            help: "How much the layer hides",
            flag: None,
            control: Control::within(Section::Layer).needs(Needs::Light),
            field: |layer| Field::Number(&mut layer.opacity, Range::FRACTION),
        },
        Setting {
            key: "thickness",
            name: "thickness",
            help: "How far the tallest clouds reach above the layer's height. At 0 it is flat",
            flag: Flag::new("thickness", Bearing::LitSky),
            control: Control::within(Section::Layer)
                .needs(Needs::Light)
                .scale(Scale::linear(0).over(0.0, 3000.0)),
            field: |layer| Field::Number(&mut layer.thickness, Range::new(0.0, 10_000.0, " m")),
        },
    ];
}

impl Choice for Kind {
    const NAMED: &[(Self, &str)] =
        &[(Self::Auto, "auto"), (Self::Photo, "photo"), (Self::Alpha, "alpha"), (Self::Mask, "mask")];
}

impl Choice for Wrap {
    const NAMED: &[(Self, &str)] =
        &[(Self::Auto, "auto"), (Self::Repeat, "repeat"), (Self::Mirror, "mirror"), (Self::Blend, "blend")];
}

impl Layer {
    /// The range of [`height`](Self::height).
    pub(crate) const HEIGHT: Range = Range::new(50.0, 20_000.0, " m");

    /// The cover at which an image shows just its own clouds.
    pub(in crate::sky) const OWN_COVER: f64 = 0.5;
    /// Up to this cover the gaps are blue, and the sun shines through them.
    pub(in crate::sky) const BRIGHT_COVER: f64 = 0.8;
    /// The cover from which a veil closes the last gaps.
    pub(in crate::sky) const NEARLY_CLOSED: f64 = 0.93;

    /// The built-in high, thin layer.
    pub fn cirrus() -> Self {
        Self {
            image: ImageSource::Builtin(Builtin::Cirrus),
            height: 8000.0,
            thickness: 0.0,
            tile: 40_000.0,
            wind: DVec2::new(12.0, -4.0),
            opacity: 0.5,
            ..Self::default()
        }
    }

    /// The viewer's place among the drifting clouds, in metres from the image's centre. Anti-tiling shifts the
    /// image about it; see [`overhead`](super::SkySettings::overhead).
    pub(crate) fn place(&self, viewer: &Viewer) -> DVec2 {
        viewer.position - self.wind * viewer.time + self.offset
    }

    /// Call after changing the wind or tile size from those of `before`. It sets [`offset`](Self::offset) so
    /// that the clouds over `viewer` do not jump.
    pub fn keep_in_place(&mut self, before: &Self, viewer: &Viewer) {
        self.offset += before.place(viewer) * (self.tile / before.tile) - self.place(viewer);
    }
}
