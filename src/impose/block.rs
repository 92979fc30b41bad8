//! The block of cards of one size: the most that fit on the paper, in rows and columns, centred.
//!
//! A centred block is its own mirror image, so fronts and backs have the same cuts.

use super::registration;
use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::limits;
use crate::base::presets::Marks;
use crate::base::presets::{self, Layout, PAPERS};
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Options;
use crate::scene::Turn;

/// Room for marks around a page that takes its size from its card.
const SLUG: Length = Length::mm(6.0);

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

    /// Where a rectangle starts and ends on this axis.
    pub fn span(self, rect: Rect) -> [Length; 2] {
        match self {
            Self::X => [rect.left, rect.right],
            Self::Y => [rect.top, rect.bottom],
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub page: Size,
    /// The page without its margin.
    pub printable: Rect,
    /// A card as it lies on the page.
    pub card: Size,
    pub turn: Turn,
    pub bleed: Length,
    /// From one card's cut to the next one's.
    pub gutter: Length,
    columns: usize,
    rows: usize,
    /// The axis that a fold halves. Fronts fill the first half.
    pub fold: Option<Axis>,
}

impl Block {
    pub fn new(card: Size, options: &Options) -> Result<Self, Diagnostic> {
        if options.is_card_sized() {
            return Ok(Self::alone(card, options));
        }
        let block = Self::fullest(card, options).ok_or_else(|| too_large(card, options))?;
        let (cards, most) = (block.columns * block.rows, limits::CARDS_ON_A_SHEET);
        if cards > most {
            let paper = options.paper;
            let cause = format!("{cards} cards of {card} fit on {paper}; the limit is {most}");
            return Err(Diagnostic::error(Code::Limit, cause)
                .hint(format!("choose a smaller {}", option("paper"))));
        }
        Ok(block)
    }

    fn alone(card: Size, options: &Options) -> Self {
        let slug = match options.marks {
            Marks::None => Length::ZERO,
            _ => SLUG,
        };
        let turn = options.turn_of(card);
        let card = turn.size(card);
        let page = card.grown(options.bleed + slug);
        Self {
            page,
            printable: Rect::at_origin(page),
            card,
            turn,
            bleed: options.bleed,
            gutter: options.bleed * 2.0,
            columns: 1,
            rows: 1,
            fold: None,
        }
    }

    /// The arrangement that holds the most cards; upright, if that holds as many.
    fn fullest(card: Size, options: &Options) -> Option<Self> {
        let printable = Rect::at_origin(options.paper).grown(-options.margin);
        let rooms = match options.marks {
            Marks::Registration => registration::rooms(options.paper).to_vec(),
            _ => vec![printable.size()],
        };
        let apart = options.bleed * 2.0 + options.gap;
        let (gutter, most, folds): (_, _, &[_]) = match options.layout {
            Layout::Tight => (Length::ZERO, usize::MAX, &[None]),
            Layout::Single => (options.bleed * 2.0, 1, &[None]),
            Layout::Grid => (apart, usize::MAX, &[None]),
            Layout::Fold => (apart, usize::MAX, &[Some(Axis::X), Some(Axis::Y)]),
        };
        let count = |card: Length, room: Length, is_folded: bool| {
            let room = room - options.bleed * 2.0 + gutter;
            let nearest = (room / (card + gutter)).round().max(0.0);
            let is_over = !((card + gutter) * nearest).fits(room);
            let count = (nearest as usize).saturating_sub(is_over.into()).min(most);
            if is_folded { count / 2 * 2 } else { count }
        };
        let mut best: Option<Self> = None;
        for (turn, card) in [(Turn::Upright, card), (Turn::Right, card.turned())] {
            for (&fold, room) in folds.iter().flat_map(|f| rooms.iter().map(move |r| (f, r))) {
                let block = Self {
                    page: options.paper,
                    printable,
                    card,
                    turn,
                    bleed: options.bleed,
                    gutter,
                    columns: count(card.width, room.width, fold == Some(Axis::X)),
                    rows: count(card.height, room.height, fold == Some(Axis::Y)),
                    fold,
                };
                if block.capacity() > best.as_ref().map_or(0, Self::capacity) {
                    best = Some(block);
                }
            }
        }
        best
    }

    /// How many cards lie side by side along an axis, the backs beyond a fold included.
    fn count(&self, axis: Axis) -> usize {
        match axis {
            Axis::X => self.columns,
            Axis::Y => self.rows,
        }
    }

    fn fronts(&self, axis: Axis) -> usize {
        self.count(axis) / if self.fold == Some(axis) { 2 } else { 1 }
    }

    /// How many cards a sheet holds.
    pub fn capacity(&self) -> usize {
        self.fronts(Axis::X) * self.fronts(Axis::Y)
    }

    /// Where one column or row is cut.
    fn span(&self, axis: Axis, index: usize) -> [Length; 2] {
        let [page, card] = [self.page, self.card].map(|size| axis.span(Rect::at_origin(size))[1]);
        let pitch = card + self.gutter;
        let whole = pitch * self.count(axis) as f64 - self.gutter;
        let start = (page - whole) / 2.0 + pitch * index as f64;
        [start, start + card]
    }

    /// Where each column or row is cut.
    pub fn spans(&self, axis: Axis) -> impl Iterator<Item = [Length; 2]> {
        (0..self.count(axis)).map(move |index| self.span(axis, index))
    }

    fn cell(&self, column: usize, row: usize) -> Rect {
        let corner = Point::new(self.span(Axis::X, column)[0], self.span(Axis::Y, row)[0]);
        Rect::new(corner, self.card)
    }

    /// Every trimmed area of a full sheet.
    pub fn cells(&self) -> impl Iterator<Item = Rect> {
        (0..self.rows * self.columns)
            .map(|index| self.cell(index % self.columns, index / self.columns))
    }

    /// All the cards of a full sheet, with their bleed.
    pub fn bounds(&self) -> Rect {
        let last = self.cell(self.columns - 1, self.rows - 1);
        self.cell(0, 0).union(last).grown(self.bleed)
    }

    /// Blank paper between the margin and the block, at each end of an axis.
    pub fn room(&self, axis: Axis) -> Length {
        (axis.span(self.bounds())[0] - axis.span(self.printable)[0]).max(Length::ZERO)
    }

    /// The trim and the clip of one front, on a sheet that holds `filled` cards in reading order.
    pub fn front(&self, slot: usize, filled: usize) -> (Rect, Rect) {
        let columns = self.fronts(Axis::X);
        let (column, row) = (slot % columns, slot / columns);
        let trim = self.cell(column, row);
        let bleed = |has_neighbour: bool| match has_neighbour {
            true => self.bleed.min(self.gutter / 2.0),
            false => self.bleed,
        };
        let clip = Rect {
            left: trim.left - bleed(column > 0),
            top: trim.top - bleed(row > 0),
            right: trim.right + bleed(column + 1 < columns && slot + 1 < filled),
            bottom: trim.bottom + bleed(slot + columns < filled),
        };
        (trim, clip)
    }
}

fn too_large(card: Size, options: &Options) -> Diagnostic {
    let (paper, margin, bleed) = (options.paper, options.margin, options.bleed);
    let what = match options.layout {
        Layout::Fold => format!("the front and back of a card of {card} do"),
        _ => format!("a card of {card} does"),
    };
    let mut taken = format!("with {bleed} of bleed and a margin of {margin}");
    if options.marks == Marks::Registration {
        taken += ", between the registration marks";
    }
    let would_do = PAPERS.iter().find(|&&(_, paper)| {
        let options = Options {
            paper,
            ..options.clone()
        };
        Block::fullest(card, &options).is_some()
    });
    let way_out = match would_do {
        Some((name, size)) => format!(
            "{} ({}, {size}) would do",
            option(&format!("paper {name}")),
            presets::paper_name(*size)
        ),
        None => format!(
            "{} makes each page the size of its card",
            option("layout single")
        ),
    };
    let cause = format!("{what} not fit on paper of {paper}");
    Diagnostic::error(Code::CardTooLarge, cause)
        .note(taken)
        .hint(way_out)
}
