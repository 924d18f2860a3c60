//! The Scene tab: travel, the sea and the objects.

use super::slider::Slider;
use super::typed::{Typing, whole_number};
use super::widgets::{checkbox, choice, colour, pick_one};
use crate::app::input;
use crate::scene::{Camera, Material, Object, Sea, Settings, Travel};
use glam::DVec2;
use imgui::Ui;

pub fn build(ui: &Ui, typing: &mut Typing, settings: &mut Settings, selected: &mut usize) {
    let mut speed = settings.travel.speed;
    let slider = Slider::new("Speed", Travel::SPEED, 1).logarithmic();
    if slider.show(
        ui,
        typing,
        &mut speed,
        Travel::default().speed,
        "Of W, A, S and D, and of the cruise. The wheel sets it too.",
    ) {
        input::set_speed(&mut settings.travel, speed);
    }
    let altitude = Slider::new("Altitude", settings.sky.altitudes(), 0);
    altitude.show(
        ui,
        typing,
        &mut settings.viewer.altitude,
        0.0,
        "Up to just below the lowest clouds. E climbs and Q descends.",
    );
    Slider::new("Field of view", Camera::FOV, 0).show(
        ui,
        typing,
        &mut settings.camera.fov,
        Camera::default().fov,
        "From bottom to top.",
    );
    if checkbox(
        ui,
        "Cruise",
        &mut (settings.travel.velocity != DVec2::ZERO),
        "Keep flying the way that you face now (Space).",
    ) {
        input::toggle_cruise(settings);
    }
    ui.same_line();
    checkbox(ui, "Pause", &mut settings.travel.paused, "Stop the wind, the waves and the cruise (P).");
    ui.same_line();
    checkbox(ui, "Sea", &mut settings.sea.shown, "Without it, the lower half of the cube map shows.");
    Slider::new("Waves", Sea::WAVES, 2).show(
        ui,
        typing,
        &mut settings.sea.waves,
        Sea::default().waves,
        "From a mirror to a rough sea.",
    );

    ui.separator();
    let mut count = settings.objects.len() as f64;
    if Slider::new("Objects", Settings::OBJECTS, 0).parser(whole_number).show(
        ui,
        typing,
        &mut count,
        4.0,
        "How many objects keep you company.",
    ) {
        let more = Settings::default().objects.into_iter().cycle().skip(settings.objects.len());
        settings.objects =
            settings.objects.iter().copied().chain(more).take(count.round() as usize).collect();
    }
    pick_one(ui, "Object", selected, settings.objects.len());
    let (Some(object), default) = (settings.objects.get_mut(*selected), Object::default()) else { return };
    choice(ui, "Shape", &mut object.shape, "The object's shape.");
    choice(ui, "Material", &mut object.material, "Metal reflects the cube map, and glass refracts it too.");
    colour(ui, typing, "Tint", &mut object.tint, "Multiplies the material's colour.");
    Slider::new("Roughness", Object::ROUGHNESS, 2).show(
        ui,
        typing,
        &mut object.roughness,
        default.roughness,
        "From polished to matt.",
    );
    ui.disabled(object.material != Material::Glass, || {
        Slider::new("Refraction", Object::IOR, 2).caption(|index| format!("n = {index:.2}")).show(
            ui,
            typing,
            &mut object.ior,
            default.ior,
            "Water is 1.33, glass 1.5 and diamond 2.42.",
        );
    });
}
