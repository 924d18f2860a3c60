//! The paper's figures, reconstructed from its text and drawn from the real mesh, maths and OpenGL output.

mod accuracy;
mod canvas;
mod curves;
mod keypoints;
mod page;
mod pipeline;
mod rays;
mod results;

pub use curves::{ErrorCurves, Measured, degrees};
pub use results::{FIGURE_6, Part, travelled};

use crate::files::encode_png;
use crate::gl::Gpu;
use crate::images::PLAIN_SKY;
use crate::mapping::{Face, Mapping, PAPER_DENSITY, Shell, to_srgb};
use crate::sky::{Auto, Images, Options, Paint, Sky, SkyError, SkySettings, Viewer};
use canvas::Canvas;
use image::{RgbImage, RgbaImage};
use rayon::prelude::*;

/// The face size of the figures unless the settings give one.
const FACE_SIZE: u32 = 512;

const PAGE: &str = "index.html";

/// What the figures are drawn from.
struct Material {
    sky: SkySettings,
    viewer: Viewer,
    shell: Shell,
    /// The paper's m.
    image: RgbaImage,
    faces: [RgbImage; 6],
    travelled_faces: [RgbImage; 6],
    /// One cube for each of [`Mapping::ALL`].
    checkered: Vec<[RgbImage; 6]>,
    curves: ErrorCurves,
}

impl Material {
    /// Where a point of the shell is in the image m, from 0 to 1 across and down, for `viewer`.
    fn place_in_image(&self, viewer: &Viewer, ground: glam::DVec2) -> glam::DVec2 {
        let layer = &self.sky.layers[0];
        let shape = glam::DVec2::new(1.0, f64::from(self.image.height()) / f64::from(self.image.width()));
        0.5 + (layer.place(viewer) + ground * (layer.height - viewer.altitude)) / (layer.tile * shape)
    }

    /// The colour of m there, with m repeated.
    fn image_colour(&self, place: glam::DVec2) -> [u8; 3] {
        let texel = (place.rem_euclid(glam::DVec2::ONE)
            * glam::UVec2::from(self.image.dimensions()).as_dvec2())
        .as_uvec2();
        let [red, green, blue, _] =
            self.image[(texel.x.min(self.image.width() - 1), texel.y.min(self.image.height() - 1))].0;
        [red, green, blue]
    }
}

/// Draws every figure and the page that shows them, as file names and contents. The paper's mapping, density
/// and plain look replace those of `settings`; the image, ratio, heights and size are kept.
pub fn draw_all(
    gpu: &Gpu,
    settings: &SkySettings,
    viewer: Viewer,
    images: &Images,
) -> Result<Vec<(&'static str, Vec<u8>)>, SkyError> {
    let mut paper =
        SkySettings { size: Auto::Fixed(settings.size.fixed().unwrap_or(FACE_SIZE)), ..settings.clone() };
    paper.use_paper();
    let mut sky = Sky::new(gpu, &paper, images, Options::default())?;
    let mut faces = |mapping, paint, viewer: Viewer| {
        let settings = SkySettings { mapping, density: Auto::Fixed(PAPER_DENSITY), ..paper.clone() };
        sky.configure(&settings, images, Options { paint, ..Options::default() })?;
        sky.redraw(&viewer)?;
        let cube = sky.read();
        Ok::<_, SkyError>(Face::ALL.map(|face| to_srgb(cube.face(face))))
    };
    let shell = paper.shell(&paper.layers[0], viewer.altitude);
    let material = Material {
        faces: faces(Mapping::Paper, Paint::Clouds, viewer)?,
        travelled_faces: faces(Mapping::Paper, Paint::Clouds, travelled(&paper, viewer))?,
        checkered: Mapping::ALL
            .into_iter()
            .map(|mapping| faces(mapping, Paint::Checker, viewer))
            .collect::<Result<_, _>>()?,
        image: images.picture(&paper.layers[0])?.preview(1024, PLAIN_SKY),
        curves: ErrorCurves::new(shell),
        sky: paper,
        viewer,
        shell,
    };
    let draw = |figure: &Figure| (figure.file, encode_png(&(figure.draw)(&material).finish(), false));
    let mut files: Vec<_> = FIGURES.par_iter().map(draw).collect();
    files.push((PAGE, page::html(&material).into_bytes()));
    Ok(files)
}

/// The names of the files that [`draw_all`] gives.
pub fn file_names() -> impl Iterator<Item = &'static str> {
    FIGURES.iter().map(|figure| figure.file).chain([PAGE])
}

struct Figure {
    file: &'static str,
    draw: fn(&Material) -> Canvas,
    title: &'static str,
    caption: &'static str,
}

const FIGURES: [Figure; 7] = [
    Figure {
        file: "fig1.png",
        draw: results::unfolded,
        title: "Figure 1. The six faces of a cube texture",
        caption: "The cube map unfolded. Below the paper's mesh, the sides and the bottom have the fill colour.",
    },
    Figure {
        file: "fig2.png",
        draw: rays::reflection,
        title: "Figure 2. Reflection",
        caption: "The ray from the eye meets a surface at O, whose normal is N. The reflected ray R meets the cube at E, \
                  and O shows the colour there. The cube's outline has the colours of the real faces in that section.",
    },
    Figure {
        file: "fig3.png",
        draw: pipeline::pipeline,
        title: "Figure 3. How the cube texture is made",
        caption: "The image m is shifted by the viewer's travel, projected straight up onto the shell, and carried along \
                  rays from the viewer to the faces.",
    },
    Figure {
        file: "fig4.png",
        draw: rays::section,
        title: "Figure 4. The mapping in section",
        caption: "Two points A and B of m, before and after a shift. Both move equally far in m, but not on the cube.",
    },
    Figure {
        file: "fig5.png",
        draw: keypoints::keypoints,
        title: "Figure 5. Keypoints and triangles",
        caption: "The 25 keypoints on the cube, and the eight triangles of the top face and of a side face.",
    },
    Figure {
        file: "fig6.png",
        draw: results::results,
        title: "Figure 6. Results",
        caption: "(a) The image m. (b) to (e) The side faces. (f) The top face. (g) The top face after travelling east \
                  by half the clouds' height.",
    },
    Figure {
        file: "accuracy.png",
        draw: accuracy::accuracy,
        title: "Accuracy (not in the paper)",
        caption: "Error against keypoints for both meshes, and a checkerboard through each mapping. With 25 keypoints \
                  the paper's mesh shows its “irregular stretching”.",
    },
];
