//! The R300's 24-bit floats, played by llvmpipe. Its vertex unit has 32-bit ones, so only fragment shaders change.

use crate::gl::{Feature, Precision};
use crate::scene::Settings;
use crate::sky::{Auto, ImageSource, Picture, Preset};
use crate::suite::support::gl::{self, Gl, on_each, render};
use crate::suite::support::hooks::{editing_shaders, posing_as};
use crate::suite::support::host::{Screen, cover, link};
use crate::suite::support::pictures::{assert_close, detailed, gap, psnr};
use crate::suite::support::rounding::with_mantissa;
use crate::{Gpu, Images, Options, Sky, SkySettings};
use glam::DVec2;
use image::RgbImage;

/// The stored bits of the mantissa: the R300's, and for a control those of a half float.
const R300: u32 = 16;
const HALF_FLOAT: u32 = 10;
/// What skycube chooses on that chip, and its window.
const FACE: u32 = 512;
const VIEW: [u32; 2] = [1280, 720];
/// An RMS error of under one 8-bit step.
const LEAST_DB: f64 = 50.0;
/// A small flaw hardly moves the mean, so at most this share of the pixels may be off by more than this many steps.
/// Some always are: a sparkle on the sea is one pixel, which the least change of slope brightens or dims.
const MOST_FLAWED: f64 = 1e-3;
const FLAW: u8 = 8;

/// The context as an R300, whose fragment shaders have a mantissa of `bits`, or are left alone.
fn chip(gl: &Gl, bits: Option<u32>) -> Gpu {
    let mut hooks = vec![posing_as(c"ATI R300", c"")];
    if let Some(bits) = bits {
        hooks.push(editing_shaders(move |text| {
            if text.contains("gl_FragColor") { with_mantissa(text, bits) } else { text.into() }
        }));
    }
    // SAFETY: the hooks have the signatures of their functions.
    unsafe { gl.hooked(&hooks, &[Feature::Anisotropy, Feature::TextureLod, Feature::LargeTextures]) }
}

fn scene(preset: Preset, change: impl FnOnce(&mut Settings)) -> Settings {
    let sky = SkySettings { size: Auto::Fixed(FACE), ..preset.settings() };
    let mut scene = Settings { sky, ..Settings::default() };
    change(&mut scene);
    scene
}

fn scenes() -> Vec<(&'static str, Settings)> {
    let far_away = |scene: &mut Settings| {
        scene.viewer.position = DVec2::new(4e9, -3e7);
        scene.viewer.time = 1e7;
    };
    let photo = |scene: &mut Settings| scene.sky.show_only(ImageSource::File("photo".into()));
    let above = |scene: &mut Settings| {
        scene.viewer.altitude = 4000.0;
        scene.camera.pitch = -15.0;
    };
    let rough = |scene: &mut Settings| {
        scene.sea.waves = 0.8;
        scene.camera.pitch = -10.0;
        scene.objects.iter_mut().for_each(|object| object.roughness = 0.4);
    };
    vec![
        ("the start", scene(Preset::Fair, |_| {})),
        ("far away", scene(Preset::Fair, far_away)),
        ("the paper", scene(Preset::Paper, |_| {})),
        ("a photo", scene(Preset::Fair, photo)),
        ("above the clouds", scene(Preset::Fair, above)),
        ("a rough sea and objects", scene(Preset::Fair, rough)),
        ("the sun and its glitter", scene(Preset::Sunset, |_| {})),
        ("the moon and the stars", scene(Preset::Night, |_| {})),
    ]
}

fn draw(gpu: &Gpu, scene: &Settings) -> RgbImage {
    let mut images = Images::default();
    images.insert("photo", Picture::new(detailed(1024, 1024)));
    render(gpu, scene, &images, VIEW)
}

fn flawed_share(got: &RgbImage, wanted: &RgbImage) -> f64 {
    let flawed = got.pixels().zip(wanted.pixels()).filter(|&(got, wanted)| gap(*got, *wanted) > FLAW);
    flawed.count() as f64 / got.pixels().len() as f64
}

#[test]
fn the_r300s_floats_draw_the_same_pictures() {
    on_each(&[gl::OF_2004], |gl| {
        let [exact, rounding] = [None, Some(R300)].map(|bits| chip(gl, bits));
        for (name, scene) in scenes() {
            let [wanted, got] = [&exact, &rounding].map(|gpu| draw(gpu, &scene));
            let flawed = flawed_share(&got, &wanted);
            eprintln!("{name}: {:.1} dB, {:.4}% flawed", psnr(&got, &wanted), 100.0 * flawed);
            assert!(got != wanted, "{name}: nothing was rounded");
            assert_close(&got, &wanted, LEAST_DB, &format!("{name} in 24 bits"));
            assert!(flawed <= MOST_FLAWED, "{name}: {flawed} of the pixels are flawed");
        }
    });
}

#[test]
fn half_floats_would_not() {
    on_each(&[gl::OF_2004], |gl| {
        let scene = scene(Preset::Fair, |_| {});
        let [wanted, got] = [None, Some(HALF_FLOAT)].map(|bits| draw(&chip(gl, bits), &scene));
        let decibels = psnr(&got, &wanted);
        let flawed = flawed_share(&got, &wanted);
        eprintln!("half floats: {decibels:.1} dB, {:.4}% flawed", 100.0 * flawed);
        assert!(decibels < LEAST_DB || flawed > MOST_FLAWED);
    });
}

#[test]
fn a_rewritten_shader_has_just_the_bits_asked_for() {
    const VERTEX: &str = "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }";
    // Column n is lit if a little under 2^-n changes 1.
    const FRAGMENT: &str = "void main() {
        float sum = 1.0;
        sum += 0.9 * exp2(0.5 - gl_FragCoord.x);
        gl_FragColor = vec4(sum > 1.0 ? 1.0 : 0.0);
    }";
    on_each(&[gl::OF_2004], |gl| {
        let mut sky = Sky::new(&gl.gpu, &gl::small_sky(8), &Images::default(), Options::default()).unwrap();
        let inputs = sky.shader_inputs(&Default::default()).unwrap();
        let screen = Screen::new(&gl.gpu, [32, 1], Precision::Byte);
        for bits in [HALF_FLOAT, R300] {
            cover(&gl.gpu, &screen, link(&chip(gl, Some(bits)), VERTEX, FRAGMENT), &inputs);
            let last_lit = screen.read().pixels().rposition(|pixel| pixel[0] > 0.5);
            assert_eq!(last_lit, Some(bits as usize));
        }
    });
}
