//! A deck's playing cards as a referee holds them: one for each copy, known by its index.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, counted, option};
use crate::base::limits;
use crate::deck::{Card, Deck};
use crate::expr::Value;

pub(super) struct Pack<C> {
    pub ids: Vec<Arc<str>>,
    pub cards: Vec<C>,
    /// Cards of the deck that nobody plays.
    unplayed: Vec<Arc<str>>,
    players: RangeInclusive<usize>,
    file: Place,
}

impl<C: Copy> Pack<C> {
    /// `read` gives a card as the game sees it, or nothing if it is never played.
    pub fn read(
        deck: &Deck,
        players: RangeInclusive<usize>,
        mut read: impl FnMut(&FieldReader) -> Result<Option<C>, Diagnostic>,
    ) -> Result<Self, Diagnostics> {
        if deck.copies() > limits::PLAYTEST_CARDS {
            let (copies, most) = (deck.copies(), limits::PLAYTEST_CARDS);
            let cause = format!("the deck has {copies} cards, and a referee takes at most {most}");
            let hint = "playtest one copy of the game";
            return Err(unsuited(deck, cause).hint(hint).into());
        }
        let mut pack = Self {
            ids: Vec::new(),
            cards: Vec::new(),
            unplayed: Vec::new(),
            players,
            file: file_of(deck),
        };
        let mut faults = Diagnostics::default();
        for card in &deck.cards {
            match read(&FieldReader(card)) {
                Ok(Some(played)) => {
                    let copies = pack.cards.len() + card.count as usize;
                    pack.cards.resize(copies, played);
                    pack.ids.resize(copies, card.id.clone());
                }
                Ok(None) => pack.unplayed.push(card.id.clone()),
                Err(fault) => faults.push(fault.at(card.place.clone()).on_card(card.id.clone())),
            }
        }
        faults.is_empty().then_some(pack).ok_or(faults)
    }

    pub fn names(&self, cards: &[usize]) -> Vec<&str> {
        cards.iter().map(|&card| &*self.ids[card]).collect()
    }

    /// Checks that so many can play, with `each` cards apiece.
    pub fn seat(&self, players: usize, each: usize) -> Result<(), Diagnostic> {
        if !self.players.contains(&players) {
            let cause = format!("this game is for {} players, not {players}", self.counts());
            return Err(Diagnostic::usage(cause).hint(format!("change {}", option("players"))));
        }
        let (needed, held) = (players * each, self.cards.len());
        if held < needed {
            let cause =
                format!("{players} players need {needed} playing cards, and the deck has {held}");
            let hint = "add cards to the deck";
            return Err(fault(cause).at(self.file.clone()).hint(hint));
        }
        Ok(())
    }

    /// A different copy for each of these ids.
    pub fn table(&self, ids: &[&str]) -> Result<Vec<usize>, Diagnostic> {
        if !self.players.contains(&ids.len()) {
            let cause = format!(
                "the table has {}, but this game is for {} players, who show one each",
                counted(ids.len(), "card"),
                self.counts()
            );
            let hint = format!("give {} ids with commas between", option("table"));
            return Err(Diagnostic::usage(cause).hint(hint));
        }
        let mut table = Vec::new();
        for &id in ids {
            let copies = (0..self.ids.len()).filter(|&card| &*self.ids[card] == id);
            match copies.clone().find(|card| !table.contains(card)) {
                Some(card) => table.push(card),
                None => return Err(self.cannot_play(id, copies.count())),
            }
        }
        Ok(table)
    }

    fn cannot_play(&self, id: &str, copies: usize) -> Diagnostic {
        if copies > 0 {
            let copies = counted(copies, &format!("`{id}` card"));
            let cause = format!("this table cannot occur: the deck has only {copies}");
            Diagnostic::usage(cause).hint("`deckpress list` shows each card's count")
        } else if self.unplayed.iter().any(|unplayed| &**unplayed == id) {
            Diagnostic::usage(format!("`{id}` stays in the middle, and is never played"))
                .hint("give only the top card of each player's pile")
        } else {
            let mut known: Vec<&str> = self.ids.iter().map(|id| &**id).collect();
            known.dedup();
            Diagnostic::usage(format!("the deck has no card `{id}`")).suggest(id, known)
        }
    }

    fn counts(&self) -> String {
        let (least, most) = (self.players.start(), self.players.end());
        let joint = if least + 1 == *most { "or" } else { "to" };
        format!("{least} {joint} {most}")
    }
}

/// One card's fields.
pub(super) struct FieldReader<'a>(&'a Card);

impl FieldReader<'_> {
    pub fn text(&self, name: &str) -> Result<&str, Diagnostic> {
        let value = self.get(name)?;
        let cause = || format!("`{name}` must be a word, not {}", value.described());
        value.as_str().ok_or_else(|| fault(cause()))
    }

    pub fn whole(&self, name: &str, allowed: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        let value = self.get(name)?;
        let number = value.as_int().filter(|number| allowed.contains(number));
        number.ok_or_else(|| {
            let (least, most, found) = (allowed.start(), allowed.end(), value.described());
            fault(format!(
                "`{name}` must be a whole number from {least} to {most}, not {found}"
            ))
        })
    }

    fn get(&self, name: &str) -> Result<&Value, Diagnostic> {
        let value = self.0.fields.get(name).filter(|value| !value.is_blank());
        value.ok_or_else(|| {
            let hint = format!("add `{name}` to the card's `fields`, or fill in its column");
            fault(format!("the referee needs the field `{name}`")).hint(hint)
        })
    }
}

/// Something in a deck that does not suit its referee. [`Pack::read`] adds the card and its place.
pub(super) fn fault(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::PlaytestDeck, cause)
}

/// A fault of the deck as a whole.
pub(super) fn unsuited(deck: &Deck, cause: impl Into<String>) -> Diagnostic {
    fault(cause).at(file_of(deck))
}

pub(super) fn file_of(deck: &Deck) -> Place {
    Place::file(deck.files.name(&deck.file))
}
