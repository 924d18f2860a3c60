//! Half-float cube maps, and the files that hold them.

use crate::gl::Feature;
use crate::light::luminance;
use crate::mapping::{CubeImage, Face, to_srgb};
use crate::sky::{Preset, SkyError, Sun};
use crate::suite::support::gl::{self, bake, on_core, on_each, small_sky};
use crate::suite::support::pictures::{assert_close, psnr};
use crate::suite::support::program::Folder;
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use glam::{DVec2, DVec3, Vec3};
use image::Rgb32FImage;

fn half_float(gpu: &Gpu, settings: &SkySettings, without_discs: bool) -> Sky {
    let options = Options { half_float: true, without_discs, smallest_mip: Some(1), ..Options::default() };
    let mut sky = Sky::new(gpu, settings, &Images::default(), options).unwrap();
    sky.update(&Viewer::default()).unwrap();
    sky
}

/// The sum over `cube` of its luminance, times solid angle, times `weight`.
pub fn integral(cube: &CubeImage, weight: impl Fn(DVec3) -> f64) -> f64 {
    let step = 2.0 / f64::from(cube.size());
    let mut sum = 0.0;
    for face in Face::ALL {
        for (x, y, texel) in cube.face(face).enumerate_pixels() {
            let point = face.direction((DVec2::new(x.into(), y.into()) + 0.5) * step - 1.0);
            let solid_angle = step * step / point.length().powi(3);
            sum += f64::from(luminance(Vec3::from(texel.0))) * solid_angle * weight(point.normalize());
        }
    }
    sum
}

#[test]
fn the_suns_energy_is_right_at_any_face_size() {
    on_each(&[gl::CORE, gl::ES3], |gl| {
        // Within a face, on an edge, in a corner, and low.
        for [azimuth, elevation] in [[200.0, 60.0], [0.0, 45.0], [45.0, 35.264], [100.0, 2.0]] {
            for size in [1, 4, 7, 32, 100, 512] {
                let settings =
                    SkySettings { sun: Sun { azimuth, elevation }, layers: Vec::new(), ..small_sky(size) };
                let [with, without] = [false, true].map(|without| half_float(&gl.gpu, &settings, without));
                let light = with.light();
                let disc = integral(&with.read(), |_| 1.0) - integral(&without.read(), |_| 1.0);
                let share = disc * f64::from(light.nits_per_unit / light.sun.lux);
                assert!((share - 1.0).abs() < 0.02, "{share} at {azimuth},{elevation} with faces of {size}");
            }
        }
    });
}

#[test]
fn the_stated_light_is_that_of_the_cube_map() {
    on_core(|gl| {
        for preset in
            [Preset::Fair, Preset::Overcast, Preset::Sunset, Preset::Clear, Preset::Night, Preset::Fog]
        {
            let sky =
                half_float(&gl.gpu, &SkySettings { size: small_sky(512).size, ..preset.settings() }, true);
            let light = sky.light();
            let cube = sky.read();
            let level = integral(&cube, |direction| direction.z.max(0.0)) * f64::from(light.nits_per_unit);
            let mean = integral(&cube, |_| 1.0) / (4.0 * std::f64::consts::PI).sqrt();
            let shares =
                [level / f64::from(light.sky_lux), mean / f64::from(luminance(light.ambient_sh9[0]))];
            eprintln!("{preset:?}: {shares:.3?}, {} lux", light.sky_lux);
            assert!(shares.iter().all(|share| (share - 1.0).abs() < 0.05), "{preset:?}: {shares:?}");
        }
    });
}

#[test]
fn one_tone_curve_makes_the_8_bit_cube_of_the_half_float_one() {
    on_core(|gl| {
        for preset in [Preset::Fair, Preset::Overcast, Preset::Sunset] {
            let settings = SkySettings { size: small_sky(128).size, ..preset.settings() };
            let sky = half_float(&gl.gpu, &settings, true);
            let tone = sky.lit().unwrap().daylight.tone;
            let mut toned = sky.read().face(Face::Px).clone();
            for texel in toned.pixels_mut() {
                texel.0 = tone
                    .display(Vec3::from(texel.0) * tone.nits_per_unit)
                    .map(crate::mapping::decode_srgb)
                    .into();
            }
            let bytes = bake(&gl.gpu, &settings, &Images::default(), Viewer::default());
            assert_close(&to_srgb(&toned), &bytes[Face::Px as usize], 30.0, preset.help());
            eprintln!("{preset:?}: {:.1} dB", psnr(&to_srgb(&toned), &bytes[Face::Px as usize]));
        }
    });
}

#[test]
fn a_context_with_no_half_floats_says_so_and_keeps_its_sky() {
    on_each(&[gl::LEGACY, gl::ES2], |gl| {
        assert!(!gl.gpu.caps().has(Feature::HalfFloat));
        let mut sky = Sky::new(&gl.gpu, &small_sky(8), &Images::default(), Options::default()).unwrap();
        let options = Options { half_float: true, ..Options::default() };
        let refusal = sky.configure(&small_sky(8), &Images::default(), options).unwrap_err();
        assert!(matches!(&refusal, SkyError::Gl(_)) && refusal.to_string().contains("OpenGL 3.0"));
        assert!(sky.update(&Viewer::default()).unwrap());
    });
}

/// Six faces of 32, from RGBA half floats.
fn strip_of(bytes: &[u8]) -> Rgb32FImage {
    let channels = bytes.chunks(8).flat_map(|texel| texel[..6].chunks(2));
    let samples = channels.map(|bytes| half::f16::from_le_bytes([bytes[0], bytes[1]]).to_f32()).collect();
    Rgb32FImage::from_raw(32, 192, samples).unwrap()
}

#[test]
fn all_four_formats_hold_the_same_light_and_can_be_replaced() {
    let folder = Folder::new();
    for output in [
        "--layout strip -o sky.exr",
        "--layout strip -o sky.hdr",
        "--format half -o sky.dds",
        "--format half -o sky.ktx2",
    ] {
        for _ in 0..2 {
            assert!(folder.run(&format!("bake --size 32 --preset high-cirrus {output}")).contains("cd/m²"));
        }
    }
    let open = |name| image::open(folder.path(name)).unwrap().into_rgb32f();
    let exr = open("sky.exr");
    assert!(exr.iter().any(|&light| light > 100.0), "the sun is clipped");
    for (got, wanted) in open("sky.hdr").pixels().zip(exr.pixels()) {
        assert!(Vec3::from(got.0).distance(wanted.0.into()) < 0.02 * Vec3::from(wanted.0).length());
    }

    let ktx2 = ktx2::Reader::new(std::fs::read(folder.path("sky.ktx2")).unwrap()).unwrap();
    assert_eq!(
        (ktx2.header().format, ktx2.header().level_count),
        (Some(ktx2::Format::R16G16B16A16_SFLOAT), 6)
    );
    assert!(strip_of(ktx2.levels().next().unwrap().data) == exr);

    let dds = ddsfile::Dds::read(std::fs::File::open(folder.path("sky.dds")).unwrap()).unwrap();
    assert_eq!(dds.get_d3d_format(), Some(ddsfile::D3DFormat::A16B16G16R16F));
    let largest_levels: Vec<_> =
        dds.data.chunks(dds.data.len() / 6).map(|chain| &chain[..8 * 32 * 32]).collect();
    assert!(strip_of(&largest_levels.concat()) == exr);
}

#[test]
fn an_hdr_picture_is_equirectangular_and_can_do_without_the_sun() {
    let folder = Folder::new();
    folder.run("bake --size 32 --preset clear --no-sun -o sky.exr");
    let picture = image::open(folder.path("sky.exr")).unwrap().into_rgb32f();
    assert_eq!(picture.dimensions(), (128, 64));
    assert!(picture.iter().all(|&light| light < 10.0));
    folder.refuses("bake --format half -o sky.png", ".dds or .ktx2");
    folder.refuses("bake --without half-float -o sky.hdr", "OpenGL 3.0");
}
