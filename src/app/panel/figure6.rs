//! The paper's figure 6, live, with a scan of the original beside it or over it.

use super::slider::Slider;
use super::typed::Typing;
use super::widgets::{checkbox, path_field, title, typed_path};
use super::{MARGIN, WIDTH};
use crate::app::gui::{WHITE, texture_id};
use crate::app::loading::Job;
use crate::figures::{FIGURE_6, Part, travelled};
use crate::files::load_image;
use crate::gl::{Gpu, Texture};
use crate::mapping::Face;
use crate::scene::{Settings, Stage, Unfolded};
use crate::setting::{Range, Scale};
use crate::sky::{Auto, Images, Options, Sky, SkySettings};
use anyhow::Result;
use glam::Vec2;
use image::RgbaImage;
use imgui::{Condition, Ui};
use std::path::Path;
use std::time::Duration;

/// The width at which each part is drawn, in pixels.
const CELL: u32 = 256;
/// The longest side at which a scan is kept, in pixels.
const SCAN_SIDE: u32 = 2048;
const SCAN_OPACITY: f64 = 0.5;
const WINDOW_OPACITY: f32 = 0.97;
// These are in logical pixels.
const CAPTION: f32 = 20.0;
const CAPTION_GAP: f32 = 2.0;
const LEAST_WINDOW: f32 = 200.0;
const LEAST_CELL: f32 = 8.0;
const PATH_WIDTH: f32 = 200.0;
const SLIDER_WIDTH: f32 = 130.0;

pub struct Figure6 {
    pub open: bool,
    live: Option<Live>,
    scan_path: String,
    scan_job: Option<Job<RgbaImage>>,
    scan: Option<Texture>,
    overlaid: bool,
    opacity: f64,
}

/// What the view draws with. It exists only while the view is open.
struct Live {
    here: Unfolded,
    away: Unfolded,
    away_sky: Sky,
    /// The image m, and the identity of the picture that it shows.
    image: Option<(Texture, u64)>,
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
        }
    }
}

impl Figure6 {
    pub fn load_scan(&mut self, path: &Path) {
        let path = path.to_owned();
        self.scan_job =
            Some(Job::start(move || Ok(load_image(&path)?.preview(SCAN_SIDE, crate::sky::Colour([255; 3])))));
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
        faces
            .chain(self.live.iter().flat_map(|live| &live.image).map(|(texture, _)| texture))
            .chain(&self.scan)
    }

    /// Makes and replaces textures. That must not happen between `build` and the drawing of imgui's lists,
    /// which name them.
    pub fn prepare(&mut self, gpu: &Gpu, sky: &SkySettings, images: &Images) -> Result<()> {
        let _host = gpu.borrow_state();
        if let Some(scan) = Job::finish(&mut self.scan_job, Duration::ZERO) {
            self.scan = Some(Texture::picture(gpu, &scan?)?);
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
                    image: None,
                }
            }
        };
        let live = self.live.insert(live);
        let picture = images.picture(&sky.first_layer())?;
        if live.image.as_ref().is_none_or(|(_, shown)| *shown != picture.id()) {
            let preview = picture.preview(CELL, crate::images::PLAIN_SKY);
            live.image = Some((Texture::picture(gpu, &preview)?, picture.id()));
        }
        Ok(())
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

    pub fn build(&mut self, ui: &Ui, typing: &mut Typing, side: Option<String>) {
        let left = WIDTH + 2.0 * MARGIN;
        let mut open = true;
        let size = (Vec2::from(ui.io().display_size) - Vec2::new(left + MARGIN, 2.0 * MARGIN))
            .max(Vec2::splat(LEAST_WINDOW));
        let window = ui
            .window(title("Figure 6", side))
            .position([left, MARGIN], Condition::Appearing)
            .size(size.to_array(), Condition::Appearing);
        window.opened(&mut open).bg_alpha(WINDOW_OPACITY).build(|| {
            ui.set_next_item_width(PATH_WIDTH);
            if path_field(
                ui,
                "Scan",
                &mut self.scan_path,
                "An image of the paper's figure. Dropping one on the window works too.",
            ) {
                self.load_scan(&typed_path(&self.scan_path));
            }
            ui.disabled(self.scan.is_none(), || {
                ui.same_line();
                checkbox(
                    ui,
                    "Over ours",
                    &mut self.overlaid,
                    "Stretch the scan over our figure instead of showing it alongside.",
                );
                ui.same_line();
                ui.set_next_item_width(SLIDER_WIDTH);
                let scale = Scale { prefix: "opacity ", ..Scale::linear(2) };
                let help = "How much the scan hides our figure.";
                let slider = Slider::new("opacity", "##opacity", help, Range::FRACTION, scale);
                self.overlaid |= slider.show(ui, typing, &mut self.opacity, SCAN_OPACITY);
            });
            self.pictures(ui);
        });
        self.open &= open;
    }

    fn pictures(&self, ui: &Ui) {
        let Some(live) = &self.live else { return };
        let corner = Vec2::from(ui.cursor_screen_pos());
        let room = Vec2::from(ui.content_region_avail());
        let beside = self.scan.is_some() && !self.overlaid;
        let ours = if beside { room * Vec2::new(1.0, 0.5) } else { room };
        let cell = (ours.x / 4.0 - MARGIN).min(ours.y / 2.0 - CAPTION).max(LEAST_CELL).floor();
        let pitch = Vec2::new(cell + MARGIN, cell + CAPTION);
        let list = ui.get_window_draw_list();
        let image = |texture: &Texture, at: Vec2, size: Vec2| {
            list.add_image(texture_id(texture), at.to_array(), (at + size).to_array())
        };
        let fitted = |texture: &Texture, within: Vec2| {
            let size = Vec2::from(texture.size().map(|side| side as f32));
            size * (within / size).min_element()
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
            match (part, &live.image) {
                (Part::Image, Some((texture, _))) => {
                    image(texture, at, fitted(texture, Vec2::splat(cell))).build()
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
        match &self.scan {
            Some(scan) if beside => image(scan, corner + Vec2::Y * ours, fitted(scan, ours)).build(),
            Some(scan) => image(scan, corner, pitch * Vec2::new(4.0, 2.0) - Vec2::X * MARGIN)
                .col([1.0, 1.0, 1.0, self.opacity as f32])
                .build(),
            None => {}
        }
    }
}
