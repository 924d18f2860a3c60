//! The image alone, as in the paper.

use super::placing::{Placed, Placing, Variants, variants};
use crate::gl::{Blend, GlError};

const PLAIN: Variants<Placing> = variants!(=> "plain");

pub(crate) fn draw_sheet(placed: &Placed) -> Result<(), GlError> {
    placed.draw(&PLAIN, &placed.placing(), Blend::Replace)
}
