//! `deckpress schema`: describes the deck file to an editor.

use super::console::{Console, Outcome};
use crate::deck;

pub(super) fn run(console: &mut Console) -> Outcome {
    console.json(&deck::file::schema())
}
