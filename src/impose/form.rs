//! All that the sheets of one size and shape have in common, and which card goes where on them.

use std::cell::RefCell;
use std::sync::Arc;

use super::block::{Axis, Block};
use super::legend::Legend;
use super::sheet::{Placement, Sheet};
use super::{guides, marks, registration};
use crate::base::diagnostic::{Diagnostic, option};
use crate::base::outline::{Outline, Shape};
use crate::base::presets::{Flip, Layout, Marks, Side};
use crate::base::units::{Length, Point, Rect};
use crate::options::{Offset, Options, Places};
use crate::scene::{Mark, Turn};

/// A card that is to be placed.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// An index into the items that are imposed.
    pub item: usize,
    pub outline: Outline,
    pub has_back: bool,
}

/// The cards that a page had, and its marks.
type Guided = (Vec<(Rect, Outline)>, Arc<[Mark]>);

pub(super) struct Form {
    pub block: Block,
    /// Where fronts go, in reading order.
    places: Vec<Rect>,
    /// The axis that turning the paper over, or folding it, reverses.
    mirror: Axis,
    /// How far from the block its marks may go.
    pub reach: [Length; 2],
    /// The front and the back, with no cards on them yet.
    pub blanks: [Sheet; 2],
    /// The latest of each side, whose marks the next is likely to share.
    latest: [RefCell<Option<Guided>>; 2],
}

impl Form {
    pub fn new(block: Block, options: &Options) -> Result<Self, Diagnostic> {
        check_offset(&block, options.offset)?;
        let legend = match options.marks {
            _ if options.is_card_sized() => None,
            Marks::None => None,
            Marks::Registration => Legend::fit(&block, registration::reach(options)),
            _ => Legend::fit(&block, Length::ZERO),
        };
        let reach = Axis::BOTH.map(|axis| {
            let up_to_legend = legend.as_ref().and_then(|legend| legend.reach(axis));
            up_to_legend.unwrap_or(block.room(axis).min(marks::REACH))
        });
        let (ruler, captions) = legend.as_ref().map(Legend::rulers).unzip();
        let marks = Vec::from_iter(ruler);
        let mut front = Sheet::new(block.page, Side::Front, marks, captions.unwrap_or_default());
        front.label = legend.as_ref().map(Legend::label);
        (front.bleed, front.shares_cuts) = (block.bleed, options.layout == Layout::Tight);
        let places = block.front_cells();
        if options.layout == Layout::Single {
            (front.trim_box, front.bleed_box) = (Some(places[0]), Some(block.bounds()));
        }
        let mut back = front.clone();
        (back.side, back.offset) = (Side::Back, options.offset);
        let flip = match options.flip {
            Flip::Short if !options.is_card_sized() => Axis::Y,
            _ => Axis::X,
        };
        Ok(Self {
            mirror: block.fold.unwrap_or(flip),
            block,
            places,
            reach,
            blanks: [front, back],
            latest: Default::default(),
        })
    }

    /// With the marks of a full sheet.
    pub fn marked(mut self, options: &Options) -> Self {
        let [front, back] = &mut self.blanks;
        front.add_marks(marks::draw(&self.block, options, self.reach));
        back.marks = front.marks.clone();
        if options.marks == Marks::Registration {
            front.add_marks([registration::mark(options)]);
        }
        self
    }

    /// One side of the piece of paper that holds these cards, in all but the `skipped` places.
    pub fn sheet(
        &self,
        members: &[Member],
        skipped: &Places,
        side: Side,
        options: &Options,
    ) -> Sheet {
        let free = (0..self.places.len()).filter(|place| !skipped.0.contains(place));
        let places = Vec::from_iter(free.take(members.len()));
        // Bleed stays out of a skipped place, as it does out of another card.
        let is_taken = |place| Some(&place) <= places.last() || skipped.0.contains(&place);
        let fronts = members
            .iter()
            .zip(&places)
            .map(|(member, &place)| Placement {
                item: member.item,
                side: Side::Front,
                trim: self.places[place],
                clip: self.block.clip(self.places[place], place, is_taken),
                turn: self.block.turn,
                outline: member.outline.turned(self.block.turn),
            });
        let backs = fronts.clone().zip(members).filter(|(_, it)| it.has_back);
        let backs = backs.map(|(front, _)| self.behind(front));
        let mut sheet = self.blanks[side as usize].clone();
        sheet.placements = match side {
            Side::Back => backs.collect(),
            Side::Front if self.block.fold.is_some() => fronts.chain(backs).collect(),
            Side::Front => fronts.collect(),
        };
        sheet.placements.shrink_to_fit();
        self.guide(&mut sheet, members, skipped, options);
        sheet
    }

    /// Adds the guides that follow each card's own outline.
    fn guide(&self, sheet: &mut Sheet, members: &[Member], skipped: &Places, options: &Options) {
        let is_asked_for =
            self.block.shape == Shape::Rectangle && options.corner_radius > Length::ZERO;
        // A machine finds the outlines in its cut file.
        if options.marks == Marks::Registration || (options.marks == Marks::None && !is_asked_for) {
            return;
        }
        // A back never lands quite behind its front, so a line around it would show on the piece.
        let is_guided = |it: &&Placement| match it.outline.shape {
            Shape::Rectangle => !it.outline.is_plain(),
            _ => it.side == Side::Front || options.marks == Marks::Lines,
        };
        let is_usual = |member: &Member| member.outline.corners == options.corner_radius;
        let cards = if is_asked_for && skipped.0.is_empty() && members.iter().all(is_usual) {
            let outline = members[0].outline.turned(self.block.turn);
            Vec::from_iter(self.block.cells().into_iter().map(|cell| (cell, outline)))
        } else {
            let guided = sheet.placements.iter().filter(is_guided);
            Vec::from_iter(guided.map(|it| (it.trim, it.outline)))
        };
        let mut latest = self.latest[sheet.side as usize].borrow_mut();
        match &*latest {
            _ if cards.is_empty() => {}
            Some((earlier, marks)) if *earlier == cards => sheet.marks = marks.clone(),
            _ => {
                sheet.add_marks(guides::draw(&self.block, &cards));
                *latest = Some((cards, sheet.marks.clone()));
            }
        }
    }

    /// Where an area of the front lies when it is seen from behind.
    pub fn mirrored(&self, rect: Rect) -> Rect {
        let page = self.block.page;
        let corner = match self.mirror {
            Axis::X => Point::new(page.width - rect.right, rect.top),
            Axis::Y => Point::new(rect.left, page.height - rect.bottom),
        };
        Rect::new(corner, rect.size())
    }

    /// The back that lies behind this front, with its top edge at the same edge of the card.
    pub fn behind(&self, front: Placement) -> Placement {
        Placement {
            side: Side::Back,
            trim: self.mirrored(front.trim),
            clip: self.mirrored(front.clip),
            turn: match self.mirror {
                Axis::X => front.turn.behind(),
                Axis::Y if front.turn.is_sideways() => front.turn,
                Axis::Y => Turn::Half,
            },
            ..front
        }
    }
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
