//! What a command needs before it can draw: its images, a context, and enough memory.

use super::Flags;
use crate::app::Headless;
use crate::files;
use crate::gl::Class;
use crate::scene::Settings;
use crate::sky::Images;
use anyhow::Result;

/// Reads the images, and takes the sun from them unless it was given.
pub fn load_images(settings: &mut Settings, flags: &Flags) -> Result<Images> {
    let mut images = Images::default();
    files::load_images(&settings.sky, &mut images)?;
    if !flags.place_the_sun() {
        settings.sky.take_sun_from(&images);
    }
    Ok(images)
}

/// What every command that draws starts from.
pub struct Start {
    pub settings: Settings,
    pub images: Images,
    pub context: Headless,
}

impl Start {
    pub fn new(mut settings: Settings, flags: &Flags) -> Result<Self> {
        let images = load_images(&mut settings, flags)?;
        let context = Headless::new(&flags.request())?;
        for note in images.notes(&settings.sky, context.gpu().caps()) {
            log::warn!("{note}");
        }
        Ok(Self { settings, images, context })
    }

    /// Refuses `what` unless there is room for `bytes` of the command's own, beside `cubes` cube maps whose
    /// faces are `size` wide, which a software renderer keeps in the same memory.
    pub fn ensure_memory(&self, what: &str, bytes: u64, cubes: u64, size: u32) -> Result<()> {
        /// For each texel of one face: six faces, their mips, and the places where those are drawn.
        const CUBE_BYTES: u64 = 44;
        let caps = self.context.gpu().caps();
        // What stays of the images' textures must be there first.
        self.images.prepare(&self.settings.sky, caps)?;
        let in_software = caps.class == Class::Software;
        let for_cubes = if in_software { cubes * CUBE_BYTES * u64::from(size).pow(2) } else { 0 };
        Ok(crate::memory::ensure(bytes + for_cubes, || what.into())?)
    }
}
