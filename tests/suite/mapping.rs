//! The maths, with no OpenGL.

use crate::mapping::{Face, Mapping, Mesh, PAPER_RATIO, PaperGrid, Planet, Shell, keypoint_budget};
use crate::suite::support::{reference, seeded};
use glam::{DVec2, DVec3};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::f64::consts::TAU;

fn shell_of(ratio: f64) -> Shell {
    Planet::under(1.0, ratio).shell(1.0, 0.0)
}

fn max_error(mapping: Mapping, ratio: f64, density: u32) -> f64 {
    let shell = shell_of(ratio);
    mapping.mesh(shell, density, PaperGrid::default()).error(shell).max_deg
}

#[test]
fn the_shell_gives_the_known_answers() {
    let third = 1.0 / 3.0;
    for (p, ground) in [
        ([0.0, 0.0, 1.0], [0.0, 0.0]),
        ([1.0, 0.0, 1.0], [0.99193443, 0.0]),
        ([1.0, 1.0, 1.0], [0.98412098, 0.98412098]),
        ([1.0, 0.0, third], [2.80624906, 0.0]),
        ([1.0, 0.0, 0.0], [11.0, 0.0]),
        ([1.0, 0.0, -third], [38.80624906, 0.0]),
        ([1.0, 1.0, -third], [21.60078122, 21.60078122]),
    ] {
        let got = shell_of(PAPER_RATIO).ground(p.into());
        assert!(got.abs_diff_eq(ground.into(), 1e-8), "{p:?} gave {got}");
    }
}

#[test]
fn the_papers_mesh_has_its_known_size_and_error() {
    let shell = shell_of(PAPER_RATIO);
    for (density, keypoints, max, rms) in
        [(2, 25, 23.1, 7.53), (4, 89, 9.17, 2.40), (8, 337, 2.99, 0.640), (16, 1313, 0.824, 0.163)]
    {
        let mesh = Mapping::Paper.mesh(shell, density, PaperGrid::default());
        assert_eq!((mesh.keypoints.len(), mesh.triangles.len() as u32), (keypoints, 10 * density * density));
        let error = mesh.error(shell);
        assert!(
            (error.max_deg / max - 1.0).abs() < 0.01 && (error.rms_deg / rms - 1.0).abs() < 0.01,
            "{density}: {error:?}"
        );
    }
}

#[test]
fn the_adaptive_mesh_reaches_its_targets() {
    for (density, target) in [(2, 0.45), (4, 0.10), (8, 0.025), (16, 0.007)] {
        assert!(max_error(Mapping::Adaptive, PAPER_RATIO, density) <= target, "at density {density}");
    }
    for (ratio, gain) in [(PAPER_RATIO, 40.0), (9.0 / 8.0, 6.0), (1.002, 100.0)] {
        assert!(
            max_error(Mapping::Paper, ratio, 2) >= gain * max_error(Mapping::Adaptive, ratio, 2),
            "at ratio {ratio}"
        );
    }
}

#[test]
fn error_falls_as_density_rises() {
    for ratio in [1.001, PAPER_RATIO, 9.0 / 8.0, 2.0] {
        let errors: Vec<_> = (1..=32)
            .chain([64, 127, 128])
            .map(|density| max_error(Mapping::Adaptive, ratio, density))
            .collect();
        assert!(errors.is_sorted_by(|a, b| a > b), "at ratio {ratio}: {errors:?}");
    }
}

/// Edges that only one triangle has. It fails if two triangles overlap along one, or run it the same way.
fn rim(mesh: &Mesh) -> Vec<[DVec3; 2]> {
    let edges: Vec<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    let all: HashSet<_> = edges.iter().copied().collect();
    assert_eq!(all.len(), edges.len());
    edges
        .iter()
        .filter(|[a, b]| !all.contains(&[*b, *a]))
        .map(|edge| edge.map(|i| mesh.keypoints[i as usize].position))
        .collect()
}

fn solid_angle([a, b, c]: [DVec3; 3]) -> f64 {
    2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
}

fn direction() -> impl Strategy<Value = DVec3> {
    [-1.0..1.0, -1.0..1.0, -1.0..1.0].prop_map(DVec3::from).prop_filter("too short", |p| p.length() > 0.01)
}

/// From 1.001 to 2, evenly in the logarithm of R/r − 1.
fn ratio() -> impl Strategy<Value = f64> {
    (-3.0..=0.0_f64).prop_map(|power| 1.0 + 10_f64.powf(power))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_hit_lies_on_the_shell_and_on_the_ray(p in direction(), ratio in ratio()) {
        let shell = shell_of(ratio);
let hit = shell.hit(p);
let r = shell.depth();
        prop_assert!(((hit + DVec3::Z * r).length() / (r + 1.0) - 1.0).abs() < 1e-12);
        prop_assert!(hit.normalize().distance(p.normalize()) < 1e-12);
        prop_assert!(p.z < 0.0 || shell.lift(hit.truncate()).distance(hit) < 1e-9);
    }

    #[test]
    fn faces_follow_the_opengl_convention(index in 0..6_usize, s in -0.999..0.999, t in -0.999..0.999) {
let face = Face::ALL[index];
let at = DVec2::new(s, t);
        prop_assert_eq!(face.direction(at), reference::face_direction(index, s, t));
        let found = Face::locate(face.direction(at) * 3.0);
        prop_assert!(found.0 == face && found.1.distance(at) < 1e-12);
    }

    #[test]
    fn neighbouring_faces_share_their_edge_keypoints(density in 1..20_u32) {
        let mesh = Mapping::Paper.mesh(shell_of(PAPER_RATIO), density, PaperGrid::default());
        let keypoints = |face| mesh.triangles_on(face, 1.0).flatten().collect::<BTreeSet<_>>();
        for (side, next) in Face::SIDES.into_iter().zip(Face::SIDES.into_iter().cycle().skip(1)) {
            for neighbour in [next, Face::Py] {
                prop_assert_eq!(keypoints(side).intersection(&keypoints(neighbour)).count() as u32, density + 1);
            }
        }
        prop_assert_eq!(mesh.keypoints.len(), keypoint_budget(density));
        prop_assert!(rim(&mesh).as_flattened().iter().all(|end| (end.z + 1.0 / 3.0).abs() < 1e-12));
    }

    #[test]
    fn the_adaptive_mesh_covers_the_sky_once_within_its_budget(
        ratio in ratio(), density in 1..24_u32, height in 0.1..10.0, climbed in 0.0..0.999,
    ) {
        let mesh = Mapping::Adaptive.mesh(Planet::under(1.0, ratio).shell(height, height * climbed), density, PaperGrid::default());
        prop_assert!(mesh.keypoints.len() <= keypoint_budget(density));
        prop_assert!(rim(&mesh).as_flattened().iter().all(|end| end.z == 0.0), "a crack or a T-junction");
        let angles: Vec<_> = mesh.triangles.iter().map(|&t| solid_angle(mesh.corners(t).map(|k| k.position.normalize()))).collect();
        prop_assert!(angles.iter().all(|&angle| angle > 0.0), "a folded triangle");
        prop_assert!((angles.iter().sum::<f64>() - TAU).abs() < 1e-6);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_direction_errs_more_than_is_reported(
        ratio in ratio(), density in 1..9_u32, directions in prop::collection::vec(direction(), 100),
    ) {
        let shell = shell_of(ratio);
        for mesh in [Mapping::Paper, Mapping::Adaptive].map(|mapping| mapping.mesh(shell, density, PaperGrid::default())) {
            let reported = mesh.error(shell).max_deg;
            for p in directions.iter().map(|p| p.with_z(p.z.abs())) {
                let drawn = reference::triangle_under(&mesh, p).unwrap()(p);
                prop_assert!(shell.lift(drawn).angle_between(p).to_degrees() <= reported * 1.03);
            }
        }
    }

    #[test]
    fn auto_is_the_least_density_within_half_a_texel(ratio in ratio(), size in 16..4096_u32) {
let density = Mapping::Adaptive.auto_density(shell_of(ratio), size);
let limit = 45.0 / f64::from(size);
        prop_assert!(max_error(Mapping::Adaptive, ratio, density) <= limit);
        prop_assert!(density == 1 || max_error(Mapping::Adaptive, ratio, density - 1) > limit);
    }
}

fn area(polygon: &[DVec2]) -> f64 {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(from, &to)| from.perp_dot(to) / 2.0).sum()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_two_sides_of_a_cut_make_up_the_whole(angle in 0.0..6.3, offset in -2.0..2.0) {
        let square = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let height = |corner: DVec2| corner.dot(DVec2::from_angle(angle)) - offset;
        let between = |[from, to]: [DVec2; 2], [first, second]: [f64; 2]| from * first + to * second;
        let above: Vec<_> = crate::mapping::clipped(&square, height, between).collect();
        let below: Vec<_> = crate::mapping::clipped(&square, |corner| -height(corner), between).collect();
        prop_assert!(above.iter().all(|&corner| height(corner) > -1e-12));
        prop_assert!((area(&above) + area(&below) - area(&square)).abs() < 1e-12);
    }
}
