//! The sky behind the clouds and the sea below it, with the sun: a mesh whose vertices carry the solved light.

use super::Use;
use super::placing::FaceUniforms;
use crate::gl::{Attribute, Draw, Geometry, GlError, Gpu, Shader, shader, uniforms};
use crate::light::{COLUMNS, Daylight, Grid, MOST_ROWS};
use crate::mapping::Face;
use crate::sky::cube::{Extent, Slot};
use glam::{DVec2, Vec2, Vec3};
use std::f32::consts::PI;

/// The angular radii of the sun's disc and of its glare, in radians. The disc is drawn larger than life.
const SUN_RADII: Vec2 = Vec2::new(0.016, 0.1);
/// A light is at least this many texels in radius, or it would fall between them.
pub(super) const LEAST_TEXELS: f32 = 1.5;
/// A half float ends at 65504. The disc is widened to stay under this at its middle, and cut off just under that.
const USUAL_PEAK: f32 = 25_000.0;
const HIGHEST_PEAK: f32 = 60_000.0;
/// In display values the disc is as bright as its beam would be over this many steradians, and this many times
/// that at its middle, which leaves it an edge.
const DISC_SOLID_ANGLE: f32 = 0.1;
const DISC_PEAK: f32 = 3.0;
/// The strength of the glow around the sun, and around the moon.
const SUN_GLOW: f32 = 0.8;
const MOON_GLOW: f32 = 0.15;
/// On a stage a clear sky takes this much from alpha, so that the scene can tell where clouds are.
pub(crate) const OPENNESS: f32 = 0.25;

uniforms! {
    struct Key {
        face: FaceUniforms,
        key: Vec3,
        disc: Vec3,
        glow: Vec3,
        narrowness: Vec2,
        glare: f32,
        openness: f32,
        horizon: f32,
    }
}

const DISPLAY: Shader<Key> = shader!("maths" "face" => "clear_sky");
const LINEAR: Shader<Key> = shader!("maths" "face" => "clear_sky" "LINEAR");

/// A direction and its colour.
type Vertex = [Vec3; 2];
const LAYOUT: &[Attribute] = &[Attribute::Floats(3), Attribute::Floats(3)];
const INDICES_PER_ROW: usize = 6 * COLUMNS;

/// It has room for the most rows, so that new light needs no new storage.
pub(super) struct ClearSky {
    geometry: Geometry,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl ClearSky {
    pub fn new(gpu: &Gpu, daylight: &Daylight, usage: Use) -> Result<Self, GlError> {
        let cell = |first: usize| {
            let beside = first - first % COLUMNS + (first + 1) % COLUMNS;
            [first, beside, first + COLUMNS, beside, beside + COLUMNS, first + COLUMNS]
                .map(|index| index as u32)
        };
        let mut clear_sky = Self {
            geometry: Geometry::new::<Vertex>(gpu, LAYOUT, &[], &[])?,
            vertices: vec![Vertex::default(); MOST_ROWS * COLUMNS],
            indices: (0..(MOST_ROWS - 1) * COLUMNS).flat_map(cell).collect(),
        };
        clear_sky.replace(daylight, usage)?;
        Ok(clear_sky)
    }

    pub fn replace(&mut self, daylight: &Daylight, usage: Use) -> Result<(), GlError> {
        let grid = &daylight.grid;
        let tone = daylight.shown();
        for (index, &radiance) in daylight.radiance.iter().enumerate() {
            let colour = if usage.linear { radiance / tone.nits_per_unit } else { tone.display(radiance) };
            self.vertices[index] = [grid.direction(index / COLUMNS, index % COLUMNS), colour];
        }
        self.geometry.overwrite(&self.vertices, &self.indices)
    }

    pub fn draw(&self, daylight: &Daylight, usage: Use, slot: &Slot, extent: Extent) -> Result<(), GlError> {
        let key = daylight.key();
        let tone = daylight.shown();
        let mut radii = SUN_RADII.max(Vec2::splat(LEAST_TEXELS * slot.texel()));
        // A light that has been widened is dimmer.
        let dimming = (SUN_RADII / radii).powf(2.0);
        let colour = daylight.key_colour();
        let mut disc = DISC_PEAK * tone.display(key.lux / DISC_SOLID_ANGLE) * dimming.x;
        if usage.linear {
            let energy = key.lux / tone.nits_per_unit;
            radii.x = radii.x.max((2.0 * energy.max_element() / (PI * USUAL_PEAK)).sqrt());
            let covered = solid_angle_of_disc(slot, key.direction, radii.x, daylight.horizon);
            disc = (energy / covered.max(f32::MIN_POSITIVE)).min(Vec3::splat(HIGHEST_PEAK));
        }
        let glow = colour * if daylight.is_moonlit() { MOON_GLOW } else { SUN_GLOW };
        let openness = if usage.on_stage { OPENNESS } else { 0.0 };
        let uniforms = Key {
            face: FaceUniforms::of(slot),
            key: key.direction,
            disc: if usage.discs && !daylight.is_moonlit() {
                disc * (1.0 - daylight.conditions.gloom)
            } else {
                Vec3::ZERO
            },
            glow: if usage.discs { glow } else { Vec3::ZERO },
            narrowness: radii.powf(-2.0),
            glare: if usage.glare { (1.0 - openness) * colour.max_element() * dimming.y } else { 0.0 },
            openness,
            horizon: daylight.horizon,
        };
        // A band of cells lies below each row but the last.
        let bands = daylight.grid.rows.len() - 1;
        let rows = match (slot.face, extent) {
            (Face::Ny, _) => Grid::LEVEL_ROWS..bands,
            (Face::Py, _) | (_, Extent::AboveHorizon) => 0..Grid::LEVEL_ROWS,
            (_, Extent::Whole) => 0..bands,
        };
        let draw = Draw::new(if usage.linear { &LINEAR } else { &DISPLAY }, &self.geometry, &uniforms);
        slot.pass_over(extent).draw(draw.part(rows.start * INDICES_PER_ROW..rows.end * INDICES_PER_ROW))
    }
}

/// The sum, over the texels of the level of `slot` that are above `horizon`, of each one's solid angle times the
/// shader's profile of a disc. Dividing by it keeps the disc's energy however few texels it covers.
fn solid_angle_of_disc(slot: &Slot, centre: Vec3, radius: f32, horizon: f32) -> f32 {
    let size = f64::from(slot.size());
    let step = 2.0 * f64::from(slot.reach) / size;
    let mut sum = 0.0;
    for face in Face::ALL {
        let [first, last] = bounds_of_disc(face, centre, radius).map(|at| at / step + size / 2.0);
        let [first, last] = [first, last.ceil()].map(|at| at.min(DVec2::splat(size)).as_uvec2());
        for y in first.y..last.y {
            for x in first.x..last.x {
                let point = face.direction((DVec2::new(x.into(), y.into()) + 0.5 - size / 2.0) * step);
                let direction = point.normalize().as_vec3();
                let profile = (1.0 - direction.distance_squared(centre) / (radius * radius)).max(0.0);
                if direction.z >= horizon {
                    sum += f64::from(profile) * step * step / point.length().powi(3);
                }
            }
        }
    }
    sum as f32
}

/// The corners of a square that holds all of a disc that is on `face`, in the face's own units.
fn bounds_of_disc(face: Face, centre: Vec3, radius: f32) -> [DVec2; 2] {
    /// While its radius is this small, a disc is stretched by no more than this factor.
    const SMALL: f32 = 0.1;
    const MOST_STRETCH: f64 = 5.0;
    if radius >= SMALL {
        return [DVec2::NEG_INFINITY, DVec2::INFINITY];
    }
    let local = face.basis().transpose() * centre.as_dvec3();
    let middle = local.truncate() / local.z.max(f64::EPSILON);
    let reach = MOST_STRETCH * f64::from(radius);
    [middle - reach, middle + reach]
}
