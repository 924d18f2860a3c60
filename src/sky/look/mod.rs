//! How a plan is drawn into one slot of the cube map. Each look has a file.

pub(crate) mod backdrop;
pub(super) mod body;
pub(crate) mod casters;
pub(crate) mod clear_sky;
pub(crate) mod clouds;
mod diagnostic;
mod distant;
mod haze;
pub(crate) mod heat;
pub(super) mod illumination;
pub(crate) mod lit;
pub(crate) mod mist;
pub(crate) mod placing;
pub(crate) mod plain;
pub(super) mod shading;
pub(crate) mod shadows;
pub(super) mod volume;
pub(super) mod weather;

use super::cube::{Extent, Slot};
use crate::gl::{GlError, Precision, Texture};
use crate::mapping::decode_srgb;
use glam::Vec3;
use lit::Lit;
use placing::Placed;

/// What a cube map is for, as far as that changes what is drawn into it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Use {
    /// Whether it holds light, and not display values.
    pub linear: bool,
    /// Whether it has the discs of the sun and the moon.
    pub discs: bool,
    /// Whether its alpha holds the glare.
    pub glare: bool,
    /// Whether the sun, the moon and the stars are drawn over pictures of it, which read its clouds from alpha.
    pub overlaid: bool,
}

/// A [`Look`](super::plan::Look) that is ready to draw.
#[derive(Clone, Copy)]
pub(super) enum Brush<'a> {
    Plain { fill: Vec3 },
    Diagnostic { fill: Vec3 },
    Lit(&'a Lit),
}

impl Brush<'_> {
    /// Draws `extent` of what lies behind the sheets. `cube` is the texture that `slot` is for.
    pub fn draw_background(self, slot: &Slot, extent: Extent, cube: &Texture) -> Result<(), GlError> {
        match self {
            Self::Plain { fill } | Self::Diagnostic { fill } => {
                let stored = if slot.precision == Precision::Half { fill.map(decode_srgb) } else { fill };
                slot.pass_over(extent).clear(stored.extend(1.0));
                Ok(())
            }
            Self::Lit(lit) => lit.draw_background(slot, extent, cube),
        }
    }

    /// `index` is the sheet's place in the plan.
    pub fn draw_sheet(self, placed: &Placed, index: usize) -> Result<(), GlError> {
        match self {
            Self::Plain { .. } => plain::draw_sheet(placed),
            Self::Diagnostic { .. } => diagnostic::draw_sheet(placed),
            Self::Lit(lit) => lit.draw_sheet(placed, index),
        }
    }
}
