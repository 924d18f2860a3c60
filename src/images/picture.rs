//! A decoded cloud image.

use super::bytes::times;
use super::classify::Traits;
use super::resize::{fit, flatten, resize};
use super::seams;
use super::{Assumed, Channel, Crop, Origin};
use crate::setting::Colour;
use glam::{DVec2, UVec2};
use image::{RgbaImage, imageops};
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
#[derive(Clone)]
pub struct Picture {
    /// With premultiplied alpha, so that the colour of a transparent texel cannot bleed into its neighbours.
    pub(super) pixels: Arc<RgbaImage>,
    /// The same before that, for taking one channel.
    straight: Arc<RgbaImage>,
    id: u64,
    original_size: [u32; 2],
    pub(super) traits: Traits,
    /// Whether it would show a seam between left and right, and between top and bottom.
    pub(super) seams: [bool; 2],
    /// Whether it is one of our own images, about which nothing need be guessed.
    pub(super) is_own: bool,
    pub(crate) origin: Origin,
    pub(crate) assumed: Assumed,
}

impl Picture {
    /// Takes an image with straight alpha, scaling it down to 8192 pixels a side if need be. An image with no
    /// pixels is a clear sky.
    pub fn new(pixels: RgbaImage) -> Self {
        Self::from_file(pixels, Origin::default())
    }

    /// The same, for one of which more is known.
    pub(crate) fn from_file(mut pixels: RgbaImage, mut origin: Origin) -> Self {
        if pixels.is_empty() {
            pixels = RgbaImage::new(1, 1);
        }
        let alphas = || pixels.par_chunks_exact(4).map(|pixel| pixel[3]);
        let mut is_opaque = alphas().all(|alpha| alpha == u8::MAX);
        if alphas().all(|alpha| alpha == 0) && pixels.pixels().any(|pixel| *pixel != pixels[(0, 0)]) {
            pixels.par_chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
            origin.remark = Some("its alpha is all zero, and is left out");
            is_opaque = true;
        }
        let original_size = pixels.dimensions().into();
        let scaled = |pixels| resize(pixels, fit(original_size, LONGEST_SIDE));
        let mut pixels = Arc::new(pixels);
        let straight = (!is_opaque).then(|| scaled(pixels.clone()));
        if !is_opaque {
            Arc::make_mut(&mut pixels).par_chunks_exact_mut(4).for_each(premultiply);
        }
        let seams = seams::find(&pixels);
        let picture = Self::premultiplied(scaled(pixels), seams);
        Self { straight: straight.unwrap_or(picture.straight), original_size, origin, ..picture }
    }

    fn premultiplied(pixels: Arc<RgbaImage>, seams: [bool; 2]) -> Self {
        Self {
            traits: Traits::of(&pixels, seams),
            straight: pixels.clone(),
            id: unique_id(),
            original_size: pixels.dimensions().into(),
            pixels,
            seams,
            is_own: false,
            origin: Origin::default(),
            assumed: Assumed::default(),
        }
    }

    /// One of our own images.
    pub(super) fn tileable(mut pixels: RgbaImage, kind: Kind) -> Self {
        pixels.par_chunks_exact_mut(4).for_each(premultiply);
        Self { is_own: true, ..Self::premultiplied(Arc::new(pixels), [false; 2]).taken_for(kind) }
    }

    fn taken_for(self, kind: Kind) -> Self {
        Self { traits: Traits { kind, noise_floor: None, ..self.traits }, ..self }
    }

    /// The part within `crop`, or one channel of that as a mask.
    pub(super) fn part(&self, crop: Crop, channel: Channel) -> Self {
        if crop == Crop::default() && channel == Channel::Auto {
            return self.clone();
        }
        let size = UVec2::from(self.pixels.dimensions());
        let first = DVec2::new(crop.left, crop.top);
        let last = DVec2::new(crop.right, crop.bottom);
        let corner = (first * size.as_dvec2()).round().as_uvec2().min(size - 1);
        let extent = (last * size.as_dvec2()).round().as_uvec2().max(corner + 1) - corner;
        let cropped = |pixels: &RgbaImage| {
            imageops::crop_imm(pixels, corner.x, corner.y, extent.x, extent.y).to_image()
        };
        let index = channel.index();
        let mut pixels = cropped(if index.is_some() { &self.straight } else { &self.pixels });
        if let Some(index) = index {
            for pixel in pixels.pixels_mut() {
                pixel.0 = [pixel[index], pixel[index], pixel[index], u8::MAX];
            }
        }
        let seams = seams::find(&pixels);
        let glint = self.origin.glint.map(|place| ((place.as_dvec2() - first) / (last - first)).as_vec2());
        let glint = glint.filter(|place| place.min_element() > 0.0 && place.max_element() < 1.0);
        let origin = Origin { glint, is_cube: self.origin.is_cube && crop == Crop::default(), ..self.origin };
        let part = Self { origin, ..Self::premultiplied(Arc::new(pixels), seams) };
        if index.is_some() { part.taken_for(Kind::Mask) } else { part }
    }

    /// The premultiplied `image` that was made of this, and that tiles.
    pub(super) fn flattened_to(&self, image: RgbaImage, is_photograph: bool) -> Self {
        let flattened = Self { origin: self.origin, ..Self::premultiplied(Arc::new(image), [false; 2]) };
        if is_photograph { flattened.taken_for(Kind::Photo) } else { flattened }
    }

    pub(super) fn assuming(self, assumed: Assumed) -> Self {
        Self { assumed, ..self }
    }

    /// Its width over its height.
    pub(super) fn aspect(&self) -> f32 {
        self.original_size[0] as f32 / self.original_size[1] as f32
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
    pub(crate) fn preview(&self, longest: u32, background: Colour) -> RgbaImage {
        let size = fit(self.pixels.dimensions().into(), longest);
        Arc::unwrap_or_clone(flatten(resize(self.pixels.clone(), size), background))
    }
}

fn premultiply(pixel: &mut [u8]) {
    let alpha = pixel[3];
    if alpha < u8::MAX {
        for channel in &mut pixel[..3] {
            *channel = times(*channel, alpha);
        }
    }
}

pub(super) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
