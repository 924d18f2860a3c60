//! Numbered exports that take the place of an earlier flight as a whole.

use super::batch::Batch;
use super::mark::Mark;
use super::paths::folder_of;
use super::{Export, FileError, Format, Output};
use crate::mapping::CubeImage;
use std::path::{Path, PathBuf};

/// A frame's number has at least this many digits.
const DIGITS: usize = 4;

/// A flight that is being written. Over an earlier one, nothing changes until [`finish`](Self::finish).
pub(crate) struct Flight<'a> {
    export: &'a Export,
    output: &'a Output,
    digits: usize,
    /// Holds the frames back while there is an earlier flight. With none, each appears once it is written.
    held: Option<Batch>,
    /// The earlier flight's files that no new frame replaces.
    left_over: Vec<PathBuf>,
}

impl<'a> Flight<'a> {
    /// Refuses now whatever would stop a flight of `count` frames halfway.
    pub fn begin(export: &'a Export, count: u32, output: &'a Output) -> Result<Self, FileError> {
        let digits = count.saturating_sub(1).to_string().len().max(DIGITS);
        let mut flight = Self { export, output, digits, held: None, left_over: Vec::new() };
        output.check(flight.frame(0).paths())?;
        // Frames that an earlier version left have no mark, and are known by running on from ours.
        let mut next_in_run = count;
        let mut earlier = false;
        for (frame, number) in flight.numbers_in_use() {
            let files = flight.numbered(&number).paths();
            let ours = number.len() == digits;
            if ours && frame < count {
                output.check(&files)?;
                earlier |= files.iter().any(|file| file.exists());
                continue;
            }
            let runs_on = ours && earlier && frame == next_in_run;
            next_in_run += u32::from(runs_on);
            let is_left_over = |file: &PathBuf| match Mark::of(file) {
                Some(mark) => mark == Mark::Frame,
                None => runs_on && file.is_file(),
            };
            flight.left_over.extend(files.into_iter().filter(is_left_over));
        }
        output.check(&flight.left_over)?;
        flight.held = (earlier || !flight.left_over.is_empty()).then(Batch::default);
        Ok(flight)
    }

    /// The export of one frame: `sky/0007/` for a folder, and `sky-0007.dds` for a file.
    pub fn frame(&self, frame: u32) -> Export {
        self.numbered(&format!("{frame:0digits$}", digits = self.digits))
    }

    /// Encodes and writes one frame.
    pub fn write(&self, frame: u32, cube: &CubeImage) -> Result<(), FileError> {
        let files = self.frame(frame).encode(cube, Mark::Frame);
        match &self.held {
            Some(batch) => self.output.stage(&files, batch),
            None => self.output.write(&files),
        }
    }

    /// Puts the frames in the place of the earlier flight.
    pub fn finish(self) -> Result<(), FileError> {
        let Some(batch) = self.held else { return Ok(()) };
        for file in &self.left_over {
            batch.delete(file.clone());
        }
        batch.commit()?;
        if self.export.format == Format::Folder {
            for file in &self.left_over {
                // A frame's folder stays if the user keeps anything else in it.
                let _ = std::fs::remove_dir(folder_of(file));
            }
        }
        Ok(())
    }

    fn numbered(&self, number: &str) -> Export {
        let path = &self.export.path;
        let path = if self.export.format == Format::Folder {
            path.join(number)
        } else {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}."));
            name.push(path.extension().unwrap_or_default());
            path.with_file_name(name)
        };
        Export { path, ..*self.export }
    }

    /// The frames that are there already, in order, each with its number as it is spelt.
    fn numbers_in_use(&self) -> Vec<(u32, String)> {
        let first = self.frame(0).path;
        let folder = super::paths::resolve(folder_of(&first)).and_then(|folder| folder.read_dir());
        let number_of = |path: &Path| {
            let number = path.file_stem()?.to_string_lossy().rsplit('-').next()?.to_owned();
            let is_frame =
                number.len() >= DIGITS && self.numbered(&number).path.file_name() == path.file_name();
            Some((number.parse().ok().filter(|_| is_frame)?, number))
        };
        let entries = folder.into_iter().flatten().flatten();
        let mut numbers: Vec<_> = entries.filter_map(|entry| number_of(&entry.path())).collect();
        numbers.sort_unstable();
        numbers
    }
}
