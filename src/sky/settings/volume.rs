//! Whether thick layers are drawn with volume.

use crate::gl::{Caps, Class, Feature};
use crate::setting::Choice;

/// Whether layers that have a thickness are drawn with volume. Photographs and plain skies never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Volume {
    /// On a modern GPU.
    #[default]
    Auto,
    /// Always. It is an error without [`Feature::Volume`].
    On,
    /// Never.
    Off,
}

impl Choice for Volume {
    const NAMED: &[(Self, &str)] = &[(Self::Auto, "auto"), (Self::On, "on"), (Self::Off, "off")];
}

impl Volume {
    /// `On` or `Off`, for frames that must follow each other quickly.
    pub(crate) fn when_live(self, caps: &Caps) -> Self {
        self.settled(caps, caps.class == Class::Modern)
    }

    /// `On` or `Off`, for a picture over which a software renderer may take its time.
    pub(crate) fn when_still(self, caps: &Caps) -> Self {
        self.settled(caps, caps.class != Class::Legacy)
    }

    fn settled(self, caps: &Caps, is_affordable: bool) -> Self {
        match self {
            Self::Auto if is_affordable && caps.has(Feature::Volume) => Self::On,
            Self::Auto => Self::Off,
            chosen => chosen,
        }
    }
}
