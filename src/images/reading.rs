//! How a layer reads its image: which part, which channel, and as a picture of what.

use crate::mapping::Shell;

/// What an image is a picture of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    /// Decide from the pixels.
    #[default]
    Auto,
    /// The clouds' shell, from straight below.
    Flat,
    /// Every bearing across and every elevation down, from the zenith. North is in the middle.
    Equirect,
    /// The whole sky in a circle, at equal steps of angle. North is at the top, and east on the left.
    Fisheye,
    /// Six faces, as a cross or a strip.
    Cube,
    /// A view over a skyline.
    Photo,
}

/// Which of an image's channels holds its clouds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Channel {
    /// The image is taken as a whole.
    #[default]
    Auto,
    /// Red alone, as a mask.
    Red,
    /// Green alone.
    Green,
    /// Blue alone.
    Blue,
    /// Alpha alone.
    Alpha,
}

impl Channel {
    /// Its place in an RGBA pixel.
    pub(super) fn index(self) -> Option<usize> {
        match self {
            Self::Auto => None,
            Self::Red => Some(0),
            Self::Green => Some(1),
            Self::Blue => Some(2),
            Self::Alpha => Some(3),
        }
    }
}

/// The part of an image that is used. Each side is from 0 to 1, across or down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    /// Its left side.
    pub left: f64,
    /// Its top.
    pub top: f64,
    /// Its right side.
    pub right: f64,
    /// Its bottom.
    pub bottom: f64,
}

impl Default for Crop {
    fn default() -> Self {
        Self { left: 0.0, top: 0.0, right: 1.0, bottom: 1.0 }
    }
}

/// How a layer's image lies over a viewer at the start, which a panorama is to look the same from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Laying {
    pub shell: Shell,
    /// The image's width in cloud heights.
    pub span: f64,
    /// Whether anti-tiling shears it.
    pub is_sheared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    pub projection: Projection,
    pub crop: Crop,
    pub channel: Channel,
    pub laying: Laying,
}

impl Projection {
    /// Whether it shows the sky all round.
    pub(crate) fn is_panoramic(self) -> bool {
        matches!(self, Self::Equirect | Self::Fisheye | Self::Cube)
    }
}
