//! Turns a picture into the pixels of a texture that tiles.

use super::Air;
use super::body::Body;
use super::classify::Traits;
use super::picture::unique_id;
use super::resize::{flatten, mips_below, resize};
use super::{Kind, Picture, Wrap, relief, seams};
use crate::setting::Colour;
use glam::Vec4;
use image::{Rgba, RgbaImage};
use std::sync::{Arc, OnceLock};

/// What the transparent parts of an image show in a plain sky.
pub(crate) const PLAIN_SKY: Colour = Colour([0x4a, 0x82, 0xcd]);

/// What a texture's channels hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// The image over [`PLAIN_SKY`], and so opaque.
    Flat,
    /// The image's own premultiplied colours.
    Colour,
    /// The channels of [`relief::build`], from the image's alpha or, for a mask, from its brightness.
    Relief { mask: bool },
}

impl Form {
    /// The form in which `picture` can be lit, when it is taken for `kind`.
    pub fn lit(picture: &Picture, kind: Kind) -> Self {
        match picture.kind(kind) {
            Kind::Mask => Self::Relief { mask: true },
            Kind::Alpha if !picture.traits.coloured => Self::Relief { mask: false },
            _ => Self::Colour,
        }
    }
}

/// Everything that decides a picture's texels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    form: Form,
    blend: [bool; 2],
    mirror: bool,
    /// See [`Traits::noise_floor`](super::classify::Traits).
    levels: Option<[f32; 2]>,
    /// The size of one copy of the picture.
    size: [u32; 2],
}

impl Recipe {
    pub fn new(picture: &Picture, form: Form, kind: Kind, wrap: Wrap, size: [u32; 2]) -> Self {
        let blend = match wrap {
            Wrap::Auto => picture.seams,
            Wrap::Blend => [true; 2],
            Wrap::Repeat | Wrap::Mirror => [false; 2],
        };
        let levels = picture.traits.noise_floor.filter(|_| kind == Kind::Auto && form != Form::Flat);
        Self { form, blend, mirror: wrap == Wrap::Mirror, levels, size }
    }

    /// How many copies of the picture the texture holds along each side.
    fn copies(self) -> u32 {
        if self.mirror { 2 } else { 1 }
    }

    /// The size of the texture's largest level.
    pub fn bytes(self) -> u64 {
        let [width, height] = self.size.map(|side| u64::from(side * self.copies()));
        4 * width * height
    }
}

/// The pixels of a layer's texture.
pub(crate) struct Texels {
    pub image: Arc<RgbaImage>,
    /// The levels below `image`, where the driver cannot be trusted to make them.
    pub mips: Vec<RgbaImage>,
    pub summary: Summary,
    body: OnceLock<Body>,
}

/// All that is needed of some [`Texels`] to plan how they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    /// Unique to these pixels.
    pub id: u64,
    pub form: Form,
    /// The texture's width and height.
    pub size: [u32; 2],
    /// The picture's height over its width.
    pub aspect: f64,
    /// How many copies of the picture the texture holds along each side.
    pub copies: f64,
    /// The thickness of the thickest cloud, from 0 to 1.
    pub thickest: f32,
    /// The picture's mean premultiplied colour.
    pub mean: Vec4,
    pub air: Air,
}

impl Summary {
    /// The share of the image that is cloud.
    pub fn cloudiness(&self) -> f64 {
        let is_mask = self.form == Form::Relief { mask: true };
        f64::from(if is_mask { self.mean.y } else { self.mean.w })
    }
}

impl Texels {
    /// The clouds of a relief as bodies, which are made when first asked for.
    pub fn body(&self) -> &Body {
        self.body.get_or_init(|| Body::new(self))
    }

    pub(super) fn new(picture: &Picture, recipe: Recipe) -> Self {
        let mut image = resize(picture.pixels.clone(), recipe.size);
        let mut mean = picture.traits.mean;
        if let Some([floor, top]) = recipe.levels {
            let stretched = |pixel: &Rgba<u8>| ((f32::from(pixel[1]) - floor) / (top - floor) * 255.0) as u8;
            Arc::make_mut(&mut image).pixels_mut().for_each(|pixel| {
                let level = stretched(pixel);
                pixel.0 = [level, level, level, u8::MAX];
            });
            mean = Traits::of(&image, picture.seams).mean;
        }
        for axis in (0..2).filter(|&axis| recipe.blend[axis]) {
            image = Arc::new(seams::blend(&image, axis));
        }
        if recipe.mirror {
            image = Arc::new(seams::unfold(&image));
        }
        let mut thickest = 1.0;
        match recipe.form {
            Form::Flat => image = flatten(image, PLAIN_SKY),
            Form::Colour => {}
            Form::Relief { mask } => {
                image = Arc::new(relief::build(&image, mask, recipe.size[0]));
                thickest = relief::thickest(&image);
            }
        }
        // A driver halves an odd size by skipping texels, which aliases.
        let halves_evenly = recipe.size.iter().all(|side| side.is_power_of_two());
        let mips = if halves_evenly { Vec::new() } else { mips_below(&image) };
        let [width, height] = picture.original_size().map(f64::from);
        let summary = Summary {
            id: unique_id(),
            form: recipe.form,
            size: image.dimensions().into(),
            aspect: height / width,
            copies: recipe.copies().into(),
            thickest,
            mean,
            air: picture.assumed.air,
        };
        Self { image, mips, summary, body: OnceLock::new() }
    }
}
