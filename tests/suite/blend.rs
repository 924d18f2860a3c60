//! Weather that changes.

use crate::scene::{Pace, Settings, Stage};
use crate::setting::Choice;
use crate::sky::{Auto, Colour, Date, ImageSource, Layer, Picture, Preset, Ratio, Volume};
use crate::suite::support::gl::{ReadFaces, at, bake, on_core, render_on};
use crate::suite::support::pictures::{detailed, stacked};
use crate::{Gpu, Images, Options, Sky, SkySettings, Viewer};
use image::RgbImage;

const VIEWER: Viewer = Viewer { position: glam::DVec2::new(700.0, -300.0), altitude: 20.0, time: 5000.0 };

fn small(preset: Preset, volume: Volume) -> SkySettings {
    SkySettings { size: Auto::Fixed(24), volume, ..preset.settings() }
}

fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>() / a.len() as f64
}

fn shown(sky: &mut Sky, share: f64) -> RgbImage {
    sky.set_blend(share).unwrap();
    sky.redraw(&VIEWER).unwrap();
    stacked(&sky.read_faces())
}

/// A pop is a step that does not shrink with the share. So the steepest is halved until it is tiny.
fn assert_no_pop(gpu: &Gpu, from: &SkySettings, to: &SkySettings, images: &Images, what: &str) {
    let mut sky = Sky::new(gpu, from, images, Options::default()).unwrap();
    let before = shown(&mut sky, 0.0);
    sky.blend_to(to, images).unwrap();
    assert!(difference(&before, &shown(&mut sky, 0.0)) < 0.1, "{what} pops as it begins");
    const LAST: f64 = 0.9999;
    let mut span = [0.0, LAST];
    let mut steepest = 0.0;
    for steps in [16, 8, 8] {
        let shares: Vec<f64> = (0..=steps)
            .map(|step| span[0] + (span[1] - span[0]) * f64::from(step) / f64::from(steps))
            .collect();
        let pictures: Vec<_> = shares.iter().map(|&share| shown(&mut sky, share)).collect();
        let changes = pictures.windows(2).map(|pair| difference(&pair[0], &pair[1]));
        let (index, change) = changes.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        span = [shares[index], shares[index + 1]];
        steepest = change;
    }
    eprintln!("{what}: {steepest:.2} at {span:.4?}");
    assert!(steepest < 1.5, "{what} changes by {steepest} at {span:?}");
    let nearly = shown(&mut sky, LAST);
    let after = shown(&mut sky, 1.0);
    assert!(difference(&nearly, &after) < 0.3, "{what} pops as it ends");
    assert!(!sky.is_blending() && after == stacked(&bake(gpu, to, images, VIEWER)), "{what} ends elsewhere");
}

#[test]
fn each_preset_changes_into_the_next_with_no_pop() {
    on_core(|gl| {
        let lit: Vec<_> = Preset::NAMED.iter().filter(|(preset, _)| *preset != Preset::Paper).collect();
        for (index, &&(from, name)) in lit.iter().enumerate() {
            let (to, next) = lit[(index + 1) % lit.len()];
            let volume = if index % 2 == 0 { Volume::On } else { Volume::Off };
            assert_no_pop(
                &gl.gpu,
                &small(from, volume),
                &small(*to, volume),
                &Images::default(),
                &format!("{name} to {next}"),
            );
        }
    });
}

#[test]
fn so_do_skies_that_share_nothing() {
    on_core(|gl| {
        let mut images = Images::default();
        images.insert("photo", Picture::new(detailed(64, 64)));
        let layers = |lowest: f64| {
            (0..4)
                .map(|index| Layer {
                    height: lowest + 900.0 * f64::from(index),
                    tile: 4.0 * lowest,
                    ..Layer::default()
                })
                .collect()
        };
        let from = SkySettings {
            layers: layers(800.0),
            ratio: Ratio::Fixed(1.02),
            ..small(Preset::Fair, Volume::Off)
        };
        let mut to = SkySettings {
            layers: layers(3000.0),
            date: Auto::Fixed(Date(1_805_557_200.0)),
            fill: Auto::Fixed(Colour([200, 40, 40])),
            exposure: 1.0,
            ..small(Preset::Fog, Volume::Off)
        };
        to.layers[3].image = ImageSource::File("photo".into());
        assert_no_pop(&gl.gpu, &from, &to, &images, "four layers to four others");
    });
}

#[test]
fn clouds_thin_from_their_edges_and_keep_solid_cores() {
    on_core(|gl| {
        let mut from = small(Preset::Fair, Volume::Off);
        from.layers.truncate(1);
        let mut sky = Sky::new(&gl.gpu, &from, &Images::default(), Options::default()).unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        sky.blend_to(&SkySettings { layers: Vec::new(), ..from }, &Images::default()).unwrap();
        let [whole, half, gone] = [0.0, 0.5, 0.9999].map(|share| {
            sky.set_blend(share).unwrap();
            sky.update(&at(0.0, 0.0)).unwrap();
            let places = (0..4000).map(|step| glam::DVec3::new(173.0 * f64::from(step), 0.0, 0.0));
            places.map(|point| sky.sun_visibility(point).unwrap()).collect::<Vec<_>>()
        });
        let solid = |left: &[f32]| left.iter().filter(|&&left| left < 0.05).count();
        // Faded by half, none would be solid.
        assert!(
            solid(&half) > 20 && 2 * solid(&half) < solid(&whole),
            "{} of {}",
            solid(&half),
            solid(&whole)
        );
        assert!(whole.iter().zip(&half).all(|(before, now)| now >= before), "they thin where they are");
        assert!(gone.iter().all(|&left| left == 1.0));
    });
}

#[test]
fn a_blend_can_be_cut_short_by_another_and_outlasts_the_hosts_images() {
    on_core(|gl| {
        let mut images = Images::default();
        images.insert("photo", Picture::new(detailed(64, 64)));
        let mut from = small(Preset::Night, Volume::Off);
        from.layers[1].image = ImageSource::File("photo".into());
        let mut sky = Sky::new(&gl.gpu, &from, &images, Options::default()).unwrap();
        sky.update(&VIEWER).unwrap();
        let none = Images::default();
        let overcast = small(Preset::Overcast, Volume::Off);
        sky.blend_to(&overcast, &none).unwrap();
        let partway = shown(&mut sky, 0.4);
        sky.configure(&overcast, &none, Options::default()).unwrap();
        assert!(sky.is_blending() && sky.set_blend(f64::NAN).is_err());
        sky.blend_to(&small(Preset::Clear, Volume::Off), &none).unwrap();
        assert!(difference(&partway, &shown(&mut sky, 0.0)) < 0.1);
        sky.configure(&overcast, &none, Options::default()).unwrap();
        assert!(!sky.is_blending());
    });
}

#[test]
fn a_window_comes_to_a_preset_gradually_and_to_a_slider_at_once() {
    on_core(|gl| {
        let mut settings = Settings { sky: small(Preset::Fair, Volume::Off), ..Settings::default() };
        let mut stage = Stage::new(&gl.gpu, Pace::Live).unwrap();
        let draw = |stage: &mut Stage, settings: &Settings| {
            render_on(stage, &gl.gpu, settings, &Images::default(), [64, 36])
        };
        let fair = draw(&mut stage, &settings);
        stage.blend_next_change();
        Preset::Night.apply(&mut settings.sky);
        assert!(difference(&draw(&mut stage, &settings), &fair) < 0.1 && stage.is_blending());
        settings.sky.haze = 0.2;
        assert!(difference(&draw(&mut stage, &settings), &fair) > 30.0 && !stage.is_blending());
    });
}
