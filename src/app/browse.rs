//! Choosing a file in the desktop's own dialog, while the window goes on.

use super::loading::Job;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const IMAGES: [&str; 22] = [
    "png", "gif", "ppm", "pgm", "pbm", "pnm", "pam", "sgi", "rgb", "rgba", "bw", "ktx2", "jpg", "jpeg",
    "webp", "tif", "tiff", "bmp", "tga", "dds", "hdr", "exr",
];
/// Nobody cancels a dialog sooner than this after asking for it.
const QUICKEST_ANSWER: Duration = Duration::from_secs(1);

/// What a file is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Sky,
    /// The image of this layer.
    Layer(usize),
    Scan,
    LoadScene,
    SaveScene,
    Export,
}

/// Opens a dialog. The job gives nothing if the user cancels it.
pub(super) fn start(purpose: Purpose) -> Job<Option<(Purpose, PathBuf)>> {
    Job::start(move || Ok(choose(purpose)?.map(|path| (purpose, path))))
}

fn choose(purpose: Purpose) -> Result<Option<PathBuf>> {
    let dialog = |title: &str, kind: &str, extensions: &[&str]| {
        // Cameras write names in capitals, and some dialogs tell the cases apart.
        let cases: Vec<_> = extensions.iter().flat_map(|&name| [name.into(), name.to_uppercase()]).collect();
        let folder = std::env::current_dir().unwrap_or_default();
        rfd::FileDialog::new().set_title(title).set_directory(folder).add_filter(kind, &cases)
    };
    let asked = Instant::now();
    let chosen = match purpose {
        Purpose::Sky => dialog("Open a sky image", "Images", &IMAGES).pick_file(),
        Purpose::Layer(_) => dialog("Open the layer's image", "Images", &IMAGES).pick_file(),
        Purpose::Scan => dialog("Open a scan of figure 6", "Images", &IMAGES).pick_file(),
        Purpose::LoadScene => dialog("Load a scene", "Scenes", &["toml"]).pick_file(),
        Purpose::SaveScene => {
            dialog("Save the scene", "Scenes", &["toml"]).set_file_name("scene.toml").save_file()
        }
        Purpose::Export => dialog("Export the cube map", "Cube maps", &["dds", "ktx2", "png", "exr", "hdr"])
            .set_file_name("sky.dds")
            .save_file(),
    };
    // rfd gives the same answer for a dialog that was cancelled and for one that never opened.
    ensure!(
        chosen.is_some() || surely_has_dialog() || asked.elapsed() > QUICKEST_ANSWER,
        "this desktop has no file dialog; type the path, or install zenity or xdg-desktop-portal"
    );
    Ok(chosen)
}

fn surely_has_dialog() -> bool {
    let programs = std::env::var_os("PATH").unwrap_or_default();
    let has_zenity = std::env::split_paths(&programs).any(|folder| folder.join("zenity").is_file());
    cfg!(any(windows, target_os = "macos")) || has_zenity
}
