//! GLSL for a host's terrain, and the values that it takes.

use super::Terrain;
use crate::gl::{GlError, Gpu};
use crate::light::{Conditions, Daylight, Tone};
use crate::sky::cube::{Cube, Extent, Shape};
use crate::sky::look::clear_sky::ClearSky;
use crate::sky::plan::Sheet;
use crate::sky::survey::harmonic_factors;
use crate::sky::{Sky, SkyError};
use glam::{Vec3, Vec4};
use std::f32::consts::PI;

const AIR_SIZE: u32 = 128;
/// The air's light x is stored as the root of this times x / (1 + x), so that no byte stands for an infinite one.
const AIR_LIMIT: f32 = 1.004;
/// A matt surface keeps these shares of the harmonics of degree 0, 1 and 2 (Ramamoorthi and Hanrahan, 2001).
const MATT_SHARES: [f32; 3] = [1.0, 2.0 / 3.0, 0.25];
/// The altitude of clouds that are not there, in metres.
const NO_CLOUDS: f32 = 1e6;

/// What [`GLSL_VERTEX`](Self::GLSL_VERTEX) and [`GLSL_FRAGMENT`](Self::GLSL_FRAGMENT) take for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderInputs {
    /// For the uniform `skycube`, with one call of `glUniform4fv`.
    pub values: [[f32; 4]; Self::VALUES],
    /// The name of the `GL_TEXTURE_CUBE_MAP` for the sampler `skycube_sky`, which is [`Sky::texture`].
    pub sky: u32,
    /// The same for `skycube_air`.
    pub air: u32,
    /// The name of the `GL_TEXTURE_2D` for `skycube_shadows`, which is that of [`Sky::shadow_map`].
    pub shadows: u32,
}

impl ShaderInputs {
    /// How many vectors the uniform `skycube` has.
    pub const VALUES: usize = 23;

    /// Functions for light, air and fog, to go after a vertex shader's `#version`. Their comments give their units.
    pub const GLSL_VERTEX: &str = include_str!("../../../shaders/host/vertex.glsl");

    /// The same for a fragment shader, with those that read textures.
    pub const GLSL_FRAGMENT: &str = concat!(
        include_str!("../../../shaders/host/vertex.glsl"),
        include_str!("../../../shaders/lib/tone.glsl"),
        include_str!("../../../shaders/host/fragment.glsl"),
    );
}

/// The uniform `skycube`, as `shaders/host/vertex.glsl` reads it. Directions are in the host's axes.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Values {
    up: Vec3,
    eye_altitude: f32,
    to_light: Vec4,
    light: Vec4,
    /// These four are extinctions.
    air: Vec3,
    fog: f32,
    aerosol: Vec3,
    cloud: f32,
    floor: f32,
    ceiling: f32,
    per_reach: f32,
    saturation: f32,
    /// These two are the rows of matrices.
    to_shadows: [Vec4; 3],
    grade: [Vec4; 3],
    /// The harmonics, as a matt surface has them.
    ambient: [Vec4; 9],
    east: Vec4,
    north: Vec4,
}

/// A small cube map of the colour that the air has in each direction.
pub(super) struct Air {
    cube: Cube,
    mesh: ClearSky,
    drawn: Option<Conditions>,
}

impl Air {
    fn new(gpu: &Gpu) -> Result<Self, GlError> {
        let _host = gpu.borrow_state();
        let cube = Cube::new(gpu, Shape { shared_edges: true, ..Shape::simple(AIR_SIZE) })?;
        cube.drawn_slots(Extent::Whole).for_each(|slot| slot.pass().clear(Vec4::W));
        Ok(Self { cube, mesh: ClearSky::new(gpu)?, drawn: None })
    }

    fn follow(&mut self, gpu: &Gpu, daylight: &Daylight) -> Result<(), GlError> {
        if self.drawn == Some(daylight.conditions) {
            return Ok(());
        }
        let _host = gpu.borrow_state();
        let unit = daylight.shown().nits_per_unit;
        self.mesh.paint(&daylight.grid, |index| {
            let light = daylight.air_colour(index) / unit;
            (AIR_LIMIT * light / (1.0 + light)).map(f32::sqrt)
        })?;
        self.cube
            .drawn_slots(Extent::Whole)
            .try_for_each(|slot| self.mesh.draw_bare(&daylight.grid, slot))?;
        self.drawn = Some(daylight.conditions);
        Ok(())
    }
}

/// The altitudes of the nearest clouds below the viewer and above. Inside a layer it is both.
fn nearest_clouds(sheets: &[Sheet]) -> [f32; 2] {
    let floors = sheets.iter().filter(|sheet| sheet.altitude > sheet.base);
    let ceilings = sheets.iter().filter(|sheet| sheet.altitude < sheet.base + sheet.thickness);
    let middle = |sheet: &Sheet| sheet.base + sheet.thickness / 2.0;
    [
        floors.map(|sheet| middle(sheet).min(sheet.altitude) as f32).fold(-NO_CLOUDS, f32::max),
        ceilings.map(|sheet| sheet.base.max(sheet.altitude) as f32).fold(NO_CLOUDS, f32::min),
    ]
}

impl Sky {
    /// What a host's shaders need to light, shade and fog `terrain` for the last viewer given. Call it on each frame.
    /// It changes the cube map as [`draw_background`](Self::draw_background) does. A plain sky has no air, and only
    /// ambient light.
    pub fn shader_inputs(&mut self, terrain: &Terrain) -> Result<ShaderInputs, SkyError> {
        self.overlay();
        let shadows = self.shadow_map(terrain)?;
        let gpu = &self.painter.gpu;
        let mut air = self.services.air.take().map_or_else(|| Air::new(gpu), Ok)?;
        if let Some(lit) = self.lit() {
            air.follow(gpu, &lit.daylight)?;
        }
        let air = self.services.air.insert(air).cube.texture.name();

        let light = self.light_at(self.viewer.position.extend(terrain.altitude))?;
        let clouds = self.shadows().map(|shadows| shadows.casters.clouds);
        let daylight = clouds.map(|clouds| clouds.daylight);
        let key = if daylight.is_some_and(Daylight::is_moonlit) { light.moon } else { light.sun };
        let [of_air, of_aerosol] = daylight.map(Daylight::extinctions).unwrap_or_default();
        let [floor, ceiling] = nearest_clouds(clouds.map_or(&[], |clouds| clouds.sheets));
        let tone = daylight.map_or(Tone::NEUTRAL, Daylight::shown);
        let to_cube = self.painter.options.axes.to_cube();
        let factors = harmonic_factors();
        let matt = |index: usize| light.ambient_sh9[index] * factors[index] * MATT_SHARES[index.isqrt()];

        let values = Values {
            up: to_cube.row(1),
            eye_altitude: self.viewer.altitude as f32,
            to_light: key.direction.extend(0.0),
            light: (key.colour * key.lux / (PI * light.nits_per_unit)).extend(0.0),
            air: of_air,
            fog: daylight.map_or(0.0, |daylight| daylight.fog_at(0.0).extinction),
            aerosol: of_aerosol,
            cloud: clouds.map_or(0.0, |clouds| clouds.immersion().extinction),
            floor,
            ceiling,
            per_reach: terrain.reach.recip() as f32,
            saturation: tone.saturation,
            to_shadows: std::array::from_fn(|row| shadows.matrix.row(row)),
            grade: std::array::from_fn(|row| tone.grade.row(row).extend(0.0)),
            ambient: std::array::from_fn(|index| matt(index).extend(0.0)),
            east: to_cube.row(0).extend(0.0),
            north: to_cube.row(2).extend(0.0),
        };
        Ok(ShaderInputs {
            values: bytemuck::cast(values),
            sky: self.texture(),
            air,
            shadows: shadows.texture,
        })
    }
}
