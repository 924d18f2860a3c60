//! The images that layers name, with the texels that have been made from them.

use super::{Builtin, ImageSource, Picture, Recipe, Texels};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many sets of texels are kept of one picture: one for each layer, and one for the plain view of the first.
const KEPT_FORMS: usize = 5;

/// Decoded images by path. The built-in ones are always there. Clones share the pixels, and may go to other
/// threads.
#[derive(Clone, Default)]
pub struct Images(HashMap<PathBuf, Arc<Stored>>);

struct Stored {
    picture: Picture,
    /// Newest first.
    made: Mutex<Vec<(Recipe, Arc<Texels>)>>,
}

static BUILT_IN: [OnceLock<Stored>; Builtin::ALL.len()] = [const { OnceLock::new() }; Builtin::ALL.len()];

impl Stored {
    fn new(picture: Picture) -> Self {
        Self { picture, made: Mutex::default() }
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

    /// The image of `source`, unless it is a file that has not been loaded. A built-in one is decoded on first use.
    pub(crate) fn get(&self, source: &ImageSource) -> Option<&Picture> {
        if let ImageSource::Builtin(builtin) = source {
            BUILT_IN[*builtin as usize].get_or_init(|| Stored::new(builtin.decode()));
        }
        self.peek(source)
    }

    /// The image of `source`, if it is decoded already.
    pub(crate) fn peek(&self, source: &ImageSource) -> Option<&Picture> {
        self.stored(source).map(|stored| &stored.picture)
    }

    /// The texels of `source` by `recipe`, if they have been made.
    pub(crate) fn made(&self, source: &ImageSource, recipe: Recipe) -> Option<Arc<Texels>> {
        let made = self.stored(source)?.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.iter().find(|(known, _)| *known == recipe).map(|(_, texels)| texels.clone())
    }

    /// The same, made now if need be, as long as the image is decoded.
    pub(crate) fn make(&self, source: &ImageSource, recipe: Recipe) -> Option<Arc<Texels>> {
        if let Some(texels) = self.made(source, recipe) {
            return Some(texels);
        }
        let stored = self.stored(source)?;
        let texels = Arc::new(Texels::new(&stored.picture, recipe));
        let mut made = stored.made.lock().unwrap_or_else(PoisonError::into_inner);
        // Two layers with one image may have raced here, and must share the winner's.
        if let Some((_, first)) = made.iter().find(|(known, _)| *known == recipe) {
            return Some(first.clone());
        }
        made.insert(0, (recipe, texels.clone()));
        made.truncate(KEPT_FORMS);
        Some(texels)
    }

    fn stored(&self, source: &ImageSource) -> Option<&Stored> {
        match source {
            ImageSource::Builtin(builtin) => BUILT_IN[*builtin as usize].get(),
            ImageSource::File(path) => self.0.get(path).map(|stored| &**stored),
        }
    }
}
