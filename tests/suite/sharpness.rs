//! The window's automatic face size, while the user changes things. The frames' times are made up.

use crate::Images;
use crate::figures::timing::VELOCITY;
use crate::scene::{Pace, Settings, Stage};
use crate::sky::Auto;
use crate::suite::support::gl::on_core;
use std::time::Duration;

/// The sharpest face that a picture of this size gains from is the one that it starts with.
const VIEW: [u32; 2] = [640, 360];
const FIRST_SIZE: u32 = 512;
const QUICK: Duration = Duration::from_millis(30);
const SLOW: Duration = Duration::from_millis(400);

/// Flies for `frames` frames that each take `time`, and returns the face size after them.
fn fly(stage: &mut Stage, scene: &mut Settings, frames: u32, time: Duration) -> u32 {
    for _ in 0..frames {
        scene.viewer = scene.viewer.after(1.0, VELOCITY);
        assert!(stage.update(scene, &Images::default(), VIEW).unwrap());
        stage.count_frame(time);
    }
    stage.skies().next().unwrap().size()
}

#[test]
fn the_slow_frames_of_a_drag_leave_the_size_alone() {
    on_core(|gl| {
        let mut stage = Stage::new(&gl.gpu, Pace::Live).unwrap();
        let mut scene = Settings::default();
        for step in 0..8 {
            scene.sky.haze = 0.1 * f64::from(step);
            assert_eq!(fly(&mut stage, &mut scene, 1, SLOW), FIRST_SIZE);
        }
        assert!(fly(&mut stage, &mut scene, 4, SLOW) < FIRST_SIZE);
    });
}

#[test]
fn sharpness_that_a_dense_mesh_took_comes_back_when_the_density_is_lowered() {
    on_core(|gl| {
        let mut stage = Stage::new(&gl.gpu, Pace::Live).unwrap();
        let mut scene = Settings::default();
        scene.sky.density = Auto::Fixed(16);
        let lowered = fly(&mut stage, &mut scene, 4, SLOW);
        assert!(lowered < FIRST_SIZE);
        assert_eq!(fly(&mut stage, &mut scene, 80, QUICK), lowered);
        scene.sky.density = Auto::Fixed(2);
        assert_eq!(fly(&mut stage, &mut scene, 40, QUICK), FIRST_SIZE);
    });
}
