//! What was asked, with every gap filled.

use super::{Asked, Grid, Offset, PictureOptions, Places, Registration};
use crate::base::presets::{Flip, Format, Layout, Marks, Order, Part, Sides};
use crate::base::turn::Turn;
use crate::base::units::{Length, Size};

/// What most sheet-fed presses take on coated paper, as a percentage.
const USUAL_INK_LIMIT: u16 = 300;
pub(super) const USUAL_DPI: f64 = 300.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    /// Portrait.
    pub paper: Size,
    pub margin: Length,
    pub bleed: Length,
    /// Blank paper between one card's bleed and the next.
    pub gap: Length,
    /// The same for round and hexagonal pieces, which by default stand a little apart.
    pub shape_gap: Length,
    pub layout: Layout,
    pub grid: Option<Grid>,
    /// The places of the first sheet that stay empty.
    pub skipped: Places,
    /// Whether the `single` layout centres its card on `paper`, or makes the page fit the card.
    pub single_on_paper: bool,
    /// Whether a service makes the cards. All that they sell are portrait rectangles.
    pub is_ordered: bool,
    pub flip: Flip,
    pub sides: Sides,
    pub offset: Offset,
    pub marks: Marks,
    pub registration: Registration,
    pub cut_files: bool,
    /// Zero for square corners.
    pub corner_radius: Length,
    pub order: Order,
    pub parts: Vec<Part>,
    pub sets: u32,
    pub pictures: PictureOptions,
    /// For a press, the most that the four inks may add up to, as a percentage.
    pub ink_limit: Option<u16>,
    /// The kind of images. Sheets have none.
    pub format: Option<Format>,
    pub dpi: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self::new(&Asked::default(), &Asked::default(), Length::mm(3.0))
    }
}

impl Options {
    /// `usual` is the deck's `[print]` table, and `bleed` serves if none is asked for.
    pub fn new(asked: &Asked, usual: &Asked, bleed: Length) -> Self {
        let terms = asked.service.map(|service| service.terms());
        let paper = (asked.paper.or(usual.paper)).unwrap_or(Size::mm(210.0, 297.0));
        // A reprint is of cards, whatever the deck usually prints, and so are a list and an order.
        let is_of_cards = asked.earlier.is_some() || asked.list.is_some() || terms.is_some();
        let usual_parts = (usual.parts.clone()).filter(|_| !is_of_cards);
        let layout = (asked.layout.or(terms.and(Some(Layout::Single)))).or(usual.layout);
        let sets_up_machine = Registration::wishes(asked).iter().any(|wish| wish.0);
        let marks = (asked.marks).or(sets_up_machine.then_some(Marks::Registration));
        let press_ink = asked.press.then_some(USUAL_INK_LIMIT);
        let mut options = Self {
            // Pages are upright, whichever way round their size was given.
            paper: Size::new(paper.width.min(paper.height), paper.width.max(paper.height)),
            margin: asked.margin.or(usual.margin).unwrap_or(Length::mm(5.0)),
            bleed: terms.map_or(asked.bleed.unwrap_or(bleed), |terms| terms.bleed),
            gap: asked.gap.unwrap_or_default(),
            shape_gap: asked.gap.unwrap_or(Length::mm(0.5)),
            grid: asked.grid,
            skipped: asked.skipped.clone().unwrap_or_default(),
            layout: layout.unwrap_or_default(),
            single_on_paper: asked.paper.is_some(),
            is_ordered: terms.is_some(),
            flip: asked.flip.or(usual.flip).unwrap_or_default(),
            sides: asked.sides.unwrap_or_default(),
            offset: asked.offset.unwrap_or_default(),
            marks: marks.unwrap_or_default(),
            registration: Registration::new(asked),
            cut_files: asked.cut_files,
            corner_radius: asked.corner_radius.unwrap_or_default(),
            order: (asked.order.or(terms.and(Some(Order::BackFirst)))).unwrap_or_default(),
            parts: (asked.parts.clone().or(usual_parts)).unwrap_or(vec![Part::Cards]),
            sets: asked.sets.unwrap_or(1),
            pictures: PictureOptions {
                dpi: asked.picture_dpi.or(usual.picture_dpi).unwrap_or_default(),
                jpeg_quality: asked.jpeg_quality,
            },
            ink_limit: (terms.and_then(|terms| terms.ink_limit).or(press_ink))
                .map(|usual| asked.ink_limit.unwrap_or(usual)),
            format: None,
            dpi: asked.dpi.unwrap_or(USUAL_DPI),
        };
        if options.is_card_sized() {
            options.marks = marks.unwrap_or(Marks::None);
        }
        options
    }

    /// Whether each page takes its size from its card, and not from the paper.
    pub fn is_card_sized(&self) -> bool {
        self.layout == Layout::Single && !self.single_on_paper
    }

    /// How the front of a card of this size lies on a page or an image of its own.
    pub fn turn_of(&self, card: Size) -> Turn {
        match self.is_ordered && card.is_wide() {
            true => Turn::Right,
            false => Turn::Upright,
        }
    }

    pub fn has(&self, part: Part) -> bool {
        self.parts.contains(&part) || self.parts.contains(&Part::All)
    }
}
