//! The paper's figure 6, live, with a scan of the original beside it or over it.

use super::alignment::{Alignment, Area, HANDLE, Placement};
use super::path_field::path_field;
use super::slider::Slider;
use super::thumbnail::Thumbnail;
use super::typed::Typing;
use super::widgets::{LABEL_WIDTH, button, checkbox, title};
use super::{Action, MARGIN, WIDTH};
use crate::app::browse::Purpose;
use crate::app::gui::{WHITE, fitted, shape_of, texture_id};
use crate::app::loading::Job;
use crate::figures::{FIGURE_6, Part, travelled};
use crate::files::load_image;
use crate::gl::{Gpu, Texture};
use crate::images::PLAIN_SKY;
use crate::mapping::Face;
use crate::scene::{Settings, Stage, Unfolded};
use crate::setting::{Range, Scale};
use crate::sky::{Auto, Colour, Images, Options, Sky, SkySettings};
use anyhow::Result;
use glam::Vec2;
use image::RgbaImage;
use imgui::{Condition, Ui};
use std::path::Path;
use std::time::Duration;

/// The columns and rows of the figure.
const GRID: Vec2 = Vec2::new(4.0, 2.0);
/// The width at which each part is drawn, in pixels.
const CELL: u32 = 256;
/// The longest side at which a scan is kept, in pixels.
const SCAN_SIDE: u32 = 2048;
/// What shows through a scan's transparent parts.
const SCAN_PAPER: Colour = Colour([255; 3]);
const SCAN_OPACITY: f64 = 0.5;
const WINDOW_OPACITY: f32 = 0.97;
// These are in logical pixels.
const CAPTION: f32 = 20.0;
const CAPTION_GAP: f32 = 2.0;
/// With less room than this beside the panel, the view covers the panel.
const LEAST_WIDTH: f32 = 380.0;
const LEAST_CELL: f32 = 8.0;
const SLIDER_WIDTH: f32 = 130.0;

pub struct Figure6 {
    pub open: bool,
    live: Option<Live>,
    scan_path: String,
    scan_job: Option<Job<RgbaImage>>,
    scan: Option<Texture>,
    overlaid: bool,
    opacity: f64,
    alignment: Alignment,
}

/// What the view draws with. It exists only while the view is open.
struct Live {
    here: Unfolded,
    away: Unfolded,
    away_sky: Sky,
    /// The image m.
    image: Thumbnail,
}

impl Default for Figure6 {
    fn default() -> Self {
        Self {
            open: false,
            live: None,
            scan_path: String::new(),
            scan_job: None,
            scan: None,
            overlaid: false,
            opacity: SCAN_OPACITY,
            alignment: Alignment::default(),
        }
    }
}

impl Figure6 {
    pub fn load_scan(&mut self, path: &Path) {
        self.scan_path = path.display().to_string();
        let path = path.to_owned();
        self.scan_job = Some(Job::start(move || Ok(load_image(&path)?.preview(SCAN_SIDE, SCAN_PAPER))));
    }

    pub fn is_busy(&self) -> bool {
        self.scan_job.is_some()
    }

    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let faces = self
            .live
            .iter()
            .flat_map(|live| [&live.here, &live.away])
            .map(|unfolded| unfolded.framebuffer().texture());
        faces.chain(self.live.iter().filter_map(|live| live.image.texture())).chain(&self.scan)
    }

    /// Makes and replaces textures. That must not happen between `build` and the drawing of imgui's lists,
    /// which name them.
    pub fn prepare(&mut self, gpu: &Gpu, sky: &SkySettings, images: &Images) -> Result<()> {
        let _host = gpu.borrow_state();
        if let Some(scan) = Job::finish(&mut self.scan_job, Duration::ZERO) {
            self.scan = Some(Texture::picture(gpu, &scan?)?);
            self.alignment = Alignment::default();
        }
        if !self.open {
            self.live = None;
            return Ok(());
        }
        let live = match self.live.take() {
            Some(live) => live,
            None => {
                let away_sky = Sky::new(
                    gpu,
                    &SkySettings { size: Auto::Fixed(CELL), ..sky.clone() },
                    images,
                    Options::default(),
                )?;
                Live {
                    here: Unfolded::new(gpu, CELL)?,
                    away: Unfolded::new(gpu, CELL)?,
                    away_sky,
                    image: Thumbnail::default(),
                }
            }
        };
        let live = self.live.insert(live);
        let picture = &images.of(&sky.first_layer(), sky)?.picture;
        Ok(live.image.show(gpu, picture, || picture.preview(CELL, PLAIN_SKY))?)
    }

    /// Redraws the faces of sky `side`.
    pub fn draw(
        &mut self,
        stage: &mut Stage,
        side: usize,
        settings: &Settings,
        images: &Images,
    ) -> Result<()> {
        let Some(live) = &mut self.live else { return Ok(()) };
        let Some(sky) = stage.skies().nth(side) else { return Ok(()) };
        let away = SkySettings { size: Auto::Fixed(CELL), ..sky.settings().clone() };
        live.away_sky.configure(
            &away,
            images,
            Options { paint: settings.compare.paint, ..Options::default() },
        )?;
        // A static sky box is the same after travelling, which is the paper's point.
        let (_, viewer) = settings.sides().nth(side).unwrap_or((away.mapping, settings.viewer));
        let is_static = settings.compare.frozen == Some(viewer);
        let far_viewer = if is_static { viewer } else { travelled(&away, viewer) };
        live.away_sky.update(&far_viewer)?;
        live.away.draw_faces(&live.away_sky)?;
        Ok(stage.unfold(side, settings.compare.mesh, &live.here)?)
    }

    pub fn build(&mut self, ui: &Ui, typing: &mut Typing, side: Option<String>) -> Option<Action> {
        let end = Vec2::from(ui.io().display_size) - MARGIN;
        let past_panel = WIDTH + 2.0 * MARGIN;
        let left = if end.x - past_panel >= LEAST_WIDTH { past_panel } else { MARGIN };
        let corner = Vec2::new(left, MARGIN);
        let window = ui
            .window(title("Figure 6", side))
            .position(corner.to_array(), Condition::Always)
            .size((end - corner).max(Vec2::ONE).to_array(), Condition::Always);
        let mut open = true;
        let action = window.resizable(false).opened(&mut open).bg_alpha(WINDOW_OPACITY).build(|| {
            let _width = ui.push_item_width(-LABEL_WIDTH);
            let help = "An image of the paper's figure. Dropping one on the window works too.";
            let action = path_field(ui, "Scan", &mut self.scan_path, help, Purpose::Scan);
            ui.disabled(self.scan.is_none(), || self.scan_controls(ui, typing));
            self.pictures(ui);
            action
        });
        self.open &= open;
        action.flatten()
    }

    fn scan_controls(&mut self, ui: &Ui, typing: &mut Typing) {
        let help = "Lay the scan over our figure, where it can be moved, scaled and cropped.";
        checkbox(ui, "Over ours", &mut self.overlaid, help);
        ui.same_line();
        ui.set_next_item_width(SLIDER_WIDTH);
        let scale = Scale { prefix: "opacity ", ..Scale::linear(2) };
        let help = "How much the scan hides our figure.";
        let slider = Slider::new("opacity", "##opacity", help, Range::FRACTION, scale);
        self.overlaid |= slider.show(ui, typing, &mut self.opacity, SCAN_OPACITY);
        ui.same_line();
        if button(ui, "Reset", "Stretch the whole scan over our figure again.") {
            self.alignment.placement = Placement::default();
        }
    }

    fn pictures(&mut self, ui: &Ui) {
        let Some(live) = &self.live else { return };
        let corner = Vec2::from(ui.cursor_screen_pos()) + HANDLE;
        let room = Vec2::from(ui.content_region_avail()) - 2.0 * HANDLE;
        let beside = self.scan.is_some() && !self.overlaid;
        let ours = if beside { room * Vec2::new(1.0, 0.5) } else { room };
        let cell = (ours.x / GRID.x - MARGIN).min(ours.y / GRID.y - CAPTION).max(LEAST_CELL).floor();
        let pitch = Vec2::new(cell + MARGIN, cell + CAPTION);
        let figure = Area { from: corner, to: corner + pitch * GRID - Vec2::X * MARGIN };
        let controls_end = [ui.window_pos()[0], ui.cursor_screen_pos()[1]];
        if self.scan.is_some() && self.overlaid {
            self.alignment.follow_mouse(ui, figure);
        }
        let list = ui.get_window_draw_list();
        let image = |texture: &Texture, at: Vec2, size: Vec2| {
            list.add_image(texture_id(texture), at.to_array(), (at + size).to_array())
        };
        for (part, caption, place) in FIGURE_6 {
            let at = corner + Vec2::from(place) * pitch;
            let face = |unfolded: &Unfolded, face| {
                let [from, to] = Unfolded::corners(face);
                image(unfolded.framebuffer().texture(), at, Vec2::splat(cell))
                    .uv_min(from)
                    .uv_max(to)
                    .build();
            };
            match (part, live.image.texture()) {
                (Part::Image, Some(texture)) => {
                    image(texture, at, fitted(shape_of(texture), Vec2::splat(cell))).build()
                }
                (Part::Image, None) => {}
                (Part::Face(which), _) => face(&live.here, which),
                (Part::Travelled, _) => face(&live.away, Face::Py),
            }
            list.add_text(
                [at.x + (cell - ui.calc_text_size(caption)[0]) / 2.0, at.y + cell + CAPTION_GAP],
                WHITE,
                caption,
            );
        }
        let Some(scan) = &self.scan else { return };
        let placement = self.alignment.placement;
        let crop = placement.crop;
        let cropped =
            |at, size| image(scan, at, size).uv_min(crop.from.to_array()).uv_max(crop.to.to_array());
        if beside {
            return cropped(corner + Vec2::Y * ours, fitted(shape_of(scan) * crop.size(), ours)).build();
        }
        list.with_clip_rect_intersect(controls_end, ui.io().display_size, || {
            let frame = placement.on_screen(figure);
            cropped(frame.from, frame.size()).col([1.0, 1.0, 1.0, self.opacity as f32]).build();
            self.alignment.draw_handles(&list, figure);
        });
    }
}
