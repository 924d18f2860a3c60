//! The colours of the sky, the clouds and the sea for a given sun.
//!
//! They are chosen by eye and are display (sRGB) values. A scattering model would not fit the 64 instructions
//! of the oldest GPUs, and would still need this kind of grading for an 8-bit cube map.

use super::{Colour, SkySettings};
use glam::{Vec3, Vec4};

const COLUMNS: usize = 10;

/// The sun's elevation in degrees, then the fields of [`Light`] in order.
#[rustfmt::skip]
const KEYS: [(f32, [u32; COLUMNS]); 7] = [
    //        zenith    low sky   low, sun  horizon   hor., sun sunlight  lit       lit, sun  shade     sea
    (-18.0, [0x03060f, 0x080e1d, 0x080e1d, 0x121a2b, 0x121a2b, 0x000000, 0x1a2030, 0x1a2030, 0x0b0f19, 0x02050a]),
    ( -6.0, [0x0d1a3c, 0x222e58, 0x46507c, 0x3c3f62, 0xc9744a, 0x000000, 0x474a6b, 0x9a5a62, 0x1c2039, 0x050c18]),
    ( -1.5, [0x1c3466, 0x4d5a8e, 0x9a8c9c, 0x8d7590, 0xfc8f3e, 0x8a3008, 0xbd8290, 0xff8048, 0x3c3957, 0x091728]),
    (  3.5, [0x2a4d88, 0x6b7fae, 0xd3b09c, 0xc79f9e, 0xffa844, 0xff9238, 0xf8b99e, 0xffb362, 0x4e4a68, 0x0d2338]),
    ( 10.0, [0x2f5da6, 0x7c9fcb, 0xc4c2c0, 0xcfc6c4, 0xffdba0, 0xffcf8c, 0xffe8d0, 0xffe2b4, 0x7a7f99, 0x0e2f4b]),
    ( 24.0, [0x2b62b8, 0x72a6e0, 0x93b9e3, 0xc5d8ea, 0xe6e8e6, 0xfff0d6, 0xfffcf6, 0xfffaf0, 0x8c9bb5, 0x0d3a5c]),
    ( 60.0, [0x2863c0, 0x6ea6e4, 0x7fb0e6, 0xc4daee, 0xd2e2f0, 0xfffaf0, 0xffffff, 0xffffff, 0x96a6c0, 0x0d4266]),
];

/// The light of one sky. A pair is the colour away from the sun, then toward it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The unit vector toward the sun.
    pub sun: Vec3,
    /// The clear sky overhead.
    pub zenith: Vec3,
    /// The clear sky low down.
    pub low_sky: [Vec3; 2],
    /// The haze on the horizon.
    pub horizon: [Vec3; 2],
    /// Direct sunlight, which is black at night and under a closed deck.
    pub sunlight: Vec3,
    /// The side of a cloud that faces the sun.
    pub lit: [Vec3; 2],
    /// A cloud's base.
    pub shade: Vec3,
    /// The fill colour, which is also the body of the sea.
    pub fill: Vec3,
    /// How overcast it is, from 0 to 1.
    pub gloom: f32,
    /// How hazy it is, from 0 to 1.
    pub haze: f32,
}

impl Light {
    /// The light under `sky`. A plain sky has that of noon, with no sun.
    pub(crate) fn of(sky: &SkySettings) -> Self {
        let elevation = if sky.plain { 90.0 } else { sky.sun.elevation as f32 };
        let above = KEYS.iter().position(|key| key.0 > elevation).unwrap_or(KEYS.len() - 1).max(1);
        let (low, high) = (KEYS[above - 1], KEYS[above]);
        let part = ((elevation - low.0) / (high.0 - low.0)).clamp(0.0, 1.0);
        let rgb = |hex: u32| Colour([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]).to_vec3();

        let gloom = sky.gloom() as f32;
        let dimming: [f32; COLUMNS] = [1.3, 1.05, 1.0, 0.9, 0.88, 0.0, 0.9, 0.94, 0.7, 1.1];
        let [zenith, low_away, low_toward, away, toward, sunlight, lit_away, lit_toward, shade, sea] =
            std::array::from_fn(|column| {
                let clear = rgb(low.1[column]).lerp(rgb(high.1[column]), part);
                let grey = clear.dot(Vec3::new(0.3, 0.55, 0.15)) * Vec3::new(0.97, 1.0, 1.04);
                clear.lerp(grey.lerp(clear, 0.22) * dimming[column], gloom)
            });
        Self {
            sun: sky.sun.direction().as_vec3(),
            zenith,
            low_sky: [low_away, low_toward],
            horizon: [away, toward],
            sunlight: if sky.plain { Vec3::ZERO } else { sunlight },
            lit: [lit_away, lit_toward],
            shade,
            gloom,
            haze: if sky.plain { 0.0 } else { sky.haze as f32 },
            fill: sky.fill.fixed().unwrap_or(Colour::from_vec3(sea)).to_vec3(),
        }
    }

    /// The light under a photograph of this `mean` premultiplied colour. The haze takes after it, so that a
    /// stormy picture does not end in a band of blue.
    pub(super) fn under(mut self, mean: Vec4) -> Self {
        let behind = |colour: Vec3, lit: Vec3| mean.truncate() * lit + colour * (1.0 - mean.w);
        self.zenith = behind(self.zenith, self.lit[0]);
        for side in 0..2 {
            self.low_sky[side] = behind(self.low_sky[side], self.lit[side]);
            self.horizon[side] = self.horizon[side].lerp(behind(self.horizon[side], self.lit[side]), 0.5);
        }
        self
    }

    /// Whether the two differ by no more than a sun that has moved by less than `angle` would make them.
    pub(super) fn passes_for(&self, other: &Self, angle: f32) -> bool {
        /// Half of an 8-bit step.
        const UNSEEN: f32 = 0.5 / 255.0;
        let colours =
            |light: &Self| [light.zenith, light.horizon[1], light.sunlight, light.lit[1], light.fill];
        let alike = colours(self).into_iter().zip(colours(other)).all(|(a, b)| a.abs_diff_eq(b, UNSEEN));
        alike && self.sun.distance(other.sun) < angle && self.gloom == other.gloom && self.haze == other.haze
    }
}
