//! Metal and glass. The objects stand in an arc before the viewer, and travel along.

use super::sea::{Surface, Water};
use super::shapes::Walls;
use super::{Material, Object, Shape};
use crate::gl::{
    Blend, Draw, Geometry, GlError, Gpu, Pass, Rect, Sampler2d, SamplerCube, Shader, Uniforms, shader,
    uniforms,
};
use crate::sky::compass_direction;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// The arc's bearing and the step along it, in degrees. It is off centre to clear the panel.
const ARC_BEARING: f64 = 8.0;
const ARC_STEP: f64 = 15.5;
/// The centres' distance, and their height above the eye, in metres.
pub(super) const DISTANCE: f64 = 28.0;
const RISE: f64 = -0.8;
/// The metals' colours in bright light and in dim. They pass 1 to make up for a sky that eight bits hold darker
/// than it is.
const GOLD: [Vec3; 2] = [Vec3::new(1.3, 1.1, 0.62), Vec3::new(1.2, 0.78, 0.24)];
const COPPER: [Vec3; 2] = [Vec3::new(1.32, 0.95, 0.72), Vec3::new(1.0, 0.46, 0.24)];
/// A strong tint takes at most this much of their own colour from the surroundings.
const MOST_GREYING: f32 = 0.75;
/// A matt surface samples the mip level that is this many texels wide.
const MATT_SIZE: f64 = 4.0;
/// The blur grows by this power of the roughness.
const BLUR_POWER: f64 = 1.25;
/// How much steeper waves are drawn in a polished object, where they are small.
const WAVE_EMPHASIS: f32 = 1.6;
/// How a sea's lean steepens the darkening below its horizon, and how roughness spreads it.
const LEAN_STEEPENING: f32 = 6.0;
const ROUGH_SPREADING: f32 = 3.0;
/// Beyond this share of the sea, the rest changes no 8-bit value.
const ALL_SEA: f32 = 0.995;
/// Glass other than a sphere is seen wall by wall. The near wall has this share of the picture, and each turns a
/// ray by this share of what a sphere would. The far wall is met from inside, and so turns it the other way.
const NEAR_WALL_OPACITY: f32 = 0.5;
const NEAR_WALL_BEND: f32 = 0.55;
const FAR_WALL_BEND: f32 = -0.25;
/// The far wall reflects this many times as much as the near one, since part of the light cannot leave by it.
const INNER_REFLECTION: f32 = 2.0;

uniforms! {
    /// Those of `lib/object.glsl`, and of the file before it.
    struct Body<'a> {
        water: Water<'a>,
        waves: Sampler2d<'a>,
        sea: SeaBelow,
        camera: Mat4,
        turn: Mat3,
        centre: Vec3,
        radius: f32,
        facing: f32,
        roughness: f32,
        tint: Vec3,
        level: f32,
        bias: f32,
    }
}

uniforms! {
    #[derive(Default)]
    struct SeaBelow {
        sea_share: f32,
        sea_steepness: f32,
        sea_scale: f32,
        sea_place: Vec2,
        sea_east: Vec4,
        sea_north: Vec4,
    }
}

uniforms! {
    struct Metal<'a> {
        body: Body<'a>,
        greying: f32,
        dim_tint: Vec3,
    }
}

uniforms! {
    struct Glass<'a> {
        body: Body<'a>,
        per_index: f32,
        reflectance: f32,
        bend: f32,
        opacity: f32,
    }
}

/// Shaders for a mesh and for a ball, each for every [`Finish`].
type Finishes<U> = [[Shader<U>; 3]; 2];

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Polished,
    Rough,
    /// Polished, and so low over the sea that nothing else shows under it.
    Low,
}

macro_rules! finishes {
    ($main:literal) => {
        [finishes!(@ $main), finishes!(@ $main "BALL")]
    };
    (@ $main:literal $($define:literal)*) => {
        [
            shader!("maths" "water" "object" => $main $($define)*),
            shader!("maths" "water" "object" => $main $($define)* "ROUGH"),
            shader!("maths" "water" "object" => $main $($define)* "LOW"),
        ]
    };
}
const METAL: Finishes<Metal> = finishes!("metal");
const GLASS: Finishes<Glass> = finishes!("glass");
const SHEEN: Finishes<Glass> = finishes!("sheen");

impl Object {
    /// The radius of the sphere that holds any object, in metres.
    pub const RADIUS: f32 = 3.3;

    /// The centre of object `index` of `count`, in metres from the eye.
    pub fn centre(index: usize, count: usize) -> Vec3 {
        let bearing = ARC_BEARING + ARC_STEP * (index as f64 - (count as f64 - 1.0) / 2.0);
        (compass_direction(bearing, 0.0) * DISTANCE).with_z(RISE).as_vec3()
    }

    /// How its shape is turned when it stands at `centre`.
    fn turn(&self, centre: Vec3) -> Mat3 {
        Mat3::from_rotation_z(-centre.x.atan2(centre.y)) * self.shape.pose()
    }

    /// The width of the mip level whose texels are as wide as this roughness scatters light.
    pub(super) fn blur_size(&self) -> f32 {
        (MATT_SIZE / self.roughness.powf(BLUR_POWER)) as f32
    }

    /// Its colour in bright light and in dim.
    fn colours(&self) -> [Vec3; 2] {
        let own = match self.material {
            Material::Chrome | Material::Glass => [Vec3::ONE; 2],
            Material::Gold => GOLD,
            Material::Copper => COPPER,
        };
        own.map(|colour| colour * self.tint.to_vec3())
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
        match self.mirror_depth {
            Some(depth) => {
                (Vec3::Z * 2.0 * depth, self.projection * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)))
            }
            None => (Vec3::ZERO, self.projection),
        }
    }

    /// The corners in clip space of a box around object `index`, unless it is out of the picture.
    fn extent(&self, index: usize) -> Option<[Vec2; 2]> {
        /// A square that faces the eye hides the sphere if it is this much wider.
        const WIDER: f32 = 1.02;
        /// Waves may bring a reflection in from this far out, in clip space.
        const NEARLY_IN: f32 = 1.2;
        let (offset, camera) = self.eye();
        let centre = Object::centre(index, self.objects.len()) + offset;
        let across = centre.cross(Vec3::Z).normalize() * Object::RADIUS * WIDER;
        let up = across.cross(centre.normalize());
        let mut least = Vec2::INFINITY;
        let mut most = Vec2::NEG_INFINITY;
        for corner in [across + up, across - up, up - across, -up - across] {
            let clip = camera * (centre + corner).extend(1.0);
            // One that reaches behind the eye is at least 75° off the axis.
            if clip.w <= 0.0 {
                return None;
            }
            let point = Vec2::new(clip.x, clip.y) / clip.w;
            least = least.min(point);
            most = most.max(point);
        }
        (least.max_element() < NEARLY_IN && most.min_element() > -NEARLY_IN).then_some([least, most])
    }

    /// The rays of a picture of all the sky that each flat face in view shows more finely than faces `rest` wide.
    pub fn in_flat_mirrors(&self, rest: u32) -> impl Iterator<Item = Mat3> {
        let is_sharp = move |&(index, object): &(usize, &Object)| {
            object.blur_size() > rest as f32 && self.extent(index).is_some()
        };
        self.objects.iter().enumerate().filter(is_sharp).flat_map(|(index, object)| {
            let centre = Object::centre(index, self.objects.len());
            let turn = object.turn(centre);
            object.shape.facets().iter().filter_map(move |corners| {
                let normal = (turn * corners.iter().sum::<Vec3>()).normalize();
                let rays = corners.map(|corner| (centre + turn * corner * Object::RADIUS).normalize());
                let middle = rays.iter().sum::<Vec3>().normalize();
                let radius = rays.iter().map(|ray| ray.distance(middle)).fold(0.0, f32::max);
                let reflected = middle.reflect(normal);
                let (across, down) = reflected.any_orthonormal_pair();
                // Below the horizon it shows the sea, which blurs the sky.
                let shows = middle.dot(normal) < 0.0 && reflected.z > -radius;
                shows.then(|| Mat3::from_cols(across * radius, down * radius, reflected))
            })
        })
    }

    /// The pixels of a picture of `size` that the objects may cover, with `margin` pixels to spare.
    pub fn bounds(&self, size: [u32; 2], margin: Vec2) -> Rect {
        let extents = (0..self.objects.len()).filter_map(|index| self.extent(index));
        let Some([least, most]) = extents.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
            return Rect::default();
        };
        // Well outside the picture is as good as any distance outside it.
        let pixel = |clip: Vec2| {
            (clip.clamp(Vec2::splat(-2.0), Vec2::splat(2.0)) + 1.0) / 2.0
                * Vec2::from(size.map(|side| side as f32))
        };
        let from = (pixel(least) - margin).floor().as_ivec2();
        let to = (pixel(most) + margin).ceil().as_ivec2();
        Rect::between(from.into(), to.into()).intersect(Rect::of(size))
    }
}

/// What the objects are lit by and seen with.
pub(super) struct Surroundings<'a> {
    pub water: Water<'a>,
    pub waves: Sampler2d<'a>,
    pub sea: Option<&'a Surface>,
    pub face_size: f32,
    pub focal_length: f32,
}

impl Surroundings<'_> {
    /// The mip level that `object` would sample if it were polished: a curved mirror sweeps the sky faster.
    fn polished_level(&self, object: &Object) -> f32 {
        let sweep = match object.shape.curvature_radius() {
            Some(radius) => 2.0 * DISTANCE as f32 / (radius * Object::RADIUS),
            None => 1.0,
        };
        (self.face_size / 2.0 * sweep / self.focal_length).log2()
    }

    /// The sea as the underside of an object shows it. Roughness smooths its waves and spreads its horizon.
    fn sea_below(&self, roughness: f32) -> SeaBelow {
        let Some(sea) = self.sea else { return SeaBelow::default() };
        let swell = &sea.swells[1];
        let emphasis = WAVE_EMPHASIS * (1.0 - roughness).powi(4);
        SeaBelow {
            sea_share: sea.nearness(),
            sea_steepness: (1.0 + LEAN_STEEPENING * sea.lean) / (1.0 + ROUGH_SPREADING * roughness),
            sea_scale: ((sea.depth + RISE) * swell.scale()) as f32,
            sea_place: swell.place,
            sea_east: swell.east * emphasis,
            sea_north: swell.north * emphasis,
        }
    }
}

/// Takes the unit disc to the one that just hides a ball at `centre`, in units of the ball's radius.
fn outline(centre: Vec3) -> Mat3 {
    let toward_eye = -centre.normalize();
    let (across, up) = toward_eye.any_orthonormal_pair();
    let widening = (1.0 - (Object::RADIUS / centre.length()).powi(2)).sqrt().recip();
    Mat3::from_cols(across, up, toward_eye) * widening
}

/// The meshes of all shapes, as seen directly and in the sea.
pub(super) struct Meshes([Vec<Walls>; 2]);

impl Meshes {
    pub fn new(gpu: &Gpu) -> Result<Self, GlError> {
        let all = |is_mirrored| {
            Shape::ALL.into_iter().map(|shape| shape.walls(gpu, is_mirrored)).collect::<Result<_, _>>()
        };
        Ok(Self([all(false)?, all(true)?]))
    }

    /// `crop` takes the picture's clip space to that of `pass`.
    pub fn draw(&self, pass: Pass, crop: Mat4, sight: &Sight, around: &Surroundings) -> Result<(), GlError> {
        let (offset, camera) = sight.eye();
        for (index, object) in sight.objects.iter().enumerate() {
            let centre = Object::centre(index, sight.objects.len());
            let is_ball = object.shape == Shape::Sphere;
            let polished = around.polished_level(object);
            let level = (around.face_size / object.blur_size()).log2().max(polished);
            let [tint, dim_tint] = object.colours();
            let body = Body {
                water: around.water,
                waves: around.waves,
                sea: around.sea_below(object.roughness as f32),
                camera: crop * camera,
                turn: if is_ball { outline(centre + offset) } else { object.turn(centre) },
                centre: centre + offset,
                radius: Object::RADIUS,
                facing: 1.0,
                roughness: object.roughness as f32,
                tint,
                level,
                bias: level - polished,
            };
            let finish = match (object.roughness > 0.0, body.sea.sea_share > ALL_SEA) {
                (true, _) => Finish::Rough,
                (false, true) => Finish::Low,
                (false, false) => Finish::Polished,
            };
            let walls = &self.0[usize::from(sight.mirror_depth.is_some())][object.shape as usize];
            let near = Wall { pass, geometry: &walls.near, is_ball, finish };
            let draw = || {
                if object.material == Material::Glass {
                    return draw_glass(object, body, near, Wall { geometry: &walls.far, ..near });
                }
                let greying = (tint.max_element() - tint.min_element()).min(MOST_GREYING);
                near.draw(&METAL, &Metal { body, greying, dim_tint }, Blend::Replace)
            };
            let SamplerCube(sky) = around.water.sky;
            if finish == Finish::Rough { sky.up_to_level(level, draw) } else { draw() }?;
        }
        Ok(())
    }
}

/// One wall of one object.
#[derive(Clone, Copy)]
struct Wall<'a> {
    pass: Pass<'a>,
    geometry: &'a Geometry,
    is_ball: bool,
    finish: Finish,
}

impl Wall<'_> {
    fn draw<U: Uniforms>(&self, finishes: &Finishes<U>, uniforms: &U, blend: Blend) -> Result<(), GlError> {
        let shader = &finishes[usize::from(self.is_ball)][self.finish as usize];
        self.pass.draw(Draw::new(shader, self.geometry, uniforms).blend(blend).solid())
    }
}

/// A sphere's far wall follows from its near one. Any other shape's is drawn, and shows through.
fn draw_glass(object: &Object, body: Body, near: Wall, far: Wall) -> Result<(), GlError> {
    let index = object.ior as f32;
    // The blend is of display values, in which a reflectance looks like about its square root.
    let reflectance = 0.5 * (index - 1.0) / (index + 1.0);
    let glass = Glass { body, per_index: 1.0 / index, reflectance, bend: 1.0, opacity: 1.0 };
    if object.shape == Shape::Sphere {
        near.draw(&GLASS, &glass, Blend::Replace)?;
    } else {
        let inside = Glass {
            body: Body { facing: -1.0, ..body },
            reflectance: INNER_REFLECTION * reflectance,
            bend: FAR_WALL_BEND,
            ..glass
        };
        far.draw(&GLASS, &inside, Blend::Replace)?;
        far.draw(&SHEEN, &inside, Blend::Over)?;
        near.draw(&GLASS, &Glass { bend: NEAR_WALL_BEND, opacity: NEAR_WALL_OPACITY, ..glass }, Blend::Over)?;
    }
    // What the outside reflects has not been through the glass.
    near.draw(&SHEEN, &Glass { body: Body { tint: Vec3::ONE, ..body }, ..glass }, Blend::Over)
}
