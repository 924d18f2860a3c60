//! A sky cube map that is regenerated from 2D cloud images as the viewer travels.
//!
//! A host hands over its OpenGL loader, makes a [`Sky`], updates it with its [`Viewer`] on each frame, and
//! binds [`Sky::texture`]. Its OpenGL state is left as it was. OpenGL 2.1 or OpenGL ES 2.0 is enough.
//!
//! ```
//! use skycube::{Gpu, Images, Options, Sky, SkySettings, Viewer};
//!
//! # #[cfg(feature = "app")] {
//! # let context = skycube::app::Headless::new(&Default::default())?;
//! # let get_proc_address = |name: &std::ffi::CStr| context.load(name);
//! // SAFETY: the host's context is current, and stays so while `gpu` and `sky` live.
//! let gpu = unsafe { Gpu::from_loader(get_proc_address) }?;
//! let mut sky = Sky::new(&gpu, &SkySettings::default(), &Images::default(), Options::default())?;
//!
//! let mut viewer = Viewer::default();
//! assert!(sky.update(&viewer)?, "the first update draws");
//! assert!(!sky.update(&viewer)?, "standing still costs nothing");
//! viewer.position.x += 100.0;
//! assert!(sky.update(&viewer)?, "travel draws again");
//! let name_for_gl_bind_texture: u32 = sky.texture();
//! # assert_ne!(name_for_gl_bind_texture, 0);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The world's axes are x east, y north and z up, in metres. The cube map's are the standard ones: look the
//! direction (x, y, z) up as (x, z, y).
//!
//! With `default-features = false` there is no windowing, imgui or clap, and the only image codec is PNG's.
//! The feature `codecs` adds the others.

// The app uses much that the library alone does not. Unused code is caught in the build that has the app.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

// A module imports only from the groups above its own.
mod memory;
mod setting;
mod statistics;

mod images;
mod mapping;

pub mod gl;
mod light;

pub mod sky;

#[cfg(any(feature = "app", feature = "capi"))]
mod scene;

pub mod files;

#[cfg(feature = "capi")]
mod capi;

#[cfg(feature = "app")]
mod figures;

#[cfg(feature = "app")]
pub mod app;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;

// The suite tests private parts too, so it is compiled into the crate.
#[cfg(all(test, feature = "app"))]
#[path = "../tests/suite/mod.rs"]
mod suite;

pub use gl::Gpu;
pub use sky::{Images, Options, Sky, SkySettings, Viewer};
pub use {glam, image};
