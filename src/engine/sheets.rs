//! From a deck to pages.

use std::sync::Arc;

use super::binder::{self, Binder};
use super::cutting;
use super::misfits;
use super::open::{Engine, Studio};
use super::run::{Easel, Progress, Report, Run};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, option};
use crate::base::limits;
use crate::base::presets::{Flip, Layout, Order, Part, Side, Sides};
use crate::deck::{Card, Counts};
use crate::impose::{self, Item, Sheet};
use crate::options::{self, Asked, Options, Policy};
use crate::output::cut::{self, Outlines};
use crate::output::record::Record;
use crate::scene::{Face, Page};

const PAGES_PER_THREAD: usize = 4;

/// What was printed. With nothing changed since an earlier build, there are no pages.
pub(crate) struct Printed {
    pub options: Options,
    pub cards: usize,
    pub pages: usize,
    /// The size of the file, and of the pictures in it that options could shrink.
    pub bytes: u64,
    pub picture_bytes: u64,
    pub is_two_sided: bool,
    pub record: Record,
    pub outlines: Vec<Outlines>,
    pub warnings: Vec<Diagnostic>,
}

impl Printed {
    /// The edge on which the printer should turn the paper, if that is the printer's job.
    pub fn duplex(&self) -> Option<Flip> {
        let options = &self.options;
        let is_duplex =
            self.is_two_sided && options.sides == Sides::Both && options.order == Order::Duplex;
        (is_duplex && !options.is_card_sized()).then_some(options.flip)
    }
}

/// One physical card, and the set that it belongs to.
type Piece<'a> = (&'a Card, u32);

/// Finds all that a PDF or an export with no options would, and what is wrong with the other parts.
pub(crate) fn check(engine: &Engine, policy: Policy, progress: Progress) -> Report {
    let deck = &engine.deck;
    let studio = engine.studio(deck.bleed);
    let mut run = Run::new(&studio, policy, progress);
    run.verifies_pictures = true;
    let plain = Asked::default();
    let batches = misfits::batches(deck.cards.iter());
    match options::for_sheets(&plain, &deck.print, deck.bleed) {
        Ok(usual) => {
            if usual.has(Part::Cards) {
                let items = Vec::from_iter(batches.iter().map(|batch| batch.item()));
                run.add(misfits::on_paper(deck, &batches, &plain, &usual));
                run.add(impose::advise(&items, &usual));
            }
            run.add(binder::check(&studio.faces, &usual));
        }
        Err(conflict) => run.add([conflict]),
    }
    // Last, since a limit ends the run.
    run.inspect(&Vec::from_iter(&deck.cards), &Side::BOTH);
    run.add(misfits::as_images(&batches));
    run.finish(&Vec::from_iter(&deck.cards))
}

/// Pages that have been asked for, and whose options can be met.
pub(crate) struct Sheets<'a> {
    asked: &'a Asked,
    pub options: Options,
    pub studio: Arc<Studio>,
    chosen: Vec<&'a Card>,
    counts: Counts<'a>,
    /// How many are chosen, with their copies and sets.
    pub cards: u64,
    /// Cards that are on the table already.
    earlier: Option<Record>,
    /// Advice from outside the deck, which is judged along with the rest.
    pub advice: Vec<Diagnostic>,
}

impl<'a> Sheets<'a> {
    pub fn new(engine: &'a Engine, asked: &'a Asked) -> Result<Self, Diagnostics> {
        let deck = &engine.deck;
        let options = options::for_sheets(asked, &deck.print, deck.bleed)?;
        binder::missing_rulebook(deck, &options).map_or(Ok(()), Err)?;
        let (chosen, counts) = deck.choose(asked)?;
        let total = counts.total(&chosen) as u64 * u64::from(options.sets);
        if total > limits::PRINTED_CARDS as u64 {
            let cause = format!(
                "{total} cards are over the limit of {} in one PDF",
                limits::PRINTED_CARDS
            );
            let way_out = format!(
                "ask for fewer {}, and print the file more than once",
                option("copies")
            );
            return Err(Diagnostic::error(Code::Limit, cause).hint(way_out).into());
        }
        cutting::check(&chosen, asked)?;
        let earlier = asked
            .earlier
            .as_ref()
            .map(|input| Record::from_pdf(&input.name(), &input.read(Code::Reprint, u64::MAX)?));
        Ok(Self {
            asked,
            earlier: earlier.transpose()?,
            studio: engine.studio(options.bleed),
            options,
            chosen,
            counts,
            cards: total,
            advice: Vec::new(),
        })
    }

    /// Checks the deck, and hands over its pages in order.
    pub fn compose(
        &self,
        progress: Progress,
        sink: &mut dyn FnMut(Page) -> Result<(), Diagnostic>,
    ) -> Result<Printed, Diagnostics> {
        let (options, deck) = (&self.options, &self.studio.faces.deck);
        let mut run = Run::new(&self.studio, self.asked.policy, progress);
        run.earlier = self.earlier.as_ref();
        run.add(self.advice.clone());
        let pieces = self.pieces(&mut run);
        let items = Vec::from_iter(pieces.iter().map(|(card, _)| Item::of(card)));
        let mut sheets = Vec::new();
        match (!items.is_empty()).then(|| impose::impose(&items, options)) {
            Some(Err(wrong_call)) if wrong_call.kind() == Code::Usage => {
                return Err(wrong_call.into());
            }
            Some(Err(fault)) if fault.kind() == Code::NoCards => {
                run.add([fault.at(deck.size_place.clone())])
            }
            Some(Err(_)) => {
                let batches = misfits::batches(pieces.iter().map(|(card, _)| *card));
                run.add(misfits::on_paper(deck, &batches, self.asked, options));
            }
            Some(Ok(imposed)) => sheets = imposed,
            None => {}
        }
        run.add(impose::advise(&items, options));
        let outlines = cut::outlines(&sheets, options);
        let has_backs = items.iter().any(|item| item.has_back) && options.layout != Layout::Fold;
        let mut binder = Binder::new(
            &self.studio.faces,
            options,
            (!items.is_empty()).then_some(has_backs),
        );
        run.add(binder.diagnostics.drain(..));
        let mut pages = 0;
        let mut take = |page| {
            pages += 1;
            sink(page)
        };
        run.feed(
            &sheets,
            PAGES_PER_THREAD,
            |sheet, easel| self.page(sheet, &pieces, has_backs, easel),
            |sheet, page| binder.before(sheet).chain([page]).try_for_each(&mut take),
        );
        let warnings = run.finish(&self.chosen).into_warnings()?;
        binder.rest().try_for_each(take)?;
        let mut record = Record::default();
        for (card, _) in &pieces {
            record.add(&card.id, run.looks(card), options.sides, 1);
        }
        self.earlier.iter().for_each(|earlier| record.join(earlier));
        Ok(Printed {
            options: options.clone(),
            cards: pieces.len(),
            pages,
            bytes: 0,
            picture_bytes: 0,
            is_two_sided: binder.is_two_sided,
            record,
            outlines,
            warnings,
        })
    }

    /// The cards to put on paper, set by set, without those that an earlier build has printed.
    fn pieces(&self, run: &mut Run) -> Vec<Piece<'a>> {
        let mut earlier = self.earlier.clone();
        if earlier.is_some() {
            run.inspect(&self.chosen, &Side::BOTH);
        }
        let mut pieces = Vec::new();
        for set in (1..=self.options.sets).filter(|_| self.options.has(Part::Cards)) {
            for card in &self.chosen {
                let count = self.counts.of(card);
                let printed = (earlier.as_mut()).map_or(0, |earlier| {
                    earlier.take(&card.id, run.looks(card), self.options.sides, count)
                });
                pieces.extend(std::iter::repeat_n(
                    (*card, set),
                    (count - printed) as usize,
                ));
            }
        }
        run.add(earlier.iter().flat_map(Record::doubts));
        pieces
    }

    fn page(&self, sheet: &Sheet, pieces: &[Piece], has_backs: bool, easel: &mut Easel) -> Page {
        let (deck, typesetter) = (&self.studio.faces.deck, &self.studio.faces.typesetter);
        let side = sheet.side.name();
        let handling = match self.options.flip {
            _ if self.options.layout == Layout::Fold => "fold and glue".into(),
            _ if !has_backs => side.into(),
            Flip::Long => format!("{side} · flip on long edge"),
            Flip::Short => format!("{side} · flip on short edge"),
        };
        let piece = (sheet.piece.as_ref()).map_or(String::new(), |piece| format!("{piece} · "));
        let details = format!(
            "{piece}sheet {} of {} · {handling} · print at 100%",
            sheet.number, sheet.total
        );
        let mut page = sheet.page(typesetter, |placement| {
            let (card, set) = pieces[placement.item];
            let face = easel.face(card, placement.side)?;
            if !self.asked.numbers_sets || placement.side == Side::Back {
                return Some(face);
            }
            let number = impose::set_number(typesetter, set, face.size);
            Some(Arc::new(Face::new(
                face.size,
                [&face.layers[..], &[number]].concat(),
            )))
        });
        let label = |room| impose::label(typesetter, &room, &deck.name, &details);
        page.layers.extend(sheet.label.and_then(label));
        page
    }
}
