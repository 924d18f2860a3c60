//! The cases that time what a host asks for beside the cube map.

use super::{Case, Start};
use crate::app::DEFAULT_VIEW;
use crate::figures::timing::witness_of;
use crate::gl::Framebuffer;
use crate::sky::{Background, MipFilter, Options, Preset, Sky, SkySettings, Terrain, Viewer};
use anyhow::Result;
use glam::camera::rh::proj::opengl::perspective;
use std::hint::black_box;

/// The points that one sample asks about.
const POINTS: u32 = 1000;
/// The steps of a blend, which are those of three seconds.
const BLEND_STEPS: u32 = 180;

/// `lit` is the sky that the other cases time.
pub(super) fn cases<'a>(start: &'a Start, lit: &SkySettings) -> Result<[Case<'a>; 4]> {
    let gpu = start.context.gpu();
    let lit = SkySettings { plain: false, ..lit.clone() };
    let new = |options| Sky::new(gpu, &lit, &start.images, options);

    let mut sky = new(Options { mip_filter: MipFilter::Ggx, ..Options::default() })?;
    let ggx = move |viewer, witness: bool| {
        sky.redraw(&viewer)?;
        Ok(witness.then(|| witness_of(&sky)))
    };

    let mut sky = new(Options::default())?;
    let target = Framebuffer::offscreen(gpu, DEFAULT_VIEW)?;
    let shape = DEFAULT_VIEW[0] as f32 / DEFAULT_VIEW[1] as f32;
    let view = glam::Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    let background =
        Background { view, projection: perspective(1.0, shape, 1.0, 2.0), ..Background::default() };
    let frame = move |viewer, witness: bool| {
        sky.update(&viewer)?;
        black_box((sky.light(), sky.shader_inputs(&Terrain::default())?));
        let _host = gpu.borrow_state();
        target.pass().bind();
        sky.draw_background(&background)?;
        Ok(witness.then(|| target.read_picture().into_raw()))
    };

    let mut sky = new(Options::default())?;
    sky.update(&Viewer::default())?;
    let points = move |viewer: Viewer, _| {
        for index in 0..POINTS {
            black_box(sky.sun_visibility((viewer.position + f64::from(index)).extend(0.0))?);
        }
        Ok(None)
    };

    let mut sky = new(Options::default())?;
    sky.blend_to(
        &SkySettings { size: lit.size, volume: lit.volume, ..Preset::Overcast.settings() },
        &start.images,
    )?;
    let mut step = 0;
    let blend = move |viewer, witness: bool| {
        step = (step + 1) % BLEND_STEPS;
        sky.set_blend(f64::from(step) / f64::from(BLEND_STEPS))?;
        sky.update(&viewer)?;
        Ok(witness.then(|| witness_of(&sky)))
    };
    Ok([
        Case::new("update-ggx", "update-lit with every level filtered for rough surfaces", Box::new(ggx)),
        Case::new("update-blend", "update-lit on its way to overcast", Box::new(blend)),
        Case::new(
            "host-frame",
            "update-lit, the light, the shader's inputs and a 1280×720 background",
            Box::new(frame),
        ),
        Case::new("host-points", "the sun's visibility at 1000 points (CPU)", Box::new(points)),
    ])
}
