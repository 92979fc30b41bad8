//! Runs a deck through the public library. Any answer is right, except a panic or a hang.

mod drawing;

pub use drawing::Drawing;

use deckpress::{Deck, OpenOptions, PdfOptions};

pub const DECK: &str = "format = 1
[deck]
name = 'Fuzz'
[card]
size = '52x75mm'
front = 'front.svg'
[data]
list = [1, 2, 3]
[[cards]]
from = 'cards.csv'
";
pub const CARDS: &str = "id,name,rules,colour,n\na,Ash,Pay **2** :coin:,red,3\n";
pub const FRONT: &str = "<svg viewBox='0 0 58 81'/>";
const COIN: &str = "<svg viewBox='0 0 1 1'><circle id='disc' r='1'/></svg>";
/// Large decks are slow by right, and would crowd out everything else.
const MOST_CARDS_PRINTED: u32 = 20;

pub fn open(deck: &[u8], cards: &[u8], front: &[u8]) -> Option<Deck> {
    let files = [
        ("deck.toml", deck),
        ("cards.csv", cards),
        ("front.svg", front),
        ("icons/coin.svg", COIN.as_bytes()),
    ];
    let deck = Deck::from_files("", files, &OpenOptions::default());
    deck.map_err(explain).ok()
}

pub fn print(deck: &[u8], cards: &[u8], front: &[u8]) {
    print_if_small(open(deck, cards, front));
}

/// Prints the deck file `own`, which may extend `base` or a built-in deck, with some keys set.
pub fn print_changed<'a>(own: &[u8], keys: impl Iterator<Item = (&'a str, &'a str)>) {
    let front =
        "<svg viewBox='0 0 58 81'><image width='9' height='9' href='{{ deck.data.art.a }}'/></svg>";
    let more = "[data.art]\na = 'coin'\n[data.hue]\na = 'red'\n[low_ink.hue]\na = '#fcc'\n[text.en]\nname = 'Ash'\n";
    let base = format!("{DECK}{more}");
    let files = [
        ("deck.toml", own),
        ("base/deck.toml", base.as_bytes()),
        ("base/cards.csv", CARDS.as_bytes()),
        ("base/front.svg", front.as_bytes()),
        ("base/coin.svg", COIN.as_bytes()),
        ("icons/coin.svg", COIN.as_bytes()),
    ];
    let options = keys.fold(OpenOptions::default(), |options, (key, value)| {
        options.set(key, value)
    });
    let deck = Deck::from_files("", files, &options).map_err(explain).ok();
    if let Some(deck) = &deck {
        assert!(!deck.extending_deck("base").is_empty());
    }
    print_if_small(deck);
}

fn print_if_small(deck: Option<Deck>) {
    let is_small =
        |deck: &Deck| deck.cards().map(|card| card.count()).sum::<u32>() <= MOST_CARDS_PRINTED;
    if let Some(deck) = deck.filter(is_small) {
        match deck.pdf(&PdfOptions::default().force(true)) {
            Ok(pdf) => assert!(
                pdf.warnings
                    .iter()
                    .all(|advice| !advice.to_string().is_empty())
            ),
            Err(error) => explain(error),
        }
    }
}

/// Showing a diagnostic cuts up the source text, which is a chance to panic too.
pub fn explain(error: deckpress::Error) {
    assert!(!error.to_string().is_empty());
}
