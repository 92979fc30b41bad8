//! Spreadsheets: the encoding, the separator, the header and the cells.

#![no_main]

use deckpress_fuzz::{DECK, FRONT, open};

libfuzzer_sys::fuzz_target!(|cards: &[u8]| drop(open(DECK.as_bytes(), cards, FRONT.as_bytes())));
