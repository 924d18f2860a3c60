//! The geometry of equations 2 to 5, in a vertical section, with the equations beside it.

use super::canvas::{
    Align, Area, BLUE, Canvas, FAINT, GREY, INK, LABEL, MEDIUM, NOTE, POINT, RED, SYMBOL, THICK, THIN, trace,
};
use super::curves::three_figures;
use super::material::Material;
use crate::mapping::Planet;
use glam::{DVec2, DVec3, Vec2};
use std::f64::consts::PI;

const SIZE: Vec2 = Vec2::new(1900.0, 850.0);
/// At the paper's ratio the centre would be far off the page, so the drawing has a ratio of its own.
const DRAWN_RATIO: f64 = 1.8;
/// Where the viewer is, and the length of a cloud height.
const VIEWER: Vec2 = Vec2::new(590.0, 400.0);
const UNIT: f32 = 240.0;
/// In cloud heights: half of the cube's side, and the height and half-width of m.
const CUBE: f64 = 0.45;
const IMAGE: DVec2 = DVec2::new(2.25, 1.3);
/// The point of the cube that is drawn, and worked through.
const P: DVec3 = DVec3::new(1.0, 0.0, 0.5);
const ARC_STEPS: u32 = 180;
/// The start of the equations, the step between their lines, and the indent past their numbers.
const TEXT: Vec2 = Vec2::new(1220.0, 90.0);
const TEXT_STEP: f32 = 50.0;
const INDENT: f32 = 56.0;

pub(super) fn draw(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    geometry(&mut canvas);

    let shell = material.shell;
    let r = shell.depth();
    let ground = shell.ground(P).x;
    let lines = [
        ("", "The shell S:".into()),
        ("(2)", "x² + y² + (z + r)² = R²".into()),
        ("", "The ray through p = (px, py, pz):".into()),
        ("(3)", "x / px = y / py = z / pz = t".into()),
        ("", "They meet at d = t·p, where".into()),
        ("", "t = (√(r²·pz² + |p|²·(R² − r²)) − r·pz) / |p|²".into()),
        ("(4)", "dx = t·px".into()),
        ("(5)", "dy = t·py".into()),
        ("", format!("With R/r = {:.5} and h = R − r,", shell.ratio())),
        ("", format!("r = {} h, and p = ({}, {}, {}) gives", three_figures(r), P.x, P.y, P.z)),
        ("", format!("dx = {ground:.3} h = {:.0} m", ground * material.cloud_height())),
    ];
    for (row, (number, line)) in lines.into_iter().enumerate() {
        let start = TEXT + Vec2::Y * TEXT_STEP * row as f32;
        if !number.is_empty() {
            canvas.text(number, start, LABEL, Align::Left, GREY);
        }
        canvas.text(&line, start + Vec2::X * INDENT, LABEL, Align::Left, INK);
    }
    canvas
}

fn geometry(canvas: &mut Canvas) {
    let shell = Planet::under(1.0, DRAWN_RATIO).shell(1.0, 0.0);
    let r = shell.depth();
    let at = |x: f64, z: f64| VIEWER + DVec2::new(x, -z).as_vec2() * UNIT;
    let half_circle = |radius: f64| {
        trace(ARC_STEPS, |part| {
            let point = DVec2::from_angle(PI * part) * radius;
            at(point.x, point.y - r)
        })
    };
    let hit = shell.hit(P);
    let centre = at(0.0, -r);
    let p = at(P.x * CUBE, P.z * CUBE);
    let d = at(hit.x, hit.z);
    let in_image = at(hit.x, IMAGE.y);
    let overhead = at(0.0, IMAGE.y);

    canvas.polygon(&half_circle(r), FAINT);
    let shell_line = half_circle(r + 1.0);
    canvas.line(&shell_line, THICK, INK);
    let x_end = at(IMAGE.x, 0.0);
    let z_end = overhead - Vec2::Y * 56.0;
    canvas.arrow(VIEWER, x_end, THIN, GREY);
    canvas.arrow(VIEWER, z_end, THIN, GREY);
    canvas.line(&[at(-IMAGE.x, IMAGE.y), at(IMAGE.x, IMAGE.y)], THICK, INK);
    canvas.line(&Area::between(at(-CUBE, CUBE), at(CUBE, -CUBE)).outline(), MEDIUM, INK);
    canvas.line(&[VIEWER, centre, d], THICK, BLUE);
    canvas.line(&[VIEWER, d], THICK, RED);
    canvas.dashed(&[d, in_image], MEDIUM, RED);
    for (point, colour) in [(VIEWER, INK), (centre, BLUE), (p, RED), (d, RED), (in_image, RED)] {
        canvas.dot(point, POINT, colour);
    }

    // Each name has its point, and its offset from that.
    for (name, point, offset, colour) in [
        ("p", p, [20.0, -38.0], RED),
        ("dx", in_image, [0.0, -30.0], RED),
        ("r", VIEWER.lerp(centre, 0.65), [-20.0, 0.0], BLUE),
        ("R", centre.lerp(d, 0.62), [26.0, 12.0], BLUE),
        ("C", at(-CUBE, CUBE), [-22.0, 12.0], INK),
        ("S", shell_line[shell_line.len() * 3 / 4], [-22.0, -22.0], INK),
        ("m", at(-IMAGE.x, IMAGE.y), [14.0, -26.0], INK),
        ("x", x_end, [20.0, 0.0], GREY),
        ("z", z_end, [22.0, 6.0], GREY),
    ] {
        canvas.symbol(name, point + Vec2::from(offset), colour);
    }
    canvas.text("d, the hit", d + Vec2::new(22.0, -12.0), SYMBOL, Align::Left, RED);
    canvas.text("viewer", VIEWER + Vec2::new(-12.0, -20.0), NOTE, Align::Right, INK);
    canvas.text("centre (0, 0, −r)", centre + Vec2::Y * 32.0, LABEL, Align::Centre, BLUE);
    canvas.note("planet", at(-0.65 * r, -0.75 * r));
    canvas.note(
        &format!("Drawn with R/r = {DRAWN_RATIO}, so that the centre is on the page"),
        centre + Vec2::Y * 96.0,
    );
}
