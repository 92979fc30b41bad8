//! A level rectangle whose two axes can be treated alike.

use usvg::Transform;

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

/// The left and the right, then the top and the bottom.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area(pub [[f32; 2]; 2]);

impl Area {
    pub fn from_edges([left, top, right, bottom]: [f32; 4]) -> Self {
        Self([[left, right], [top, bottom]])
    }

    pub fn sized([x, y, width, height]: [f32; 4]) -> Self {
        Self([[x, x + width], [y, y + height]])
    }

    pub fn size(self, axis: usize) -> f32 {
        self.0[axis][1] - self.0[axis][0]
    }

    /// The place that lies this share of the way along.
    pub fn at(self, axis: usize, share: f32) -> f32 {
        self.0[axis][0] + self.size(axis) * share
    }

    pub fn is_empty(self) -> bool {
        self.size(X) <= 0.0 || self.size(Y) <= 0.0
    }

    /// `by` is for the top, right, bottom and left.
    pub fn grown(self, by: [f32; 4]) -> Self {
        let [[left, right], [top, bottom]] = self.0;
        Self([[left - by[3], right + by[1]], [top - by[0], bottom + by[2]]])
    }

    pub fn joined(self, other: Self) -> Self {
        Self([X, Y].map(|axis| {
            let (own, other) = (self.0[axis], other.0[axis]);
            [own[0].min(other[0]), own[1].max(other[1])]
        }))
    }

    pub fn cut(self, other: Self) -> Option<Self> {
        let shared = Self([X, Y].map(|axis| {
            let (own, other) = (self.0[axis], other.0[axis]);
            [own[0].max(other[0]), own[1].min(other[1])]
        }));
        (shared.size(X) >= 0.0 && shared.size(Y) >= 0.0).then_some(shared)
    }

    /// The least area that holds this one after a transform.
    pub fn mapped(self, by: Transform) -> Self {
        let reach = |factor: f32, [start, end]: [f32; 2]| {
            let (start, end) = (factor * start, factor * end);
            [start.min(end), start.max(end)]
        };
        let span = |of_x: f32, of_y: f32, shift: f32| {
            let (x, y) = (reach(of_x, self.0[X]), reach(of_y, self.0[Y]));
            [x[0] + y[0] + shift, x[1] + y[1] + shift]
        };
        Self([span(by.sx, by.kx, by.tx), span(by.ky, by.sy, by.ty)])
    }
}

pub(super) fn join(all: Option<Area>, more: Option<Area>) -> Option<Area> {
    all.into_iter().chain(more).reduce(Area::joined)
}

/// Rounds to under 0.01 pt, so that places which differ only by rounding are drawn once. One of
/// the number's units prints as `unit` points.
pub(super) fn snapped(number: f32, unit: f32) -> f32 {
    let step = (0.01 / unit.clamp(1e-6, 1e6)).log2().floor().exp2();
    // The sum turns -0 into 0.
    (number / step).round() * step + 0.0
}
