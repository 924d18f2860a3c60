//! Bringing the frames of a clip down to 256 colours, without bands and without flicker.
//!
//! Each colour is shown as a 2×2 pattern of the palette's colours whose mean is near it. The pattern is fixed to
//! the picture, and a palette is kept for as long as it fits, so a pixel that does not change stays as it is.

use color_quant::NeuQuant;
use glam::IVec3;
use image::{Rgb, RgbImage};
use std::cmp::Reverse;

const COLOURS: usize = 256;
/// About how many pixels a palette is learnt from, and how many its fit is measured on.
const LEARNING_PIXELS: usize = 40_000;
const MEASURING_PIXELS: usize = 4_000;
/// This many of the worst served pixels are learnt again, this many times.
const NEGLECTED_PIXELS: usize = 400;
const NEGLECTED_WEIGHT: usize = 12;
/// A palette is given up once its mean squared error is this many times what it was at first, plus this much.
const WORN_FACTOR: f64 = 1.5;
const WORN_MARGIN: f64 = 2.0;
/// Colours that agree in this many high bits of each channel share a pattern.
const CELL_BITS: u32 = 7;
/// Which of a pattern's colours, from the darkest, goes at each place.
const BAYER: [[usize; 2]; 2] = [[0, 2], [3, 1]];
/// Stepping by this part of a picture's pixels samples it evenly, whatever its width.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

type Pattern = [u8; 4];

pub(super) struct Palette {
    quantiser: NeuQuant,
    /// Red, green and blue for each index.
    colours: Vec<u8>,
    /// Those of the cells that have been met.
    patterns: Vec<Option<Pattern>>,
    first_error: f64,
}

impl Palette {
    /// A first palette neglects what is small, such as the sun. The second learns more from what that missed.
    pub fn of(picture: &RgbImage) -> Self {
        let mut pixels: Vec<_> = samples(picture, LEARNING_PIXELS).collect();
        let draft = Self::learn(&pixels);
        let mut worst = pixels.clone();
        worst.sort_by_cached_key(|&colour| Reverse(draft.miss(colour)));
        pixels.extend(worst[..NEGLECTED_PIXELS].repeat(NEGLECTED_WEIGHT));

        let mut palette = Self::learn(&pixels);
        palette.patterns = vec![None; 1 << (3 * CELL_BITS)];
        palette.first_error = palette.error(picture);
        palette
    }

    fn learn(pixels: &[IVec3]) -> Self {
        let bytes: Vec<_> = pixels.iter().copied().flat_map(with_alpha).collect();
        let quantiser = NeuQuant::new(1, COLOURS, &bytes);
        Self { colours: quantiser.color_map_rgb(), quantiser, patterns: Vec::new(), first_error: 0.0 }
    }

    /// Whether it suits `picture` nearly as well as the one that it was made for.
    pub fn fits(&self, picture: &RgbImage) -> bool {
        self.error(picture) <= WORN_FACTOR * self.first_error + WORN_MARGIN
    }

    pub fn colours(&self) -> &[u8] {
        &self.colours
    }

    /// The index of each pixel.
    pub fn dither(&mut self, picture: &RgbImage) -> Vec<u8> {
        let mut indices = Vec::with_capacity(picture.len() / 3);
        for (y, row) in picture.rows().enumerate() {
            for (x, &pixel) in row.enumerate() {
                indices.push(self.pattern(pixel)[BAYER[y % 2][x % 2]]);
            }
        }
        indices
    }

    fn pattern(&mut self, pixel: Rgb<u8>) -> Pattern {
        let coarse = pixel.0.map(|channel| usize::from(channel) >> (u8::BITS - CELL_BITS));
        let cell = coarse.into_iter().fold(0, |cell, channel| cell << CELL_BITS | channel);
        if let Some(pattern) = self.patterns[cell] {
            return pattern;
        }
        let wanted = IVec3::from(coarse.map(|channel| (channel << (u8::BITS - CELL_BITS)) as i32));
        let pattern = self.mix(wanted);
        self.patterns[cell] = Some(pattern);
        pattern
    }

    /// Each colour of the pattern makes up for the error of those before it.
    fn mix(&self, wanted: IVec3) -> Pattern {
        let mut owed = IVec3::ZERO;
        let mut pattern = Pattern::default();
        for index in &mut pattern {
            *index = self.nearest(wanted + owed);
            owed += wanted - self.colour(*index);
        }
        pattern.sort_by_key(|&index| self.colour(index).element_sum());
        pattern
    }

    fn nearest(&self, colour: IVec3) -> u8 {
        self.quantiser.index_of(&with_alpha(colour)) as u8
    }

    fn colour(&self, index: u8) -> IVec3 {
        vector(self.colours.as_chunks().0[usize::from(index)])
    }

    /// The squared distance from `colour` to the nearest of the palette's.
    fn miss(&self, colour: IVec3) -> i32 {
        colour.distance_squared(self.colour(self.nearest(colour)))
    }

    /// The mean [`miss`](Self::miss).
    fn error(&self, picture: &RgbImage) -> f64 {
        let misses = samples(picture, MEASURING_PIXELS).map(|colour| f64::from(self.miss(colour)));
        misses.sum::<f64>() / MEASURING_PIXELS as f64
    }
}

fn samples(picture: &RgbImage, count: usize) -> impl Iterator<Item = IVec3> {
    let pixels = picture.as_chunks().0;
    (0..count).map(move |sample| {
        let place = (sample as f64 * GOLDEN_STEP).fract();
        vector(pixels[(place * pixels.len() as f64) as usize])
    })
}

fn vector(channels: [u8; 3]) -> IVec3 {
    channels.map(i32::from).into()
}

fn with_alpha(colour: IVec3) -> [u8; 4] {
    colour.extend(u8::MAX.into()).to_array().map(|channel| channel.clamp(0, u8::MAX.into()) as u8)
}
