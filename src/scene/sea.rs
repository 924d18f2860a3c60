//! The sea.

use super::Settings;
use super::camera::EYE_HEIGHT;
use super::quad::Quad;
use super::sprite::Sprite;
use super::waves::Swell;
use crate::gl::{Draw, GlError, Pass, Rect, Shader, Uniform, shader};
use crate::sky::Light;
use glam::{Mat3, Vec2, Vec3, Vec4};

/// Open water, then water that shows the objects; each without and with the sun's glitter.
const SHADERS: [[Shader; 2]; 2] = [
    [shader!("screen" => "sea"), shader!("screen" => "sea" "GLITTER")],
    [shader!("screen" => "sea" "MIRROR"), shader!("screen" => "sea" "MIRROR" "GLITTER")],
];
/// How far a slope of 1 moves an object's reflection, in radians across and up.
pub(super) const WOBBLE: Vec2 = Vec2::new(0.05, 0.16);

/// The sea as it is in one frame.
pub(super) struct Surface {
    /// Metres from the eye down to the water.
    pub depth: f64,
    pub swells: [Swell; 3],
    /// How far toward the viewer the visible faces of distant waves lean.
    pub lean: f32,
    haze: f32,
    /// The shader's `u_glitter`, and whether any of it is in view.
    glitter: Vec3,
    glitters: bool,
}

impl Surface {
    /// `rays` takes clip space to world directions.
    pub fn new(settings: &Settings, light: &Light, rays: Mat3) -> Self {
        let (depth, waves) = (settings.viewer.altitude + EYE_HEIGHT, settings.sea.waves);
        let haze = if settings.sky.plain { 0.0 } else { settings.sky.haze };
        // From high up even the nearest waves are too small to draw, so the glitter is broad and dim.
        let unseen = (depth / (depth + 150.0)) as f32;
        let variance = 0.07 * waves as f32;
        let glitter = Vec3::new(0.0003 + variance * (0.04 + unseen), 3.0 * variance, 1.5 - 0.8 * unseen);
        // No facet is steep enough to mirror the sun into a view that faces well away from it.
        let steepest = (1.1 * waves as f32 + 0.06 + 2.5 * (variance * unseen).sqrt()).atan();
        let reach = rays.z_axis.angle_between(rays * Vec3::ONE) + 2.0 * steepest;
        Self {
            depth,
            swells: Swell::three(&settings.viewer, depth, 0.95 * waves),
            lean: (0.14 * waves.sqrt()) as f32,
            haze: (0.002 + haze * (0.04 + depth / 6000.0)) as f32,
            glitter,
            glitters: light.sunlight != Vec3::ZERO
                && rays.z_axis.angle_between(light.sun * Vec3::new(1.0, 1.0, -1.0)) < reach,
        }
    }

    /// Draws into `area` of `pass`. `shared` holds the sky, the waves, the rays and the light.
    pub fn draw(
        &self,
        pass: Pass,
        area: Rect,
        quad: &Quad,
        shared: &[(&str, Uniform)],
        mirror: Option<(&Sprite, f32)>,
    ) -> Result<(), GlError> {
        let [fine, middle, coarse] = &self.swells;
        let level =
            self.swells.iter().map(|swell| Vec2::new(swell.east.element_sum(), swell.north.element_sum()));
        let own = [
            ("u_fine", fine.projection(self.depth).into()),
            ("u_middle", middle.projection(self.depth).into()),
            ("u_coarse", coarse.projection(self.depth).into()),
            ("u_fine_east", fine.east.into()),
            ("u_fine_north", fine.north.into()),
            ("u_middle_east", middle.east.into()),
            ("u_middle_north", middle.north.into()),
            ("u_coarse_east", coarse.east.into()),
            ("u_coarse_north", coarse.north.into()),
            ("u_level", (-0.5 * level.sum::<Vec2>()).into()),
            ("u_blur", (14.0 * self.lean).into()),
            ("u_glitter", self.glitter.into()),
            ("u_distance", Vec2::new(self.haze, self.lean).into()),
        ];
        let open = |area| {
            pass.clip(area).draw(Draw::new(&SHADERS[0][usize::from(self.glitters)], &quad.0, &[&own, shared]))
        };
        let Some((sprite, focal_length)) = mirror else { return open(area) };

        // Only the water that the objects show in pays for looking them up.
        let inner = sprite.area().intersect(area);
        let ([right, top], [inner_right, inner_top]) = (area.end(), inner.end());
        let around = [
            Rect::between([area.x, area.y], [right, inner.y]),
            Rect::between([area.x, inner_top], [right, top]),
            Rect::between([area.x, inner.y], [inner.x, inner_top]),
            Rect::between([inner_right, inner.y], [right, inner_top]),
        ];
        around.into_iter().try_for_each(|part| open(part.intersect(area)))?;
        let (place, per_pixel): (Vec4, Vec2) = sprite.lookup();
        let mirrored = [
            ("u_mirror", sprite.texture().into()),
            ("u_mirror_place", place.into()),
            ("u_wobble", (WOBBLE * focal_length * per_pixel).into()),
        ];
        pass.clip(inner).draw(Draw::new(
            &SHADERS[1][usize::from(self.glitters)],
            &quad.0,
            &[&own, shared, &mirrored],
        ))
    }
}
