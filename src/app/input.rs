//! Turns keys and the mouse into travel.

use crate::scene::{Camera, Outside, Settings, Travel};
use crate::sky::{Viewer, compass_direction};
use glam::{DVec2, DVec3};
use imgui::MouseButton;
use winit::keyboard::KeyCode;

/// A longer gap between frames is a pause, and counts as this many seconds.
const LONGEST_STEP: f64 = 0.25;
/// One notch of the wheel multiplies the speed, or the zoom, by this.
const NOTCH: f64 = 1.3;
/// A drag over the height of the picture orbits the outside view by this many degrees.
const ORBIT_PER_HEIGHT: f32 = 180.0;

/// Right, forward and up. The keys are places on the keyboard, so WASD is ZQSD on a French one.
const MOVES: [(KeyCode, DVec3); 10] = [
    (KeyCode::KeyW, DVec3::Y),
    (KeyCode::KeyS, DVec3::NEG_Y),
    (KeyCode::KeyD, DVec3::X),
    (KeyCode::KeyA, DVec3::NEG_X),
    (KeyCode::KeyE, DVec3::Z),
    (KeyCode::KeyQ, DVec3::NEG_Z),
    (KeyCode::ArrowUp, DVec3::Y),
    (KeyCode::ArrowDown, DVec3::NEG_Y),
    (KeyCode::ArrowRight, DVec3::X),
    (KeyCode::ArrowLeft, DVec3::NEG_X),
];

/// The travel keys that are down.
#[derive(Debug, Default)]
pub struct Input {
    held: [bool; MOVES.len()],
}

impl Input {
    /// Notes that a key went down or up.
    pub fn key(&mut self, code: KeyCode, down: bool) {
        if let Some(index) = MOVES.iter().position(|(key, _)| *key == code) {
            self.held[index] = down;
        }
    }

    /// Lets go of every key, as when the window loses focus.
    pub fn release_all(&mut self) {
        *self = Self::default();
    }

    /// Whether any travel key is down.
    pub fn is_moving(&self) -> bool {
        self.held.contains(&true)
    }

    /// Moves the viewer and the clock on by `seconds`. A descent stops at the sea.
    pub fn advance(&self, settings: &mut Settings, seconds: f64) {
        let seconds = seconds.min(LONGEST_STEP);
        let wish: DVec3 =
            MOVES.iter().zip(self.held).filter(|(_, held)| *held).map(|((_, way), _)| *way).sum();
        let step = wish.normalize_or_zero() * settings.travel.speed * seconds;
        let viewer = &mut settings.viewer;
        let ahead = heading(settings.camera);
        if !settings.travel.paused {
            *viewer = viewer.after(seconds, settings.travel.velocity);
        }
        viewer.position = (viewer.position + ahead * step.y - ahead.perp() * step.x)
            .map(|metres| Viewer::POSITION.clamp(metres));
        viewer.time = Viewer::TIME.clamp(viewer.time);
        let lowest = viewer.altitude.min(0.0);
        viewer.altitude = (viewer.altitude + step.z).clamp(lowest, Viewer::ALTITUDE.max);
    }
}

fn heading(camera: Camera) -> DVec2 {
    compass_direction(camera.yaw, 0.0).truncate()
}

/// Applies the mouse when it is not the panel's: a drag takes the sky with it, and the wheel sets the speed.
/// In the outside view they orbit and zoom.
pub(super) fn follow_mouse(ui: &imgui::Ui, settings: &mut Settings) {
    let io = ui.io();
    let camera = &mut settings.camera;
    if io.want_capture_mouse {
        return;
    }
    // The move that brought the pointer to the press is not part of the drag.
    let dragging = |button| ui.is_mouse_down(button) && !ui.is_mouse_clicked(button);
    let dragged = (dragging(MouseButton::Left) || dragging(MouseButton::Right)) && io.mouse_delta != [0.0; 2];
    if settings.outside.shown {
        return orbit(io, dragged, &mut settings.outside);
    }
    if dragged {
        let focal_length = camera.focal_length(io.display_size.map(|side| side.max(1.0) as u32));
        let [across, down] = io.mouse_delta.map(|pixels| f64::from(pixels / focal_length).to_degrees());
        camera.yaw = (camera.yaw - across).rem_euclid(360.0);
        camera.pitch = Camera::PITCH.clamp(camera.pitch + down);
    }
    if io.mouse_wheel != 0.0 {
        let speed = settings.travel.speed * NOTCH.powf(io.mouse_wheel.into());
        set_speed(&mut settings.travel, speed);
    }
}

fn orbit(io: &imgui::Io, dragged: bool, outside: &mut Outside) {
    if dragged {
        let per_pixel = ORBIT_PER_HEIGHT / io.display_size[1].max(1.0);
        let [across, down] = io.mouse_delta.map(|pixels| f64::from(pixels * per_pixel));
        outside.yaw = (outside.yaw + across).rem_euclid(360.0);
        outside.pitch = Camera::PITCH.clamp(outside.pitch + down);
    }
    outside.zoom = Outside::ZOOM.clamp(outside.zoom * NOTCH.powf(io.mouse_wheel.into()));
}

/// Sets the speed of the keys, and of the cruise if there is one.
pub(super) fn set_speed(travel: &mut Travel, speed: f64) {
    travel.speed = Travel::SPEED.clamp(speed);
    travel.velocity = travel.velocity.normalize_or_zero() * travel.speed;
}

/// Starts cruising the way the camera faces, or stops.
pub(super) fn toggle_cruise(settings: &mut Settings) {
    let still = settings.travel.velocity == DVec2::ZERO;
    settings.travel.velocity =
        if still { heading(settings.camera) * settings.travel.speed } else { DVec2::ZERO };
    if still {
        settings.travel.paused = false;
    }
}
