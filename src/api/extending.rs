//! Starting a deck that changes another.

use super::{Deck, File};
use crate::engine::scaffold;

impl Deck {
    /// The files of a new deck that extends this one, with some of its keys as comments to edit.
    /// `extends` is how the new deck names this one: as a built-in deck, or by its path from there.
    pub fn extending_deck(&self, extends: &str) -> Vec<File> {
        let files = scaffold::extending(self.inner(), extends).into_iter();
        files.map(|(name, bytes)| File::new(name, bytes)).collect()
    }
}
