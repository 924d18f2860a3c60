//! Figure 3: from the image to the cube.

use super::canvas::{Align, Canvas, GREY, INK, RED, WHITE, rectangle};
use super::{Material, results, travelled};
use glam::{DVec2, DVec3, UVec2, Vec2};
use image::{Rgb, RgbImage};

const SIDE: f32 = 340.0;
const TOP: f32 = 40.0;
/// The shell is seen from this far above the horizontal, in radians.
const TILT: f64 = 0.5;
/// The shell is drawn this high, as a part of its radius on the ground.
const DRAWN_HEIGHT: f64 = 0.55;

pub(super) fn pipeline(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(1900, 490);
    let moved = travelled(&material.sky, material.viewer);
    let shift = material.place_in_image(&moved, DVec2::ZERO) - 0.5;
    let size = UVec2::from(material.image.dimensions());
    let shifted = RgbImage::from_fn(size.x, size.y, |x, y| {
        Rgb(material.image_colour((UVec2::new(x, y).as_dvec2() + 0.5) / size.as_dvec2() + shift))
    });

    // The red square is the same piece of cloud in both: the piece that ends up on the top face.
    let seen = (material.place_in_image(&moved, DVec2::ONE) - 0.5 - shift).as_vec2().min(Vec2::splat(0.5));
    let first = canvas.framed(material.image.clone(), Vec2::new(30.0, TOP), SIDE);
    let second = canvas.framed(shifted, Vec2::new(460.0, TOP), SIDE);
    for ((corner, size), centre) in
        [(first, (shift + 0.5).rem_euclid(DVec2::ONE).as_vec2()), (second, Vec2::splat(0.5))]
    {
        let [from, to] =
            [centre - seen, centre + seen].map(|place| corner + place.clamp(Vec2::ZERO, Vec2::ONE) * size);
        canvas.line(&rectangle(from, to - from), 3.0, RED);
    }
    canvas.image(shell(material, &moved), Vec2::new(880.0, TOP - 60.0), 440.0);
    results::cross(&mut canvas, &material.travelled_faces, Vec2::new(1412.0, TOP), (SIDE / 3.0).floor());

    for x in [385.0, 812.0, 1335.0] {
        canvas.arrow(Vec2::new(x, TOP + SIDE / 2.0), Vec2::new(x + 60.0, TOP + SIDE / 2.0), 4.0, INK);
    }
    let stretch = format!("drawn {:.1} times as high", DRAWN_HEIGHT * material.shell.horizon());
    let captions = [
        (200.0, "The image m", "red: what the top face will show"),
        (630.0, "m, shifted by travel", "the viewer is at its centre"),
        (1100.0, "Projected onto the shell S", &stretch),
        (1638.0, "Mapped to the cube C", "through the 25 keypoints"),
    ];
    for (x, caption, note) in captions {
        canvas.label(caption, Vec2::new(x, TOP + SIDE + 38.0));
        canvas.text(note, Vec2::new(x, TOP + SIDE + 72.0), 20.0, Align::Centre, GREY);
    }
    canvas
}

/// The shell above the horizon, seen from outside. Points are painted from the back to the front.
fn shell(material: &Material, viewer: &crate::sky::Viewer) -> RgbImage {
    const SIZE: u32 = 1100;
    const STEPS: i32 = 1000;
    let mut picture = RgbImage::from_pixel(SIZE, SIZE, Rgb(WHITE.0));
    let (horizon, (rise, run)) = (material.shell.horizon(), TILT.sin_cos());
    let grid = (-STEPS..=STEPS)
        .flat_map(|j| (-STEPS..=STEPS).map(move |i| DVec2::new(i.into(), j.into()) / f64::from(STEPS)));
    for point in grid.filter(|point| point.length_squared() <= 1.0) {
        let height = material.shell.lift(point * horizon).z * DRAWN_HEIGHT;
        let pixel =
            (DVec2::new(point.x, point.y * rise - height * run + 0.1) * 0.495 + 0.5) * f64::from(SIZE);
        let normal = (2.0 * DRAWN_HEIGHT * point).extend(1.0).normalize();
        let light = 0.62 + 0.38 * normal.dot(DVec3::new(-0.45, 0.25, 0.86)).max(0.0);
        let colour = material.image_colour(material.place_in_image(viewer, point * horizon));
        picture[(pixel.x as u32, pixel.y as u32)] =
            Rgb(colour.map(|channel| (f64::from(channel) * light) as u8));
    }
    picture
}
