//! Work that runs beside the window: reading images, and anything else too slow for a frame.

use crate::files::load_images;
use crate::gl::Caps;
use crate::sky::{Images, SkySettings};
use anyhow::{Result, anyhow};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// A result that another thread is working on.
pub(super) struct Job<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        // Sending fails only if the job was dropped, and then nobody wants the result.
        std::thread::spawn(move || drop(sender.send(work())));
        Self(receiver)
    }

    /// Takes the result of the job in `slot`, if there is one within `patience`.
    pub fn finish(slot: &mut Option<Self>, patience: Duration) -> Option<Result<T>> {
        let result = match slot.as_ref()?.0.recv_timeout(patience) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => Err(anyhow!("the work stopped unexpectedly")),
        };
        *slot = None;
        Some(result)
    }
}

/// Starts reading and preparing whatever `sky` needs beyond `images`.
pub(super) fn prepare(sky: &SkySettings, mut images: Images, caps: &Caps) -> Job<Images> {
    let sky = sky.clone();
    let caps = caps.clone();
    Job::start(move || {
        load_images(&sky, &mut images)?;
        images.prepare(&sky, &caps)?;
        Ok(images)
    })
}
