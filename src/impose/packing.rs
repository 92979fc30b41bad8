//! Finds the block that puts the most cards of one size and shape on the paper.

use super::block::{Axis, Block, Nest};
use super::registration;
use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::limits;
use crate::base::outline::{HEX_RATIO, Outline, Shape};
use crate::base::presets::{self, Layout, Marks, PAPERS};
use crate::base::units::{Length, Size};
use crate::options::{Grid, Options};
use crate::scene::Turn;

/// Room for marks around a page that takes its size from its card.
const SLUG: Length = Length::mm(6.0);

pub(super) fn block(card: Outline, options: &Options) -> Result<Block, Diagnostic> {
    if options.is_card_sized() {
        let slug = match options.marks {
            Marks::None => Length::ZERO,
            _ => SLUG,
        };
        let turn = options.turn_of(card.size);
        let page = turn.size(card.size).grown(options.bleed + slug);
        return Ok(Block::of_one(card, turn, page, Length::ZERO, options.bleed));
    }
    let mut block = fullest(card, options).ok_or_else(|| too_large(card, options))?;
    if let Some(grid) = options.grid {
        block = fixed(card, grid, options).ok_or_else(|| too_many(card, grid, options))?;
    }
    let (cards, most) = (block.places(), limits::CARDS_ON_A_SHEET);
    if cards > most {
        let (card, paper) = (card.size, options.paper);
        let cause = format!("{cards} cards of {card} fit on {paper}; the limit is {most}");
        return Err(Diagnostic::error(Code::Limit, cause)
            .hint(format!("choose a smaller {}", option("paper"))));
    }
    Ok(block)
}

/// Whether a page can hold one whole card.
pub(super) fn fits(card: Outline, options: &Options) -> bool {
    options.is_card_sized() || fullest(card, options).is_some()
}

/// How many things of one length lie in `room`, one at each `pitch`.
fn count(length: Length, pitch: Length, room: Length) -> usize {
    let steps = ((room - length) / pitch).round().max(0.0);
    steps as usize + usize::from((length + pitch * steps).fits(room))
}

/// The fullest block of straight rows for each turn, fold and room, each with that room.
fn straight(card: Outline, options: &Options) -> Vec<(Block, Size)> {
    let rooms = match options.marks {
        Marks::Registration => registration::rooms(options),
        _ => vec![options.paper.grown(-options.margin)],
    };
    let gap = match card.shape {
        Shape::Rectangle => options.gap,
        _ => options.shape_gap,
    };
    let apart = options.bleed * 2.0 + gap;
    let (gutter, most, folds): (_, _, &[_]) = match options.layout {
        Layout::Tight => (Length::ZERO, usize::MAX, &[None]),
        Layout::Single => (options.bleed * 2.0, 1, &[None]),
        Layout::Grid => (apart, usize::MAX, &[None]),
        Layout::Fold => (apart, usize::MAX, &[Some(Axis::X), Some(Axis::Y)]),
    };
    let mut blocks = Vec::new();
    for turn in [Turn::Upright, Turn::Right] {
        for (&fold, room) in folds.iter().flat_map(|f| rooms.iter().map(move |r| (f, r))) {
            let one = Block::of_one(card, turn, options.paper, options.margin, options.bleed);
            let room = room.grown(-options.bleed);
            let counts = Axis::BOTH.map(|axis| {
                let side = axis.of(one.card);
                let count = count(side, side + gutter, axis.of(room)).min(most);
                if fold == Some(axis) {
                    count / 2 * 2
                } else {
                    count
                }
            });
            let block = Block {
                gutter,
                counts,
                fold,
                ..one
            };
            blocks.push((block, room));
        }
    }
    blocks.retain(|(block, _)| block.capacity() > 0);
    blocks
}

/// The block as a honeycomb whose lines run `along` an axis, if its cards can lie so.
fn nested(block: &Block, room: Size, along: Axis) -> Option<Block> {
    let (width, depth) = (along.of(block.card), along.other().of(block.card));
    let pitch = match block.shape {
        Shape::Circle => (depth + block.gutter) * HEX_RATIO,
        Shape::Hex if width < depth => depth * 0.75 + block.gutter * HEX_RATIO,
        _ => return None,
    };
    let step = width + block.gutter;
    let shifted = count(width, step, along.of(room) - step / 2.0);
    let mut block = block.clone();
    block.counts[along.other() as usize] = count(depth, pitch, along.other().of(room));
    block.nest = Some(Nest {
        along,
        pitch,
        shifted,
    });
    (shifted > 0).then_some(block)
}

/// The block that holds the most cards; straight and upright, if that holds as many.
fn fullest(card: Outline, options: &Options) -> Option<Block> {
    let straight = straight(card, options);
    let can_nest = matches!(options.layout, Layout::Grid | Layout::Tight);
    let nests = (straight.iter().filter(|_| can_nest))
        .flat_map(|(block, room)| Axis::BOTH.map(|along| nested(block, *room, along)));
    let all = straight.iter().map(|(block, _)| block.clone());
    (all.chain(nests.flatten())).min_by_key(|block| std::cmp::Reverse(block.capacity()))
}

/// So many columns and rows of the page, or else of turned cards as they are read.
fn fixed(card: Outline, Grid([columns, rows]): Grid, options: &Options) -> Option<Block> {
    let blocks = straight(card, options);
    let on_page = blocks.iter().map(|(block, _)| (block, [columns, rows]));
    let turned = on_page.clone().filter(|it| it.0.turn.is_sideways());
    let mut ways = on_page.chain(turned.map(|(block, _)| (block, [rows, columns])));
    let holds = |(block, fronts): &(&Block, [usize; 2])| {
        (Axis::BOTH.iter()).all(|axis| fronts[*axis as usize] <= block.fronts(*axis))
    };
    ways.find(holds).map(|(block, fronts)| Block {
        counts: Axis::BOTH.map(|axis| fronts[axis as usize] * block.sides(axis)),
        ..block.clone()
    })
}

/// What takes room from the cards.
fn taken(options: &Options) -> String {
    let (bleed, margin) = (options.bleed, options.margin);
    let mut taken = format!("with {bleed} of bleed and a margin of {margin}");
    if options.marks == Marks::Registration {
        taken += ", between the registration marks";
    }
    taken
}

/// The smallest paper on which something works.
fn paper_that(works: impl Fn(&Options) -> bool, options: &Options) -> Option<String> {
    let mut tried = options.clone();
    let (name, size) = PAPERS.iter().find(|(_, paper)| {
        tried.paper = *paper;
        works(&tried)
    })?;
    let (paper, name) = (option(&format!("paper {name}")), presets::paper_name(*size));
    Some(format!("{paper} ({name}, {size}) would do"))
}

fn too_large(card: Outline, options: &Options) -> Diagnostic {
    let what = match options.layout {
        Layout::Fold => format!("the front and back of a card of {} do", card.size),
        _ => format!("a card of {} does", card.size),
    };
    let way_out = paper_that(|options| fits(card, options), options).unwrap_or(format!(
        "{} makes each page the size of its card",
        option("layout single")
    ));
    let cause = format!("{what} not fit on paper of {}", options.paper);
    let is_board = !card.size.fits(options.paper * 0.5);
    let tiled = match is_board {
        true => "; or give it `tile = true` in the deck file, to print it in pieces",
        false => "",
    };
    Diagnostic::error(Code::CardTooLarge, cause)
        .note(taken(options))
        .hint(way_out + tiled)
}

fn too_many(card: Outline, grid: Grid, options: &Options) -> Diagnostic {
    let blocks = straight(card, options).into_iter();
    let grids = blocks.map(|(block, _)| Grid(Axis::BOTH.map(|axis| block.fronts(axis))));
    let grids = indexmap::IndexSet::<String>::from_iter(grids.map(|grid| grid.to_string()));
    let works = |options: &Options| fixed(card, grid, options).is_some();
    let tight = Options {
        layout: Layout::Tight,
        ..options.clone()
    };
    let way_out = match options.layout == Layout::Grid && works(&tight) {
        true => Some(format!("{} would do", option("layout tight"))),
        false => paper_that(works, options),
    };
    let cause = format!(
        "{} does not fit on paper of {}, for cards of {}",
        option(&format!("grid {grid}")),
        options.paper,
        card.size
    );
    let most = Vec::from_iter(grids).join(" or ");
    Diagnostic::usage(cause)
        .note(format!("{}, the most is {most}", taken(options)))
        .hint(way_out.unwrap_or("ask for fewer columns or rows".into()))
}
