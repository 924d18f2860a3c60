//! A part of the picture that is drawn off screen.
//!
//! Only the objects need depth and anti-aliasing, and they cover little of the picture. Drawing them here
//! keeps both, and their memory, away from the sky and the sea.

use crate::gl::{Feature, Framebuffer, GlError, Gpu, Pass, Rect, Texture};
use glam::{Mat4, UVec2, Vec2, Vec4};

/// Storage grows in steps of this many pixels.
const GROWTH_STEP: u32 = 64;

/// What a sprite is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Full resolution, multisampled where the GPU can.
    Direct,
    /// Half resolution, since waves blur it, and upside down, which keeps a mirrored object's triangles facing the right way.
    Mirrored,
}

/// From the picture's clip space to a sprite's texture.
pub(super) struct Lookup {
    pub scale: Vec2,
    pub origin: Vec2,
    /// The step for one pixel of the picture.
    pub per_pixel: Vec2,
}

pub(super) struct Sprite {
    role: Role,
    /// The storage only grows, so that turning the camera allocates nothing.
    resolved: Framebuffer,
    multisampled: Option<Framebuffer>,
    picture: Vec2,
    area: Rect,
    used: UVec2,
}

impl Sprite {
    /// Makes `slot` a sprite for `area` of a picture of `size`, keeping its storage if that is enough.
    pub fn fit<'a>(
        slot: &'a mut Option<Self>,
        gpu: &Gpu,
        role: Role,
        size: [u32; 2],
        area: Rect,
    ) -> Result<&'a Self, GlError> {
        let caps = gpu.caps();
        let shrink = if role == Role::Mirrored { 2 } else { 1 };
        let used = UVec2::new(area.width as u32, area.height as u32)
            .map(|side| side.div_ceil(shrink))
            .min(UVec2::splat(caps.max_target));
        let held = slot.as_ref().map_or(UVec2::ZERO, |sprite| sprite.resolved.size().into());
        let (resolved, multisampled) = match slot.take().filter(|_| used.cmple(held).all()) {
            Some(sprite) => (sprite.resolved, sprite.multisampled),
            None => {
                let storage = used
                    .max(held)
                    .to_array()
                    .map(|side| side.next_multiple_of(GROWTH_STEP).min(caps.max_target));
                let resolved = Framebuffer::offscreen(gpu, storage)?;
                if role == Role::Direct {
                    // Its texels are the picture's pixels.
                    resolved.texture().stop_filtering();
                }
                if role == Role::Direct && caps.has(Feature::Multisampling) {
                    (resolved, Some(Framebuffer::multisampled(gpu, storage, caps.samples)?))
                } else {
                    (resolved.with_depth(1)?, None)
                }
            }
        };
        Ok(slot.insert(Self {
            role,
            resolved,
            multisampled,
            picture: UVec2::from(size).as_vec2(),
            area,
            used,
        }))
    }

    /// The part of the picture that the sprite stands for.
    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn texture(&self) -> &Texture {
        self.resolved.texture()
    }

    /// The part of the texture that is in use.
    pub fn part(&self) -> Rect {
        Rect::of(self.used.into())
    }

    /// The scale and offset from the picture's clip space to the sprite's.
    fn crop(&self) -> (Vec2, Vec2) {
        let size = Vec2::new(self.area.width as f32, self.area.height as f32);
        let centre = Vec2::new(self.area.x as f32, self.area.y as f32) + size / 2.0;
        let scale =
            self.picture / size * Vec2::new(1.0, if self.role == Role::Mirrored { -1.0 } else { 1.0 });
        (scale, (1.0 - 2.0 * centre / self.picture) * scale)
    }

    pub fn lookup(&self) -> Lookup {
        let (scale, offset) = self.crop();
        let half = self.used.as_vec2() / UVec2::from(self.resolved.size()).as_vec2() / 2.0;
        Lookup {
            scale: scale * half,
            origin: (offset + 1.0) * half,
            per_pixel: scale * half * 2.0 / self.picture,
        }
    }

    /// Clears the sprite and calls `draw` with a pass into it and the matrix to put after the picture's camera.
    pub fn draw(&self, draw: impl FnOnce(Pass, Mat4) -> Result<(), GlError>) -> Result<(), GlError> {
        let target = self.multisampled.as_ref().unwrap_or(&self.resolved);
        let used = self.part();
        let (scale, offset) = self.crop();
        target.pass().clear(Vec4::ZERO);
        draw(
            target.pass().viewport(used),
            Mat4::from_translation(offset.extend(0.0)) * Mat4::from_scale(scale.extend(1.0)),
        )?;
        if let Some(multisampled) = &self.multisampled {
            multisampled.blit(used, &self.resolved)?;
        }
        Ok(())
    }
}
