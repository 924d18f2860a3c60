//! The application around the library: contexts, the window, input and the panel.

mod accuracy;
mod browse;
mod clipboard;
mod context;
#[cfg(all(unix, not(target_os = "macos")))]
#[path = "desktop_unix.rs"]
mod desktop;
#[cfg(not(all(unix, not(target_os = "macos"))))]
#[path = "desktop_other.rs"]
mod desktop;
mod gui;
mod headless;
mod history;
mod input;
mod kept;
mod loading;
mod message;
mod pacing;
mod panel;
mod recorder;
mod session;
mod surface;
mod text_size;
mod update_times;
#[cfg(windows)]
mod wgl;
mod window;

pub use context::{Api, Request};
pub(crate) use desktop::has_display;
pub use headless::Headless;
#[cfg(test)]
pub(crate) use input::Input;
pub(crate) use message::one_line;
pub(crate) use panel::{has_overlays, use_papers_set_up};
pub(crate) use session::Session;
pub(crate) use window::{DEFAULT_VIEW, run_window};
