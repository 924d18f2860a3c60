//! Figures 2 and 4: rays in a vertical section that runs from west to east.

use super::Material;
use super::canvas::{Align, BLUE, Canvas, FAINT, GREY, INK, RED, WHITE, rectangle};
use crate::mapping::Face;
use crate::sky::{Colour, Viewer};
use glam::{DVec2, DVec3, Vec2};

/// The point at which a ray from the centre leaves a square of half-width 1.
fn on_cube(direction: Vec2) -> Vec2 {
    direction / direction.abs().max_element()
}

fn cube_colour(material: &Material, direction: Vec2) -> Colour {
    let (face, at) = Face::locate(DVec3::new(direction.x.into(), 0.0, direction.y.into()));
    let pixels = &material.faces[face as usize];
    let texel =
        ((at + 1.0) / 2.0 * f64::from(pixels.width())).as_uvec2().min(glam::UVec2::splat(pixels.width() - 1));
    Colour(pixels[(texel.x, texel.y)].0)
}

pub(super) fn reflection(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(1200, 1000);
    let at = |point: Vec2| Vec2::new(600.0, 490.0) + point * Vec2::new(400.0, -400.0);
    // The cube's wall, as thin wedges in the colours of the faces.
    for step in 0..1440 {
        let [from, to] =
            [0.0, 2.5].map(|ahead| on_cube(Vec2::from_angle(((step as f32 + ahead) / 4.0).to_radians())));
        canvas.polygon(&[from, to, to * 1.07, from * 1.07].map(at), cube_colour(material, from));
    }
    for half in [1.0, 1.07] {
        canvas.line(&rectangle(Vec2::splat(-half), Vec2::splat(2.0 * half)).map(at), 2.0, INK);
    }

    let (normal, to_eye) = (Vec2::from_angle(104_f32.to_radians()), Vec2::from_angle(153_f32.to_radians()));
    let reflected = 2.0 * normal * normal.dot(to_eye) - to_eye;
    let (origin, eye, exit) = (at(Vec2::ZERO), at(to_eye * 0.85), at(on_cube(reflected)));
    canvas.dot(at(-normal * 0.3), 122.0, GREY);
    canvas.dot(at(-normal * 0.3), 119.0, FAINT);
    canvas.label("surface", at(-normal * 0.33));
    for (ray, radius) in [(to_eye, 0.26), (reflected, 0.29)] {
        let arc: Vec<_> =
            (0..=20).map(|k| at(normal.lerp(ray, k as f32 / 20.0).normalize() * radius)).collect();
        canvas.line(&arc, 1.5, GREY);
        canvas.text("θ", at((normal + ray).normalize() * 0.36), 26.0, Align::Centre, GREY);
    }
    canvas.arrow(eye, origin, 3.0, BLUE);
    canvas.arrow(origin, at(normal * 0.68), 3.0, INK);
    canvas.arrow(origin, exit, 3.0, RED);
    for point in [origin, eye, exit] {
        canvas.dot(point, 7.0, INK);
    }
    let labels = [
        ("I", at(to_eye * 0.55) + Vec2::new(-14.0, 28.0), BLUE),
        ("N", at(normal * 0.75), INK),
        ("R", at(reflected * 0.66) + Vec2::new(28.0, 14.0), RED),
        ("O", origin + Vec2::new(8.0, 32.0), INK),
        ("E", exit + Vec2::new(14.0, -56.0), INK),
        ("eye", eye - Vec2::Y * 32.0, INK),
    ];
    labels
        .into_iter()
        .for_each(|(text, place, colour)| canvas.text(text, place, 32.0, Align::Centre, colour));
    canvas.label("cube texture", at(Vec2::new(0.0, -0.92)));
    canvas.label("R = 2N(N·I) − I, with I taken from O toward the eye", Vec2::new(600.0, 962.0));
    canvas
}

pub(super) fn section(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(1600, 1240);
    // Everything shown is well inside the horizon, however small the planet.
    let reach = (0.95 * material.shell.horizon()).min(3.9);
    let (points, shift) = ([("A", 0.3 * reach, RED), ("B", 0.8 * reach, BLUE)], 0.42 * reach);
    let metres = shift * (material.sky.layers[0].height - material.viewer.altitude);
    let moved = Viewer { position: material.viewer.position + DVec2::X * metres, ..material.viewer };
    let cases = [
        ("Before".to_owned(), material.viewer, 0.0),
        (format!("After travelling {metres:.0} m east"), moved, shift),
    ];
    for (row, (title, viewer, shift)) in cases.into_iter().enumerate() {
        let top = 470.0 * row as f32;
        let at = |x: f64, z: f64| Vec2::new(800.0 + 185.0 * x as f32, top + 360.0 - 185.0 * z as f32);
        let lift = |x: f64| material.shell.lift(DVec2::X * x).z;
        canvas.text(&title, Vec2::new(78.0, top + 34.0), 28.0, Align::Left, INK);
        let across: Vec<f64> = (0..=720).map(|k| reach * (f64::from(k) / 360.0 - 1.0)).collect();
        for pair in across.windows(2) {
            let colour = Colour(material.image_colour(material.place_in_image(&viewer, DVec2::X * pair[0])));
            canvas.line(&[at(pair[0], 1.4), at(pair[0], 1.3)], 3.0, colour);
        }
        canvas.line(&rectangle(at(-reach, 1.41), at(reach, 1.29) - at(-reach, 1.41)), 2.0, INK);
        canvas.text("m", at(-reach, 1.35) - Vec2::X * 14.0, 28.0, Align::Right, INK);
        canvas.line(&across.iter().map(|&x| at(x, lift(x))).collect::<Vec<_>>(), 3.0, INK);
        canvas.text("S", at(-reach, lift(reach)) - Vec2::X * 14.0, 28.0, Align::Right, INK);
        canvas.dashed(&[at(-reach, 0.0), at(reach, 0.0)], 1.5, GREY);
        canvas.text("horizon", at(-reach, -0.1), 22.0, Align::Left, GREY);
        canvas.line(&rectangle(at(-0.45, 0.45), at(0.45, -0.45) - at(-0.45, 0.45)), 3.0, INK);
        canvas.text("C", at(-0.56, -0.34), 28.0, Align::Centre, INK);
        for (name, x, colour) in points.map(|(name, x, colour)| (name, x - shift, colour)) {
            let crossing = (on_cube(DVec2::new(x, lift(x)).as_vec2()) * 0.45).as_dvec2();
            let (in_image, on_shell, on_face) = (at(x, 1.35), at(x, lift(x)), at(crossing.x, crossing.y));
            canvas.dashed(&[in_image, on_shell], 2.0, colour);
            canvas.line(&[on_shell, at(0.0, 0.0)], 2.0, colour);
            canvas.dot(in_image, 10.0, WHITE);
            [in_image, on_shell, on_face].into_iter().for_each(|point| canvas.dot(point, 7.0, colour));
            canvas.text(name, in_image - Vec2::Y * 32.0, 28.0, Align::Centre, colour);
            let aside = if crossing.y > 0.44 { Vec2::new(24.0, -22.0) } else { Vec2::new(30.0, 16.0) };
            canvas.text(&format!("{name}′"), on_face + aside, 26.0, Align::Centre, colour);
        }
        canvas.dot(at(0.0, 0.0), 7.0, INK);
        canvas.text("viewer", at(0.0, -0.14), 22.0, Align::Centre, INK);
    }
    whole_shell(&mut canvas, material);
    canvas
}

/// The shell from horizon to horizon, to scale.
fn whole_shell(canvas: &mut Canvas, material: &Material) {
    let horizon = material.shell.horizon();
    let scale = (720.0 / horizon).min(130.0);
    let at = |x: f64| {
        Vec2::new(800.0 + (scale * x) as f32, 1170.0 - (scale * material.shell.lift(DVec2::X * x).z) as f32)
    };
    let title = format!("The whole of S above the horizon, to scale: R/r = {:.5}", material.shell.ratio());
    canvas.text(&title, Vec2::new(78.0, 1000.0), 28.0, Align::Left, INK);
    canvas.line(&(-100..=100).map(|k| at(horizon * f64::from(k) / 100.0)).collect::<Vec<_>>(), 3.0, INK);
    canvas.dashed(&[at(-horizon), at(horizon)], 1.5, GREY);
    canvas.line(&[Vec2::new(800.0, 1170.0), at(0.0)], 2.0, RED);
    canvas.dot(Vec2::new(800.0, 1170.0), 6.0, INK);
    canvas.text("h = R − r", Vec2::new(812.0, 1150.0), 22.0, Align::Left, RED);
    canvas.text(
        &format!("{horizon:.1} h from the viewer to the horizon"),
        Vec2::new(800.0, 1202.0),
        22.0,
        Align::Centre,
        GREY,
    );
}
