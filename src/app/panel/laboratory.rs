//! The laboratory's part of the panel: clicks that choose a direction, and all that is drawn over the picture.

use super::cube::Preview;
use super::sight::View;
use super::thumbnail::Thumbnail;
use super::{follow, outside};
use crate::gl::{Gpu, Texture};
use crate::images::PLAIN_SKY;
use crate::scene::{Diagram, Settings, Specimen, Stage};
use crate::sky::{Images, Paint};
use anyhow::Result;
use glam::{DVec3, Vec2};
use imgui::{MouseButton, Ui};

/// A press that moves farther than this, in font sizes, is a drag. A click this near to a keypoint snaps to it.
const CLICK_SLOP: f32 = 0.3;
const SNAP: f32 = 0.8;
/// The room that the heat map's legend takes at the foot of the picture, in font sizes.
const LEGEND_HEIGHT: f32 = 5.5;
/// The longest side of the picture of m, in pixels.
const IMAGE_SIDE: u32 = 256;

#[derive(Default)]
pub struct Laboratory {
    /// The direction that is being followed.
    pub followed: Option<DVec3>,
    /// Where the button went down, while that may still be a click.
    pressed: Option<Vec2>,
    /// A click that waits a frame for the specimen of its side.
    clicked: Option<Vec2>,
    specimen: Option<Specimen>,
    /// The image m.
    image: Thumbnail,
}

impl Laboratory {
    /// Studies the sky `side` of those on screen, if anything needs it. Textures must be made before `build`.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        side: usize,
        settings: &Settings,
        images: &Images,
    ) -> Result<()> {
        let following = self.followed.is_some() || self.clicked.is_some();
        stage.study(side);
        self.specimen = if following || settings.outside.shown { stage.specimen(settings) } else { None };
        if !following || self.specimen.is_none() {
            return Ok(());
        }
        let sky = settings.compare.paint.applied_to(&settings.sky);
        // While another image loads, the last one stays.
        let Ok(read) = images.of(&sky.first_layer(), &sky) else { return Ok(()) };
        Ok(self.image.show(gpu, &read.picture, || read.picture.preview(IMAGE_SIDE, PLAIN_SKY))?)
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.image.texture()
    }

    /// Takes clicks, and draws the outside view's labels, the followed ray and its window.
    pub fn build(&mut self, ui: &Ui, settings: &Settings, preview: &mut Preview) {
        let size = Vec2::from(ui.io().display_size);
        let clicked = self.clicked.take();
        self.watch_mouse(ui);
        if let Some(place) = self.clicked
            && let Some(split) = settings.compare.split
            && !settings.outside.shown
        {
            preview.side = if f64::from(place.x / size.x) < split.at { 0 } else { 1 };
        }
        let Some(specimen) = &self.specimen else {
            if settings.outside.shown {
                outside::say_no_shell(ui);
            }
            return;
        };
        let em = ui.current_font_size();
        let view = if settings.outside.shown {
            View::Outside(Diagram::new(specimen, settings.outside, size))
        } else {
            View::Sky(settings.camera, size)
        };
        if let Some(place) = clicked {
            let snapped = view.keypoint_near(specimen, place, SNAP * em);
            self.followed = snapped.or_else(|| view.pick(place)).or(self.followed);
        }
        let trace = self.followed.map(|direction| specimen.trace(direction));
        if let Some(trace) = trace {
            view.highlight(ui, trace.p, trace.mapped.map(|mapped| specimen.shell.lift(mapped.ground)));
        }
        let has_legend = settings.compare.paint == Paint::Error;
        let mut foot = if has_legend { size.y - LEGEND_HEIGHT * em } else { size.y };
        if let View::Outside(diagram) = &view {
            outside::label(ui, diagram);
            foot = outside::caption(ui, diagram, specimen, preview.side_name(settings), foot);
        }
        if let Some(trace) = trace
            && !follow::window(ui, specimen, &trace, self.texture(), preview.side_name(settings), foot)
        {
            self.followed = None;
        }
    }

    fn watch_mouse(&mut self, ui: &Ui) {
        let io = ui.io();
        let pointer = Vec2::from(io.mouse_pos);
        // A click that ends some typing does only that.
        if ui.is_mouse_clicked(MouseButton::Left) && !io.want_capture_mouse && !io.want_text_input {
            self.pressed = Some(pointer);
        }
        self.pressed.take_if(|pressed| pressed.distance(pointer) > CLICK_SLOP * ui.current_font_size());
        if !ui.is_mouse_down(MouseButton::Left) {
            self.clicked = self.pressed.take();
        }
    }
}
