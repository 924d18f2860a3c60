//! The almanac, the moon and the stars.

use crate::light::{Heavens, stars};
use crate::scene::{Camera, Settings};
use crate::sky::{Auto, Date, Place, Preset, compass_direction};
use crate::suite::support::gl::{self, on_each, render};
use crate::{Gpu, Images, SkySettings};
use glam::Vec3;
use image::RgbImage;

/// A date and a place; the azimuth and elevation of the sun, the moon and Sirius; and the moon's lit fraction.
type Entry = (&'static str, [f64; 2], [[f64; 2]; 3], f32);

/// By PyEphem, with no refraction.
#[rustfmt::skip]
const ALMANAC: [Entry; 7] = [
    ("1950-01-01T12:00:00Z", [51.5, -0.1], [[179.075, 15.461], [31.789, -7.719], [359.541, -55.143]], 0.92),
    ("1969-07-20T20:17:40Z", [29.56, -95.09], [[256.725, 63.386], [125.621, 38.834], [230.638, 25.390]], 0.33),
    ("2000-01-21T04:44:00Z", [-33.86, 151.2], [[281.322, 52.516], [101.725, -52.951], [120.855, -13.176]], 1.00),
    ("2027-06-21T18:00:00Z", [69.65, 18.96], [[295.304, 15.760], [84.822, -25.406], [270.631, -18.141]], 0.93),
    ("2027-08-02T10:07:00Z", [25.69, 32.64], [[198.774, 81.653], [198.689, 81.652], [221.177, 36.435]], 0.00),
    ("2064-11-05T23:30:00Z", [-77.85, 166.67], [[18.202, 27.733], [336.102, 15.519], [253.627, 13.698]], 0.12),
    ("2100-12-31T06:00:00Z", [1.29, 103.85], [[206.954, 62.462], [196.748, 60.378], [145.332, -70.917]], 0.00),
];

fn sirius(heavens: &Heavens) -> Vec3 {
    heavens.stars * stars::catalogue().next().unwrap().direction
}

#[test]
fn the_sun_the_moon_and_sirius_are_where_an_almanac_has_them() {
    for (date, place, wanted, lit) in ALMANAC {
        let heavens = Heavens::at(date.parse::<Date>().unwrap().0, place);
        let got = [heavens.sun, heavens.moon, sirius(&heavens)];
        let errors = [0, 1, 2].map(|body| {
            let [azimuth, elevation] = wanted[body];
            got[body].as_dvec3().distance(compass_direction(azimuth, elevation)).to_degrees()
        });
        eprintln!("{date}: {errors:.3?}");
        assert!(errors[0] < 0.02 && errors[1] < 0.05 && errors[2] < 0.05, "{errors:?}");
        assert!((heavens.lit_fraction() - lit).abs() < 0.01, "{date}");
    }
}

#[test]
fn the_clock_runs_with_the_viewers_time_in_any_zone() {
    let sky =
        |date: &str| SkySettings { date: date.parse().unwrap(), clock_rate: 60.0, ..SkySettings::default() };
    assert_eq!(sky("2027-06-21T18:00:00Z").heavens(120.0), sky("2027-06-21 22:00+02:00").heavens(0.0));
}

/// A cloudless view toward what `pick` chooses, from London at `date`.
fn looking_at(date: &str, fov: f64, pick: fn(&Heavens) -> Vec3) -> Settings {
    let place = Place { latitude: 51.5, longitude: -0.1 };
    let sky =
        SkySettings { date: date.parse().unwrap(), place, size: Auto::Fixed(64), ..Preset::Clear.settings() };
    let toward = pick(&sky.heavens(0.0)).as_dvec3();
    let camera =
        Camera { yaw: toward.x.atan2(toward.y).to_degrees(), pitch: toward.z.asin().to_degrees(), fov };
    Settings { sky, camera, objects: Vec::new(), ..Settings::default() }
}

fn picture(gpu: &Gpu, settings: &Settings) -> RgbImage {
    render(gpu, settings, &Images::default(), [201, 201])
}

#[test]
fn a_star_is_a_sharp_point_however_coarse_the_cube_and_hides_behind_cloud() {
    on_each(&gl::ALL, |gl| {
        let mut settings = looking_at("2027-01-07T00:00:00Z", 20.0, sirius);
        let contrast =
            |picture: RgbImage| i32::from(picture[(100, 100)][1]) - i32::from(picture[(104, 100)][1]);
        assert!(contrast(picture(&gl.gpu, &settings)) > 120);
        settings.sky.layers = Preset::Overcast.settings().layers;
        assert!(contrast(picture(&gl.gpu, &settings)) < 6);
    });
}

#[test]
fn the_first_quarter_is_lit_on_its_western_side() {
    on_each(&gl::ALL, |gl| {
        let picture = picture(&gl.gpu, &looking_at("2027-01-15T18:00:00Z", 20.0, |heavens| heavens.moon));
        let [east, west] = [95, 105].map(|x| picture[(x, 100)][1]);
        assert!(west > 200 && west - east > 60, "{east} and {west}");
    });
}

#[test]
fn a_full_moon_lights_the_sky_and_a_baked_night_has_stars() {
    gl::on_core(|gl| {
        let baked = |date| {
            let settings = SkySettings { size: Auto::Fixed(512), ..looking_at(date, 20.0, sirius).sky };
            let mut sky =
                crate::Sky::new(&gl.gpu, &settings, &Images::default(), Default::default()).unwrap();
            sky.update(&Default::default()).unwrap();
            sky
        };
        let [new, full] = ["2027-01-07T00:00:00Z", "2027-01-22T00:00:00Z"].map(baked);
        assert!(full.light().sky_lux > 10.0 * new.light().sky_lux);
        let top = crate::mapping::to_srgb(new.read().face(crate::mapping::Face::Py));
        let stands_out = |x, y| top[(x, y)][1] > top[(x + 3, y)][1].saturating_add(25);
        let bright = (0..500 * 512).filter(|index| stands_out(index / 512, index % 512)).count();
        assert!((200..4000).contains(&bright), "{bright}");
    });
}
