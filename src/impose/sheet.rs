//! What a page holds: where faces go, and the marks and words around them.

use std::sync::Arc;

use super::Offset;
use crate::base::presets::Side;
use crate::base::units::{Length, Point, Rect, Size};

/// One page of the PDF, which is one side of a piece of paper.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub size: Size,
    pub side: Side,
    /// Which piece of paper this is, from 1.
    pub number: usize,
    /// How many pieces of paper there are.
    pub total: usize,
    pub placements: Vec<Placement>,
    /// Drawn over the cards. Pages with the same marks share one `Arc`.
    pub marks: Arc<[Mark]>,
    pub label: Option<Label>,
    pub captions: Arc<[Caption]>,
    /// Moves the whole page. Zero on fronts.
    pub offset: Offset,
    pub trim_box: Option<Rect>,
    pub bleed_box: Option<Rect>,
}

/// One face of one card on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// An index into the items that were imposed.
    pub item: usize,
    pub side: Side,
    pub trim: Rect,
    /// The trim, and the bleed that shows.
    pub clip: Rect,
    pub turn: Turn,
}

/// Quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    #[default]
    Upright,
    Right,
    Half,
    Left,
}

impl Turn {
    #[cfg(test)]
    pub fn degrees(self) -> f64 {
        match self {
            Self::Upright => 0.0,
            Self::Right => 90.0,
            Self::Half => 180.0,
            Self::Left => 270.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub path: Vec<Segment>,
    pub pen: Pen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: two control points, then the end.
    Curve(Point, Point, Point),
    Close,
}

/// A path as SVG writes it, in points.
pub(crate) fn path_data(path: &[Segment]) -> String {
    let pair = |point: &Point| format!("{:.3} {:.3}", point.x.to_pt(), point.y.to_pt());
    let command = |segment: &Segment| match segment {
        Segment::Move(to) => format!("M{}", pair(to)),
        Segment::Line(to) => format!("L{}", pair(to)),
        Segment::Curve(a, b, to) => format!("C{} {} {}", pair(a), pair(b), pair(to)),
        Segment::Close => "Z".into(),
    };
    path.iter().map(command).collect()
}

/// Greys run from 0, black, to 1, white. Strokes have butt ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pen {
    Stroke {
        width: Length,
        grey: f32,
        dash: Option<[Length; 2]>,
    },
    Fill {
        grey: f32,
    },
}

impl Pen {
    pub const fn solid(width: Length, grey: f32) -> Self {
        Self::Stroke {
            width,
            grey,
            dash: None,
        }
    }
}

impl Mark {
    /// Straight lines, each from one point to another.
    pub fn lines(pen: Pen, lines: impl IntoIterator<Item = [Point; 2]>) -> Self {
        let segments = |[from, to]: [Point; 2]| [Segment::Move(from), Segment::Line(to)];
        Self {
            path: lines.into_iter().flat_map(segments).collect(),
            pen,
        }
    }

    pub fn rects(pen: Pen, rects: impl IntoIterator<Item = Rect>) -> Self {
        let segments = |rect: Rect| {
            [
                Segment::Move(rect.corner()),
                Segment::Line(Point::new(rect.right, rect.top)),
                Segment::Line(Point::new(rect.right, rect.bottom)),
                Segment::Line(Point::new(rect.left, rect.bottom)),
                Segment::Close,
            ]
        };
        Self {
            path: rects.into_iter().flat_map(segments).collect(),
            pen,
        }
    }
}

/// Free room for one line of text, which the caller words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    /// Where the baseline starts. The text turns about this point.
    pub start: Point,
    pub width: Length,
    /// The font size.
    pub size: Length,
    pub turn: Turn,
}

/// Fixed words, such as the ruler's length.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Caption {
    pub text: String,
    /// A point on the first baseline. The text turns about it.
    pub at: Point,
    pub anchor: Anchor,
    /// The font size.
    pub size: Length,
    pub turn: Turn,
    pub bold: bool,
    /// The width at which lines break.
    pub wrap: Option<Length>,
}

impl Caption {
    /// One upright line in the regular weight.
    pub fn new(text: impl Into<String>, at: Point, anchor: Anchor, size: Length) -> Self {
        Self {
            text: text.into(),
            at,
            anchor,
            size,
            turn: Turn::Upright,
            bold: false,
            wrap: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
}
