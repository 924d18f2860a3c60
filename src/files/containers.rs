//! DDS and KTX2 cube maps: uncompressed, with every mip level.

use crate::sky::mips_below;
use ddsfile::{Caps, Caps2, D3DFormat, Dds, NewD3dParams};
use image::{RgbImage, RgbaImage};
use ktx2::{Header, Index, LevelIndex, dfd};
use rayon::prelude::*;

/// For each face its mip levels, largest first, with the channels in `order` and then an alpha of 255.
fn mip_chains(faces: &[RgbImage; 6], order: [usize; 3]) -> Vec<Vec<RgbaImage>> {
    let chain = |face: &RgbImage| {
        let mut largest = RgbaImage::new(face.width(), face.height());
        for (out, pixel) in largest.pixels_mut().zip(face.pixels()) {
            out.0 = [pixel[order[0]], pixel[order[1]], pixel[order[2]], 255];
        }
        let mips = mips_below(&largest);
        [largest].into_iter().chain(mips).collect()
    };
    faces.par_iter().map(chain).collect()
}

/// BGRA8 with the legacy header, which is the form that every reader takes.
pub(super) fn dds(faces: &[RgbImage; 6]) -> Vec<u8> {
    let (size, chains) = (faces[0].width(), mip_chains(faces, [2, 1, 0]));
    let mut file = Dds::new_d3d(NewD3dParams {
        width: size,
        height: size,
        depth: None,
        format: D3DFormat::A8R8G8B8,
        mipmap_levels: Some(chains[0].len() as u32),
        caps2: Some(Caps2::CUBEMAP | Caps2::CUBEMAP_ALLFACES),
    })
    .expect("the crate knows A8R8G8B8");
    file.header.caps |= Caps::COMPLEX;
    // The crate makes room for one face only, so it writes the header and the pixels follow.
    file.data.clear();
    let mut bytes = Vec::new();
    file.write(&mut bytes).expect("writing to memory cannot fail");
    chains.into_iter().flatten().for_each(|level| bytes.extend_from_slice(&level));
    bytes
}

/// `VK_FORMAT_R8G8B8A8_SRGB`.
pub(super) fn ktx2(faces: &[RgbImage; 6]) -> Vec<u8> {
    let (size, chains, format) =
        (faces[0].width(), mip_chains(faces, [0, 1, 2]), ktx2::Format::R8G8B8A8_SRGB);
    let levels = chains[0].len();
    let (basic, type_size) = dfd::Basic::from_format(format).expect("the crate describes RGBA8");
    let block = dfd::Block::Basic(basic).to_vec();
    let (dfd_byte_offset, dfd_byte_length) =
        ((Header::LENGTH + levels * LevelIndex::LENGTH) as u32, 4 + block.len() as u32);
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
            kvd_byte_offset: 0,
            kvd_byte_length: 0,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };

    // The index lists the largest level first, but the data holds it last.
    let length = |level: usize| 6 * chains[0][level].len() as u64;
    let mut bytes = header.as_bytes().to_vec();
    for level in 0..levels {
        let byte_offset =
            u64::from(dfd_byte_offset + dfd_byte_length) + (level + 1..levels).map(length).sum::<u64>();
        bytes.extend(
            LevelIndex { byte_offset, byte_length: length(level), uncompressed_byte_length: length(level) }
                .as_bytes(),
        );
    }
    bytes.extend(dfd_byte_length.to_le_bytes().into_iter().chain(block));
    for level in (0..levels).rev() {
        chains.iter().for_each(|chain| bytes.extend_from_slice(&chain[level]));
    }
    bytes
}
