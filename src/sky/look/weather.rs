//! Where there is cloud: the values of `lib/weather.glsl`, and its functions on the CPU.

use crate::gl::uniforms;
use crate::images::{Form, Texels, sample};
use crate::sky::Layer;
use crate::sky::plan::{Sheet, weather};
use glam::{DVec2, Vec4};

/// The most that the weather waves thin a layer, as a part of its thickest cloud, and each wave's share.
const THINNING: f64 = 0.9;
const THINNING_SHARES: Vec4 = Vec4::new(0.36, -0.3, 0.2, 0.14);
/// The cut at a cover of 0, and what a unit of thinning adds to it.
const FULL_CUT: f64 = 1.25;
const CUT_OF_THINNING: f64 = 0.08;
/// That leaves the thickest clouds where the waves all favour them. Below this cover the cut rises faster, until it
/// is this much higher.
const LAST_COVER: f64 = 0.1;
const LAST_CUT: f64 = 20.0;
/// Clouds grow out to a thickness that falls geometrically to this at a cover of 1, times the root of the cover still
/// lacking. It is fitted so that the built-in cumulus closes evenly.
const GROWN_FALL: f64 = 0.07;
/// That thickness stops at half of an 8-bit step.
const LEAST_GROWN_FROM: f64 = 0.002;
/// A grown edge is opaque where the thickness is greater by this part.
const GROWN_EDGE: f32 = 0.9;
/// What is cut away fades over one part in this many of the greatest thickness.
const CUT_SHARPNESS: f32 = 5.0;

/// What a sheet's cover does to its clouds. Thicknesses are parts of the greatest.
pub(super) struct Cover {
    /// The thickness below which cloud is removed where the waves are at 0, and how far each wave raises that.
    pub cut: f32,
    pub thinning: Vec4,
    /// The thickness above which there is cloud even where the image has none.
    pub grown_from: f32,
}

impl Cover {
    pub fn of(sheet: &Sheet) -> Self {
        let excess = sheet.excess_cover();
        let lacking = 1.0 - excess.max(0.0);
        let thinning = if sheet.image.form == Form::Colour { 0.0 } else { THINNING * lacking.powi(2) };
        let last_cut = (LAST_COVER / sheet.cover.abs() - 1.0).clamp(0.0, LAST_CUT);
        Self {
            // Below the image's own cover, thin cloud is cut away.
            cut: (FULL_CUT * (-excess).max(0.0) + CUT_OF_THINNING * thinning + last_cut) as f32,
            thinning: THINNING_SHARES * thinning as f32,
            grown_from: (GROWN_FALL.powf(1.0 - lacking) * lacking.sqrt()).max(LEAST_GROWN_FROM) as f32,
        }
    }
}

uniforms! {
    /// Those of `lib/weather.glsl`.
    pub(in crate::sky) struct Weather {
        pub phase: Vec4,
        phase_east: Vec4,
        phase_north: Vec4,
        pub shift_u: Vec4,
        pub shift_v: Vec4,
        kept: f32,
        kept_by_thickness: f32,
        kept_by_waves: Vec4,
        growth: f32,
        pub veil: f32,
    }
}

impl Weather {
    /// As the viewer sees `sheet`.
    pub fn of(sheet: &Sheet) -> Self {
        Self::around(sheet, sheet.place, sheet.distance())
    }

    /// For a shader whose `ground()` starts at `place` in `sheet`, and is in units of `metres`.
    pub fn around(sheet: &Sheet, place: DVec2, metres: f64) -> Self {
        let tiles_per_unit = metres / sheet.tile;
        let cover = Cover::of(sheet);
        // A photograph's whiteness stands for its thickness.
        let thickest =
            if matches!(sheet.image.form, Form::Relief { .. }) { sheet.image.thickest } else { 1.0 };
        Self {
            phase: weather::phases(place / sheet.tile),
            phase_east: weather::cycles(DVec2::X * tiles_per_unit),
            phase_north: weather::cycles(DVec2::Y * tiles_per_unit),
            shift_u: weather::shifts(DVec2::X * sheet.texture_per_tile()),
            shift_v: weather::shifts(DVec2::Y * sheet.texture_per_tile()),
            kept: 1.0 - CUT_SHARPNESS * cover.cut,
            kept_by_thickness: CUT_SHARPNESS / thickest,
            kept_by_waves: -CUT_SHARPNESS * cover.thinning,
            growth: 1.0 / (GROWN_EDGE * cover.grown_from * thickest),
            veil: veil(sheet) as f32,
        }
    }

    fn uncut(&self, thickness: f32, waves: Vec4) -> f32 {
        unit(thickness * self.kept_by_thickness + self.kept + waves.dot(self.kept_by_waves))
    }

    fn veiled(&self, opacity: f32) -> f32 {
        opacity + (1.0 - opacity) * self.veil
    }

    pub fn relief_opacity(&self, texel: Vec4, waves: Vec4) -> f32 {
        let grown = unit(texel.z * self.growth - 1.0 / GROWN_EDGE);
        self.veiled(texel.w.max(grown) * self.uncut(texel.z, waves))
    }

    pub fn photo_kept(&self, texel: Vec4, waves: Vec4, cleared: f32) -> f32 {
        let white = whiteness(texel);
        self.uncut(white, waves) * (1.0 - (1.0 - white) * cleared)
    }

    /// The opacity of the cloud at `place` in `sheet`, in metres from the image's centre. A photograph's blue has none.
    pub fn opacity_at(&self, sheet: &Sheet, texels: &Texels, place: DVec2) -> f32 {
        let place = place / sheet.tile;
        let texel = shifted_texel(sheet, texels, place);
        let waves = weather::waves(place);
        match sheet.image.form {
            Form::Relief { .. } => self.relief_opacity(texel, waves),
            Form::Colour | Form::Flat => self.veiled(texel.w * self.photo_kept(texel, waves, 1.0)),
        }
    }
}

/// How far a veil closes the gaps. A photograph cannot grow, so its veil comes sooner.
fn veil(sheet: &Sheet) -> f64 {
    if sheet.image.form == Form::Colour {
        return sheet.excess_cover().max(0.0).powi(4);
    }
    ((sheet.cover - Layer::NEARLY_CLOSED) / (1.0 - Layer::NEARLY_CLOSED)).max(0.0).powi(2)
}

pub(super) fn unit(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

pub(super) fn whiteness(texel: Vec4) -> f32 {
    unit(2.2 * texel.x / (texel.z + 0.02) - 1.15)
}

/// The texel that the waves bring to `place`, which is in tiles from the image's centre.
pub(in crate::sky) fn shifted_texel(sheet: &Sheet, texels: &Texels, place: DVec2) -> Vec4 {
    sample(&texels.image, sheet.coordinates(place + weather::shift(place)))
}
