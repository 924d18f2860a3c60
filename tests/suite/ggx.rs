//! Mip levels for rough surfaces, against the sum over every texel.

use crate::mapping::{CubeImage, Face};
use crate::sky::{MipFilter, Preset, Volume};
use crate::suite::support::gl::{self, at, on_each, small_sky};
use crate::suite::support::program::Folder;
use crate::{Images, Options, Sky, SkySettings};
use glam::{DVec2, Vec3};
use rayon::prelude::*;

/// Each texel's unit direction, solid angle and light. `reach` is how many face widths they span.
fn texels(cube: &CubeImage, reach: f64) -> Vec<(Vec3, f32, Vec3)> {
    let step = 2.0 / f64::from(cube.size());
    let of_face = |face: Face| {
        cube.face(face).enumerate_pixels().map(move |(x, y, light)| {
            let point = face.direction(((DVec2::new(x.into(), y.into()) + 0.5) * step - 1.0) * reach);
            (point.normalize().as_vec3(), (step * step / point.length().powi(3)) as f32, Vec3::from(light.0))
        })
    };
    Face::ALL.into_iter().flat_map(of_face).collect()
}

/// The RMS error of each level below the largest, over the RMS of its light, and the RMS of each texel's own relative
/// error. Some 600 texels of a level are tried, and its brightest.
fn errors(cube: &CubeImage, shared_edges: bool) -> Vec<[f32; 2]> {
    let reach =
        |size: u32| if shared_edges && size >= 4 { f64::from(size) / f64::from(size - 1) } else { 1.0 };
    let source = texels(cube, reach(cube.size()));
    let mips = cube.mips();
    let of_level = |(level, mip): (usize, &CubeImage)| {
        let alpha2 = ((level + 1) as f32 / mips.len() as f32).powi(4);
        let sum_toward = |normal: Vec3| {
            let weighted = source.iter().map(|&(direction, solid_angle, light)| {
                let half_sine2 = direction.distance_squared(normal) / 4.0;
                let weight =
                    (1.0 - 2.0 * half_sine2).max(0.0) / (alpha2 + half_sine2 * (1.0 - alpha2)).powi(2);
                (light.extend(1.0) * (weight * solid_angle)).as_dvec4()
            });
            let sum: glam::DVec4 = weighted.sum();
            (sum.truncate() / sum.w).as_vec3()
        };
        let mut all = texels(mip, reach(mip.size()));
        all.sort_by(|a, b| b.2.y.total_cmp(&a.2.y));
        // The brightest stand for themselves, and each of the rest for those that are skipped.
        let (brightest, rest) = all.split_at(all.len().min(100));
        let stride = rest.len() / 500 + 1;
        let tried: Vec<_> = brightest
            .iter()
            .map(|texel| (texel, 1.0))
            .chain(rest.iter().step_by(stride).map(|texel| (texel, stride as f32)))
            .collect();
        let sums: glam::Vec4 = tried
            .into_par_iter()
            .map(|(&(normal, _, got), count)| {
                let wanted = sum_toward(normal);
                let [error, light] = [got.distance_squared(wanted), wanted.length_squared()];
                glam::Vec4::new(error, light, error / light, 1.0) * count
            })
            .sum();
        [(sums.x / sums.y).sqrt(), (sums.z / sums.w).sqrt()]
    };
    mips.iter().enumerate().map(of_level).collect()
}

/// In 8 bits one step of a dark texel is 5% of it, so there each texel's own error is allowed more.
#[track_caller]
fn assert_within_3_per_cent(cube: &CubeImage, options: Options, what: &str) {
    let errors = errors(cube, options.shared_edges);
    eprintln!(
        "{what}: {:.1?}",
        errors.iter().map(|pair| pair.map(|error| 100.0 * error)).collect::<Vec<_>>()
    );
    let most_of_each = if options.half_float { 0.03 } else { 0.05 };
    assert!(
        errors.len() > 1
            && errors.iter().all(|&[of_level, of_each]| of_level < 0.03 && of_each < most_of_each),
        "{what}"
    );
}

fn filtered(gl: &gl::Gl, preset: Preset, size: u32, options: Options) -> CubeImage {
    let settings = SkySettings { size: small_sky(size).size, volume: Volume::Off, ..preset.settings() };
    let options = Options { mip_filter: MipFilter::Ggx, ..options };
    let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), options).unwrap();
    sky.update(&at(900.0, 0.0)).and(sky.update(&at(0.0, 0.0))).unwrap();
    sky.read()
}

#[test]
fn an_8_bit_cube_map_is_filtered_live_on_any_context() {
    on_each(&gl::ALL, |gl| {
        let shared_edges = !gl.gpu.caps().has(crate::gl::Feature::Seamless);
        for preset in [Preset::Fair, Preset::Sunset] {
            let options = Options { shared_edges, ..Options::default() };
            let cube = filtered(gl, preset, 64, options);
            assert_within_3_per_cent(&cube, options, &format!("{preset:?} on {}", gl.kind.name));
        }
    });
}

#[test]
fn so_is_one_that_holds_the_suns_light() {
    on_each(&[gl::CORE, gl::ES3], |gl| {
        let cases = [
            (Preset::Fair, 128, None),
            (Preset::Sunset, 100, None),
            (Preset::Night, 64, None),
            (Preset::Clear, 128, Some(64)),
        ];
        for (preset, size, smallest_mip) in cases {
            let options = Options { half_float: true, smallest_mip, ..Options::default() };
            let cube = filtered(gl, preset, size, options);
            assert_within_3_per_cent(&cube, options, &format!("{preset:?} {size} on {}", gl.kind.name));
        }
    });
}

#[test]
fn bake_writes_those_levels() {
    let folder = Folder::new();
    folder.run("bake --volume off --size 256 --format half --mips ggx -o sky.ktx2");
    let bytes = std::fs::read(folder.path("sky.ktx2")).unwrap();
    let file = ktx2::Reader::new(&bytes).unwrap();
    let mut levels = file.levels().zip(0..).map(|(level, index)| {
        let halves: Vec<u16> = bytemuck::pod_collect_to_vec(level.data);
        let floats: Vec<f32> = halves.into_iter().map(|bits| half::f16::from_bits(bits).to_f32()).collect();
        CubeImage::new(|face| {
            let own = floats.chunks(floats.len() / 6).nth(face as usize).unwrap().to_vec();
            image::DynamicImage::from(image::Rgba32FImage::from_raw(256 >> index, 256 >> index, own).unwrap())
                .into_rgb32f()
        })
    });
    let cube = levels.next().unwrap().with_mips(levels.collect());
    assert_within_3_per_cent(&cube, Options { half_float: true, ..Options::default() }, "the bake");
    folder.refuses("bake --mips ggx -o sky.png", "--mips needs a name that ends in .dds or .ktx2");
}
