//! What every look needs to put a sheet on a face. All that grows with travel is wrapped here, in f64.

use crate::gl::{Blend, Draw, GlError, Sampler2d, Shader, Texture, Uniforms, uniforms};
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
    /// Those of `lib/face.glsl`, `lib/mapping.glsl` and `lib/image.glsl`.
    pub(crate) struct Placing<'a> {
        face: FaceUniforms,
        reach: f32,
        curvature: f32,
        stretch: f32,
        image: Sampler2d<'a>,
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
            $crate::gl::shader!("maths" "face" "mapping" "image" "tone" "encoding" $($library)* => $main "PAPER" $($define)*),
            $crate::gl::shader!("maths" "face" "mapping" "image" "tone" "encoding" $($library)* => $main "ADAPTIVE" $($define)*),
            $crate::gl::shader!("maths" "face" "mapping" "image" "tone" "encoding" $($library)* => $main "EXACT" $($define)*),
            $crate::gl::shader!("maths" "face" "mapping" "image" "tone" "encoding" $($library)* => $main "EXACT" "FLOOR" $($define)*),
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
        self.slot.pass().draw(draw.part(self.dome.part(self.slot.face)).blend(blend))
    }

    /// Whether the image is magnified all over the slot, so that its mips are never read.
    pub fn is_magnified(&self) -> bool {
        let image = &self.sheet.image;
        let texels_per_tile =
            (DVec2::from(image.size.map(f64::from)) * self.sheet.texture_per_tile()).max_element();
        let slot_texel = f64::from(self.slot.texel()) * self.sheet.distance();
        self.slot.face == Face::Py && MOST_SHRINKING * slot_texel * texels_per_tile <= self.sheet.tile
    }
}
