//! The panel's small controls. Each has a tooltip.

use super::typed::Typing;
use crate::setting::{About, Chosen, Colour, Spelt};
use imgui::Ui;

/// The room for a control's label, in logical pixels.
pub const LABEL_WIDTH: f32 = 92.0;

/// The width at which a tooltip wraps, in logical pixels.
const TIP_WIDTH: f32 = 300.0;

/// The label of a setting's control.
pub fn label_of(about: About) -> String {
    if let Some(label) = about.control.label {
        return label.into();
    }
    let mut letters = about.name.chars();
    let capital = letters.next().unwrap_or_default().to_uppercase();
    capital.chain(letters).collect()
}

/// The tooltip of a setting's control.
pub fn tooltip_of(about: About) -> String {
    format!("{}.", about.help)
}

/// Explains the last control while the pointer rests on it.
pub fn tip(ui: &Ui, text: &str) {
    if ui.is_item_hovered() && !ui.is_any_item_active() {
        ui.tooltip(|| {
            let _wrap = ui.push_text_wrap_pos_with_pos(TIP_WIDTH);
            ui.text(text);
        });
    }
}

/// A window's title, which can gain a `detail` without imgui taking it for another window.
pub fn title(name: &str, detail: Option<String>) -> String {
    let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
    format!("{name}{detail}###{name}")
}

/// A drop-down list of an enum's values, under the names that flags use.
pub fn choice(ui: &Ui, label: &str, value: &mut dyn Chosen, help: &str) {
    let names = value.names();
    let mut index = names.iter().position(|&name| name == value.name()).unwrap_or(0);
    if ui.combo_simple_string(label, &mut index, &names) {
        value.choose(names[index]).expect("the name is one of the choice's own");
    }
    tip(ui, help);
}

pub fn checkbox(ui: &Ui, label: &str, value: &mut bool, help: &str) -> bool {
    let changed = ui.checkbox(label, value);
    tip(ui, help);
    changed
}

pub fn button(ui: &Ui, label: &str, help: &str) -> bool {
    let pressed = ui.button(label);
    tip(ui, help);
    pressed
}

/// A field for a colour as CSS spells it, and a swatch that opens a picker.
pub fn colour(ui: &Ui, typing: &mut Typing, label: &str, value: &mut Colour, help: &str) -> bool {
    let gap = ui.clone_style().item_inner_spacing[0];
    ui.set_next_item_width(ui.calc_item_width() - ui.frame_height() - gap);
    let typed = typing.field(ui, &format!("##{label}"), value.to_string(), |text| text.trim().parse());
    tip(ui, help);
    ui.same_line_with_spacing(0.0, gap);
    let mut channels = value.to_vec3().to_array();
    let picked =
        ui.color_edit3_config(label, &mut channels).inputs(false).options(false).tooltip(false).build();
    tip(ui, help);
    *value = typed.unwrap_or(Colour::from_vec3(channels.into()));
    picked || typed.is_some()
}

/// A field for a value that is typed as its flag is. One that is refused stays as it was.
pub fn spelt(ui: &Ui, typing: &mut Typing, label: &str, value: &mut dyn Spelt, help: &str) {
    let before = value.text();
    let typed = typing.field(ui, label, before.clone(), |text| Ok(text.trim().to_owned()));
    tip(ui, help);
    let Some(typed) = typed else { return };
    let outcome = value.read(&typed).and_then(|()| value.check().map_err(|fault| fault.message));
    if let Err(refusal) = outcome {
        typing.refusal = Some(refusal);
        value.read(&before).expect("a value reads its own text");
    }
}

/// Numbered radio buttons that pick one of `count` things.
pub fn pick_one(ui: &Ui, what: &str, selected: &mut usize, count: usize) {
    *selected = (*selected).min(count.saturating_sub(1));
    ui.align_text_to_frame_padding();
    ui.text(what);
    for index in 0..count {
        ui.same_line();
        ui.radio_button(format!("{}##{what}", index + 1), selected, index);
    }
}
