//! DDS and KTX2 cube maps: uncompressed, with every mip level.

use super::Samples;
use super::mark::{DDS_RESERVED, KTX2_KEY, Mark};
use crate::mapping::{CubeImage, Face, to_srgb};
use ddsfile::{Caps, Caps2, D3DFormat, Dds, FourCC, NewD3dParams, PixelFormat, PixelFormatFlags};
use half::f16;
use ktx2::{Header, Index, LevelIndex, dfd};
use rayon::prelude::*;

/// The orders in which a file has red, green and blue.
const RGB: [usize; 3] = [0, 1, 2];
const BGR: [usize; 3] = [2, 1, 0];

/// For each face its mip levels, largest first, with an alpha of 1. Bytes have their channels in `order`.
fn mip_chains(cube: &CubeImage, samples: Samples, order: [usize; 3]) -> Vec<Vec<Vec<u8>>> {
    let mips = cube.mips();
    let encode = |level: &CubeImage, face| match samples {
        Samples::Srgb8 => {
            let srgb = to_srgb(level.face(face));
            srgb.pixels()
                .flat_map(|pixel| [pixel[order[0]], pixel[order[1]], pixel[order[2]], u8::MAX])
                .collect()
        }
        Samples::Half => {
            let channels = level.face(face).pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 1.0]);
            channels.flat_map(|channel| f16::from_f32(channel).to_le_bytes()).collect()
        }
    };
    let chain = |&face: &Face| [cube].into_iter().chain(&mips).map(|level| encode(level, face)).collect();
    Face::ALL.par_iter().map(chain).collect()
}

/// BGRA8 or RGBA16F with the legacy header, which is the form that every reader takes.
pub(super) fn dds(cube: &CubeImage, samples: Samples, mark: Mark) -> Vec<u8> {
    let size = cube.size();
    let chains = mip_chains(cube, samples, BGR);
    let mut file = Dds::new_d3d(NewD3dParams {
        width: size,
        height: size,
        depth: None,
        format: if samples == Samples::Half { D3DFormat::A16B16G16R16F } else { D3DFormat::A8R8G8B8 },
        mipmap_levels: Some(chains[0].len() as u32),
        caps2: Some(Caps2::CUBEMAP | Caps2::CUBEMAP_ALLFACES),
    })
    .expect("the crate knows both formats");
    file.header.caps |= Caps::COMPLEX;
    if samples == Samples::Half {
        // The crate would describe it by channel masks, which floats do not have.
        let fourcc = Some(FourCC(FourCC::A16B16G16R16F));
        file.header.spf = PixelFormat { flags: PixelFormatFlags::FOURCC, fourcc, ..PixelFormat::default() };
    }
    // The crate makes room for one face only, so it writes the header and the pixels follow.
    file.data.clear();
    let mut bytes = Vec::new();
    file.write(&mut bytes).expect("writing to memory cannot fail");
    bytes[DDS_RESERVED..][..mark.text().len()].copy_from_slice(mark.text().as_bytes());
    bytes.reserve_exact(chains.iter().flatten().map(|level| level.len()).sum());
    for level in chains.into_iter().flatten() {
        bytes.extend_from_slice(&level);
    }
    bytes
}

/// `VK_FORMAT_R8G8B8A8_SRGB` or `VK_FORMAT_R16G16B16A16_SFLOAT`.
pub(super) fn ktx2(cube: &CubeImage, samples: Samples, mark: Mark) -> Vec<u8> {
    let size = cube.size();
    let chains = mip_chains(cube, samples, RGB);
    let (format, texel_bytes) = match samples {
        Samples::Srgb8 => (ktx2::Format::R8G8B8A8_SRGB, 4),
        Samples::Half => (ktx2::Format::R16G16B16A16_SFLOAT, 8),
    };
    let levels = chains[0].len();
    let (basic, type_size) = dfd::Basic::from_format(format).expect("the crate describes both formats");
    let block = dfd::Block::Basic(basic).to_vec();
    let dfd_byte_offset = (Header::LENGTH + levels * LevelIndex::LENGTH) as u32;
    // The block follows its own length.
    let dfd_byte_length = 4 + block.len() as u32;
    let pairs = key_and_value(KTX2_KEY, mark.text());
    let kvd_byte_offset = dfd_byte_offset + dfd_byte_length;
    let kvd_byte_length = pairs.len() as u32;
    let header = Header {
        format: Some(format),
        type_size,
        pixel_width: size,
        pixel_height: size,
        pixel_depth: 0,
        layer_count: 0,
        face_count: 6,
        level_count: levels as u32,
        supercompression_scheme: None,
        index: Index {
            dfd_byte_offset,
            dfd_byte_length,
            kvd_byte_offset,
            kvd_byte_length,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };

    // The index lists the largest level first, but the data holds it last.
    let length = |level: usize| 6 * chains[0][level].len() as u64;
    let first_level = (kvd_byte_offset + kvd_byte_length).next_multiple_of(texel_bytes);
    let mut bytes = header.as_bytes().to_vec();
    for level in 0..levels {
        let byte_offset = u64::from(first_level) + (level + 1..levels).map(length).sum::<u64>();
        bytes.extend(
            LevelIndex { byte_offset, byte_length: length(level), uncompressed_byte_length: length(level) }
                .as_bytes(),
        );
    }
    bytes.extend(dfd_byte_length.to_le_bytes().into_iter().chain(block));
    bytes.extend(pairs);
    bytes.resize(first_level as usize, 0);
    bytes.reserve_exact((0..levels).map(length).sum::<u64>() as usize);
    for level in (0..levels).rev() {
        for chain in &chains {
            bytes.extend_from_slice(&chain[level]);
        }
    }
    bytes
}

/// One entry of a KTX2 file's key and value data: its length, two terminated strings, and padding.
fn key_and_value(key: &str, value: &str) -> Vec<u8> {
    let pair = format!("{key}\0{value}\0");
    let mut bytes = (pair.len() as u32).to_le_bytes().to_vec();
    bytes.extend(pair.bytes());
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}
