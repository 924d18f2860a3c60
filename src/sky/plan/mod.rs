//! What to draw: settings and a viewer in, an ordered list of sheets out. Nothing here calls OpenGL.

mod mesh_choice;
mod passage;
mod sheet;

pub(crate) use crate::mapping::weather;
pub use mesh_choice::MeshChoice;
pub(crate) use passage::Passage;
use sheet::MOST_COPIES;
pub(crate) use sheet::Sheet;

use super::{Paint, SkySettings, Viewer};
use crate::images::{Form, Summary};
use crate::light::{Conditions, smoothstep};
use crate::mapping::{Mapping, Side};
use arrayvec::ArrayVec;
use glam::{Vec3, Vec4};

/// Each copy of a layer may have a ceiling and a floor.
const MOST_SHEETS: usize = 2 * SkySettings::LAYERS.max as usize * MOST_COPIES;
/// The altitudes in metres between which shadows come into the cube map's sea. Lower down they would be a sliver.
const SHADOWS_FROM: [f32; 2] = [300.0, 600.0];

/// How the sheets, and what is behind them, are coloured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    /// The image alone, over this colour.
    Plain { fill: Vec3 },
    /// The mapping's error, over this colour.
    Diagnostic { fill: Vec3 },
    /// Clouds in this light, before a clear sky.
    Lit(Conditions),
}

impl Look {
    /// Whether it passes for `other`, if no light has moved by `angle` radians.
    pub fn passes_for(&self, other: &Self, angle: f32) -> bool {
        match (self, other) {
            (Self::Lit(own), Self::Lit(other)) => own.passes_for(other, angle),
            _ => self == other,
        }
    }
}

/// Everything that decides one state of the cube map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub look: Look,
    /// Farthest first.
    pub sheets: Sheets,
}

pub(crate) type Sheets = ArrayVec<Sheet, MOST_SHEETS>;

impl Plan {
    /// `settings` are those that `paint` has been applied to, and `images` has one for each layer that they draw.
    pub fn new(
        settings: &SkySettings,
        paint: Paint,
        images: impl Iterator<Item = Summary>,
        viewer: &Viewer,
    ) -> Self {
        let sheets = sheets(settings, images, viewer);
        let fill = settings.plain_fill().to_vec3();
        let look = match paint {
            Paint::Error => Look::Diagnostic { fill },
            _ if settings.plain => Look::Plain { fill },
            _ => Look::Lit(conditions(settings, &sheets, viewer)),
        };
        Self { look, sheets }
    }

    /// Whether it has the sheets of `earlier`, of which no cloud has moved by `limit` half-widths of a face.
    pub fn has_moved_less_than(&self, limit: f64, earlier: &Self) -> bool {
        self.movement_since(earlier).is_some_and(|by| by < limit)
    }

    /// The most that any cloud has moved, in those units, if it has the sheets of `earlier`.
    pub fn movement_since(&self, earlier: &Self) -> Option<f64> {
        let mut pairs = self.sheets.iter().zip(&earlier.sheets);
        let most = pairs.try_fold(0.0, |most, (now, then)| Some(now.movement_since(then)?.max(most)));
        most.filter(|_| self.sheets.len() == earlier.sheets.len())
    }

    /// Whether the viewer is within a layer.
    pub fn is_among_clouds(&self) -> bool {
        self.sheets
            .iter()
            .any(|sheet| sheet.immersion > 0.0 || (sheet.progress > 0.0 && sheet.progress < 1.0))
    }

    /// Whether any sheet lies under the viewer.
    pub fn has_floor(&self) -> bool {
        self.sheets.iter().any(Sheet::is_floor)
    }

    /// The viewer's altitude, as the sheets have it. With none it is 0.
    pub fn altitude(&self) -> f64 {
        self.sheets.first().map_or(0.0, |sheet| sheet.altitude)
    }

    /// The strength of the clouds' shadows on the cube map's sea, from 0 to 1.
    pub fn shadows_on_sea(&self) -> f32 {
        let is_lit = matches!(self.look, Look::Lit(_));
        if is_lit { smoothstep(SHADOWS_FROM[0], SHADOWS_FROM[1], self.altitude() as f32) } else { 0.0 }
    }

    /// Whether any sheet or shadow is drawn below the horizon. The paper's mesh is, where no haze hides it.
    pub fn reaches_below_horizon(&self) -> bool {
        if self.shadows_on_sea() > 0.0 {
            return true;
        }
        let unhazed = !matches!(self.look, Look::Lit(_));
        self.sheets
            .iter()
            .any(|sheet| sheet.side != Side::Below || (unhazed && sheet.mapping() == Mapping::Paper))
    }
}

/// Farthest first. `images` has one for each layer that `settings` draw.
pub(crate) fn sheets(
    settings: &SkySettings,
    images: impl Iterator<Item = Summary>,
    viewer: &Viewer,
) -> Sheets {
    let mut sheets = Sheets::new();
    for (layer, image) in images.enumerate() {
        sheets.extend(Sheet::all_of(settings, layer, image, viewer).flat_map(Sheet::with_copies));
    }
    // Layers on one side of the viewer hide those that are farther from it. Those on opposite sides meet
    // only near the horizon, where the lower ones are in front. So short a list is sorted in place.
    let depth = |sheet: &Sheet| (sheet.side == Side::Below, sheet.distance());
    sheets.sort_by(|a, b| depth(b).partial_cmp(&depth(a)).expect("heights are numbers"));
    sheets
}

fn conditions(settings: &SkySettings, sheets: &[Sheet], viewer: &Viewer) -> Conditions {
    let photographs = sheets.iter().filter(|sheet| sheet.image.form == Form::Colour && !sheet.is_floor());
    let over = |behind: Vec4, own: Vec4| own + behind * (1.0 - own.w);
    Conditions {
        heavens: settings.heavens(viewer.time),
        altitude: viewer.altitude.max(0.0) as f32,
        haze: settings.haze as f32,
        visibility: settings.visibility.fixed().map(|metres| metres as f32),
        gloom: settings.gloom(viewer.altitude) as f32,
        exposure: settings.exposure as f32,
        fill: settings.weighted_fill(),
        photographed_air: photographs.clone().next_back().map(|sheet| sheet.image.air).unwrap_or_default(),
        photograph: photographs.map(Sheet::mean_colour).fold(Vec4::ZERO, over),
    }
}
