//! What a deck is made of, and the chances of drawing from it. Nothing here draws a face.

use serde::Serialize;

use super::card::FieldValue;
use super::{Deck, Error};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Severity, counted, option};
use crate::deck::copies;
use crate::expr::Value;
use crate::rules;
pub use crate::rules::odds::Odds;

impl Deck {
    /// Whether the deck has any `[[rules]]`.
    pub fn has_rules(&self) -> bool {
        !self.inner().rules.is_empty()
    }

    /// The warnings from reading the deck and proving its rules, with no face drawn.
    ///
    /// A failed rule only warns, because looking at a deck is how it gets mended.
    ///
    /// # Errors
    /// Gives all that was found, if a rule cannot be checked.
    pub fn inspect(&self) -> Result<Vec<Diagnostic>, Error> {
        let deck = self.inner();
        let mut found = Diagnostics::default();
        found.extend(deck.warnings.iter().cloned().chain(deck.files.strays()));
        let verdict = rules::check(deck);
        for fault in verdict
            .diagnostics
            .into_iter()
            .filter(|it| !deck.allows(it))
        {
            found.push(if fault.kind().is_failed_rule() {
                fault.with_severity(Severity::Warning)
            } else {
                fault
            });
        }
        if found.has_errors() {
            return Err(found.into());
        }
        Ok(found.into_vec())
    }

    /// Counts the cards by a field's values: all of them, or those of which `only` is true.
    ///
    /// # Errors
    /// If no card has the field, or as [`Deck::select`].
    pub fn distribution(&self, field: &str, only: Option<&str>) -> Result<Distribution, Error> {
        let cards = self.inner().select(only)?;
        self.inner()
            .shared_scope()
            .check_field(field)
            .map_err(|fault| fault.note(format!("in {}", option("by"))))?;
        Ok(Distribution::new(field, rules::distribution(&cards, field)))
    }

    /// Counts the cards by the fields that sort them into a few groups, singly and in pairs.
    pub fn composition(&self) -> Composition {
        let groupings = rules::groupings(self.inner());
        let pairs =
            (0..groupings.len()).flat_map(|a| (a + 1..groupings.len()).map(move |b| (a, b)));
        let table = |(down, across): (usize, usize)| CrossTable {
            down,
            across,
            cells: groupings[down].cross(&groupings[across], self.inner()),
        };
        let mut tables: Vec<CrossTable> = pairs.map(table).collect();
        tables.sort_by_key(|table| {
            let filled = table.cells.iter().flatten().filter(|count| **count > 0);
            std::cmp::Reverse(filled.count())
        });
        let fields = (groupings.into_iter()).map(|it| Distribution::new(it.field, it.values));
        Composition {
            fields: fields.collect(),
            tables,
        }
    }

    /// The exact chances that a hand of `draw` holds cards of which `matching` is true. It is drawn
    /// from the whole deck, or from the cards of which `only` is true.
    ///
    /// ```
    /// let odds = deckpress::Deck::open("rpsls")?.odds(1, "face == 'joker'", None)?;
    /// assert!((odds.at_least[1] - 2.0 / 52.0).abs() < 1e-12);
    /// # Ok::<(), deckpress::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an expression cannot be worked out, or there are too few cards to draw from.
    pub fn odds(&self, draw: usize, matching: &str, only: Option<&str>) -> Result<Odds, Error> {
        let pile = self.inner().select(only)?;
        let hits = self.inner().matching_option("where", matching, &pile)?;
        let cards = copies(&pile);
        if draw > cards {
            let cause = format!("cannot draw {draw} from {}", counted(cards, "card"));
            let hint = format!("give {} at most {cards}", option("draw"));
            return Err(Diagnostic::usage(cause).hint(hint).into());
        }
        Ok(rules::odds::of_hand(cards, copies(&hits), draw))
    }
}

/// How many cards have each value of a field.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The field's name.
    pub field: String,
    /// Numbers in order, then other values as first seen, blank ones, and the cards with no value.
    pub values: Vec<ValueCount>,
}

impl Distribution {
    fn new(field: &str, values: Vec<(Value, usize)>) -> Self {
        let entry = |(value, count)| ValueCount {
            value: (!matches!(value, Value::Lacking(_))).then_some(FieldValue(value)),
            count,
        };
        Self {
            field: field.into(),
            values: values.into_iter().map(entry).collect(),
        }
    }
}

/// One value in a [`Distribution`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValueCount {
    /// `None` stands for the cards that lack the field.
    pub value: Option<FieldValue>,
    /// How many cards have it, copies counted.
    pub count: usize,
}

/// What a deck is made of.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Composition {
    /// Some fields that have a few short values, which cards share. Those of numbers come last.
    pub fields: Vec<Distribution>,
    /// A table for each pair of those fields. The one with most cells filled comes first.
    pub tables: Vec<CrossTable>,
}

/// How many cards have each pair of two fields' values.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CrossTable {
    /// The index in [`Composition::fields`] of the field that has a row for each value.
    pub down: usize,
    /// The index of the field that has a column for each value.
    pub across: usize,
    /// The rows of counts, copies included.
    pub cells: Vec<Vec<usize>>,
}
