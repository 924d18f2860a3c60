//! A field for a file's name, with a button that browses for it.

use super::Action;
use super::widgets::tip;
use crate::app::browse::Purpose;
use crate::app::gui::WHITE;
use glam::{Vec2, Vec4};
use imgui::{StyleColor, Ui};
use std::path::PathBuf;

const ELLIPSIS: &str = "…";

/// Asks for the file when Enter is pressed in the field, or for a dialog when the button is.
pub fn path_field(ui: &Ui, label: &str, text: &mut String, help: &str, purpose: Purpose) -> Option<Action> {
    let _id = ui.push_id(label);
    let gap = ui.clone_style().item_inner_spacing[0];
    ui.set_next_item_width(ui.calc_item_width() - ui.frame_height() - gap);
    let field = ui.input_text("##path", text).hint("path, then Enter");
    let entered = field.auto_select_all(true).enter_returns_true(true).build();
    if !ui.is_item_active() {
        show_end(ui, text);
    }
    tip(ui, format!("{help}\n\n{text}").trim_end());
    ui.same_line_with_spacing(0.0, gap);
    let browse = ui.button_with_size(ELLIPSIS, [ui.frame_height(); 2]);
    tip(ui, "Browse for the file.");
    ui.same_line_with_spacing(0.0, gap);
    ui.text(label);

    if browse {
        Some(Action::Browse(purpose))
    } else if entered && !text.trim().is_empty() {
        Some(Action::Choose(purpose, typed_path(text)))
    } else {
        None
    }
}

/// Paints the end of `text` over the last field, if it is too long for that. imgui would show its start.
fn show_end(ui: &Ui, text: &str) {
    let style = ui.clone_style();
    let padding = Vec2::from(style.frame_padding);
    let room = ui.item_rect_size()[0] - 2.0 * padding.x;
    let fits = |text: &str| ui.calc_text_size(text)[0] <= room;
    if fits(text) {
        return;
    }
    let ends = text.char_indices().rev().map(|(start, _)| format!("{ELLIPSIS}{}", &text[start..]));
    let end = ends.take_while(|end| fits(end)).last().unwrap_or_default();
    let list = ui.get_window_draw_list();
    let backing = Vec4::from(style[StyleColor::WindowBg]).with_w(1.0).to_array();
    for colour in [backing, style[StyleColor::FrameBg]] {
        let cover = list.add_rect(ui.item_rect_min(), ui.item_rect_max(), colour);
        cover.filled(true).rounding(style.frame_rounding).build();
    }
    list.add_text((Vec2::from(ui.item_rect_min()) + padding).to_array(), WHITE, end);
}

/// What a path field names. Windows' "Copy as path" adds quotes, and a shell would expand the tilde.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
