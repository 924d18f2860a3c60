//! Making a sky, changing it and keeping it up to date.

use super::boundary::{Outcome, chosen, edit, guarded, read, status, text};
use super::loader::load;
use crate::files::{load_images, parse_scene, scene_text};
use crate::scene::Settings;
use crate::setting::Choice;
use crate::sky::{Axes, MipFilter, Preset};
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use glam::DVec2;
use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::sync::OnceLock;

/// A sky.
pub struct skycube_sky {
    pub(super) sky: Sky,
    pub(super) options: Options,
    /// Those that the host gave from memory.
    pub(super) given: Images,
    /// The files that the settings name.
    files: Images,
}

/// Which way the host's x, y and z point.
#[repr(C)]
#[expect(dead_code, reason = "it names numbers in the header")]
pub enum skycube_axes {
    /// East, north and up.
    SKYCUBE_Z_UP,
    /// East, up and south, as is usual in OpenGL.
    SKYCUBE_Y_UP,
    /// East, up and north, which are the cube map's own.
    SKYCUBE_Y_UP_LEFT_HANDED,
}

/// The cube map's mip levels.
#[repr(C)]
#[expect(dead_code, reason = "it names numbers in the header")]
pub enum skycube_mips {
    /// There are none.
    SKYCUBE_MIPS_NONE,
    /// Each texel is the mean of those that it covers.
    SKYCUBE_MIPS_BOX,
    /// For rough surfaces: level l of n is the GGX lobe of perceptual roughness l/(n - 1).
    SKYCUBE_MIPS_GGX,
}

/// The form of the cube map, and the host's axes. All zeros are the defaults.
#[repr(C)]
pub struct skycube_options {
    /// A skycube_axes.
    pub axes: c_int,
    /// A skycube_mips.
    pub mips: c_int,
    /// The width of the smallest mip level, or 0 for all of them.
    pub smallest_mip: c_uint,
    /// Whether to hold linear light as half floats, which needs OpenGL 3.0. Otherwise it holds tone-mapped sRGB.
    pub half_float: c_int,
    /// Whether to put the outermost texels on the cube's edges, which hides them without seamless filtering.
    pub shared_edges: c_int,
    /// Whether to leave out the discs of the sun and the moon.
    pub without_discs: c_int,
    /// Whether alpha is to be 1 less the sun's glare.
    pub glare_in_alpha: c_int,
}

/// # Safety
/// `scene_toml` must be null or a terminated string.
unsafe fn settings_of(scene_toml: *const c_char) -> Outcome<SkySettings> {
    // SAFETY: the conditions are the same.
    let text = unsafe { text(scene_toml, "scene_toml") }?;
    Ok(if text.is_empty() { SkySettings::default() } else { parse_scene(text)?.sky })
}

impl skycube_sky {
    /// Calls `change` with `settings` and the images that they name, reading those that are files.
    fn with_images(
        &mut self,
        settings: &SkySettings,
        change: impl FnOnce(&mut Sky, &SkySettings, &Images) -> Result<(), crate::sky::SkyError>,
    ) -> Outcome<()> {
        let mut images = self.given.with(&self.files);
        load_images(settings, &mut images)?;
        let mut settings = settings.clone();
        settings.take_sun_from(&images);
        change(&mut self.sky, &settings, &images)?;
        images.retain(|path| settings.names(path));
        self.files = images;
        Ok(())
    }

    pub(super) fn configure(&mut self, settings: &SkySettings, options: Options) -> Outcome<()> {
        self.with_images(settings, |sky, settings, images| sky.configure(settings, images, options))?;
        self.options = options;
        Ok(())
    }
}

/// Makes a sky in the current context, which has OpenGL 2.1 or OpenGL ES 2.0 at least.
///
/// `loader` gives the address of an OpenGL function. What it lacks is taken from the system's OpenGL library, so bare
/// wglGetProcAddress will do. `scene_toml` is the text of a scene file, or "" for the default sky. Only its table
/// [sky] counts, and the paths in it start from the working directory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_create(
    loader: Option<unsafe extern "C" fn(name: *const c_char) -> *mut c_void>,
    scene_toml: *const c_char,
) -> *mut skycube_sky {
    guarded(std::ptr::null_mut(), || {
        let loader = loader.ok_or("loader is NULL")?;
        // SAFETY: the header's contract.
        let mut settings = unsafe { settings_of(scene_toml) }?;
        // SAFETY: the header's contract.
        let gpu = unsafe { Gpu::from_loader(|name| load(loader, name)) }?;
        let mut files = Images::default();
        load_images(&settings, &mut files)?;
        settings.take_sun_from(&files);
        let options = Options::default();
        let sky = Sky::new(&gpu, &settings, &files, options)?;
        Ok(Box::into_raw(Box::new(skycube_sky { sky, options, given: Images::default(), files })))
    })
}

/// Frees a sky and its textures. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_destroy(sky: *mut skycube_sky) {
    if !sky.is_null() {
        // SAFETY: `skycube_create` made it.
        let sky = unsafe { Box::from_raw(sky) };
        status(|| {
            drop(sky);
            Ok(())
        });
    }
}

/// Moves the viewer, and redraws the cube map if it is stale. `time` is the seconds for which the wind has blown and
/// the clock has run. Returns 1 if it drew, and 0 if the cube map was fresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_update(
    sky: *mut skycube_sky,
    east: f64,
    north: f64,
    altitude: f64,
    time: f64,
) -> c_int {
    guarded(-1, || {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        Ok(sky.sky.update(&Viewer { position: DVec2::new(east, north), altitude, time })?.into())
    })
}

/// The name of the GL_TEXTURE_CUBE_MAP. Look a direction up in it as (east, up, north). A new size or new options give
/// a new texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_texture(sky: *const skycube_sky) -> c_uint {
    // SAFETY: the header's contract.
    guarded(0, || Ok(unsafe { read(sky, "sky") }?.sky.texture()))
}

/// The width of its faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_size(sky: *const skycube_sky) -> c_int {
    // SAFETY: the header's contract.
    guarded(-1, || Ok(unsafe { read(sky, "sky") }?.sky.size().try_into()?))
}

/// Changes the form of the cube map, and the host's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_set_options(
    sky: *mut skycube_sky,
    options: *const skycube_options,
) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let given = unsafe { read(options, "options") }?;
        let filter = chosen(given.mips, &[None, Some(MipFilter::Box), Some(MipFilter::Ggx)], "mips")?;
        let options = Options {
            axes: chosen(given.axes, &[Axes::ZUp, Axes::YUp, Axes::YUpLeftHanded], "axes")?,
            smallest_mip: filter.map(|_| given.smallest_mip.max(1)),
            mip_filter: filter.unwrap_or_default(),
            half_float: given.half_float != 0,
            shared_edges: given.shared_edges != 0,
            without_discs: given.without_discs != 0,
            glare_in_alpha: given.glare_in_alpha != 0,
            ..Options::default()
        };
        sky.configure(&sky.sky.settings().clone(), options)
    })
}

/// Changes the settings at once, remaking only what they touch. `scene_toml` is as for skycube_create().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_configure(sky: *mut skycube_sky, scene_toml: *const c_char) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let settings = unsafe { settings_of(scene_toml) }?;
        sky.configure(&settings, sky.options)
    })
}

/// Begins a gradual change to other settings, from the sky as it is. Clouds then grow and thin with
/// skycube_set_blend().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_blend_to(sky: *mut skycube_sky, scene_toml: *const c_char) -> c_int {
    status(|| {
        // SAFETY: the header's contract.
        let sky = unsafe { edit(sky, "sky") }?;
        // SAFETY: the header's contract.
        let settings = unsafe { settings_of(scene_toml) }?;
        sky.with_images(&settings, |sky, settings, images| sky.blend_to(settings, images))
    })
}

/// Goes to `share` of the way through the blend, from 0 to 1. At 1 it is over, and further calls do nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_set_blend(sky: *mut skycube_sky, share: f64) -> c_int {
    // SAFETY: the header's contract.
    status(|| Ok(unsafe { edit(sky, "sky") }?.sky.set_blend(share)?))
}

/// The scene text of a ready-made weather: fair, overcast, sunset, high-cirrus, clear, night, fog or paper. It lasts as
/// long as the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skycube_preset(name: *const c_char) -> *const c_char {
    static TEXTS: [OnceLock<CString>; Preset::NAMED.len()] = [const { OnceLock::new() }; Preset::NAMED.len()];
    guarded(std::ptr::null(), || {
        // SAFETY: the header's contract.
        let preset = Preset::named(unsafe { text(name, "name") }?)?;
        let text = CString::new(scene_text(Settings { sky: preset.settings(), ..Settings::default() }))?;
        Ok(TEXTS[preset as usize].get_or_init(|| text).as_ptr())
    })
}
