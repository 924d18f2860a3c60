//! What a window and a still picture each ask of a renderer.

use super::sharpness::Bounds;
use crate::gl::{Caps, Class};
use crate::sky::Volume;

/// The face size for each pixel of focal length, in a window, in a still in software and in any other still. At 2
/// a face's centre has one texel for each pixel.
const LIVE_SHARPNESS: f32 = 1.6;
const EVEN_SHARPNESS: f32 = 2.0;
const STILL_SHARPNESS: f32 = 2.4;
/// The largest automatic face that a slow renderer starts from, and the largest of all. Sizes go in steps, so that resizing a window
/// seldom makes a new cube map.
const LARGEST_SLOW_FACE: u32 = 512;
const LARGEST_FACE: u32 = 2048;
const FACE_STEP: u32 = 256;
/// The same in a window whose clouds have volume, where a texel costs some thirty times as much.
const LARGEST_SLOW_VOLUME_FACE: u32 = 256;
const LARGEST_VOLUME_FACE: u32 = 1024;

/// Whether frames must follow each other quickly, which decides the automatic face size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A window.
    Live,
    /// One picture, for which a software renderer can take its time.
    Still,
}

impl Pace {
    /// `wanted`, with `auto` worked out.
    pub(super) fn volume(self, caps: &Caps, wanted: Volume) -> Volume {
        if self == Self::Live { wanted.when_live(caps) } else { wanted.when_still(caps) }
    }

    /// The face size that puts about one texel on each pixel at `focal_length`, if the renderer can afford it.
    pub fn face_size(self, caps: &Caps, focal_length: f32) -> u32 {
        let (sharpness, affordable) = match (caps.class, self) {
            (Class::Legacy, _) | (Class::Software, Self::Live) => (LIVE_SHARPNESS, LARGEST_SLOW_FACE),
            (_, Self::Live) => (LIVE_SHARPNESS, LARGEST_FACE),
            (Class::Software, Self::Still) => (EVEN_SHARPNESS, LARGEST_FACE),
            (_, Self::Still) => (STILL_SHARPNESS, LARGEST_FACE),
        };
        stepped(caps, sharpness * focal_length).min(affordable)
    }

    /// What a window's automatic face size starts from, and may rise to.
    pub(super) fn live_bounds(caps: &Caps, focal_length: f32, has_volume: bool) -> Bounds {
        let affordable = match caps.class {
            _ if !has_volume => LARGEST_FACE,
            Class::Software => LARGEST_SLOW_VOLUME_FACE,
            _ => LARGEST_VOLUME_FACE,
        };
        Bounds {
            class: caps.class,
            first: Self::Live.face_size(caps, focal_length).min(affordable),
            sharpest: stepped(caps, LIVE_SHARPNESS * focal_length),
        }
    }
}

/// The automatic face size that is at least `wanted`, if there is one.
fn stepped(caps: &Caps, wanted: f32) -> u32 {
    (wanted as u32).clamp(1, LARGEST_FACE).next_multiple_of(FACE_STEP).min(caps.max_face)
}
