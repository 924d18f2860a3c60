//! What is drawn over the picture even when the panel is hidden: the split line, the legend, messages and prompts.

use super::{Action, MARGIN, Notice, Prompt};
use crate::app::gui::WHITE;
use crate::scene::{Settings, Split};
use crate::sky::{HEAT_COLOURS, Paint, heat_position};
use glam::Vec2;
use imgui::{Condition, StyleVar, Ui, Window};
use std::time::Duration;

const NEWS_LIFE: Duration = Duration::from_secs(6);
/// The width of the text of a message or a prompt, in logical pixels.
const TEXT_WIDTH: f32 = 420.0;

/// How far a message is above the picture's foot, clear of the legend.
const NOTICE_RISE: f32 = 84.0;
const FAULT_COLOUR: [f32; 4] = [1.0, 0.62, 0.55, 1.0];

const SPLIT_THICKNESS: f32 = 2.0;
const KNOB_RADIUS: f32 = 9.0;
/// How far down the split line its knob is, as a part of the height.
const KNOB_PLACE: f32 = 0.42;
/// From the split line to the name of each side.
const NAME_GAP: f32 = 22.0;
const NAME_PADDING: Vec2 = Vec2::new(6.0, 3.0);
const NAME_ROUNDING: f32 = 4.0;
const NAME_BACKGROUND: [f32; 4] = [0.06, 0.08, 0.12, 0.85];

const BAR_WIDTH: f32 = 300.0;
const BAR_HEIGHT: f32 = 12.0;
const TICK_LENGTH: f32 = 3.0;
/// The room under the legend's bar for its ticks and their labels.
const TICKS_HEIGHT: f32 = 16.0;

/// Whether anything is drawn over the picture of `settings` when the panel is hidden.
pub fn has_overlays(settings: &Settings) -> bool {
    settings.outside.shown || settings.compare.split.is_some() || settings.compare.paint == Paint::Error
}

/// `wanted`, or as much as fits in a window within the picture.
fn fitting_width(ui: &Ui, wanted: f32) -> f32 {
    wanted.min(ui.io().display_size[0] - 4.0 * MARGIN).max(1.0)
}

/// A window with no frame whose bottom centre is `rise` above that of the picture.
fn footer<'ui>(ui: &'ui Ui, name: &'static str, rise: f32) -> Window<'ui, 'ui, &'static str> {
    let [width, height] = ui.io().display_size;
    let window =
        ui.window(name).position([width / 2.0, height - rise], Condition::Always).position_pivot([0.5, 1.0]);
    window.no_decoration().always_auto_resize(true).focus_on_appearing(false)
}

/// A [`footer`] with contents up to `width` wide, which keeps clear of the picture's `covered` left part if it can.
fn footer_past<'ui>(
    ui: &'ui Ui,
    name: &'static str,
    rise: f32,
    width: f32,
    covered: f32,
) -> Window<'ui, 'ui, &'static str> {
    let [right, bottom] = ui.io().display_size;
    let half = width / 2.0 + 2.0 * MARGIN;
    let centre = (right / 2.0).max(covered + half).min(right - half);
    footer(ui, name, rise).position([centre, bottom - rise], Condition::Always)
}

/// The line between two skies, which can be dragged.
pub fn split(ui: &Ui, settings: &mut Settings) {
    let Some(split) = &mut settings.compare.split else { return };
    let [width, height] = ui.io().display_size;
    let _padding = ui.push_style_var(StyleVar::WindowPadding([0.0; 2]));
    let grip = ui
        .window("##split")
        .position([split.at as f32 * width - MARGIN, 0.0], Condition::Always)
        .size([2.0 * MARGIN, height], Condition::Always);
    grip.no_decoration().draw_background(false).bring_to_front_on_focus(false).build(|| {
        ui.invisible_button("grip", [2.0 * MARGIN, height.max(1.0)]);
        if ui.is_item_active() {
            split.at = Split::AT.clamp(f64::from(ui.io().mouse_pos[0] / width));
        }
    });

    let x = (split.at as f32 * width).round();
    let y = KNOB_PLACE * height;
    let list = ui.get_background_draw_list();
    let half = SPLIT_THICKNESS / 2.0;
    list.add_rect([x - half, 0.0], [x + half, height], WHITE).filled(true).build();
    list.add_circle([x, y], KNOB_RADIUS, WHITE).filled(true).build();
    for (source, side) in [(split.left, -1.0), (split.right, 1.0)] {
        let size = Vec2::from(ui.calc_text_size(source.name()));
        let centre = Vec2::new(x + side * (NAME_GAP + size.x / 2.0), y);
        let corner = centre - size / 2.0;
        let from = corner - NAME_PADDING;
        let to = corner + size + NAME_PADDING;
        list.add_rect(from.to_array(), to.to_array(), NAME_BACKGROUND)
            .filled(true)
            .rounding(NAME_ROUNDING)
            .build();
        list.add_text(corner.to_array(), WHITE, source.name());
    }
}

/// The heat map's scale.
pub fn legend(ui: &Ui, settings: &Settings, covered: f32) {
    if settings.compare.paint != Paint::Error {
        return;
    }
    let bar_width = fitting_width(ui, BAR_WIDTH);
    footer_past(ui, "##legend", MARGIN, bar_width, covered).build(|| {
        ui.text("Error in degrees");
        let [x, y] = ui.cursor_screen_pos();
        let list = ui.get_window_draw_list();
        let step = bar_width / (HEAT_COLOURS.len() - 1) as f32;
        for (index, pair) in HEAT_COLOURS.windows(2).enumerate() {
            let left = x + step * index as f32;
            let [from, to] = [pair[0].to_array(), pair[1].to_array()];
            list.add_rect_filled_multicolor([left, y], [left + step, y + BAR_HEIGHT], from, to, to, from);
        }
        for degrees in [0.01, 0.1, 1.0, 10.0] {
            let at = x + bar_width * heat_position(degrees);
            let text = format!("{degrees}°");
            list.add_line([at, y], [at, y + BAR_HEIGHT + TICK_LENGTH], WHITE).build();
            list.add_text(
                [at - ui.calc_text_size(&text)[0] / 2.0, y + BAR_HEIGHT + TICK_LENGTH],
                WHITE,
                text,
            );
        }
        ui.dummy([bar_width, BAR_HEIGHT + TICKS_HEIGHT]);
    });
}

pub fn notice(ui: &Ui, notice: &mut Option<Notice>, loading: bool, covered: f32) {
    notice.take_if(|notice| !notice.fault && notice.since.elapsed() > NEWS_LIFE);
    if notice.is_none() && !loading {
        return;
    }
    // A message comes to the front, but news must not take the focus from a slider that is being dragged.
    let fault = notice.as_ref().is_some_and(|notice| notice.fault);
    let width = fitting_width(ui, TEXT_WIDTH);
    let window = footer_past(ui, if fault { "##fault" } else { "##news" }, NOTICE_RISE, width, covered);
    window.focus_on_appearing(fault || !ui.is_any_item_active()).build(|| {
        if loading {
            ui.text("Loading the image…");
        }
        let Some(Notice { text, fault, .. }) = notice else { return };
        let _wrap = ui.push_text_wrap_pos_with_pos(width);
        ui.text_colored(if *fault { FAULT_COLOUR } else { WHITE }, text);
        if *fault && ui.button("Dismiss") {
            *notice = None;
        }
    });
}

/// Asks the question, if there is one, and returns its action once the user agrees.
pub fn prompt(ui: &Ui, prompt: &mut Option<Prompt>) -> Option<Action> {
    let Prompt { question, consent, .. } = prompt.as_ref()?;
    let window = footer(ui, "##prompt", ui.io().display_size[1] / 2.0).focused(true).bg_alpha(1.0);
    let (agreed, cancelled) = window.content_size([fitting_width(ui, TEXT_WIDTH), 0.0]).build(|| {
        ui.text_wrapped(question);
        let agreed = ui.button(consent);
        ui.same_line();
        (agreed, ui.button("Cancel"))
    })?;
    let answered = prompt.take_if(|_| agreed || cancelled)?;
    if agreed { Some(Action::Confirmed(Box::new(answered.action))) } else { None }
}
