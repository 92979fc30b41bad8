//! Runs a deck through the public library. Any answer is right, except a panic or a hang.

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
    let is_small =
        |deck: &Deck| deck.cards().map(|card| card.count()).sum::<u32>() <= MOST_CARDS_PRINTED;
    if let Some(deck) = open(deck, cards, front).filter(is_small) {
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
