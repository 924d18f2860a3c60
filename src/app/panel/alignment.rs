//! Lining a scan up with our figure by mouse: moving, scaling, stretching and cropping it.

use super::widgets::tip;
use glam::Vec2;
use imgui::{DrawListMut, MouseButton, Ui};

/// Half the width of a handle, and how near the pointer must be to take one, in logical pixels.
pub const HANDLE: f32 = 4.0;
const REACH: f32 = 10.0;
const STRETCH_COLOUR: [f32; 4] = [1.0, 0.8, 0.2, 1.0];
const CROP_COLOUR: [f32; 4] = [0.3, 0.9, 1.0, 1.0];
/// One notch of the wheel scales the scan by this.
const NOTCH: f32 = 1.02;
/// The limits of the visible part's sides, in those of our figure.
const LEAST_SIDE: f32 = 0.05;
const MOST_SIDE: f32 = 20.0;
const HELP: &str = "Drag the scan to move it, and turn the wheel to scale it. The yellow corners stretch it, \
                    and the blue dots crop it.";

/// Where each handle is on the visible part. The corners stretch, and the others crop.
const HANDLES: [Vec2; 8] = [
    Vec2::ZERO,
    Vec2::X,
    Vec2::Y,
    Vec2::ONE,
    Vec2::new(0.5, 0.0),
    Vec2::new(0.5, 1.0),
    Vec2::new(0.0, 0.5),
    Vec2::new(1.0, 0.5),
];

fn is_corner(handle: Vec2) -> bool {
    handle.fract() == Vec2::ZERO
}

/// A rectangle, by its top left and bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub from: Vec2,
    pub to: Vec2,
}

impl Area {
    const UNIT: Self = Self { from: Vec2::ZERO, to: Vec2::ONE };

    pub fn size(self) -> Vec2 {
        self.to - self.from
    }

    /// The point that is `part` of the way across and down.
    fn at(self, part: Vec2) -> Vec2 {
        self.from + part * self.size()
    }

    /// The inverse of [`at`](Self::at).
    fn part(self, point: Vec2) -> Vec2 {
        (point - self.from) / self.size()
    }

    fn map(self, change: impl Fn(Vec2) -> Vec2) -> Self {
        Self { from: change(self.from), to: change(self.to) }
    }

    /// With the sides that `handle` is on moved by `step`, short of the opposite ones.
    fn pulled(mut self, handle: Vec2, step: Vec2) -> Self {
        for axis in 0..2 {
            if handle[axis] == 0.0 {
                self.from[axis] = (self.from[axis] + step[axis]).min(self.to[axis] - LEAST_SIDE);
            } else if handle[axis] == 1.0 {
                self.to[axis] = (self.to[axis] + step[axis]).max(self.from[axis] + LEAST_SIDE);
            }
        }
        self
    }
}

/// Which part of the scan shows, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// In parts of our figure, so that it stays lined up when the window is resized.
    frame: Area,
    /// In parts of the scan.
    pub crop: Area,
}

impl Default for Placement {
    fn default() -> Self {
        Self { frame: Area::UNIT, crop: Area::UNIT }
    }
}

impl Placement {
    /// Where the visible part is, if our figure is at `figure`.
    pub fn on_screen(self, figure: Area) -> Area {
        self.frame.map(|part| figure.at(part))
    }

    /// After a drag by `step` of `handle`, or of the scan itself.
    fn dragged(self, handle: Option<Vec2>, step: Vec2) -> Self {
        let Some(handle) = handle else {
            return Self { frame: self.frame.map(|point| point + step), ..self };
        };
        let pulled = self.frame.pulled(handle, step);
        if is_corner(handle) {
            return Self { frame: pulled, ..self };
        }
        let whole = Area::UNIT.map(|corner| self.frame.at(self.crop.part(corner)));
        let frame = pulled.map(|point| point.clamp(whole.from, whole.to));
        Self { frame, crop: frame.map(|point| whole.part(point)) }
    }

    fn scaled(self, about: Vec2, factor: f32) -> Self {
        let frame = self.frame.map(|point| about + (point - about) * factor);
        let too_small = factor < 1.0 && frame.size().min_element() < LEAST_SIDE;
        let too_large = factor > 1.0 && frame.size().max_element() > MOST_SIDE;
        if too_small || too_large { self } else { Self { frame, ..self } }
    }
}

#[derive(Default)]
pub struct Alignment {
    pub placement: Placement,
    /// The placement when the last drag began, and the handle that it took.
    drag: (Placement, Option<Vec2>),
}

impl Alignment {
    /// Takes the mouse over the rest of the window, in which our figure is at `figure`.
    pub fn follow_mouse(&mut self, ui: &Ui, figure: Area) {
        ui.invisible_button("scan", Vec2::from(ui.content_region_avail()).max(Vec2::ONE).to_array());
        let pointer = Vec2::from(ui.io().mouse_pos);
        if ui.is_item_activated() {
            let frame = self.placement.on_screen(figure);
            let handle = HANDLES.into_iter().find(|&handle| frame.at(handle).distance(pointer) <= REACH);
            self.drag = (self.placement, handle);
        }
        if ui.is_item_active() {
            let (before, handle) = self.drag;
            let pixels = Vec2::from(ui.mouse_drag_delta_with_threshold(MouseButton::Left, 0.0));
            self.placement = before.dragged(handle, pixels / figure.size());
        } else if ui.is_item_hovered() && ui.io().mouse_wheel != 0.0 {
            self.placement = self.placement.scaled(figure.part(pointer), NOTCH.powf(ui.io().mouse_wheel));
        }
        if self.placement == Placement::default() {
            tip(ui, HELP);
        }
    }

    pub fn draw_handles(&self, list: &DrawListMut, figure: Area) {
        let frame = self.placement.on_screen(figure);
        list.add_rect(frame.from.to_array(), frame.to.to_array(), STRETCH_COLOUR).build();
        for handle in HANDLES {
            let at = frame.at(handle);
            if is_corner(handle) {
                let square =
                    list.add_rect((at - HANDLE).to_array(), (at + HANDLE).to_array(), STRETCH_COLOUR);
                square.filled(true).build();
            } else {
                list.add_circle(at.to_array(), HANDLE, CROP_COLOUR).filled(true).build();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Vec2 = Vec2::new(0.0, 0.5);

    /// Where a point of the scan is in our figure.
    fn place(placement: Placement, point: Vec2) -> Vec2 {
        placement.frame.at(placement.crop.part(point))
    }

    #[test]
    fn cropping_moves_nothing_and_stops_at_the_scans_edge() {
        let placed = Placement::default().dragged(None, Vec2::splat(0.25)).scaled(Vec2::ZERO, 2.0);
        let cropped = placed.dragged(Some(LEFT), Vec2::splat(0.5));
        assert_eq!(cropped.crop, Area { from: Vec2::new(0.25, 0.0), to: Vec2::ONE });
        assert!(place(cropped, Vec2::splat(0.5)).abs_diff_eq(Vec2::splat(1.5), 1e-6));
        assert!(
            cropped.dragged(Some(LEFT), Vec2::splat(-9.0)).frame.from.abs_diff_eq(placed.frame.from, 1e-6)
        );
    }

    #[test]
    fn a_corner_stretches_and_never_turns_the_scan_over() {
        let stretched = Placement::default().dragged(Some(Vec2::ONE), Vec2::new(0.5, -9.0));
        assert_eq!(stretched.frame, Area { from: Vec2::ZERO, to: Vec2::new(1.5, LEAST_SIDE) });
        assert_eq!(stretched.crop, Area::UNIT);
    }
}
