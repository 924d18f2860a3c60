//! Ready-made weather.

use super::{Builtin, ImageSource, Layer, SkySettings, Sun};

/// A named set of layers, sun and haze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Preset {
    /// Cumulus under cirrus in mid-afternoon: the default
    Fair,
    /// A closed grey deck with scud under it
    Overcast,
    /// The sun low ahead
    Sunset,
    /// Cirrus alone
    #[cfg_attr(feature = "app", value(alias = "high cirrus", alias = "cirrus"))]
    HighCirrus,
    /// The paper's own set-up
    Paper,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 5] = [Self::Fair, Self::Overcast, Self::Sunset, Self::HighCirrus, Self::Paper];

    /// The name shown to users.
    pub fn name(self) -> &'static str {
        ["fair", "overcast", "sunset", "high cirrus", "paper"][self as usize]
    }

    /// The default settings with this weather.
    pub fn settings(self) -> SkySettings {
        let mut sky = SkySettings::default();
        self.apply(&mut sky);
        sky
    }

    /// Replaces the weather of `sky`. Its mapping and sizes stay, unless it goes to or from the paper's set-up.
    pub fn apply(self, sky: &mut SkySettings) {
        let fair = SkySettings { size: sky.size, ratio: sky.ratio, ..SkySettings::default() };
        *sky =
            if sky.plain { fair } else { SkySettings { mapping: sky.mapping, density: sky.density, ..fair } };
        match self {
            Self::Fair => {}
            Self::Overcast => {
                let scud =
                    Layer { height: 1100.0, tile: 9000.0, cover: 0.46, opacity: 0.6, ..Layer::default() };
                let image = ImageSource::Builtin(Builtin::Stratus);
                (sky.layers, sky.haze) = (vec![Layer { image, cover: 1.0, ..Layer::default() }, scud], 0.45);
            }
            Self::Sunset => {
                (sky.sun, sky.haze) = (Sun { azimuth: 352.5, elevation: 4.5 }, 0.22);
                sky.layers[1].opacity = 0.75;
            }
            Self::HighCirrus => {
                sky.layers = vec![Layer { opacity: 0.95, ..Layer::cirrus() }];
                (sky.sun, sky.haze) = (Sun { azimuth: 335.0, elevation: 27.0 }, 0.2);
            }
            Self::Paper => sky.use_paper(),
        }
    }
}

#[cfg(feature = "app")]
impl SkySettings {
    /// Shows the image files of `other`, if it has any, in place of these layers. The first goes where
    /// [`show_only`](Self::show_only) puts it, and the rest stay as they were.
    pub(crate) fn take_own_images(&mut self, other: &Self) {
        let mut own = other.layers.iter().filter(|layer| layer.image.path().is_some());
        let Some(first) = own.next() else { return };
        self.show_only(first.image.clone());
        self.layers[0].kind = first.kind;
        self.layers[0].wrap = first.wrap;
        self.layers.extend(own.cloned());
    }
}
