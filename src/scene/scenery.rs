//! One sky as the camera sees it, with the sea and the objects.

use super::lighting::Lighting;
use super::narrowed::Narrowed;
use super::objects::{DISTANCE, Meshes, Sight, Surroundings};
use super::quad::Quad;
use super::sea::{Canvas, Materials, Surface, WOBBLE, Water};
use super::shadows::SeaShadows;
use super::sprite::{Role, Sprite};
use super::{Pace, Settings, waves};
use crate::gl::{
    Blend, Class, Framebuffer, Geometry, GlError, Gpu, Pass, Rect, Sampler2d, SamplerCube, Texture,
};
use crate::sky::Sky;
use glam::{Mat3, Vec2};

/// The objects lie within this many metres of the eye, and no nearer than an eighth of that.
const OBJECTS_FAR: f32 = 40.0;
const OBJECTS_DEPTH_RANGE: f32 = 8.0;

/// All that is drawn with a sky's cube map.
pub(super) struct Scenery {
    gpu: Gpu,
    pub quad: Quad,
    sea_grid: Geometry,
    sea_shadows: SeaShadows,
    /// On a renderer that must save time.
    narrowed: Option<Narrowed>,
    meshes: Meshes,
    waves: Texture,
    direct: Option<Sprite>,
    mirrored: Option<Sprite>,
}

impl Scenery {
    pub fn new(gpu: &Gpu, pace: Pace) -> Result<Self, GlError> {
        let saves_time = pace == Pace::Live && gpu.caps().class != Class::Modern;
        Ok(Self {
            gpu: gpu.clone(),
            quad: Quad::new(gpu)?,
            sea_grid: Surface::grid(gpu)?,
            sea_shadows: SeaShadows::new(gpu)?,
            narrowed: saves_time.then(Narrowed::default),
            meshes: Meshes::new(gpu)?,
            waves: Texture::tiled(gpu, &waves::patch(), &[])?,
            direct: None,
            mirrored: None,
        })
    }

    /// Draws `area` of the picture that fills `target`.
    pub fn draw(
        &mut self,
        sky: &Sky,
        settings: &Settings,
        target: &Framebuffer,
        area: Rect,
    ) -> Result<(), GlError> {
        let size = target.size();
        let camera = settings.camera;
        let light = &Lighting::of(sky);
        let rays = camera.rays(size);
        let focal_length = camera.focal_length(size);
        let water =
            Water { sky: SamplerCube(sky.cube_texture()), sunlight: light.key_colour, fill: light.fill };
        let waves = Sampler2d(&self.waves);
        let sea = settings.sea.shown.then(|| Surface::new(settings, light, sky.size(), size));
        let horizon = if sea.is_some() { camera.rows_below(0.0, size) } else { 0 };
        let sea_area = Rect { height: horizon, ..area };

        // Everything off screen comes first, so that the picture is drawn in one go.
        let let_through = sky.shadows().map_or(1.0, |shadows| shadows.let_through());
        let around = Surroundings {
            water: Water { sunlight: water.sunlight * let_through, ..water },
            waves,
            sea: sea.as_ref(),
            face_size: sky.size() as f32,
            focal_length,
        };
        let objects = |slot, role, mirror_depth: Option<f32>, margin, within: Rect| {
            let far = OBJECTS_FAR + 2.0 * mirror_depth.unwrap_or(0.0);
            let projection = camera.projection(size, far / OBJECTS_DEPTH_RANGE, far);
            let sight = Sight { objects: &settings.objects, projection, mirror_depth };
            let bounds = sight.bounds(size, margin);
            if bounds.intersect(within).is_empty() {
                return Ok(None);
            }
            let sprite = Sprite::fit(slot, &self.gpu, role, size, bounds)?;
            sprite.draw(|pass, crop| self.meshes.draw(pass, crop, &sight, &around))?;
            Ok::<_, GlError>(Some(sprite))
        };
        let direct = objects(&mut self.direct, Role::Direct, None, Vec2::ONE, area)?;
        // Slopes reach about half the wave strength, and the sprite's texels are two pixels wide.
        let wobble = WOBBLE * focal_length * (0.5 * settings.sea.waves as f32) + 2.0;
        let depth = sea.as_ref().map(|sea| sea.depth as f32);
        let mirror = objects(&mut self.mirrored, Role::Mirrored, depth, wobble, sea_area)?;
        let materials = Materials { water, waves, grid: &self.sea_grid, mirror };
        let far_rows = Rect::between([area.x, Narrowed::first_row(settings, size)], sea_area.end());
        let far_water = match (&sea, &mut self.narrowed) {
            (Some(sea), Some(narrowed)) if !far_rows.is_empty() => {
                Some(narrowed.draw(&self.gpu, size, far_rows, |canvas| sea.draw_water(canvas, materials))?)
            }
            _ => None,
        };

        let pass = target.pass().clip(area);
        draw_backdrop(sky, pass.clip(Rect::between([area.x, horizon], area.end())), rays, focal_length)?;
        if let Some(sea) = &sea {
            let whole = Canvas { pass, area: sea_area, narrowing: 1.0 };
            let mut near = whole;
            if let Some(far_water) = far_water {
                let all = Rect::of(far_water.size());
                self.quad.draw_image(pass.clip(far_rows), far_water, all, 1.0, Blend::Replace)?;
                near.area.height = far_rows.y;
            }
            sea.draw_water(near, materials)?;
            sea.draw_highlights(whole, materials)?;
            self.sea_shadows.draw(sky, let_through, pass.clip(sea_area), rays, sea.depth, size)?;
            self.quad.draw_veil(pass.clip(sea_area), sky.cube_texture(), rays, light)?;
        }
        sky.backdrop(rays).draw_lights(pass, size[1])?;
        if let Some(sprite) = direct {
            // Behind a thing in fog there is only more fog.
            let through_fog = (-light.fog * DISTANCE as f32).exp();
            let pass = pass.viewport(sprite.area());
            self.quad.draw_image(pass, sprite.texture(), sprite.part(), through_fog, Blend::Over)?;
        }
        Ok(())
    }
}

fn draw_backdrop(sky: &Sky, pass: Pass, rays: Mat3, focal_length: f32) -> Result<(), GlError> {
    let cube = sky.cube_texture();
    let draw = || sky.backdrop(rays).draw_cube(pass);
    if cube.gpu().caps().class == Class::Software && sky.size() as f32 <= focal_length {
        // Even a face's corners are magnified, and the renderer saves working out the level.
        cube.at_largest_level(draw)
    } else {
        draw()
    }
}
