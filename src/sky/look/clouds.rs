//! Questions about the clouds around one viewer, answered on the CPU by the functions that draw them.

use super::body::{Line, Solid};
use super::haze::{BodyHaze, FlatHaze, stopping};
use super::weather::Weather;
use crate::light::Daylight;
use crate::mapping::spiral_on_disc;
use crate::sky::plan::Sheet;
use crate::sky::textures::LayerTexture;
use glam::{Vec2, Vec3};
use std::convert::identity;

/// A flat layer's cloud is averaged this far around the viewer, in metres, so that flying into its side takes some
/// time.
const MIST_REACH: f64 = 130.0;
const MIST_SAMPLES: usize = 64;
/// The extinction in it, per metre, which is a visibility of 50 m.
const MIST_EXTINCTION: f32 = 0.06;

/// The cloud at the viewer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    /// From 0 in clear air to 1 in a cloud's core.
    pub depth: f32,
    /// Per metre.
    pub extinction: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Clouds<'a> {
    pub(in crate::sky) sheets: &'a [Sheet],
    pub(in crate::sky) textures: &'a [LayerTexture],
    pub(in crate::sky) daylight: &'a Daylight,
}

impl<'a> Clouds<'a> {
    /// The first sheet of each layer.
    pub(in crate::sky) fn layers(self) -> impl Iterator<Item = &'a Sheet> {
        self.sheets.iter().filter(move |&sheet| std::ptr::eq(sheet, sheet.first_in(self.sheets)))
    }

    /// The layer of `sheet`, which has volume.
    pub(in crate::sky) fn solid(self, sheet: &Sheet) -> Solid<'a> {
        Solid::new(sheet, self.sheets, self.textures[sheet.layer].texels.body())
    }

    /// The share of a light toward `direction` that reaches the viewer.
    pub fn let_through(self, direction: Vec3) -> f32 {
        self.left_of(direction, stopping)
    }

    /// What a light toward `direction` must be dimmed by, for that share of it to be left when the clouds are blended
    /// over it. Haze is drawn by making them transparent, which lets too much through.
    pub fn dimming(self, direction: Vec3) -> f32 {
        self.let_through(direction) / self.left_of(direction, identity).max(f32::MIN_POSITIVE)
    }

    /// `strength` gives what an opaque cloud hides, from the share of it that is seen.
    fn left_of(self, direction: Vec3, strength: fn(f32) -> f32) -> f32 {
        let flat = self.sheets.iter().filter(|sheet| !sheet.has_volume);
        let hidden = flat.map(|sheet| self.hidden_by_sheet(sheet, direction, strength)).chain(
            self.layers().map(|first| {
                if first.has_volume {
                    self.hidden_by_body(first, direction, strength)
                } else {
                    self.mist_in(first.layer)
                }
            }),
        );
        hidden.fold(1.0, |left, hidden| left * (1.0 - hidden))
    }

    fn hidden_by_sheet(self, sheet: &Sheet, direction: Vec3, strength: fn(f32) -> f32) -> f32 {
        let Some(place) = sheet.place_toward(direction) else { return 0.0 };
        let opacity = Weather::of(sheet).opacity_at(sheet, &self.textures[sheet.layer].texels, place);
        opacity * sheet.opacity as f32 * strength(FlatHaze::of(sheet, self.daylight).seen(direction))
    }

    fn hidden_by_body(self, sheet: &Sheet, direction: Vec3, strength: fn(f32) -> f32) -> f32 {
        let Some(line) = Line::through(sheet, sheet.altitude, direction) else { return 0.0 };
        let seen = BodyHaze::of(sheet, sheet.altitude, self.daylight).seen(direction, line.span.x);
        strength(seen) * self.solid(sheet).opacity_along(&line, Vec2::ZERO)
    }

    /// The sheets that put the viewer inside the flat `layer`.
    pub(super) fn around(self, layer: usize) -> impl Iterator<Item = &'a Sheet> {
        let floors = self.sheets.iter().filter(move |sheet| sheet.layer == layer && sheet.is_floor());
        floors.filter(|sheet| !sheet.has_volume && sheet.immersion > 0.0)
    }

    /// The share of the view that those hide.
    pub(super) fn mist_in(self, layer: usize) -> f32 {
        let Some(first) = self.around(layer).next() else { return 0.0 };
        let mut clear = [1.0; MIST_SAMPLES];
        for sheet in self.around(layer) {
            let weather = Weather::of(sheet);
            for (clear, step) in clear.iter_mut().zip(spiral_on_disc(MIST_SAMPLES)) {
                let place = sheet.place + step * MIST_REACH;
                *clear *= 1.0 - weather.opacity_at(sheet, &self.textures[layer].texels, place);
            }
        }
        (1.0 - clear.iter().sum::<f32>() / MIST_SAMPLES as f32) * first.immersion as f32
    }

    pub fn immersion(self) -> Immersion {
        let mut sum = Immersion::default();
        for sheet in self.layers() {
            let own = self.immersion_in(sheet);
            sum.depth += own.depth * (1.0 - sum.depth);
            sum.extinction += own.extinction;
        }
        sum
    }

    fn immersion_in(self, sheet: &Sheet) -> Immersion {
        if !sheet.has_volume {
            let depth = self.mist_in(sheet.layer);
            return Immersion { depth, extinction: MIST_EXTINCTION * depth };
        }
        let above_base = sheet.altitude - sheet.base;
        if !(0.0..sheet.thickness).contains(&above_base) {
            return Immersion::default();
        }
        let probe = self.solid(sheet).probe(Vec3::Z * above_base as f32, 0.0);
        Immersion { depth: probe.density * sheet.layer_opacity as f32, extinction: probe.extinction }
    }
}
