//! Rich markup in a cell, with keywords, lists and hyphenation.

#![no_main]

use deckpress_fuzz::{DECK, print};

const STYLES: &str = "
[styles.key]
words = ['a', 'a b', 'Äther', '力']
ignore_case = true
bold = true
size = '150%'
[styles.note]
between = ['(', '»']
underline = true
fill = 'red'
";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let cards = format!("id,rules\na,\"{}\"\n", text.replace(r#"""#, r#""""#));
    let front = "<svg viewBox='0 0 58 81'><rect id='box' x='9' y='9' width='16' height='30'/>\
        <text font-size='3' data-markup='rich' data-fit='shrink' data-paragraph-gap='1' lang='de' \
        style='shape-inside:url(#box);text-align:justify;text-indent:1em;hyphens:auto'>\
        {{ rules }}<tspan style='text-transform:uppercase'>{{ rules|replace('a', 'b') }}</tspan></text></svg>";
    let deck = format!("{DECK}{STYLES}");
    print(deck.as_bytes(), cards.as_bytes(), front.as_bytes());
});
