//! How large the panel is drawn, which is kept from one run to the next.

use super::kept;
use crate::files::{FileError, Output};
use glam::Vec2;

/// The sizes on offer, in per cent.
const SIZES: [u32; 8] = [70, 85, 100, 115, 130, 150, 175, 200];
const USUAL: u32 = 100;
/// Text is enlarged only as far as leaves the panel this much room, in its own units.
const LEAST_ROOM: Vec2 = Vec2::new(400.0, 300.0);
const FILE: &str = "window.toml";
const KEY: &str = "text_size";

/// One of the sizes on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TextSize(u32);

impl Default for TextSize {
    fn default() -> Self {
        Self(USUAL)
    }
}

impl TextSize {
    /// The size that the last run kept, if it is one on offer.
    pub fn kept() -> Option<Self> {
        let text = std::fs::read_to_string(kept::folder()?.join(FILE)).ok()?;
        let document: toml_edit::DocumentMut = text.parse().ok()?;
        let percent = document.get(KEY)?.as_integer()?;
        SIZES.into_iter().find(|&size| i64::from(size) == percent).map(Self)
    }

    pub fn keep(self) -> Result<(), FileError> {
        let Some(folder) = kept::folder() else { return Ok(()) };
        let text = format!("# skycube\n{KEY} = {}\n", self.0);
        Output::default().forced(true).write(&[(folder.join(FILE), text.into())])
    }

    pub fn percent(self) -> u32 {
        self.0
    }

    pub fn larger(self) -> Self {
        SIZES.into_iter().find(|&size| size > self.0).map_or(self, Self)
    }

    pub fn smaller(self) -> Self {
        SIZES.into_iter().rfind(|&size| size < self.0).map_or(self, Self)
    }

    /// How many times the panel is enlarged in a window of `size` logical pixels.
    pub fn zoom(self, size: Vec2) -> f32 {
        let most = (size / LEAST_ROOM).min_element().max(1.0);
        (self.0 as f32 / USUAL as f32).min(most)
    }
}
