//! Starting, feeding and ending a recording of the window.

use super::Session;
use crate::app::recorder::Recorder;
use crate::gl::Framebuffer;

impl Session {
    /// Call it when `target` holds a whole frame.
    pub(in crate::app) fn record(&mut self, target: &Framebuffer) {
        let _host = self.gpu.borrow_state();
        if !self.wants_recording {
            self.recorder = None;
        } else if let Some(recorder) = &mut self.recorder {
            recorder.follow(target);
        } else if self.encoding.is_none() {
            match Recorder::start(target) {
                Ok((recorder, encoding)) => {
                    self.recorder = Some(recorder);
                    self.encoding = Some(encoding);
                }
                Err(error) => {
                    self.wants_recording = false;
                    self.panel.report(Err(error));
                }
            }
        }
    }

    /// Says how a recording ended. A failure can end one that is under way.
    pub(super) fn end_recording(&mut self, result: anyhow::Result<String>) {
        if self.recorder.take().is_some() {
            self.wants_recording = false;
        }
        self.panel.report(result);
    }
}
