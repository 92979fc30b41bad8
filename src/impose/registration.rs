//! The marks by which a cutting machine finds the print on the paper.

use crate::base::units::{Length, Point, Rect, Size};
use crate::options::{Options, Registration};
use crate::scene::{Mark, Pen, Shade};

const SQUARE: Length = Length::mm(5.0);
/// Blank paper around each mark, so that the sensor takes nothing else for one.
const CLEARANCE: Length = Length::mm(3.0);

/// From the edges of the paper to the outer edges of the lines, which keep out of the margin.
fn outer(options: &Options) -> Length {
    let Registration { inset, line, .. } = options.registration;
    (inset - line / 2.0).max(options.margin)
}

/// An inward L at each corner; or a square at the top left, and an L at the two corners beside it.
pub(crate) fn rects(options: &Options) -> Vec<Rect> {
    let (marks, page) = (options.registration, Rect::at_origin(options.paper));
    let (frame, arm) = (page.grown(-outer(options)), marks.arm + marks.line / 2.0);
    let corners = [
        (frame.left, frame.top, 1.0, 1.0),
        (frame.right, frame.top, -1.0, 1.0),
        (frame.left, frame.bottom, 1.0, -1.0),
        (frame.right, frame.bottom, -1.0, -1.0),
    ];
    let arms = |&(x, y, across, down): &(Length, Length, f64, f64)| {
        [(arm, marks.line), (marks.line, arm)].map(|(width, height)| {
            let end = Point::new(x + width * across, y + height * down);
            Rect::dot(Point::new(x, y)).union(Rect::dot(end))
        })
    };
    if marks.has_four {
        return corners.iter().flat_map(arms).collect();
    }
    let square = Rect::new(page.grown(-marks.inset).corner(), Size::new(SQUARE, SQUARE));
    let beside = corners[1..3].iter().flat_map(arms);
    [square].into_iter().chain(beside).collect()
}

pub(super) fn mark(options: &Options) -> Mark {
    Mark::rects(Pen::Fill(Shade::Grey(0.0)), rects(options))
}

/// The largest centred areas that keep clear of the marks: beside the square, and below it.
pub(super) fn rooms(options: &Options) -> Vec<Size> {
    let (marks, page) = (options.registration, options.paper);
    let inside = page.grown(-(outer(options) + marks.line + CLEARANCE));
    if marks.has_four {
        return vec![inside];
    }
    let past_square = page.grown(-(marks.inset + SQUARE + CLEARANCE));
    vec![
        Size::new(past_square.width, inside.height),
        Size::new(inside.width, past_square.height),
    ]
}

/// How far the marks, and the blank paper that they need, reach along each edge.
pub(super) fn reach(options: &Options) -> Length {
    let Registration { arm, line, .. } = options.registration;
    outer(options) + line / 2.0 + arm + CLEARANCE
}
