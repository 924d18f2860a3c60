//! The sky in f64, written from the paper and the OpenGL specification and not from the library's code.

use crate::gl::Feature;
use crate::mapping::Mesh;
use crate::sky::Ratio;
use crate::{Gpu, SkySettings, Viewer};
use glam::{DMat3, DVec2, DVec3};
use image::{Rgb, RgbImage, RgbaImage};

/// The world direction of a point of a face, from the specification's table of cube map faces.
pub fn face_direction(face: usize, s: f64, t: f64) -> DVec3 {
    let [east, up, north] =
        [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]][face];
    DVec3::new(east, north, up)
}

/// The R/r of a plain sky.
pub fn plain_ratio(sky: &SkySettings) -> f64 {
    match sky.ratio {
        Ratio::Auto => 61.0 / 60.0,
        Ratio::Earth => 1.0 + sky.layers[0].height / 6_371_000.0,
        Ratio::Fixed(ratio) => ratio,
    }
}

/// The level way to where `p` first meets a sphere from outside, in heights above it. `r` is the distance to its
/// centre. A ray that misses gets its nearest approach, and `false`.
fn ground_from_above(p: DVec3, r: f64) -> (DVec2, bool) {
    let p = p.normalize();
    let discriminant = (r * p.z).powi(2) - r * r + (r - 1.0).powi(2);
    let t = -r * p.z - discriminant.max(0.0).sqrt();
    (p.truncate() * t, p.z < 0.0 && discriminant >= 0.0)
}

/// Equations 4 and 5, in cloud heights.
pub fn ground(p: DVec3, ratio: f64) -> DVec2 {
    let r = 1.0 / (ratio - 1.0);
    let t =
        (-r * p.z + (r * r * p.z * p.z + p.length_squared() * (2.0 * r + 1.0)).sqrt()) / p.length_squared();
    p.truncate() * t
}

/// The map from directions to ground of the triangle that `direction` meets, if it meets one.
pub fn triangle_under(mesh: &Mesh, direction: DVec3) -> Option<impl Fn(DVec3) -> DVec2> {
    mesh.triangles.iter().find_map(|&triangle| {
        let [a, b, c] = mesh.corners(triangle);
        let to_weights = DMat3::from_cols(a.position, b.position, c.position).inverse();
        ((to_weights * direction).min_element() >= -1e-12).then_some(move |direction: DVec3| {
            let weights = to_weights * direction;
            (a.ground * weights.x + b.ground * weights.y + c.ground * weights.z) / weights.element_sum()
        })
    })
}

/// A square, repeating image with its box-filtered mips.
pub struct Mips(Vec<(usize, Vec<DVec3>)>);

impl Mips {
    pub fn new(image: &RgbaImage) -> Self {
        let texels = image
            .pixels()
            .map(|pixel| DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()))
            .collect();
        let halve = |(size, texels): &(usize, Vec<DVec3>)| {
            let mean = |i: usize| {
                [0, 1, *size, size + 1]
                    .map(|step| texels[i / (size / 2) * 2 * size + i % (size / 2) * 2 + step] / 4.0)
            };
            (*size > 1).then(|| (size / 2, (0..size * size / 4).map(|i| mean(i).iter().sum()).collect()))
        };
        Self(std::iter::successors(Some((image.width() as usize, texels)), halve).collect())
    }

    pub fn bilinear(&self, level: usize, uv: DVec2) -> DVec3 {
        let (size, texels) = &self.0[level.min(self.0.len() - 1)];
        let at = uv * *size as f64 - 0.5;
        let first = at.floor();
        let part = at - at.floor();
        let texel = |x: f64, y: f64| {
            texels[y.rem_euclid(*size as f64) as usize * size + x.rem_euclid(*size as f64) as usize]
        };
        let row = |y| texel(first.x, y).lerp(texel(first.x + 1.0, y), part.x);
        row(first.y).lerp(row(first.y + 1.0), part.y)
    }

    /// `footprint` is how far `uv` moves for one pixel. Without anisotropy, only the finer of the two nearest levels is read.
    fn filtered(&self, uv: DVec2, footprint: f64, has_anisotropy: bool) -> DVec3 {
        let level = (footprint * self.0[0].0 as f64).log2().max(0.0);
        let coarser_share = if has_anisotropy { level.fract() } else { 0.0 };
        self.bilinear(level as usize, uv).lerp(self.bilinear(level as usize + 1, uv), coarser_share)
    }
}

pub fn pixel(colour: DVec3) -> Rgb<u8> {
    Rgb(colour.round().to_array().map(|channel| channel as u8))
}

/// The place in the first layer's square image of a point of the shell.
pub fn uv(sky: &SkySettings, viewer: Viewer, ground: DVec2) -> DVec2 {
    let layer = &sky.layers[0];
    0.5 + (viewer.position - layer.wind * viewer.time + ground * (layer.height - viewer.altitude).abs())
        / layer.tile
}

/// The six faces of a plain sky, through `mesh` or, if it is empty, solved for each pixel.
pub fn faces(
    gpu: &Gpu,
    sky: &SkySettings,
    viewer: Viewer,
    mesh: &Mesh,
    image: &Mips,
    fill: Rgb<u8>,
) -> [RgbImage; 6] {
    let size = sky.face_size();
    let height = sky.layers[0].height;
    let planet = height / (plain_ratio(sky) - 1.0);
    let ratio = (planet + height) / (planet + viewer.altitude);
    let is_above = viewer.altitude > height;
    let from_above = |p| ground_from_above(p, (planet + viewer.altitude) / (viewer.altitude - height));
    std::array::from_fn(|face| {
        let direction = |x: u32, y: u32| {
            face_direction(
                face,
                f64::from(2 * x + 1) / f64::from(size) - 1.0,
                f64::from(2 * y + 1) / f64::from(size) - 1.0,
            )
        };
        RgbImage::from_fn(size, size, |x, y| {
            let map: Box<dyn Fn(DVec3) -> DVec2> = match triangle_under(mesh, direction(x, y)) {
                Some(map) => Box::new(map),
                None if is_above && from_above(direction(x, y)).1 => Box::new(|p| from_above(p).0),
                None if !is_above && mesh.triangles.is_empty() && direction(x, y).z > 0.0 => {
                    Box::new(|p| ground(p, ratio))
                }
                None => return fill,
            };
            // Rates of change are taken across each 2×2 block of pixels.
            let place = |x, y| uv(sky, viewer, map(direction(x, y)));
            let left = x & !1;
            let top = y & !1;
            let steps =
                [place(left + 1, top), place(left, top + 1)].map(|next| next.distance(place(left, top)));
            pixel(image.filtered(place(x, y), steps[0].max(steps[1]), gpu.caps().has(Feature::Anisotropy)))
        })
    })
}
