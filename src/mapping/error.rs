//! How far a mesh draws clouds from where they belong.

use super::{Keypoint, Mesh, Shell};
use glam::{DVec2, DVec3};
use rayon::prelude::*;

/// About how many directions one measurement samples, if the mesh has few enough triangles.
const SAMPLES: f64 = 150_000.0;
/// The fewest steps along a triangle's edge. Six puts samples on the centre and on each edge's middle.
const FEWEST_STEPS: usize = 6;
/// The centres of a lattice cell's two triangles, in steps along both axes.
const UPRIGHT_CENTRE: f64 = 1.0 / 3.0;
const INVERTED_CENTRE: f64 = 2.0 / 3.0;
/// A direction this far below the horizon is on it, but for rounding.
const HORIZON_SLACK: f64 = 1e-9;

/// The angle between a direction and the direction in which the cloud drawn there really lies, over the sky
/// above the horizon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshError {
    /// The largest error, in degrees.
    pub max_deg: f64,
    /// The root mean square error by solid angle, in degrees.
    pub rms_deg: f64,
}

impl Mesh {
    /// Measures the mesh against `shell`, on all cores. An empty mesh has no error.
    pub fn error(&self, shell: Shell) -> MeshError {
        let steps = ((SAMPLES / self.triangles.len().max(1) as f64).sqrt() as usize).max(FEWEST_STEPS);
        // Summed in order, so that the result does not depend on how the work was shared out.
        let tallies: Vec<Tally> =
            self.triangles.par_iter().map(|&t| Tally::of(self.corners(t), shell, steps)).collect();
        let sum = |part: fn(&Tally) -> f64| tallies.iter().map(part).sum::<f64>();
        let mean_square = sum(|t| t.squares) / sum(|t| t.solid_angle).max(f64::MIN_POSITIVE);
        MeshError {
            max_deg: tallies.iter().map(|t| t.max).fold(0.0, f64::max).to_degrees(),
            rms_deg: mean_square.sqrt().abs().to_degrees(),
        }
    }
}

#[derive(Default)]
struct Tally {
    max: f64,
    squares: f64,
    solid_angle: f64,
}

impl Tally {
    /// Samples one triangle on a lattice of directions. A lattice on the triangle itself would miss the
    /// small part of a wide, flat triangle that fills most of the sky.
    fn of(corners: [Keypoint; 3], shell: Shell, steps: usize) -> Self {
        let [a, b, c] = corners.map(Ray::through);
        let mut tally = Self::default();
        let parts = (0..steps).flat_map(|i| (0..steps - i).map(move |j| (i, j)));
        let volume = a.direction.dot(b.direction.cross(c.direction)).abs() / (steps * steps) as f64;
        let at = |i: f64, j: f64| {
            let u = i / steps as f64;
            let v = j / steps as f64;
            let w = 1.0 - u - v;
            let seen = a.direction * u + b.direction * v + c.direction * w;
            let ground =
                (a.ground * u + b.ground * v + c.ground * w) / (a.weight * u + b.weight * v + c.weight * w);
            let real = shell.lift(ground);
            (seen, seen.cross(real).length().atan2(seen.dot(real)))
        };
        for (i, j) in parts {
            let has_inverted = i + j + 1 < steps;
            let centres: &[f64] =
                if has_inverted { &[UPRIGHT_CENTRE, INVERTED_CENTRE] } else { &[UPRIGHT_CENTRE] };
            for offset in centres {
                let (seen, error) = at(i as f64 + offset, j as f64 + offset);
                if seen.z >= 0.0 {
                    let solid_angle = volume / seen.length().powi(3);
                    tally.max = tally.max.max(error);
                    tally.squares += error * error * solid_angle;
                    tally.solid_angle += solid_angle;
                }
            }
        }
        for (i, j) in (0..=steps).flat_map(|i| (0..=steps - i).map(move |j| (i, j))) {
            let (seen, error) = at(i as f64, j as f64);
            if seen.z >= -HORIZON_SLACK {
                tally.max = tally.max.max(error);
            }
        }
        tally
    }
}

/// A keypoint divided by its distance, in which form perspective-correct interpolation is linear.
struct Ray {
    direction: DVec3,
    ground: DVec2,
    weight: f64,
}

impl Ray {
    fn through(keypoint: Keypoint) -> Self {
        let weight = keypoint.position.length_recip();
        Self { direction: keypoint.position * weight, ground: keypoint.ground * weight, weight }
    }
}
