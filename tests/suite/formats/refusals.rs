//! Files that are damaged, too large, or of a kind that is not read.

use super::forms::made;
use super::{dds_of, decode, grey_ktx2, run, shown};
use crate::files::decode_image;
use crate::suite::support::pictures::{detailed, rgb};
use crate::suite::support::program::Folder;
use image::codecs::jpeg::JpegEncoder;
use std::path::Path;

fn refusal(bytes: &[u8]) -> String {
    decode_image(bytes, Path::new("a")).err().expect("a refusal").to_string()
}

#[test]
fn a_cut_jpeg_is_refused_whatever_comes_before_its_thumbnail() {
    let mut plain = Vec::new();
    rgb(detailed(128, 128)).write_with_encoder(JpegEncoder::new(&mut plain)).unwrap();
    let comment = b"\xFF\xFE\0\x04hi";
    let thumbnail = b"\xFF\xE1\0\x0CExif\0\0\xFF\xD8\xFF\xD9";
    let whole = [&plain[..2], comment, thumbnail, &plain[2..]].concat();
    assert_eq!(shown(&decode(&whole)), shown(&decode(&plain)));
    assert!(refusal(&whole[..whole.len() * 2 / 3]).contains("cut short"));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (head, name) in
        [(&b"\0\0\0\x18ftypheic\0\0\0\0"[..], "HEIC"), (b"\0\0\0\x20ftypavif\0\0\0\0", "AVIF")]
    {
        let message = refusal(head);
        assert!([name, "Convert", "PNG, JPEG"].iter().all(|words| message.contains(words)), "{message}");
    }
}

#[test]
fn a_supercompressed_ktx2_is_refused_as_that() {
    use ktx2::{Header, SupercompressionScheme as Scheme};
    let mut file = grey_ktx2(2, 2, &[90; 4]);
    assert_eq!(shown(&decode(&file))[(0, 0)].0, [90; 3]);
    let plain = Header::from_bytes(file.first_chunk().unwrap()).unwrap();
    // Basis has no Vulkan format, which must not be given as the cause.
    for (scheme, format, name) in [
        (Scheme::BasisLZ, None, "Basis"),
        (Scheme::Zstandard, plain.format, "Zstandard"),
        (Scheme::ZLIB, plain.format, "zlib"),
    ] {
        let header = Header { supercompression_scheme: Some(scheme), format, ..plain };
        file[..Header::LENGTH].copy_from_slice(&header.as_bytes());
        let message = refusal(&file);
        let wanted = ["KTX2 that is compressed", name, "Convert it"];
        assert!(wanted.iter().all(|words| message.contains(words)), "{message}");
    }
}

#[test]
fn a_deep_exr_is_refused_as_that() {
    let folder = Folder::new();
    run(
        &folder,
        "oiiotool --pattern constant:color=0.5,0.5,0.5,1,2 8x8 5 --chnames R,G,B,A,Z --deepen -o deep.exr",
    );
    let message = refusal(&std::fs::read(folder.path("deep.exr")).unwrap());
    assert!(message.contains("does not read deep EXR") && message.contains("Convert it"), "{message}");
}

#[test]
fn a_header_alone_is_enough_to_refuse_a_size() {
    let side = 20_000_u16;
    let mut dds = Vec::new();
    dds::header::Header::new_image(side.into(), side.into(), dds::Format::BC7_UNORM).write(&mut dds).unwrap();
    let mut sgi = [[0x01, 0xDA], [0, 1], [0, 2], side.to_be_bytes(), side.to_be_bytes(), [0, 1]].concat();
    sgi.resize(512, 0);
    let gif =
        [&b"GIF89a"[..], &side.to_le_bytes(), &side.to_le_bytes(), b"\0\0\0,\0\0\0\0\x01\0\x01\0\0"].concat();
    let folder = Folder::new();
    run(&folder, "oiiotool --create 4x4 1 --fullsize 20000x20000+0+0 -o a.exr");
    let mut files = vec![dds, sgi, gif, grey_ktx2(side.into(), side.into(), &[])];
    files.push(std::fs::read(folder.path("a.exr")).unwrap());
    files.push(b"P5 20000 20000 255 ".into());
    files.push(b"#?RGBE\n\n-Y 20000 +X 20000\n".into());
    for file in files {
        assert!(refusal(&file).contains("it is 20000×20000"), "{}", refusal(&file));
    }
}

/// A file that is cut within its first half must be refused. A garbled one may load, but must not panic.
pub fn survives_damage(name: &str, whole: &[u8]) {
    for length in [1, 11, 40, 90, 130, whole.len() / 3].into_iter().filter(|&length| length < whole.len() / 2)
    {
        let message = decode_image(&whole[..length], Path::new(name)).err().expect(name).to_string();
        assert!(message.contains(name) && message.lines().count() == 1, "{message}");
    }
    // Headers are at one end or the other.
    let ends = (0..160).chain(whole.len().saturating_sub(160)..whole.len());
    for place in ends.chain((0..whole.len()).step_by(53)).filter(|&place| place < whole.len()) {
        for value in [0, 0xFF] {
            let mut garbled = whole.to_vec();
            garbled[place] = value;
            let outcome = std::panic::catch_unwind(|| decode_image(&garbled, Path::new(name)).is_ok());
            assert!(outcome.is_ok(), "{name} with {value} at {place}");
        }
    }
}

#[test]
fn no_damaged_file_causes_a_panic() {
    let folder = made();
    for name in [
        "a.gif",
        "a.pgm",
        "a.sgi",
        "plain.dds",
        "nibbles.tif",
        "planes.tif",
        "grey-float.tif",
        "grey.exr",
        "a.hdr",
    ] {
        survives_damage(name, &std::fs::read(folder.path(name)).unwrap());
    }
    survives_damage("bc7.dds", &dds_of(&detailed(37, 22), dds::Format::BC7_UNORM));
}
