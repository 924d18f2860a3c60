//! What `render` and `bake` share when they draw a flight.

use super::Flags;
use crate::sky::Range;
use anyhow::{Result, ensure};

pub const DEFAULT_FPS: f64 = 30.0;
const COUNTS: Range = Range::new(1.0, 1e6, "");

/// What `--frames` and `--fps` ask for. A still is one frame.
pub struct Frames {
    pub count: u32,
    pub fps: f64,
}

impl Frames {
    /// `rates` are those that the command can write.
    pub fn new(frames: Option<u32>, fps: Option<f64>, rates: Range, flags: &Flags) -> Result<Self> {
        let asked = Self { count: frames.unwrap_or(1), fps: fps.unwrap_or(DEFAULT_FPS) };
        COUNTS.check("the number of frames", asked.count)?;
        rates.check("the frame rate", asked.fps)?;
        let moves = fps.is_some() || flags.given().any(|name| name == "velocity");
        ensure!(frames.is_some() || !moves, "--fps and --velocity have no effect without --frames");
        Ok(asked)
    }
}

/// Takes each of `drawn` on this thread while another encodes the one before. It stops at the first error of either.
pub fn encode_meanwhile<T: Send>(
    drawn: impl Iterator<Item = Result<T>>,
    encode: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    std::thread::scope(|scope| {
        // The channel holds nothing, so the GPU is one ahead of the encoder and no further.
        let (sender, receiver) = std::sync::mpsc::sync_channel(0);
        let encoder = scope.spawn(|| receiver.into_iter().try_for_each(encode));
        for item in drawn {
            if sender.send(item?).is_err() {
                break;
            }
        }
        drop(sender);
        encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
