//! Metal and glass. The objects stand in an arc before the viewer, and travel along.

use super::sea::Surface;
use super::{Material, Object, Shape};
use crate::gl::{Blend, Draw, Geometry, GlError, Gpu, Pass, Rect, Shader, Uniform, shader};
use crate::sky::compass_direction;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// The arc's bearing and the step along it, in degrees. It is off centre to clear the panel.
const BEARINGS: [f64; 2] = [8.0, 15.5];
const DISTANCE: f64 = 28.0;
/// The centres' height above the eye, in metres.
const RISE: f64 = -0.8;

impl Object {
    /// The radius of the sphere that holds any object, in metres.
    pub const RADIUS: f32 = 3.3;

    /// The centre of object `index` of `count`, in metres from the eye.
    pub fn centre(index: usize, count: usize) -> Vec3 {
        let bearing = BEARINGS[0] + BEARINGS[1] * (index as f64 - (count as f64 - 1.0) / 2.0);
        (compass_direction(bearing, 0.0) * DISTANCE).with_z(RISE).as_vec3()
    }

    /// The width of the mip level whose texels are as wide as this roughness scatters light.
    pub(super) fn blur_size(&self) -> f32 {
        (4.0 / self.roughness.powi(2)) as f32
    }

    /// The tint, and how much it overrides the colours that it reflects.
    fn colour(&self) -> Vec4 {
        let own = match self.material {
            Material::Chrome | Material::Glass => Vec3::ONE,
            Material::Gold => Vec3::new(1.36, 0.98, 0.44),
            Material::Copper => Vec3::new(1.3, 0.8, 0.58),
        };
        let tint = own * self.tint.to_vec3();
        tint.extend((tint.max_element() - tint.min_element()).min(0.75))
    }
}

/// How the objects are seen in one sprite.
pub(super) struct Sight<'a> {
    pub objects: &'a [Object],
    /// From the eye's space to the picture's clip space.
    pub projection: Mat4,
    /// For the reflection in the sea: the metres from the eye down to it.
    pub mirror_depth: Option<f32>,
}

impl Sight<'_> {
    /// A reflection is what an eye as far below the water would see, turned upside down. This gives the
    /// offset of the objects from that eye, and its camera.
    fn eye(&self) -> (Vec3, Mat4) {
        let flipped = self.projection * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0));
        self.mirror_depth.map_or((Vec3::ZERO, self.projection), |depth| (Vec3::Z * 2.0 * depth, flipped))
    }

    /// The pixels of a picture of `size` that the objects may cover, with `margin` pixels to spare.
    pub fn bounds(&self, size: [u32; 2], margin: Vec2) -> Rect {
        let (offset, camera) = self.eye();
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for index in 0..self.objects.len() {
            // A square that faces the eye and is a little wider than the sphere hides it.
            let centre = Object::centre(index, self.objects.len()) + offset;
            let across = centre.cross(Vec3::Z).normalize() * Object::RADIUS * 1.02;
            let up = across.cross(centre.normalize());
            let corners = [across + up, across - up, up - across, -up - across]
                .map(|to| camera * (centre + to).extend(1.0));
            // One that reaches behind the eye is at least 75° off the axis, and out of the picture.
            let points = corners.map(|clip| Vec2::new(clip.x, clip.y) / clip.w);
            let (least, most) =
                points.iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(a, b), &p| (a.min(p), b.max(p)));
            if corners.iter().all(|clip| clip.w > 0.0)
                && least.max_element() < 1.2
                && most.min_element() > -1.2
            {
                (low, high) = (low.min(least), high.max(most));
            }
        }
        let pixel = |clip: Vec2| {
            (clip.clamp(Vec2::splat(-2.0), Vec2::splat(2.0)) + 1.0) / 2.0
                * Vec2::new(size[0] as f32, size[1] as f32)
        };
        let corners =
            [(pixel(low) - margin).floor(), (pixel(high) + margin).ceil()].map(|p| p.as_ivec2().to_array());
        Rect::between(corners[0], corners[1]).intersect(Rect::of(size))
    }
}

/// What the objects are lit by and seen with.
pub(super) struct Surroundings<'a> {
    pub shared: &'a [(&'a str, Uniform<'a>)],
    pub sea: Option<&'a Surface>,
    pub face_size: f32,
    pub focal_length: f32,
}

/// The meshes of all shapes.
pub(super) struct Meshes(Vec<Geometry>);

impl Meshes {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        Shape::ALL.into_iter().map(|shape| shape.geometry(gpu)).collect::<Result<_, _>>().map(Self)
    }

    /// `crop` takes the picture's clip space to that of `pass`.
    pub fn draw(&self, pass: Pass, crop: Mat4, sight: &Sight, around: &Surroundings) -> Result<(), GlError> {
        macro_rules! variant {
            ($define:literal) => {
                &[shader!("screen" => "object" $define), shader!("screen" => "object" $define "ROUGH")]
            };
        }
        let (offset, camera) = sight.eye();
        for (index, object) in sight.objects.iter().enumerate() {
            let centre = Object::centre(index, sight.objects.len());
            let facing = Mat3::from_rotation_z(-centre.x.atan2(centre.y));
            // The level that a polished surface would sample: a curved mirror sweeps the sky faster.
            let magnifying =
                object.shape.curvature_radius().map_or(1.0, |r| 2.0 * DISTANCE as f32 / (r * Object::RADIUS));
            let polished = (around.face_size / 2.0 * magnifying / around.focal_length).log2();
            let level = (around.face_size / object.blur_size()).log2().max(polished);
            let ior = object.ior as f32;
            let own = [
                ("u_camera", (crop * camera).into()),
                ("u_turn", (facing * object.shape.pose()).into()),
                ("u_centre", (centre + offset).into()),
                ("u_radius", Object::RADIUS.into()),
                ("u_tint", object.colour().into()),
                ("u_blur", Vec2::new(level, level - polished).into()),
                // The blend is of display values, in which a reflectance looks like about its square root.
                ("u_glass", Vec2::new(1.0 / ior, 0.5 * (ior - 1.0) / (ior + 1.0)).into()),
            ];
            let sea = sea_uniforms(around.sea, object.roughness as f32);
            let draw = |shaders: &[Shader; 2], blend| {
                let (shader, mesh) =
                    (&shaders[usize::from(object.roughness > 0.0)], &self.0[object.shape as usize]);
                pass.draw(Draw::new(shader, mesh, &[&own, &sea, around.shared]).blend(blend).solid())
            };
            if object.material == Material::Glass {
                draw(variant!("REFRACT"), Blend::Replace)?;
                draw(variant!("SHEEN"), Blend::Over)?;
            } else {
                draw(variant!("METAL"), Blend::Replace)?;
            }
        }
        Ok(())
    }
}

/// The sea as the underside of an object shows it. Roughness smooths its waves and spreads its horizon.
fn sea_uniforms(sea: Option<&Surface>, roughness: f32) -> [(&'static str, Uniform<'static>); 4] {
    let (mut shape, mut east, mut north, mut place) = Default::default();
    if let Some(sea) = sea {
        let (swell, calm) = (&sea.swells[1], 1.6 * (1.0 - roughness).powi(4));
        let spread = (1.0 + 6.0 * sea.lean) / (1.0 + 1.5 * roughness * roughness);
        shape = Vec3::new(1.0, spread, ((sea.depth + RISE) * swell.scale()) as f32);
        (east, north, place) = (swell.east * calm, swell.north * calm, swell.place);
    }
    [
        ("u_sea", Uniform::Vec3(shape)),
        ("u_sea_east", Uniform::Vec4(east)),
        ("u_sea_north", Uniform::Vec4(north)),
        ("u_sea_place", Uniform::Vec2(place)),
    ]
}
