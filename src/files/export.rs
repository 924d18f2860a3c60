//! Choosing a cube map's file format, and writing it.

use super::mark::Mark;
use super::{FileError, Layout, Output, containers, hdr, png};
use crate::mapping::{CubeImage, Face, to_srgb};
use image::RgbImage;
use rayon::prelude::*;
use std::convert::identity;
use std::path::{Path, PathBuf};

/// The form of an exported cube map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A folder of `px.png` to `nz.png`.
    Folder,
    /// One PNG.
    Png(Layout),
    /// With mips and the legacy header.
    Dds(Samples),
    /// With mips.
    Ktx2(Samples),
    /// One OpenEXR picture.
    Exr(Layout),
    /// One Radiance picture.
    Hdr(Layout),
}

/// What the texels of a DDS or a KTX2 hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Samples {
    /// 8-bit sRGB, exposed and tone-mapped
    Srgb8,
    /// Linear light as half floats
    Half,
}

impl Format {
    /// Whether it holds linear light, and so needs a half-float cube map.
    pub fn is_hdr(self) -> bool {
        matches!(self, Self::Exr(_) | Self::Hdr(_) | Self::Dds(Samples::Half) | Self::Ktx2(Samples::Half))
    }

    /// Whether it is a DDS or a KTX2, which has mips and a choice of [`Samples`].
    pub fn is_texture(self) -> bool {
        matches!(self, Self::Dds(_) | Self::Ktx2(_))
    }

    /// How its faces are arranged, if it is one picture.
    pub fn layout(self) -> Option<Layout> {
        match self {
            Self::Png(layout) | Self::Exr(layout) | Self::Hdr(layout) => Some(layout),
            Self::Folder | Self::Dds(_) | Self::Ktx2(_) => None,
        }
    }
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
    /// Chooses the format by the extension of `path`. With no `layout` a PNG is a cross, and an HDR picture is
    /// equirectangular.
    pub fn new(path: &Path, layout: Option<Layout>) -> Result<Self, FileError> {
        let extension = path.extension().filter(|_| !path.is_dir()).unwrap_or_default();
        let format = match extension.to_ascii_lowercase().to_str() {
            Some("png") => Format::Png(layout.unwrap_or(Layout::Cross)),
            Some("exr") => Format::Exr(layout.unwrap_or(Layout::Equirect)),
            Some("hdr") => Format::Hdr(layout.unwrap_or(Layout::Equirect)),
            _ if layout.is_some() => {
                return Err(FileError::writing(
                    path,
                    "a layout needs a name that ends in .png, .exr or .hdr",
                ));
            }
            Some("dds") => Format::Dds(Samples::Srgb8),
            Some("ktx2") => Format::Ktx2(Samples::Srgb8),
            Some(other) if other == "ktx" || image::ImageFormat::from_extension(other).is_some() => {
                let forms = "cube maps are written as a folder, .png, .dds, .ktx2, .exr or .hdr";
                return Err(FileError::writing(path, forms));
            }
            _ => Format::Folder,
        };
        Ok(Self { path: path.into(), format, yaw: 0.0 })
    }

    /// The same DDS or KTX2 with other texels.
    pub fn holding(self, samples: Samples) -> Result<Self, FileError> {
        let format = match self.format {
            Format::Dds(_) => Format::Dds(samples),
            Format::Ktx2(_) => Format::Ktx2(samples),
            _ => {
                return Err(FileError::writing(
                    &self.path,
                    "a format needs a name that ends in .dds or .ktx2",
                ));
            }
        };
        Ok(Self { format, ..self })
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
        let per_texel = match self.format {
            Format::Folder => 100,
            format if format.is_hdr() => 400,
            _ => 170,
        };
        per_texel * u64::from(size).pow(2)
    }

    /// Each file's name and contents.
    pub(super) fn encode(&self, cube: &CubeImage, mark: Mark) -> Vec<(PathBuf, Vec<u8>)> {
        let png = |picture: &RgbImage| png::encode(picture, ::png::Compression::Fast, mark);
        let contents = match self.format {
            Format::Folder => Face::ALL.par_iter().map(|&face| png(&to_srgb(cube.face(face)))).collect(),
            Format::Png(layout) => vec![png(&layout.arrange(cube, self.yaw, fast_srgb8::f32_to_srgb8))],
            Format::Dds(samples) => vec![containers::dds(cube, samples, mark)],
            Format::Ktx2(samples) => vec![containers::ktx2(cube, samples, mark)],
            Format::Exr(layout) => vec![hdr::exr(&layout.arrange(cube, self.yaw, identity), mark)],
            Format::Hdr(layout) => vec![hdr::radiance(&layout.arrange(cube, self.yaw, identity), mark)],
        };
        self.paths().into_iter().zip(contents).collect()
    }
}
