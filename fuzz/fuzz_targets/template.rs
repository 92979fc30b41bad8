//! Templates, from well-formed XML to PDF.

#![no_main]

use deckpress_fuzz::{CARDS, DECK, Drawing, print};

libfuzzer_sys::fuzz_target!(|front: Drawing| {
    print(DECK.as_bytes(), CARDS.as_bytes(), front.0.as_bytes());
});
