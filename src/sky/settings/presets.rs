//! Ready-made weather.

use super::{Layer, SkySettings, Sun};
use crate::setting::Choice;
use crate::sky::{Auto, Builtin, ImageSource};

/// A named set of layers, sun and haze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Cumulus under cirrus in mid-afternoon: the default
    Fair,
    /// A closed grey deck with scud under it
    Overcast,
    /// The sun low ahead
    Sunset,
    /// Cirrus alone
    HighCirrus,
    /// No clouds at all
    Clear,
    /// Moonlit clouds and stars
    Night,
    /// A morning fog on the sea
    Fog,
    /// The paper's own set-up
    Paper,
}

impl Choice for Preset {
    const NAMED: &[(Self, &str)] = &[
        (Self::Fair, "fair"),
        (Self::Overcast, "overcast"),
        (Self::Sunset, "sunset"),
        (Self::HighCirrus, "high-cirrus"),
        (Self::Clear, "clear"),
        (Self::Night, "night"),
        (Self::Fog, "fog"),
        (Self::Paper, "paper"),
    ];
    const ALIASES: &[(Self, &str)] = &[(Self::HighCirrus, "high cirrus"), (Self::HighCirrus, "cirrus")];
}

impl Preset {
    /// What it looks like, in a few words.
    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Fair => "Cumulus under cirrus in mid-afternoon: the default",
            Self::Overcast => "A closed grey deck with scud under it",
            Self::Sunset => "The sun low ahead",
            Self::HighCirrus => "Cirrus alone",
            Self::Clear => "No clouds at all",
            Self::Night => "Moonlit clouds and stars",
            Self::Fog => "A morning fog on the sea",
            Self::Paper => "The paper's own set-up",
        }
    }

    /// The default settings with this weather.
    pub fn settings(self) -> SkySettings {
        let mut sky = SkySettings::default();
        self.apply(&mut sky);
        sky
    }

    /// Replaces the weather of `sky`. Its mapping and sizes stay, unless it goes to or from the paper's set-up.
    pub fn apply(self, sky: &mut SkySettings) {
        let fair = SkySettings {
            size: sky.size,
            ratio: sky.ratio,
            grid: sky.grid,
            place: sky.place,
            volume: sky.volume,
            ..SkySettings::default()
        };
        *sky =
            if sky.plain { fair } else { SkySettings { mapping: sky.mapping, density: sky.density, ..fair } };
        match self {
            Self::Fair => {}
            Self::Overcast => {
                let scud = Layer {
                    height: 1100.0,
                    thickness: 250.0,
                    tile: 9000.0,
                    cover: 0.46,
                    opacity: 0.6,
                    ..Layer::default()
                };
                let image = ImageSource::Builtin(Builtin::Stratus);
                sky.layers = vec![Layer { image, thickness: 600.0, cover: 1.0, ..Layer::default() }, scud];
                sky.haze = 0.45;
            }
            Self::Sunset => {
                sky.sun = Sun { azimuth: 352.5, elevation: 2.5 };
                sky.haze = 0.22;
                sky.layers[1].opacity = 0.75;
            }
            Self::HighCirrus => {
                sky.layers = vec![Layer { opacity: 0.95, ..Layer::cirrus() }];
                sky.sun = Sun { azimuth: 335.0, elevation: 27.0 };
                sky.haze = 0.2;
            }
            Self::Clear => {
                sky.layers.clear();
                sky.haze = 0.2;
            }
            Self::Night => {
                sky.sun = Sun { azimuth: 196.0, elevation: -38.0 };
                sky.haze = 0.15;
                sky.layers[0].cover = 0.4;
                sky.layers[1].opacity = 0.3;
            }
            Self::Fog => {
                sky.sun = Sun { azimuth: 20.0, elevation: 24.0 };
                sky.visibility = Auto::Fixed(250.0);
            }
            Self::Paper => sky.use_paper(),
        }
    }
}
