//! A seeded generator of tileable cloud images: shading in the grey channel, the clouds in alpha.

pub(crate) mod noise;

use glam::Vec2;
use image::GrayAlphaImage;
use noise::Octaves;
use rayon::prelude::*;

/// The type of cloud to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Style {
    /// Heaped clouds with bright edges and grey bases
    #[default]
    Cumulus,
    /// Thin, combed streaks
    Cirrus,
}

/// Draws a square image `size` wide in which clouds take the share `cover` (0 to 1) of the sky.
pub fn generate(style: Style, seed: u64, cover: f64, size: u32) -> GrayAlphaImage {
    let octaves = |salt: u64, cells, count, gain| {
        Octaves::new(seed.wrapping_mul(16).wrapping_add(salt), cells, count, gain)
    };
    match style {
        Style::Cumulus => {
            let bend = [octaves(0, [22, 22], 5, 0.5), octaves(1, [22, 22], 5, 0.5)];
            let (banks, heaps) = (octaves(2, [4, 4], 2, 0.9), octaves(3, [10, 10], 2, 0.75));
            let (billows, fray) = (octaves(4, [42, 42], 5, 0.56), octaves(5, [24, 24], 1, 1.0));
            paint(
                size,
                cover,
                |p| {
                    let p = p + 0.0032 * Vec2::new(bend[0].smooth(p), bend[1].smooth(p));
                    let billow = billows.puffs(p);
                    (0.42 * banks.smooth(p) + 0.8 * heaps.puffs(p) + 0.27 * billow, billow, fray.smooth(p))
                },
                |depth, billow, fray| {
                    // Some edges are crisp and some are evaporating. Light fades with depth, and less on a billow.
                    let alpha = 1.0 - (-(depth / (0.17 + 0.13 * fray.clamp(-0.8, 1.0))).powf(1.4)).exp();
                    let shade = 1.0 - (-(depth - 0.2 * billow * depth.min(1.0) - 0.1).max(0.0) * 0.95).exp();
                    (1.0 - 0.42 * shade, alpha)
                },
            )
        }
        Style::Cirrus => {
            let bend = [octaves(6, [3, 3], 4, 0.4), octaves(7, [3, 3], 4, 0.36)];
            let (patches, fibres) = (octaves(8, [3, 5], 4, 0.55), octaves(9, [3, 26], 5, 0.68));
            let ripples = octaves(10, [50, 36], 3, 0.6);
            paint(
                size,
                cover,
                |p| {
                    let p = p + 0.055 * Vec2::new(bend[0].smooth(p), bend[1].smooth(p));
                    let slanted = Vec2::new(p.x, p.y + p.x);
                    (patches.smooth(p) + 0.42 * fibres.smooth(slanted), ripples.smooth(p), 0.0)
                },
                |depth, ripple, _| {
                    (1.0, 0.85 * (1.0 - (-depth.powf(1.5) * (1.0 + 0.3 * ripple).max(0.0)).exp()))
                },
            )
        }
    }
}

/// Samples `field`, which gives a density and two details, then cuts it at the density that leaves `cover`.
/// `look` turns the depth above that cut, and the details, into grey and alpha.
fn paint(
    size: u32,
    cover: f64,
    field: impl Fn(Vec2) -> (f32, f32, f32) + Sync,
    look: impl Fn(f32, f32, f32) -> (f32, f32) + Sync,
) -> GrayAlphaImage {
    let at =
        |index: u32, side: u32| (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
    let mut densities: Vec<f32> = (0..199 * 199).into_par_iter().map(|i| field(at(i, 199)).0).collect();
    densities.sort_unstable_by(f32::total_cmp);
    // The ends reach past the samples, so that 0 leaves no cloud and 1 no gap.
    let cut = match cover {
        ..=0.0 => f32::INFINITY,
        1.0.. => densities[0] - 0.3,
        _ => densities[((1.0 - cover) * (densities.len() - 1) as f64) as usize] - 0.08,
    };
    // Under a closed deck depth is squeezed, or everything would be equally dark.
    let squeeze = (1.1 / (densities[densities.len() * 9 / 10] - cut).max(1.1), 0.4);

    let mut image = GrayAlphaImage::new(size, size);
    image.par_chunks_exact_mut(2).enumerate().for_each(|(index, pixel)| {
        let (density, first, second) = field(at(index as u32, size));
        let depth = (density - cut).max(0.0);
        let (grey, alpha) =
            look(depth.min(squeeze.1 + (depth - squeeze.1).max(0.0) * squeeze.0), first, second);
        pixel.copy_from_slice(&[grey, alpha].map(|value| (value * 255.0).round() as u8));
    });
    image
}
