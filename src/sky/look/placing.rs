//! What every look needs to put a sheet on a face. All that grows with travel is wrapped here, in f64.

use crate::gl::{Blend, Draw, Feature, GlError, Sampler2d, Shader, Texture, Uniforms, uniforms};
use crate::mapping::{Face, Mapping};
use crate::sky::cube::Slot;
use crate::sky::dome::Dome;
use crate::sky::plan::Sheet;
use glam::{DVec2, Mat4, Vec2};

/// A mip level whose texels are this many radians wide shows each layer's mean colour, by shrinking its image
/// to nothing. Left alone, neighbouring faces would choose different levels of the image, and show a seam.
const AVERAGING_TEXEL: f32 = 0.25;
const AVERAGING_SCALE: f32 = 256.0;
/// A coarse mesh's error and the weather's shear may shrink the image by this factor.
const MOST_SHRINKING: f64 = 1.3;
/// With this bias, the nearest mip level is the finer of the two that trilinear filtering would blend.
const TO_FINER_LEVEL: f32 = -0.5;
/// Rough reflections magnify the cube map's levels that are narrower than this, so a sharper look-up would flicker.
const NARROWEST_SHARPENED: u32 = 32;

/// Which of an image's mip levels a pixel reads.
#[derive(Clone, Copy, PartialEq)]
enum Filtering {
    /// The two nearest.
    Both,
    /// Only the finer of those. Without anisotropic filtering that is closer to the true picture, and in software it
    /// takes a quarter less time.
    Finer,
    /// The same where that is always the largest, which saves working it out.
    Largest,
}

uniforms! {
    /// Those of `lib/face.glsl`.
    #[derive(Default)]
    pub(crate) struct FaceUniforms {
        camera: Mat4,
        half_width: f32,
    }
}

impl FaceUniforms {
    pub fn of(slot: &Slot) -> Self {
        Self { camera: slot.camera(), half_width: slot.size() as f32 / 2.0 }
    }
}

uniforms! {
    /// Those of `lib/face.glsl`, `lib/mapping.glsl`, `lib/image.glsl` and `lib/texel.glsl`.
    pub(crate) struct Placing<'a> {
        face: FaceUniforms,
        reach: f32,
        curvature: f32,
        stretch: f32,
        image: Sampler2d<'a>,
        level_bias: f32,
        pub scale: Vec2,
        pub origin: Vec2,
    }
}

/// A shader for each mapping, in the order of [`Mapping::ALL`], and then one for a floor: for display values, and
/// then for light.
pub(super) type Variants<U> = [[Shader<U>; FLOOR + 1]; 2];
const FLOOR: usize = Mapping::ALL.len();

macro_rules! variants {
    ($($library:literal)* => $main:literal) => {
        [variants!(@ $($library)* => $main), variants!(@ $($library)* => $main "LINEAR")]
    };
    (@ $($library:literal)* => $main:literal $($define:literal)*) => {
        [
            $crate::gl::shader!("maths" "face" "mapping" "image" "texel" "tone" "encoding" $($library)* => $main "PAPER" $($define)*),
            $crate::gl::shader!("maths" "face" "mapping" "image" "texel" "tone" "encoding" $($library)* => $main "ADAPTIVE" $($define)*),
            $crate::gl::shader!("maths" "face" "mapping" "image" "texel" "tone" "encoding" $($library)* => $main "EXACT" $($define)*),
            $crate::gl::shader!("maths" "face" "mapping" "image" "texel" "tone" "encoding" $($library)* => $main "EXACT" "FLOOR" $($define)*),
        ]
    };
}
pub(super) use variants;

/// A sheet with all that it is drawn with, and the slot that it is drawn into.
pub(crate) struct Placed<'a> {
    pub sheet: &'a Sheet,
    pub slot: &'a Slot,
    pub texture: &'a Texture,
    pub dome: &'a Dome,
    /// The factor on the dome's x and y.
    pub stretch: f64,
}

impl Placed<'_> {
    pub fn placing(&self) -> Placing<'_> {
        let sheet = self.sheet;
        let r = (sheet.planet.radius + sheet.altitude) / sheet.distance();
        let per_metre = sheet.texture_per_tile() / sheet.tile;
        let mut placing = Placing {
            face: FaceUniforms::of(self.slot),
            reach: (sheet.curvature().abs() * r) as f32,
            curvature: sheet.curvature() as f32,
            stretch: self.stretch as f32,
            image: Sampler2d(self.texture),
            level_bias: if self.filtering() == Filtering::Finer { TO_FINER_LEVEL } else { 0.0 },
            scale: (sheet.distance() * per_metre).as_vec2(),
            origin: sheet.origin_at(sheet.place),
        };
        if self.slot.level > 0 && self.slot.texel() >= AVERAGING_TEXEL {
            placing.scale = Vec2::splat(AVERAGING_SCALE);
            placing.origin = Vec2::ZERO;
        }
        placing
    }

    /// Draws with the one of `shaders` that suits the sheet's mapping.
    pub fn draw<U: Uniforms>(
        &self,
        shaders: &Variants<U>,
        uniforms: &U,
        blend: Blend,
    ) -> Result<(), GlError> {
        let variant = if self.sheet.is_floor() { FLOOR } else { self.sheet.mapping() as usize };
        self.draw_with(&shaders[self.slot.precision as usize][variant], uniforms, blend)
    }

    pub fn draw_with<U: Uniforms>(
        &self,
        shader: &Shader<U>,
        uniforms: &U,
        blend: Blend,
    ) -> Result<(), GlError> {
        let draw = Draw::new(shader, &self.dome.geometry, uniforms);
        let draw = || self.slot.pass().draw(draw.part(self.dome.part(self.slot)).blend(blend));
        match self.filtering() {
            Filtering::Both => draw(),
            Filtering::Finer => self.texture.at_nearest_level(draw),
            Filtering::Largest => self.texture.at_largest_level(draw),
        }
    }

    fn filtering(&self) -> Filtering {
        let is_small = self.slot.level > 0 && self.slot.size() < NARROWEST_SHARPENED;
        if is_small || self.texture.gpu().caps().has(Feature::Anisotropy) {
            return Filtering::Both;
        }
        let image_size = DVec2::from(self.sheet.image.size.map(f64::from));
        let texels_per_metre = (image_size * self.sheet.texture_per_tile()).max_element() / self.sheet.tile;
        let texels_overhead = f64::from(self.slot.texel()) * self.sheet.distance() * texels_per_metre;
        let reads_largest = self.slot.face == Face::Py && MOST_SHRINKING * texels_overhead < 2.0;
        if reads_largest { Filtering::Largest } else { Filtering::Finer }
    }
}
