//! Binds the rulebook and the box in with the cards, so that each piece of paper gets its own back.

use usvg::Transform;

use crate::base::diagnostic::{Code, Diagnostic, Place, option};
use crate::base::limits;
use crate::base::presets::{Flip, Layout, Order, Part, Side, Sides};
use crate::deck::Deck;
use crate::impose::Sheet;
use crate::options::Options;
use crate::parts::{Made, rulebook, tuck_box};
use crate::scene::{Layer, Page};
use crate::template::Faces;

/// The fault of asking by name for a rulebook that is not there.
pub(super) fn missing_rulebook(deck: &Deck, options: &Options) -> Option<Diagnostic> {
    (options.parts.contains(&Part::Rulebook) && deck.rulebook.is_none()).then(|| {
        Diagnostic::error(Code::RulebookMissing, "this deck has no rulebook")
            .hint("write the rules in Markdown, and add a [rulebook] table with `text = \"rules.md\"`")
            .at(Place::file(deck.files.name(&deck.file)))
    })
}

/// What is wrong with the rulebook and the box's templates.
pub(super) fn check(faces: &Faces, usual: &Options) -> Vec<Diagnostic> {
    let faults = |mut made: Made| {
        let pictures = made
            .pages
            .iter()
            .map(|page| Layer::picture_faults(&page.layers));
        made.diagnostics.extend(pictures.flatten());
        made.diagnostics
    };
    let mut found = if usual.has(Part::Box) {
        faults(tuck_box::pages(faces, usual))
    } else {
        tuck_box::check(faces)
    };
    found.extend(missing_rulebook(&faces.deck, usual));
    if let Some(book) = &faces.deck.rulebook
        && (book.text.is_ok() || usual.has(Part::Rulebook))
    {
        found.extend(faults(rulebook::pages(faces, book, usual)));
    }
    found
}

/// The pages that are not cards, and where they go among those that are.
pub(super) struct Binder {
    /// One set's pages, with a blank one last.
    pages: Vec<Page>,
    /// Indices into `pages`, to go before the first back of a card sheet.
    before_backs: Vec<usize>,
    at_end: Vec<usize>,
    /// Whether the job as a whole is to be printed on both sides.
    pub is_two_sided: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Binder {
    /// `has_backs` says whether the card sheets have backs, in this run or another, if there are cards.
    pub fn new(faces: &Faces, options: &Options, has_backs: Option<bool>) -> Self {
        let book = faces
            .deck
            .rulebook
            .as_ref()
            .filter(|_| options.has(Part::Rulebook));
        let book = book.map(|book| rulebook::pages(faces, book, options));
        let tuck_box = options
            .has(Part::Box)
            .then(|| tuck_box::pages(faces, options));
        let mut found = Vec::new();
        let [mut pages, mut box_pages] = [book, tuck_box].map(|made| {
            let Made { pages, diagnostics } = made.unwrap_or_default();
            found.extend(diagnostics);
            pages
        });
        let total = (pages.len() + box_pages.len()) as u64 * u64::from(options.sets);
        if total > limits::PRINTED_PART_PAGES as u64 {
            found.push(too_many_pages(total));
            (pages, box_pages) = Default::default();
        }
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
        let leaves = one_set.collect::<Vec<_>>().repeat(options.sets as usize);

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
        if has_backs.is_none() && !options.has(Part::Box) && options.order == Order::Duplex {
            at_end.pop_if(|last| *last == blank);
        }
        Self {
            pages,
            before_backs,
            at_end,
            is_two_sided,
            diagnostics: found,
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

fn too_many_pages(total: u64) -> Diagnostic {
    let cause = format!(
        "{total} pages of rulebooks and boxes are over the limit of {} in one PDF",
        limits::PRINTED_PART_PAGES
    );
    Diagnostic::error(Code::Limit, cause).hint(format!(
        "ask for fewer {}, and print the file more than once",
        option("copies")
    ))
}

/// So that paper which the printer flips on its short edge still reads like a book.
fn turn_over(page: &mut Page) {
    let (width, height) = (page.size.width.to_f32(), page.size.height.to_f32());
    page.offset = Transform::from_row(-1.0, 0.0, 0.0, -1.0, width, height);
}
