//! The light in a layer that has volume: the values of `volume.glsl`, and a coarser march on the CPU for asking about the
//! ambient light. The shader names the numbers.

use super::body::{Line, Probe, Solid};
use super::haze::BodyHaze;
use super::weather::unit;
use crate::gl::uniforms;
use crate::light::Daylight;
use crate::light::atmosphere::henyey_greenstein;
use crate::sky::Layer;
use crate::sky::plan::Sheet;
use glam::{FloatExt, Mat3, Vec3, Vec4};
use std::f32::consts::PI;

/// Clouds under a closed deck are darker than it by this share.
const DECK_SHADOW: f32 = 0.35;
/// On the CPU, a stride through clear air is at least this part of a cloud's size and of the distance. One through
/// cloud is this part of the depth over which it fades in.
const STRIDE_OF_SIZE: f32 = 0.06;
const STRIDE_OF_DISTANCE: f32 = 0.006;
const SAMPLE_OF_EDGE: f32 = 0.4;
const MOST_STEPS: u32 = 120;
/// A ray ends when this much of it is left.
const SPENT: f32 = 0.05;

uniforms! {
    pub(in crate::sky) struct Illumination {
        sun: Vec3,
        beam_at_base: Vec3,
        beam_at_top: Vec3,
        ambient: Vec3,
        haze: BodyHaze,
        grade: Mat3,
        saturation: f32,
    }
}

impl Illumination {
    /// A deck is not in its own gloom.
    pub fn of(sheet: &Sheet, daylight: &Daylight) -> Self {
        let gloom = if sheet.cover > Layer::BRIGHT_COVER { 0.0 } else { daylight.conditions.gloom };
        let heights = [sheet.base, sheet.base + sheet.thickness];
        let [at_base, at_top] = heights.map(|height| daylight.cloud_light_under(height as f32, gloom));
        let tone = daylight.shown();
        Self {
            sun: at_top.beam.direction,
            beam_at_base: at_base.beam.lux / (PI * tone.nits_per_unit),
            beam_at_top: at_top.beam.lux / (PI * tone.nits_per_unit),
            ambient: at_top.ambient * (1.0 - DECK_SHADOW * gloom) / tone.nits_per_unit,
            haze: BodyHaze::of(sheet, sheet.altitude, daylight),
            grade: tone.grade,
            saturation: tone.saturation,
        }
    }

    /// The premultiplied light of the layer of `sheet` toward `ray`, in the unit of a cube map whose texels span the
    /// angle `pixel`.
    pub fn march(&self, solid: &Solid, sheet: &Sheet, ray: Vec3, pixel: f32) -> Vec4 {
        let Some(line) = Line::through(sheet, sheet.altitude, ray) else { return Vec4::ZERO };
        let mut sum = Vec4::ZERO;
        let mut left = 1.0;
        let mut distance = line.span.x;
        let mut stride = 0.0;
        let mut last_inside = 1.0;
        for _ in 0..MOST_STEPS {
            if distance > line.span.y {
                break;
            }
            let probe = solid.probe(line.at(distance), distance * pixel);
            let sampling = SAMPLE_OF_EDGE * probe.edge;
            let before = std::mem::replace(&mut last_inside, probe.inside);
            if probe.inside > 0.0 && before <= 0.0 {
                distance += sampling / 2.0 - stride * probe.inside / (probe.inside - before);
                continue;
            }
            stride = probe.clearance.max(STRIDE_OF_SIZE * solid.shape.size + STRIDE_OF_DISTANCE * distance);
            if probe.inside > 0.0 {
                stride = sampling;
                let share = left * (1.0 - (-probe.extinction * solid.thinning_at(distance) * stride).exp());
                let light = self.light_at(solid, &probe, line.at(distance), ray);
                sum += light.extend(1.0) * (share * self.haze.seen(ray, distance));
                left -= share;
                if left < SPENT {
                    return sum / (1.0 - left);
                }
            }
            distance += stride;
        }
        sum
    }

    fn light_at(&self, solid: &Solid, probe: &Probe, place: Vec3, ray: Vec3) -> Vec3 {
        let size = solid.shape.size;
        let stretches = [(0.12, 0.16, true), (0.38, 0.36, true), (1.0, 0.9, false), (2.6, 1.6, false)];
        let [[near, inside], [second, _], [third, _], [far, _]] = stretches.map(|(away, length, billows)| {
            solid.stretch(place + self.sun * (away * size), length * size, billows)
        });
        let [fine, nearer] =
            [0.0, 0.035].map(|away| solid.billows(place + self.sun * (away * size), [0.0, probe.detail]));
        let swelling = nearer - fine;
        let extinction = probe.extinction / probe.density.max(f32::MIN_POSITIVE);
        let own = extinction * (0.8 * (probe.inside + swelling * size)).clamp(0.0, 0.08 * size);
        let depth = own + near + second + third + 0.4 * far;

        let cosine = ray.dot(self.sun);
        let facing = unit(0.1 + 5.0 * ((probe.inside - inside) / size - 0.8 * fine - 1.1 * swelling));
        let modelled =
            1.0.lerp(0.14 + 0.56 * facing * facing, unit(0.65 - 0.6 * cosine) * unit(0.9 - 2.0 * ray.z));
        let lobe = |g| 4.0 * PI * henyey_greenstein(g, cosine);
        let seldom =
            (0.95 + 0.2 * lobe(0.78)) * (-depth).exp() + (0.27 + 0.08 * lobe(0.45)) * (-0.3 * depth).exp();
        let often = 0.43 * unit(self.sun.z + 0.05) / (1.0 + 0.065 * depth);
        let sunlight = seldom * modelled + often * 1.0.lerp(modelled, (-0.1 * depth).exp());

        let crease = probe.billows * 0.35.lerp(1.0, unit(3.0 * probe.height));
        let open = (0.8 - 0.65 * solid.shape.veil).lerp(1.05, probe.height) * unit(0.8 + 1.3 * crease);
        let ambient = self.ambient.lerp(Vec3::splat(self.ambient.y), 0.45 * (1.0 - probe.height));
        let beam = self.beam_at_base.lerp(self.beam_at_top, unit(place.z / solid.shape.thickness));
        beam * sunlight * unit(0.9 + 0.8 * crease) + ambient * open
    }
}
