//! Scene files: every setting, as TOML with a format version.

use super::{FileError, Output, folder_of};
use crate::scene::Settings;
use crate::sky::ImageSource;
use serde::Deserialize;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The version that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;
/// A scene is a few kilobytes, so anything past this is some other file.
const MAX_BYTES: u64 = 1 << 20;

/// Reads a scene. Missing keys take their defaults, and image paths are taken relative to the file.
pub fn load_scene(path: &Path) -> Result<Settings, FileError> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| FileError::reading(path, error))? as u64 > MAX_BYTES {
        return Err(FileError::reading(path, "a scene file may have 1 MB at most"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(FileError::reading(path, "it is not Unicode text; save it as UTF-8"));
    }
    let mut settings = parse(&text).map_err(|(offset, message)| {
        let line = text.as_bytes()[..offset.min(text.len())].iter().filter(|&&byte| byte == b'\n').count();
        let quoted: String = text.lines().nth(line).unwrap_or_default().trim().chars().take(60).collect();
        FileError::reading(path, format!("line {} ({quoted}): {message}", line + 1))
    })?;
    let folder = folder_of(&path.canonicalize().unwrap_or(path.into())).to_owned();
    for layer in &mut settings.sky.layers {
        if let ImageSource::File(image) = &mut layer.image {
            *image = folder.join(&image);
        }
    }
    Ok(settings)
}

/// An error is the byte at which the fault is, and what it is.
fn parse(text: &str) -> Result<Settings, (usize, String)> {
    let located =
        |error: toml::de::Error| (error.span().map_or(0, |span| span.start), error.message().to_owned());
    let mut table = DeTable::parse(text).map_err(located)?;
    // The version comes first, since a newer file may hold keys that we would call misspelt.
    if let Some(version) = table.get_mut().remove("version") {
        let at = version.span().start;
        match u32::deserialize(toml::de::ValueDeserializer::from(version)).map_err(located)? {
            FORMAT_VERSION => {}
            0 => return Err((at, "format versions start at 1".into())),
            newer => {
                return Err((
                    at,
                    format!(
                        "format version {newer} is newer than this skycube's {FORMAT_VERSION}; upgrade skycube"
                    ),
                ));
            }
        }
    }
    let settings = Settings::deserialize(toml::Deserializer::from(table.clone())).map_err(located)?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    settings.validate().map_err(|fault| {
        // The deepest part of the key that the file has; the rest was left to its default.
        let value = fault.key.split('.').fold(&root, |value, key| {
            let child =
                key.parse::<usize>().map_or(value.get_ref().get(key), |index| value.get_ref().get(index));
            child.unwrap_or(value)
        });
        (value.span().start, fault.message)
    })?;
    Ok(settings)
}

/// Writes a scene, with image paths relative to the file.
pub fn save_scene(settings: &Settings, path: &Path) -> Result<(), FileError> {
    let failed = |cause: &dyn std::fmt::Display| FileError::writing(path, cause);
    settings.validate().map_err(|fault| failed(&fault))?;
    let output = Output::sparing(&settings.sky);
    let target = output.target(path)?;
    std::fs::create_dir_all(folder_of(&target)).map_err(|error| failed(&error))?;
    let folder = folder_of(&target).canonicalize().map_err(|error| failed(&error))?;
    let mut settings = settings.clone();
    for layer in &mut settings.sky.layers {
        if let ImageSource::File(image) = &mut layer.image {
            *image =
                relative(image, &folder).map_err(|error| failed(&format!("{}: {error}", image.display())))?;
        }
    }
    let body = toml::to_string(&settings).map_err(|error| failed(&error))?;
    output.write(&[(
        path.into(),
        format!("# A skycube scene.\nversion = {FORMAT_VERSION}\n\n{body}").into_bytes(),
    )])
}

/// `image` as seen from `folder`, with forward slashes, which every system reads.
fn relative(image: &Path, folder: &Path) -> std::io::Result<PathBuf> {
    let real = match folder_of(image).canonicalize() {
        Ok(parent) => parent.join(image.file_name().unwrap_or_default()),
        Err(_) => std::path::absolute(image)?,
    };
    // On another Windows drive there is no relative path.
    let Some(path) = pathdiff::diff_paths(&real, folder).filter(|path| path.is_relative()) else {
        return Ok(real);
    };
    // The dot keeps a file from being taken for a built-in image of the same name.
    let start = ImageSource::from(path.clone()).path().is_none().then_some(Component::CurDir);
    let parts: Vec<_> = start.into_iter().chain(path.components()).map(Component::as_os_str).collect();
    Ok(parts.join("/".as_ref()).into())
}
