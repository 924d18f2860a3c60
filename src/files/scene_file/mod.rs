//! Scene files: every setting, as TOML with a format version.

#[cfg(feature = "app")]
mod disk;
mod read;
#[cfg(test)]
mod tests;
mod write;

#[cfg(feature = "app")]
pub use disk::{load_scene, save_scene};

use super::Cause;
use crate::scene::Settings;

/// The version that is written, and the newest that is read.
const FORMAT_VERSION: u32 = 2;
/// How much of a faulty line an error quotes.
const QUOTED_CHARACTERS: usize = 60;

#[derive(Debug, thiserror::Error)]
#[error("line {number} ({quoted}): {source}")]
struct AtLine {
    number: usize,
    quoted: String,
    source: Cause,
}

/// The settings in a scene's text. Missing keys take their defaults.
pub fn parse_scene(text: &str) -> Result<Settings, Cause> {
    read::settings(text).map_err(|fault| {
        let line = text.bytes().take(fault.at).filter(|&byte| byte == b'\n').count();
        let whole = text.lines().nth(line).unwrap_or_default().trim();
        let quoted: String = whole.chars().take(QUOTED_CHARACTERS).map(visible).collect();
        AtLine { number: line + 1, quoted, source: fault.cause }.into()
    })
}

/// `character`, or its code point if it would pass for a plain space or upset a terminal.
fn visible(character: char) -> String {
    let is_blank = character.is_whitespace() || character.is_control();
    if is_blank && !matches!(character, ' ' | '\t') {
        format!("<U+{:04X}>", u32::from(character))
    } else {
        character.into()
    }
}

/// The text of a new scene.
#[cfg(feature = "capi")]
pub fn scene_text(mut settings: Settings) -> String {
    write::text(&mut settings, "")
}
