//! The settings of the whole sky.

use super::{Date, Layer, Place, Sun, Volume};
use crate::mapping::{MAX_DENSITY, Mapping, PAPER_DENSITY, PaperGrid};
use crate::setting::{
    Auto, Bearing, Choice, Colour, Control, Declared, Field, Flag, Invalid, Needs, Range, Ratio, Scale,
    Section, Setting,
};
use crate::sky::Paint;
use glam::Vec4;

/// The sky, apart from where and when it is seen.
#[derive(Clone, Debug, PartialEq)]
pub struct SkySettings {
    /// How directions find their place in the images.
    pub mapping: Mapping,
    /// The keypoint density.
    pub density: Auto<u32>,
    /// The rows and diagonals of the paper's mesh.
    pub grid: PaperGrid,
    /// The width of a face in pixels. Left to the library, it is [`DEFAULT_SIZE`](Self::DEFAULT_SIZE).
    pub size: Auto<u32>,
    /// R/r for the lowest layer that is drawn. With that layer's height it fixes the planet under all of them.
    pub ratio: Ratio,
    /// Whether the first layer's image is drawn alone.
    pub plain: bool,
    /// Whether thick layers have volume.
    pub volume: Volume,
    /// The colour below the horizon.
    pub fill: Auto<Colour>,
    /// From 0 to 1.
    pub haze: f64,
    /// How far one sees in fog, in metres. With `Auto` there is no fog.
    pub visibility: Auto<f64>,
    /// Stops added to the automatic exposure.
    pub exposure: f64,
    /// The moment at which the viewer's time is 0. With one, the real sun takes the place of [`sun`](Self::sun).
    pub date: Auto<Date>,
    /// Where on the Earth that date is.
    pub place: Place,
    /// The seconds by which that date moves on for each of the viewer's.
    pub clock_rate: f64,
    /// Where the sun is, if there is no date.
    pub sun: Sun,
    /// The cloud layers, in any order of height.
    pub layers: Vec<Layer>,
}

impl Default for SkySettings {
    fn default() -> Self {
        Self {
            mapping: Mapping::default(),
            density: Auto::Auto,
            grid: PaperGrid::default(),
            size: Auto::Auto,
            ratio: Ratio::Auto,
            plain: false,
            volume: Volume::Auto,
            fill: Auto::Auto,
            haze: 0.3,
            visibility: Auto::Auto,
            exposure: 0.0,
            date: Auto::Auto,
            place: Place::default(),
            clock_rate: 1.0,
            sun: Sun::default(),
            layers: vec![Layer::default(), Layer::cirrus()],
        }
    }
}

impl Declared for SkySettings {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "mapping",
            name: "mapping",
            help: "How directions find their place in the image: by the paper's grid on the cube, by at most \
                   as many keypoints placed to minimise the error, or solved for each pixel",
            flag: Flag::new("mapping", Bearing::Mesh),
            control: Control::NONE,
            field: |sky| Field::Choice(&mut sky.mapping),
        },
        Setting {
            key: "density",
            name: "density",
            help: "Cells along a face in the paper's mesh; adaptive has at most as many keypoints. Auto is \
                   the paper's 2, or for adaptive alone the least that is right to half a texel",
            flag: Flag::new("density", Bearing::Mesh),
            control: Control::NONE
                .label("##density")
                .scale(Scale { prefix: "density ", ..Scale::logarithmic(0) }),
            field: |sky| Field::Count(&mut sky.density, Range::new(1.0, MAX_DENSITY.into(), "")),
        },
        Setting {
            key: "size",
            name: "face size",
            help: "The width of a face. Auto suits the GPU and the view, and is 1024 for bake and mesh",
            flag: Flag::new("size", Bearing::Mesh),
            control: Control::NONE,
            field: |sky| Field::Count(&mut sky.size, Range::new(1.0, 8192.0, " pixels")),
        },
        Setting {
            key: "ratio",
            name: "ratio",
            help: "R/r: the lowest layer's radius over the planet's, as a fraction or a decimal. The Earth \
                   is near 1.0003. Auto is the paper's 61/60 for a plain sky or the paper's mapping, and \
                   otherwise the Earth's",
            flag: Flag::new("ratio", Bearing::Mesh),
            control: Control::NONE.label("R/r").scale(Scale { origin: Some(1.0), ..Scale::logarithmic(4) }),
            field: |sky| Field::Ratio(&mut sky.ratio, Self::RATIO),
        },
        Setting {
            key: "plain",
            name: "plain",
            help: "The first image alone, as in the paper: no sun, haze, dither or anti-tiling",
            flag: Flag::new("plain", Bearing::Mesh),
            control: Control::within(Section::Style).label("Plain, as in the paper"),
            field: |sky| Field::Switch(&mut sky.plain),
        },
        Setting {
            key: "fill",
            name: "fill colour",
            help: "The colour below the horizon and of the sea's body, as in CSS. Auto follows the light",
            flag: Flag::new("fill", Bearing::PlainSky),
            control: Control::NONE,
            field: |sky| Field::AutoColour(&mut sky.fill),
        },
        Setting {
            key: "haze",
            name: "haze",
            help: "How much dust and damp is in the air. It pales the sky and fades distant clouds",
            flag: Flag::new("haze", Bearing::LitSky),
            control: Control::within(Section::Air).needs(Needs::Light),
            field: |sky| Field::Number(&mut sky.haze, Range::FRACTION),
        },
        Setting {
            key: "visibility",
            name: "visibility",
            help: "How far one sees in a fog that is 300 m deep. Auto is no fog",
            flag: Flag::new("visibility", Bearing::LitSky),
            control: Control::NONE.scale(Scale::logarithmic(0).over(50.0, 20_000.0)),
            field: |sky| Field::AutoNumber(&mut sky.visibility, Range::new(50.0, 1e6, " m")),
        },
        Setting {
            key: "exposure",
            name: "exposure",
            help: "Added to the automatic exposure",
            flag: Flag::new("exposure", Bearing::LitSky),
            control: Control::within(Section::Air)
                .needs(Needs::Light)
                .scale(Scale::linear(1).over(-3.0, 3.0)),
            field: |sky| Field::Number(&mut sky.exposure, Range::new(-10.0, 10.0, " EV")),
        },
        Setting {
            key: "date",
            name: "date",
            help: "Show the real sun, moon and stars of this moment, such as 2027-06-21T18:00:00Z. Auto leaves \
                   the sun where it is put",
            flag: Flag::new("date", Bearing::LitSky),
            control: Control::NONE,
            field: |sky| Field::Spelt(&mut sky.date),
        },
        Setting {
            key: "place",
            name: "place",
            help: "Where on the Earth the date is, in degrees north and east",
            flag: Flag::new("place", Bearing::LitSky),
            control: Control::within(Section::Clock),
            field: |sky| Field::Spelt(&mut sky.place),
        },
        Setting {
            key: "clock_rate",
            name: "clock rate",
            help: "How many times faster than life the date moves on with the time. At 0 it stands still",
            flag: Flag::new("clock-rate", Bearing::LitSky),
            control: Control::within(Section::Clock)
                .scale(Scale { origin: Some(-1.0), ..Scale::linear(0).over(0.0, 10_000.0) }),
            field: |sky| Field::Number(&mut sky.clock_rate, Range::new(-100_000.0, 100_000.0, "")),
        },
        Setting {
            key: "volume",
            name: "volume",
            help: "Whether thick layers are drawn as real bodies. Auto is on for a modern GPU, and for render and \
                   bake in software",
            flag: Flag::new("volume", Bearing::LitSky),
            control: Control::within(Section::Layers).needs(Needs::Light),
            field: |sky| Field::Choice(&mut sky.volume),
        },
        Setting::group("grid", |sky| Field::Group(&mut sky.grid)),
        Setting::group("sun", |sky| Field::Group(&mut sky.sun)),
        Setting {
            key: "layers",
            name: "the number of layers",
            help: "",
            flag: None,
            control: Control::NONE,
            field: |sky| Field::List(&mut sky.layers, Self::LAYERS),
        },
    ];

    fn check_together(&self) -> Result<(), Invalid> {
        if self.plain && self.layers.is_empty() {
            return Err(Invalid::new("plain", "a plain sky needs a layer, whose image it shows".into()));
        }
        let Ratio::Fixed(ratio) = self.ratio else { return Ok(()) };
        // The planet may be as large as the range allows under any of the layers.
        let highest = self.layers.iter().map(|layer| layer.height).fold(0.0, f64::max);
        let least = self.ratio_of_lowest(Self::RATIO.min, highest);
        if (least..=Self::RATIO.max).contains(&ratio) {
            return Ok(());
        }
        let about = Self::about("ratio");
        Self::RATIO.check(about.name, ratio).map_err(|fault| fault.within(about.key))
    }
}

impl Choice for Mapping {
    const NAMED: &[(Self, &str)] =
        &[(Self::Paper, "paper"), (Self::Adaptive, "adaptive"), (Self::Exact, "exact")];
}

impl Choice for Paint {
    const NAMED: &[(Self, &str)] =
        &[(Self::Clouds, "clouds"), (Self::Checker, "checker"), (Self::Error, "error")];
}

impl SkySettings {
    /// The face size when nothing else chooses one.
    pub const DEFAULT_SIZE: u32 = 1024;
    /// The range of [`ratio`](Self::ratio).
    pub(crate) const RATIO: Range = Range::new(1.0001, 2.0, "");
    /// How many [`layers`](Self::layers) there may be.
    pub(crate) const LAYERS: Range = Range::new(0.0, 4.0, "");
    /// The automatic fill colour of a plain sky.
    const PLAIN_FILL: Colour = Colour([0x0d, 0x42, 0x66]);

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.check()
    }

    /// Chooses the paper's own set-up: its 25 keypoints, and the image alone.
    pub fn use_paper(&mut self) {
        self.mapping = Mapping::Paper;
        self.density = Auto::Fixed(PAPER_DENSITY);
        self.plain = true;
        if self.layers.is_empty() {
            self.layers.push(Layer::default());
        }
    }

    /// The colour below the horizon of a plain sky.
    pub(crate) fn plain_fill(&self) -> Colour {
        self.fill.fixed().unwrap_or(Self::PLAIN_FILL)
    }

    /// The same for a lit sky, with a share of 1, or of 0 if it follows the light.
    pub(crate) fn weighted_fill(&self) -> Vec4 {
        self.fill.fixed().map_or(Vec4::ZERO, |colour| colour.to_vec3().extend(1.0))
    }

    /// The face size in pixels.
    pub fn face_size(&self) -> u32 {
        self.size.fixed().unwrap_or(Self::DEFAULT_SIZE)
    }
}
