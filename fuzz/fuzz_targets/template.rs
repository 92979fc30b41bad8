//! Templates, from XML to PDF.

#![no_main]

use deckpress_fuzz::{CARDS, DECK, print};

libfuzzer_sys::fuzz_target!(|front: &[u8]| print(DECK.as_bytes(), CARDS.as_bytes(), front));
