//! A plot against keypoints, on logarithmic axes.

use super::canvas::{Align, Area, Canvas, FAINT, INK, LEADING, MEDIUM, NOTE, THICK, THIN, TITLE, WHITE};
use super::curves::{KEYPOINT_TICKS, LogAxis, colour_of, keypoint_place};
use crate::mapping::Mapping;
use glam::Vec2;

/// The gaps from the frame to the ticks' labels, the title and the name of the keypoint axis.
const TICK_GAP: Vec2 = Vec2::new(12.0, 24.0);
const TITLE_GAP: f32 = 32.0;
const NAME_GAP: f32 = 62.0;
/// An axis with no more ticks than this also gets lines at these multiples of each.
const FEW_TICKS: usize = 4;
const MULTIPLES: [f64; 2] = [2.0, 5.0];
const DOT: f32 = 6.0;
/// The key's width, the room around its rows, and the length of its sample lines.
const KEY_WIDTH: f32 = 270.0;
const KEY_PADDING: f32 = 14.0;
const KEY_LINE: f32 = 56.0;

/// One line of a plot.
pub(super) struct Series {
    pub name: String,
    pub mapping: Mapping,
    /// Dashed, and with no dots.
    pub dashed: bool,
    /// Keypoints and a value.
    pub points: Vec<(usize, f64)>,
}

pub(super) struct Plot<'a> {
    pub area: Area,
    pub title: &'a str,
    pub axis: LogAxis,
    /// The corner that holds the key, from (0, 0) at the top left to (1, 1).
    pub key_corner: Vec2,
}

impl Plot<'_> {
    pub fn draw(&self, canvas: &mut Canvas, all: &[Series]) {
        self.grid(canvas);
        self.key(canvas, all);
        for series in all {
            let at = |&(keypoints, value): &(usize, f64)| {
                self.area.at(Vec2::new(keypoint_place(keypoints as f64), self.axis.place(value)))
            };
            let points: Vec<_> = series.points.iter().map(at).collect();
            stroke(canvas, series, &points);
            if !series.dashed {
                for point in points {
                    canvas.dot(point, DOT, colour_of(series.mapping));
                }
            }
        }
        canvas.line(&self.area.outline(), MEDIUM, INK);
        canvas.text(self.title, self.area.above(TITLE_GAP), TITLE, Align::Centre, INK);
        canvas.label("keypoints", self.area.below(NAME_GAP));
    }

    fn grid(&self, canvas: &mut Canvas) {
        for (keypoints, label) in KEYPOINT_TICKS {
            let [top, bottom] =
                [0.0, 1.0].map(|down| self.area.at(Vec2::new(keypoint_place(keypoints), down)));
            canvas.line(&[top, bottom], THIN, FAINT);
            canvas.text(label, bottom + Vec2::Y * TICK_GAP.y, NOTE, Align::Centre, INK);
        }
        let mut ticks: Vec<_> = self.axis.ticks().collect();
        if ticks.len() <= FEW_TICKS {
            // The first tick is the top of the axis, and has nothing above it.
            for (value, label) in self.axis.ticks().skip(1) {
                ticks.extend(
                    MULTIPLES
                        .map(|multiple| (multiple * value, label.replacen('1', &multiple.to_string(), 1))),
                );
            }
        }
        for (value, label) in ticks {
            let [left, right] =
                [0.0, 1.0].map(|across| self.area.at(Vec2::new(across, self.axis.place(value))));
            canvas.line(&[left, right], THIN, FAINT);
            canvas.text(&label, left - Vec2::X * TICK_GAP.x, NOTE, Align::Right, INK);
        }
    }

    fn key(&self, canvas: &mut Canvas, all: &[Series]) {
        let size = Vec2::new(KEY_WIDTH, LEADING * all.len() as f32 + KEY_PADDING);
        let corner = self.area.corner + self.key_corner * (self.area.size - size);
        canvas.polygon(&Area { corner, size }.outline(), WHITE);
        for (row, series) in all.iter().enumerate() {
            let start = corner + Vec2::new(KEY_PADDING, KEY_PADDING / 2.0 + LEADING * (row as f32 + 0.5));
            let end = start + Vec2::X * KEY_LINE;
            stroke(canvas, series, &[start, end]);
            canvas.text(&series.name, end + Vec2::X * KEY_PADDING, NOTE, Align::Left, INK);
        }
    }
}

fn stroke(canvas: &mut Canvas, series: &Series, points: &[Vec2]) {
    let colour = colour_of(series.mapping);
    if series.dashed {
        canvas.dashed(points, MEDIUM, colour);
    } else {
        canvas.line(points, THICK, colour);
    }
}
