//! The mapping's error, as a heat map.

use super::heat::{HEAT_COLOURS, HEAT_RANGE};
use super::placing::{Placed, Placing, Variants, variants};
use crate::gl::{Blend, GlError, uniforms};
use glam::{Mat4, Vec2, Vec3};

uniforms! {
    struct Heat<'a> {
        placing: Placing<'a>,
        per_radius: f32,
        steps_per_doubling: f32,
        steps_at_one: f32,
        first_colour: Vec3,
        colour_steps: Mat4,
    }
}

const ERROR: Variants<Heat> = variants!(=> "error");

pub(super) fn draw_sheet(placed: &Placed) -> Result<(), GlError> {
    let sheet = placed.sheet;
    let mut placing = placed.placing();
    placing.scale = Vec2::ONE;
    placing.origin = Vec2::ZERO;
    // The shader has the square of the angle in radians, and takes its logarithm to base 2.
    let [low, high] = HEAT_RANGE.map(|degrees| 2.0 * degrees.to_radians().log2());
    let steps_per_doubling = (HEAT_COLOURS.len() - 1) as f32 / (high - low);
    let steps =
        std::array::from_fn(|step| (HEAT_COLOURS[step + 1] - HEAT_COLOURS[step]).extend(0.0).to_array());
    let uniforms = Heat {
        placing,
        per_radius: (sheet.distance() / (sheet.planet.radius + sheet.height)) as f32,
        steps_per_doubling,
        steps_at_one: -low * steps_per_doubling,
        first_colour: HEAT_COLOURS[0],
        colour_steps: Mat4::from_cols_array_2d(&steps),
    };
    placed.draw(&ERROR, &uniforms, Blend::Replace)
}
