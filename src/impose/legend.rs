//! The label and the ruler, in strips on two opposite sides of the block, beyond the marks.

use super::block::{Axis, Block};
use super::labels::{Caption, Label};
use super::marks;
use crate::base::units::{Length, Point};
use crate::scene::{Mark, Pen, Turn};

/// The depth of a strip that holds one line of small text.
const STRIP: Length = Length::mm(2.8);
const TEXT: Length = Length::pt(6.5);
/// From the top of a strip to the baseline.
const BASELINE: Length = Length::mm(2.1);
/// Crop marks shorten to this, and no further, to make room for a strip.
const LEAST_REACH: Length = Length::mm(2.0);
/// Between the marks and a strip, where there is room.
const BREATH: Length = Length::mm(1.5);
/// A ruler and its caption need this much, and a shorter label would say too little.
const LEAST_LENGTH: Length = Length::mm(64.0);
const RULER: Pen = Pen::solid(Length::pt(0.4), 0.3);

/// A ruler's length, its caption, its number of divisions, and how many make a long tick.
const RULERS: [(Length, &str, u8, u8); 2] = [
    (Length::mm(50.0), "50 mm", 10, 2),
    (Length::inches(2.0), "2 in", 8, 4),
];

pub(super) struct Legend {
    /// The direction in which the text runs.
    along: Axis,
    /// Where the strips start and end in that direction.
    span: [Length; 2],
    /// The inner edges of the two strips.
    between: [Length; 2],
    reach: Length,
}

impl Legend {
    /// Finds room above and below the block, or else beside it, no nearer than `inset` to the
    /// ends of the page.
    pub fn fit(block: &Block, inset: Length) -> Option<Self> {
        Axis::BOTH.into_iter().find_map(|along| {
            let reach = (block.room(along.other()) - STRIP).min(marks::REACH);
            let [first, last] = along.span(block.printable);
            let page = first + last;
            // In line with the block where that leaves a label long enough for a deck's name.
            let flush = along.span(block.bounds())[0].min(page / 2.0 - Length::mm(85.0));
            let start = flush.max(first + Length::mm(0.5)).max(inset);
            let spare = block.room(along.other()) - STRIP - reach;
            let away = reach + spare.min(BREATH);
            let [near, far] = along.other().span(block.bounds());
            (LEAST_REACH.fits(reach) && LEAST_LENGTH.fits(page - start * 2.0)).then_some(Self {
                along,
                span: [start, page - start],
                between: [near - away, far + away],
                reach,
            })
        })
    }

    /// How far from the block the marks may go along an axis, if a strip is in their way.
    pub fn reach(&self, axis: Axis) -> Option<Length> {
        (axis != self.along).then_some(self.reach)
    }

    /// A point as the reader sees it: `right` of a strip's start, and `down` from its top.
    /// Beside the block, text runs up the page.
    fn point(&self, top: Length, right: Length, down: Length) -> Point {
        match self.along {
            Axis::X => Point::new(self.span[0] + right, top + down),
            Axis::Y => Point::new(top + down, self.span[1] - right),
        }
    }

    fn turn(&self) -> Turn {
        match self.along {
            Axis::X => Turn::Upright,
            Axis::Y => Turn::Left,
        }
    }

    fn length(&self) -> Length {
        self.span[1] - self.span[0]
    }

    pub fn label(&self) -> Label {
        Label {
            start: self.point(self.between[0] - STRIP, Length::ZERO, BASELINE),
            width: self.length(),
            size: TEXT,
            turn: self.turn(),
        }
    }

    /// A ruler in millimetres, and one in inches if there is room for both.
    pub fn rulers(&self) -> (Mark, Vec<Caption>) {
        let point = |right, down| self.point(self.between[1], right, down);
        let foot = BASELINE + Length::mm(0.2);
        let (mut lines, mut captions) = (Vec::new(), Vec::new());
        let mut start = Length::ZERO;
        for (length, text, divisions, long_every) in RULERS {
            if !(start + LEAST_LENGTH).fits(self.length()) {
                break;
            }
            lines.push([point(start, foot), point(start + length, foot)]);
            for tick in 0..=divisions {
                let at = start + length * f64::from(tick) / f64::from(divisions);
                let height = Length::mm(if tick % long_every == 0 { 1.5 } else { 0.8 });
                lines.push([point(at, foot), point(at, foot - height)]);
            }
            let at = point(start + length + Length::mm(1.5), BASELINE);
            captions.push(Caption {
                turn: self.turn(),
                ..Caption::new(text, at, TEXT)
            });
            start += LEAST_LENGTH;
        }
        (Mark::lines(RULER, lines), captions)
    }
}
