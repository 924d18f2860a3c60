//! Where a thick layer has cloud: the values of `lib/body.glsl` and `lib/body_caster.glsl`, and their functions on
//! the CPU. The shaders name the numbers. Lengths are in metres.

use super::weather::{Cover, Weather, unit};
use crate::gl::uniforms;
use crate::images::body::{Body, FARTHEST};
use crate::images::{billows, sample};
use crate::light::smoothstep;
use crate::mapping::Ray;
use crate::sky::plan::{Sheet, weather};
use glam::{DVec2, FloatExt, Mat3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

/// The largest cloud's size is at least this part of the layer's thickness.
const LEAST_SIZE: f64 = 0.45;
/// A voxel of the noise is this part of the largest cloud's size.
const VOXEL_OF_SIZE: f64 = 0.045;
/// An opaque cloud of that size has this optical depth across it.
const DEPTH_OF_SIZE: f64 = 22.0;

uniforms! {
    /// Those of `lib/body.glsl`, but for its textures.
    pub(in crate::sky) struct Shape {
        billows_origin: Vec2,
        per_voxel: f32,
        pub size: f32,
        pub thickness: f32,
        radius: f32,
        farthest: f32,
        per_metre: Vec2,
        texel: f32,
        copies: f32,
        origins: Mat3,
        phases: Mat4,
        thinnings: Mat4,
        phase_east: Vec4,
        phase_north: Vec4,
        shift_u: Vec4,
        shift_v: Vec4,
        pub veil: f32,
        grown_from: Vec3,
        extinction: f32,
    }
}

uniforms! {
    /// A line through a layer, as `lib/body_caster.glsl` has it.
    pub(in crate::sky) struct Line {
        start: Vec3,
        pub heading: Vec3,
        bend: f32,
        pub span: Vec2,
    }
}

impl Line {
    /// From `altitude` over the viewer toward `direction`, if that meets the layer of `sheet`.
    pub fn through(sheet: &Sheet, altitude: f64, direction: Vec3) -> Option<Self> {
        let planet = sheet.planet;
        let ray = Ray { altitude, rise: direction.z.into() };
        let [into_top, out_of_top] = planet.crossings(ray, sheet.base + sheet.thickness)?;
        let base = planet.distance_to(ray, sheet.base);
        let [entry, exit] = if altitude < sheet.base {
            [base.filter(|_| planet.distance_to_ground(ray).is_none())?, out_of_top]
        } else {
            [into_top.max(0.0), base.unwrap_or(out_of_top)]
        };
        (exit > entry).then(|| Self {
            start: Vec3::Z * (altitude - sheet.base) as f32,
            heading: direction,
            bend: direction.truncate().length_squared() / (2.0 * (planet.radius + altitude)) as f32,
            span: DVec2::new(entry, exit).as_vec2(),
        })
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        self.start + distance * (self.heading + Vec3::Z * distance * self.bend)
    }
}

#[derive(Clone, Copy)]
struct Column {
    inside: f32,
    radius: f32,
    height: f32,
    opacity: f32,
}

impl Column {
    fn in_dome(self, height: f32) -> f32 {
        const WAIST: f32 = 0.25;
        let outward = (self.radius - self.inside).max(0.0) / self.radius;
        let from_middle = Vec2::new(outward, (height / self.height - WAIST) / (1.0 - WAIST));
        let reach = from_middle.length() + 1e-4;
        let gradient = (from_middle / Vec2::new(self.radius, self.height * (1.0 - WAIST))).length() + 1e-8;
        (1.0 - reach) * reach / gradient
    }
}

/// What there is at one place.
pub(in crate::sky) struct Probe {
    /// From 0 outside a cloud to 1 in its core.
    pub density: f32,
    /// For each metre.
    pub extinction: f32,
    pub clearance: f32,
    /// How far inside the surface it is, the depth over which the cloud fades in, and how far the billows move it.
    pub inside: f32,
    pub edge: f32,
    pub billows: f32,
    /// The share of the small billows that is drawn.
    pub detail: f32,
    /// As a part of its dome's.
    pub height: f32,
}

/// The clouds of one layer. A place is east and north of the viewer, and above the layer's base.
#[derive(Clone, Copy)]
pub(in crate::sky) struct Solid<'a> {
    pub shape: Shape,
    body: &'a Body,
}

impl<'a> Solid<'a> {
    /// For the layer of `sheet`, which is one of `sheets`.
    pub fn new(sheet: &Sheet, sheets: &[Sheet], body: &'a Body) -> Self {
        let radius = f64::from(body.radius) * sheet.tile;
        // Billows suit a cloud's width, unless it is much flatter or much taller than that.
        let size = radius.clamp(LEAST_SIZE * sheet.thickness, sheet.thickness);
        let voxel = VOXEL_OF_SIZE * size;
        let per_metre = sheet.texture_per_tile() / sheet.tile;
        let place = sheet.copies_in(sheets).next().unwrap_or(sheet).place;
        let mut shape = Shape {
            billows_origin: (place / voxel).rem_euclid(DVec2::splat(billows::SIDE.into())).as_vec2(),
            per_voxel: (1.0 / voxel) as f32,
            size: size as f32,
            thickness: sheet.thickness as f32,
            radius: radius as f32,
            farthest: FARTHEST * sheet.tile as f32,
            per_metre: per_metre.as_vec2(),
            texel: (1.0 / per_metre.x) as f32 / body.image.width() as f32,
            copies: 0.0,
            origins: Mat3::ZERO,
            phases: Mat4::ZERO,
            thinnings: Mat4::ZERO,
            phase_east: weather::cycles(DVec2::X / sheet.tile),
            phase_north: weather::cycles(DVec2::Y / sheet.tile),
            shift_u: weather::shifts(DVec2::X * sheet.texture_per_tile()),
            shift_v: weather::shifts(DVec2::Y * sheet.texture_per_tile()),
            veil: 0.0,
            grown_from: Vec3::ZERO,
            extinction: (DEPTH_OF_SIZE * sheet.layer_opacity.powi(2) / size) as f32,
        };
        for (column, copy) in sheet.copies_in(sheets).enumerate() {
            let weather = Weather::of(copy);
            let cover = Cover::of(copy);
            *shape.origins.col_mut(column) = copy.origin_at(copy.place).extend(cover.cut);
            *shape.phases.col_mut(column) = weather.phase;
            *shape.thinnings.col_mut(column) = cover.thinning;
            shape.grown_from[column] = cover.grown_from;
            shape.veil = shape.veil.max(weather.veil);
            shape.copies += 1.0;
        }
        Self { shape, body }
    }

    fn column_of(&self, ground: Vec2, copy: usize) -> Column {
        let shape = &self.shape;
        let origin = shape.origins.col(copy);
        let grown_from = shape.grown_from[copy];
        let wave = weather::waves_at(
            shape.phases.col(copy) + ground.x * shape.phase_east + ground.y * shape.phase_north,
        );
        let shift = Vec2::new(wave.dot(shape.shift_u), wave.dot(shape.shift_v));
        let texel = sample(&self.body.image, (origin.xy() + ground * shape.per_metre + shift).as_dvec2());
        let root = 2.0 * texel.x - 1.0;
        let cut = origin.z + wave.dot(shape.thinnings.col(copy));
        let growth = unit(1.0 - grown_from);
        let grown = ((texel.z + 0.002) / (1.45 * grown_from)).ln() * 0.35 * shape.radius;
        let outlined =
            (root * root.abs() * shape.farthest).max(if growth > 0.0 { grown } else { -shape.farthest });
        let share = texel.y.max(0.12).lerp(0.35 + 0.65 * texel.y, growth);
        Column {
            inside: outlined.min((texel.z - cut + 0.1) * 1.6 * shape.radius),
            radius: share * shape.radius,
            height: share * shape.thickness * (0.85 - 0.5 * cut.clamp(-0.3, 1.0)),
            opacity: texel.w.max(0.8 * growth),
        }
    }

    fn column_at(&self, ground: Vec2) -> Column {
        let mut column = self.column_of(ground, 0);
        for copy in 1..self.shape.copies as usize {
            let other = self.column_of(ground, copy);
            let share = smoothstep(-0.15, 0.15, (other.inside - column.inside) / self.shape.radius);
            column = Column {
                inside: column.inside.max(other.inside),
                radius: column.radius.lerp(other.radius, share),
                height: column.height.lerp(other.height, share),
                opacity: column.opacity.lerp(other.opacity, share),
            };
        }
        column.inside = column.inside.lerp(column.inside.max(column.radius), self.shape.veil);
        column
    }

    fn billow_size(&self, column: Column) -> f32 {
        self.shape.size * (0.45 + 0.55 * column.radius / self.shape.radius)
    }

    /// `shares` are those of the large billows and of the small.
    pub fn billows(&self, place: Vec3, shares: [f32; 2]) -> f32 {
        let at = |voxel: Vec3| {
            let slice = voxel.z.floor();
            let texel = voxel.xy() + slice * billows::SLICE_SHIFT.as_vec2();
            let texel = sample(&billows::TEXTURE, (texel / billows::SIDE as f32).as_dvec2());
            texel.xz().lerp(texel.yw(), voxel.z - slice) - 0.68
        };
        let voxel = place * self.shape.per_voxel + self.shape.billows_origin.extend(0.0);
        let part = |voxel, sizes, share: f32| if share > 0.0 { at(voxel).dot(sizes) * share } else { 0.0 };
        part(voxel, Vec2::new(0.6, 0.33), shares[0]) + part(4.0 * voxel, Vec2::new(0.19, 0.11), shares[1])
    }

    /// `blur` is the width below which nothing need show.
    pub fn probe(&self, place: Vec3, blur: f32) -> Probe {
        let shape = &self.shape;
        let column = self.column_at(place.xy());
        let size = self.billow_size(column);
        let shares = [4.0, 20.0].map(|rate| unit(1.5 - rate * blur / shape.size));
        let billows = self.billows(place, shares);
        let height = place.z / column.height;
        let edge = shape.size * 0.26.lerp(0.05, unit(1.8 * height + billows)) + 2.0 * blur;
        let dome = column.in_dome(place.z) + 0.22 * edge;
        let inside =
            (dome + billows * size).min(place.z + (0.22 * billows - 0.03) * shape.size + 0.75 * blur);
        let density = unit(inside / edge).powf(1.7 - 0.7 * unit(2.0 * height));
        Probe {
            density,
            inside,
            edge,
            billows,
            detail: shares[1],
            height: unit(height),
            extinction: density * column.opacity * column.opacity / (1.0 / shape.extinction + 0.6 * blur),
            clearance: (-0.5 * inside).max(0.8 * (-dome - 0.26 * size)),
        }
    }

    /// The optical depth of a stretch of this `length` around `place`, and how far that is inside a cloud.
    pub fn stretch(&self, place: Vec3, length: f32, has_billows: bool) -> [f32; 2] {
        let column = self.column_at(place.xy());
        let billows =
            if has_billows { self.billows(place, [1.0, 0.0]) * self.billow_size(column) } else { 0.0 };
        let inside = (column.in_dome(place.z) + billows).min(place.z);
        [unit(inside / (0.7 * length) + 0.25) * length * column.opacity * self.shape.extinction, inside]
    }

    /// How much thinner cloud is this far along a ray.
    pub fn thinning_at(&self, distance: f32) -> f32 {
        unit(0.3 + 2.5 * distance / self.shape.size)
    }

    /// The opacity along `line`, moved level by `offset`.
    pub fn opacity_along(&self, line: &Line, offset: Vec2) -> f32 {
        const MOST_STEPS: f32 = 64.0;
        const OPAQUE: f32 = 5.0;
        let least = (0.07 * self.shape.size).max(0.5 * (line.span.y - line.span.x) / MOST_STEPS);
        let mut distance = line.span.x;
        let mut depth = 0.0;
        while distance <= line.span.y && depth <= OPAQUE {
            let probe = self.probe(line.at(distance) + offset.extend(0.0), 0.0);
            let stride = least.max(probe.clearance);
            depth += probe.extinction * self.thinning_at(distance) * stride;
            distance += stride;
        }
        unit((1.0 - (-depth).exp()) / (1.0 - (-OPAQUE).exp()))
    }
}
