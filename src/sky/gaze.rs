//! What is looked at, and so which parts of the cube map must be sharp.

use super::host::rays_of;
use super::{Sky, SkyError, Viewer};
use crate::mapping::{Face, clipped};
use arrayvec::ArrayVec;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec3Swizzles};

/// A face is at most this many tiles wide, which is one for each bit of a [`Mask`]'s row.
pub(super) const MOST_TILES: usize = u32::BITS as usize;
/// Filtering reads this far past what is seen, in half-widths of a face.
const MARGIN: f32 = 0.01;

/// Some of a face's tiles: a bit for each, row by row.
pub(super) type Mask = [u32; MOST_TILES];

/// What a host looks at, for [`Sky::update_for`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze<'a> {
    /// Each camera or flat mirror that sees the sky, as its projection times its view, from the host's
    /// [axes](crate::Options::axes).
    pub cameras: &'a [Mat4],
    /// The face width that is enough in every other direction, such as for curved mirrors.
    pub rest: u32,
    /// The most texels to shade in one update, the stalest first. With none, all that is stale is drawn.
    pub budget: Option<u32>,
}

impl Default for Gaze<'_> {
    fn default() -> Self {
        Self { cameras: &[], rest: 128, budget: None }
    }
}

/// A [`Gaze`], face by face.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    seen: [Mask; 6],
    pub(super) rest: u32,
    pub(super) budget: Option<u32>,
}

/// A four-sided cone that has been cut by four planes.
type Cone = ArrayVec<Vec3, 8>;

/// The part of `cone` that is on the side of a plane that `normal` points to.
fn cut(cone: Cone, normal: Vec3) -> Cone {
    let between = |[from, to]: [Vec3; 2], [_, share]: [f64; 2]| from.lerp(to, share as f32);
    // Only rounding could give more corners than there is room for.
    clipped(&cone, |ray| ray.dot(normal).into(), between).take(cone.capacity()).collect()
}

/// The bits from `first` up to `end`.
pub(super) fn bits(first: usize, end: usize) -> u32 {
    ((1_u64 << end) - (1 << first)) as u32
}

impl Focus {
    /// Nothing is looked at yet.
    pub fn new(rest: u32) -> Self {
        Self { seen: Default::default(), rest, budget: None }
    }

    /// Adds a picture, whose `rays` take (x, y, 1) to a world direction for x and y from −1 to 1.
    pub fn add(&mut self, rays: Mat3) {
        let corners =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| rays * Vec3::new(x, y, 1.0));
        let sides = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|inward| inward.extend(1.0 + MARGIN));
        for face in Face::ALL {
            let to_face = face.basis().as_mat3().transpose();
            let inside = sides.into_iter().fold(corners.iter().map(|&ray| to_face * ray).collect(), cut);
            if inside.is_empty() {
                continue;
            }
            let places = || inside.iter().map(|ray| ray.xy() / ray.z);
            let in_tiles =
                |place: Vec2| (place.clamp(Vec2::NEG_ONE, Vec2::ONE) + 1.0) * (MOST_TILES as f32 / 2.0);
            let first = in_tiles(places().fold(Vec2::ONE, Vec2::min) - MARGIN).floor();
            let end = in_tiles(places().fold(Vec2::NEG_ONE, Vec2::max) + MARGIN).ceil().max(first);
            for row in &mut self.seen[face as usize][first.y as usize..end.y as usize] {
                *row |= bits(first.x as usize, end.x as usize);
            }
        }
    }

    /// The tiles that are seen in one `row` of a face that is `count` of them wide.
    pub fn seen_in(&self, face: Face, row: usize, count: usize) -> u32 {
        let step = MOST_TILES / count;
        let finest = self.seen[face as usize][row * step..][..step].iter().fold(0, |all, row| all | row);
        let is_seen = |column: &usize| finest & bits(column * step, (column + 1) * step) != 0;
        (0..count).filter(is_seen).fold(0, |all, column| all | 1 << column)
    }
}

impl Sky {
    /// As [`update`](Self::update), but it shades finely only what `gaze` looks at, and each part only when its own
    /// clouds have moved. Call it on each frame, since turning brings new parts into view.
    ///
    /// The rest is enlarged from the mip level that is [`Gaze::rest`] wide. That needs box-filtered
    /// [mips](crate::Options::smallest_mip); without them it is shaded in full, but less often.
    pub fn update_for(&mut self, viewer: &Viewer, gaze: &Gaze) -> Result<bool, SkyError> {
        let mut focus = Focus { budget: gaze.budget, ..Focus::new(gaze.rest) };
        for &camera in gaze.cameras {
            focus.add(self.painter.options.axes.of_world().transpose() * rays_of(camera)?);
        }
        self.update_within(viewer, focus)
    }
}
