//! The light and the clouds at a point.

use super::boundary::{edit, guarded, read, status};
use super::sky::skycube_sky;
use crate::sky::{Body, Light};
use glam::{DVec3, Vec3};
use std::ffi::c_int;

/// The sun or the moon.
#[repr(C)]
pub struct skycube_body {
    /// The unit vector toward it, in the host's axes.
    pub direction: [f32; 3],
    /// Its colour in linear Rec. 709, with a luminance of 1.
    pub colour: [f32; 3],
    /// Its illuminance on a surface that faces it, through the air and any fog but before the clouds.
    pub lux: f32,
    /// The share of it that the clouds let through, from 0 to 1.
    pub visibility: f32,
    /// Degrees clockwise from north.
    pub azimuth: f32,
    /// Degrees above the level.
    pub elevation: f32,
}

/// The light at one point.
#[repr(C)]
pub struct skycube_light {
    pub sun: skycube_body,
    pub moon: skycube_body,
    /// The share of the moon's disc that is lit.
    pub moon_lit_fraction: f32,
    /// The illuminance on a level surface from the sky and its clouds, without the two discs.
    pub sky_lux: f32,
    /// The luminance, in cd/m2, of 1 in a half-float cube map. It follows the exposure.
    pub nits_per_unit: f32,
    /// The radiance from all around but the discs, in linear Rec. 709 and that unit, as orthonormal spherical harmonics
    /// of the host's axes: 1, y, z, x, xy, yz, 3zz - 1, xz, xx - yy, each with a positive sign.
    pub ambient_sh9: [[f32; 3]; 9],
}

impl From<Body> for skycube_body {
    fn from(body: Body) -> Self {
        Self {
            direction: body.direction.into(),
            colour: body.colour.into(),
            lux: body.lux,
            visibility: body.visibility,
            azimuth: body.azimuth(),
            elevation: body.elevation(),
        }
    }
}

impl From<Light> for skycube_light {
    fn from(light: Light) -> Self {
        Self {
            sun: light.sun.into(),
            moon: light.moon.into(),
            moon_lit_fraction: light.moon_lit_fraction,
            sky_lux: light.sky_lux,
            nits_per_unit: light.nits_per_unit,
            ambient_sh9: light.ambient_sh9.map(Vec3::into),
        }
    }
}

/// The light at the last viewer given. It may be called on every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_get_light(sky: *const skycube_sky, light: *mut skycube_light) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { read(sky, "sky") }?;
        // SAFETY: the header's contract.
        let light = unsafe { edit(light, "light") }?;
        *light = sky.sky.light().into();
        Ok(())
    })
}

/// The same at another point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_get_light_at(
    sky: *const skycube_sky,
    east: f64,
    north: f64,
    altitude: f64,
    light: *mut skycube_light,
) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { read(sky, "sky") }?;
        // SAFETY: the header's contract.
        let light = unsafe { edit(light, "light") }?;
        *light = sky.sky.light_at(DVec3::new(east, north, altitude))?.into();
        Ok(())
    })
}

/// The share of the sun that the clouds let through to a point, from 0 to 1. Nothing is read back from the GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_sun_visibility(
    sky: *const skycube_sky,
    east: f64,
    north: f64,
    altitude: f64,
) -> f32 {
    guarded(-1.0, || {
        // SAFETY: the header's contract.
        let sky = unsafe { read(sky, "sky") }?;
        Ok(sky.sky.sun_visibility(DVec3::new(east, north, altitude))?)
    })
}

/// How deep in cloud a point is, from 0 in clear air to 1 in a cloud's core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_cloud_depth(
    sky: *const skycube_sky,
    east: f64,
    north: f64,
    altitude: f64,
) -> f32 {
    // SAFETY: the header's contract.
    guarded(-1.0, || Ok(unsafe { read(sky, "sky") }?.sky.cloud_depth(DVec3::new(east, north, altitude))?))
}
