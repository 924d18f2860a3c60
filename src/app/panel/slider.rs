//! The slider that every number in the panel uses. It can be dragged, typed into and reset.

use super::typed::{self, Parser, Typing};
use super::widgets::{label_of, tip, tooltip_of};
use crate::setting::{About, Range, Scale, number};
use glam::Vec2;
use imgui::{MouseButton, SliderFlags, Ui};

/// A move of less than this part of the track is rounding, and not the user's. A pixel is about 0.005.
const SLACK: f64 = 1e-4;

/// A slider over a setting's range.
pub struct Slider {
    /// What errors call the value.
    name: &'static str,
    label: String,
    help: String,
    range: Range,
    scale: Scale,
    caption: Option<fn(f64) -> String>,
    parser: Parser,
}

impl Slider {
    /// A slider for a value that is in no table.
    pub fn new(name: &'static str, label: &str, help: &str, range: Range, scale: Scale) -> Self {
        Self { name, label: label.into(), help: help.into(), range, scale, caption: None, parser: number }
    }

    /// A setting's slider.
    pub fn of(about: About, range: Range) -> Self {
        Self::new(about.name, &label_of(about), &tooltip_of(about), range, about.control.scale)
    }

    pub fn label(self, label: String) -> Self {
        Self { label, ..self }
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
    pub fn show(self, ui: &Ui, typing: &mut Typing, value: &mut f64, default: f64) -> bool {
        // The field takes the slider's place in the frame of the click, so the slider never sees that.
        let given = if typing.is_in(&self.label) || is_ctrl_clicked(ui) {
            let _id = ui.push_id("typed");
            typing.field(ui, &self.label, value.to_string(), |text| {
                typed::read(text, self.name, self.range, self.parser)
            })
        } else {
            let dragged = self.track(ui, *value);
            let reset = ui.is_item_clicked_with_button(MouseButton::Right);
            tip(ui, &format!("{}\n\nCtrl+click to type a value. Right-click to reset.", self.help));
            if reset { Some(default) } else { dragged }
        };
        if let Some(given) = given {
            *value = given;
        }
        given.is_some()
    }

    /// Draws the track, and returns the value that it is dragged to.
    fn track(&self, ui: &Ui, value: f64) -> Option<f64> {
        let Scale { decimals, span, prefix, .. } = self.scale;
        let span = span.unwrap_or([self.range.min, self.range.max]);
        let [start, end] = span.map(|limit| self.straighten(limit));
        let before = ((self.straighten(value) - start) / (end - start)).clamp(0.0, 1.0);
        let caption = match self.caption {
            Some(caption) => caption(value),
            None => format!("{prefix}{value:.decimals$}{}", typed::unit(self.range)),
        };
        let mut place = before;
        ui.slider_config(&self.label, 0.0, 1.0)
            .display_format(caption.replace('%', "%%"))
            .flags(SliderFlags::NO_INPUT | SliderFlags::NO_ROUND_TO_FORMAT)
            .build(&mut place);
        if (place - before).abs() < SLACK {
            return None;
        }
        let steps_per_unit = 10_u32.pow(decimals as u32) as f64;
        let exact = self.bend(start + place * (end - start));
        Some(self.range.clamp((exact * steps_per_unit).round() / steps_per_unit))
    }

    /// Takes a value to the scale along which the track is even.
    fn straighten(&self, value: f64) -> f64 {
        match self.scale.origin {
            Some(origin) => (value - origin).ln(),
            None => value,
        }
    }

    /// The inverse of [`straighten`](Self::straighten).
    fn bend(&self, straight: f64) -> f64 {
        match self.scale.origin {
            Some(origin) => origin + straight.exp(),
            None => straight,
        }
    }
}

/// Whether the place of the next control has just been clicked with Ctrl down.
fn is_ctrl_clicked(ui: &Ui) -> bool {
    let corner = Vec2::from(ui.cursor_screen_pos());
    let size = Vec2::new(ui.calc_item_width(), ui.frame_height());
    let hovered = ui.is_mouse_hovering_rect(corner.to_array(), (corner + size).to_array());
    hovered && ui.io().key_ctrl && ui.is_mouse_clicked(MouseButton::Left)
}
