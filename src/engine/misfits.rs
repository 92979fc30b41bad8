//! Finds the cards that cannot be put out at their size, and the line that is to blame.

use indexmap::IndexMap;

use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::units::Rect;
use crate::deck::{Card, Deck, written};
use crate::impose::{self, Item};
use crate::options::{self, Asked, Options};
use crate::output::raster::View;

/// Cards of one size and shape.
pub(super) struct Batch<'a> {
    item: Item,
    cards: Vec<&'a Card>,
}

impl Batch<'_> {
    pub fn item(&self) -> Item {
        self.item
    }

    fn fault(&self, options: &Options) -> Option<Diagnostic> {
        impose::impose(&[self.item], options).err()
    }

    fn blamed(&self, fault: Diagnostic, place: &Place) -> Diagnostic {
        (self.cards.iter()).fold(fault.at(place.clone()), |it, card| {
            it.on_card(card.id.clone())
        })
    }
}

pub(super) fn batches<'a>(cards: impl Iterator<Item = &'a Card>) -> Vec<Batch<'a>> {
    let mut batches = IndexMap::new();
    for card in cards {
        let sides = [card.size.width, card.size.height].map(|side| side.to_f32().to_bits());
        let batch = batches
            .entry((sides, card.shape, card.is_tiled))
            .or_insert(Batch {
                item: Item {
                    has_back: true,
                    ..Item::of(card)
                },
                cards: Vec::new(),
            });
        batch.cards.push(card);
    }
    batches.into_values().collect()
}

/// A fault for each size that cannot be laid out on the paper.
pub(super) fn on_paper(
    deck: &Deck,
    batches: &[Batch],
    asked: &Asked,
    options: &Options,
) -> Vec<Diagnostic> {
    let faults: Vec<_> = (batches.iter())
        .filter_map(|batch| Some((batch, batch.fault(options)?)))
        .collect();
    // While some cards fit, the others are the odd ones, and the paper is right.
    let setting = (faults.len() == batches.len()).then(|| wrong_setting(deck, batches, asked));
    let blame = |(batch, fault): (&Batch, Diagnostic)| {
        let size = &batch.cards[0].size_place;
        match setting.as_ref().and_then(Option::as_ref) {
            Some(setting) => {
                batch.blamed(fault.note(format!("the size is given at {size}")), setting)
            }
            None => batch.blamed(fault, size),
        }
    };
    faults.into_iter().map(blame).collect()
}

/// The key of `[print]` without which all the cards would fit.
fn wrong_setting(deck: &Deck, batches: &[Batch], asked: &Asked) -> Option<Place> {
    let without = |key| {
        let mut usual = deck.print.clone();
        match key {
            "margin" => usual.margin = None,
            "paper" => usual.paper = None,
            _ => usual.layout = None,
        }
        options::for_sheets(asked, &usual, deck.bleed)
    };
    let key = ["margin", "paper", "layout"].into_iter().find(|key| {
        without(*key).is_ok_and(|options| batches.iter().all(|it| it.fault(&options).is_none()))
    })?;
    let mut texts = written::texts(&deck.chain).into_iter();
    Some(texts.find(|text| text.is_under(&["print", key]))?.place)
}

/// A fault for each size that is too large for an image at the usual resolution. A board
/// is meant for paper, so only an export finds that of one.
pub(super) fn as_images(batches: &[Batch]) -> Vec<Diagnostic> {
    let dpi = Options::default().dpi;
    let fault = |batch: &Batch| {
        let fault = View::new(Rect::at_origin(batch.item.size), dpi).err()?;
        let fault = fault.note(format!(
            "that is a card of {} at {dpi} dpi",
            batch.item.size
        ));
        let fault = fault.hint("make the card smaller, or export it at a lower resolution");
        Some(batch.blamed(fault, &batch.cards[0].size_place))
    };
    let cards = batches.iter().filter(|batch| !batch.item.is_tiled);
    cards.filter_map(fault).collect()
}
