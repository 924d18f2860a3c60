//! The mark by which skycube knows the files that it wrote, in each format's own metadata.
//!
//! A mark counts only in the very place where skycube puts it. An editor that carries metadata over writes its
//! own header first, so a picture that a user has worked on is no longer taken for ours.

use std::io::Read;
use std::path::Path;

/// The keyword of the mark's `tEXt` chunk, which follows a PNG's header.
pub(super) const PNG_KEYWORD: &str = "Software";
/// Where the type of the chunk after the header is: past the signature, the header and that chunk's length.
const PNG_SECOND_CHUNK: usize = 8 + 25 + 4;
/// In an animated PNG a chunk of this many bytes comes before the mark.
const PNG_ANIMATION_CHUNK: usize = 20;
/// Where a GIF's blocks begin: past the header and a palette of two colours.
const GIF_BLOCKS: usize = 13 + 6;
/// The block that makes a GIF loop, and the start of the comment that is the mark.
const GIF_START: &[u8] = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0\x21\xfe\x07";
/// Where the bytes begin that a DDS header leaves to the program that wrote it.
pub(super) const DDS_RESERVED: usize = 32;
/// The key of the mark in a KTX2 file.
pub(super) const KTX2_KEY: &str = "KTXwriter";
/// How a Radiance picture begins, up to its mark.
pub(super) const HDR_START: &str = "#?RADIANCE\nSOFTWARE=";
/// How an OpenEXR picture begins, and the name and type of the attribute that holds its mark.
const EXR_START: &[u8] = b"\x76\x2f\x31\x01";
const EXR_ATTRIBUTE: &[u8] = b"software\0string\0";
/// How a page begins, up to its mark.
const PAGE_START: &str = "<!doctype html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"";
/// How an SVG begins, up to its mark.
const SVG_START: &str = "<!-- Generator: ";
/// Every mark is within this many bytes of its file's start.
const HEAD_BYTES: u64 = 1024;

/// What a file says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// skycube wrote it.
    Own,
    /// skycube wrote it as a frame of a flight, and it goes when that flight is replaced.
    Frame,
}

impl Mark {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Own => "skycube",
            Self::Frame => "skycube frame",
        }
    }

    /// The mark of the file at `path`, if it can be read and has one.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        std::fs::File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        let writer = writer(&head)?;
        [Self::Frame, Self::Own].into_iter().find(|mark| writer.starts_with(mark.text().as_bytes()))
    }
}

/// The bytes of an SVG file that bears skycube's mark.
pub(crate) fn encode_svg(document: &svg::Document) -> Vec<u8> {
    format!("{SVG_START}{} -->\n{document}\n", Mark::Own.text()).into_bytes()
}

/// The rest of `head` from where its format names the program that wrote it.
fn writer(head: &[u8]) -> Option<&[u8]> {
    if head.starts_with(b"\x89PNG") {
        let second = head.get(PNG_SECOND_CHUNK..)?;
        let skipped = if second.starts_with(b"acTL") { PNG_ANIMATION_CHUNK } else { 0 };
        let chunk = second.get(skipped..)?.strip_prefix(b"tEXt")?;
        chunk.strip_prefix(PNG_KEYWORD.as_bytes())?.strip_prefix(b"\0")
    } else if let Some(rest) = head.strip_prefix(SVG_START.as_bytes()) {
        Some(rest)
    } else if head.starts_with(b"GIF89a") {
        head.get(GIF_BLOCKS..)?.strip_prefix(GIF_START)
    } else if head.starts_with(b"DDS ") {
        head.get(DDS_RESERVED..)
    } else if head.starts_with(EXR_START) {
        let at = head.windows(EXR_ATTRIBUTE.len()).position(|window| window == EXR_ATTRIBUTE)?;
        head.get(at + EXR_ATTRIBUTE.len() + size_of::<u32>()..)
    } else if let Some(rest) = head.strip_prefix(HDR_START.as_bytes()) {
        Some(rest)
    } else if let Some(Ok(header)) = head.first_chunk().map(ktx2::Header::from_bytes) {
        let mut pairs = ktx2::KeyValueDataIterator::new(head.get(header.index.kvd_byte_offset as usize..)?);
        pairs.next().filter(|&(key, _)| key == KTX2_KEY).map(|(_, value)| value)
    } else {
        head.strip_prefix(PAGE_START.as_bytes())
    }
}
