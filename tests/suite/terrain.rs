//! What a host lights, fogs and shadows its ground with.

use crate::gl::Precision;
use crate::light::atmosphere::Atmosphere;
use crate::light::luminance;
use crate::mapping::{Face, Planet};
use crate::sky::{Auto, Axes, Preset, Sun, Terrain, Volume};
use crate::suite::support::gl::{self, at, on_core, on_each, small_sky};
use crate::suite::support::host::{Screen, colour_at, cover, per_pixel};
use crate::{Images, Options, Sky, SkySettings, Viewer};
use glam::{DVec2, DVec3, Vec3};

/// For a picture whose rows go from the horizon's `rise` down by `span`, toward the north: the `point` of the sea.
fn sea_point(altitude: f64, span: f64) -> String {
    let horizon = Planet::EARTH.horizon_rise(altitude);
    format!(
        "float rise = {horizon:.8} - {span:.8} * (0.5 - 0.5 * clip.y);
         float distance = {:.4} / (sqrt(rise * rise - {:.10}) - rise);
         vec3 point = vec3(0.0, sqrt(1.0 - rise * rise), rise) * distance;",
        2.0 * altitude,
        horizon * horizon
    )
}

#[test]
fn the_air_in_the_shader_is_that_of_the_sky() {
    on_core(|gl| {
        const ROWS: u32 = 16;
        const SPAN: f64 = 0.4;
        let screen = Screen::new(&gl.gpu, [1, ROWS], Precision::Half);
        for (haze, elevation) in [(0.1, 50.0), (0.5, 20.0), (0.3, 4.0)] {
            let atmosphere = Atmosphere::new(haze as f32);
            let sun = Sun { azimuth: 60.0, elevation };
            let settings = SkySettings { haze, sun, layers: Vec::new(), ..small_sky(8) };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), Options::default()).unwrap();
            for altitude in [100.0, 1000.0, 10_000.0, 100_000.0] {
                sky.update(&Viewer { altitude, ..at(0.0, 0.0) }).unwrap();
                let inputs = sky.shader_inputs(&Terrain::default()).unwrap();
                let body = "vec3 through = skycube_transmittance(point, 0.0);
                    gl_FragColor = vec4(skycube_aerial(vec3(0.3), skycube_lookup(point), through), 1.0);";
                cover(&gl.gpu, &screen, per_pixel(&gl.gpu, &(sea_point(altitude, SPAN) + body)), &inputs);
                let picture = screen.read();
                let errors = (0..ROWS).map(|row| {
                    let down = SPAN * (1.0 - (f64::from(row) + 0.5) / f64::from(ROWS));
                    let ring = atmosphere
                        .ring(altitude as f32, (Planet::EARTH.horizon_rise(altitude) - down) as f32);
                    let air =
                        ring.radiance(sun.direction().z as f32, 0.5) * 133_000.0 / sky.light().nits_per_unit;
                    let wanted = 0.3 * ring.transmittance() + air;
                    colour_at(&picture, 0, row).distance(wanted) / wanted.length()
                });
                let worst = errors.fold(0.0, f32::max);
                eprintln!("haze {haze}, sun {elevation}°, {altitude} m: {:.1}%", 100.0 * worst);
                assert!(worst < 0.1, "haze {haze} from {altitude} m: {worst}");
            }
        }
    });
}

#[test]
fn terrain_meets_the_sky_at_the_end_of_its_reach_and_lies_under_the_clouds() {
    on_each(&gl::ALL, |gl| {
        let screen = Screen::new(&gl.gpu, [2, 64], Precision::Byte);
        // The left column is black ground, from 5% of its reach to all of it, and the right is the sky that way.
        let program = per_pixel(
            &gl.gpu,
            "vec3 point = skycube_curved(vec3(0.0, -SKYCUBE_EYE_ALTITUDE, -1e5 * (0.53 + 0.48 * clip.y)));
             vec3 lookup = skycube_lookup(point);
             vec3 light = skycube_aerial(vec3(0.0), lookup, skycube_transmittance(point, 0.0));
             vec3 ground = skycube_veiled(skycube_display(light), lookup, skycube_veil(point, 0.0));
             gl_FragColor = vec4(clip.x < 0.0 ? ground : textureCube(skycube_sky, lookup).rgb, 1.0);",
        );
        let gaps = |preset: Preset, altitude| {
            let settings = SkySettings { size: Auto::Fixed(128), volume: Volume::Off, ..preset.settings() };
            let options = Options { axes: Axes::YUp, ..Options::default() };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), options).unwrap();
            sky.update(&Viewer { altitude, ..at(0.0, 0.0) }).unwrap();
            cover(&gl.gpu, &screen, program, &sky.shader_inputs(&Terrain::default()).unwrap());
            let picture = screen.read();
            [0, 63].map(|row| {
                255.0 * (colour_at(&picture, 0, row) - colour_at(&picture, 1, row)).abs().max_element()
            })
        };
        for altitude in [5.0, 800.0, 12_000.0, 90_000.0] {
            let [near, far] = gaps(Preset::Clear, altitude);
            assert!(near > 5.0 && far < 1.5, "from {altitude} m: {near} and {far}");
        }
        for (preset, altitude) in [(Preset::Fog, 20.0), (Preset::Fog, 900.0), (Preset::Overcast, 5000.0)] {
            let [near, _] = gaps(preset, altitude);
            assert!(near < 5.0, "{preset:?} from {altitude} m: {near}");
        }
    });
}

#[test]
fn the_shadow_map_agrees_with_the_suns_visibility_through_travel_and_wind() {
    on_each(&gl::ALL, |gl| {
        let can_raise = gl.gpu.caps().has(crate::gl::Feature::Volume);
        let screen = Screen::new(&gl.gpu, [24; 2], Precision::Byte);
        // A slope, from 1,000 m below the eye at its west side to 200 m below at its east.
        let place = |clip: DVec2| DVec3::new(3000.0 * clip.x, 3000.0 * clip.y, 400.0 * clip.x - 600.0);
        let program = per_pixel(
            &gl.gpu,
            "vec3 point = vec3(3000.0 * clip.x, 400.0 * clip.x - 600.0, -3000.0 * clip.y);
             gl_FragColor = vec4(skycube_shadow(skycube_shadow_place(point)));",
        );
        for volume in [Volume::Off, Volume::On].into_iter().take(1 + usize::from(can_raise)) {
            let options = Options { axes: Axes::YUp, ..Options::default() };
            let mut sky =
                Sky::new(&gl.gpu, &SkySettings { volume, ..small_sky(8) }, &Images::default(), options)
                    .unwrap();
            let terrain = Terrain { shadow_width: 12_000.0, shadow_size: 1024, ..Terrain::default() };
            for (east, time) in [(4e9, 0.0), (4e9 + 150.0, 0.3), (4e9 + 150.0, 200.0)] {
                let viewer = Viewer { altitude: 1000.0, time, ..at(east, 0.0) };
                sky.update(&viewer).unwrap();
                cover(&gl.gpu, &screen, program, &sky.shader_inputs(&terrain).unwrap());
                let picture = screen.read();
                let pairs: Vec<[f32; 2]> = picture
                    .enumerate_pixels()
                    .map(|(x, y, pixel)| {
                        let offset = place((DVec2::new(x.into(), y.into()) + 0.5) / 12.0 - 1.0);
                        [
                            pixel[0],
                            sky.sun_visibility(viewer.position.extend(viewer.altitude) + offset).unwrap(),
                        ]
                    })
                    .collect();
                let mean =
                    |value: fn(&[f32; 2]) -> f32| pairs.iter().map(value).sum::<f32>() / pairs.len() as f32;
                let error = mean(|[drawn, asked]| (drawn - asked).abs());
                eprintln!("{volume:?} on {}: {error:.3}", gl.kind.name);
                assert!(
                    error < 0.03 && (0.3..0.9).contains(&mean(|pair| pair[1])),
                    "{volume:?} at {time} s: {error}"
                );
            }
        }
    });
}

#[test]
fn the_ambient_light_is_what_a_matt_surface_gets_from_the_cube_map() {
    on_core(|gl| {
        let normals = Face::ALL.map(|face| face.basis().z_axis);
        for (preset, volume, altitude) in
            [Preset::Fair, Preset::Sunset, Preset::Overcast].into_iter().flat_map(|preset| {
                [
                    (preset, Volume::Off, 0.0),
                    (preset, Volume::On, 0.0),
                    (preset, Volume::On, 5000.0),
                    (preset, Volume::Off, 5000.0),
                ]
            })
        {
            let settings = SkySettings {
                size: Auto::Fixed(if volume == Volume::On { 256 } else { 768 }),
                volume,
                ..preset.settings()
            };
            let options = Options { half_float: true, axes: Axes::YUp, ..Options::default() };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), options).unwrap();
            sky.update(&Viewer { altitude, ..at(0.0, 0.0) }).unwrap();
            let inputs =
                sky.shader_inputs(&Terrain { altitude, shadow_size: 16, ..Terrain::default() }).unwrap();
            let cube = sky.read();
            let screen = Screen::new(&gl.gpu, [1; 2], Precision::Half);
            let pairs = normals.map(|normal| {
                let DVec3 { x, y, z } = normal;
                let body =
                    format!("gl_FragColor = vec4(skycube_ambient(vec3({x:.1}, {z:.1}, {:.1})), 1.0);", -y);
                cover(&gl.gpu, &screen, per_pixel(&gl.gpu, &body), &inputs);
                let wanted = super::hdr::integral(&cube, |direction| direction.dot(normal).max(0.0))
                    / std::f64::consts::PI;
                [luminance(colour_at(&screen.read(), 0, 0)), wanted as f32]
            });
            let brightest = pairs.iter().map(|pair| pair[1]).fold(0.0, f32::max);
            let errors = pairs.map(|[got, wanted]| (got - wanted) / brightest);
            eprintln!("{preset:?} {volume:?} {altitude}: {errors:.3?}");
            assert!(errors.iter().all(|error| error.abs() < 0.1), "{preset:?} {volume:?} from {altitude} m");
        }
    });
}

#[test]
fn a_point_is_in_cloud_where_a_viewer_there_sees_only_cloud() {
    on_core(|gl| {
        for volume in [Volume::Off, Volume::On] {
            let settings = SkySettings { volume, ..small_sky(8) };
            let mut sky = Sky::new(&gl.gpu, &settings, &Images::default(), Options::default()).unwrap();
            sky.update(&at(0.0, 0.0)).unwrap();
            let points = (0..600).map(|step| DVec3::new(40.0 * f64::from(step), 0.0, 2200.0));
            let depths: Vec<_> = points.map(|point| (point, sky.cloud_depth(point).unwrap())).collect();
            assert!(depths.iter().all(|(point, _)| sky.cloud_depth(point.with_z(1500.0)) == Ok(0.0)));
            // The middle of a run of five is well away from any edge.
            let middle_of = |wanted: fn(f32) -> bool| {
                depths.windows(5).find(|run| run.iter().all(|at| wanted(at.1))).unwrap()[2].0
            };
            let [inside, outside] =
                [middle_of(|depth| depth > 0.97), middle_of(|depth| depth == 0.0)].map(|point| {
                    sky.update(&Viewer { altitude: point.z, ..at(point.x, point.y) }).unwrap();
                    let cube = sky.read();
                    let blueness = |face: Face| {
                        Vec3::from(cube.face(face)[(4, 4)].0).map(f32::ln).dot(Vec3::new(-1.0, 0.0, 1.0))
                    };
                    Face::ALL.map(blueness).into_iter().fold(0.0, f32::max)
                });
            assert!(inside < 0.5 && outside > 1.0, "{volume:?}: {inside} and {outside}");
        }
    });
}

#[test]
fn the_shadows_on_the_cube_maps_sea_are_not_taken_for_clouds() {
    on_core(|gl| {
        let mut sky = Sky::new(&gl.gpu, &small_sky(64), &Images::default(), Options::default()).unwrap();
        sky.update(&Viewer { altitude: 1500.0, ..at(0.0, 0.0) }).unwrap();
        let screen = Screen::new(&gl.gpu, [32; 2], Precision::Byte);
        let body = "gl_FragColor = vec4(skycube_veiled(vec3(0.0), vec3(clip.x, -0.5, clip.y), vec2(1.0, 0.0)), 0.0);";
        cover(&gl.gpu, &screen, per_pixel(&gl.gpu, body), &sky.shader_inputs(&Terrain::default()).unwrap());
        assert!(screen.read().iter().all(|&value| value < 0.01));
    });
}
