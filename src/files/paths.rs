//! Working with paths that do not exist yet, or that were written on another system.

use std::io;
use std::path::{Component, Path, PathBuf};

/// The folder that holds `path`.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` would lead once its missing folders had been made: absolute, with no links and no `..`.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => {
                real.pop();
            }
            Component::Normal(name) => {
                real.push(name);
                real = real.canonicalize().unwrap_or(real);
            }
            root => real.push(root),
        }
    }
    Ok(real)
}

/// The file that `written` names from `folder`. If there is none it is looked for as Windows would look, with
/// backslashes between folders and names in any case.
pub(super) fn locate(folder: &Path, written: &Path) -> PathBuf {
    let literal = folder.join(written);
    if literal.exists() {
        return literal;
    }
    let slashed = PathBuf::from(written.to_string_lossy().replace('\\', "/"));
    let found = slashed.components().try_fold(folder.to_owned(), |parent, part| in_any_case(&parent, part));
    found.unwrap_or(literal)
}

/// `part` of `parent`, or else the only name there that differs from it by case alone.
fn in_any_case(parent: &Path, part: Component) -> Option<PathBuf> {
    let exact = parent.join(part);
    if exact.exists() {
        return Some(exact);
    }
    let wanted = part.as_os_str().to_str()?.to_lowercase();
    let entries = parent.read_dir().ok()?.flatten();
    let mut alike = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted);
    let first = alike.next()?;
    if alike.next().is_some() {
        return None;
    }
    Some(first.path())
}

/// `file` as seen from `folder`, which is resolved, with forward slashes, which every system reads.
pub(super) fn relative(file: &Path, folder: &Path) -> io::Result<PathBuf> {
    let real = resolve(folder_of(file))?.join(file.file_name().unwrap_or_default());
    // On another Windows drive there is no relative path.
    let Some(path) = pathdiff::diff_paths(&real, folder).filter(|path| path.is_relative()) else {
        return Ok(real);
    };
    let parts: Vec<_> = path.components().map(Component::as_os_str).collect();
    Ok(parts.join("/".as_ref()).into())
}
