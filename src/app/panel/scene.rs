//! The Scene tab: travel, the sea and the objects.

use super::controls::{section, section_of};
use super::slider::Slider;
use super::typed::{Typing, whole_number};
use super::widgets::{checkbox, pick_one};
use crate::app::input;
use crate::scene::{Object, Settings, Travel};
use crate::setting::{Declared, Section};
use crate::sky::Viewer;
use glam::DVec2;
use imgui::Ui;

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, selected: &mut usize) {
    let mut speed = settings.travel.speed;
    let slider = Slider::of(Travel::about("speed"), Travel::SPEED);
    if slider.show(ui, typing, &mut speed, Travel::default().speed) {
        input::set_speed(&mut settings.travel, speed);
    }
    let slider = Slider::of(Viewer::about("altitude"), Viewer::ALTITUDE);
    slider.show(ui, typing, &mut settings.viewer.altitude, Viewer::default().altitude);
    section(ui, typing, Section::View, settings);

    let mut cruising = settings.travel.velocity != DVec2::ZERO;
    if checkbox(ui, "Cruise", &mut cruising, "Keep flying the way that you face now (Space).") {
        input::toggle_cruise(settings);
    }
    section(ui, typing, Section::Switches, settings);
    section(ui, typing, Section::Sea, settings);

    ui.separator();
    object_count(ui, typing, &mut settings.objects);
    pick_one(ui, "Object", selected, settings.objects.len());
    if let Some(object) = settings.objects.get_mut(*selected) {
        section_of(ui, typing, Section::Object, object, &mut Object::default(), settings.sky.plain);
    }
}

/// A new object is like the one at its place in the default scene.
fn object_count(ui: &Ui, typing: &mut Typing, objects: &mut Vec<Object>) {
    let defaults = Settings::default().objects;
    let mut count = objects.len() as f64;
    let slider = Slider::of(Settings::about("objects"), Settings::range("objects")).parser(whole_number);
    if !slider.show(ui, typing, &mut count, defaults.len() as f64) {
        return;
    }
    let count = count.round() as usize;
    objects.truncate(count);
    for index in objects.len()..count {
        objects.push(defaults[index % defaults.len()]);
    }
}
