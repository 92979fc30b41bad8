//! Imposition: where cards go on paper, with no I/O.
//!
//! Takes the sizes of the cards, the paper and the options. Gives a [`Sheet`] for each page: where
//! each face goes, and the marks around them. With its faces, a sheet becomes a page.

mod block;
pub(crate) mod calibration;
mod labels;
mod legend;
mod marks;
pub(crate) mod registration;
mod sheet;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;

use block::{Axis, Block};
pub(crate) use labels::{label, set_number};
use legend::Legend;
pub(crate) use sheet::{Placement, Sheet};

use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::presets::{Flip, Layout, Marks, Order, Side, Sides};
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::{Offset, Options};
use crate::scene::Turn;

/// One physical card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub size: Size,
    pub has_back: bool,
}

/// Lays out the cards, each size on sheets of its own, and gives the pages in printing order.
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

    let mut forms = Vec::new();
    for members in by_size(items) {
        forms.push((Form::new(items[members[0]].size, options)?, members));
    }
    let mut papers: Vec<(&Form, &[usize])> = Vec::new();
    for (form, members) in &forms {
        papers.extend(members.chunks(form.block.capacity()).map(|on| (form, on)));
    }
    let is_printed = |side| options.sides.includes(side) && (side == Side::Front || has_back_pages);
    let pages = page_order(papers.len(), options.order).filter(|&(_, side)| is_printed(side));
    let sheets = pages.map(|(index, side)| {
        let (form, members) = papers[index];
        let mut sheet = form.blanks[side as usize].clone();
        (sheet.number, sheet.total) = (index + 1, papers.len());
        sheet.placements.reserve_exact(members.len());
        sheet.placements.extend(form.place(members, side, items));
        sheet
    });
    let mut all = Vec::with_capacity(2 * papers.len());
    all.extend(sheets);
    Ok(all)
}

/// Warnings about sheets that will be hard to cut.
pub(crate) fn advise(items: &[Item], options: &Options) -> Vec<Diagnostic> {
    let advise = |members: Vec<usize>| {
        let size = items[members[0]].size;
        let block = Block::new(size, options).ok()?;
        (options.marks == Marks::Crop && !marks::have_room(&block)).then(|| {
            let cause = format!("cards of {size} leave no room for crop marks on every side");
            Diagnostic::warning(Code::MarksNoRoom, cause).hint(format!(
                "try {}, or a smaller {}",
                option("marks crosses"),
                option("margin")
            ))
        })
    };
    by_size(items).filter_map(advise).collect()
}

/// The indices of the items of each size, in the order in which the sizes first appear.
fn by_size(items: &[Item]) -> impl Iterator<Item = Vec<usize>> {
    let mut groups: IndexMap<[i64; 2], Vec<usize>> = IndexMap::new();
    for (index, Item { size, .. }) in items.iter().enumerate() {
        let microns = [size.width, size.height].map(|side| (side.to_mm() * 1000.0).round() as i64);
        groups.entry(microns).or_default().push(index);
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

/// All that the sheets of one card size have in common.
struct Form {
    block: Block,
    /// The axis that turning the paper over, or folding it, reverses.
    mirror: Axis,
    /// The front and the back, with no cards on them yet.
    blanks: [Sheet; 2],
}

impl Form {
    fn new(card: Size, options: &Options) -> Result<Self, Diagnostic> {
        let block = Block::new(card, options)?;
        check_corners(card, options.corner_radius)?;
        check_offset(&block, options.offset)?;

        let legend = match options.marks {
            _ if options.is_card_sized() => None,
            Marks::None => None,
            Marks::Registration => Legend::fit(&block, registration::reach()),
            _ => Legend::fit(&block, Length::ZERO),
        };
        let reach = Axis::BOTH.map(|axis| {
            let up_to_legend = legend.as_ref().and_then(|legend| legend.reach(axis));
            up_to_legend.unwrap_or(block.room(axis).min(marks::REACH))
        });
        let mut marks = marks::draw(&block, options, reach);
        let (ruler, captions) = legend.as_ref().map(Legend::rulers).unzip();
        marks.extend(ruler);
        let mut front = Sheet::new(block.page, Side::Front, marks, captions.unwrap_or_default());
        front.label = legend.as_ref().map(Legend::label);
        if options.layout == Layout::Single {
            let (trim, bleed) = block.front(0, 1);
            (front.trim_box, front.bleed_box) = (Some(trim), Some(bleed));
        }
        let mut back = front.clone();
        (back.side, back.offset) = (Side::Back, options.offset);
        if options.marks == Marks::Registration {
            let registration = registration::mark(block.page);
            front.marks = front.marks.iter().cloned().chain([registration]).collect();
        }
        let flip = match options.flip {
            Flip::Short if !options.is_card_sized() => Axis::Y,
            _ => Axis::X,
        };
        Ok(Self {
            mirror: block.fold.unwrap_or(flip),
            block,
            blanks: [front, back],
        })
    }

    /// The faces of these items that go on one side of their piece of paper.
    fn place(&self, members: &[usize], side: Side, items: &[Item]) -> Vec<Placement> {
        let fronts = members.iter().enumerate().map(|(slot, &item)| {
            let (trim, clip) = self.block.front(slot, members.len());
            Placement {
                item,
                side: Side::Front,
                trim,
                clip,
                turn: self.block.turn,
            }
        });
        let backs = fronts.clone().filter(|front| items[front.item].has_back);
        let backs = backs.map(|front| self.behind(front));
        match side {
            Side::Back => backs.collect(),
            Side::Front if self.block.fold.is_some() => fronts.chain(backs).collect(),
            Side::Front => fronts.collect(),
        }
    }

    /// The back that lies behind this front, with its top edge at the same edge of the card.
    fn behind(&self, front: Placement) -> Placement {
        let page = self.block.page;
        let mirrored = |rect: Rect| {
            let corner = match self.mirror {
                Axis::X => Point::new(page.width - rect.right, rect.top),
                Axis::Y => Point::new(rect.left, page.height - rect.bottom),
            };
            Rect::new(corner, rect.size())
        };
        Placement {
            item: front.item,
            side: Side::Back,
            trim: mirrored(front.trim),
            clip: mirrored(front.clip),
            turn: match (self.mirror, front.turn) {
                (Axis::X, Turn::Right) => Turn::Left,
                (Axis::Y, Turn::Upright) => Turn::Half,
                (_, turn) => turn,
            },
        }
    }
}

fn check_corners(card: Size, radius: Length) -> Result<(), Diagnostic> {
    let most = card.width.min(card.height) / 2.0;
    if radius.fits(most) {
        return Ok(());
    }
    Err(Diagnostic::usage(format!(
        "corners with a radius of {radius} do not fit on a card of {card}"
    ))
    .hint(format!(
        "give {} {most} or less; playing cards have about 3 mm",
        option("corners")
    )))
}

fn check_offset(block: &Block, offset: Offset) -> Result<(), Diagnostic> {
    let cards = block.bounds().grown(-block.bleed);
    let is_on_page = |x, y| {
        let moved = offset.apply(Point::new(x, y), block.page);
        Rect::at_origin(block.page).contains(Rect::dot(moved))
    };
    let is_side_on_page = |x| is_on_page(x, cards.top) && is_on_page(x, cards.bottom);
    if is_side_on_page(cards.left) && is_side_on_page(cards.right) {
        return Ok(());
    }
    Err(Diagnostic::usage(format!(
        "{} moves some backs off the page",
        option("offset")
    ))
    .hint(format!(
        "check it against the sheet from `deckpress calibrate`, or give a larger {}",
        option("margin")
    )))
}
