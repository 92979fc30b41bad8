//! From a deck to pages.

use std::sync::Arc;

use super::parts::{Binder, Tally, Wanted};
use super::survey::{Policy, Sighting, Survey};
use super::{Progress, Scaling};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::limits;
use crate::base::parallel::in_order;
use crate::base::presets::{Flip, Layout, Part, Side, Sides};
use crate::deck::{Card, Deck};
use crate::impose::{self, Choices, Item, Options, Order, Sheet};
use crate::output::cut::{self, Outlines};
use crate::output::pdf::Pdf;
use crate::output::record::Record;
use crate::scene::{Face, Page};
use crate::template::Faces;

const PAGES_PER_THREAD: usize = 4;

/// What to print.
#[derive(Clone, Default)]
pub(crate) struct Print {
    pub choices: Choices,
    pub parts: Option<Vec<Part>>,
    pub only: Option<String>,
    /// How many sets of the cards, if not one.
    pub sets: Option<u32>,
    pub numbers_sets: bool,
    /// Cards that are on the table already.
    pub earlier: Option<Record>,
    pub scaling: Option<Scaling>,
    pub policy: Policy,
}

/// What was printed. With nothing changed since an earlier build, there are no pages.
pub(crate) struct Printed {
    pub options: Options,
    pub cards: usize,
    pub parts: Tally,
    pub pages: usize,
    pub is_two_sided: bool,
    pub record: Record,
    pub outlines: Vec<Outlines>,
    pub warnings: Vec<Diagnostic>,
}

impl Printed {
    /// The edge on which the printer should turn the paper, if that is the printer's job.
    fn duplex(&self) -> Option<Flip> {
        let options = &self.options;
        let is_duplex =
            self.is_two_sided && options.sides == Sides::Both && options.order == Order::Duplex;
        (is_duplex && !options.is_card_sized()).then_some(options.flip)
    }
}

/// One physical card, and the set that it belongs to.
type Piece<'a> = (&'a Card, u32);

/// The vector PDF of a deck.
pub(crate) fn pdf(
    deck: &Arc<Deck>,
    print: &Print,
    progress: Progress,
) -> Result<(Vec<u8>, Printed), Diagnostics> {
    let mut pdf = Pdf::new(&deck.name, &deck.lang);
    let printed = compose(deck, print, progress, &mut |page| pdf.add(&page))?;
    Ok((
        pdf.finish(Some(&printed.record), printed.duplex())?,
        printed,
    ))
}

/// Checks the deck, and hands over its pages in order. If it fails, they must be thrown away.
pub(crate) fn compose(
    deck: &Arc<Deck>,
    print: &Print,
    progress: Progress,
    take: &mut dyn FnMut(Page),
) -> Result<Printed, Diagnostics> {
    let options = print.choices.resolve(&deck.print, deck.bleed)?;
    let wanted = Wanted::new(deck, print)?;
    let chosen = deck.select(print.only.as_deref())?;
    let scaled_bleed = print
        .scaling
        .map(|to| to.face_bleed(&chosen, options.bleed));
    let (faces, faults) = Faces::new(deck, scaled_bleed.unwrap_or(options.bleed));
    let mut survey = Survey::new(&faces, faults, print.policy);
    let mut copies = copies(&chosen, print, options.sides, &mut survey, progress)?;
    copies.retain(|_| wanted.cards);
    let items: Vec<Item> = copies
        .iter()
        .map(|(card, _)| Item {
            size: print.scaling.map_or(card.size, |to| to.cut(card.size)),
            has_back: card.back.is_some(),
        })
        .collect();
    let sheets = if items.is_empty() {
        Ok(Vec::new())
    } else {
        impose::impose(&items, &options)
    };
    let mut sheets = match sheets {
        Err(wrong_call) if wrong_call.kind() == Code::Usage => return Err(wrong_call.into()),
        Err(fault) => {
            survey.add([fault.at(deck.size_place.clone())]);
            Vec::new()
        }
        Ok(sheets) => sheets,
    };
    survey.add(impose::advise(&items, &options));
    let outlines = cut::outlines(&sheets, &options);
    if print.scaling.is_some() {
        for placement in sheets.iter_mut().flat_map(|sheet| &mut sheet.placements) {
            Scaling::centre(copies[placement.item].0.size, placement);
        }
    }
    let is_two_sided = items.iter().any(|item| item.has_back) && options.layout != Layout::Fold;
    let has_backs = (!items.is_empty()).then_some(is_two_sided);
    let mut binder = Binder::new(&faces, wanted, &options, has_backs, &mut survey);
    let compositor = Compositor {
        faces: &faces,
        copies: &copies,
        options: &options,
        numbers_sets: print.numbers_sets,
        is_two_sided,
    };
    let mut pages = 0;
    in_order(
        &sheets,
        PAGES_PER_THREAD * rayon::current_num_threads(),
        |sheet| compositor.page(sheet),
        |sheet, (page, sightings)| {
            let flow = survey.see(sightings);
            if !survey.has_failed() {
                binder.before(sheet).chain([page]).for_each(&mut *take);
            }
            pages += 1;
            progress(pages, sheets.len());
            flow
        },
    );
    let warnings = survey.finish(&chosen).into_warnings()?;
    binder.rest().for_each(take);
    let mut record = Record::default();
    for (card, _) in &copies {
        record.add(&card.id, survey.looks(card), options.sides, 1);
    }
    print
        .earlier
        .iter()
        .for_each(|earlier| record.join(earlier));
    Ok(Printed {
        options,
        cards: copies.len(),
        parts: binder.tally,
        pages: pages + binder.tally.pages,
        is_two_sided: binder.tally.is_two_sided,
        record,
        outlines,
        warnings,
    })
}

/// The cards to put on paper, set by set, without those that an earlier build has printed.
fn copies<'a>(
    chosen: &[&'a Card],
    print: &Print,
    sides: Sides,
    survey: &mut Survey,
    progress: Progress,
) -> Result<Vec<Piece<'a>>, Diagnostic> {
    let sets = print.sets.unwrap_or(1);
    let total = chosen.iter().map(|card| u64::from(card.count)).sum::<u64>() * u64::from(sets);
    if total > limits::PRINTED_CARDS as u64 {
        let cause = format!(
            "{total} cards are over the limit of {} in one PDF",
            limits::PRINTED_CARDS
        );
        return Err(Diagnostic::error(Code::Limit, cause)
            .hint("ask for fewer `--copies`, and print the file more than once"));
    }
    let mut earlier = print.earlier.clone();
    if earlier.is_some() {
        survey.draw(chosen, earlier.as_ref(), progress);
    }
    let mut copies = Vec::new();
    for set in 1..=sets {
        for card in chosen {
            let printed = earlier.as_mut().map_or(0, |earlier| {
                earlier.take(&card.id, survey.looks(card), sides, card.count)
            });
            copies.extend(std::iter::repeat_n(
                (*card, set),
                (card.count - printed) as usize,
            ));
        }
    }
    survey.add(earlier.iter().flat_map(Record::doubts));
    Ok(copies)
}

struct Compositor<'a> {
    faces: &'a Faces,
    copies: &'a [Piece<'a>],
    options: &'a Options,
    numbers_sets: bool,
    is_two_sided: bool,
}

impl Compositor<'_> {
    fn page(&self, sheet: &Sheet) -> (Page, Vec<Sighting>) {
        let (deck, typesetter) = (&self.faces.deck, &self.faces.typesetter);
        let mut sightings = Vec::with_capacity(sheet.placements.len());
        let mut page = sheet.page(typesetter, |placement| {
            let (card, set) = self.copies[placement.item];
            let mut drawn = self.faces.card(card, placement.side)?;
            sightings.push(Sighting::new(deck, card, placement.side, &mut drawn));
            let face = drawn.face?;
            if !self.numbers_sets || placement.side == Side::Back {
                return Some(face);
            }
            let layers = face
                .layers
                .iter()
                .cloned()
                .chain([impose::set_number(typesetter, set, face.size)]);
            Some(Arc::new(Face::new(face.size, layers.collect())))
        });
        page.layers.extend(
            sheet.label.and_then(|room| {
                impose::label(typesetter, &room, &deck.name, &self.details(sheet))
            }),
        );
        (page, sightings)
    }

    fn details(&self, sheet: &Sheet) -> String {
        let side = sheet.side.name();
        let handling = match self.options.flip {
            _ if self.options.layout == Layout::Fold => "fold and glue".into(),
            _ if !self.is_two_sided => side.into(),
            Flip::Long => format!("{side} · flip on long edge"),
            Flip::Short => format!("{side} · flip on short edge"),
        };
        format!(
            "sheet {} of {} · {handling} · print at 100%",
            sheet.number, sheet.total
        )
    }
}
