//! A host with its own context and its own bindings flies under a skycube sky, and reads the texture it gets.
//!
//! Only the context comes from the `app` feature, to stand in for the host's window.

use skycube::glam::DVec2;
use skycube::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use std::ffi::c_void;
use std::mem::transmute;

const TEXTURE_CUBE_MAP: u32 = 0x8513;
const TOP_FACE: u32 = 0x8517;
const RGBA: u32 = 0x1908;
const UNSIGNED_BYTE: u32 = 0x1401;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let context = skycube::app::Headless::new(&Default::default())?;
    // SAFETY: these are the two functions' signatures.
    let (bind_texture, get_tex_image) = unsafe {
        (
            transmute::<*const c_void, extern "system" fn(u32, u32)>(context.load(c"glBindTexture")),
            transmute::<*const c_void, extern "system" fn(u32, i32, u32, u32, *mut u8)>(
                context.load(c"glGetTexImage"),
            ),
        )
    };

    // SAFETY: the context is current, and outlives `gpu` and `sky`.
    let gpu = unsafe { Gpu::from_loader(|name| context.load(name)) }?;
    let mut sky = Sky::new(&gpu, &SkySettings::default(), &Images::default(), Options::default())?;

    let mut viewer = Viewer::default();
    for _ in 0..3 {
        viewer = viewer.after(4.0, DVec2::new(250.0, 0.0));
        sky.update(&viewer)?;
        bind_texture(TEXTURE_CUBE_MAP, sky.texture());

        // A real host would draw with it here.
        let mut top = vec![0; 4 * (sky.size() as usize).pow(2)];
        get_tex_image(TOP_FACE, 0, RGBA, UNSIGNED_BYTE, top.as_mut_ptr());
        let white = top.chunks(4).filter(|pixel| pixel[0] > 150).count() as f64 / (top.len() / 4) as f64;
        println!("{} m east: {:.1}% of the sky overhead is cloud", viewer.position.x, 100.0 * white);
    }
    Ok(())
}
