//! The library inside someone else's OpenGL program.

use crate::gl::{Feature, GlError};
use crate::sky::{Auto, ImageSource, SkyError};
use crate::suite::support::gl::ReadFaces;
use crate::suite::support::gl::{self, at, on_each, small_sky};
use crate::suite::support::program::{Folder, succeeded};
use crate::{Gpu, Images, Options, Sky, SkySettings};

#[test]
fn a_refused_change_leaves_the_sky_as_it_was() {
    on_each(&[gl::CORE], |gl| {
        let gpu = gl.without(&[Feature::LargeTextures]);
        let good = small_sky(32);
        let images = Images::default();
        let mut sky = Sky::new(&gpu, &good, &images, Options::default()).unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        let before = (sky.read_faces(), gpu.usage());
        let mut unloaded = good.clone();
        unloaded.show_only(ImageSource::File("nowhere.png".into()));
        let mut refusal = |settings| sky.configure(&settings, &images, Options::default()).unwrap_err();
        assert!(matches!(refusal(unloaded), SkyError::NotLoaded(_)));
        assert!(matches!(
            refusal(SkySettings { layers: vec![], plain: true, ..good.clone() }),
            SkyError::Invalid(_)
        ));
        assert!(matches!(
            refusal(SkySettings { size: Auto::Fixed(4096), haze: 1.0, ..good }),
            SkyError::Gl(GlError::TooLarge { limit: 2048, .. })
        ));
        assert!(sky.update(&at(f64::NAN, 0.0)).is_err());
        sky.redraw(&at(0.0, 0.0)).unwrap();
        assert!((sky.read_faces(), gpu.usage()) == before);
    });
}

#[test]
fn a_host_may_leave_the_cube_map_bound_across_a_change_of_size() {
    on_each(&[gl::CORE], |gl| {
        let mut sky = Sky::new(&gl.gpu, &small_sky(16), &Images::default(), Options::default()).unwrap();
        crate::suite::cube::read_level(&gl.gpu, &sky, 0);
        sky.configure(&small_sky(32), &Images::default(), Options::default()).unwrap();
        assert!(gl.gpu.check().is_ok());
    });
}

#[test]
fn a_loader_with_no_context_is_an_error() {
    // SAFETY: the loader returns only null.
    assert!(matches!(unsafe { Gpu::from_loader(|_| std::ptr::null()) }, Err(GlError::NoContext)));
}

#[test]
fn the_example_sees_the_sky_change_as_it_flies() {
    let example = crate::suite::support::program::build_folder().join("examples").join("embed");
    let printed =
        succeeded(Folder::new().program(example).output().expect("run `cargo build --example embed` first"));
    let shares: Vec<f64> =
        printed.lines().map(|line| line.split([' ', '%']).nth(3).unwrap().parse().unwrap()).collect();
    assert!(
        shares.len() == 3 && shares[0] != shares[1] && shares.iter().all(|share| (5.0..80.0).contains(share)),
        "{printed}"
    );
}

#[test]
fn without_default_features_there_is_no_windowing_imgui_clap_or_codecs() {
    let arguments = ["tree", "--locked", "--no-default-features", "--edges", "normal", "--prefix", "none"];
    let tree = succeeded(std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap());
    assert!(
        tree.contains("glow")
            && !["winit", "glutin", "imgui", "clap", "jpeg", "exr", "tiff", "webp", "toml"]
                .iter()
                .any(|name| tree.contains(name)),
        "{tree}"
    );
}
