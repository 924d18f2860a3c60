//! What is drawn over the picture even when the panel is hidden: the split line, the legend, messages and prompts.

use super::{Action, MARGIN, Notice, Prompt};
use crate::scene::{Settings, Split};
use crate::sky::{HEAT_COLOURS, Paint, heat_position};
use imgui::{Condition, StyleVar, Ui, Window};
use std::time::Duration;

const NEWS_LIFE: Duration = Duration::from_secs(6);
/// The width of the text of a message or a prompt, in logical pixels.
const TEXT_WIDTH: f32 = 420.0;

/// A window with no frame whose bottom centre is `rise` above that of the picture.
fn footer<'ui>(ui: &'ui Ui, name: &'static str, rise: f32) -> Window<'ui, 'ui, &'static str> {
    let [width, height] = ui.io().display_size;
    let window =
        ui.window(name).position([width / 2.0, height - rise], Condition::Always).position_pivot([0.5, 1.0]);
    window.no_decoration().always_auto_resize(true).focus_on_appearing(false)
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

    let (x, list, dark) = (split.at as f32 * width, ui.get_background_draw_list(), [0.06, 0.08, 0.12, 0.85]);
    list.add_line([x, 0.0], [x, height], [1.0; 4]).thickness(2.0).build();
    list.add_circle([x, 0.42 * height], 9.0, [1.0; 4]).filled(true).build();
    for (source, side) in [(split.left, -1.0), (split.right, 1.0)] {
        let [text_width, text_height] = ui.calc_text_size(source.name());
        let at = [x + side * (22.0 + text_width / 2.0) - text_width / 2.0, 0.42 * height - text_height / 2.0];
        list.add_rect(
            [at[0] - 6.0, at[1] - 3.0],
            [at[0] + text_width + 6.0, at[1] + text_height + 3.0],
            dark,
        )
        .filled(true)
        .rounding(4.0)
        .build();
        list.add_text(at, [1.0; 4], source.name());
    }
}

/// The heat map's scale.
pub fn legend(ui: &Ui, settings: &Settings) {
    const BAR: [f32; 2] = [300.0, 12.0];
    if settings.compare.paint != Paint::Error {
        return;
    }
    footer(ui, "##legend", MARGIN).build(|| {
        ui.text("Error in degrees");
        let ([x, y], list) = (ui.cursor_screen_pos(), ui.get_window_draw_list());
        let step = BAR[0] / (HEAT_COLOURS.len() - 1) as f32;
        for (index, pair) in HEAT_COLOURS.windows(2).enumerate() {
            let (left, [from, to]) = (x + step * index as f32, [pair[0].to_array(), pair[1].to_array()]);
            list.add_rect_filled_multicolor([left, y], [left + step, y + BAR[1]], from, to, to, from);
        }
        for degrees in [0.01, 0.1, 1.0, 10.0] {
            let (at, text) = (x + BAR[0] * heat_position(degrees), format!("{degrees}°"));
            list.add_line([at, y], [at, y + BAR[1] + 3.0], [1.0; 4]).build();
            list.add_text([at - ui.calc_text_size(&text)[0] / 2.0, y + BAR[1] + 3.0], [1.0; 4], text);
        }
        ui.dummy([BAR[0], BAR[1] + 16.0]);
    });
}

pub fn notice(ui: &Ui, notice: &mut Option<Notice>, loading: bool) {
    notice.take_if(|notice| !notice.fault && notice.since.elapsed() > NEWS_LIFE);
    if notice.is_none() && !loading {
        return;
    }
    // A fault comes to the front. News must not take the focus from a slider that is being dragged.
    let fault = notice.as_ref().is_some_and(|notice| notice.fault);
    footer(ui, if fault { "##fault" } else { "##news" }, 84.0).focus_on_appearing(fault).build(|| {
        if loading {
            ui.text("Loading the image…");
        }
        let Some(Notice { text, fault, .. }) = notice else { return };
        let _wrap = ui.push_text_wrap_pos_with_pos(TEXT_WIDTH);
        ui.text_colored(if *fault { [1.0, 0.62, 0.55, 1.0] } else { [1.0; 4] }, text);
        if *fault && ui.button("Dismiss") {
            *notice = None;
        }
    });
}

/// Asks the question, if there is one, and returns its action once the user agrees.
pub fn prompt(ui: &Ui, prompt: &mut Option<Prompt>) -> Option<Action> {
    let Prompt { question, consent, .. } = prompt.as_ref()?;
    let window = footer(ui, "##prompt", ui.io().display_size[1] / 2.0).focused(true).bg_alpha(1.0);
    let (agreed, cancelled) = window.content_size([TEXT_WIDTH, 0.0]).build(|| {
        ui.text_wrapped(question);
        let agreed = ui.button(consent);
        ui.same_line();
        (agreed, ui.button("Cancel"))
    })?;
    let answered = prompt.take_if(|_| agreed || cancelled)?;
    agreed.then(|| Action::Confirmed(Box::new(answered.action)))
}
