//! Markup in a cell, and the typesetting of what comes of it.

#![no_main]

use deckpress_fuzz::{DECK, print};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let cards = format!("id,rules\na,\"{}\"\n", text.replace(r#"""#, r#""""#));
    let front = "<svg viewBox='0 0 58 81'><rect id='box' x='9' y='9' width='30' height='20'/>\
        <text font-size='3' data-markup='' data-fit='shrink' \
        style='shape-inside:url(#box);text-align:justify'>{{ rules }}</text></svg>";
    print(DECK.as_bytes(), cards.as_bytes(), front.as_bytes());
});
