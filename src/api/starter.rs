//! What a new deck starts from.

use super::{Error, File};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::embedded;
use crate::{deck, engine};

/// The names of the games that come with deckpress.
pub fn built_in_decks() -> Vec<String> {
    embedded::deck_names()
}

/// The JSON Schema of a deck file.
pub fn schema() -> String {
    format!("{:#}", deck::file::schema())
}

/// The files of a deck to edit: the starter, or a copy of a built-in deck.
///
/// # Errors
/// If no built-in deck has that name.
pub fn new_deck(from: Option<&str>) -> Result<Vec<File>, Error> {
    let names = built_in_decks();
    if let Some(name) = from.filter(|name| !names.iter().any(|known| known == name)) {
        let fault = Diagnostic::error(
            Code::DeckMissing,
            format!("no built-in deck is called `{name}`"),
        );
        return Err(fault.suggest(name, names.iter().map(String::as_str)).into());
    }
    let files = engine::scaffold::contents(from).into_iter();
    Ok(files.map(|(name, bytes)| File::new(name, bytes)).collect())
}
