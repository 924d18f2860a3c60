//! The Files tab: a sky image in, a scene in or out, and the cube map out.

use super::Action;
use super::path_field::{path_field, typed_path};
use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{button, choice, tip};
use crate::app::browse::Purpose;
use crate::files::{Export, Format, Layout, Samples};
use crate::scene::Camera;
use crate::setting::{About, Choice, Declared};
use imgui::Ui;
use std::path::Path;

impl Choice for Layout {
    const NAMED: &[(Self, &str)] =
        &[(Self::Strip, "strip"), (Self::Cross, "cross"), (Self::Equirect, "equirect")];
}

impl Choice for Samples {
    const NAMED: &[(Self, &str)] = &[(Self::Srgb8, "srgb8"), (Self::Half, "half")];
}

pub struct Tab {
    pub image: String,
    pub scene: String,
    pub export: String,
    /// Until the user chooses one, each format has its own.
    layout: Option<Layout>,
    samples: Samples,
    yaw: f64,
}

impl Default for Tab {
    fn default() -> Self {
        Self {
            image: String::new(),
            scene: "scene.toml".into(),
            export: "sky.dds".into(),
            layout: None,
            samples: Samples::Srgb8,
            yaw: 0.0,
        }
    }
}

impl Tab {
    /// An export to `path`, with the layout, the texels and the yaw that are chosen here.
    pub fn export_to(&self, path: &Path) -> anyhow::Result<Export> {
        let usual = Export::new(path, None)?;
        let export = match usual.format {
            Format::Dds(_) | Format::Ktx2(_) => usual.holding(self.samples)?,
            Format::Folder => usual,
            _ => Export::new(path, self.layout)?,
        };
        Ok(Export { yaw: self.yaw, ..export })
    }

    /// `side` names the sky that is exported, if there are two.
    pub fn build(&mut self, ui: &Ui, typing: &mut Typing, side: Option<String>) -> Option<Action> {
        let help = "Replace all layers by this image, as dropping it on the window does.";
        let mut action = path_field(ui, "Sky image", &mut self.image, help, Purpose::Sky);

        ui.separator();
        let help = "A TOML file that holds every setting.";
        action = path_field(ui, "Scene file", &mut self.scene, help, Purpose::LoadScene).or(action);
        if button(ui, "Load", "Replace every setting by the file's.") {
            action = Some(Action::LoadScene(typed_path(&self.scene)));
        }
        ui.same_line();
        if button(ui, "Save", "Write every setting to the file.") {
            action = Some(Action::SaveScene(typed_path(&self.scene)));
        }
        ui.same_line();
        if button(ui, "Save as…", "Browse for a file to write every setting to.") {
            action = Some(Action::Browse(Purpose::SaveScene));
        }

        ui.separator();
        let help = "A .dds, a .ktx2, a .png, an .exr, an .hdr, or a folder for six PNGs.";
        action = path_field(ui, "Cube map", &mut self.export, help, Purpose::Export).or(action);
        let path = typed_path(&self.export);
        let format = self.export_to(&path).map_or(Format::Folder, |export| export.format);
        if format.is_texture() {
            choice(ui, "Texels", &mut self.samples, "8-bit sRGB, or linear light as half floats.");
        } else {
            let _disabled = ui.begin_disabled(format.layout().is_none());
            let before = format.layout().unwrap_or(Layout::Cross);
            let mut layout = before;
            choice(ui, "Layout", &mut layout, "How the faces are arranged in one picture.");
            if layout != before {
                self.layout = Some(layout);
            }
        }
        ui.disabled(format.layout() != Some(Layout::Equirect), || {
            let about = About { help: "The bearing at the middle of the image", ..Camera::about("yaw") };
            Slider::of(about, Camera::range("yaw")).show(ui, typing, &mut self.yaw, 0.0);
        });
        if button(ui, "Export", "Write the cube map as it is now.") {
            action = Some(Action::Choose(Purpose::Export, path));
        }
        if let Some(side) = side {
            ui.same_line();
            ui.text(side);
            tip(ui, "Choose the side on the unfolded cube map.");
        }
        ui.text_disabled("F12 saves a screenshot in the current folder.");
        action
    }
}
