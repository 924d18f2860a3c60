//! Every figure, in the page's order, with its caption.

use super::canvas::Canvas;
use super::material::Material;
use super::{accuracy, equations, keypoints, meshes, pipeline, reflection, results, section};

pub(super) struct Figure {
    /// Its files' name, less the ending.
    name: &'static str,
    pub draw: fn(&Material) -> Canvas,
    pub title: &'static str,
    pub caption: &'static str,
}

impl Figure {
    pub fn png(&self) -> String {
        format!("{}.png", self.name)
    }

    pub fn svg(&self) -> String {
        format!("{}.svg", self.name)
    }
}

pub(super) const FIGURES: [Figure; 10] = [
    Figure {
        name: "fig1",
        draw: results::unfolded,
        title: "Figure 1. The six faces of a cube texture",
        caption: "The cube map unfolded. Below the paper's mesh, the sides and the bottom have the fill colour.",
    },
    Figure {
        name: "fig2",
        draw: reflection::draw,
        title: "Figure 2. Reflection",
        caption: "The eye sees a surface at O, whose normal is N, and I points from O to the eye. The reflected ray R \
                  meets the cube at E, and O shows the colour there. The cube's outline has the colours of the real \
                  faces in that section.",
    },
    Figure {
        name: "fig3",
        draw: pipeline::draw,
        title: "Figure 3. How the cube texture is made",
        caption: "The image m is shifted by the viewer's travel, projected straight up onto the shell, and carried along \
                  rays from the viewer to the faces. The red square is the piece that ends up on the top face.",
    },
    Figure {
        name: "fig4",
        draw: section::draw,
        title: "Figure 4. The mapping in section",
        caption: "Two points A and B of m, before and after a shift. Both move equally far in m, but not on the cube.",
    },
    Figure {
        name: "fig5",
        draw: keypoints::draw,
        title: "Figure 5. Keypoints and triangles",
        caption: "The keypoints on the cube, and the triangles of the top face and of a side face, seen from outside.",
    },
    Figure {
        name: "fig6",
        draw: results::results,
        title: "Figure 6. Results",
        caption: "(a) The image m. (b) to (e) The side faces. (f) The top face. (g) The top face after travelling east \
                  by half the clouds' height.",
    },
    Figure {
        name: "equations",
        draw: equations::draw,
        title: "Equations 2 to 5 (not drawn in the paper)",
        caption: "The ray from the viewer through a point p of the cube hits the shell at d, whose x and y are p's \
                  place in m. The shell has radius R, and its centre is r below the viewer.",
    },
    Figure {
        name: "meshes",
        draw: meshes::draw,
        title: "The two meshes (not in the paper)",
        caption: "The paper's mesh and the adaptive one as the viewer sees them. The zenith is in the middle, and the \
                  distance from it is the angle from it.",
    },
    Figure {
        name: "accuracy",
        draw: accuracy::accuracy,
        title: "Accuracy (not in the paper)",
        caption: "Error against keypoints for both meshes, and a checkerboard through each mapping. With few keypoints \
                  the paper's mesh shows its “irregular stretching”.",
    },
    Figure {
        name: "tradeoff",
        draw: accuracy::trade_off,
        title: "Error and time (not in the paper)",
        caption: "What more keypoints gain, and what they cost on the renderer that drew this page. The times are \
                  medians of a few samples; skycube sweep takes more.",
    },
];
