//! The atmosphere, the fog and the exposure.

use crate::light::{Daylight, luminance};
use crate::mapping::Face;
use crate::sky::plan::{Look, Plan};
use crate::sky::{Auto, Paint, Preset, Sun, compass_direction};
use crate::suite::support::gl::{LEGACY, bake, on_core, plain_sky, render, small_sky};
use crate::suite::support::pictures::{assert_close, gap};
use crate::suite::support::program::{Folder, succeeded};
use crate::suite::support::seeded;
use crate::{Images, Options, Sky, SkySettings, Viewer};
use glam::Vec3;
use proptest::prelude::*;

fn clear(haze: f64, elevation: f64) -> SkySettings {
    SkySettings { haze, sun: Sun { azimuth: 0.0, elevation }, layers: Vec::new(), ..small_sky(32) }
}

fn at(altitude: f64) -> Viewer {
    Viewer { altitude, ..Viewer::default() }
}

fn solve(sky: &SkySettings, altitude: f64) -> Daylight {
    let Look::Lit(conditions) = Plan::new(sky, Paint::Clouds, [].into_iter(), &at(altitude)).look else {
        panic!("the sky is not lit")
    };
    Daylight::new(conditions)
}

fn toward(light: &Daylight, azimuth: f64, elevation: f64) -> Vec3 {
    light.toward(compass_direction(azimuth, elevation).as_vec3())
}

#[test]
fn the_half_float_cube_is_within_5_per_cent_of_a_full_solution() {
    on_core(|gl| {
        let rows = include_str!("../references/atmosphere.txt").lines().filter(|line| !line.starts_with('#'));
        for row in rows {
            let numbers: Vec<f64> = row.split(' ').map(|number| number.parse().unwrap()).collect();
            let (&[haze, altitude, sun], wanted) = numbers.split_first_chunk().unwrap();
            let settings = SkySettings { size: Auto::Fixed(256), ..clear(haze, sun) };
            let options = Options { half_float: true, without_discs: true, ..Options::default() };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), options).unwrap();
            sky.update(&at(altitude)).unwrap();
            let cube = sky.read();
            let unit = sky.light().nits_per_unit;
            let around = |elevation| {
                [15.0, 45.0, 90.0, 135.0, 180.0].map(|azimuth| compass_direction(azimuth, elevation))
            };
            let directions = [2.0, 5.0, 10.0, 20.0, 35.0, 50.0, 70.0, 89.0].into_iter().flat_map(around);
            let error =
                |(direction, wanted)| f64::from(luminance(cube.sample(direction)) * unit) / wanted - 1.0;
            let squares: f64 = directions.zip(wanted).map(error).map(|error: f64| error * error).sum();
            let rms = (squares / 40.0).sqrt();
            eprintln!("haze {haze}, {altitude} m, sun {sun}°: {:.1}%", 100.0 * rms);
            assert!(rms < 0.05, "{rms}");
        }
    });
}

#[test]
fn noon_is_blue_and_darkens_with_a_climb() {
    let zeniths = [0.0, 3000.0, 12_000.0, 40_000.0]
        .map(|altitude| toward(&solve(&clear(0.3, 45.0), altitude), 0.0, 90.0));
    assert!(zeniths.iter().all(|zenith| zenith.z > zenith.y && zenith.y > zenith.x), "{zeniths:?}");
    assert!(zeniths.is_sorted_by(|lower, higher| lower.y > 1.4 * higher.y), "{zeniths:?}");
}

#[test]
fn twilight_has_a_blue_hour_and_the_earths_shadow() {
    let zenith = toward(&solve(&clear(0.2, -5.0), 0.0), 0.0, 90.0);
    assert!(zenith.z > 2.0 * zenith.x, "{zenith}");
    let light = solve(&clear(0.1, -2.0), 0.0);
    let [shadow, belt] = [1.5, 9.0].map(|elevation| toward(&light, 180.0, elevation));
    assert!(belt.x > 1.5 * shadow.x, "{belt} over {shadow}");
}

#[test]
fn cirrus_is_still_red_when_cumulus_has_lost_the_sun() {
    let light = solve(&clear(0.2, -2.0), 0.0);
    let [cumulus, cirrus] = [2000.0, 8000.0].map(|height| light.cloud_light(height).beam.lux);
    assert!(cirrus.x > 2.0 * cumulus.x && cirrus.x > 2.0 * cirrus.z, "{cirrus} and {cumulus}");
}

#[test]
fn the_exposure_has_no_steps_and_keeps_every_hour_readable() {
    let mut light = solve(&clear(0.3, 60.0), 0.0);
    for step in 0..1100 {
        let sky = SkySettings { sun: Sun::at_hour(12.0 + f64::from(step) / 100.0), ..clear(0.3, 0.0) };
        let before = light.tone.nits_per_unit;
        let heavens = sky.heavens(0.0);
        let conditions = crate::light::Conditions { heavens, ..light.conditions };
        light = light.renewed(conditions);
        let stops = (light.tone.nits_per_unit / before).log2().abs();
        assert!(step == 0 || stops < 0.3, "{stops} stops in 36 seconds at step {step}");
        let shown = light.tone.display(toward(&light, 0.0, 20.0)).max_element();
        assert!((0.1..0.95).contains(&shown), "{shown} at step {step}");
    }
}

#[test]
fn a_running_clock_and_a_climb_show_no_steps() {
    on_core(|gl| {
        let date = Auto::Fixed("2027-03-20T18:00:00Z".parse().unwrap());
        let running = SkySettings { date, clock_rate: 60.0, ..clear(0.3, 0.0) };
        for (settings, climb_rate) in [(running, 0.0), (clear(0.3, 30.0), 50.0)] {
            let options = Options { without_discs: true, ..Options::default() };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), options).unwrap();
            let mut pictures = Vec::new();
            for time in (0..600).map(|frame| f64::from(frame) / 60.0) {
                if sky.update(&Viewer { time, ..at(climb_rate * time) }).unwrap() {
                    pictures.push(crate::mapping::to_srgb(sky.read().face(Face::Nx)));
                }
            }
            assert!((30..200).contains(&pictures.len()), "{} of 600 frames were drawn", pictures.len());
            for pair in pictures.windows(2) {
                let above_horizon = pair[0].pixels().zip(pair[1].pixels()).take(32 * 16);
                let step = above_horizon.map(|(a, b)| gap(*a, *b)).max().unwrap();
                assert!(step <= 2, "a step of {step} when climbing at {climb_rate} m/s");
            }
        }
    });
}

#[test]
fn fog_hides_the_clouds_and_the_horizon_until_you_climb_out() {
    on_core(|gl| {
        let foggy = SkySettings { visibility: Auto::Fixed(50.0), ..small_sky(32) };
        let faces = |sky, altitude| bake(&gl.gpu, sky, &Images::default(), at(altitude));
        let spread =
            |face: &image::RgbImage| face.pixels().map(|pixel| gap(*pixel, face[(0, 0)])).max().unwrap();
        assert!(spread(&faces(&foggy, 0.0)[Face::Py as usize]) < 20);
        let fair = small_sky(32);
        let [above, without] = [&foggy, &fair].map(|sky| faces(sky, 400.0));
        assert_eq!(above[Face::Py as usize], without[Face::Py as usize]);
        assert!(above[Face::Ny as usize][(16, 16)][0] > 180, "the fog's top is white");
    });
}

#[test]
fn visibility_is_the_distance_that_leaves_a_twentieth() {
    let light = solve(&SkySettings { visibility: Auto::Fixed(200.0), ..clear(0.3, 30.0) }, 0.0);
    assert!(((-200.0 * light.fog.extinction).exp() - 0.05).abs() < 0.001);
}

#[test]
fn a_photograph_keeps_its_colours_by_day_and_is_dark_by_night() {
    on_core(|gl| {
        let own = image::Rgba([200, 150, 120, 255]);
        let (mut sky, images) = plain_sky(image::RgbaImage::from_pixel(8, 8, own), 32);
        sky.plain = false;
        sky.layers[0].kind = crate::sky::Kind::Photo;
        let mut overhead = |elevation| {
            sky.sun.elevation = elevation;
            bake(&gl.gpu, &sky, &images, at(0.0))[Face::Py as usize][(16, 16)]
        };
        assert!(gap(overhead(35.0), image::Rgb([200, 150, 120])) <= 2);
        assert!(overhead(-40.0)[0] < 100);
    });
}

#[test]
fn every_preset_is_the_same_picture_on_opengl_2_1() {
    let folder = Folder::new();
    for preset in ["fair", "sunset", "overcast", "clear", "night", "fog"] {
        let render = format!("render --view 256x144 --size 256 --volume off --preset {preset} -o {preset}");
        folder.run(&format!("{render}.png"));
        let mut old = folder.command(&format!("{render}-old.png --gl 2.1"));
        succeeded(old.envs(LEGACY.env.iter().copied()).output().unwrap());
        let [new, old] = ["", "-old"].map(|suffix| folder.picture(&format!("{preset}{suffix}.png")));
        assert_close(&old, &new, 40.0, preset);
    }
}

#[test]
fn a_sky_with_no_layers_can_be_seen_from_100_km() {
    on_core(|gl| {
        let settings = crate::scene::Settings {
            sky: Preset::Clear.settings(),
            viewer: at(100_000.0),
            ..Default::default()
        };
        let picture = render(&gl.gpu, &settings, &Images::default(), [128, 72]);
        assert!(picture[(10, 2)].0.iter().all(|&level| level < 20), "space is {:?}", picture[(10, 2)]);
        assert!(picture[(10, 71)][2] > 100, "the Earth is {:?}", picture[(10, 71)]);
    });
}

#[test]
fn the_light_command_states_the_light_and_what_the_clouds_let_through() {
    let folder = Folder::new();
    let light =
        |flags: &str| folder.run(&format!("light --json {flags}")).parse::<serde_json::Value>().unwrap();
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let clear = light("--preset clear --sun 120,60");
    assert!((number(&clear["sun"]["azimuth"]) - 120.0).abs() < 1e-3);
    assert!((100e3..120e3).contains(&number(&clear["sun"]["lux"])), "{clear}");
    assert!((6e3..15e3).contains(&number(&clear["sky_lux"])), "{clear}");
    assert_eq!(number(&clear["sun"]["visibility"]), 1.0);
    assert_eq!(clear["ambient_sh9"].as_array().unwrap().len(), 9);
    assert!(number(&light("--preset overcast")["sun"]["visibility"]) < 0.02);
    assert!((0.05..0.4).contains(&number(&light("--preset night")["moon"]["lux"])));
    assert!(folder.run("light").contains("lux on a level surface"));
}

#[test]
fn flags_of_the_light_that_cannot_work_are_refused() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--date 2027-06-21T18:00", "with its zone"),
        ("--date 2027-02-30T18:00Z", "not a date"),
        ("--date 1492-10-12T06:00Z", "1800 to 2199"),
        ("--date 2027-06-21T18:00Z --place 91,0", "latitude must be"),
        ("--date 2027-06-21T18:00Z --place 51", "latitude and the longitude"),
        ("--date 2027-06-21T18:00Z --sun 0,10", "--sun has no effect with --date"),
        ("--place 51,0", "--place has no effect without --date"),
        ("--visibility 49", "visibility must be from 50"),
        ("--preset clear --cover 0.5", "no layers"),
        ("--preset clear --plain", "needs a layer"),
    ] {
        folder.refuses(&format!("light {flags}"), words);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_light_is_finite_and_its_tone_curve_can_be_undone(
        haze in 0.0..=1.0, elevation in -90.0..=90.0, power in -1.0..5.0_f64, fog in prop::option::of(50.0..1e4),
        colour in [0.2..1.0_f32, 0.2..1.0_f32, 0.2..1.0_f32], level in 0.01..2.0_f32,
    ) {
        let sky = SkySettings { visibility: fog.map_or(Auto::Auto, Auto::Fixed), ..clear(haze, elevation) };
        let light = solve(&sky, 10_f64.powf(power));
        prop_assert!(light.radiance.iter().all(|radiance| radiance.is_finite() && radiance.min_element() >= 0.0));
        let radiance = Vec3::from(colour) * level * light.tone.nits_per_unit;
        let undone = light.tone.radiance(light.tone.display(radiance));
        prop_assert!(undone.distance(radiance) < 0.01 * radiance.length(), "{undone} for {radiance}");
    }
}
