//! The Files tab: a sky image in, a scene in or out, and the cube map out.

use super::Action;
use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{button, choice, path_field, tip, typed_path};
use crate::files::{Export, Layout};
use crate::scene::Camera;
use crate::setting::{About, Choice, Declared};
use imgui::Ui;

impl Choice for Layout {
    const NAMED: &[(Self, &str)] =
        &[(Self::Strip, "strip"), (Self::Cross, "cross"), (Self::Equirect, "equirect")];
}

pub struct Tab {
    image: String,
    scene: String,
    export: String,
    layout: Layout,
    yaw: f64,
}

impl Default for Tab {
    fn default() -> Self {
        Self {
            image: String::new(),
            scene: "scene.toml".into(),
            export: "sky.dds".into(),
            layout: Layout::Cross,
            yaw: 0.0,
        }
    }
}

impl Tab {
    /// `side` names the sky that is exported, if there are two.
    pub fn build(
        &mut self,
        ui: &Ui,
        typing: &mut Typing,
        side: Option<String>,
    ) -> anyhow::Result<Option<Action>> {
        let opened = path_field(
            ui,
            "Sky image",
            &mut self.image,
            "Replace all layers by this image, as dropping it on the window does.",
        );
        let mut action = None;
        if opened {
            action = Some(Action::OpenSky(typed_path(&self.image)));
        }

        ui.separator();
        let entered = path_field(ui, "Scene file", &mut self.scene, "A TOML file that holds every setting.");
        if button(ui, "Load", "Replace every setting by the file's.") || entered {
            action = Some(Action::LoadScene(typed_path(&self.scene)));
        }
        ui.same_line();
        if button(ui, "Save", "Write every setting to the file.") {
            action = Some(Action::SaveScene(typed_path(&self.scene)));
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
            let about = About { help: "The bearing at the middle of the image", ..Camera::about("yaw") };
            Slider::of(about, Camera::range("yaw")).show(ui, typing, &mut self.yaw, 0.0);
        });
        if button(ui, "Export", "Write the cube map as it is now.") || entered {
            let layout = if png { Some(self.layout) } else { None };
            let export = Export { yaw: self.yaw, ..Export::new(&path, layout)? };
            action = Some(Action::Export(export));
        }
        if let Some(side) = side {
            ui.same_line();
            ui.text(side);
            tip(ui, "Choose the side in the Cube map window.");
        }
        ui.text_disabled("F12 saves a screenshot in the current folder.");
        Ok(action)
    }
}
