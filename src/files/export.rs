//! Choosing a cube map's file format, and writing it.

use super::mark::Mark;
use super::{FileError, Layout, Output, containers, png};
use crate::mapping::{CubeImage, Face, to_srgb};
use image::RgbImage;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// The form of an exported cube map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A folder of `px.png` to `nz.png`.
    Folder,
    /// One PNG.
    Png(Layout),
    /// BGRA8 with mips and the legacy header.
    Dds,
    /// sRGB RGBA8 with mips.
    Ktx2,
}

/// Where and how to write a cube map.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    /// The file or folder.
    pub path: PathBuf,
    /// Its form.
    pub format: Format,
    /// The bearing at the middle of an equirectangular image, in degrees.
    pub yaw: f64,
}

impl Export {
    /// Chooses the format by the extension of `path`. A PNG with no `layout` is a cross.
    pub fn new(path: &Path, layout: Option<Layout>) -> Result<Self, FileError> {
        let extension = path.extension().filter(|_| !path.is_dir()).unwrap_or_default();
        let format = match extension.to_ascii_lowercase().to_str() {
            Some("png") => Format::Png(layout.unwrap_or(Layout::Cross)),
            _ if layout.is_some() => {
                return Err(FileError::writing(path, "a layout needs a name that ends in .png"));
            }
            Some("dds") => Format::Dds,
            Some("ktx2") => Format::Ktx2,
            Some(other) if other == "ktx" || image::ImageFormat::from_extension(other).is_some() => {
                return Err(FileError::writing(
                    path,
                    "cube maps are written as a folder, .png, .dds or .ktx2",
                ));
            }
            _ => Format::Folder,
        };
        Ok(Self { path: path.into(), format, yaw: 0.0 })
    }

    /// The files that [`write`](Self::write) makes.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self.format {
            Format::Folder => Face::ALL.map(|face| self.path.join(format!("{}.png", face.name()))).into(),
            _ => vec![self.path.clone()],
        }
    }

    /// Encodes and writes `cube`.
    pub fn write(&self, cube: &CubeImage, output: &Output) -> Result<(), FileError> {
        output.write(&self.encode(cube, Mark::Own))
    }

    /// About how many bytes reading back and writing a cube map with faces `size` wide takes.
    pub(crate) fn working_bytes(&self, size: u32) -> u64 {
        // For each texel of one face: the six faces, then the files, and for one file its layout or its mips.
        let per_texel = if self.format == Format::Folder { 100 } else { 170 };
        per_texel * u64::from(size).pow(2)
    }

    /// Each file's name and contents.
    pub(super) fn encode(&self, cube: &CubeImage, mark: Mark) -> Vec<(PathBuf, Vec<u8>)> {
        let png = |picture: &RgbImage| png::encode(picture, ::png::Compression::Fast, mark);
        let contents = match self.format {
            Format::Folder => Face::ALL.par_iter().map(|&face| png(&to_srgb(cube.face(face)))).collect(),
            Format::Png(layout) => vec![png(&layout.arrange(cube, self.yaw, fast_srgb8::f32_to_srgb8))],
            Format::Dds => vec![containers::dds(cube, mark)],
            Format::Ktx2 => vec![containers::ktx2(cube, mark)],
        };
        self.paths().into_iter().zip(contents).collect()
    }
}
