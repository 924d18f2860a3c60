//! Clips: GIFs and animated PNGs, which go to the disk a frame at a time.

use super::mark::Mark;
use super::palette::Palette;
use super::stream::Stream;
use super::{Cause, FileError};
use image::RgbImage;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// The formats of a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClipFormat {
    Gif,
    Png,
}

impl ClipFormat {
    /// The format that the name of `path` asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }

    /// A frame lasts a whole number of ticks.
    fn ticks_per_second(self) -> u16 {
        match self {
            Self::Gif => 100,
            Self::Png => 1000,
        }
    }

    /// Browsers slow down a GIF's frames of one tick.
    fn least_ticks(self) -> u16 {
        match self {
            Self::Gif => 2,
            Self::Png => 1,
        }
    }

    fn tick_at(self, seconds: f64) -> f64 {
        (seconds * f64::from(self.ticks_per_second())).round()
    }

    /// The most frames that can be played in `seconds`, and at least one.
    pub fn most_frames(self, seconds: f64) -> u32 {
        ((self.tick_at(seconds) / f64::from(self.least_ticks())) as u32).max(1)
    }
}

/// A clip that is being written. It loops. Dropping it before [`finish`](Self::finish) leaves no file.
pub(crate) struct Clip {
    // Declared first, so that the file is closed before it is deleted.
    encoder: Encoder,
    stream: Stream,
    format: ClipFormat,
    /// The tick at which the last frame ends. Rounding each end, and not each delay, keeps the total right.
    end: f64,
}

enum Encoder {
    Gif(gif::Encoder<BufWriter<File>>, Option<Palette>),
    Png(png::Writer<BufWriter<File>>),
}

impl Clip {
    /// Begins a GIF, of any number of frames.
    pub fn gif(stream: Stream, size: [u32; 2]) -> Result<Self, FileError> {
        Self::begin(stream, ClipFormat::Gif, |file| {
            let (Ok(width), Ok(height)) = (size[0].try_into(), size[1].try_into()) else {
                return Err(format!("a GIF has at most {} pixels each way", u16::MAX).into());
            };
            let mut encoder = gif::Encoder::new(file, width, height, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            encoder.write_raw_extension(gif::Extension::Comment.into(), &[Mark::Own.text().as_bytes()])?;
            Ok(Encoder::Gif(encoder, None))
        })
    }

    /// Begins an animated PNG, which must be given exactly `frames` frames.
    pub fn png(stream: Stream, size: [u32; 2], frames: u32) -> Result<Self, FileError> {
        const FOR_EVER: u32 = 0;
        Self::begin(stream, ClipFormat::Png, |file| {
            let mut encoder = super::png::encoder(file, size, png::Compression::Fast, Mark::Own)?;
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_animated(frames, FOR_EVER)?;
            encoder.validate_sequence(true);
            Ok(Encoder::Png(encoder.write_header()?))
        })
    }

    fn begin(
        stream: Stream,
        format: ClipFormat,
        start: impl FnOnce(BufWriter<File>) -> Result<Encoder, Cause>,
    ) -> Result<Self, FileError> {
        let encoder = start(stream.writer()?).map_err(|cause| stream.failure(cause))?;
        Ok(Self { encoder, stream, format, end: 0.0 })
    }

    /// Adds a frame of the clip's size, which shows until `seconds` from the clip's start.
    pub fn add(&mut self, picture: &RgbImage, seconds: f64) -> Result<(), FileError> {
        let end = self.format.tick_at(seconds).max(self.end + f64::from(self.format.least_ticks()));
        let ticks = (end - self.end) as u16;
        self.end = end;
        self.encoder.add(picture, ticks).map_err(|cause| self.stream.failure(cause))
    }

    /// Puts the file in its place, and returns its name.
    pub fn finish(self) -> Result<PathBuf, FileError> {
        self.encoder.finish().map_err(|cause| self.stream.failure(cause))?;
        self.stream.commit()
    }
}

impl Encoder {
    fn add(&mut self, picture: &RgbImage, ticks: u16) -> Result<(), Cause> {
        match self {
            Self::Gif(encoder, palette) => {
                palette.take_if(|palette| !palette.fits(picture));
                let palette = palette.get_or_insert_with(|| Palette::of(picture));
                encoder.write_frame(&gif::Frame {
                    width: picture.width().try_into()?,
                    height: picture.height().try_into()?,
                    delay: ticks,
                    buffer: palette.dither(picture).into(),
                    palette: Some(palette.colours().into()),
                    ..gif::Frame::default()
                })?;
            }
            Self::Png(writer) => {
                writer.set_frame_delay(ticks, ClipFormat::Png.ticks_per_second())?;
                writer.write_image_data(picture)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<(), Cause> {
        match self {
            Self::Gif(encoder, _) => encoder.into_inner()?.flush()?,
            Self::Png(writer) => writer.finish()?,
        }
        Ok(())
    }
}
