//! A seeded generator of tileable cloud images: shading in the grey channel, the clouds in alpha.

mod cirrus;
mod cumulus;
pub mod noise;

use glam::Vec2;
use image::GrayAlphaImage;
use rayon::prelude::*;

/// The density that leaves the cover asked for is found on a grid this many points wide.
const SURVEY: u32 = 199;
/// Cloud this shallow is too faint to count as cover.
const INVISIBLE_DEPTH: f32 = 0.08;
/// The depth of a closed deck at its thinnest.
const CLOSED_DEPTH: f32 = 0.3;
/// Depth past the first of these is squeezed until nine tenths of the image is within about the second, or a
/// closed deck would be equally dark everywhere.
const SQUEEZED_FROM: f32 = 0.4;
const SQUEEZED_TO: f32 = 1.1;

/// The type of cloud to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Heaped clouds with bright edges and grey bases
    #[default]
    Cumulus,
    /// Thin, combed streaks
    Cirrus,
}

/// One type of cloud, with its noise.
trait Painter: Sync {
    /// What else varies from place to place.
    type Detail;

    /// The density at `p`, which runs from 0 to 1 across the image.
    fn sample(&self, p: Vec2) -> (f32, Self::Detail);
    /// The grey and the alpha where the density is `depth` above that of the clouds' edge.
    fn paint(depth: f32, detail: Self::Detail) -> [f32; 2];
}

/// Draws a square image `size` wide in which clouds take the share `cover` (0 to 1) of the sky.
pub fn generate(style: Style, seed: u64, cover: f64, size: u32) -> GrayAlphaImage {
    match style {
        Style::Cumulus => draw(&cumulus::Cumulus::new(seed), cover, size),
        Style::Cirrus => draw(&cirrus::Cirrus::new(seed), cover, size),
    }
}

fn draw<P: Painter>(painter: &P, cover: f64, size: u32) -> GrayAlphaImage {
    let sample = |index: u32, side: u32| {
        let pixel = Vec2::new((index % side) as f32, (index / side) as f32);
        painter.sample((pixel + 0.5) / side as f32)
    };
    let mut densities: Vec<f32> = (0..SURVEY * SURVEY).into_par_iter().map(|i| sample(i, SURVEY).0).collect();
    densities.sort_unstable_by(f32::total_cmp);
    // The ends reach past the samples, so that 0 leaves no cloud and 1 no gap.
    let edge = match cover {
        ..=0.0 => f32::INFINITY,
        1.0.. => densities[0] - CLOSED_DEPTH,
        _ => densities[((1.0 - cover) * (densities.len() - 1) as f64) as usize] - INVISIBLE_DEPTH,
    };
    let deep = densities[densities.len() * 9 / 10] - edge;
    let squeeze = SQUEEZED_TO / deep.max(SQUEEZED_TO);

    let mut image = GrayAlphaImage::new(size, size);
    image.par_chunks_exact_mut(2).zip(0..size * size).for_each(|(pixel, index)| {
        let (density, detail) = sample(index, size);
        let depth = (density - edge).max(0.0);
        let squeezed = depth.min(SQUEEZED_FROM + (depth - SQUEEZED_FROM).max(0.0) * squeeze);
        pixel.copy_from_slice(&P::paint(squeezed, detail).map(|value| (value * 255.0).round() as u8));
    });
    image
}
