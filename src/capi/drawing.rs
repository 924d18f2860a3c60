//! The background, and what a host's terrain is drawn with.

use super::boundary::{Outcome, chosen, edit, guarded, read, status};
use super::sky::skycube_sky;
use crate::sky::{Background, Depth, Encoding, Gaze, ShaderInputs, Terrain, Viewer};
use arrayvec::ArrayVec;
use glam::{DVec2, Mat4};
use std::ffi::{CString, c_char, c_int, c_uint};
use std::sync::OnceLock;

/// Which end of the depth buffer is far away.
#[repr(C)]
#[expect(dead_code, reason = "it names numbers in the header")]
pub enum skycube_depth {
    /// It is cleared to 1.
    SKYCUBE_DEPTH_STANDARD,
    /// It is cleared to 0.
    SKYCUBE_DEPTH_REVERSED,
}

/// What the framebuffer holds.
#[repr(C)]
#[expect(dead_code, reason = "it names numbers in the header")]
pub enum skycube_encoding {
    /// sRGB, exposed and tone-mapped.
    SKYCUBE_DISPLAY,
    /// Linear Rec. 709 light, in the unit of skycube_light.nits_per_unit.
    SKYCUBE_LINEAR,
}

/// The host's ground.
#[repr(C)]
pub struct skycube_terrain {
    /// About how high it lies above the sea. It gets the light there, and the shadows of the layers over that.
    pub altitude: f64,
    /// How far from the eye it is drawn, on the level. Toward there it gives way to the sky.
    pub reach: f64,
    /// The width of the square around the viewer that has shadows. They fade out toward its sides.
    pub shadow_width: f64,
    /// The same in texels.
    pub shadow_size: c_uint,
}

/// The clouds' shadows in the light of the sun, or at night of the moon.
#[repr(C)]
pub struct skycube_shadow_map {
    /// A GL_TEXTURE_2D, whose red, green and blue are each the share of the light that comes through.
    pub texture: c_uint,
    /// Takes a point, from the eye in the host's axes, to its texture coordinates in x and y. Its z is 1 or more under
    /// the clouds, and 0 or less above the lowest of them, where the map does not hold.
    pub matrix: [f32; 16],
}

/// What skycube's GLSL takes for one frame.
#[repr(C)]
pub struct skycube_shader_inputs {
    /// For the uniform `skycube`, with one call of glUniform4fv.
    pub values: [[f32; 4]; 23],
    /// The GL_TEXTURE_CUBE_MAP for the sampler `skycube_sky`.
    pub sky: c_uint,
    /// The same for `skycube_air`.
    pub air: c_uint,
    /// The GL_TEXTURE_2D for `skycube_shadows`.
    pub shadows: c_uint,
}

impl From<&skycube_terrain> for Terrain {
    fn from(&skycube_terrain { altitude, reach, shadow_width, shadow_size }: &skycube_terrain) -> Self {
        Self { altitude, reach, shadow_width, shadow_size }
    }
}

/// # Safety
/// `floats` must be null, or point to sixteen.
unsafe fn matrix(floats: *const f32, name: &str) -> Outcome<Mat4> {
    // SAFETY: the conditions are the same.
    unsafe { read(floats.cast::<[f32; 16]>(), name) }.map(Mat4::from_cols_array)
}

/// Draws the sky into the bound framebuffer, within the viewport and the scissor, wherever the depth buffer is still
/// clear. `view` is from the host's axes, and `projection` has perspective. `depth` is a skycube_depth, and `encoding`
/// a skycube_encoding.
///
/// The sun, the moon and the stars are drawn at the framebuffer's own resolution. So from the first call on, the cube
/// map leaves them out, and its alpha is 1 less a quarter of what the clouds let through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_draw_background(
    sky: *mut skycube_sky,
    view: *const f32,
    projection: *const f32,
    depth: c_int,
    encoding: c_int,
) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let view = unsafe { matrix(view, "view") }?;
        // SAFETY: the header's contract.
        let projection = unsafe { matrix(projection, "projection") }?;
        let depth = chosen(depth, &[Depth::Standard, Depth::Reversed], "depth")?;
        let encoding = chosen(encoding, &[Encoding::Display, Encoding::Linear], "encoding")?;
        Ok(sky.sky.draw_background(&Background { view, projection, depth, encoding })?)
    })
}

/// As skycube_update(), but it shades finely only what is looked at, and each part only when its own clouds have moved.
/// Call it on each frame. `cameras` are `count` matrices of sixteen floats: the projection times the view of each camera
/// or flat mirror that sees the sky. `rest` is the face width that is enough in every other direction, such as 128, and
/// is far cheaper with box-filtered mips. `budget` is the most texels to shade, the stalest first, or 0 for no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_update_for(
    sky: *mut skycube_sky,
    east: f64,
    north: f64,
    altitude: f64,
    time: f64,
    cameras: *const f32,
    count: c_uint,
    rest: c_uint,
    budget: c_uint,
) -> c_int {
    const MOST_CAMERAS: usize = 64;
    guarded(-1, || {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        let mut matrices = ArrayVec::<Mat4, MOST_CAMERAS>::new();
        if count as usize > MOST_CAMERAS {
            return Err(format!("there may be {MOST_CAMERAS} cameras at most, not {count}").into());
        }
        for index in 0..count as usize {
            // SAFETY: the host has this many.
            matrices.push(unsafe { matrix(cameras.wrapping_add(16 * index), "cameras") }?);
        }
        let gaze = Gaze { cameras: &matrices, rest, budget: (budget > 0).then_some(budget) };
        Ok(sky.sky.update_for(&Viewer { position: DVec2::new(east, north), altitude, time }, &gaze)?.into())
    })
}

/// A ground at sea level that reaches 100 km, with 32 km of shadows in 512 texels.
#[unsafe(no_mangle)]
pub extern "C" fn skycube_default_terrain() -> skycube_terrain {
    let Terrain { altitude, reach, shadow_width, shadow_size } = Terrain::default();
    skycube_terrain { altitude, reach, shadow_width, shadow_size }
}

/// The shadows around the last viewer given. Call it on each frame: the texture is drawn again only when it is stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_get_shadow_map(
    sky: *mut skycube_sky,
    terrain: *const skycube_terrain,
    map: *mut skycube_shadow_map,
) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let terrain = unsafe { read(terrain, "terrain") }?;
        // SAFETY: the header's contract.
        let map = unsafe { edit(map, "map") }?;
        let shadows = sky.sky.shadow_map(&terrain.into())?;
        *map = skycube_shadow_map { texture: shadows.texture, matrix: shadows.matrix.to_cols_array() };
        Ok(())
    })
}

/// What the host's shaders need to light, shade and fog the terrain for the last viewer given. Call it on each frame.
/// It changes the cube map as skycube_draw_background() does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_get_shader_inputs(
    sky: *mut skycube_sky,
    terrain: *const skycube_terrain,
    inputs: *mut skycube_shader_inputs,
) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let terrain = unsafe { read(terrain, "terrain") }?;
        // SAFETY: the header's contract.
        let inputs = unsafe { edit(inputs, "inputs") }?;
        let ShaderInputs { values, sky, air, shadows } = sky.sky.shader_inputs(&terrain.into())?;
        *inputs = skycube_shader_inputs { values, sky, air, shadows };
        Ok(())
    })
}

fn terminated(kept: &'static OnceLock<CString>, text: &str) -> *const c_char {
    guarded(std::ptr::null(), || {
        let text = CString::new(text)?;
        Ok(kept.get_or_init(|| text).as_ptr())
    })
}

/// GLSL 1.20 functions for light, air and fog, to go after a vertex shader's #version. Their comments give their units.
#[unsafe(no_mangle)]
pub extern "C" fn skycube_glsl_vertex() -> *const c_char {
    static KEPT: OnceLock<CString> = OnceLock::new();
    terminated(&KEPT, ShaderInputs::GLSL_VERTEX)
}

/// The same for a fragment shader, with those that read textures.
#[unsafe(no_mangle)]
pub extern "C" fn skycube_glsl_fragment() -> *const c_char {
    static KEPT: OnceLock<CString> = OnceLock::new();
    terminated(&KEPT, ShaderInputs::GLSL_FRAGMENT)
}
