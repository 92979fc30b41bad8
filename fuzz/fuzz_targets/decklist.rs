//! Decklists: the encoding, the forms of a line, headings, and the search for near names.

#![no_main]

use deckpress::{ExportOptions, UNWATCHED};
use deckpress_fuzz::{DECK, FRONT, explain, open};

const CARDS: &str = "id,name\na,Ash\nb,7 Seas\nc,Seas\nd,Fée\ne,Fée\n";

libfuzzer_sys::fuzz_target!(|list: &[u8]| {
    let deck = open(DECK.as_bytes(), CARDS.as_bytes(), FRONT.as_bytes()).unwrap();
    let options = ExportOptions::default().dpi(1.0).list_bytes("list", list);
    match deck.export(&options, UNWATCHED) {
        Ok(export) => assert!((1..=5).contains(&export.cards) && export.copies >= export.cards),
        Err(error) => explain(error),
    }
});
