//! Rectangles on a page, in millimetres. Whatever comes in pairs has x first and y second, so that
//! one piece of code serves both axes.

use hayro::kurbo;

pub(super) type Pair = [f64; 2];
pub(super) const AXES: [usize; 2] = [0, 1];

/// Where one card lies on its page, without bleed, in millimetres from the top left.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Cut {
    /// From the page's left edge.
    pub left: f64,
    /// From the page's top edge.
    pub top: f64,
    /// Across the page.
    pub width: f64,
    /// Down the page.
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub low: Pair,
    pub high: Pair,
}

impl Area {
    pub fn new(low: Pair, size: Pair) -> Self {
        let high = AXES.map(|axis| low[axis] + size[axis]);
        Self { low, high }
    }

    pub fn page(size: Pair) -> Self {
        Self::new([0.0; 2], size)
    }

    pub fn centred(centre: Pair, size: Pair) -> Self {
        Self::new(AXES.map(|axis| centre[axis] - size[axis] / 2.0), size)
    }

    pub fn around(areas: &[Self]) -> Option<Self> {
        areas.iter().copied().reduce(|a, b| Self {
            low: AXES.map(|axis| a.low[axis].min(b.low[axis])),
            high: AXES.map(|axis| a.high[axis].max(b.high[axis])),
        })
    }

    pub fn size(&self) -> Pair {
        [self.high[0] - self.low[0], self.high[1] - self.low[1]]
    }

    pub fn centre(&self) -> Pair {
        AXES.map(|axis| (self.low[axis] + self.high[axis]) / 2.0)
    }

    pub fn surface(&self) -> f64 {
        let [width, height] = self.size();
        width.max(0.0) * height.max(0.0)
    }

    pub fn grown(&self, edge: f64) -> Self {
        Self {
            low: self.low.map(|at| at - edge),
            high: self.high.map(|at| at + edge),
        }
    }

    /// What the two share, which has a negative size if they are apart.
    pub fn within(&self, other: &Self) -> Self {
        Self {
            low: AXES.map(|axis| self.low[axis].max(other.low[axis])),
            high: AXES.map(|axis| self.high[axis].min(other.high[axis])),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.within(other).surface() > 0.0
    }

    pub fn holds(&self, [x, y]: Pair) -> bool {
        self.low[0] <= x && x <= self.high[0] && self.low[1] <= y && y <= self.high[1]
    }

    pub fn contains(&self, inner: &Self) -> bool {
        self.holds(inner.low) && self.holds(inner.high)
    }

    pub fn is_near(&self, other: &Self, slack: f64) -> bool {
        is_near(self.low, other.low, slack) && is_near(self.high, other.high, slack)
    }

    /// Its image in a mirror that stands across the middle of `frame`.
    pub fn mirrored(&self, axis: usize, frame: &Self) -> Self {
        let (mut image, sum) = (*self, frame.low[axis] + frame.high[axis]);
        (image.low[axis], image.high[axis]) = (sum - self.high[axis], sum - self.low[axis]);
        image
    }

    /// Equal parts, in reading order.
    pub fn divided(&self, counts: [usize; 2]) -> Vec<Self> {
        let size = AXES.map(|axis| self.size()[axis] / counts[axis] as f64);
        lattice(self.low, size, size, counts)
    }
}

pub(super) fn lattice(corner: Pair, size: Pair, pitch: Pair, counts: [usize; 2]) -> Vec<Area> {
    let cell = |index: usize| {
        let place = [index % counts[0], index / counts[0]];
        let low = AXES.map(|axis| corner[axis] + pitch[axis] * place[axis] as f64);
        Area::new(low, size)
    };
    (0..counts[0] * counts[1]).map(cell).collect()
}

pub(super) fn is_near(a: Pair, b: Pair, slack: f64) -> bool {
    (a[0] - b[0]).abs() <= slack && (a[1] - b[1]).abs() <= slack
}

pub(super) fn upright([a, b]: Pair) -> Pair {
    [a.min(b), a.max(b)]
}

/// Whether two sizes are the same, whichever way each lies.
pub(super) fn is_same_size(a: Pair, b: Pair) -> bool {
    is_near(upright(a), upright(b), 1.0)
}

/// Where each column or row of these cards has its middle.
pub(super) fn middles(cards: &[Area], axis: usize) -> Vec<f64> {
    let mut all = Vec::from_iter(cards.iter().map(|card| card.centre()[axis]));
    all.sort_by(f64::total_cmp);
    all.dedup_by(|a, b| *a - *b < 4.0);
    all
}

pub(super) fn in_reading_order(cards: &mut [Area]) {
    let rows = middles(cards, 1);
    let row = |card: &Area| rows.partition_point(|row| *row <= card.centre()[1]);
    cards.sort_by(|a, b| row(a).cmp(&row(b)).then(a.low[0].total_cmp(&b.low[0])));
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl From<kurbo::Rect> for Area {
    fn from(rect: kurbo::Rect) -> Self {
        Self {
            low: [rect.x0, rect.y0],
            high: [rect.x1, rect.y1],
        }
    }
}

impl From<Cut> for Area {
    fn from(cut: Cut) -> Self {
        Self::new([cut.left, cut.top], [cut.width, cut.height])
    }
}

impl From<Area> for Cut {
    fn from(area: Area) -> Self {
        let ([left, top], [width, height]) = (area.low, area.size());
        Self {
            left,
            top,
            width,
            height,
        }
    }
}
