//! What can be changed in a deck without touching its templates.

use super::{Deck, Error, FieldValue};
use crate::base::diagnostic::Diagnostics;
use crate::fonts::Fonts;

/// One value of a deck's `[data]` or `[text]` that is neither a list nor a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeckKey {
    /// The names that lead to it, such as `data`, `hue` and `rock`.
    pub path: Vec<String>,
    /// As it is written, or as its formula works out.
    pub value: FieldValue,
    /// Whether a formula gives it.
    pub is_formula: bool,
    /// Red, green and blue, if the value names a colour.
    pub colour: Option<[u8; 3]>,
}

impl Deck {
    /// The keys of `[data]` and of the chosen language's `[text]`, its bases' included.
    ///
    /// ```
    /// let deck = deckpress::Deck::open("rpsls")?;
    /// let keys = deck.keys();
    /// let key = |path: &str| keys.iter().find(|key| key.path.join(".") == path).unwrap();
    /// assert_eq!(key("data.hue.rock").colour, Some([0xee, 0x5f, 0x3a]));
    /// assert_eq!(key("text.en.object.rock").value.to_string(), "Rock");
    /// assert!(key("text.en.object.rock").is_formula);
    /// # Ok::<(), deckpress::Error>(())
    /// ```
    pub fn keys(&self) -> Vec<DeckKey> {
        let leaves = self.inner().leaves().into_iter();
        let keys = leaves.map(|leaf| DeckKey {
            path: leaf.path,
            colour: leaf.value.as_colour(),
            value: FieldValue(leaf.value),
            is_formula: leaf.is_formula,
        });
        keys.collect()
    }

    /// The codes of its `[text]` tables.
    pub fn languages(&self) -> Vec<String> {
        self.inner().languages()
    }

    /// Whether `{{ }}` in its own values is worked out.
    pub fn has_formulas(&self) -> bool {
        self.inner().has_formulas
    }

    /// The font families that it has on any machine: its own first, then the built-in ones.
    ///
    /// # Errors
    /// If one of its own fonts is damaged.
    pub fn font_families(&self) -> Result<Vec<String>, Error> {
        let deck = self.inner();
        let (fonts, faults) = Fonts::load_from(&deck.files, &deck.font_homes);
        let mut found = Diagnostics::default();
        found.extend(faults);
        if found.has_errors() {
            return Err(found.into());
        }
        Ok(fonts.own_families())
    }
}
