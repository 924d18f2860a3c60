//! The paper's keypoint mesh (its section 3.3 and figure 5), at any density.

use super::{Keypoint, Mesh, Shell};
use glam::DVec3;

/// The z at which the paper's mesh ends on the side faces. Below it is the fill colour.
pub const LOWEST_ROW: f64 = -1.0 / 3.0;

/// The z halfway up the meshed part of a side face.
const HALFWAY: f64 = 1.0 / 3.0;

/// How the cells of a face are cut into triangles. The top face is seen from above with north up, and a side
/// face from outside the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonals {
    /// Outward from the grid's centre, like an X
    Radiating,
    /// Around the grid's centre
    Diamond,
    /// All like /
    Rising,
    /// All like \
    Falling,
    /// Falling outward from the centre line, like a roof
    Peak,
    /// Rising outward from the centre line, like a V
    Valley,
}

impl Diagonals {
    /// Whether a cell in the right or left half, and the upper or lower, is cut like /.
    fn rise(self, right: bool, upper: bool) -> bool {
        match self {
            Self::Radiating => right == upper,
            Self::Diamond => right != upper,
            Self::Rising => true,
            Self::Falling => false,
            Self::Peak => !right,
            Self::Valley => right,
        }
    }
}

/// What the paper's text leaves open about its mesh. The other mappings ignore it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaperGrid {
    /// The z of the side faces' middle row, between the lowest at −1/3 and the highest at 1. At other densities
    /// half of the rows are spread evenly below it, and half above.
    pub middle_row: f64,
    /// The diagonals of the top face.
    pub top_diagonals: Diagonals,
    /// The diagonals of each side face.
    pub side_diagonals: Diagonals,
}

impl Default for PaperGrid {
    fn default() -> Self {
        Self { middle_row: HALFWAY, top_diagonals: Diagonals::Radiating, side_diagonals: Diagonals::Peak }
    }
}

impl PaperGrid {
    /// The z of a side's `row`, from 0 at the bottom to `n` at the top.
    fn row_height(self, row: u32, n: u32) -> f64 {
        let even = LOWEST_ROW + (1.0 - LOWEST_ROW) * f64::from(row) / f64::from(n);
        // The middle moves the whole way, and the two ends stay.
        let share = f64::from(2 * row.min(n - row)) / f64::from(n);
        even + share * (self.middle_row - HALFWAY)
    }
}

/// How many keypoints the paper's mesh has at `density`, and so how many ours may use.
pub fn keypoint_budget(density: u32) -> usize {
    let n = density as usize;
    5 * n * n + 2 * n + 1
}

/// An `n`×`n` grid on the top face and on the upper two thirds of each side face.
pub(super) fn mesh(shell: Shell, n: u32, layout: PaperGrid) -> Mesh {
    let across = |i: u32| f64::from(2 * i) / f64::from(n) - 1.0;
    let top = |i: u32, j: u32| j * (n + 1) + i;
    // The top grid's indices at step k of a walk around the cube, anticlockwise from the south-east corner.
    let around = |k: u32| match (k / n % 4, k % n) {
        (0, i) => (n, i),
        (1, i) => (n - i, n),
        (2, i) => (0, n - i),
        (_, i) => (i, 0),
    };
    // Row n of the sides is the top face's rim.
    let side = |k: u32, row: u32| match around(k) {
        (i, j) if row == n => top(i, j),
        _ => (n + 1) * (n + 1) + row * 4 * n + k % (4 * n),
    };

    let mut mesh = Mesh::default();
    let mut add = |(i, j): (u32, u32), z: f64| {
        let position = DVec3::new(across(i), across(j), z);
        mesh.keypoints.push(Keypoint { position, ground: shell.ground(position) });
    };
    for (j, i) in grid(n + 1, n + 1) {
        add((i, j), 1.0);
    }
    for (row, k) in grid(n, 4 * n) {
        add(around(k), layout.row_height(row, n));
    }

    let past_centre = |i: u32| 2 * i + 1 > n;
    let mut add_cell = |at: &dyn Fn(u32, u32) -> u32, u: u32, v: u32, rising: bool| {
        let [a, b, c, d] = [at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)];
        mesh.triangles.extend(if rising { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
    };
    for (j, i) in grid(n, n) {
        add_cell(&top, i, j, layout.top_diagonals.rise(past_centre(i), past_centre(j)));
    }
    for (row, k) in grid(n, 4 * n) {
        add_cell(&side, k, row, layout.side_diagonals.rise(past_centre(k % n), past_centre(row)));
    }
    mesh
}

fn grid(rows: u32, columns: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
