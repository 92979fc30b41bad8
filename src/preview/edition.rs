//! The deck as one save left it. Nothing is drawn until it is asked for, and then only once.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::api::{Deck, Diagnostic, Error, Page, Pages, PdfOptions, Report, Side, UNWATCHED};

/// Pages that the preview shows. Its PDF has them all.
const MOST_PAGES: usize = 200;

/// All that the page is told, at one moment.
#[derive(Clone, Default)]
pub(super) struct State {
    /// Goes up with every change to the rest.
    pub revision: u64,
    /// The latest that could be read.
    pub edition: Option<Arc<Edition>>,
    /// The latest whose faces could all be drawn. It stands in for those that cannot.
    pub last_good: Option<Arc<Edition>>,
    /// Why the files cannot be read as they are now.
    pub faults: Arc<[Diagnostic]>,
    /// The latest check, and the number of the edition that it is about.
    pub check: Option<(u64, Arc<Report>)>,
}

pub(super) struct Edition {
    pub number: u64,
    pub deck: Deck,
    by_id: FxHashMap<String, usize>,
    /// What each fingerprint that the page has been given stands for.
    offered: Mutex<FxHashMap<u128, Offer>>,
}

#[derive(Clone)]
enum Offer {
    /// The deck keeps as many faces as there is room for.
    Face(usize, Side),
    Page(Page),
}

impl Edition {
    pub fn new(number: u64, deck: Deck) -> Self {
        Self {
            number,
            by_id: deck.cards().map(|card| card.id().into()).zip(0..).collect(),
            deck,
            offered: Mutex::default(),
        }
    }

    fn offer(&self, page: &Page, offer: Offer) -> u128 {
        let fingerprint = page.fingerprint();
        (self.offered.lock().unwrap_or_else(PoisonError::into_inner)).insert(fingerprint, offer);
        fingerprint
    }

    /// Draws one side of a card, if there is such a card and it has that side. Gives its fingerprint,
    /// unless it cannot be drawn, and what is wrong with it.
    pub fn likeness(&self, id: &str, side: Side) -> Option<(Option<u128>, Vec<Diagnostic>)> {
        let index = *self.by_id.get(id)?;
        let face = self.deck.face(self.deck.cards().nth(index)?, side)?;
        let fingerprint = (face.page).map(|page| self.offer(&page, Offer::Face(index, side)));
        Some((fingerprint, face.diagnostics))
    }

    /// Lays the deck out. A failed rule does not stop it, since looking is how that gets mended.
    pub fn sheets(&self, options: PdfOptions) -> Result<Pages, Error> {
        let options = options.force(true);
        let pages = self.deck.pages(&options, MOST_PAGES, UNWATCHED)?;
        for page in &pages.first {
            self.offer(page, Offer::Page(page.clone()));
        }
        Ok(pages)
    }

    /// The PNG for a fingerprint that this edition gave out, `long_side` pixels high or wide.
    pub fn picture(&self, fingerprint: u128, long_side: u32, shows_bleed: bool) -> Option<Vec<u8>> {
        let offer = (self.offered.lock().ok()?).get(&fingerprint)?.clone();
        let page = match offer {
            Offer::Face(index, side) => {
                let face = self.deck.face(self.deck.cards().nth(index)?, side)?;
                (if shows_bleed { face.page } else { face.trimmed })?
            }
            Offer::Page(page) => page,
        };
        page.png(long_side).ok()
    }
}
