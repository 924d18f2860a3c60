//! A decoded cloud image, and what can be told about it from its pixels.

use super::texels::{self, Recipe, Texels};
use super::{Colour, seams};
use glam::Vec4;
use image::RgbaImage;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, PoisonError};

/// The longest side that is kept on any GPU. A square of it takes 358 MB with its mips.
pub const LONGEST_SIDE: u32 = 8192;

/// What an image's pixels mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Kind {
    /// Decide from the pixels
    #[default]
    Auto,
    /// A photograph of the whole sky, blue included
    Photo,
    /// The clouds are in the alpha channel
    Alpha,
    /// White clouds on black
    Mask,
}

/// How an image is extended past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Wrap {
    /// Repeat it, blending only the edges that would show a seam
    #[default]
    Auto,
    /// Repeat it as it is
    Repeat,
    /// Alternate it with its mirror image
    Mirror,
    /// Repeat it, blending all four edges
    Blend,
}

/// A cloud image in memory.
pub struct Picture {
    /// With premultiplied alpha, so that the colour of a transparent texel cannot bleed into its neighbours.
    pub(super) pixels: Arc<RgbaImage>,
    id: u64,
    original_size: [u32; 2],
    kind: Kind,
    pub(super) coloured: bool,
    /// The mean premultiplied colour, from 0 to 1.
    pub(super) mean: Vec4,
    pub(super) seams: [bool; 2],
    /// The latest forms made from the pixels, newest first.
    made: Mutex<Vec<(Recipe, Arc<Texels>)>>,
}

impl Picture {
    /// Takes an image with straight alpha, scaling it down to [`LONGEST_SIDE`] if need be. An image with no
    /// pixels is a clear sky.
    pub fn new(mut pixels: RgbaImage) -> Self {
        if pixels.is_empty() {
            pixels = RgbaImage::new(1, 1);
        }
        let original_size = pixels.dimensions().into();
        pixels.par_chunks_exact_mut(4).filter(|pixel| pixel[3] < 255).for_each(|pixel| {
            let alpha = u32::from(pixel[3]);
            pixel[..3]
                .iter_mut()
                .for_each(|channel| *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8);
        });
        let seams = seams::find(&pixels);
        let pixels = texels::resize(Arc::new(pixels), texels::fit(original_size, LONGEST_SIDE));
        let (kind, coloured, mean) = classify(&pixels);
        Self {
            pixels,
            id: texels::unique_id(),
            original_size,
            kind,
            coloured,
            mean,
            seams,
            made: Mutex::default(),
        }
    }

    /// One of our own images, about which nothing need be guessed.
    pub(super) fn tileable(pixels: RgbaImage, clouds: bool) -> Self {
        Self { kind: if clouds { Kind::Alpha } else { Kind::Photo }, seams: [false; 2], ..Self::new(pixels) }
    }

    /// A number that no other picture has.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The width and height before any scaling.
    pub fn original_size(&self) -> [u32; 2] {
        self.original_size
    }

    /// What the image is taken for when a layer's kind is `chosen`. It is never `Auto`.
    pub fn kind(&self, chosen: Kind) -> Kind {
        if chosen == Kind::Auto { self.kind } else { chosen }
    }

    /// Whether the image repeats without a seam.
    pub fn tiles(&self) -> bool {
        self.seams == [false; 2]
    }

    /// The size of the largest level of the picture's texture as the image of `layer`.
    pub(super) fn texture_bytes(&self, layer: &super::Layer, caps: &crate::gl::Caps) -> u64 {
        let [width, height] = self.size_on(layer, caps).map(u64::from);
        let copies = if layer.wrap == Wrap::Mirror { 4 } else { 1 };
        4 * width * height * copies
    }

    /// The image over `background`, scaled down to `longest` pixels at most.
    pub fn preview(&self, longest: u32, background: Colour) -> RgbaImage {
        let size = texels::fit(self.pixels.dimensions().into(), longest);
        Arc::unwrap_or_clone(texels::flatten(texels::resize(self.pixels.clone(), size), background))
    }

    pub(super) fn cached(&self, recipe: Recipe) -> Option<Arc<Texels>> {
        let made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.iter().find(|(known, _)| *known == recipe).map(|(_, texels)| texels.clone())
    }

    pub(super) fn texels(&self, recipe: Recipe) -> Arc<Texels> {
        self.cached(recipe).unwrap_or_else(|| {
            let texels = Arc::new(Texels::new(self, recipe));
            let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
            made.insert(0, (recipe, texels.clone()));
            // One for each layer, and one for the plain view of the first.
            made.truncate(5);
            texels
        })
    }
}

/// The image's kind, whether it has colour worth keeping, and its mean, from a grid of its pixels.
fn classify(pixels: &RgbaImage) -> (Kind, bool, Vec4) {
    let spread = |side: u32| (0..side).step_by(side.div_ceil(199) as usize);
    let samples =
        || spread(pixels.height()).flat_map(|y| spread(pixels.width()).map(move |x| pixels[(x, y)].0));
    let mean = |value: &dyn Fn([u8; 4]) -> f32| samples().map(value).sum::<f32>() / samples().count() as f32;
    let brightest = |[r, g, b, _]: [u8; 4]| f32::from(r.max(g).max(b));
    let chroma = mean(&|pixel @ [r, g, b, _]| brightest(pixel) - f32::from(r.min(g).min(b)));
    let coloured = chroma > 0.06 * mean(&brightest);
    let kind = if mean(&|pixel| f32::from(pixel[3] < 250)) > 0.02 {
        Kind::Alpha
    } else if !coloured && mean(&|pixel| f32::from(brightest(pixel) < 64.0)) > 0.01 {
        // A grey photograph of the sky has no black in it.
        Kind::Mask
    } else {
        Kind::Photo
    };
    (kind, coloured, [0, 1, 2, 3].map(|channel| mean(&|pixel| f32::from(pixel[channel]) / 255.0)).into())
}
