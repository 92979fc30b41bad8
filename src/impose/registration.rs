//! The marks by which a Silhouette cutting machine finds the print on the paper.

use crate::base::presets::REGISTRATION_INSET as INSET;
use crate::base::units::{Length, Point, Rect, Size};
use crate::scene::{Mark, Pen, Shade};

/// From the edges of the paper to the outer edges of the marks.
const SQUARE: Length = Length::mm(5.0);
const ARM: Length = Length::mm(20.0);
const THICKNESS: Length = Length::mm(0.5);
/// Blank paper around each mark, so that the sensor takes nothing else for one.
const CLEARANCE: Length = Length::mm(3.0);

/// A square at the top left, and an L at the top right and at the bottom left.
pub(crate) fn rects(page: Size) -> [Rect; 5] {
    let frame = Rect::at_origin(page).grown(-INSET);
    let rect = |x, y, width, height| Rect::new(Point::new(x, y), Size::new(width, height));
    [
        rect(frame.left, frame.top, SQUARE, SQUARE),
        rect(frame.right - ARM, frame.top, ARM, THICKNESS),
        rect(frame.right - THICKNESS, frame.top, THICKNESS, ARM),
        rect(frame.left, frame.bottom - THICKNESS, ARM, THICKNESS),
        rect(frame.left, frame.bottom - ARM, THICKNESS, ARM),
    ]
}

pub(super) fn mark(page: Size) -> Mark {
    Mark::rects(Pen::Fill(Shade::Grey(0.0)), rects(page))
}

/// The two largest centred areas that keep clear of the marks: beside the square, and below it.
pub(super) fn rooms(page: Size) -> [Size; 2] {
    let past_square = (INSET + SQUARE + CLEARANCE) * 2.0;
    let past_line = (INSET + THICKNESS + CLEARANCE) * 2.0;
    [
        Size::new(page.width - past_square, page.height - past_line),
        Size::new(page.width - past_line, page.height - past_square),
    ]
}

/// How far the marks, and the blank paper that they need, reach along each edge.
pub(super) fn reach() -> Length {
    INSET + ARM + CLEARANCE
}
