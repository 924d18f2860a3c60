//! Figure 4: two points of the image on their way to the cube, in a vertical section from west to east.

use super::canvas::{
    Align, Area, BLUE, Canvas, GREY, INK, MEDIUM, NOTE, POINT, RED, THICK, THIN, TITLE, WHITE, trace,
};
use super::material::{Material, moved_east, painted};
use super::reflection::on_cube;
use crate::sky::Colour;
use glam::{DVec2, UVec2, Vec2};

const SIZE: Vec2 = Vec2::new(1600.0, 1240.0);
/// Where the viewer is before the travel, after it, and under the whole shell.
const BEFORE: Vec2 = Vec2::new(800.0, 360.0);
const AFTER: Vec2 = Vec2::new(800.0, 830.0);
const UNDER_WHOLE: Vec2 = Vec2::new(800.0, 1176.0);
/// From a viewer to the start of its title.
const TITLE_OFFSET: Vec2 = Vec2::new(-722.0, -330.0);
const WHOLE_TITLE_OFFSET: Vec2 = Vec2::new(-722.0, -186.0);
/// The length of a cloud height, which is the unit of the next four.
const UNIT: f32 = 185.0;
const CUBE: f64 = 0.45;
const IMAGE_HEIGHT: f64 = 1.35;
const IMAGE_HALF_THICKNESS: f64 = 0.06;
const MOST_REACH: f64 = 3.9;
/// The section reaches at most this part of the way to the horizon.
const WITHIN_HORIZON: f64 = 0.95;
/// The two points, and the travel, as parts of the reach.
const POINTS: [(&str, f64, Colour); 2] = [("A", 0.3, RED), ("B", 0.8, BLUE)];
const SHIFT: f64 = 0.42;
/// The whole shell is drawn within this half-width and height.
const WHOLE_EXTENT: DVec2 = DVec2::new(720.0, 110.0);
const STEPS: u32 = 200;
/// From a point or a line to its name.
const GAP: f32 = 26.0;

pub(super) fn draw(material: &Material) -> Canvas {
    let mut canvas = Canvas::new(SIZE);
    let reach = (WITHIN_HORIZON * material.shell.horizon()).min(MOST_REACH);
    let shift = SHIFT * reach;
    let after = format!("After travelling {:.0} m east", shift * material.cloud_height());
    for (title, origin, shift) in [("Before", BEFORE, 0.0), (&after, AFTER, shift)] {
        canvas.text(title, origin + TITLE_OFFSET, TITLE, Align::Left, INK);
        let view = View { material, origin, reach, shift };
        view.surfaces(&mut canvas);
        view.rays(&mut canvas);
    }
    whole_shell(&mut canvas, material);
    canvas
}

/// The section for one viewer, who has travelled east by `shift`.
struct View<'a> {
    material: &'a Material,
    origin: Vec2,
    reach: f64,
    shift: f64,
}

impl View<'_> {
    fn at(&self, x: f64, z: f64) -> Vec2 {
        self.origin + DVec2::new(x, -z).as_vec2() * UNIT
    }

    fn on_shell(&self, x: f64) -> Vec2 {
        self.at(x, self.material.shell.lift(DVec2::X * x).z)
    }

    /// The image, the shell, the horizon and the cube.
    fn surfaces(&self, canvas: &mut Canvas) {
        let Self { material, reach, .. } = *self;
        let across = |part: f64| reach * (2.0 * part - 1.0);
        let viewer = moved_east(material.viewer, self.shift * material.cloud_height());
        let strip = Area::between(
            self.at(-reach, IMAGE_HEIGHT + IMAGE_HALF_THICKNESS),
            self.at(reach, IMAGE_HEIGHT - IMAGE_HALF_THICKNESS),
        );
        let size = UVec2::new((strip.size.x * material.scale).ceil() as u32, 1);
        let colour = |place: DVec2| {
            material.image_colour(material.place_in_image(&viewer, DVec2::X * across(place.x)))
        };
        canvas.picture(painted(size, colour), strip);
        canvas.line(&strip.outline(), MEDIUM, INK);
        canvas.symbol("m", self.at(-reach, IMAGE_HEIGHT) - Vec2::X * GAP, INK);

        canvas.line(&trace(STEPS, |part| self.on_shell(across(part))), THICK, INK);
        canvas.symbol("S", self.on_shell(-reach) - Vec2::X * GAP, INK);
        canvas.dashed(&[self.at(-reach, 0.0), self.at(reach, 0.0)], THIN, GREY);
        canvas.text("horizon", self.at(-reach, 0.0) + Vec2::Y * GAP, NOTE, Align::Left, GREY);
        canvas.line(&Area::between(self.at(-CUBE, CUBE), self.at(CUBE, -CUBE)).outline(), THICK, INK);
        canvas.symbol("C", self.at(-CUBE, -CUBE) - GAP, INK);
    }

    fn rays(&self, canvas: &mut Canvas) {
        for (name, part, colour) in POINTS {
            let x = part * self.reach - self.shift;
            let in_image = self.at(x, IMAGE_HEIGHT);
            let on_shell = self.on_shell(x);
            let crossing = on_cube(on_shell - self.origin);
            let on_face = self.origin + crossing * CUBE as f32 * UNIT;
            canvas.dashed(&[in_image, on_shell], MEDIUM, colour);
            canvas.line(&[on_shell, self.origin], MEDIUM, colour);
            canvas.dot(in_image, POINT + THICK, WHITE);
            for point in [in_image, on_shell, on_face] {
                canvas.dot(point, POINT, colour);
            }
            canvas.symbol(name, in_image - Vec2::Y * (GAP + POINT), colour);
            canvas.symbol(&format!("{name}′"), on_face + clear_way(crossing) * GAP, colour);
        }
        canvas.dot(self.origin, POINT, INK);
        canvas.text("viewer", self.origin + Vec2::Y * GAP, NOTE, Align::Centre, INK);
    }
}

/// The way from where a ray crosses the cube's top or east side to a place that is clear of the ray, the cube and
/// the horizon. The cube's half-width is 1, and y is down.
fn clear_way(crossing: Vec2) -> Vec2 {
    /// Below a lower crossing of the side there is no room above the horizon.
    const LOW: f32 = 0.45;
    /// A higher crossing of the side is named above the cube's corner.
    const HIGH: f32 = 0.72;
    const OVER_TOP: f32 = -0.75;
    const OVER_CORNER: Vec2 = Vec2::new(0.0, -1.6);
    const UNDER_RAY: Vec2 = Vec2::new(1.2, 0.4);
    const OVER_RAY: Vec2 = Vec2::new(1.0, -1.1);
    let height = -crossing.y;
    if height >= 1.0 {
        // Outward, and further for a ray that leans more.
        Vec2::new(crossing.x + crossing.x.signum(), OVER_TOP)
    } else if height > HIGH {
        OVER_CORNER
    } else if height > LOW {
        UNDER_RAY
    } else {
        OVER_RAY
    }
}

/// The shell from horizon to horizon, to scale.
fn whole_shell(canvas: &mut Canvas, material: &Material) {
    let shell = material.shell;
    let horizon = shell.horizon();
    let unit = (WHOLE_EXTENT.x / horizon).min(WHOLE_EXTENT.y);
    let at = |x: f64| UNDER_WHOLE + (DVec2::new(x, -shell.lift(DVec2::X * x).z) * unit).as_vec2();
    let title = format!("The whole of S above the horizon, to scale: R/r = {:.5}", shell.ratio());
    canvas.text(&title, UNDER_WHOLE + WHOLE_TITLE_OFFSET, TITLE, Align::Left, INK);
    canvas.line(&trace(STEPS, |part| at(horizon * (2.0 * part - 1.0))), THICK, INK);
    canvas.dashed(&[at(-horizon), at(horizon)], THIN, GREY);
    canvas.dot(UNDER_WHOLE, POINT, INK);
    canvas.line(&[UNDER_WHOLE, at(0.0)], MEDIUM, RED);
    canvas.text("h = R − r", at(0.0) - Vec2::Y * GAP, NOTE, Align::Centre, RED);
    canvas.note(
        &format!("{horizon:.1} h from the viewer to the horizon"),
        UNDER_WHOLE + Vec2::Y * (GAP + POINT),
    );
}
