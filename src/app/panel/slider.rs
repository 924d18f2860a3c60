//! The slider that every number in the panel uses. It can be dragged, typed into and reset.

use super::typed::{self, Parser, Typing};
use super::widgets::tip;
use crate::sky::Range;
use glam::Vec2;
use imgui::{MouseButton, SliderFlags, Ui};

/// A move of less than this part of the track is rounding, and not the user's. A pixel is about 0.005.
const SLACK: f64 = 1e-4;

/// A slider over a setting's range.
pub struct Slider<'a> {
    label: &'a str,
    range: Range,
    /// The part of the range that dragging covers. Typing reaches all of it.
    span: [f64; 2],
    /// If there is one, the track is logarithmic in the distance from it.
    origin: Option<f64>,
    decimals: usize,
    caption: Option<fn(f64) -> String>,
    parser: Parser,
}

impl<'a> Slider<'a> {
    /// It shows, and drags in steps of, `decimals` places.
    pub fn new(label: &'a str, range: Range, decimals: usize) -> Self {
        let span = [range.min, range.max];
        Self { label, range, span, origin: None, decimals, caption: None, parser: typed::number }
    }

    pub fn logarithmic(self) -> Self {
        self.logarithmic_from(0.0)
    }

    pub fn logarithmic_from(self, origin: f64) -> Self {
        Self { origin: Some(origin), ..self }
    }

    pub fn span(self, min: f64, max: f64) -> Self {
        Self { span: [min, max], ..self }
    }

    /// Shows the value this way, instead of as a number and its unit.
    pub fn caption(self, caption: fn(f64) -> String) -> Self {
        Self { caption: Some(caption), ..self }
    }

    /// Reads typed text this way, once any unit is taken off.
    pub fn parser(self, parser: Parser) -> Self {
        Self { parser, ..self }
    }

    /// Returns whether the user gave a value.
    pub fn show(self, ui: &Ui, typing: &mut Typing, value: &mut f64, default: f64, help: &str) -> bool {
        // The field takes the slider's place in the frame of the click, so the slider never sees that.
        let given = if typing.is_in(self.label) || is_ctrl_clicked(ui) {
            let _id = ui.push_id("typed");
            typing.field(ui, self.label, value.to_string(), |text| typed::read(text, self.range, self.parser))
        } else {
            let dragged = self.track(ui, *value);
            let reset = ui.is_item_clicked_with_button(MouseButton::Right);
            tip(ui, &format!("{help}\n\nCtrl+click to type a value. Right-click to reset."));
            if reset { Some(default) } else { dragged }
        };
        if let Some(given) = given {
            *value = given;
        }
        given.is_some()
    }

    /// Draws the track, and returns the value that it is dragged to.
    fn track(&self, ui: &Ui, value: f64) -> Option<f64> {
        let [start, end] = self.span.map(|limit| self.straighten(limit));
        let before = ((self.straighten(value) - start) / (end - start)).clamp(0.0, 1.0);
        let caption = match self.caption {
            Some(caption) => caption(value),
            None => format!("{value:.*}{}", self.decimals, typed::unit(self.range)),
        };
        let mut place = before;
        ui.slider_config(self.label, 0.0, 1.0)
            .display_format(caption.replace('%', "%%"))
            .flags(SliderFlags::NO_INPUT | SliderFlags::NO_ROUND_TO_FORMAT)
            .build(&mut place);
        if (place - before).abs() < SLACK {
            return None;
        }
        let steps_per_unit = 10_u32.pow(self.decimals as u32) as f64;
        let exact = self.bend(start + place * (end - start));
        Some(self.range.clamp((exact * steps_per_unit).round() / steps_per_unit))
    }

    /// Takes a value to the scale along which the track is even.
    fn straighten(&self, value: f64) -> f64 {
        self.origin.map_or(value, |origin| (value - origin).ln())
    }

    /// The inverse of [`straighten`](Self::straighten).
    fn bend(&self, straight: f64) -> f64 {
        self.origin.map_or(straight, |origin| origin + straight.exp())
    }
}

/// Whether the place of the next control has just been clicked with Ctrl down.
fn is_ctrl_clicked(ui: &Ui) -> bool {
    let corner = Vec2::from(ui.cursor_screen_pos());
    let size = Vec2::new(ui.calc_item_width(), ui.frame_height());
    let hovered = ui.is_mouse_hovering_rect(corner.to_array(), (corner + size).to_array());
    hovered && ui.io().key_ctrl && ui.is_mouse_clicked(MouseButton::Left)
}
