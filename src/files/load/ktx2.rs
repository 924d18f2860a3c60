//! Reading KTX2: a cube map, or else the first picture in the file.

use super::decoded::Decoded;
use super::refusal::Refusal;
use super::texture::Texture;
use crate::files::Cause;
use crate::mapping::Face;
use dds::{DecodeOptions, Format as Texels, Size};
use ktx2::{Format, Header, LevelIndex};
use std::io::{Read, Seek, SeekFrom};

pub(super) fn read(mut file: impl Read + Seek) -> Result<Decoded, Cause> {
    let mut header = [0; Header::LENGTH];
    let mut largest_level = [0; LevelIndex::LENGTH];
    file.read_exact(&mut header)?;
    file.read_exact(&mut largest_level)?;
    let header = Header::from_bytes(&header).map_err(|error| Refusal::Malformed(error.into()))?;
    if header.supercompression_scheme.is_some() {
        return Err(Refusal::Variant("KTX2 that is compressed with Basis, Zstandard or zlib").into());
    }
    let texture = Texture {
        // A texture of one dimension has a height of 0.
        size: Size::new(header.pixel_width, header.pixel_height.max(1)),
        format: header.format.and_then(texels).ok_or(Refusal::Variant("this KTX2 file's kind of pixels"))?,
        is_cube: header.face_count as usize == Face::ALL.len(),
    };
    file.seek(SeekFrom::Start(LevelIndex::from_bytes(&largest_level).byte_offset))?;
    texture.read(|face| dds::decode(&mut file, face, texture.format, &DecodeOptions::default()))
}

/// The `dds` crate's name for a Vulkan format.
fn texels(format: Format) -> Option<Texels> {
    Some(match format {
        Format::R8_UNORM | Format::R8_SRGB => Texels::R8_UNORM,
        Format::R8G8_UNORM | Format::R8G8_SRGB => Texels::R8G8_UNORM,
        Format::R8G8B8_UNORM | Format::R8G8B8_SRGB => Texels::R8G8B8_UNORM,
        Format::B8G8R8_UNORM | Format::B8G8R8_SRGB => Texels::B8G8R8_UNORM,
        Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB => Texels::R8G8B8A8_UNORM,
        Format::B8G8R8A8_UNORM | Format::B8G8R8A8_SRGB => Texels::B8G8R8A8_UNORM,
        Format::R16_UNORM => Texels::R16_UNORM,
        Format::R16G16B16A16_UNORM => Texels::R16G16B16A16_UNORM,
        Format::R16_SFLOAT => Texels::R16_FLOAT,
        Format::R16G16B16A16_SFLOAT => Texels::R16G16B16A16_FLOAT,
        Format::R32_SFLOAT => Texels::R32_FLOAT,
        Format::R32G32B32_SFLOAT => Texels::R32G32B32_FLOAT,
        Format::R32G32B32A32_SFLOAT => Texels::R32G32B32A32_FLOAT,
        Format::B10G11R11_UFLOAT_PACK32 => Texels::R11G11B10_FLOAT,
        Format::E5B9G9R9_UFLOAT_PACK32 => Texels::R9G9B9E5_SHAREDEXP,
        Format::BC1_RGBA_UNORM_BLOCK | Format::BC1_RGBA_SRGB_BLOCK => Texels::BC1_UNORM,
        Format::BC2_UNORM_BLOCK | Format::BC2_SRGB_BLOCK => Texels::BC2_UNORM,
        Format::BC3_UNORM_BLOCK | Format::BC3_SRGB_BLOCK => Texels::BC3_UNORM,
        Format::BC4_UNORM_BLOCK => Texels::BC4_UNORM,
        Format::BC5_UNORM_BLOCK => Texels::BC5_UNORM,
        Format::BC6H_UFLOAT_BLOCK => Texels::BC6H_UF16,
        Format::BC6H_SFLOAT_BLOCK => Texels::BC6H_SF16,
        Format::BC7_UNORM_BLOCK | Format::BC7_SRGB_BLOCK => Texels::BC7_UNORM,
        _ => return None,
    })
}
