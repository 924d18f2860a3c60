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
/// In an overlaid cube map a clear sky takes this much from alpha, so that a picture can tell where clouds are.
pub(crate) const OPENNESS: f32 = 0.25;

uniforms! {
    #[derive(Default)]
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
pub(in crate::sky) struct ClearSky {
    geometry: Geometry,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl ClearSky {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        let cell = |first: usize| {
            let beside = first - first % COLUMNS + (first + 1) % COLUMNS;
            [first, beside, first + COLUMNS, beside, beside + COLUMNS, first + COLUMNS]
                .map(|index| index as u32)
        };
        Ok(Self {
            geometry: Geometry::new::<Vertex>(gpu, LAYOUT, &[], &[])?,
            vertices: vec![Vertex::default(); MOST_ROWS * COLUMNS],
            indices: (0..(MOST_ROWS - 1) * COLUMNS).flat_map(cell).collect(),
        })
    }

    /// Gives it the directions of `grid`, and to each its `colour`.
    pub fn paint(&mut self, grid: &Grid, colour: impl Fn(usize) -> Vec3) -> Result<(), GlError> {
        for index in 0..grid.rows.len() * COLUMNS {
            self.vertices[index] = [grid.direction(index / COLUMNS, index % COLUMNS), colour(index)];
        }
        self.geometry.overwrite(&self.vertices, &self.indices)
    }

    /// Paints it as the sky.
    pub(super) fn replace(&mut self, daylight: &Daylight, usage: Use) -> Result<(), GlError> {
        let tone = daylight.shown();
        self.paint(&daylight.grid, |index| {
            let radiance = daylight.radiance[index];
            if usage.linear { radiance / tone.nits_per_unit } else { tone.display(radiance) }
        })
    }

    /// Draws its colours alone.
    pub fn draw_bare(&self, grid: &Grid, slot: &Slot) -> Result<(), GlError> {
        self.draw_rows(
            grid,
            &LINEAR,
            &Key { face: FaceUniforms::of(slot), ..Key::default() },
            slot,
            Extent::Whole,
        )
    }

    /// `dimming` is the factor on the light of the sun's disc.
    pub(super) fn draw(
        &self,
        daylight: &Daylight,
        usage: Use,
        dimming: f32,
        slot: &Slot,
        extent: Extent,
    ) -> Result<(), GlError> {
        let key = daylight.key();
        let radii = Vec2::new(
            disc_radius(daylight, usage.linear, slot.texel()),
            SUN_RADII.y.max(LEAST_TEXELS * slot.texel()),
        );
        let disc = if !usage.discs || usage.overlaid {
            Vec3::ZERO
        } else if usage.linear {
            disc_light(daylight, solid_angle_of_disc(slot, key.direction, radii.x, daylight.horizon))
                * dimming
        } else {
            disc_display(daylight, radii.x)
        };
        let glow = daylight.key_colour() * if daylight.is_moonlit() { MOON_GLOW } else { SUN_GLOW };
        let uniforms = Key {
            face: FaceUniforms::of(slot),
            key: key.direction,
            disc,
            glow: if usage.discs { glow } else { Vec3::ZERO },
            narrowness: radii.powf(-2.0),
            // A light that has been widened is dimmer.
            glare: glare(daylight, usage) * (SUN_RADII.y / radii.y).powi(2),
            openness: openness(usage),
            horizon: daylight.horizon,
        };
        self.draw_rows(&daylight.grid, if usage.linear { &LINEAR } else { &DISPLAY }, &uniforms, slot, extent)
    }

    fn draw_rows(
        &self,
        grid: &Grid,
        shader: &Shader<Key>,
        uniforms: &Key,
        slot: &Slot,
        extent: Extent,
    ) -> Result<(), GlError> {
        // A band of cells lies below each row but the last.
        let bands = grid.rows.len() - 1;
        let rows = match (slot.face, extent) {
            (Face::Ny, _) => Grid::LEVEL_ROWS..bands,
            (Face::Py, _) | (_, Extent::AboveHorizon) => 0..Grid::LEVEL_ROWS,
            (_, Extent::Whole) => 0..bands,
        };
        let draw = Draw::new(shader, &self.geometry, uniforms);
        slot.pass_over(extent).draw(draw.part(rows.start * INDICES_PER_ROW..rows.end * INDICES_PER_ROW))
    }
}

/// What a clear sky takes from alpha.
pub(super) fn openness(usage: Use) -> f32 {
    if usage.overlaid { OPENNESS } else { 0.0 }
}

/// What the middle of the glare takes from it in addition.
pub(super) fn glare(daylight: &Daylight, usage: Use) -> f32 {
    if usage.glare { (1.0 - openness(usage)) * daylight.key_colour().max_element() } else { 0.0 }
}

/// The radius at which the sun is drawn into pixels of this angle, as light or as display values.
pub(in crate::sky) fn disc_radius(daylight: &Daylight, linear: bool, pixel: f32) -> f32 {
    let energy = daylight.key().lux.max_element() / daylight.shown().nits_per_unit;
    let under_peak = if linear { (2.0 * energy / (PI * USUAL_PEAK)).sqrt() } else { 0.0 };
    SUN_RADII.x.max(LEAST_TEXELS * pixel).max(under_peak)
}

/// The share of the sun's disc that shows before any sheet is drawn.
fn disc_share(daylight: &Daylight) -> f32 {
    if daylight.is_moonlit() { 0.0 } else { 1.0 - daylight.conditions.gloom }
}

/// The light at the middle of a disc whose profile sums to the solid angle `covered`.
pub(super) fn disc_light(daylight: &Daylight, covered: f32) -> Vec3 {
    let energy = daylight.sun.lux / daylight.shown().nits_per_unit;
    (energy / covered.max(f32::MIN_POSITIVE)).min(Vec3::splat(HIGHEST_PEAK)) * disc_share(daylight)
}

/// The display value there, for a disc of this `radius`.
pub(super) fn disc_display(daylight: &Daylight, radius: f32) -> Vec3 {
    let peak = DISC_PEAK * daylight.shown().display(daylight.sun.lux / DISC_SOLID_ANGLE);
    peak * (SUN_RADII.x / radius).powi(2) * disc_share(daylight)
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
