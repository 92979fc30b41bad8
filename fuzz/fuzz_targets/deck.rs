//! The deck file, with its expressions and rules.

#![no_main]

use deckpress_fuzz::{CARDS, FRONT, print};

libfuzzer_sys::fuzz_target!(|deck: &[u8]| print(deck, CARDS.as_bytes(), FRONT.as_bytes()));
