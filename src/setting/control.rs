//! How a setting appears in the panel.

/// A place in the panel. Its controls stand in the order of their tables. The settings of a layer, an object
/// or a split go in that struct's own sections, and all others may go in any of the rest.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Section {
    /// The setting has no control, or one that the panel draws by hand.
    None,
    /// The chosen layer, under its image's name.
    LayerImage,
    /// Under that, if the image is the user's own.
    LayerFile,
    /// The rest of the chosen layer.
    Layer,
    /// The foot of the Clouds tab.
    Layers,
    /// The Sky tab, under the presets.
    Style,
    /// The Sky tab, under the time of day.
    Sun,
    /// The Sky tab, under the date.
    Clock,
    /// The Sky tab, under the sun.
    Air,
    /// The Scene tab, under the speed and altitude.
    View,
    /// The Scene tab's one line of switches.
    Switches,
    /// The Scene tab, under the switches.
    Sea,
    /// The chosen object.
    Object,
    /// The top of the Compare tab.
    Compare,
    /// The split screen, while there is one.
    Split,
    /// The end of the Compare tab.
    Grid,
    /// The Compare tab, under the figure.
    Outside,
}

/// What a setting needs to have any effect. Without it, the control is greyed out.
#[derive(Clone, Copy)]
pub(crate) enum Needs {
    Nothing,
    /// A sky that is not plain.
    Light,
    /// The setting `key` of the same struct must have the value spelt `text`.
    Value {
        key: &'static str,
        text: &'static str,
    },
}

/// How a slider spreads and shows its numbers.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// The places that it shows, and drags in steps of.
    pub decimals: usize,
    /// The part of the range that dragging covers, if not all of it. Typing reaches all of it.
    pub span: Option<[f64; 2]>,
    /// If there is one, the track is logarithmic in the distance from it.
    pub origin: Option<f64>,
    /// What stands before the number.
    pub prefix: &'static str,
}

impl Scale {
    /// Evenly over the whole range.
    pub const fn linear(decimals: usize) -> Self {
        Self { decimals, span: None, origin: None, prefix: "" }
    }

    pub const fn logarithmic(decimals: usize) -> Self {
        Self { origin: Some(0.0), ..Self::linear(decimals) }
    }

    pub const fn over(self, min: f64, max: f64) -> Self {
        Self { span: Some([min, max]), ..self }
    }
}

/// A setting's control.
#[derive(Clone, Copy)]
pub(crate) struct Control {
    pub section: Section,
    /// Its label, where the setting's name would not fit or not be clear.
    pub label: Option<&'static str>,
    pub needs: Needs,
    pub scale: Scale,
}

impl Control {
    pub const NONE: Self = Self::within(Section::None);

    /// A control in `section`. If it is a slider, it is linear with two decimals.
    pub const fn within(section: Section) -> Self {
        Self { section, label: None, needs: Needs::Nothing, scale: Scale::linear(2) }
    }

    pub const fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub const fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub const fn scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }
}
