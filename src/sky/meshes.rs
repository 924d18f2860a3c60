//! Each layer's keypoint mesh on the GPU. It is kept through a climb, and shared by the layer's copies.

use super::MeshChoice;
use super::dome::Dome;
use super::plan::Sheet;
use crate::gl::{GlError, Gpu};
use crate::mapping::{Mapping, Planet};

/// A mesh, and what it was fitted to.
struct Fitted {
    choice: MeshChoice,
    planet: Planet,
    height: f64,
    dome: Dome,
}

impl Fitted {
    /// The stretch with which it serves `sheet`, if it does. Only a change of altitude is made up for like that.
    fn stretch_for(&self, sheet: &Sheet) -> Option<f64> {
        let same_shell = self.planet == sheet.planet && self.height == sheet.height;
        self.choice.stretch_to(sheet.mesh?).filter(|_| same_shell)
    }
}

/// The mesh that a sheet is drawn with.
#[derive(Clone, Copy)]
pub(crate) struct InUse<'a> {
    pub choice: MeshChoice,
    pub dome: &'a Dome,
    /// The factor on its x and y.
    pub stretch: f64,
}

/// By layer.
#[derive(Default)]
pub(crate) struct Meshes(Vec<Option<Fitted>>);

impl Meshes {
    /// Builds those that `sheets` need and that are not here, and frees the rest.
    pub fn fit(&mut self, gpu: &Gpu, sheets: &[Sheet]) -> Result<(), GlError> {
        let layers = sheets.iter().map(|sheet| sheet.layer + 1).max().unwrap_or(0);
        self.0.resize_with(layers, || None);
        for sheet in sheets {
            let slot = &mut self.0[sheet.layer];
            slot.take_if(|fitted| fitted.stretch_for(sheet).is_none());
            if let (None, Some(choice)) = (&slot, sheet.mesh) {
                let dome = Dome::new(gpu, &choice.build(), choice.mapping == Mapping::Adaptive)?;
                *slot = Some(Fitted { choice, planet: sheet.planet, height: sheet.height, dome });
            }
        }
        Ok(())
    }

    /// The mesh of one of the sheets last fitted, if it has one.
    pub fn of(&self, sheet: &Sheet) -> Option<InUse<'_>> {
        let fitted = self.0.get(sheet.layer)?.as_ref()?;
        Some(InUse { choice: fitted.choice, dome: &fitted.dome, stretch: fitted.stretch_for(sheet)? })
    }
}
