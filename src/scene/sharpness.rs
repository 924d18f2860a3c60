//! The window's automatic face size, which rises and falls with the frame rate.

use crate::gl::Class;
use crate::sky::{Auto, Mapping};
use crate::statistics::median;
use std::time::Duration;

/// The sizes that it steps between. A legacy GPU takes only the powers of two, and has no memory for the largest.
const SIZES: [u32; 7] = [256, 384, 512, 768, 1024, 1536, 2048];
const LARGEST_ON_LEGACY: u32 = 1024;
/// A size may rise while frames take less than this many milliseconds: on a GPU, where they may wait for a display of
/// 60 Hz, and in software. It falls when they take this many times as long.
const QUICK_ON_GPU: f64 = 18.0;
const QUICK_IN_SOFTWARE: f64 = 33.0;
const SLOW: f64 = 1.2;
/// A smaller size that leaves more than this share of the time was not worth it.
const WORTHWHILE: f64 = 0.88;
/// A size is judged by the median of this many frames, or of three that take this long between them.
const FRAMES: usize = 41;
const LONG_ENOUGH: Duration = Duration::from_secs(1);
/// A step that had to be taken back is tried again after this many judgements, and then after twice as many each time.
const FIRST_WAIT: u32 = 60;

/// What a size is chosen within.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub class: Class,
    /// The size to start from, and the one beyond which the picture gains nothing.
    pub first: u32,
    pub sharpest: u32,
}

/// The settings, beside the face size, that decide most of what a frame costs.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Load {
    pub density: Auto<u32>,
    pub mapping: Mapping,
    /// Over all the skies on screen.
    pub layers: usize,
}

/// A way that the size may not go for now.
#[derive(Clone, Copy, Default)]
struct Bar {
    /// The size that it may not pass, and for how many more judgements.
    at: u32,
    wait: u32,
    setbacks: u32,
}

impl Bar {
    fn raise(&mut self, at: u32) {
        *self = Self {
            at,
            wait: FIRST_WAIT.saturating_mul(2_u32.saturating_pow(self.setbacks)),
            setbacks: self.setbacks + 1,
        };
    }

    fn holds(self, size: u32) -> bool {
        self.wait > 0 && self.at == size
    }
}

pub(super) struct Sharpness {
    pub bounds: Bounds,
    pub size: u32,
    load: Option<Load>,
    frames: Vec<Duration>,
    /// The size before the step that is on trial, and its milliseconds.
    before: Option<(u32, f64)>,
    ceiling: Bar,
    floor: Bar,
}

impl Sharpness {
    pub fn new(bounds: Bounds) -> Self {
        let frames = Vec::with_capacity(FRAMES);
        Self {
            bounds,
            size: bounds.first,
            load: None,
            frames,
            before: None,
            ceiling: Bar::default(),
            floor: Bar::default(),
        }
    }

    /// Keeps the size, but forgets what was learnt under any other `load`.
    pub fn bear(&mut self, load: Load) {
        if self.load != Some(load) {
            *self = Self { size: self.size, load: Some(load), ..Self::new(self.bounds) };
        }
    }

    /// Counts a frame in which the cube map was drawn.
    pub fn count(&mut self, frame: Duration) {
        self.frames.push(frame);
        let count = self.frames.len();
        let is_enough =
            count == FRAMES || (count >= 3 && self.frames.iter().sum::<Duration>() >= LONG_ENOUGH);
        if is_enough && let Some(ms) = median(self.frames.drain(..).map(|frame| frame.as_secs_f64() * 1e3)) {
            self.judge(ms);
        }
    }

    fn judge(&mut self, ms: f64) {
        let Bounds { class, sharpest, .. } = self.bounds;
        let size = self.size;
        let quick = if class == Class::Software { QUICK_IN_SOFTWARE } else { QUICK_ON_GPU };
        let suits =
            |size: &u32| class != Class::Legacy || (size.is_power_of_two() && *size <= LARGEST_ON_LEGACY);
        let mut sizes = SIZES.into_iter().filter(suits).filter(|&size| size <= sharpest);
        for bar in [&mut self.ceiling, &mut self.floor] {
            bar.wait = bar.wait.saturating_sub(1);
        }
        match self.before.take() {
            Some((larger, before)) if larger > size && ms > WORTHWHILE * before => {
                self.floor.raise(larger);
                self.size = larger;
            }
            _ if ms > SLOW * quick && !self.floor.holds(size) => {
                let Some(smaller) = sizes.rfind(|&other| other < size) else { return };
                self.ceiling.raise(smaller);
                self.before = Some((size, ms));
                self.size = smaller;
            }
            _ if ms < quick && !self.ceiling.holds(size) => {
                self.size = sizes.find(|&other| other > size).unwrap_or(size)
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size at each of ten minutes' frames, on a GPU whose frames take `ms` at a size.
    fn sizes(class: Class, ms: impl Fn(f64) -> f64) -> Vec<u32> {
        let mut sharpness = Sharpness::new(Bounds { class, first: 512, sharpest: 1024 });
        let mut sizes = Vec::new();
        let mut seconds = 0.0;
        while seconds < 600.0 {
            let frame = ms(sharpness.size.into()) / 1e3;
            sharpness.count(Duration::from_secs_f64(frame));
            sizes.push(sharpness.size);
            seconds += frame;
        }
        sizes
    }

    #[test]
    fn it_settles_on_the_sharpest_size_that_is_quick_and_seldom_leaves_it() {
        type Cost = fn(f64) -> f64;
        let cases: [(Class, Cost, u32); 5] = [
            (Class::Modern, |_| 16.7, 1024),
            (Class::Modern, |size| if size > 768.0 { 33.3 } else { 16.7 }, 768),
            (Class::Legacy, |size| if size > 512.0 { 33.3 } else { 16.7 }, 512),
            (Class::Software, |size| size * size / 2000.0, 256),
            // A smaller size would gain nothing.
            (Class::Legacy, |size| 50.0 + size / 500.0, 512),
        ];
        for (class, cost, wanted) in cases {
            let sizes = sizes(class, cost);
            let share = sizes.iter().filter(|&&size| size == wanted).count() as f64 / sizes.len() as f64;
            let steps = sizes.windows(2).filter(|pair| pair[0] != pair[1]).count();
            assert!(share > 0.98 && steps <= 10, "{wanted}: {share} of the time, in {steps} steps");
        }
    }
}
