//! Two other ways to fill the cube map, which the benchmark measures the real one against.

use super::Viewer;
use super::cube::{Part, Work};
use super::generator::{Sky, SkyError};
use crate::gl::{Draw, Shader, shader};
use glam::{Vec2, Vec4};

const PER_PIXEL: Shader = shader!("common" => "clouds" "PLAIN" "EXACT");
const ONE_COLOUR: Shader = shader!(=> "wire");

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Baseline {
    /// Clear all six faces, and solve the shell for each of their pixels.
    SixPass,
    /// The pixels of an update, in one colour that depends on the time.
    FlatFill,
}

impl Sky {
    pub(crate) fn draw_baseline(&mut self, baseline: Baseline, viewer: &Viewer) -> Result<(), SkyError> {
        let _host = self.gpu.borrow_state();
        let placed = self.decks[0].uniforms(&self.drawn, viewer);
        let colour = Vec4::splat((viewer.time * 0.618).rem_euclid(1.0) as f32);
        let work = Work { relit: baseline == Baseline::SixPass, has_clear_sky: false, low_clouds: false };
        Ok(self.cube.draw(work, |view, part| {
            if part == Part::Fill {
                view.pass.clear(Vec4::W);
                return Ok(());
            }
            let own = [
                ("u_camera", view.camera.into()),
                ("u_half_width", view.half_width.into()),
                ("u_colour", colour.into()),
                ("u_spread", Vec2::ZERO.into()),
            ];
            let uniforms = [&own[..], &placed];
            let (shader, halves) = match baseline {
                Baseline::SixPass => (&PER_PIXEL, &[&self.above, &self.below][..]),
                Baseline::FlatFill => (&ONE_COLOUR, &[&self.above][..]),
            };
            halves.iter().try_for_each(|half| {
                view.pass.draw(Draw::new(shader, &half.geometry, &uniforms).part(half.part(view.face)))
            })
        })?)
    }
}
