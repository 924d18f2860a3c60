//! The images that layers name, with the texels that have been made from them.

use super::{Builtin, ImageSource, Picture, Projection, Reading, Recipe, Texels, projection};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many readings are kept of one picture, and sets of texels of one reading: one for each layer, and one for the
/// plain view of the first.
const KEPT: usize = 5;

/// Decoded images by path. The built-in ones are always there. Clones share the pixels, and may go to other
/// threads.
#[derive(Clone, Default)]
pub struct Images(HashMap<PathBuf, Arc<Stored>>);

/// The last few things made, newest first, each with what it was made by.
struct Cache<K, T>(Mutex<Vec<(K, Arc<T>)>>);

impl<K, T> Cache<K, T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn find(&self, serves: impl Fn(&K, &T) -> bool) -> Option<Arc<T>> {
        let made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        made.iter().find(|(key, value)| serves(key, value)).map(|(_, value)| value.clone())
    }

    /// The same, made by `key` if need be.
    fn find_or_make(&self, key: K, serves: impl Fn(&K, &T) -> bool, make: impl FnOnce() -> T) -> Arc<T> {
        self.find(&serves).unwrap_or_else(|| {
            let value = Arc::new(make());
            let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            // Two layers with one image may have raced here, and must share the winner's.
            if let Some((_, first)) = made.iter().find(|(key, value)| serves(key, value)) {
                return first.clone();
            }
            made.insert(0, (key, value.clone()));
            made.truncate(KEPT);
            value
        })
    }
}

struct Stored {
    picture: Picture,
    readings: Cache<Reading, Read>,
}

/// An image as one layer reads it.
pub(crate) struct Read {
    pub picture: Picture,
    texels: Cache<Recipe, Texels>,
}

static BUILT_IN: [OnceLock<Stored>; Builtin::ALL.len()] = [const { OnceLock::new() }; Builtin::ALL.len()];

impl Stored {
    fn new(picture: Picture) -> Self {
        Self { picture, readings: Cache::new() }
    }
}

impl Read {
    /// Whether this, which was made by `own`, is what `wanted` would make. Only a panorama depends on how it is laid.
    fn serves(&self, own: &Reading, wanted: &Reading) -> bool {
        let is_panorama = self.picture.assumed.projection.is_some_and(Projection::is_panoramic);
        *own == Reading { laying: if is_panorama { wanted.laying } else { own.laying }, ..*wanted }
    }

    /// Its texels by `recipe`, if they have been made.
    pub fn made(&self, recipe: Recipe) -> Option<Arc<Texels>> {
        self.texels.find(|known, _| *known == recipe)
    }

    /// The same, made now if need be.
    pub fn make(&self, recipe: Recipe) -> Arc<Texels> {
        self.texels.find_or_make(recipe, |known, _| *known == recipe, || Texels::new(&self.picture, recipe))
    }
}

impl Images {
    /// Adds or replaces the image known as `path`, which need not be a real file.
    pub fn insert(&mut self, path: impl Into<PathBuf>, picture: Picture) {
        self.0.insert(path.into(), Arc::new(Stored::new(picture)));
    }

    /// Forgets the images for which `keep` is false.
    pub fn retain(&mut self, keep: impl Fn(&Path) -> bool) {
        self.0.retain(|path, _| keep(path));
    }

    /// These, and those of `others` that are known by other paths.
    pub(crate) fn with(&self, others: &Self) -> Self {
        Self(others.0.iter().chain(&self.0).map(|(path, stored)| (path.clone(), stored.clone())).collect())
    }

    /// The image of `source` by `reading`, unless it is a file that has not been loaded. It is made on first use.
    pub(crate) fn read(&self, source: &ImageSource, reading: Reading) -> Option<Arc<Read>> {
        if let ImageSource::Builtin(builtin) = source {
            BUILT_IN[*builtin as usize].get_or_init(|| Stored::new(builtin.decode()));
        }
        let Stored { picture, readings } = self.stored(source)?;
        let make = || Read { picture: projection::read(picture, &reading), texels: Cache::new() };
        Some(readings.find_or_make(reading, |own, read| read.serves(own, &reading), make))
    }

    /// The same, if it has been made.
    pub(crate) fn peek(&self, source: &ImageSource, reading: Reading) -> Option<Arc<Read>> {
        self.stored(source)?.readings.find(|own, read| read.serves(own, &reading))
    }

    /// Whether the file of `source` has been loaded.
    pub(crate) fn holds(&self, source: &ImageSource) -> bool {
        self.stored(source).is_some()
    }

    fn stored(&self, source: &ImageSource) -> Option<&Stored> {
        match source {
            ImageSource::Builtin(builtin) => BUILT_IN[*builtin as usize].get(),
            ImageSource::File(path) => self.0.get(path).map(|stored| &**stored),
        }
    }
}
