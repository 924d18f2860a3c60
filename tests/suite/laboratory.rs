//! The choices that the paper leaves open, and measuring its trade-off.

use crate::mapping::{Diagonals, Face, Mapping, Mesh, PaperGrid};
use crate::setting::Choice;
use crate::sky::{Preset, SkySettings};
use crate::suite::support::program::{Folder, wait_for};
use crate::suite::support::xvfb::{COMPARE_TAB, Desktop};
use glam::{DVec2, DVec3};
use serde_json::Value;

fn paper_mesh(density: u32, grid: PaperGrid) -> Mesh {
    let sky = SkySettings { mapping: Mapping::Paper, ..SkySettings::default() };
    Mapping::Paper.mesh(sky.shell(&sky.first_layer(), 0.0), density, grid)
}

/// The heights of the rows, from the bottom up.
fn rows(density: u32, grid: PaperGrid) -> Vec<f64> {
    let mut rows: Vec<_> =
        paper_mesh(density, grid).keypoints.iter().map(|keypoint| keypoint.position.z).collect();
    rows.sort_by(f64::total_cmp);
    rows.dedup();
    rows
}

#[test]
fn the_default_rows_are_even_to_the_last_bit() {
    for n in 1..=128 {
        let even = (0..n).map(|row| -1.0 / 3.0 + (1.0 + 1.0 / 3.0) * f64::from(row) / f64::from(n));
        assert_eq!(rows(n, PaperGrid::default()), even.chain([1.0]).collect::<Vec<_>>());
    }
}

#[test]
fn half_of_the_rows_lie_evenly_on_each_side_of_the_middle_one() {
    let grid = PaperGrid { middle_row: 0.0, ..PaperGrid::default() };
    let low = -1.0 / 3.0;
    for (density, wanted) in [
        (1, &[low, 1.0][..]),
        (2, &[low, 0.0, 1.0]),
        (3, &[low, low / 3.0, 1.0 / 3.0, 1.0]),
        (4, &[low, low / 2.0, 0.0, 0.5, 1.0]),
    ] {
        let got = rows(density, grid);
        assert_eq!(got.len(), wanted.len());
        assert!(got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-12), "{got:?}");
    }
}

/// The diagonals of a face's four cells in reading order. `view` gives a point's right and up from the grid's centre.
fn pattern(mesh: &Mesh, face: Face, view: impl Fn(DVec3) -> DVec2) -> String {
    let mut cells = ['?'; 4];
    for [a, b, c] in mesh.triangles_on(face, 1.0).map(|triangle| mesh.corners(triangle)) {
        for ends in [[a, b], [b, c], [c, a]] {
            let [from, to] = ends.map(|keypoint| view(keypoint.position));
            let middle = from.midpoint(to);
            let slope = (to - from).element_product();
            if slope != 0.0 {
                let cell = 2 * usize::from(middle.y < 0.0) + usize::from(middle.x > 0.0);
                cells[cell] = if slope > 0.0 { '/' } else { '\\' };
            }
        }
    }
    cells.iter().collect()
}

#[test]
fn each_pattern_of_diagonals_is_as_its_name_says() {
    for (name, wanted) in [
        ("radiating", r"\//\"),
        ("diamond", r"/\\/"),
        ("rising", "////"),
        ("falling", r"\\\\"),
        ("peak", r"/\/\"),
        ("valley", r"\/\/"),
    ] {
        let diagonals = Diagonals::named(name).unwrap();
        let top = paper_mesh(2, PaperGrid { top_diagonals: diagonals, ..PaperGrid::default() });
        assert_eq!(pattern(&top, Face::Py, DVec3::truncate), wanted, "{name}");
        let sides = paper_mesh(2, PaperGrid { side_diagonals: diagonals, ..PaperGrid::default() });
        for face in Face::SIDES {
            let right = DVec3::Z.cross(face.basis().z_axis);
            assert_eq!(
                pattern(&sides, face, |p| DVec2::new(p.dot(right), p.z - 1.0 / 3.0)),
                wanted,
                "{name}"
            );
        }
    }
}

#[test]
fn the_grid_changes_the_error_and_the_cube_of_the_papers_mapping_alone() {
    let folder = Folder::new();
    let cube = |flags: &str| {
        folder.run(&format!("bake --plain --size 64 --ratio 2 {flags} -o a.png"));
        folder.picture("a.png")
    };
    let paper = cube("--paper");
    assert!(paper == cube("--paper --middle-row 1/3 --top-diagonals radiating --side-diagonals peak"));
    let adaptive = cube("");
    let figures = folder.run("mesh --paper --ratio 2");
    for flag in ["--middle-row 0", "--top-diagonals diamond", "--side-diagonals valley"] {
        assert!(cube(&format!("--paper {flag}")) != paper, "{flag}");
        assert!(cube(flag) == adaptive, "{flag}");
        assert_ne!(folder.run(&format!("mesh --paper --ratio 2 {flag}")), figures, "{flag}");
    }
    folder.refuses("mesh --middle-row 1", "middle row must be from -0.3 to 0.9, not 1");
    folder.refuses("mesh --top-diagonals zigzag", "possible values: radiating, diamond");

    let mut sky = SkySettings::default();
    sky.grid.middle_row = 0.0;
    Preset::Paper.apply(&mut sky);
    assert_eq!(sky.grid.middle_row, 0.0, "a preset keeps the grid");
}

#[test]
fn sweep_agrees_with_mesh() {
    let folder = Folder::new();
    let csv = folder.run("sweep --size 64 --densities 2,5 --middle-row 0.1 --csv");
    let mut lines = csv.lines();
    assert_eq!(
        lines.next(),
        Some("mapping,density,keypoints,triangles,max_error_deg,rms_error_deg,update_ms")
    );
    let rows: Vec<Vec<_>> = lines.map(|line| line.split(',').collect()).collect();
    let cases: Vec<_> = rows.iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(cases, ["paper 2", "paper 5", "adaptive 2", "adaptive 5", "exact 0"]);
    for row in rows {
        let numbers: Vec<f64> = row[1..].iter().map(|cell| cell.parse().unwrap()).collect();
        let flags = format!("--mapping {} --density {} --middle-row 0.1", row[0], numbers[0].max(1.0));
        let mesh: Value = serde_json::from_str(&folder.run(&format!("mesh --json {flags}"))).unwrap();
        assert_eq!(mesh["keypoints"].as_f64(), Some(numbers[1]));
        assert_eq!(mesh["triangles"].as_array().unwrap().len() as f64, numbers[2]);
        assert!((mesh["max_error_deg"].as_f64().unwrap() - numbers[3]).abs() < 1e-12);
        assert!((mesh["rms_error_deg"].as_f64().unwrap() - numbers[4]).abs() < 1e-12);
        assert!(numbers[5].is_finite());
    }
    let table = folder.run("sweep --size 64");
    assert!(
        table.contains("23.1°") && table.lines().filter(|line| line.starts_with("adaptive")).count() == 4
    );
    for densities in ["0", "129", "2,,4", "-1", "auto"] {
        folder.refuses(&format!("sweep --densities {densities}"), "whole numbers from 1 to 128");
    }
    folder.refuses("sweep --density 2", "--density has no effect on sweep");
}

#[test]
fn bench_states_its_settings() {
    let printed = Folder::new().run("bench --json --size 32 --mapping paper --ratio 9/8 --middle-row 0");
    let settings = &serde_json::from_str::<Value>(&printed).unwrap()["settings"];
    assert_eq!(settings["size"], 32);
    assert_eq!(settings["image"], "builtin:cumulus");
    assert_eq!(settings["mapping"], "paper");
    assert_eq!(settings["density"], 2);
    assert_eq!(settings["ratio"], 1.125);
    assert_eq!(settings["grid"]["middle_row"], 0);
    assert_eq!(settings["layers"][1]["height"], 8000);
    assert_eq!(settings["update"]["mapping"], "adaptive");
}

#[test]
fn the_panel_times_the_update_and_sets_the_grid() {
    const MIDDLE_ROW_SLIDER: [i32; 2] = [60, 473];
    const TIME_BUTTON: [i32; 2] = [240, 196];
    let has_times = |desktop: &mut Desktop| {
        let plot = image::imageops::crop_imm(&desktop.screenshot(), 170, 150, 150, 105).to_image();
        // A line is anti-aliased, so where it lies decides whether any pixel has exactly its colour.
        let green = image::Rgb(crate::figures::colour_of(Mapping::Exact).0);
        plot.pixels().any(|pixel| crate::suite::support::pictures::gap(*pixel, green) < 30)
    };
    let mut desktop = Desktop::open("--paper", 1.0, &[]);
    assert!(!has_times(&mut desktop));
    desktop.click(TIME_BUTTON);
    wait_for("the times", || has_times(&mut desktop).then_some(()));

    desktop.click(COMPARE_TAB);
    desktop.enter(MIDDLE_ROW_SLIDER, "1/8");
    assert_eq!(desktop.kept().sky.grid.middle_row, 0.125);
    wait_for("the times of another mesh to go", || (!has_times(&mut desktop)).then_some(()));
}
