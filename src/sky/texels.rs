//! Turns a picture into a tileable texture of a size and form that suit the layer and the GPU.

use super::{
    Builtin, Colour, ImageSource, Kind, LONGEST_SIDE, Layer, PLAIN_SKY, Picture, Wrap, relief, seams,
};
use crate::gl::{Caps, Class, Feature};
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use glam::DVec2;
use image::RgbaImage;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// What a texture's channels hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// The image over [`PLAIN_SKY`], and so opaque.
    Flat,
    /// The image's own premultiplied colours.
    Colour,
    /// The channels of [`relief::build`], from the image's alpha or from its brightness.
    Relief { mask: bool },
}

/// Everything that decides a picture's texture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Recipe {
    form: Form,
    blend: [bool; 2],
    mirror: bool,
    /// The size of one copy of the picture.
    size: [u32; 2],
}

impl Recipe {
    pub fn new(picture: &Picture, layer: &Layer, plain: bool, caps: &Caps) -> Self {
        let form = match picture.kind(layer.kind) {
            _ if plain => Form::Flat,
            Kind::Mask => Form::Relief { mask: true },
            Kind::Alpha if !picture.coloured => Form::Relief { mask: false },
            _ => Form::Colour,
        };
        let blend = match layer.wrap {
            Wrap::Auto => picture.seams,
            Wrap::Blend => [true; 2],
            Wrap::Repeat | Wrap::Mirror => [false; 2],
        };
        let size = picture.size_on(layer, caps);
        let size = if caps.has(Feature::AnySize) { size } else { size.map(u32::next_power_of_two) };
        Self { form, blend, mirror: layer.wrap == Wrap::Mirror, size }
    }
}

impl Picture {
    /// The size that the picture is scaled down to as the image of `layer`, or its own if it fits.
    pub fn size_on(&self, layer: &Layer, caps: &Caps) -> [u32; 2] {
        // A legacy card has 128 MB or less, and 4096² with mips is 89 MB.
        let limit = match (caps.class, &layer.image) {
            (Class::Legacy, ImageSource::Builtin(Builtin::Cumulus)) => 1024,
            (Class::Legacy, _) => caps.max_texture.min(2048),
            _ => caps.max_texture.min(LONGEST_SIDE),
        };
        fit(self.original_size(), if layer.wrap == Wrap::Mirror { limit / 2 } else { limit })
    }
}

/// The pixels of a layer's texture.
pub(super) struct Texels {
    /// Unique to these pixels, so that skies can share one texture.
    pub id: u64,
    pub image: Arc<RgbaImage>,
    /// The levels below `image`, where the driver cannot be trusted to make them.
    pub mips: Vec<RgbaImage>,
    pub form: Form,
    /// The picture's height over its width.
    pub aspect: f64,
    /// How many copies of the picture the texture holds along each side.
    pub copies: f64,
    /// The thickness of the thickest cloud, from 0 to 1.
    pub thickest: f32,
}

impl Texels {
    pub fn new(picture: &Picture, recipe: Recipe) -> Self {
        let mut image = resize(picture.pixels.clone(), recipe.size);
        for axis in (0..2).filter(|&axis| recipe.blend[axis]) {
            image = Arc::new(seams::blend(&image, axis));
        }
        if recipe.mirror {
            image = Arc::new(seams::unfold(&image));
        }
        if recipe.form == Form::Flat {
            image = flatten(image, PLAIN_SKY);
        }
        let mut thickest = 1.0;
        if let Form::Relief { mask } = recipe.form {
            let built = relief::build(&image, mask, recipe.size[0]);
            (image, thickest) = (Arc::new(built.0), built.1);
        }
        // A driver halves an odd size by skipping texels, which aliases.
        let even = recipe.size.iter().all(|side| side.is_power_of_two());
        let mips = if even { Vec::new() } else { byte_mips_below(&image) };
        let original = DVec2::from(picture.original_size().map(f64::from));
        let (id, copies) = (unique_id(), if recipe.mirror { 2.0 } else { 1.0 });
        Self { id, image, mips, form: recipe.form, aspect: original.y / original.x, copies, thickest }
    }
}

pub(super) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// `size`, scaled in proportion until neither side is above `limit`.
pub(super) fn fit(size: [u32; 2], limit: u32) -> [u32; 2] {
    let scale = (f64::from(limit) / f64::from(size[0].max(size[1]))).min(1.0);
    size.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

/// A premultiplied `image` at `size`.
pub(super) fn resize(image: Arc<RgbaImage>, size: [u32; 2]) -> Arc<RgbaImage> {
    if <[u32; 2]>::from(image.dimensions()) == size {
        return image;
    }
    Arc::new(filtered(&image, size, FilterType::CatmullRom))
}

/// Every mip level below `image`, largest first, from means of its bytes as a driver makes them.
fn byte_mips_below(image: &RgbaImage) -> Vec<RgbaImage> {
    let halve = |level: &RgbaImage| {
        let size: [u32; 2] = level.dimensions().into();
        let filter =
            if size.iter().all(|side| side % 2 == 0) { FilterType::Box } else { FilterType::Bilinear };
        (size != [1; 2]).then(|| filtered(level, size.map(|side| (side / 2).max(1)), filter))
    };
    std::iter::successors(halve(image), halve).collect()
}

fn filtered(image: &RgbaImage, size: [u32; 2], filter: FilterType) -> RgbaImage {
    let mut resized = RgbaImage::new(size[0], size[1]);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    Resizer::new().resize(image, &mut resized, &options).expect("both images are RGBA8 and have pixels");
    resized
}

/// A premultiplied `image` over `background`.
pub(super) fn flatten(mut image: Arc<RgbaImage>, background: Colour) -> Arc<RgbaImage> {
    if image.par_chunks_exact(4).any(|pixel| pixel[3] < 255) {
        Arc::make_mut(&mut image).par_chunks_exact_mut(4).for_each(|pixel| {
            let clear = u32::from(255 - std::mem::replace(&mut pixel[3], 255));
            for (channel, behind) in pixel.iter_mut().zip(background.0) {
                *channel = channel.saturating_add(((u32::from(behind) * clear + 127) / 255) as u8);
            }
        });
    }
    image
}
