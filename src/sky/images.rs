//! The cloud images that layers name: the built-in ones, and those that a host has loaded.

use super::texels::{Recipe, Texels};
use super::{Layer, Picture, SkyError, SkySettings};
use crate::gl::Caps;
use crate::memory;
use image::{Rgba, RgbaImage};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Making a texture takes up to this many times its size: its seams blended, its relief in floats, its mips, and
/// the driver's copy.
const WORKING_COPIES: u64 = 5;

/// An image inside the program. `assets/README.md` has the commands that make the clouds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// Fair-weather cumulus.
    Cumulus,
    /// High streaks.
    Cirrus,
    /// A closed deck.
    Stratus,
    /// Two by two squares, which show how a mapping stretches.
    Checker,
}

impl Builtin {
    /// Every built-in image.
    pub const ALL: [Self; 4] = [Self::Cumulus, Self::Cirrus, Self::Stratus, Self::Checker];

    /// The name that stands in place of a path.
    pub fn name(self) -> &'static str {
        ["builtin:cumulus", "builtin:cirrus", "builtin:stratus", "builtin:checker"][self as usize]
    }

    fn slot(self) -> &'static OnceLock<Picture> {
        static PICTURES: [OnceLock<Picture>; 4] = [const { OnceLock::new() }; 4];
        &PICTURES[self as usize]
    }

    fn picture(self) -> &'static Picture {
        let decode = |png| image::load_from_memory(png).expect("embedded images are valid").into_rgba8();
        let square = |x: u32, y: u32| {
            Rgba(if (x < 256) == (y < 256) { [238, 240, 244, 255] } else { [44, 72, 122, 255] })
        };
        self.slot().get_or_init(|| {
            Picture::tileable(
                match self {
                    Self::Cumulus => decode(include_bytes!("../../assets/cumulus.png")),
                    Self::Cirrus => decode(include_bytes!("../../assets/cirrus.png")),
                    Self::Stratus => decode(include_bytes!("../../assets/stratus.png")),
                    Self::Checker => RgbaImage::from_fn(512, 512, square),
                },
                self != Self::Checker,
            )
        })
    }
}

/// Where a layer's image comes from. It is spelt as a path, or as a [`Builtin`]'s name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "PathBuf", into = "PathBuf")]
pub enum ImageSource {
    /// An image inside the program.
    Builtin(Builtin),
    /// An image that [`Images`] holds under this path.
    File(PathBuf),
}

impl From<PathBuf> for ImageSource {
    fn from(path: PathBuf) -> Self {
        let builtin =
            Builtin::ALL.into_iter().find(|builtin| path.as_os_str().eq_ignore_ascii_case(builtin.name()));
        builtin.map_or(Self::File(path), Self::Builtin)
    }
}

impl From<ImageSource> for PathBuf {
    fn from(source: ImageSource) -> Self {
        match source {
            ImageSource::Builtin(builtin) => builtin.name().into(),
            ImageSource::File(path) => path,
        }
    }
}

impl ImageSource {
    /// The path, unless the image is built in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Builtin(_) => None,
            Self::File(path) => Some(path),
        }
    }
}

impl fmt::Display for ImageSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        PathBuf::from(self.clone()).display().fmt(f)
    }
}

/// Decoded images by path. The built-in ones are always there. Clones share the pixels, and may go to other
/// threads.
#[derive(Clone, Default)]
pub struct Images(HashMap<PathBuf, Arc<Picture>>);

impl Images {
    /// Adds or replaces the image known as `path`, which need not be a real file.
    pub fn insert(&mut self, path: impl Into<PathBuf>, picture: Picture) {
        self.0.insert(path.into(), Arc::new(picture));
    }

    /// Forgets the images for which `keep` is false.
    pub fn retain(&mut self, keep: impl Fn(&Path) -> bool) {
        self.0.retain(|path, _| keep(path));
    }

    /// The image of `source`. A built-in one is decoded on first use.
    pub fn get(&self, source: &ImageSource) -> Result<&Picture, SkyError> {
        match source {
            ImageSource::Builtin(builtin) => Ok(builtin.picture()),
            ImageSource::File(path) => self.peek(source).ok_or_else(|| SkyError::NotLoaded(path.clone())),
        }
    }

    /// The image of `source`, if it is decoded already.
    pub fn peek(&self, source: &ImageSource) -> Option<&Picture> {
        match source {
            ImageSource::Builtin(builtin) => builtin.slot().get(),
            ImageSource::File(path) => self.0.get(path).map(|picture| &**picture),
        }
    }

    /// Does the CPU's part of turning the images of `sky` into textures. [`Sky`](super::Sky) does this itself
    /// when it must; a host can do it on another thread first.
    pub fn prepare(&self, sky: &SkySettings, caps: &Caps) -> Result<(), SkyError> {
        let unprepared =
            sky.drawn_layers().iter().filter(|layer| self.prepared(layer, sky.plain, caps).is_none());
        let sizes = unprepared.filter_map(|layer| Some(self.peek(&layer.image)?.texture_bytes(layer, caps)));
        memory::ensure(sizes.sum::<u64>() * WORKING_COPIES, || "making textures of the sky's images".into())?;
        let prepare = |layer: &Layer| {
            let picture = self.get(&layer.image)?;
            picture.texels(Recipe::new(picture, layer, sky.plain, caps));
            Ok(())
        };
        // One plain thread each: decoding uses one core, and a pool's worker must not wait on the pool.
        std::thread::scope(|scope| {
            let threads: Vec<_> =
                sky.drawn_layers().iter().map(|layer| scope.spawn(move || prepare(layer))).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// Whether [`prepare`](Self::prepare) has nothing left to do.
    pub fn are_prepared(&self, sky: &SkySettings, caps: &Caps) -> bool {
        sky.drawn_layers().iter().all(|layer| self.prepared(layer, sky.plain, caps).is_some())
    }

    /// The pixels of the texture of `layer`, if they have been made.
    pub(super) fn prepared(&self, layer: &Layer, plain: bool, caps: &Caps) -> Option<Arc<Texels>> {
        let picture = self.peek(&layer.image)?;
        picture.cached(Recipe::new(picture, layer, plain, caps))
    }
}
