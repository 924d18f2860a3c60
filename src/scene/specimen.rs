//! One sky's first layer as the laboratory studies it: its shell, the mesh in use, and where its image lies.

use crate::mapping::{Mapping, Mesh, Shell, Side, Trace};
use crate::sky::plan::{Look, Sheet, weather};
use crate::sky::{MeshChoice, Sky, Viewer};
use glam::{DVec2, DVec3};
use std::rc::Rc;

/// A sky's first layer, as it is drawn for one viewer.
#[derive(Clone)]
pub struct Specimen {
    pub(crate) sheet: Sheet,
    /// Whether it has haze and anti-tiling.
    pub lit: bool,
    /// The shell as the viewer sees it.
    pub shell: Shell,
    /// Empty for the exact mapping.
    pub mesh: Rc<Mesh>,
}

impl Specimen {
    /// Follows `direction`. Nothing is mapped where the cube map does not show the layer.
    pub fn trace(&self, direction: DVec3) -> Trace {
        let mut trace = Trace::new(self.shell, &self.mesh, direction);
        let shows_below_horizon = self.sheet.mapping() == Mapping::Paper && !self.lit;
        if direction.z < 0.0 && !shows_below_horizon {
            trace.mapped = None;
        }
        trace
    }

    /// The texture coordinates of `ground`, before they repeat.
    pub fn texture_place(&self, ground: DVec2) -> DVec2 {
        let sheet = &self.sheet;
        let mut tiles = (sheet.place + ground * sheet.distance()) / sheet.tile;
        if self.lit {
            tiles += weather::shift(tiles);
        }
        sheet.coordinates(tiles)
    }

    /// The place of `ground` in the image m, from (0, 0) at its top left to (1, 1).
    pub fn image_place(&self, ground: DVec2) -> DVec2 {
        let in_images = self.texture_place(ground).rem_euclid(DVec2::ONE) * self.sheet.image.copies;
        // A texture's second copy is the mirror image of its first.
        in_images.min(2.0 - in_images)
    }
}

/// Keeps the CPU's copy of a sky's mesh, which is built only when the sky's own changes.
#[derive(Default)]
pub(super) struct Specimens {
    built: Option<(Option<MeshChoice>, Mesh)>,
    /// The same, made to suit this shell.
    fitted: Option<(Shell, Rc<Mesh>)>,
}

impl Specimens {
    /// There is one if `sky` has a layer, and `viewer` is below it.
    pub fn of(&mut self, sky: &Sky, viewer: &Viewer) -> Option<Specimen> {
        let plan = sky.plan(viewer);
        let sheet = *plan.sheets.iter().find(|sheet| sheet.layer == 0 && sheet.side == Side::Below)?;
        let shell = sheet.planet.shell(sheet.height, sheet.altitude);
        let in_use = sky.first_mesh();
        let choice = in_use.map(|mesh| mesh.choice);
        if self.built.take_if(|(built, _)| *built != choice).is_some() {
            self.fitted = None;
        }
        let (_, built) =
            self.built.get_or_insert_with(|| (choice, choice.map(MeshChoice::build).unwrap_or_default()));
        self.fitted.take_if(|(fitted, _)| *fitted != shell);
        let stretch = in_use.map_or(1.0, |mesh| mesh.stretch);
        let (_, mesh) =
            self.fitted.get_or_insert_with(|| (shell, Rc::new(fit(built, sheet.mapping(), shell, stretch))));
        Some(Specimen { sheet, lit: matches!(plan.look, Look::Lit(_)), shell, mesh: mesh.clone() })
    }
}

/// Does to `mesh` what the vertex shader does, so that it follows a climb.
fn fit(mesh: &Mesh, mapping: Mapping, shell: Shell, stretch: f64) -> Mesh {
    let mut mesh = mesh.clone();
    for keypoint in &mut mesh.keypoints {
        if mapping == Mapping::Paper {
            keypoint.ground = shell.ground(keypoint.position);
        } else {
            keypoint.position *= DVec3::new(stretch, stretch, 1.0);
            keypoint.ground = keypoint.position.truncate();
        }
    }
    mesh
}
