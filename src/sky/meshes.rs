//! Each layer's keypoint mesh on the GPU. It is kept through a climb, and shared by the layer's copies.

use super::MeshChoice;
use super::dome::Dome;
use super::plan::Sheet;
use crate::gl::{GlError, Gpu};
use crate::images::Form;
use crate::mapping::{Mapping, Planet};
use crate::setting::Auto;

/// A mesh is dense at more than this many times the automatic density.
const DENSER: u32 = 2;

/// Beyond this density, cutting a mesh finer would take too long for a slider.
const MOST_REFINED: u32 = 16;

/// A mesh, and what it was fitted to.
struct Fitted {
    choice: MeshChoice,
    planet: Planet,
    height: f64,
    dome: Dome,
    /// One of the automatic density, if that is far lower.
    sparse: Option<Dome>,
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
    sparse: Option<&'a Dome>,
}

impl InUse<'_> {
    /// A mip level could not show what a mesh gains beyond the automatic density, and would pay for its triangles.
    pub(super) fn for_level(self, level: u32) -> Self {
        Self { dome: self.sparse.filter(|_| level > 0).unwrap_or(self.dome), ..self }
    }
}

/// By layer.
#[derive(Default)]
pub(crate) struct Meshes(Vec<Option<Fitted>>);

impl Meshes {
    /// Builds those that `sheets` need and that are not here, and frees the rest. With `for_light`, those that can be lit at
    /// their vertices are made fit for that.
    pub fn fit(&mut self, gpu: &Gpu, sheets: &[Sheet], for_light: bool) -> Result<(), GlError> {
        let layers = sheets.iter().map(|sheet| sheet.layer + 1).max().unwrap_or(0);
        self.0.resize_with(layers, || None);
        for sheet in sheets {
            let slot = &mut self.0[sheet.layer];
            let is_adaptive = sheet.mapping() == Mapping::Adaptive;
            let is_sparse = sheet
                .mesh
                .and_then(|choice| choice.density.fixed())
                .is_none_or(|density| density <= MOST_REFINED);
            let refines = for_light
                && is_sparse
                && is_adaptive
                && sheet.image.form != Form::Colour
                && !sheet.has_volume;
            slot.take_if(|fitted| fitted.stretch_for(sheet).is_none() || fitted.dome.is_refined != refines);
            if let (None, Some(choice)) = (&slot, sheet.mesh) {
                let build = |choice: MeshChoice| {
                    if refines {
                        Dome::refined(gpu, &choice.build())
                    } else {
                        Dome::new(gpu, &choice.build(), is_adaptive)
                    }
                };
                let automatic = MeshChoice { density: Auto::Auto, ..choice };
                let is_dense = is_adaptive
                    && choice.density.fixed().is_some_and(|density| density > DENSER * automatic.density());
                let dome = build(choice)?;
                let sparse = is_dense.then(|| build(automatic)).transpose()?;
                *slot = Some(Fitted { choice, planet: sheet.planet, height: sheet.height, dome, sparse });
            }
        }
        Ok(())
    }

    /// The mesh of one of the sheets last fitted, if it has one.
    pub fn of(&self, sheet: &Sheet) -> Option<InUse<'_>> {
        let fitted = self.0.get(sheet.layer)?.as_ref()?;
        Some(InUse {
            choice: fitted.choice,
            dome: &fitted.dome,
            stretch: fitted.stretch_for(sheet)?,
            sparse: fitted.sparse.as_ref(),
        })
    }
}
