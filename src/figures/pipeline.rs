//! Figure 3: from the image to the cube.

use super::canvas::{Area, Canvas, INK, LEADING, POINT, RED, THICK, WHITE};
use super::material::{Material, painted};
use super::results;
use crate::mapping::keypoint_budget;
use glam::{DVec2, DVec3, UVec2, Vec2};
use image::{Rgb, RgbImage};

const SIZE: Vec2 = Vec2::new(1900.0, 490.0);
/// The four stages.
const IMAGE: Area = Area { corner: Vec2::new(30.0, 40.0), size: Vec2::splat(340.0) };
const SHIFTED: Area = Area { corner: Vec2::new(460.0, 40.0), ..IMAGE };
const SHELL: Area = Area { corner: Vec2::new(880.0, 40.0), size: Vec2::new(440.0, 340.0) };
const CUBE: Area = Area { corner: Vec2::new(1412.0, 40.0), size: Vec2::new(452.0, 339.0) };
/// The gaps from a stage to an arrow and to its caption.
const ARROW_GAP: f32 = 14.0;
const CAPTION_GAP: f32 = 38.0;
/// A mark on a picture has a white edge this wide.
const HALO: f32 = 2.0;

/// The shell is seen from this far above the horizontal, in radians.
const TILT: f64 = 0.5;
/// The shell is drawn this high, as a part of its radius on the ground.
const DRAWN_HEIGHT: f64 = 0.55;
/// The shell's radius, and how far its centre is below the picture's, as parts of the picture's width.
const SHELL_RADIUS: f64 = 0.495;
const SHELL_DROP: f64 = 0.05;
/// The shell is painted with this many pixels to the unit, or at this many times the scale if that is more.
const SHELL_SHARPNESS: f32 = 2.5;
const SHELL_OVERSAMPLING: f32 = 1.25;
/// The way to the light on the shell, and how bright its far side is.
const TO_LIGHT: DVec3 = DVec3::new(-0.45, 0.25, 0.86);
const AMBIENT: f64 = 0.62;

pub(super) fn draw(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    images(&mut canvas, material);
    canvas.picture(shell(material), SHELL);
    results::cross(&mut canvas, &material.shifted_faces, CUBE.corner, CUBE.size.x / 4.0);

    for pair in [IMAGE, SHIFTED, SHELL, CUBE].windows(2) {
        let from = pair[0].at(Vec2::new(1.0, 0.5));
        let to = from.with_x(pair[1].corner.x);
        canvas.arrow(from + Vec2::X * ARROW_GAP, to - Vec2::X * ARROW_GAP, THICK, INK);
    }
    let metres = material.shifted.position.x - material.viewer.position.x;
    let travel =
        format!("the viewer travels {:.0} m {}", metres.abs(), if metres < 0.0 { "west" } else { "east" });
    let stretch = format!("drawn {:.1} times as high", DRAWN_HEIGHT * material.shell.horizon());
    let keypoints = format!("through the {} keypoints", keypoint_budget(material.density));
    for (stage, caption, note) in [
        (IMAGE, "The image m", travel.as_str()),
        (SHIFTED, "m, shifted by travel", "the viewer is at its centre"),
        (SHELL, "Projected onto the shell S", &stretch),
        (CUBE, "Mapped to the cube C", &keypoints),
    ] {
        canvas.label(caption, stage.below(CAPTION_GAP));
        canvas.note(note, stage.below(CAPTION_GAP + LEADING));
    }
    canvas
}

/// The image before and after its shift. Both have a square around the piece that ends up on the top face.
fn images(canvas: &mut Canvas, material: &Material) {
    let start = material.place_in_image(&material.viewer, DVec2::ZERO);
    let end = material.place_in_image(&material.shifted, DVec2::ZERO);
    let half_seen =
        (material.place_in_image(&material.shifted, material.shell.ground(DVec3::ONE)) - end).as_vec2();
    let shifted =
        painted(material.image.dimensions().into(), |place| material.image_colour(place + end - 0.5));

    let first = canvas.framed(&material.image, IMAGE);
    let second = canvas.framed(&shifted, SHIFTED);
    let [start, end] = [start, end].map(|place| material.wrapped(place).as_vec2());
    for (area, centre) in [(first, end), (second, Vec2::splat(0.5))] {
        let [from, to] =
            [centre - half_seen, centre + half_seen].map(|place| area.at(place.clamp(Vec2::ZERO, Vec2::ONE)));
        let square = Area::between(from, to).outline();
        canvas.line(&square, THICK + 2.0 * HALO, WHITE);
        canvas.line(&square, THICK, RED);
    }
    canvas.line(&[first.at(start), first.at(end)], THICK + 2.0 * HALO, WHITE);
    canvas.arrow(first.at(start), first.at(end), THICK, INK);
    for viewer in [first.at(start), second.at(Vec2::splat(0.5))] {
        canvas.dot(viewer, POINT + HALO, WHITE);
        canvas.dot(viewer, POINT, INK);
    }
}

/// The shell above the horizon, seen from outside. Points are painted from the back to the front.
fn shell(material: &Material) -> RgbImage {
    let size: UVec2 = (SHELL.size * SHELL_SHARPNESS.max(SHELL_OVERSAMPLING * material.scale)).as_uvec2();
    let mut picture = RgbImage::from_pixel(size.x, size.y, Rgb(WHITE.0));
    let width = f64::from(size.x);
    let centre = size.as_dvec2() / 2.0 + DVec2::Y * SHELL_DROP * width;
    let horizon = material.shell.horizon();
    let (rise, run) = TILT.sin_cos();
    // Two points to a pixel each way leave no pixel out.
    let steps = size.x as i32;
    for row in -steps..=steps {
        for column in -steps..=steps {
            let point = DVec2::new(column.into(), row.into()) / width;
            if point.length_squared() > 1.0 {
                continue;
            }
            let height = material.shell.lift(point * horizon).z * DRAWN_HEIGHT;
            let pixel = centre + DVec2::new(point.x, point.y * rise - height * run) * SHELL_RADIUS * width;
            let normal = (2.0 * DRAWN_HEIGHT * point).extend(1.0).normalize();
            let light = AMBIENT + (1.0 - AMBIENT) * normal.dot(TO_LIGHT).max(0.0);
            let colour = material.image_colour(material.place_in_image(&material.shifted, point * horizon));
            picture[(pixel.x as u32, pixel.y as u32)] =
                Rgb(colour.0.map(|channel| (f64::from(channel) * light) as u8));
        }
    }
    picture
}
