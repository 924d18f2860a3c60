//! The view from outside: the planet, the shell with the image m, the cube, and the keypoints' rays.

mod diagram;
mod rays;
mod shapes;

pub use diagram::{CUTAWAY, Diagram};

use super::lines::Pen;
use super::quad::Quad;
use super::sprite::{Role, Sprite};
use super::{Outside, Specimen};
use crate::gl::{
    Blend, Draw, Framebuffer, Geometry, GlError, Gpu, Pass, Rect, Sampler2d, SamplerCube, Shader, shader,
    uniforms,
};
use crate::images::{Form, PLAIN_SKY};
use crate::sky::Sky;
use glam::{Mat4, UVec2, Vec3, Vec4};
use rays::Rays;

uniforms! {
    struct Globe {
        camera: Mat4,
        radius: f32,
        top: f32,
        depth: f32,
        to_eye: Vec3,
        middle: Vec4,
        limb: Vec4,
    }
}

uniforms! {
    struct Cap<'a> {
        camera: Mat4,
        image: Sampler2d<'a>,
        whiteness: f32,
        behind: Vec3,
    }
}

uniforms! {
    struct Cube<'a> {
        camera: Mat4,
        sky: SamplerCube<'a>,
    }
}

const GLOBE: Shader<Globe> = shader!(=> "globe");
const CAP: Shader<Cap> = shader!(=> "cap");
const CUBE: Shader<Cube> = shader!(=> "cube");

const SPACE: Vec4 = Vec4::new(0.025, 0.035, 0.07, 1.0);
/// The colours of a globe where it faces the eye, and at its limb.
const SHELL_COLOURS: [Vec4; 2] = [Vec4::new(0.05, 0.09, 0.18, 1.0), Vec4::new(0.12, 0.21, 0.38, 1.0)];
const PLANET_COLOURS: [Vec4; 2] = [Vec4::new(0.03, 0.14, 0.18, 1.0), Vec4::new(0.13, 0.42, 0.44, 1.0)];
/// The globes are backdrops, at these depths in clip space, so that the buried half of the cube shows.
const SHELL_DEPTH: f32 = 0.99;
const PLANET_DEPTH: f32 = 0.98;
const OUTLINE_COLOUR: Vec4 = Vec4::new(0.7, 0.8, 0.9, 0.9);
/// Lines are a pixel wide for this many pixels of the picture's height.
const PIXELS_PER_LINE: f32 = 480.0;
/// How far lines and dots on the cube are brought in front of it, in cloud heights.
const LINE_LIFT: f64 = 0.02;
const DOT_LIFT: f64 = 0.1;

/// What the outside view draws with.
pub(super) struct OutsideView {
    globe: Geometry,
    cube: Geometry,
    cube_edges: Geometry,
    rays: Option<Rays>,
    sprite: Option<Sprite>,
}

impl OutsideView {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        let [cube, cube_edges] = shapes::cube(gpu)?;
        Ok(Self { globe: shapes::globe(gpu)?, cube, cube_edges, rays: None, sprite: None })
    }

    /// Draws a sky and its specimen over all of `target`. Without them there is only space.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        quad: &Quad,
        subject: Option<(&Sky, Specimen)>,
        outside: Outside,
        target: &Framebuffer,
    ) -> Result<(), GlError> {
        target.pass().clear(SPACE);
        let Some((sky, specimen)) = subject else { return Ok(()) };
        let size = UVec2::from(target.size()).as_vec2();
        let diagram = Diagram::new(&specimen, outside, size);
        self.rays.take_if(|rays| !rays.suit(&diagram, &specimen));
        let rays = match &mut self.rays {
            Some(rays) => rays,
            empty => empty.insert(Rays::new(gpu, &diagram, &specimen)?),
        };
        let cap = shapes::cap(gpu, &diagram, &specimen)?;
        let outline = shapes::cap_outline(gpu, &diagram)?;
        let width = (size.y / PIXELS_PER_LINE).max(1.0);
        let camera = diagram.camera(0.0);

        let sprite =
            Sprite::fit(&mut self.sprite, gpu, Role::Direct, target.size(), Rect::of(target.size()))?;
        sprite.draw(|pass, _| {
            let pen = Pen { pass, camera: diagram.camera(-LINE_LIFT), size };
            draw_globes(pass, &self.globe, &diagram)?;
            let faces = Cube { camera, sky: SamplerCube(sky.cube_texture()) };
            pass.draw(Draw::new(&CUBE, &self.cube, &faces).solid())?;
            rays.draw_inside(pen, width)?;
            pen.solid_lines(&self.cube_edges, OUTLINE_COLOUR, width)?;
            let image = Cap {
                camera,
                image: Sampler2d(&sky.painter.textures[specimen.sheet.layer].texture),
                whiteness: f32::from(matches!(specimen.sheet.image.form, Form::Relief { .. })),
                behind: PLAIN_SKY.to_vec3(),
            };
            pass.draw(Draw::new(&CAP, &cap, &image).blend(Blend::Over))?;
            pen.solid_lines(&outline, OUTLINE_COLOUR, width)?;
            rays.draw_marks(pen, Pen { camera: diagram.camera(-DOT_LIFT), ..pen }, width)
        })?;
        quad.draw_image(target.pass(), sprite.texture(), sprite.part(), 1.0, Blend::Over)
    }
}

/// The inside of the whole shell, and the planet before it.
fn draw_globes(pass: Pass, globe: &Geometry, diagram: &Diagram) -> Result<(), GlError> {
    let shell = (diagram.shell.depth() + 1.0, SHELL_DEPTH, SHELL_COLOURS);
    let planet = (diagram.planet_radius, PLANET_DEPTH, PLANET_COLOURS);
    for (radius, depth, [middle, limb]) in [shell, planet] {
        let uniforms = Globe {
            camera: diagram.camera(0.0),
            radius: radius as f32,
            top: (diagram.centre().z + radius) as f32,
            depth,
            to_eye: diagram.axes.z_axis.as_vec3(),
            middle,
            limb,
        };
        pass.draw(Draw::new(&GLOBE, globe, &uniforms).solid())?;
    }
    Ok(())
}
