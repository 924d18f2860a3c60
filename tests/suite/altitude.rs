//! Under, inside and above the layers.

use super::support::gl::{self, ReadFaces, at, bake, on_core, on_each, plain_sky, small_sky};
use super::support::pictures::{assert_close, detailed, stacked};
use super::support::program::{Folder, assert_refused};
use super::support::reference::{self, Mips};
use crate::mapping::{Face, Mapping, Mesh, Planet};
use crate::scene::{Settings, Source, Split};
use crate::sky::{Auto, Colour, Preset, Ratio};
use crate::{Images, Options, Sky, SkySettings, Viewer};
use image::{Rgb, RgbImage};

const FILL: [u8; 3] = [200, 30, 160];

fn up(altitude: f64) -> Viewer {
    Viewer { altitude, ..at(-5300.0, 911.0) }
}

/// The mean difference of two pictures, in 8-bit steps.
fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>() / a.len() as f64
}

/// The share of the view that cloud around the viewer hid in the last drawing.
fn whiteness(sky: &Sky) -> f32 {
    sky.lit().unwrap().mists.iter().map(|mist| mist.strength()).sum()
}

#[test]
fn a_plain_sky_from_above_matches_the_reference() {
    on_each(&gl::ALL, |gl| {
        let (mut settings, images) = plain_sky(detailed(256, 256), 192);
        settings.fill = Auto::Fixed(Colour(FILL));
        let mips = Mips::new(&detailed(256, 256));
        let mut sky = Sky::new(&gl.gpu, &settings, &images, Options::default()).unwrap();
        // One sky serves for all, so that a limb that sinks must leave nothing behind.
        for (ratio, altitude) in [(Ratio::Auto, 3500.0), (Ratio::Auto, 12_000.0), (Ratio::Earth, 100_000.0)] {
            settings.ratio = ratio;
            sky.configure(&settings, &images, Options::default()).unwrap();
            sky.update(&up(altitude)).unwrap();
            let wanted =
                reference::faces(&gl.gpu, &settings, up(altitude), &Mesh::default(), &mips, Rgb(FILL));
            for ((got, wanted), face) in sky.read_faces().iter().zip(&wanted).zip(Face::ALL) {
                assert_close(got, wanted, 40.0, &format!("{} {face:?} from {altitude}", gl.kind.name));
            }
        }
    });
}

#[test]
fn a_climb_has_no_jump() {
    on_core(|gl| {
        for preset in [Preset::Fair, Preset::Overcast] {
            let settings = SkySettings { size: Auto::Fixed(32), ..preset.settings() };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), Options::default()).unwrap();
            let pictures: Vec<_> = (90..330)
                .map(|step| {
                    sky.update(&up(10.0 * f64::from(step))).unwrap();
                    stacked(&sky.read_faces())
                })
                .collect();
            let whole = difference(&pictures[0], pictures.last().unwrap());
            let steepest = pictures.windows(2).map(|pair| difference(&pair[0], &pair[1])).fold(0.0, f64::max);
            eprintln!("{preset:?}: {steepest:.1} in 10 m, and {whole:.1} in all");
            // A tenth of the way from the sea's colour to a cloud's, since a white-out takes 100 m.
            assert!(whole > 20.0 && steepest < 15.0, "{preset:?}: {steepest} of {whole}");
        }
    });
}

#[test]
fn a_cloud_whites_the_view_out_slowly_and_a_gap_does_not() {
    on_core(|gl| {
        let mut sky = Sky::new(&gl.gpu, &small_sky(16), &Images::default(), Options::default()).unwrap();
        let mut fly = |east: f64, altitude: f64| {
            sky.update(&Viewer { altitude, ..at(east, 0.0) }).unwrap();
            let picture = stacked(&sky.read_faces());
            let reds = || picture.pixels().map(|pixel| pixel[0]);
            (whiteness(&sky), reds().max().unwrap() - reds().min().unwrap())
        };
        let level: Vec<_> = (0..500).map(|step| fly(25.0 * f64::from(step), 2500.0)).collect();
        assert!(level.windows(2).all(|pair| (pair[0].0 - pair[1].0).abs() <= 0.25));
        let cloud = level.iter().position(|&(white, contrast)| white > 0.97 && contrast < 10).unwrap();
        let gap = level.iter().position(|&(white, contrast)| white == 0.0 && contrast > 100).unwrap();

        let mut climb = |place: usize| -> Vec<f32> {
            (190..=310).map(|step| fly(25.0 * place as f64, 10.0 * f64::from(step)).0).collect()
        };
        assert!(climb(gap).iter().all(|&white| white == 0.0));
        let through = climb(cloud);
        assert_eq!([through[0], through[through.len() - 1]], [0.0; 2]);
        assert!(through.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 0.1));
    });
}

#[test]
fn above_a_closed_deck_the_sun_shines_on_it_and_it_hides_the_sea() {
    on_core(|gl| {
        let mut settings = Settings::default();
        settings.sky = SkySettings {
            size: Auto::Fixed(64),
            volume: crate::sky::Volume::Off,
            ..Preset::Overcast.settings()
        };
        settings.viewer = up(4000.0);
        settings.camera.pitch = -70.0;
        settings.objects.clear();
        let images = Images::default();
        let mut stage = crate::scene::Stage::new(&gl.gpu, crate::scene::Pace::Still).unwrap();
        let with_sea = gl::render_on(&mut stage, &gl.gpu, &settings, &images, [64, 48]);
        assert_eq!(stage.skies().next().unwrap().light().sun.visibility, 1.0);
        settings.sea.shown = false;
        let without = gl::render_on(&mut stage, &gl.gpu, &settings, &images, [64, 48]);
        assert_close(&with_sea, &without, 40.0, "a deck over the sea");
        let below = &bake(&gl.gpu, &settings.sky, &images, settings.viewer)[Face::Ny as usize];
        assert!(below.pixels().all(|pixel| pixel[0] > 120));
    });
}

#[test]
fn below_the_sea_the_light_is_that_at_the_sea() {
    on_core(|gl| {
        let clear = SkySettings { layers: Vec::new(), ..small_sky(32) };
        let [deep, level] =
            [-500.0, 0.0].map(|altitude| stacked(&bake(&gl.gpu, &clear, &Images::default(), up(altitude))));
        assert!(deep == level);
    });
}

#[test]
fn the_automatic_planet_is_the_earth_unless_the_paper_is_on_screen() {
    let mut settings = Settings::default();
    assert_eq!(settings.sky.planet(), Planet::EARTH);
    assert_eq!(settings.ratio(), Ratio::Earth);
    let paper = Ratio::Fixed(61.0 / 60.0);
    settings.compare.split = Some(Split { left: Source::Exact, right: Source::Paper, ..Split::default() });
    assert_eq!(settings.ratio(), paper);
    settings.sky.ratio = Ratio::Earth;
    assert_eq!(settings.ratio(), Ratio::Earth);
    let plain = SkySettings { plain: true, ..SkySettings::default() };
    for sky in [plain, SkySettings { mapping: Mapping::Paper, ..SkySettings::default() }] {
        assert!((sky.planet().radius - 120_000.0).abs() < 1e-6);
    }
}

#[test]
fn every_view_is_drawn_at_any_altitude_and_the_meshs_commands_refuse() {
    let folder = Folder::new();
    for view in [
        "--position 0,0,2000 --panel --show-mesh --split paper,adaptive",
        "--position 0,0,2000 --paint error --figure6",
        "--position 0,0,2500 --outside",
        "--position 0,0,-500 --ratio 2 --cloud-height 50 --outside --panel",
    ] {
        folder.run(&format!("render --view 320x200 --size 32 {view} -o out.png"));
    }
    for command in ["mesh", "sweep", "bench", "figures -o figures"] {
        let output = folder.command(&format!("{command} --position 0,0,2000")).output().unwrap();
        assert_refused(output, "-500 to 1990 m for a mesh");
    }
}
