//! The Files tab: a sky image in, a scene in or out, and the cube map out.

use super::Action;
use super::widgets::{Slider, button, choice, path_field, typed_path};
use crate::files::{Export, Layout};
use crate::scene::Camera;
use imgui::Ui;
use std::path::PathBuf;

pub struct Tab {
    image: String,
    scene: String,
    export: String,
    layout: Layout,
    yaw: f64,
    /// A write that would replace this file, waiting for the user's consent.
    unconfirmed: Option<(PathBuf, Action)>,
}

impl Default for Tab {
    fn default() -> Self {
        Self {
            image: String::new(),
            scene: "scene.toml".into(),
            export: "sky.dds".into(),
            layout: Layout::Cross,
            yaw: 0.0,
            unconfirmed: None,
        }
    }
}

impl Tab {
    pub fn build(&mut self, ui: &Ui) -> anyhow::Result<Option<Action>> {
        if let Some((path, _)) = &self.unconfirmed {
            ui.text_wrapped(format!("{} exists already.", path.display()));
            let replace = ui.button("Replace it");
            ui.same_line();
            let answered = ui.button("Cancel") || replace;
            return Ok(self.unconfirmed.take_if(|_| answered).filter(|_| replace).map(|(_, action)| action));
        }

        let opened = path_field(
            ui,
            "Sky image",
            &mut self.image,
            "Replace all layers by this image, as dropping it on the window does.",
        );
        let mut action = opened.then(|| Action::OpenSky(typed_path(&self.image)));
        let mut written = Vec::new();

        ui.separator();
        let entered = path_field(ui, "Scene file", &mut self.scene, "A TOML file that holds every setting.");
        if button(ui, "Load", "Replace every setting by the file's.") || entered {
            action = Some(Action::LoadScene(typed_path(&self.scene)));
        }
        ui.same_line();
        if button(ui, "Save", "Write every setting to the file.") {
            (action, written) =
                (Some(Action::SaveScene(typed_path(&self.scene))), vec![typed_path(&self.scene)]);
        }

        ui.separator();
        let entered = path_field(
            ui,
            "Cube map",
            &mut self.export,
            "A .dds, a .ktx2, a .png, or a folder for six PNGs.",
        );
        let path = typed_path(&self.export);
        let png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        ui.disabled(!png, || {
            choice(ui, "Layout", &mut self.layout, "How the faces are arranged in one PNG.");
        });
        ui.disabled(!png || self.layout != Layout::Equirect, || {
            Slider::new("Yaw", Camera::YAW, "%.0f°").show(
                ui,
                &mut self.yaw,
                0.0,
                "The bearing at the middle of the image.",
            );
        });
        if button(ui, "Export", "Write the cube map as it is now.") || entered {
            let export = Export { yaw: self.yaw, ..Export::new(&path, png.then_some(self.layout))? };
            (written, action) = (export.paths(), Some(Action::Export(export)));
        }
        ui.text_disabled("F12 saves a screenshot in the current folder.");

        if let Some(existing) = written.into_iter().find(|path| path.exists()) {
            self.unconfirmed = action.take().map(|action| (existing, action));
        }
        Ok(action)
    }
}
