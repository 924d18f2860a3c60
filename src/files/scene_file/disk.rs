//! Scene files on the disk.

use super::{parse_scene, write};
use crate::files::paths::{self, folder_of};
use crate::files::{FileError, Output};
use crate::scene::Settings;
use crate::sky::ImageSource;
use std::io::Read;
use std::path::Path;

/// A scene is a few kilobytes, so anything past this is some other file.
const MAX_BYTES: u64 = 1 << 20;

/// Reads a scene. Missing keys take their defaults, and image paths are taken relative to the file.
pub fn load_scene(path: &Path) -> Result<Settings, FileError> {
    let mut settings = parse_scene(&read_text(path)?).map_err(|cause| FileError::reading(path, cause))?;
    let real = path.canonicalize().unwrap_or(path.into());
    for layer in &mut settings.sky.layers {
        if let ImageSource::File(image) = &mut layer.image {
            *image = paths::locate(folder_of(&real), image);
        }
    }
    Ok(settings)
}

/// Writes a scene, with image paths relative to the file. A scene that is there already keeps its comments and
/// its layout. A file of any other kind is replaced only if `forced`.
pub fn save_scene(settings: &Settings, path: &Path, forced: bool) -> Result<(), FileError> {
    settings.validate().map_err(|fault| FileError::writing(path, fault))?;
    let writable =
        path.metadata().is_ok_and(|existing| existing.is_file() && !existing.permissions().readonly());
    let output = Output::sparing(&settings.sky).forced(forced || (writable && load_scene(path).is_ok()));
    let target = output.target(path)?;
    let mut settings = settings.clone();
    for layer in &mut settings.sky.layers {
        if let ImageSource::File(image) = &mut layer.image {
            let relative = paths::relative(image, folder_of(&target))
                .map_err(|error| FileError::writing(path, error))?;
            if relative.to_str().is_none() {
                let cause = format!("the name {} is not Unicode, as a scene's must be", image.display());
                return Err(FileError::writing(path, cause));
            }
            // The dot keeps a file from being taken for a built-in image of the same name.
            let looks_built_in = ImageSource::from(relative.clone()).path().is_none();
            *image = if looks_built_in { Path::new("./").join(relative) } else { relative };
        }
    }
    let text = write::text(&mut settings, &read_text(&target).unwrap_or_default());
    output.write(&[(path.into(), text.into_bytes())])
}

fn read_text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| FileError::reading(path, error))? as u64 > MAX_BYTES {
        return Err(FileError::reading(path, "a scene file may have 1 MB at most"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(FileError::reading(path, "it is not Unicode text; save it as UTF-8"));
    }
    Ok(text.into_owned())
}
