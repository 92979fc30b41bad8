//! Binds the rulebook and the box in with the cards, so that each piece of paper gets its own back.

use usvg::Transform;

use super::build::Print;
use super::survey::Survey;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::presets::{Flip, Layout, Part, Side, Sides};
use crate::deck::Deck;
use crate::impose::{Choices, Options, Order, Sheet};
use crate::parts::{Made, rulebook, tuck_box};
use crate::scene::Page;
use crate::template::Faces;

/// Which parts to print.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub cards: bool,
    rulebook: bool,
    tuck_box: bool,
    sets: usize,
}

impl Wanted {
    pub fn new(deck: &Deck, print: &Print) -> Result<Self, Diagnostic> {
        // A reprint is of cards, whatever the deck usually prints.
        let usual = deck
            .print
            .parts
            .as_ref()
            .filter(|_| print.earlier.is_none());
        let parts = (print.parts.as_ref().or(usual)).map_or(&[Part::Cards][..], Vec::as_slice);
        if parts.contains(&Part::Rulebook) && deck.rulebook.is_none() {
            return Err(no_rulebook(deck));
        }
        let has = |part| parts.contains(&part) || parts.contains(&Part::All);
        if !has(Part::Cards) {
            let wishes = [
                (print.choices.sides == Some(Sides::Back), "--sides back"),
                (print.only.is_some(), "--only"),
                (print.earlier.is_some(), "--changed-since"),
                (print.numbers_sets, "--number-sets"),
            ];
            if let Some((_, flag)) = wishes.iter().find(|(is_wished, _)| *is_wished) {
                let cause = format!("`{flag}` is about the cards, which are not being printed");
                let way_out = format!("leave out `{flag}`, or add `cards` to `--parts`");
                return Err(Diagnostic::usage(cause).hint(way_out));
            }
        }
        Ok(Self {
            cards: has(Part::Cards),
            rulebook: has(Part::Rulebook) && deck.rulebook.is_some(),
            tuck_box: has(Part::Box),
            sets: print.sets.unwrap_or(1) as usize,
        })
    }
}

fn no_rulebook(deck: &Deck) -> Diagnostic {
    Diagnostic::error(Code::RulebookMissing, "this deck has no rulebook")
        .hint("write the rules in Markdown, and add a [rulebook] table with `text = \"rules.md\"`")
        .at(Place::file(deck.files.name(&deck.file)))
}

/// What is wrong with the rulebook and the box's templates, on the deck's usual paper.
pub(super) fn check(faces: &Faces) -> Vec<Diagnostic> {
    let deck = &faces.deck;
    let options = Choices::default().resolve(&deck.print, deck.bleed);
    let options = options.unwrap_or_default();
    let usual = Wanted::new(deck, &Print::default());
    let mut found = match &usual {
        Ok(usual) if usual.tuck_box => tuck_box::pages(faces, &options).diagnostics,
        _ => tuck_box::check(faces),
    };
    found.extend(usual.err());
    if let Some(book) = &deck.rulebook {
        found.extend(rulebook::pages(faces, book, &options).diagnostics);
    }
    found
}

/// How much of each part went into the PDF.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub rulebooks: usize,
    pub boxes: usize,
    /// Blank ones included.
    pub pages: usize,
    /// Whether the job as a whole is to be printed on both sides.
    pub is_two_sided: bool,
}

impl Tally {
    /// What was printed, such as "48 cards, the rulebook and the box".
    pub fn describe(self, cards: usize) -> String {
        let several = |count: usize, one: &str, many: &str| match count {
            0 => None,
            1 => Some(one.to_owned()),
            _ => Some(format!("{count} {many}")),
        };
        let names = [
            several(cards, "1 card", "cards"),
            several(self.rulebooks, "the rulebook", "rulebooks"),
            several(self.boxes, "the box", "boxes"),
        ];
        let names: Vec<String> = names.into_iter().flatten().collect();
        match names.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }
}

/// The pages that are not cards, and where they go among those that are.
pub(super) struct Binder {
    /// One set's pages, with a blank one last.
    pages: Vec<Page>,
    /// Indices into `pages`, to go before the first back of a card sheet.
    before_backs: Vec<usize>,
    at_end: Vec<usize>,
    pub tally: Tally,
}

impl Binder {
    /// `has_backs` says whether the card sheets have backs, in this run or another, if there are cards.
    pub fn new(
        faces: &Faces,
        wanted: Wanted,
        options: &Options,
        has_backs: Option<bool>,
        survey: &mut Survey,
    ) -> Self {
        let book = faces.deck.rulebook.as_ref().filter(|_| wanted.rulebook);
        let book = book.map(|book| rulebook::pages(faces, book, options));
        let tuck_box = wanted.tuck_box.then(|| tuck_box::pages(faces, options));
        let [mut pages, mut box_pages] = [book, tuck_box].map(|made| {
            let Made { pages, diagnostics } = made.unwrap_or_default();
            survey.add(diagnostics);
            pages
        });
        let is_two_sided = has_backs.unwrap_or(pages.len() > 1 && options.layout != Layout::Fold);
        // One side at a time, the rulebook is all on fronts, so that `--sides front` loses none of it.
        let per_leaf = if is_two_sided && options.sides == Sides::Both {
            2
        } else {
            1
        };
        if per_leaf == 2 && options.flip == Flip::Short {
            pages.iter_mut().skip(1).step_by(2).for_each(turn_over);
        }
        let (book_length, blank) = (pages.len(), pages.len() + box_pages.len());
        pages.append(&mut box_pages);
        pages.push(Page::blank(options.paper));
        let book_leaves = (0..book_length).step_by(per_leaf).map(|front| {
            let has_back = per_leaf == 2 && front + 1 < book_length;
            [front, if has_back { front + 1 } else { blank }]
        });
        let one_set = book_leaves.chain((book_length..blank).map(|front| [front, blank]));
        let leaves = one_set.collect::<Vec<_>>().repeat(wanted.sets);

        let side = |side: Side| {
            let is_printed = options.sides.includes(side) && (is_two_sided || side == Side::Front);
            move |leaf: &[usize; 2]| is_printed.then_some(leaf[side as usize])
        };
        let (front, back) = (side(Side::Front), side(Side::Back));
        let (fronts, backs) = (
            leaves.iter().filter_map(front),
            leaves.iter().filter_map(back),
        );
        let in_turn = |sides: fn([Option<usize>; 2]) -> [Option<usize>; 2]| {
            let pairs = leaves.iter().flat_map(|it| sides([front(it), back(it)]));
            pairs.flatten().collect::<Vec<_>>()
        };
        let (before_backs, mut at_end) = match options.order {
            Order::Duplex => (Vec::new(), in_turn(|pair| pair)),
            Order::BackFirst => (Vec::new(), in_turn(|[front, back]| [back, front])),
            Order::Stack => (fronts.collect(), backs.collect()),
            Order::StackReversed => (fronts.chain(backs.rev()).collect(), Vec::new()),
        };
        // A rulebook by itself ends where its text does.
        if has_backs.is_none() && !wanted.tuck_box && options.order == Order::Duplex {
            at_end.pop_if(|last| *last == blank);
        }
        let sets_of = |is_wanted: bool| wanted.sets * usize::from(is_wanted);
        let tally = Tally {
            rulebooks: sets_of(wanted.rulebook),
            boxes: sets_of(wanted.tuck_box),
            pages: before_backs.len() + at_end.len(),
            is_two_sided,
        };
        Self {
            pages,
            before_backs,
            at_end,
            tally,
        }
    }

    /// The pages that must come before this card sheet.
    pub fn before(&mut self, sheet: &Sheet) -> impl Iterator<Item = Page> {
        let due = match sheet.side {
            Side::Front => Vec::new(),
            Side::Back => std::mem::take(&mut self.before_backs),
        };
        due.into_iter().map(|index| self.pages[index].clone())
    }

    /// The pages that are left after the last card sheet.
    pub fn rest(&self) -> impl Iterator<Item = Page> {
        let due = self.before_backs.iter().chain(&self.at_end);
        due.map(|index| self.pages[*index].clone())
    }
}

/// So that paper which the printer flips on its short edge still reads like a book.
fn turn_over(page: &mut Page) {
    let (width, height) = (page.size.width.to_f32(), page.size.height.to_f32());
    page.offset = Transform::from_row(-1.0, 0.0, 0.0, -1.0, width, height);
}
