//! What each key does, and which of them reach imgui.

use super::Running;
use crate::app::input;
use crate::app::panel::Action;
use crate::app::text_size::TextSize;
use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

impl Running {
    /// Acts on a key, and returns whether imgui should have the event too.
    pub(super) fn take_key(&mut self, event: &mut KeyEvent, synthetic: bool) -> bool {
        // An Escape that is down when the focus arrives was meant for another window.
        if synthetic && event.state.is_pressed() && event.logical_key == NamedKey::Escape {
            return false;
        }
        self.key(event, synthetic);
        // imgui spends a frame on each change between keys and text, so a letter goes to it as one or the other.
        // Otherwise typing would lag, and Ctrl would be up again before its letter arrived.
        if matches!(event.logical_key, Key::Character(_)) && event.state.is_pressed() {
            let text = event.text.take().unwrap_or_default();
            if !self.is_shortcut() {
                let io = self.session.gui.context.io_mut();
                for typed in text.chars() {
                    io.add_input_character(typed);
                }
                return false;
            }
        }
        true
    }

    /// Escape is left to the panel, which knows what is open.
    fn key(&mut self, event: &KeyEvent, synthetic: bool) {
        let down = event.state.is_pressed() && !self.session.gui.context.io().want_text_input;
        if let PhysicalKey::Code(code) = event.physical_key {
            self.input.key(code, down && !self.is_shortcut());
        }
        if down && !synthetic && self.is_shortcut() {
            return self.shortcut(event);
        }
        if !down || event.repeat || synthetic {
            return;
        }
        match (&event.logical_key, event.physical_key) {
            (Key::Named(NamedKey::F1), _) => self.session.panel.shown = !self.session.panel.shown,
            (Key::Named(NamedKey::F9), _) => self.session.request(Action::Record),
            (Key::Named(NamedKey::F11), _) => self.toggle_full_screen(),
            (Key::Named(NamedKey::F12), _) => self.wants_screenshot = true,
            (_, PhysicalKey::Code(KeyCode::Space)) => input::toggle_cruise(&mut self.session.settings),
            (_, PhysicalKey::Code(KeyCode::KeyO)) => {
                let outside = &mut self.session.settings.outside;
                outside.shown = !outside.shown;
            }
            (_, PhysicalKey::Code(KeyCode::KeyP)) => {
                let travel = &mut self.session.settings.travel;
                travel.paused = !travel.paused;
            }
            _ => {}
        }
    }

    /// Shortcuts go by the letter on the key, or by its place if the layout has no Latin letters.
    fn shortcut(&mut self, event: &KeyEvent) {
        let letter = event.logical_key.to_text().filter(|text| text.is_ascii());
        let is = |wanted, place: KeyCode| match letter {
            Some(letter) => letter.eq_ignore_ascii_case(wanted),
            None => event.physical_key == place,
        };
        let text_size = self.session.panel.text_size;
        if is("z", KeyCode::KeyZ) {
            self.session.request(if self.modifiers.shift_key() { Action::Redo } else { Action::Undo });
        } else if is("y", KeyCode::KeyY) {
            self.session.request(Action::Redo);
        } else if is("+", KeyCode::NumpadAdd) || is("=", KeyCode::Equal) {
            self.session.request(Action::SizeText(text_size.larger()));
        } else if is("-", KeyCode::Minus) {
            self.session.request(Action::SizeText(text_size.smaller()));
        } else if is("0", KeyCode::Digit0) {
            self.session.request(Action::SizeText(TextSize::default()));
        }
    }

    /// Whether Ctrl or Command is down.
    fn is_shortcut(&self) -> bool {
        self.modifiers.control_key() || self.modifiers.super_key()
    }
}
