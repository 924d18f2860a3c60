//! Errors as the user reads them.

use crate::files::FileError;

/// An error and its causes, on one line.
pub(crate) fn one_line(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        parts.push(cause.to_string());
        // Its own message already ends with its causes.
        if cause.is::<FileError>() {
            break;
        }
    }
    parts.join(": ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io;

    #[test]
    fn a_file_error_keeps_its_cause_and_states_it_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing.toml");
        let error = anyhow::Error::new(crate::files::load_scene(&path).unwrap_err()).context("no scene");
        let cause = error.root_cause().downcast_ref::<io::Error>().unwrap();
        assert_eq!(cause.kind(), io::ErrorKind::NotFound);
        assert_eq!(one_line(&error), format!("no scene: cannot read {}: {cause}", path.display()));
    }
}
