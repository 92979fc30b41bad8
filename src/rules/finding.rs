//! What every check is given, and what it gives back.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::deck::file::Setting;
use crate::deck::{Card, Deck};
use crate::expr::{Expression, Value, Work};

/// What a check makes of one group of cards. An `Err` is a fault in the rule itself.
pub(super) type Checked = Result<Finding, Diagnostic>;

pub(super) enum Finding {
    /// What has been shown, in words that suit every group.
    Holds(String),
    Fails(Failure),
    /// Something that is reported elsewhere keeps it from being checked.
    Unknown,
}

pub(super) struct Failure {
    pub cause: String,
    pub notes: Vec<String>,
    /// The ids of the cards that break the rule, the odd one out first.
    pub cards: Vec<Arc<str>>,
}

pub(super) fn holds(words: String) -> Checked {
    Ok(Finding::Holds(words))
}

pub(super) fn fails<'c>(
    cause: String,
    notes: Vec<String>,
    cards: impl IntoIterator<Item = &'c Card>,
) -> Checked {
    let cards = cards.into_iter().map(|card| card.id.clone()).collect();
    Ok(Finding::Fails(Failure {
        cause,
        notes,
        cards,
    }))
}

pub(super) fn proves_nothing(why: &str) -> Checked {
    fails(
        format!("{why}, so this rule proves nothing"),
        Vec::new(),
        [],
    )
}

/// The deck that is being proved, and the work that may still be spent on it.
pub(super) struct Proof<'d> {
    pub deck: &'d Deck,
    pub work: Work,
}

impl Proof<'_> {
    /// What an expression gives on one card.
    pub fn evaluate(&mut self, term: &Expression, card: &Card) -> Result<Value, Diagnostic> {
        let scope = self.deck.scope(card);
        let value = term.evaluate(&scope, &mut self.work).map(Cow::into_owned);
        value.map_err(|fault| fault.on_card(card.id.clone()))
    }
}

pub(super) fn malformed(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::KeyRequired, cause)
}

/// A key that a check cannot do without.
pub(super) fn required<'k, T>(
    key: &'k Setting<T>,
    name: &str,
    example: &str,
) -> Result<&'k T, Diagnostic> {
    (key.get()).ok_or_else(|| {
        malformed(format!("this rule needs `{name}`")).hint(format!("write it as in `{example}`"))
    })
}
