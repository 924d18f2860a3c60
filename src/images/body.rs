//! Raises a flat layer's clouds into bodies. Each is a dome over its own outline, as round as the outline is wide.

use super::picture::unique_id;
use super::plane::Plane;
use super::resize::{fit, resize};
use super::{Texels, to_byte};
use image::{Rgba, RgbaImage};

/// The longest side of a body's texture. Noise gives all that is finer.
const LONGEST_SIDE: u32 = 512;
/// Distances are kept up to this part of the picture's width. `shaders/lib/body.glsl` is told of it.
pub(crate) const FARTHEST: f32 = 0.1;
/// No dome has a larger radius than this part of the picture's width, times its cloud's thickness.
const WIDEST_DOME: f32 = 0.05;
/// A cloud's outline is where it has this part of the greatest opacity.
const OUTLINE: f32 = 0.35;
/// A dome's radius holds about this part of the picture's width around its middle, before it falls away.
const DOME_REACH: f32 = 0.045;
/// How many ever wider blurs soften the distances, the radii and the opacities.
const DISTANCE_BLURS: u32 = 2;
const RADIUS_BLURS: u32 = 3;
const OPACITY_BLURS: u32 = 3;

/// The shapes of one image's clouds.
pub(crate) struct Body {
    /// Unique to these pixels.
    pub id: u64,
    /// Red is the distance inside an outline, about 0.5 and as a signed square root of its part of [`FARTHEST`].
    /// Green is the radius of the dome there, over the greatest. Blue is the relief's thickness, over the greatest.
    /// Alpha is the opacity of the nearest cloud.
    pub image: RgbaImage,
    /// The greatest radius, as a part of the picture's width.
    pub radius: f32,
}

impl Body {
    /// `relief` must be of that form.
    pub(super) fn new(relief: &Texels) -> Self {
        let size = fit(relief.summary.size, LONGEST_SIDE).map(u32::next_power_of_two);
        let small = resize(relief.image.clone(), size);
        let channel = |index: usize| Plane {
            width: size[0] as usize,
            height: size[1] as usize,
            values: small.pixels().map(|texel| f32::from(texel[index]) / 255.0).collect(),
        };
        let opacity = channel(3);
        let thickness = channel(2).map(|thickness| thickness / relief.summary.thickest);
        // The size of a texel, as a part of the picture's width.
        let copies = relief.summary.copies as f32;
        let texel = [copies / size[0] as f32, copies * relief.summary.aspect as f32 / size[1] as f32];

        let outline = OUTLINE * opacity.greatest();
        let distance = signed_distance(&opacity.map(|opacity| opacity - outline), texel).heap(DISTANCE_BLURS);
        let own_radius =
            distance.zip(&thickness, |distance, thickness| distance.clamp(0.0, WIDEST_DOME * thickness));
        let greatest = own_radius.greatest().max(texel[0]);
        let radius = own_radius.dilated(texel.map(|side| side / DOME_REACH), greatest).heap(RADIUS_BLURS);
        let nearest_opacity = opacity.dilated(texel.map(|side| side / DOME_REACH), 1.0).heap(OPACITY_BLURS);

        let image = RgbaImage::from_fn(size[0], size[1], |x, y| {
            let at = |plane: &Plane| plane.row(y as usize)[x as usize];
            let inside = at(&distance) / FARTHEST;
            let root = inside.abs().sqrt().copysign(inside);
            let channels = [0.5 + 0.5 * root, at(&radius) / greatest, at(&thickness), at(&nearest_opacity)];
            Rgba(channels.map(to_byte))
        });
        Self { id: unique_id(), image, radius: greatest }
    }
}

/// The distance to where `plane` changes sign, with its own sign, up to [`FARTHEST`].
fn signed_distance(plane: &Plane, texel: [f32; 2]) -> Plane {
    let to_where = |is_wanted: fn(f32) -> bool| {
        let marked = plane.map(|value| if is_wanted(value) { 1.0 } else { 0.0 });
        marked.dilated(texel.map(|side| side / FARTHEST), 1.0).map(|left| FARTHEST * (1.0 - left).sqrt())
    };
    to_where(|value| value <= 0.0).zip(&to_where(|value| value > 0.0), |inside, outside| inside - outside)
}
