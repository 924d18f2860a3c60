//! How a plan is drawn into one slot of the cube map. Each look has a file.

mod diagnostic;
pub(crate) mod heat;
mod lit;
pub(crate) mod placing;
pub(crate) mod plain;

use super::cube::Slot;
use super::dome::Halves;
use super::plan::Look;
use crate::gl::GlError;
use placing::Placed;

impl Look {
    /// Draws what lies below the horizon. For a look with no clear sky, that colour is behind everything.
    pub(super) fn draw_ground(&self, slot: &Slot, halves: &Halves) -> Result<(), GlError> {
        match self {
            Self::Plain { fill } | Self::Diagnostic { fill } => {
                slot.pass().clear(fill.extend(1.0));
                Ok(())
            }
            Self::Lit(light) => lit::draw_ground(light, slot, halves),
        }
    }

    /// Whether the sheets let a clear sky show through, which must be there before each drawing of them.
    pub(super) fn has_clear_sky(&self) -> bool {
        matches!(self, Self::Lit(_))
    }

    pub(super) fn draw_clear_sky(
        &self,
        slot: &Slot,
        halves: &Halves,
        with_glare: bool,
    ) -> Result<(), GlError> {
        match self {
            Self::Plain { .. } | Self::Diagnostic { .. } => Ok(()),
            Self::Lit(light) => lit::draw_clear_sky(light, slot, halves, with_glare),
        }
    }

    pub(super) fn draw_sheet(&self, placed: &Placed) -> Result<(), GlError> {
        match self {
            Self::Plain { .. } => plain::draw_sheet(placed),
            Self::Diagnostic { .. } => diagnostic::draw_sheet(placed),
            Self::Lit(light) => lit::draw_sheet(light, placed),
        }
    }
}
