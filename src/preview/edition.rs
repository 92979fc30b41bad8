//! The deck as one save left it. Nothing is drawn until it is asked for.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::limits;
use crate::base::presets::Side;
use crate::base::units::{Length, Rect};
use crate::deck::{Card, Deck};
use crate::expr::{Expression, Work};
use crate::impose::Options;
use crate::job::{self, Policy, Print};
use crate::output::png;
use crate::output::raster::{Raster, View};
use crate::scene::Page;
use crate::template::{Drawn, Faces};

/// Between two looks at whether the work is still wanted.
const CARDS_PER_BATCH: usize = 32;

pub(super) struct Edition {
    pub number: u64,
    faces: Faces,
    by_id: FxHashMap<Arc<str>, usize>,
    raster: Raster,
    /// What each fingerprint that the page has been given stands for.
    offered: Mutex<FxHashMap<Key, Offer>>,
}

#[derive(Clone)]
enum Offer {
    Face(usize, Side),
    Page(Arc<Page>),
}

/// One side of a card. It has no fingerprint if it cannot be drawn.
pub(super) struct Likeness {
    pub fingerprint: Option<Key>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The first pages of the PDF, by their fingerprints.
pub(super) struct Sheets {
    pub options: Options,
    pub pages: Vec<(Key, Arc<Page>)>,
    pub total: usize,
}

impl Edition {
    pub fn new(number: u64, deck: Deck) -> Self {
        let deck = Arc::new(deck);
        let ids = deck.cards.iter().map(|card| card.id.clone());
        Self {
            number,
            by_id: ids.zip(0..).collect(),
            // The check reports the faults in the fonts.
            faces: Faces::new(&deck, deck.bleed).0,
            raster: Raster::new(),
            offered: Mutex::default(),
        }
    }

    pub fn deck(&self) -> &Arc<Deck> {
        &self.faces.deck
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        Some(&self.deck().cards[*self.by_id.get(id)?])
    }

    /// The cards that hold each of some words or, if it compares, meet an expression.
    pub fn filtered(&self, filter: &str) -> Result<Vec<&Card>, Diagnostic> {
        let deck = self.deck();
        if filter.contains(['=', '<', '>']) {
            let (test, cards) = (Expression::parse(filter)?, Vec::from_iter(&deck.cards));
            return deck.matching(&test, &cards, &mut Work::for_deck());
        }
        let words: Vec<String> = filter.split_whitespace().map(searchable).collect();
        let has_words = |card: &&Card| {
            let fields = card.fields.iter().filter_map(|(_, value)| value.printed());
            let text = fields.fold(card.id.to_string(), |all, text| all + "\n" + &text);
            let text = searchable(&text);
            words.iter().all(|word| text.contains(word))
        };
        Ok((deck.cards.iter())
            .filter(|card| words.is_empty() || has_words(card))
            .collect())
    }

    fn draw(&self, index: usize, side: Side) -> Option<Drawn> {
        self.faces.card(&self.deck().cards[index], side)
    }

    /// Draws one side of a card, if there is such a card and it has that side.
    pub fn likeness(&self, id: &str, side: Side) -> Option<Likeness> {
        let (index, deck) = (*self.by_id.get(id)?, self.deck());
        let Drawn {
            face,
            mut diagnostics,
        } = self.draw(index, side)?;
        diagnostics.retain(|it| !deck.allows(it));
        let fingerprint = face.map(|face| face.fingerprint.and_numbers(&[deck.bleed.to_f32()]));
        crate::base::locked(&self.offered)
            .extend(fingerprint.map(|key| (key, Offer::Face(index, side))));
        Some(Likeness {
            fingerprint,
            diagnostics,
        })
    }

    /// Whether every face can be drawn. Their files are then in memory, and outlast a broken save.
    pub fn draws_whole(&self, is_wanted: impl Fn() -> bool) -> bool {
        let draws = |index: &usize| {
            (Side::BOTH.iter())
                .all(|side| self.draw(*index, *side).is_none_or(|it| it.face.is_some()))
        };
        let indices: Vec<usize> = (0..self.deck().cards.len()).collect();
        (indices.chunks(CARDS_PER_BATCH)).all(|batch| is_wanted() && batch.par_iter().all(draws))
    }

    /// Lays the deck out. A failed rule does not stop it, since looking is how that gets mended.
    pub fn sheets(&self, mut print: Print) -> Result<Sheets, Diagnostics> {
        print.policy = Policy {
            is_forced: true,
            ..Policy::default()
        };
        let mut pages = Vec::new();
        let printed = job::compose(self.deck(), &print, &|_, _| {}, &mut |page| {
            if pages.len() < limits::PREVIEW_PAGES {
                pages.push((page.fingerprint(), Arc::new(page)));
            }
        })?;
        let offers = pages
            .iter()
            .map(|(key, page)| (*key, Offer::Page(Arc::clone(page))));
        crate::base::locked(&self.offered).extend(offers);
        Ok(Sheets {
            options: printed.options,
            pages,
            total: printed.pages,
        })
    }

    /// The PNG for a fingerprint that this edition gave out, `long_side` pixels high or wide.
    pub fn picture(&self, fingerprint: Key, long_side: u32, shows_bleed: bool) -> Option<Vec<u8>> {
        let offer = crate::base::locked(&self.offered)
            .get(&fingerprint)?
            .clone();
        let view = |area: Rect| {
            let dpi = f64::from(long_side) / area.width().max(area.height()).to_inches();
            View::new(area, dpi).ok().zip(Some(dpi))
        };
        Some(match offer {
            Offer::Face(index, side) => {
                let face = self.draw(index, side)?.face?;
                let bleed = if shows_bleed {
                    self.deck().bleed
                } else {
                    Length::ZERO
                };
                let (view, dpi) = view(Rect::at_origin(face.size).grown(bleed))?;
                png::encode(&self.raster.paint_layers(&face.layers, view), dpi)
            }
            Offer::Page(page) => {
                let (view, dpi) = view(Rect::at_origin(page.size))?;
                png::encode(&self.raster.paint(&page, view), dpi)
            }
        })
    }
}

/// Text without its case and accents, so that `pinon` finds `Piñón`.
fn searchable(text: &str) -> String {
    (text.nfd().filter(|c| !is_combining_mark(*c)))
        .flat_map(char::to_lowercase)
        .collect()
}
