//! Clouds with volume.

use crate::mapping::{Face, Mapping};
use crate::sky::{Auto, Ratio, Sun, Volume};
use crate::suite::support::gl::{self, at, bake, on_core, on_each, plain_sky, small_sky};
use crate::suite::support::pictures::{assert_close, gap, psnr, stacked};
use crate::suite::support::program::Folder;
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use image::{RgbImage, Rgba, RgbaImage};

/// The built-in cumulus alone.
fn cumulus(size: u32, volume: Volume) -> SkySettings {
    let mut sky = SkySettings { volume, haze: 0.1, ..small_sky(size) };
    sky.layers.truncate(1);
    sky
}

/// Which texels of `face` differ from the same sky with no clouds.
fn cloudy(gpu: &Gpu, sky: &SkySettings, images: &Images, viewer: Viewer, face: Face) -> Vec<bool> {
    let clear = SkySettings { layers: Vec::new(), ..sky.clone() };
    let [with, without] = [sky, &clear].map(|sky| bake(gpu, sky, images, viewer)[face as usize].clone());
    with.pixels().zip(without.pixels()).map(|(a, b)| gap(*a, *b) > 20).collect()
}

fn count(mask: &[bool]) -> f64 {
    mask.iter().filter(|&&is| is).count() as f64
}

#[test]
fn flat_and_volume_put_the_same_clouds_in_the_same_places() {
    on_core(|gl| {
        for cover in [0.35, 0.5, 0.7] {
            let mut overlaps = [0.0; 2];
            for east in [0.0, 31e3, 4e9] {
                let [flat, raised] = [Volume::Off, Volume::On].map(|volume| {
                    // From far below, a cloud's walls hide little.
                    let mut sky = cumulus(256, volume);
                    sky.layers[0].height = 12_000.0;
                    sky.layers[0].cover = cover;
                    cloudy(&gl.gpu, &sky, &Images::default(), at(east, 0.0), Face::Py)
                });
                let both: Vec<bool> = flat.iter().zip(&raised).map(|(a, b)| a & b).collect();
                overlaps[0] += count(&both) / count(&flat) / 3.0;
                overlaps[1] += count(&both) / count(&raised) / 3.0;
            }
            eprintln!("cover {cover}: {overlaps:.2?}");
            assert!(overlaps.iter().all(|&share| share > 0.8), "cover {cover}: {overlaps:?}");
        }
    });
}

#[test]
fn walls_stack_up_toward_the_horizon() {
    on_core(|gl| {
        let [flat, raised] = [Volume::Off, Volume::On].map(|volume| {
            let side = cloudy(&gl.gpu, &cumulus(512, volume), &Images::default(), at(0.0, 0.0), Face::Pz);
            // From 9° to 20° up.
            count(&side[512 * 163..512 * 215])
        });
        assert!(raised > 1.3 * flat, "{raised} against {flat}");
    });
}

/// A user's mask, with one round cloud 2 km wide at its middle.
fn one_cloud() -> (SkySettings, Images) {
    let disc = |x: u32, y: u32| {
        let level = if (x as f32 - 127.5).hypot(y as f32 - 127.5) < 21.0 { 255 } else { 0 };
        Rgba([level, level, level, 255])
    };
    let (sky, images) = plain_sky(RgbaImage::from_fn(256, 256, disc), 128);
    (SkySettings { plain: false, volume: Volume::On, ..sky }, images)
}

#[test]
fn a_users_mask_becomes_a_body_that_shades_itself() {
    on_core(|gl| {
        let (mut sky, images) = one_cloud();
        let beside = Viewer { altitude: 2150.0, ..at(0.0, -2500.0) };
        let mut wall = |azimuth| {
            sky.sun = Sun { azimuth, elevation: 25.0 };
            let north = bake(&gl.gpu, &sky, &images, beside)[Face::Pz as usize].clone();
            (58..64)
                .flat_map(|y| (58..70).map(move |x| (x, y)))
                .map(|at| f64::from(north[at][0]))
                .sum::<f64>()
                / 72.0
        };
        let [lit, shaded] = [180.0, 0.0].map(&mut wall);
        assert!(lit > 200.0 && lit - shaded > 30.0, "{lit} in the sun and {shaded} against it");
    });
}

#[test]
fn flying_through_a_cloud_whites_out_with_no_jump() {
    on_core(|gl| {
        let (mut sky, images) = one_cloud();
        sky.size = Auto::Fixed(16);
        let mut sky = Sky::new(&gl.gpu, &sky, &images, Options::default()).unwrap();
        let mean = |picture: RgbImage| picture.pixels().map(|pixel| f64::from(pixel[0])).sum::<f64>() / 256.0;
        let mut behind = |north: f64| {
            sky.redraw(&Viewer { altitude: 2150.0, ..at(0.0, north) }).unwrap();
            mean(crate::mapping::to_srgb(sky.read().face(Face::Nz)))
        };
        let reds: Vec<f64> = (0..200).map(|step| behind(-1500.0 + 5.0 * f64::from(step))).collect();
        let change = reds[199] - reds[0];
        let steepest = reds.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
        eprintln!("{change:.0} levels, by {steepest:.1} in 5 m at most");
        assert!(change > 40.0 && steepest < change / 10.0, "{reds:.0?}");
    });
}

#[test]
fn the_keypoint_mesh_still_places_the_clouds() {
    on_core(|gl| {
        let side = |mapping, density| {
            let sky = SkySettings {
                mapping,
                ratio: Ratio::Fixed(1.1),
                density: Auto::Fixed(density),
                ..cumulus(128, Volume::On)
            };
            bake(&gl.gpu, &sky, &Images::default(), at(0.0, 0.0))[Face::Pz as usize].clone()
        };
        let exact = side(Mapping::Exact, 2);
        let closeness = [1, 4, 32].map(|density| psnr(&side(Mapping::Adaptive, density), &exact));
        assert!(closeness.is_sorted() && closeness[0] < 30.0 && closeness[2] > 40.0, "{closeness:?}");
    });
}

#[test]
fn a_modern_gpu_has_volume_by_default() {
    on_each(&[gl::AS_GPU], |gl| {
        let drawn = |volume| stacked(&bake(&gl.gpu, &cumulus(64, volume), &Images::default(), at(0.0, 0.0)));
        assert!(drawn(Volume::Auto) == drawn(Volume::On) && drawn(Volume::Auto) != drawn(Volume::Off));
    });
}

#[test]
fn an_old_context_is_flat_unless_volume_is_demanded() {
    on_each(&[gl::LEGACY, gl::ES2], |gl| {
        let new = |volume| Sky::new(&gl.gpu, &cumulus(8, volume), &Images::default(), Options::default());
        assert!(new(Volume::Auto).is_ok());
        assert!(new(Volume::On).err().unwrap().to_string().contains("need OpenGL 3.0"));
    });
}

#[test]
fn bake_has_volume_in_software() {
    let folder = Folder::new();
    let baked = |flags: &str| {
        folder.run(&format!("bake --size 32 {flags} -o sky.png"));
        folder.picture("sky.png")
    };
    assert_close(&baked(""), &baked("--volume on"), 99.0, "auto");
    assert_ne!(baked(""), baked("--volume off"));
    assert_eq!(baked("--thickness 0"), baked("--thickness 0 --volume off"));
}

/// Steady motion changes a texel steadily, so what is left in the second difference of three frames is flicker.
#[test]
fn distant_clouds_do_not_shimmer() {
    on_core(|gl| {
        let settings = cumulus(256, Volume::On);
        let [first, second, third] = [0.0, 1.0, 2.0].map(|step| {
            let viewer = Viewer { altitude: 3200.0, ..at(step, 2.0 * step) };
            let faces = bake(&gl.gpu, &settings, &Images::default(), viewer);
            // Down to 10° below the level, where no cloud moves by a tenth of a texel.
            let band = |face: Face| &faces[face as usize].as_raw()[3 * 256 * 128..3 * 256 * 152];
            Face::SIDES.map(band).concat()
        });
        let bends = first.iter().zip(second.iter()).zip(third.iter());
        let bends = bends.map(|((&a, &b), &c)| (i32::from(a) - 2 * i32::from(b) + i32::from(c)).abs());
        let flickering = bends.filter(|&bend| bend > 20).count() as f64 / first.len() as f64;
        eprintln!("{flickering:.6} of the texels flicker");
        assert!(first != third && flickering < 5e-4, "{flickering}");
    });
}
