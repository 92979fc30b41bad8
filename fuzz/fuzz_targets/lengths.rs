//! Sizes, lengths and ranges, a line each, and the sheets that they make.

#![no_main]

use deckpress_fuzz::{FRONT, print};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let [size, paper, bleed, margin, each, count] = ["52x75mm", "a4", "3mm", "5mm", "1..2", "1..9"]
        .map(|usual| {
            lines
                .next()
                .filter(|line| !line.is_empty())
                .unwrap_or(usual)
        });
    let deck = format!(
        "format = 1\n[deck]\nname = \"Fuzz\"\n[card]\nsize = {size:?}\nbleed = {bleed:?}\nfront = \"front.svg\"\n\
         [print]\npaper = {paper:?}\nmargin = {margin:?}\n[[cards]]\neach = {{ n = {each:?} }}\n\
         [[rules]]\ncount = {count:?}\n"
    );
    print(deck.as_bytes(), b"", FRONT.as_bytes());
});
