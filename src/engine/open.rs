//! One open deck, with its caches.

use std::sync::{Arc, Mutex};

use crate::base::cache::{Cache, Key};
use crate::base::diagnostic::Diagnostic;
use crate::base::locked;
use crate::base::presets::Side;
use crate::base::units::Length;
use crate::deck::{Card, Deck};
use crate::output::raster::Raster;
use crate::template::{Drawn, Faces};

/// Room for every face of a deck of some thousands of cards.
const KEPT_FACE_BYTES: usize = 256 << 20;

pub(crate) struct Engine {
    pub deck: Arc<Deck>,
    /// Whether one studio serves every call. If not, each call reads the templates again.
    keeps: bool,
    kept: Mutex<Option<Arc<Studio>>>,
}

/// All that draws and paints a deck's faces with one bleed, and all that it remembers.
pub(crate) struct Studio {
    pub faces: Faces,
    pub font_faults: Vec<Diagnostic>,
    pub raster: Raster,
    drawn: Option<Cache<Option<Drawn>>>,
}

impl Engine {
    pub fn new(deck: Deck, keeps: bool) -> Self {
        Self {
            deck: Arc::new(deck),
            keeps,
            kept: Mutex::default(),
        }
    }

    pub fn studio(&self, bleed: Length) -> Arc<Studio> {
        let keeps = self.keeps && bleed == self.deck.bleed;
        let make = || {
            let (faces, font_faults) = Faces::new(&self.deck, bleed);
            let weigh = |drawn: &Option<Drawn>| {
                let face = drawn.as_ref().and_then(|drawn| drawn.face.as_ref());
                face.map_or(0, |face| face.bytes())
            };
            Arc::new(Studio {
                faces,
                font_faults,
                raster: Raster::new(),
                drawn: keeps.then(|| Cache::new(KEPT_FACE_BYTES, weigh)),
            })
        };
        if keeps {
            Arc::clone(locked(&self.kept).get_or_insert_with(make))
        } else {
            make()
        }
    }
}

impl Studio {
    /// One side of a card, if it has that side.
    pub fn draw(&self, card: &Card, side: Side) -> Option<Drawn> {
        let draw = || self.faces.card(card, side);
        match &self.drawn {
            Some(drawn) => {
                let place = 2 * self.faces.deck.index_of(card) + side as usize;
                drawn.get_or_make(Key(place as u128), draw)
            }
            None => draw(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::deck::{LoadOptions, load};
    use crate::options::Policy;

    #[test]
    fn a_deck_that_keeps_its_faces_draws_each_once() {
        let front =
            "<svg viewBox='0 0 58 81'><text x='9' y='20' font-size='5'>{{ n }}</text></svg>";
        let deck = "format = 1\n[card]\nsize = '52x75mm'\nfront = 'f.svg'\n[[cards]]\neach = { n = '1..300' }";
        let files =
            [("deck.toml", deck), ("f.svg", front)].map(|(name, text)| (name.into(), text.into()));
        let deck = load(
            crate::files::in_memory("", files).unwrap(),
            &LoadOptions::default(),
        )
        .unwrap();
        for keeps in [true, false] {
            let engine = Engine::new(deck.clone(), keeps);
            let draw = |card| {
                engine
                    .studio(deck.bleed)
                    .draw(card, Side::Front)
                    .unwrap()
                    .face
                    .unwrap()
            };
            let before: Vec<_> = engine.deck.cards.iter().map(draw).collect();
            assert!(
                crate::engine::check(
                    &engine,
                    Policy::default(),
                    &|_, _| ControlFlow::Continue(())
                )
                .is_ok
            );
            let same = (engine.deck.cards.iter().zip(&before))
                .filter(|(card, face)| Arc::ptr_eq(&draw(card), face));
            assert_eq!(same.count(), if keeps { 300 } else { 0 });
        }
    }
}
