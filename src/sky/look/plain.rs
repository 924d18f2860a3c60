//! The image alone, as in the paper.

use super::placing::{Placed, Placing, for_each_mapping};
use crate::gl::{Blend, GlError, Shader};

const PLAIN: [Shader<Placing>; 3] = for_each_mapping!(=> "plain");

pub(crate) fn draw_sheet(placed: &Placed) -> Result<(), GlError> {
    placed.draw(&PLAIN, &placed.placing(), Blend::Replace)
}
