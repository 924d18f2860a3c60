//! The sky's tables of settings.

use super::{Kind, Layer, Paint, SkySettings, Sun, Viewer, Wrap};
use crate::mapping::Mapping;
use crate::setting::{Bearing, Choice, Declared, Field, Flag, Range, Setting};

impl Declared for SkySettings {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "mapping",
            help: "How directions find their place in the image: by the paper's grid on the cube, by at most \
                   as many keypoints placed to minimise the error, or solved for each pixel",
            flag: Flag::new("mapping", Bearing::Mesh),
            field: |sky| Field::Choice(&mut sky.mapping),
        },
        Setting {
            key: "density",
            help: "Cells along a face in the paper's mesh; adaptive has at most as many keypoints. Auto is \
                   the paper's 2, or for adaptive alone the least that is right to half a texel",
            flag: Flag::new("density", Bearing::Mesh),
            field: |sky| Field::Count(&mut sky.density, Self::DENSITY),
        },
        Setting {
            key: "size",
            help: "The width of a face. Auto suits the GPU and the view, and is 1024 for bake and mesh",
            flag: Flag::new("size", Bearing::Mesh),
            field: |sky| Field::Count(&mut sky.size, Self::SIZE),
        },
        Setting {
            key: "ratio",
            help: "R/r: the lowest layer's radius over the planet's, as a fraction or a decimal. The paper has \
                   61/60, and the Earth is near 1.0003",
            flag: Flag::new("ratio", Bearing::Mesh),
            field: |sky| Field::Ratio(&mut sky.ratio, Self::RATIO),
        },
        Setting {
            key: "plain",
            help: "The first image alone, as in the paper: no sun, haze, dither or anti-tiling",
            flag: Flag::new("plain", Bearing::Mesh),
            field: |sky| Field::Switch(&mut sky.plain),
        },
        Setting {
            key: "fill",
            help: "The colour below the horizon and of the sea's body, as in CSS. Auto follows the light",
            flag: Flag::new("fill", Bearing::PlainSky),
            field: |sky| Field::AutoColour(&mut sky.fill),
        },
        Setting {
            key: "haze",
            help: "How soon clouds fade with distance",
            flag: Flag::new("haze", Bearing::LitSky),
            field: |sky| Field::Number(&mut sky.haze, Self::HAZE),
        },
        Setting { key: "sun", help: "", flag: None, field: |sky| Field::Group(&mut sky.sun) },
        Setting {
            key: "layers",
            help: "",
            flag: None,
            field: |sky| Field::List(&mut sky.layers, Self::LAYERS),
        },
    ];
}

impl Declared for Sun {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "azimuth",
            help: "Clockwise from north",
            flag: None,
            field: |sun| Field::Number(&mut sun.azimuth, Self::AZIMUTH),
        },
        Setting {
            key: "elevation",
            help: "Above the horizon",
            flag: None,
            field: |sun| Field::Number(&mut sun.elevation, Self::ELEVATION),
        },
    ];
}

impl Declared for Layer {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "image",
            help: "The layer's image: a file, or builtin:cumulus, builtin:cirrus or builtin:stratus",
            flag: None,
            field: |layer| Field::File(&mut layer.image),
        },
        Setting {
            key: "kind",
            help: "What the image's pixels mean: a photo of the whole sky, clouds in the alpha channel, or a \
                   white-on-black mask",
            flag: Flag::new("kind", Bearing::LitSky),
            field: |layer| Field::Choice(&mut layer.kind),
        },
        Setting {
            key: "wrap",
            help: "How the image is extended. Auto repeats it, and blends only edges that would show a seam",
            flag: Flag::new("wrap", Bearing::PlainSky),
            field: |layer| Field::Choice(&mut layer.wrap),
        },
        Setting {
            key: "height",
            help: "The layer's height above the sea. Lower clouds pass faster",
            flag: Flag::new("cloud-height", Bearing::Mesh),
            field: |layer| Field::Number(&mut layer.height, Self::HEIGHT),
        },
        Setting {
            key: "tile",
            help: "The image's width on the sky",
            flag: Flag::new("tile", Bearing::PlainSky),
            field: |layer| Field::Number(&mut layer.tile, Self::TILE),
        },
        Setting {
            key: "wind",
            help: "The way that the clouds drift, east and north",
            flag: Some(Flag { name: "wind", bearing: Bearing::PlainSky, sets_all: true }),
            field: |layer| Field::Pair(&mut layer.wind, Self::WIND),
        },
        Setting {
            key: "offset",
            help: "Added to the viewer's place in the image",
            flag: None,
            field: |layer| Field::Pair(&mut layer.offset, Self::OFFSET),
        },
        Setting {
            key: "cover",
            help: "0 is clear, 0.5 the image's own clouds and 1 a closed deck",
            flag: Flag::new("cover", Bearing::LitSky),
            field: |layer| Field::Number(&mut layer.cover, Self::COVER),
        },
        Setting {
            key: "opacity",
            help: "How much the layer hides",
            flag: None,
            field: |layer| Field::Number(&mut layer.opacity, Self::OPACITY),
        },
    ];
}

/// Any altitude. [`SkySettings::altitudes`] gives those that one sky allows.
const ALTITUDE: Range = Range::new("altitude", f64::NEG_INFINITY, f64::INFINITY, " m");

impl Declared for Viewer {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "position",
            help: "East and north, and the altitude if there is a third number",
            flag: Flag::new("position", Bearing::Mesh),
            field: |viewer| Field::Place(&mut viewer.position, Self::POSITION, &mut viewer.altitude),
        },
        Setting {
            key: "altitude",
            help: "Above the sea, up to just below the lowest clouds. E climbs and Q descends",
            flag: None,
            field: |viewer| Field::Number(&mut viewer.altitude, ALTITUDE),
        },
        Setting {
            key: "time",
            help: "How long the wind has blown",
            flag: Flag::new("time", Bearing::PlainSky),
            field: |viewer| Field::Number(&mut viewer.time, Self::TIME),
        },
    ];
}

impl Choice for Mapping {
    const NAMED: &[(Self, &str)] =
        &[(Self::Paper, "paper"), (Self::Adaptive, "adaptive"), (Self::Exact, "exact")];
}

impl Choice for Kind {
    const NAMED: &[(Self, &str)] =
        &[(Self::Auto, "auto"), (Self::Photo, "photo"), (Self::Alpha, "alpha"), (Self::Mask, "mask")];
}

impl Choice for Wrap {
    const NAMED: &[(Self, &str)] =
        &[(Self::Auto, "auto"), (Self::Repeat, "repeat"), (Self::Mirror, "mirror"), (Self::Blend, "blend")];
}

impl Choice for Paint {
    const NAMED: &[(Self, &str)] =
        &[(Self::Clouds, "clouds"), (Self::Checker, "checker"), (Self::Error, "error")];
}
