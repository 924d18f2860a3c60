//! When the window draws its next frame, and when it rests.

use crate::app::desktop;
use std::time::{Duration, Instant};
use winit::event_loop::ControlFlow;
use winit::monitor::MonitorHandle;
use winit::window::Window;

/// Frames go on for this long after any input, so that the panel can settle and show its tooltips.
const AFTERGLOW: Duration = Duration::from_millis(700);
/// And for this many frames, however slow they are, since imgui takes its input one change a frame.
const SETTLING_FRAMES: u32 = 8;
/// How often the desktop is asked whether the window can be seen.
const VISIBILITY_POLL: Duration = Duration::from_millis(250);

/// The refresh rate of a display that states none, and the least that is believed.
const USUAL_HERTZ: f64 = 60.0;
const LEAST_HERTZ: f64 = 30.0;
/// Frames are spaced a little short of the display's period, so that the wait never makes vsync miss one.
const FRAME_GAP_SHARE: f64 = 0.92;

pub(super) struct FrameClock {
    /// The shortest time between frames. It matters only where vsync does not work.
    frame_gap: Duration,
    last_frame: Instant,
    last_input: Instant,
    frames_owed: u32,
    /// Whether no frame was wanted after the last one, so that the time since does not count.
    rested: bool,
    pub occluded: bool,
    /// The desktop's last answer, and when it was given.
    hidden: bool,
    hidden_asked: Instant,
}

impl FrameClock {
    pub fn new(monitor: Option<MonitorHandle>) -> Self {
        let hertz = match monitor.and_then(|monitor| monitor.refresh_rate_millihertz()) {
            Some(millihertz) => f64::from(millihertz) / 1e3,
            None => USUAL_HERTZ,
        };
        let now = Instant::now();
        Self {
            frame_gap: Duration::from_secs_f64(FRAME_GAP_SHARE / hertz.max(LEAST_HERTZ)),
            last_frame: now,
            last_input: now,
            frames_owed: SETTLING_FRAMES,
            rested: true,
            occluded: false,
            hidden: false,
            hidden_asked: now,
        }
    }

    /// Notes some input.
    pub fn wake(&mut self) {
        self.last_input = Instant::now();
        self.frames_owed = SETTLING_FRAMES;
    }

    /// Asks `window` for a frame if one is due, and says how long to sleep. A `lively` picture changes with no input.
    pub fn schedule(&mut self, window: &Window, lively: bool) -> ControlFlow {
        let now = Instant::now();
        if !lively && now > self.last_input + AFTERGLOW && self.frames_owed == 0 {
            self.rested = true;
            return ControlFlow::Wait;
        }
        if now >= self.hidden_asked + VISIBILITY_POLL {
            self.hidden = desktop::is_hidden(window);
            self.hidden_asked = now;
        }
        let size = window.inner_size();
        if self.hidden || self.occluded || size.width == 0 || size.height == 0 {
            self.rested = true;
            return ControlFlow::WaitUntil(now + VISIBILITY_POLL);
        }
        if now < self.last_frame + self.frame_gap {
            return ControlFlow::WaitUntil(self.last_frame + self.frame_gap);
        }
        window.request_redraw();
        ControlFlow::Wait
    }

    /// Notes that a frame begins `now`, and returns the time that it stands for.
    pub fn begin_frame(&mut self, now: Instant) -> Duration {
        let elapsed = if std::mem::take(&mut self.rested) { self.frame_gap } else { now - self.last_frame };
        self.last_frame = now;
        self.frames_owed = self.frames_owed.saturating_sub(1);
        elapsed
    }
}
