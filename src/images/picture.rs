//! A decoded cloud image.

use super::Origin;
use super::classify::Traits;
use super::resize::{fit, resize};
use super::seams;
use image::RgbaImage;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The longest side that is kept on any GPU. A square of it takes 358 MB with its mips.
pub(crate) const LONGEST_SIDE: u32 = 8192;

/// What an image's pixels mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Decide from the pixels.
    #[default]
    Auto,
    /// A photograph of the whole sky, blue included.
    Photo,
    /// The clouds are in the alpha channel.
    Alpha,
    /// White clouds on black.
    Mask,
}

/// How an image is extended past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// Repeat it, blending only the edges that would show a seam.
    #[default]
    Auto,
    /// Repeat it as it is.
    Repeat,
    /// Alternate it with its mirror image.
    Mirror,
    /// Repeat it, blending all four edges.
    Blend,
}

/// A cloud image in memory.
pub struct Picture {
    /// With premultiplied alpha, so that the colour of a transparent texel cannot bleed into its neighbours.
    pub(super) pixels: Arc<RgbaImage>,
    id: u64,
    original_size: [u32; 2],
    pub(super) traits: Traits,
    /// Whether it would show a seam between left and right, and between top and bottom.
    pub(super) seams: [bool; 2],
    pub(crate) origin: Origin,
}

impl Picture {
    /// Takes an image with straight alpha, scaling it down to 8192 pixels a side if need be. An image with no
    /// pixels is a clear sky.
    pub fn new(pixels: RgbaImage) -> Self {
        Self::from_file(pixels, Origin::default())
    }

    /// The same, for one of which more is known.
    pub(crate) fn from_file(mut pixels: RgbaImage, origin: Origin) -> Self {
        if pixels.is_empty() {
            pixels = RgbaImage::new(1, 1);
        }
        let original_size = pixels.dimensions().into();
        pixels.par_chunks_exact_mut(4).for_each(premultiply);
        let seams = seams::find(&pixels);
        let pixels = resize(Arc::new(pixels), fit(original_size, LONGEST_SIDE));
        Self { traits: Traits::of(&pixels), pixels, id: unique_id(), original_size, seams, origin }
    }

    /// One of our own images, about which nothing need be guessed.
    pub(super) fn tileable(pixels: RgbaImage, kind: Kind) -> Self {
        let mut picture = Self::new(pixels);
        picture.traits.kind = kind;
        picture.seams = [false; 2];
        picture
    }

    /// A number that no other picture has.
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    /// The width and height before any scaling.
    pub fn original_size(&self) -> [u32; 2] {
        self.original_size
    }

    /// What the image is taken for when a layer's kind is `chosen`. It is never `Auto`.
    pub fn kind(&self, chosen: Kind) -> Kind {
        if chosen == Kind::Auto { self.traits.kind } else { chosen }
    }

    /// Whether the image repeats without a seam.
    pub fn tiles(&self) -> bool {
        self.seams == [false; 2]
    }

    /// The image over `background`, scaled down to `longest` pixels at most.
    pub(crate) fn preview(&self, longest: u32, background: crate::setting::Colour) -> RgbaImage {
        let size = fit(self.pixels.dimensions().into(), longest);
        Arc::unwrap_or_clone(super::resize::flatten(resize(self.pixels.clone(), size), background))
    }
}

fn premultiply(pixel: &mut [u8]) {
    let alpha = pixel[3];
    if alpha < u8::MAX {
        for channel in &mut pixel[..3] {
            *channel = super::resize::times(*channel, alpha);
        }
    }
}

pub(super) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
