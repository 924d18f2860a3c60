//! Between directions and places on screen, in the viewer's own view or the outside one.

use super::follow::{self, FOLLOWED};
use crate::app::gui::WHITE;
use crate::scene::{Camera, Diagram, Specimen};
use glam::{DVec3, Vec2};
use imgui::Ui;

/// What is on screen.
pub enum View {
    Outside(Diagram),
    /// The viewer's own view, in a picture of this size.
    Sky(Camera, Vec2),
}

impl View {
    /// The direction from the viewer to what is at `place`.
    pub fn pick(&self, place: Vec2) -> Option<DVec3> {
        match self {
            Self::Outside(diagram) => diagram.pick(place),
            Self::Sky(camera, size) => {
                let clip = (2.0 * place / size - 1.0) * Vec2::new(1.0, -1.0);
                Some((camera.rays(size.as_uvec2().into()) * clip.extend(1.0)).as_dvec3())
            }
        }
    }

    /// Where `point` is on screen, unless it is out of sight.
    fn place_of(&self, point: DVec3) -> Option<Vec2> {
        match self {
            Self::Outside(diagram) => (!diagram.is_behind_cube(point)).then(|| diagram.project(point)),
            Self::Sky(camera, size) => {
                let seen = camera.rays(size.as_uvec2().into()).inverse() * point.as_vec3();
                (seen.z > 0.0).then(|| (Vec2::new(seen.x, -seen.y) / seen.z + 1.0) * size / 2.0)
            }
        }
    }

    /// The direction of the keypoint that is nearest to `place`, if it is within `reach`.
    pub fn keypoint_near(&self, specimen: &Specimen, place: Vec2, reach: f32) -> Option<DVec3> {
        let mut nearest = None;
        let mut least = reach;
        for keypoint in &specimen.mesh.keypoints {
            let marks = match self {
                Self::Outside(diagram) => {
                    [Some(Diagram::on_cube(keypoint.position)), Some(diagram.ray_end(keypoint))]
                }
                Self::Sky(..) => [Some(keypoint.position), None],
            };
            for mark in marks.into_iter().flatten().filter_map(|mark| self.place_of(mark)) {
                if mark.distance(place) < least {
                    least = mark.distance(place);
                    nearest = Some(keypoint.position);
                }
            }
        }
        nearest
    }

    /// Marks `direction`, and `real`: where the cloud that is drawn along it really lies.
    pub fn highlight(&self, ui: &Ui, direction: DVec3, real: Option<DVec3>) {
        const RAY_WIDTH: f32 = 0.22;
        const DOT_RADIUS: f32 = 0.3;
        let em = ui.current_font_size();
        let list = ui.get_background_draw_list();
        let end = |direction| match self {
            Self::Outside(diagram) => Some(diagram.project(diagram.shell.hit(direction))),
            Self::Sky(..) => self.place_of(direction),
        };
        let Some(hit) = end(direction) else { return };
        if let Self::Outside(diagram) = self {
            let viewer = diagram.project(DVec3::ZERO).to_array();
            let p = diagram.project(Diagram::on_cube(direction)).to_array();
            list.add_line(viewer, hit.to_array(), FOLLOWED).thickness(RAY_WIDTH * em).build();
            list.add_circle(p, DOT_RADIUS * em, FOLLOWED).filled(true).build();
        }
        if let Some(real) = real.and_then(end) {
            list.add_line(hit.to_array(), real.to_array(), WHITE).build();
            list.add_circle(real.to_array(), DOT_RADIUS * em / 2.0, WHITE).filled(true).build();
        }
        follow::ring(&list, hit, em, FOLLOWED);
    }
}
