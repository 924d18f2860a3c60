//! How a cube map is stored and what is painted on it: choices of the program that uses it, not of the sky.

use super::cube::{NARROWEST_SOURCE, Shape};
use super::{Axes, Builtin, ImageSource, Ratio, SkySettings};
use crate::gl::{Caps, Feature, Precision};
use crate::mapping::Planet;

/// The form of a [`Sky`](super::Sky)'s cube map. The default is a standard one with no mips.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Keep mip levels up to date down to this width; `Some(1)` is all of them. GGX has all by default, and goes
    /// down to 16 at least.
    pub smallest_mip: Option<u32>,
    /// How those levels are made.
    pub mip_filter: MipFilter,
    /// Put each level's outermost texels on the cube's edges, which hides them without seamless filtering.
    /// It moves the picture by up to half a texel, so exports leave it off.
    pub shared_edges: bool,
    /// Store 1 − the sun's glare in alpha, dimmed by the clouds, for highlights too bright for eight bits.
    /// Otherwise alpha is 1.
    pub glare_in_alpha: bool,
    /// Store linear light as half floats, in the unit that [`Light::nits_per_unit`](super::Light) gives. It needs
    /// [`Feature::HalfFloat`]. Otherwise the cube map holds 8-bit sRGB, exposed and tone-mapped.
    pub half_float: bool,
    /// Leave out the discs of the sun and the moon, for a host that adds them as lights.
    pub without_discs: bool,
    /// The host's axes, in which it gives its camera and is given directions. The cube map's own stay as they are.
    pub axes: Axes,
    /// What is drawn.
    pub paint: Paint,
}

/// How a cube map's smaller levels are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum MipFilter {
    /// Each texel is the mean of those that it covers
    #[default]
    Box,
    /// For rough surfaces: level l of n is the GGX lobe of perceptual roughness l/(n − 1)
    Ggx,
}

/// What the mapping carries onto the cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paint {
    /// The sky
    #[default]
    Clouds,
    /// Squares half a cloud height wide, on the first layer's shell
    Checker,
    /// The first layer's error as a heat map
    Error,
}

impl Paint {
    /// The settings that are really drawn when `sky` is painted this way.
    pub(crate) fn applied_to(self, sky: &SkySettings) -> SkySettings {
        let mut sky = sky.clone();
        if self != Self::Clouds {
            // The first layer becomes the lowest, over the same planet.
            let ratio = sky.shell(&sky.first_layer(), 0.0).ratio();
            sky.ratio = if sky.planet() == Planet::EARTH { Ratio::Earth } else { Ratio::Fixed(ratio) };
            sky.show_only(ImageSource::Builtin(Builtin::Checker));
            sky.layers[0].tile = sky.layers[0].height;
            sky.plain = true;
        }
        sky
    }
}

impl Options {
    pub(super) fn shape(self, size: u32, caps: &Caps) -> Shape {
        let precision = if self.half_float { Precision::Half } else { Precision::Byte };
        let flat =
            Shape { size, levels: 1, shared_edges: self.shared_edges, precision, filter: self.mip_filter };
        let smallest = match (self.mip_filter, self.smallest_mip) {
            (MipFilter::Box, None) => return flat,
            (MipFilter::Box, Some(smallest)) => smallest,
            (MipFilter::Ggx, smallest) => smallest.unwrap_or(1).min(NARROWEST_SOURCE),
        };
        let size =
            if caps.has(Feature::AnySize) || size > caps.max_face { size } else { size.next_power_of_two() };
        // ES 2 cannot end a mip chain early.
        let smallest = if caps.beyond_es2() { smallest.clamp(1, size) } else { 1 };
        Shape { size, levels: (size / smallest).ilog2() + 1, ..flat }
    }
}
