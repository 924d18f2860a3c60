//! What a file tells of its picture, beyond 8-bit pixels.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Origin {
    /// Whether the file is a cube map. Its faces are then one above the other, in OpenGL's order.
    pub is_cube: bool,
    /// Whether it held light above white, and was tone-mapped.
    pub is_high_range: bool,
    /// The middle of a small light that is far brighter than the rest of it, from 0 to 1 across and down.
    pub glint: Option<Vec2>,
    /// What was assumed in reading its values, as a clause such as "its values are taken for 12-bit ones".
    pub remark: Option<&'static str>,
}
