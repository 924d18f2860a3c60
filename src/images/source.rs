//! How a layer names its image, and the images inside the program.

use super::{Kind, Picture};
use image::buffer::ConvertBuffer;
use image::{ImageFormat, Rgba, RgbaImage};
use std::fmt;
use std::path::{Path, PathBuf};

const CHECKER_SIZE: u32 = 512;
const CHECKER_LIGHT: Rgba<u8> = Rgba([238, 240, 244, 255]);
const CHECKER_DARK: Rgba<u8> = Rgba([44, 72, 122, 255]);

/// An image inside the program. `assets/README.md` has the commands that make the clouds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// Fair-weather cumulus.
    Cumulus,
    /// High streaks.
    Cirrus,
    /// A closed deck.
    Stratus,
    /// Two by two squares, which show how a mapping stretches.
    Checker,
}

impl Builtin {
    pub(super) const ALL: [Self; 4] = [Self::Cumulus, Self::Cirrus, Self::Stratus, Self::Checker];

    /// The name that stands in place of a path.
    fn name(self) -> &'static str {
        match self {
            Self::Cumulus => "builtin:cumulus",
            Self::Cirrus => "builtin:cirrus",
            Self::Stratus => "builtin:stratus",
            Self::Checker => "builtin:checker",
        }
    }

    pub(super) fn decode(self) -> Picture {
        let png: &[u8] = match self {
            Self::Cumulus => include_bytes!("../../assets/cumulus.png"),
            Self::Cirrus => include_bytes!("../../assets/cirrus.png"),
            Self::Stratus => include_bytes!("../../assets/stratus.png"),
            Self::Checker => return Picture::tileable(checker(), Kind::Photo),
        };
        let image =
            image::load_from_memory_with_format(png, ImageFormat::Png).expect("embedded images are valid");
        Picture::tileable(image.into_luma_alpha8().convert(), Kind::Alpha)
    }
}

fn checker() -> RgbaImage {
    let half = |place: u32| 2 * place / CHECKER_SIZE;
    RgbaImage::from_fn(CHECKER_SIZE, CHECKER_SIZE, |x, y| {
        if half(x) == half(y) { CHECKER_LIGHT } else { CHECKER_DARK }
    })
}

/// Where a layer's image comes from. It is spelt as a path, or as `builtin:cumulus` and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageSource {
    /// An image inside the program.
    Builtin(Builtin),
    /// An image that [`Images`](super::Images) holds under this path.
    File(PathBuf),
}

impl From<PathBuf> for ImageSource {
    fn from(path: PathBuf) -> Self {
        let is_named = |builtin: &Builtin| path.as_os_str().eq_ignore_ascii_case(builtin.name());
        match Builtin::ALL.into_iter().find(is_named) {
            Some(builtin) => Self::Builtin(builtin),
            None => Self::File(path),
        }
    }
}

impl From<ImageSource> for PathBuf {
    fn from(source: ImageSource) -> Self {
        match source {
            ImageSource::Builtin(builtin) => builtin.name().into(),
            ImageSource::File(path) => path,
        }
    }
}

impl ImageSource {
    /// The path, unless the image is built in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Builtin(_) => None,
            Self::File(path) => Some(path),
        }
    }
}

impl fmt::Display for ImageSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        PathBuf::from(self.clone()).display().fmt(f)
    }
}
