//! Imposition: where cards go on paper, with no I/O.
//!
//! Takes the sizes and shapes of the cards, the paper and the options. Gives a [`Sheet`] for each
//! page: where each face goes, and the marks around them. With its faces, a sheet becomes a page.

mod block;
pub(crate) mod calibration;
mod form;
mod guides;
mod labels;
mod legend;
mod marks;
mod packing;
pub(crate) mod registration;
mod sheet;
#[cfg(test)]
mod tests;
mod tiling;

use indexmap::IndexMap;

use form::{Form, Member};
pub(crate) use labels::{label, set_number};
pub(crate) use sheet::Sheet;
use tiling::Tiling;

use crate::base::diagnostic::{Code, Diagnostic, counted, option};
use crate::base::limits;
use crate::base::outline::{Outline, Shape};
use crate::base::presets::{Layout, Marks, Order, Side, Sides};
use crate::base::units::{Length, Size};
use crate::deck::Card;
use crate::options::{Options, Places};

/// One physical card.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Item {
    pub size: Size,
    pub shape: Shape,
    /// Its own radius, which wins over that of the options.
    pub corners: Option<Length>,
    pub has_back: bool,
    pub is_tiled: bool,
}

/// Equal for items that can share a sheet.
type Kind = ([i64; 3], Shape, bool);

impl Item {
    pub fn of(card: &Card) -> Self {
        Self {
            size: card.size,
            shape: card.shape,
            corners: card.corners,
            has_back: card.back.is_some(),
            is_tiled: card.is_tiled,
        }
    }

    fn outline(self, options: &Options) -> Outline {
        let usual = (self.shape == Shape::Rectangle).then_some(options.corner_radius);
        Outline {
            shape: self.shape,
            size: self.size,
            corners: self.corners.or(usual).unwrap_or_default(),
        }
    }

    fn kind(self, options: &Options) -> Kind {
        // One cut file serves all the sheets of a kind.
        let corners = options.cut_files.then(|| self.outline(options).corners);
        let lengths = [
            self.size.width,
            self.size.height,
            corners.unwrap_or_default(),
        ];
        (lengths.map(Length::microns), self.shape, self.is_tiled)
    }

    fn is_in_pieces(self, options: &Options) -> bool {
        self.is_tiled && !packing::fits(self.outline(options), options)
    }
}

/// How the cards of one kind are put on paper.
enum Plan {
    Whole(Form),
    InPieces(Tiling),
}

/// One piece of paper.
#[derive(Clone, Copy)]
enum Paper<'a> {
    Cards(&'a Form, &'a [Member], &'a Places),
    /// A board, the side of it that goes on the front, and which piece.
    Piece(&'a Tiling, Member, Side, usize),
}

/// Lays out the cards, each kind on sheets of its own, and gives the pages in printing order.
pub(crate) fn impose(items: &[Item], options: &Options) -> Result<Vec<Sheet>, Diagnostic> {
    if items.is_empty() {
        let cause = "there are no cards to print";
        return Err(Diagnostic::error(Code::NoCards, cause));
    }
    // If any card has a back, every sheet needs a back page, or the pages after it change sides.
    let has_backs = items.iter().any(|item| item.has_back);
    if !has_backs && options.sides == Sides::Back {
        return Err(
            Diagnostic::error(Code::NoCards, "none of these cards has a back").hint(format!(
                "leave out {}, or give the deck a `[card].back`",
                option("sides back")
            )),
        );
    }
    let has_back_pages = has_backs && options.layout != Layout::Fold;

    let mut plans = Vec::new();
    for members in by_kind(items, options) {
        let outline = members[0].outline;
        let plan = match items[members[0].item].is_in_pieces(options) {
            true => Plan::InPieces(Tiling::new(outline, options)?),
            false => {
                Plan::Whole(Form::new(packing::block(outline, options)?, options)?.marked(options))
            }
        };
        members
            .iter()
            .try_for_each(|it| check_corners(it.outline))?;
        plans.push((plan, members));
    }
    let none = Places::default();
    let papers = papers(&plans, &none, options)?;
    let is_printed = |side| options.sides.includes(side) && (side == Side::Front || has_back_pages);
    let pages = page_order(papers.len(), options.order).filter(|&(_, side)| is_printed(side));
    let sheets = pages.map(|(index, side)| {
        let mut sheet = match papers[index] {
            Paper::Cards(form, members, skipped) => form.sheet(members, skipped, side, options),
            Paper::Piece(tiling, board, face, piece) => {
                tiling.sheet(board, face, piece, side, options)
            }
        };
        (sheet.number, sheet.total) = (index + 1, papers.len());
        sheet
    });
    let mut all = Vec::with_capacity(2 * papers.len());
    all.extend(sheets);
    Ok(all)
}

/// Shares the cards out. The first sheet of whole cards has the skipped places, and others `none`.
fn papers<'a>(
    plans: &'a [(Plan, Vec<Member>)],
    none: &'a Places,
    options: &'a Options,
) -> Result<Vec<Paper<'a>>, Diagnostic> {
    let (mut papers, mut skipped, mut pieces) = (Vec::new(), &options.skipped, 0);
    for (plan, members) in plans {
        match plan {
            Plan::Whole(form) => {
                let capacity = form.block.capacity();
                check_skipped(skipped, capacity)?;
                let (first, rest) = members.split_at(members.len().min(capacity - skipped.0.len()));
                papers.push(Paper::Cards(
                    form,
                    first,
                    std::mem::replace(&mut skipped, none),
                ));
                papers.extend(rest.chunks(capacity).map(|on| Paper::Cards(form, on, none)));
            }
            Plan::InPieces(tiling) => {
                for board in members {
                    // A board cannot be folded onto its back, so that gets pieces of its own.
                    let faces = 1 + usize::from(board.has_back && options.layout == Layout::Fold);
                    pieces += faces * tiling.pieces();
                    check_pieces(pieces)?;
                    for &face in &Side::BOTH[..faces] {
                        let paper = |piece| Paper::Piece(tiling, *board, face, piece);
                        papers.extend((0..tiling.pieces()).map(paper));
                    }
                }
            }
        }
    }
    let of_cards = [
        (!options.skipped.0.is_empty(), "skip"),
        (options.grid.is_some(), "grid"),
        (options.cut_files, "cut-files"),
    ];
    match of_cards
        .iter()
        .find(|(is_wished, _)| *is_wished && pieces == papers.len())
    {
        Some((_, name)) => {
            let cause = format!("{} cannot go with the pieces of a board", option(name));
            Err(Diagnostic::usage(cause).hint(format!("leave out {}", option(name))))
        }
        None => Ok(papers),
    }
}

/// Warnings about sheets that will be hard to cut.
pub(crate) fn advise(items: &[Item], options: &Options) -> Vec<Diagnostic> {
    let advise = |members: Vec<Member>| {
        let card = Some(members[0].outline).filter(|card| card.is_rectangle())?;
        let block = packing::block(card, options).ok()?;
        (options.marks == Marks::Crop && !marks::have_room(&block)).then(|| {
            let cause = format!(
                "cards of {} leave no room for crop marks on every side",
                card.size
            );
            Diagnostic::warning(Code::MarksNoRoom, cause).hint(format!(
                "try {}, or a smaller {}",
                option("marks crosses"),
                option("margin")
            ))
        })
    };
    by_kind(items, options).filter_map(advise).collect()
}

/// The items of each kind, in the order in which the kinds first appear.
fn by_kind(items: &[Item], options: &Options) -> impl Iterator<Item = Vec<Member>> {
    let mut groups: IndexMap<Kind, Vec<Member>> = IndexMap::new();
    for (index, item) in items.iter().enumerate() {
        groups.entry(item.kind(options)).or_default().push(Member {
            item: index,
            outline: item.outline(options),
            has_back: item.has_back,
        });
    }
    groups.into_values()
}

/// Each page, as a piece of paper and one of its sides.
fn page_order(papers: usize, order: Order) -> impl Iterator<Item = (usize, Side)> {
    (0..papers * 2).map(move |page| match order {
        Order::Duplex => (page / 2, Side::BOTH[page % 2]),
        Order::BackFirst => (page / 2, Side::BOTH[1 - page % 2]),
        Order::StackReversed if page >= papers => (papers * 2 - 1 - page, Side::Back),
        Order::Stack | Order::StackReversed => (page % papers, Side::BOTH[page / papers]),
    })
}

fn check_corners(card: Outline) -> Result<(), Diagnostic> {
    let (radius, most) = (card.corners, card.roundest());
    if radius.fits(most) {
        return Ok(());
    }
    Err(Diagnostic::usage(format!(
        "corners with a radius of {radius} do not fit on a card of {}",
        card.size
    ))
    .hint(format!(
        "give {} {most} or less; playing cards have about 3 mm",
        option("corners")
    )))
}

fn check_skipped(skipped: &Places, capacity: usize) -> Result<(), Diagnostic> {
    let (skip, places) = (option("skip"), counted(capacity, "place"));
    match skipped.0.last() {
        Some(last) if *last >= capacity => {
            let cause = format!(
                "{skip} names place {}, but the first sheet has {places}",
                last + 1
            );
            Err(Diagnostic::usage(cause)
                .hint("count along each row of the front, from 1 at the top left"))
        }
        _ if skipped.0.len() == capacity => {
            let cause = format!("{skip} leaves nothing of the first sheet, which has {places}");
            Err(Diagnostic::usage(cause).hint(format!("start on a new sheet, without {skip}")))
        }
        _ => Ok(()),
    }
}

fn check_pieces(pieces: usize) -> Result<(), Diagnostic> {
    if pieces <= limits::BOARD_PIECES {
        return Ok(());
    }
    let cause = format!(
        "boards come to over {} pieces, which is the limit in one PDF",
        limits::BOARD_PIECES
    );
    Err(Diagnostic::error(Code::Limit, cause).hint(format!(
        "choose a larger {}, or print fewer boards at a time",
        option("paper")
    )))
}
