//! Exposure, and the one tone curve from light to display values. `shaders/lib/tone.glsl` is its twin.

use super::smoothstep;
use crate::mapping::{decode_srgb, encode_srgb};
use glam::{Mat3, Vec3};

/// Rec. 709's weights.
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// The cube map's unit, as a multiple of the metered luminance by day.
const DAY_UNIT: f32 = 2.0;
/// The eye never quite adapts, so dim light is shown darker: the unit grows by this power of how much dimmer than
/// daylight it is.
const DAYLIGHT_NITS: f32 = 1500.0;
const UNADAPTED: f32 = 0.15;
/// Between these luminances the eye goes over to its rods, which see no colour and are thought of as blue.
const CONE_NITS: f32 = 3.0;
const ROD_NITS: f32 = 0.01;
const ROD_COLOUR: Vec3 = Vec3::new(0.6, 1.0, 2.0);
const MOST_RODS: f32 = 0.6;
/// Photographs, and memories, are more colourful than the light itself.
const SATURATION: f32 = 1.42;
/// White is sunlight at the ground, which is yellower than that above the air.
const WHITE_BALANCE: Vec3 = Vec3::new(0.93, 1.0, 1.15);

/// A pure blue looks violet on a screen, so green takes this share of its value from blue.
const AZURE: f32 = 0.07;

/// Around sunset a photographer exposes for the glow, and lets the light be warm: these factors on the unit, the
/// saturation and the balance.
const DUSK_UNIT: f32 = 2.2;
const DUSK_SATURATION: f32 = 1.08;
const DUSK_BALANCE: Vec3 = Vec3::new(1.2, 0.96, 0.9);

/// The curve takes a colour's greatest channel x to y = 1 − (1 + GAIN·x^CONTRAST)⁻¹, and the others with it, so
/// that a bright sky keeps its colour.
const CONTRAST: f32 = 1.3;
const GAIN: f32 = 2.8;
/// As y nears 1 the saturation loses this share, times y², which turns orange to gold and blue to azure as film
/// does. At last the colour goes this share of the way to white, times this power of y.
const PALING: f32 = 0.5;
const WHITENING: f32 = 0.6;
const WHITENING_POWER: f32 = 16.0;
/// The curve never reaches white, so its inverse stops here.
const WHITEST: f32 = 0.985;

pub(crate) fn luminance(colour: Vec3) -> f32 {
    colour.dot(LUMINANCE)
}

/// The map that takes `share` of any colour to `tint` times its luminance.
fn toward(tint: Vec3, share: f32) -> Mat3 {
    let to_tint = Mat3::from_cols(tint * LUMINANCE.x, tint * LUMINANCE.y, tint * LUMINANCE.z);
    Mat3::IDENTITY * (1.0 - share) + to_tint * share
}

fn whitening(level: f32) -> f32 {
    WHITENING * level.powf(WHITENING_POWER)
}

/// How light is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tone {
    /// The luminance of 1 in a linear cube map.
    pub nits_per_unit: f32,
    /// What the eye does to colours, before the curve.
    pub grade: Mat3,
    /// The power to which each channel's share of the greatest is raised.
    pub saturation: f32,
}

impl Tone {
    /// The curve alone.
    pub const NEUTRAL: Self = Self { nits_per_unit: 1.0, grade: Mat3::IDENTITY, saturation: 1.0 };

    /// The automatic exposure for a scene whose typical luminance is `metered`. It has no steps and no memory.
    /// `dusk` is from 0 to 1.
    pub(super) fn automatic(metered: f32, dusk: f32) -> Self {
        let dimness = 1.0 + DAYLIGHT_NITS / metered;
        let rods = MOST_RODS * smoothstep(CONE_NITS.ln(), ROD_NITS.ln(), metered.ln());
        let azure = Mat3::from_cols(Vec3::X, Vec3::Y * (1.0 - AZURE), Vec3::Z + Vec3::Y * AZURE);
        let balance = WHITE_BALANCE * DUSK_BALANCE.powf(dusk);
        Self {
            nits_per_unit: DAY_UNIT * DUSK_UNIT.powf(dusk) * metered * dimness.powf(UNADAPTED),
            grade: toward(ROD_COLOUR, rods) * azure * Mat3::from_diagonal(balance),
            saturation: SATURATION * DUSK_SATURATION.powf(dusk),
        }
    }

    /// The same, brighter by `stops`.
    pub fn brightened(self, stops: f32) -> Self {
        Self { nits_per_unit: self.nits_per_unit / stops.exp2(), ..self }
    }

    fn saturation_at(&self, level: f32) -> f32 {
        self.saturation * (1.0 - PALING * level * level)
    }

    /// The display values of `radiance`.
    pub fn display(&self, radiance: Vec3) -> Vec3 {
        let exposed = (self.grade * radiance / self.nits_per_unit).max(Vec3::ZERO);
        let greatest = exposed.max_element().max(f32::MIN_POSITIVE);
        let level = 1.0 - 1.0 / (1.0 + GAIN * greatest.powf(CONTRAST));
        let hue = (exposed / greatest).powf(self.saturation_at(level));
        (level * hue.lerp(Vec3::ONE, whitening(level))).map(encode_srgb)
    }

    /// The radiance that has these display values: the inverse of [`display`](Self::display).
    pub fn radiance(&self, display: Vec3) -> Vec3 {
        let curved = display.clamp(Vec3::ZERO, Vec3::ONE).map(decode_srgb);
        let greatest = curved.max_element().max(f32::MIN_POSITIVE);
        let level = greatest.min(WHITEST);
        let white = whitening(level);
        let hue = ((curved / greatest - white) / (1.0 - white))
            .max(Vec3::ZERO)
            .powf(1.0 / self.saturation_at(level));
        let exposed = hue * (level / (1.0 - level) / GAIN).powf(1.0 / CONTRAST);
        (self.ungrade() * exposed).max(Vec3::ZERO) * self.nits_per_unit
    }

    /// The map that undoes the grade.
    pub fn ungrade(&self) -> Mat3 {
        self.grade.inverse()
    }
}
