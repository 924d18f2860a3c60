//! Taking a shader's text apart.

use super::program::succeeded;
use std::io::{Seek, Write};
use std::process::Command;

/// A stage's `#version` and `#extension` lines, and the rest of it with the macros expanded and no comments.
pub fn preprocess(text: &str) -> (String, String) {
    let is_for_the_driver = |line: &&str| line.starts_with("#version") || line.starts_with("#extension");
    let (directives, code): (Vec<_>, Vec<_>) = text.split_inclusive('\n').partition(is_for_the_driver);
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(code.concat().as_bytes()).unwrap();
    input.rewind().unwrap();
    // GLSL's preprocessor is that of C.
    let expanded = Command::new("cpp").args(["-P", "-undef", "-nostdinc"]).stdin(input).output().unwrap();
    (directives.concat(), succeeded(expanded))
}
