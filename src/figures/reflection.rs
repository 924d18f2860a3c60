//! Figure 2: a reflected ray, in a vertical section that runs from west to east.

use super::canvas::{Area, BLUE, Canvas, FAINT, GREY, INK, MEDIUM, POINT, RED, THICK, THIN, WHITE, trace};
use super::material::{Material, painted};
use glam::{DVec3, UVec2, Vec2};

const SIZE: Vec2 = Vec2::new(1200.0, 1000.0);
const CENTRE: Vec2 = Vec2::new(600.0, 490.0);
/// Half of the cube's side, which is the unit of the lengths below.
const HALF: f32 = 400.0;
/// The outside of the cube's wall.
const WALL: f32 = 1.07;
/// The directions of N and I, in degrees anticlockwise from east.
const NORMAL_ANGLE: f32 = 104.0;
const EYE_ANGLE: f32 = 153.0;
const EYE_DISTANCE: f32 = 0.85;
const VECTOR_LENGTH: f32 = 0.66;
const BALL_RADIUS: f32 = 0.3;
/// The radii of the two angles' arcs, and of their names.
const ARCS: [f32; 2] = [0.26, 0.29];
const ANGLE_NAME: f32 = 0.36;
const ARC_STEPS: u32 = 20;
const CAPTION_Y: f32 = 962.0;

/// The point at which a ray from the centre leaves a square of half-width 1.
pub(super) fn on_cube(direction: Vec2) -> Vec2 {
    direction / direction.abs().max_element()
}

fn at(point: Vec2) -> Vec2 {
    CENTRE + point * Vec2::new(HALF, -HALF)
}

pub(super) fn draw(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    wall(&mut canvas, material);

    let normal = Vec2::from_angle(NORMAL_ANGLE.to_radians());
    let to_eye = Vec2::from_angle(EYE_ANGLE.to_radians());
    // Equation 1.
    let reflected = 2.0 * normal * normal.dot(to_eye) - to_eye;
    let eye = at(to_eye * EYE_DISTANCE);
    let exit = at(on_cube(reflected));
    let ball = at(-normal * BALL_RADIUS);

    canvas.dot(ball, BALL_RADIUS * HALF + THIN, GREY);
    canvas.dot(ball, BALL_RADIUS * HALF - THIN, FAINT);
    canvas.label("surface", ball);
    for (ray, radius) in [to_eye, reflected].into_iter().zip(ARCS) {
        let arc = trace(ARC_STEPS, |part| at(normal.lerp(ray, part as f32).normalize() * radius));
        canvas.line(&arc, THIN, GREY);
        canvas.symbol("θ", at((normal + ray).normalize() * ANGLE_NAME), GREY);
    }
    let [i_end, n_end] = [to_eye, normal].map(|vector| at(vector * VECTOR_LENGTH));
    canvas.dashed(&[i_end, eye], THIN, GREY);
    canvas.arrow(CENTRE, i_end, THICK, BLUE);
    canvas.arrow(CENTRE, n_end, THICK, INK);
    canvas.arrow(CENTRE, exit, THICK, RED);
    for point in [CENTRE, eye, exit] {
        canvas.dot(point, POINT, INK);
    }
    // Each name has its point, and its offset from that.
    for (name, point, offset, colour) in [
        ("I", i_end, [24.0, 48.0], BLUE),
        ("N", n_end, [-7.0, -28.0], INK),
        ("R", at(reflected * VECTOR_LENGTH), [28.0, 14.0], RED),
        ("O", CENTRE, [8.0, 32.0], INK),
        ("E", exit, [14.0, -56.0], INK),
        ("eye", eye, [0.0, -32.0], INK),
    ] {
        canvas.symbol(name, point + Vec2::from(offset), colour);
    }
    canvas.label("cube texture", at(Vec2::NEG_Y) - Vec2::Y * 32.0);
    canvas.label("R = 2N(N·I) − I, with I taken from O toward the eye", CENTRE.with_y(CAPTION_Y));
    canvas
}

/// The cube's wall, in the colours of the faces.
fn wall(canvas: &mut Canvas, material: &Material) {
    let [inside, outside] =
        [1.0, WALL].map(|half| Area::between(at(Vec2::splat(-half)), at(Vec2::splat(half))));
    let size = UVec2::splat((outside.size.x * material.scale.max(1.0)) as u32);
    // Under the white inside there is a margin of colour, so that resampling leaves no pale rim.
    let hollow = f64::from(2.0 - WALL) / f64::from(WALL);
    let pixels = painted(size, |place| {
        let point = 2.0 * place - 1.0;
        if point.abs().max_element() < hollow {
            WHITE
        } else {
            material.cube_colour(DVec3::new(point.x, 0.0, -point.y))
        }
    });
    canvas.picture(pixels, outside);
    canvas.polygon(&inside.outline(), WHITE);
    canvas.line(&inside.outline(), MEDIUM, INK);
    canvas.line(&outside.outline(), MEDIUM, INK);
}
