//! Recording the window as a GIF, in real time. Another thread encodes it.

use super::loading::Job;
use crate::files::{Clip, Stream};
use crate::gl::{Framebuffer, Rect};
use anyhow::{Context, Result};
use glam::Vec4;
use image::{DynamicImage, RgbImage, imageops};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

/// The shortest time between recorded frames. It takes every second frame of a 60 Hz display.
const FRAME_GAP: Duration = Duration::from_millis(30);
/// The border that shows that the window is being recorded, and its width in pixels.
const BORDER_COLOUR: Vec4 = Vec4::new(0.9, 0.1, 0.1, 1.0);
const BORDER_WIDTH: i32 = 4;

/// A picture, and how long after the start it appeared.
type Frame = (RgbImage, Duration);

/// A recording under way. Dropping it ends the clip.
pub(super) struct Recorder {
    frames: SyncSender<Frame>,
    began: Instant,
    next_due: Duration,
}

impl Recorder {
    /// Begins with what `target` shows. The job ends once the file is whole, with a message that says so.
    pub fn start(target: &Framebuffer) -> Result<(Self, Job<String>)> {
        let clip = Clip::gif(Stream::numbered("skycube", "gif")?, target.size())?;
        let first = target.read_picture();
        let began = Instant::now();
        let (frames, receiver) = sync_channel(1);
        let job = Job::start(move || encode(clip, first, &receiver, began).context("the recording is lost"));
        Ok((Self { frames, began, next_due: FRAME_GAP }, job))
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Takes what `target` shows if a frame is due, and then draws the border, which is thus not recorded.
    pub fn follow(&mut self, target: &Framebuffer) {
        let now = self.elapsed();
        if now >= self.next_due {
            self.next_due = now + FRAME_GAP;
            // While the encoder is behind, frames are left out and the one before lasts longer.
            let _ = self.frames.try_send((target.read_picture(), now));
        }
        let whole = Rect::of(target.size());
        for side in [
            Rect { width: BORDER_WIDTH, ..whole },
            Rect { height: BORDER_WIDTH, ..whole },
            Rect { x: whole.width - BORDER_WIDTH, width: BORDER_WIDTH, ..whole },
            Rect { y: whole.height - BORDER_WIDTH, height: BORDER_WIDTH, ..whole },
        ] {
            target.pass().clip(side).clear(BORDER_COLOUR);
        }
    }
}

fn encode(mut clip: Clip, first: RgbImage, frames: &Receiver<Frame>, began: Instant) -> Result<String> {
    let size = first.dimensions();
    let mut showing = first;
    for (next, appeared) in frames {
        clip.add(&showing, appeared.as_secs_f64())?;
        showing = fitted(next, size);
    }
    let seconds = began.elapsed().as_secs_f64();
    clip.add(&showing, seconds)?;
    Ok(format!("Recorded {}: {seconds:.1} s", clip.finish()?.display()))
}

/// A window that has been resized is shown whole, between black bars.
fn fitted(picture: RgbImage, (width, height): (u32, u32)) -> RgbImage {
    if picture.dimensions() == (width, height) {
        return picture;
    }
    let scaled = DynamicImage::from(picture).resize(width, height, imageops::Triangle).into_rgb8();
    let mut frame = RgbImage::new(width, height);
    let left = (width - scaled.width()) / 2;
    let top = (height - scaled.height()) / 2;
    imageops::replace(&mut frame, &scaled, left.into(), top.into());
    frame
}
