//! How sheets are to be laid out, and which wishes cannot go together.

use clap::ValueEnum;

use super::{Offset, registration};
use crate::base::diagnostic::Diagnostic;
use crate::base::presets::{Flip, Layout, Sides};
use crate::base::units::{Length, Size};
use crate::deck::PrintDefaults;

/// What shows where to cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Marks {
    /// Crop marks and bleed marks around the block of cards
    #[default]
    Crop,
    /// A small cross at each corner of each card
    Crosses,
    /// A line along the whole of each cut, for scissors
    Lines,
    /// Registration marks for a cutting machine
    Registration,
    /// Only the cards: no marks, label or ruler
    None,
}

/// The order of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Order {
    /// Each front, then its back, for a printer that turns the paper itself
    #[default]
    Duplex,
    /// All the fronts, then all the backs, for turning the stack by hand
    Stack,
    /// All the fronts, then the backs from last to first
    StackReversed,
    /// Each back, then its front
    BackFirst,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    /// Portrait.
    pub paper: Size,
    pub margin: Length,
    pub bleed: Length,
    /// Blank paper between one card's bleed and the next.
    pub gap: Length,
    pub layout: Layout,
    /// Whether the `single` layout centres its card on `paper`, or makes the page fit the card.
    pub single_on_paper: bool,
    pub flip: Flip,
    pub sides: Sides,
    pub offset: Offset,
    pub marks: Marks,
    /// Zero for square corners.
    pub corner_radius: Length,
    pub order: Order,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            paper: Size::mm(210.0, 297.0),
            margin: Length::mm(5.0),
            bleed: Length::mm(3.0),
            gap: Length::ZERO,
            layout: Layout::default(),
            single_on_paper: false,
            flip: Flip::default(),
            sides: Sides::default(),
            offset: Offset::default(),
            marks: Marks::default(),
            corner_radius: Length::ZERO,
            order: Order::default(),
        }
    }
}

impl Options {
    /// Whether each page takes its size from its card, and not from the paper.
    pub fn is_card_sized(&self) -> bool {
        self.layout == Layout::Single && !self.single_on_paper
    }
}

/// Pages are upright, whichever way round their size was given.
pub(super) fn portrait(paper: Size) -> Size {
    Size::new(paper.width.min(paper.height), paper.width.max(paper.height))
}

/// What the caller asked for. The deck's `[print]` table and the defaults fill in the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    pub paper: Option<Size>,
    pub margin: Option<Length>,
    pub bleed: Option<Length>,
    pub gap: Option<Length>,
    pub layout: Option<Layout>,
    pub flip: Option<Flip>,
    pub sides: Option<Sides>,
    pub offset: Option<Offset>,
    pub marks: Option<Marks>,
    pub corner_radius: Option<Length>,
    pub order: Option<Order>,
}

impl Choices {
    pub fn resolve(
        &self,
        defaults: &PrintDefaults,
        deck_bleed: Length,
    ) -> Result<Options, Diagnostic> {
        let usual = Options::default();
        let paper = self.paper.or(defaults.paper).unwrap_or(usual.paper);
        let mut options = Options {
            paper: portrait(paper),
            margin: self.margin.or(defaults.margin).unwrap_or(usual.margin),
            bleed: self.bleed.unwrap_or(deck_bleed),
            gap: self.gap.unwrap_or_default(),
            layout: self.layout.or(defaults.layout).unwrap_or_default(),
            single_on_paper: self.paper.is_some(),
            flip: self.flip.or(defaults.flip).unwrap_or_default(),
            sides: self.sides.unwrap_or_default(),
            offset: self.offset.unwrap_or_default(),
            marks: self.marks.unwrap_or_default(),
            corner_radius: self.corner_radius.unwrap_or_default(),
            order: self.order.unwrap_or_default(),
        };
        if options.is_card_sized() {
            options.marks = self.marks.unwrap_or(Marks::None);
        }
        let Some((cause, way_out)) = self.conflict(&options) else {
            return Ok(options);
        };
        let error = Diagnostic::usage(cause).hint(way_out);
        let layout_is_to_blame = options.layout != Layout::Grid && self.layout.is_none();
        Err(if layout_is_to_blame {
            error.note("the layout comes from the deck's `[print]` table; `--layout` overrides it")
        } else {
            error
        })
    }

    /// The first wish that cannot be met, and the way out. A deck's own defaults that do not
    /// apply to the layout are passed over: they were written for another one.
    fn conflict(&self, options: &Options) -> Option<(String, String)> {
        let flip = (self.flip == Some(Flip::Short), "--flip short");
        let offset = (!options.offset.is_zero(), "--offset");
        let gap = (options.gap > Length::ZERO, "--gap");
        let machine = (options.marks == Marks::Registration, "--marks registration");
        let sides = (options.sides != Sides::Both, "--sides");
        let order = (options.order != Order::Duplex, "--order");
        let has_margin = self.margin.is_some_and(|margin| margin > Length::ZERO);
        let margin = (has_margin, "--margin");

        let refuse = |wishes: &[(bool, &str)], layout: &str, why: &str, or_else: &str| {
            let (_, flag) = wishes.iter().find(|(is_wished, _)| *is_wished)?;
            Some((
                format!("`{flag}` cannot go with the `{layout}` layout, which {why}"),
                format!("leave out `{flag}`, or {or_else}"),
            ))
        };
        let grid = "use `--layout grid`";
        let by_layout = match options.layout {
            Layout::Grid => None,
            Layout::Tight => refuse(&[gap], "tight", "has cards share their cuts", grid),
            Layout::Fold => {
                let why = "prints fronts and backs on the same side of the paper";
                refuse(&[flip, offset, sides, order], "fold", why, grid)
                    .or_else(|| refuse(&[machine], "fold", "hides marks in the fold", grid))
            }
            Layout::Single if options.single_on_paper => {
                refuse(&[gap], "single", "has one card on a page", grid)
            }
            Layout::Single => {
                refuse(&[gap], "single", "has one card on a page", grid).or_else(|| {
                    let why = "makes each page the size of its card";
                    let or_else = "add `--paper` to centre each card on a sheet";
                    refuse(&[flip, offset, margin, machine], "single", why, or_else)
                })
            }
        };
        by_layout.or_else(|| {
            let inset = registration::INSET;
            (machine.0 && !options.margin.fits(inset)).then(|| {
                let cause = format!(
                    "registration marks lie {inset} from the paper's edge, inside a margin of {}",
                    options.margin
                );
                (cause, format!("give a `--margin` of {inset} or less"))
            })
        })
    }
}
