//! Plans and the schedule, with no OpenGL.

use super::support::seeded;
use crate::images::{Form, Summary};
use crate::mapping::{Mapping, Planet, Ray, Side};
use crate::sky::plan::{Look, Plan};
use crate::sky::schedule::{Schedule, Work};
use crate::sky::{Auto, Layer, Paint, SkySettings, Viewer};
use glam::{DVec2, Vec4};
use proptest::prelude::*;

const SPARSE: Summary = Summary {
    id: 1,
    form: Form::Relief { mask: false },
    size: [256; 2],
    aspect: 1.0,
    copies: 1.0,
    thickest: 1.0,
    mean: Vec4::splat(0.3),
    air: crate::images::Air { paling: glam::Vec3::ZERO, glow: 0.0, sun_fall: 0.0 },
};

fn plan(sky: &SkySettings, viewer: Viewer) -> Plan {
    Plan::new(sky, Paint::Clouds, sky.drawn_layers().iter().map(|_| SPARSE), &viewer)
}

fn at_altitude(altitude: f64) -> Viewer {
    Viewer { altitude, ..Viewer::default() }
}

#[test]
fn sheets_come_farthest_first_each_from_its_side() {
    use Side::{Above, Below};
    let layers =
        [3000.0, 1000.0, 9000.0, 5000.0].map(|height| Layer { height, thickness: 0.0, ..Layer::default() });
    let sky = SkySettings { layers: layers.into(), ..SkySettings::default() };
    for (altitude, wanted) in [
        (0.0, [(2, Below), (3, Below), (0, Below), (1, Below)]),
        (2000.0, [(2, Below), (3, Below), (0, Below), (1, Above)]),
        (4000.0, [(2, Below), (3, Below), (1, Above), (0, Above)]),
        (20_000.0, [(1, Above), (0, Above), (3, Above), (2, Above)]),
    ] {
        let plan = plan(&sky, at_altitude(altitude));
        assert!(plan.sheets.iter().map(|sheet| (sheet.layer, sheet.side)).eq(wanted), "{altitude}: {plan:?}");
        assert!(plan.sheets.iter().all(|sheet| sheet.mesh.is_some() == (sheet.side == Below)));
    }
}

#[test]
fn a_plain_sky_is_one_sheet_and_more_cover_is_more_copies() {
    let mut sky = SkySettings::default();
    for (cover, copies) in [(0.2, 1), (0.5, 1), (0.6, 2), (0.8, 3), (1.0, 3)] {
        sky.layers[0].cover = cover;
        assert_eq!(
            plan(&sky, Viewer::default()).sheets.iter().filter(|sheet| sheet.layer == 0).count(),
            copies
        );
    }
    sky.plain = true;
    let flat = Summary { form: Form::Flat, ..SPARSE };
    let plain = Plan::new(&sky, Paint::Clouds, [flat].into_iter(), &Viewer::default());
    assert!(plain.sheets.len() == 1 && matches!(plain.look, Look::Plain { .. }));
}

/// Brings `schedule` up to date for faces of 512, and returns what that took.
fn update(schedule: &mut Schedule, plan: Plan) -> Option<Work> {
    let work = schedule.due(&plan, 512)?;
    schedule.record(plan, work, |_| Ok::<_, ()>(())).unwrap();
    Some(work)
}

#[test]
fn only_what_is_stale_is_drawn_again() {
    let mut sky = SkySettings::default();
    let mut schedule = Schedule::default();
    let away = Viewer { position: DVec2::X * 50.0, ..Viewer::default() };
    assert_eq!(update(&mut schedule, plan(&sky, Viewer::default())), Some(Work::Everything));
    assert_eq!(update(&mut schedule, plan(&sky, at_altitude(0.01))), None);
    assert_eq!(update(&mut schedule, plan(&sky, away)), Some(Work::Clouds));
    sky.layers[1].opacity = 0.6;
    assert_eq!(update(&mut schedule, plan(&sky, away)), Some(Work::Clouds));
    sky.haze = 0.31;
    assert_eq!(update(&mut schedule, plan(&sky, away)), Some(Work::Everything));
    assert!(schedule.record(plan(&sky, away), Work::Clouds, |_| Err(())).is_err());
    assert_eq!(update(&mut schedule, plan(&sky, away)), Some(Work::Everything));
}

#[test]
fn a_sun_at_the_pace_of_life_relights_few_frames_but_is_never_left_behind() {
    let mut sky = SkySettings::default();
    let mut schedule = Schedule::default();
    let mut relit = 0;
    for frame in 0..3600 {
        sky.sun.elevation += 15.0 / 3600.0 / 60.0;
        // Travel redraws the clouds on every frame, which must not hide the sun's steps from the schedule.
        let viewer = Viewer { position: DVec2::X * f64::from(frame), ..Viewer::default() };
        relit += u32::from(update(&mut schedule, plan(&sky, viewer)) == Some(Work::Everything));
    }
    assert!((12..30).contains(&relit), "{relit}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_ray_meets_a_shell_from_either_side(
        power in 3.0..7.0_f64, height in 50.0..20_000.0_f64, altitude in -500.0..100_000.0_f64, rise in -1.0..1.0_f64,
    ) {
        let planet = Planet { radius: 10_f64.powf(power) };
        let from_centre = |distance: f64| {
            DVec2::new(distance * (1.0 - rise * rise).sqrt(), planet.radius + altitude + distance * rise).length()
        };
        let nearest = from_centre((-(planet.radius + altitude) * rise).max(0.0)) - planet.radius;
        let distance = planet.distance_to(Ray { altitude, rise }, height);
        prop_assert_eq!(distance.is_some(), nearest < height);
        if let Some(distance) = distance {
            prop_assert!((from_centre(distance) - planet.radius - height).abs() < 1e-6);
            prop_assert_eq!(from_centre(distance / 2.0) - planet.radius < height, altitude < height);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_mesh_that_is_kept_through_a_climb_is_nearly_as_good_as_a_new_one(
        power in -3.0..0.0_f64, density in 1..12_u32, start in 0.0..1800.0, way in prop::sample::select(vec![-0.5, 0.5]),
    ) {
        let sky = SkySettings { ratio: crate::sky::Ratio::Fixed(1.0 + 10_f64.powf(power)), density: Auto::Fixed(density), ..SkySettings::default() };
        let choice = |step: u32| sky.mesh_choice(&sky.layers[0], start + way * f64::from(step));
        let last = (0..).take_while(|&step| choice(0).stretch_to(choice(step)).is_some()).last().unwrap();
        let stretch = choice(0).stretch_to(choice(last)).unwrap();
        let mut mesh = choice(0).build();
        for keypoint in &mut mesh.keypoints {
            keypoint.ground *= stretch;
            keypoint.position = keypoint.ground.extend(keypoint.position.z);
        }
        let fitted = choice(0).build().error(choice(0).shell).max_deg;
        prop_assert!(mesh.error(choice(last).shell).max_deg <= 1.05 * fitted + 0.005);
        let paper = |step| crate::sky::MeshChoice { mapping: Mapping::Paper, ..choice(step) };
        prop_assert_eq!(paper(0).stretch_to(paper(300)), Some(1.0));
    }
}
