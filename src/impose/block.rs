//! A block of cards of one size, centred on the page: in rows and columns, or as a honeycomb.
//!
//! Rows and columns are their own mirror image, so fronts and backs have the same cuts.

use crate::base::outline::{Outline, Shape};
use crate::base::units::{Length, Point, Rect, Size};
use crate::scene::Turn;

/// A direction on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// The point that is `along` this axis and `across` on the other one.
    pub fn point(self, along: Length, across: Length) -> Point {
        match self {
            Self::X => Point::new(along, across),
            Self::Y => Point::new(across, along),
        }
    }

    /// How far a size goes along this axis.
    pub fn of(self, size: Size) -> Length {
        self.span(Rect::at_origin(size))[1]
    }

    /// Where a rectangle starts and ends on this axis.
    pub fn span(self, rect: Rect) -> [Length; 2] {
        match self {
            Self::X => [rect.left, rect.right],
            Self::Y => [rect.top, rect.bottom],
        }
    }
}

/// Every second line of cards is shifted by half a card, and sinks in between its neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nest {
    pub along: Axis,
    /// From one line to the next.
    pub pitch: Length,
    /// How many cards a shifted line holds.
    pub shifted: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub page: Size,
    /// The page without its margin.
    pub printable: Rect,
    /// A card as it lies on the page.
    pub card: Size,
    pub shape: Shape,
    pub turn: Turn,
    pub bleed: Length,
    /// From one card's cut to the next one's.
    pub gutter: Length,
    /// How many cards lie side by side along each axis, the backs beyond a fold included.
    pub counts: [usize; 2],
    /// The axis that a fold halves. Fronts fill the first half.
    pub fold: Option<Axis>,
    pub nest: Option<Nest>,
}

impl Block {
    pub fn of_one(card: Outline, turn: Turn, page: Size, margin: Length, bleed: Length) -> Self {
        Self {
            page,
            printable: Rect::at_origin(page).grown(-margin),
            card: turn.size(card.size),
            shape: card.shape,
            turn,
            bleed,
            gutter: bleed * 2.0,
            counts: [1, 1],
            fold: None,
            nest: None,
        }
    }

    /// How many sides of each card lie along an axis.
    pub fn sides(&self, axis: Axis) -> usize {
        if self.fold == Some(axis) { 2 } else { 1 }
    }

    pub fn fronts(&self, axis: Axis) -> usize {
        self.counts[axis as usize] / self.sides(axis)
    }

    /// How many faces a page holds.
    pub fn places(&self) -> usize {
        let lacking = self.nest.map_or(0, |Nest { along, shifted, .. }| {
            self.counts[along.other() as usize] / 2 * (self.counts[along as usize] - shifted)
        });
        self.counts[0] * self.counts[1] - lacking
    }

    /// How many cards a sheet holds.
    pub fn capacity(&self) -> usize {
        self.places() / self.sides(Axis::X) / self.sides(Axis::Y)
    }

    fn pitch(&self, axis: Axis) -> Length {
        let across = self.nest.filter(|nest| nest.along != axis);
        across.map_or(axis.of(self.card) + self.gutter, |nest| nest.pitch)
    }

    /// All the cards of a full sheet, without their bleed.
    fn trim(&self) -> Rect {
        let [width, height] = Axis::BOTH.map(|axis| {
            let along = self.nest.filter(|nest| nest.along == axis);
            let shifted = along.map_or(0.0, |nest| nest.shifted as f64 + 0.5);
            let steps = (self.counts[axis as usize] as f64).max(shifted) - 1.0;
            axis.of(self.card) + self.pitch(axis) * steps
        });
        Rect::centred(
            Size::new(width, height),
            Rect::at_origin(self.page).centre(),
        )
    }

    /// Where each column or row is cut.
    pub fn spans(&self, axis: Axis) -> impl Iterator<Item = [Length; 2]> {
        let (first, pitch, card) = (
            axis.span(self.trim())[0],
            self.pitch(axis),
            axis.of(self.card),
        );
        let starts = (0..self.counts[axis as usize]).map(move |index| first + pitch * index as f64);
        starts.map(move |start| [start, start + card])
    }

    /// Every trimmed area of a full sheet, in reading order.
    pub fn cells(&self) -> Vec<Rect> {
        let along = self.nest.map_or(Axis::X, |nest| nest.along);
        let mut cells = Vec::with_capacity(self.places());
        for (line, [across, _]) in self.spans(along.other()).enumerate() {
            let (shift, count) = match self.nest {
                Some(nest) if line % 2 == 1 => (self.pitch(along) / 2.0, nest.shifted),
                _ => (Length::ZERO, usize::MAX),
            };
            let cell =
                |[start, _]: [Length; 2]| Rect::new(along.point(start + shift, across), self.card);
            cells.extend(self.spans(along).take(count).map(cell));
        }
        cells.sort_by_key(|cell| cell.top.microns());
        cells
    }

    /// The cells that are not beyond a fold.
    pub fn front_cells(&self) -> Vec<Rect> {
        let mut cells = self.cells();
        if let Some(axis) = self.fold {
            cells.retain(|cell| axis.span(*cell)[1].fits(axis.of(self.page) / 2.0));
        }
        cells
    }

    /// All the cards of a full sheet, with their bleed.
    pub fn bounds(&self) -> Rect {
        self.trim().grown(self.bleed)
    }

    /// Blank paper between the margin and the block, at each end of an axis.
    pub fn room(&self, axis: Axis) -> Length {
        (axis.span(self.bounds())[0] - axis.span(self.printable)[0]).max(Length::ZERO)
    }

    /// A front's trim and the bleed that shows, in one `place` of a sheet on which all the earlier
    /// ones are taken. The bleed of other shapes than rectangles is cut by their outlines.
    pub fn clip(&self, trim: Rect, place: usize, is_taken: impl Fn(usize) -> bool) -> Rect {
        let columns = self.fronts(Axis::X);
        let (column, row) = (place % columns, place / columns);
        let bleed = |has_neighbour: bool| match has_neighbour && self.shape == Shape::Rectangle {
            true => self.bleed.min(self.gutter / 2.0),
            false => self.bleed,
        };
        let is_inner = column + 1 < columns;
        // A skipped place may touch only the card's corner.
        let has_below = is_taken(place + columns) || is_inner && is_taken(place + columns + 1);
        Rect {
            left: trim.left - bleed(column > 0),
            top: trim.top - bleed(row > 0),
            right: trim.right + bleed(is_inner && is_taken(place + 1)),
            bottom: trim.bottom + bleed(has_below),
        }
    }
}
