//! The desktop's clipboard, for the panel's text fields.

use anyhow::Result;

#[cfg(unix)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

#[cfg(unix)]
impl Clipboard {
    pub fn new() -> Self {
        Self(arboard::Clipboard::new().ok())
    }

    fn paste(&mut self) -> Option<String> {
        self.0.as_mut()?.get_text().ok()
    }

    fn copy(&mut self, text: &str) -> Result<()> {
        if let Some(clipboard) = &mut self.0 {
            clipboard.set_text(text)?;
        }
        Ok(())
    }
}

#[cfg(windows)]
pub(super) struct Clipboard;

#[cfg(windows)]
impl Clipboard {
    pub fn new() -> Self {
        Self
    }

    fn paste(&mut self) -> Option<String> {
        clipboard_win::get_clipboard_string().ok()
    }

    fn copy(&mut self, text: &str) -> Result<()> {
        Ok(clipboard_win::set_clipboard_string(text)?)
    }
}

impl imgui::ClipboardBackend for Clipboard {
    fn get(&mut self) -> Option<String> {
        self.paste()
    }

    fn set(&mut self, text: &str) {
        if let Err(error) = self.copy(text) {
            log::warn!("cannot copy: {error}");
        }
    }
}
