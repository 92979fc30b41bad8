//! Lines that follow a card's own outline: its rounded corners, or all of a circle or a hexagon.

use super::block::{Axis, Block};
use super::marks::{BLACK, GREY, HAIRLINE, WHITE};
use crate::base::outline::{self, Outline};
use crate::base::units::{Length, Rect};
use crate::scene::{Mark, Pen, Segment};

/// Each card is given by its trim, and its outline as it lies.
pub(super) fn draw(block: &Block, cards: &[(Rect, Outline)]) -> Vec<Mark> {
    if cards.iter().all(|(_, outline)| outline.is_rectangle()) {
        let arcs = |&(trim, outline): &(Rect, Outline)| corners(trim, outline, block.printable);
        let path = cards.iter().flat_map(arcs).collect();
        return vec![Mark { path, pen: GREY }];
    }
    let line = |(pen, out)| {
        let around = |(trim, outline): &(Rect, Outline)| {
            Segment::around(&outline.around(trim.centre(), out))
        };
        let path = cards.iter().flat_map(around).collect();
        Mark { path, pen }
    };
    pens(block).into_iter().map(line).collect()
}

/// What shows in `window` of the line around a board.
pub(super) fn part(block: &Block, trim: Rect, outline: Outline, window: Rect) -> Vec<Mark> {
    let line = |(pen, out)| {
        let points = outline::walk(&outline.around(trim.centre(), out), Length::mm(0.5));
        let (mut path, mut is_down) = (Vec::new(), false);
        for &(point, _) in points.iter().chain(points.first()) {
            let was_down = std::mem::replace(&mut is_down, window.contains(Rect::dot(point)));
            match (was_down, is_down) {
                (true, true) => path.push(Segment::Line(point)),
                (false, true) => path.push(Segment::Move(point)),
                (_, false) => {}
            }
        }
        Mark { path, pen }
    };
    pens(block).into_iter().map(line).collect()
}

/// Each pen, and how far outside the cut it runs. As with straight cuts, a black line and a white
/// one lie in the waste, or a grey one on the cut if there is none.
fn pens(block: &Block) -> Vec<(Pen, Length)> {
    let to_margin = block.bleed + block.room(Axis::X).min(block.room(Axis::Y));
    let is_alone = block.places() == 1;
    if to_margin < HAIRLINE * 2.0 {
        vec![(GREY, -HAIRLINE / 2.0)]
    } else if block.gutter < HAIRLINE * 4.0 && !is_alone {
        vec![(GREY, Length::ZERO)]
    } else {
        vec![(WHITE, HAIRLINE * 1.5), (BLACK, HAIRLINE * 0.5)]
    }
}

/// Four arcs that lie just outside a card's rounded corners, and lean in to stay out of the margin.
fn corners(trim: Rect, outline: Outline, printable: Rect) -> Vec<Segment> {
    let (outer, most) = (trim.grown(HAIRLINE / 2.0), printable.grown(-HAIRLINE / 2.0));
    let area = Rect {
        left: outer.left.max(most.left),
        top: outer.top.max(most.top),
        right: outer.right.min(most.right),
        bottom: outer.bottom.min(most.bottom),
    };
    let guide = Outline {
        size: area.size(),
        corners: outline.corners + HAIRLINE / 2.0,
        ..outline
    };
    let arcs = guide.around(area.centre(), Length::ZERO).into_iter();
    arcs.flat_map(|arc| [Segment::Move(arc.at(arc.from)), Segment::arc(arc)])
        .collect()
}
