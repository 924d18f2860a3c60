//! Each layer's texture: the size and form that suit the layer and the GPU.

use super::{Builtin, ImageSource, Images, Layer, Picture, SkyError, SkySettings, Wrap};
use crate::gl::{Caps, Class, Feature, Gpu, Texture};
use crate::images::{Form, LONGEST_SIDE, Read, Recipe, Texels, fit};
use crate::memory;
use std::rc::Rc;
use std::sync::Arc;

/// A legacy card has 128 MB or less, and 4096² with mips is 89 MB. The built-in cumulus is smaller still, since
/// that card's faces could not show more.
const LEGACY_SIDE: u32 = 2048;
const LEGACY_CUMULUS_SIDE: u32 = 1024;
/// Making a texture takes up to this many times its size: its seams blended, its relief in floats, its mips, and
/// the driver's copy.
const WORKING_COPIES: u64 = 5;

/// The size that `picture` is scaled down to as the image of `layer`, or its own if it fits.
fn size_on_gpu(picture: &Picture, layer: &Layer, caps: &Caps) -> [u32; 2] {
    let longest = match (caps.class, &layer.image) {
        (Class::Legacy, ImageSource::Builtin(Builtin::Cumulus)) => LEGACY_CUMULUS_SIDE,
        (Class::Legacy, _) => LEGACY_SIDE,
        _ => LONGEST_SIDE,
    };
    let limit = longest.min(caps.max_texture);
    fit(picture.original_size(), if layer.wrap == Wrap::Mirror { limit / 2 } else { limit })
}

fn recipe(picture: &Picture, layer: &Layer, sky: &SkySettings, caps: &Caps) -> Recipe {
    let form = if sky.plain { Form::Flat } else { Form::lit(picture, layer.kind) };
    let size = size_on_gpu(picture, layer, caps);
    let size = if caps.has(Feature::AnySize) { size } else { size.map(u32::next_power_of_two) };
    Recipe::new(picture, form, layer.kind, layer.wrap, size)
}

impl Images {
    /// Does the CPU's part of turning the images of `sky` into textures. [`Sky`](super::Sky) does this itself
    /// when it must; a host can do it on another thread first.
    pub fn prepare(&self, sky: &SkySettings, caps: &Caps) -> Result<(), SkyError> {
        let waiting: Vec<_> =
            sky.drawn_layers().iter().filter(|layer| self.prepared(layer, sky, caps).is_none()).collect();
        let own = waiting.iter().filter(|layer| layer.image.path().is_some());
        let bytes =
            |layer: &&Layer| Some(recipe(&self.of(layer, sky).ok()?.picture, layer, sky, caps).bytes());
        let needed = WORKING_COPIES * own.filter_map(bytes).sum::<u64>();
        memory::ensure(needed, || "making textures of the sky's images".into())?;
        // One plain thread each: decoding uses one core, and a pool's worker must not wait on the pool.
        std::thread::scope(|scope| {
            let start = |layer| scope.spawn(move || self.texels(layer, sky, caps));
            let threads: Vec<_> = waiting.into_iter().map(start).collect();
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(())
        })
    }

    /// Whether [`prepare`](Self::prepare) has nothing left to do.
    pub fn are_prepared(&self, sky: &SkySettings, caps: &Caps) -> bool {
        sky.drawn_layers().iter().all(|layer| self.prepared(layer, sky, caps).is_some())
    }

    /// The image of `layer`, as that reads it under `sky`.
    pub(crate) fn of(&self, layer: &Layer, sky: &SkySettings) -> Result<Arc<Read>, SkyError> {
        self.read(&layer.image, sky.reading(layer))
            .ok_or_else(|| SkyError::NotLoaded(layer.image.clone().into()))
    }

    /// The same, if that takes no work.
    pub(crate) fn ready(&self, layer: &Layer, sky: &SkySettings) -> Option<Arc<Read>> {
        self.peek(&layer.image, sky.reading(layer))
    }

    /// A line for each of the user's images under `sky` of which something was assumed, or that is too large for the
    /// GPU.
    pub fn notes(&self, sky: &SkySettings, caps: &Caps) -> Vec<String> {
        let mut notes = Vec::new();
        for layer in sky.drawn_layers() {
            let (Some(path), Ok(read)) = (layer.image.path(), self.of(layer, sky)) else { continue };
            let name = path.display();
            let remarks = read.picture.remarks();
            if !remarks.is_empty() {
                notes.push(format!("{name}: {}", remarks.join("; ")));
            }
            let own @ [width, height] = read.picture.original_size();
            let used @ [across, down] = size_on_gpu(&read.picture, layer, caps);
            if used != own {
                notes.push(format!(
                    "{name} is {width}×{height}, and was scaled down to {across}×{down} for this GPU"
                ));
            }
        }
        notes
    }

    fn prepared(&self, layer: &Layer, sky: &SkySettings, caps: &Caps) -> Option<Arc<Texels>> {
        let read = self.ready(layer, sky)?;
        read.made(recipe(&read.picture, layer, sky, caps))
    }

    fn texels(&self, layer: &Layer, sky: &SkySettings, caps: &Caps) -> Result<Arc<Texels>, SkyError> {
        let read = self.of(layer, sky)?;
        Ok(read.make(recipe(&read.picture, layer, sky, caps)))
    }
}

/// One layer's image, on the CPU and on the GPU.
pub(crate) struct LayerTexture {
    pub texels: Arc<Texels>,
    pub texture: Rc<Texture>,
}

impl LayerTexture {
    /// One for each layer that `sky` draws. Skies on one GPU share those that are the same.
    pub fn for_sky(gpu: &Gpu, sky: &SkySettings, images: &Images) -> Result<Vec<Self>, SkyError> {
        images.prepare(sky, gpu.caps())?;
        let upload = |layer| {
            let texels = images.texels(layer, sky, gpu.caps())?;
            let make = || Texture::tiled(gpu, &texels.image, &texels.mips);
            Ok(Self { texture: gpu.shared_texture(texels.summary.id, make)?, texels })
        };
        sky.drawn_layers().iter().map(upload).collect()
    }

    /// Whether [`for_sky`](Self::for_sky) would give `textures` again.
    pub fn still_fit(textures: &[Self], sky: &SkySettings, images: &Images, caps: &Caps) -> bool {
        let wanted =
            sky.drawn_layers().iter().map(|layer| Some(images.prepared(layer, sky, caps)?.summary.id));
        wanted.eq(textures.iter().map(|held| Some(held.texels.summary.id)))
    }
}
